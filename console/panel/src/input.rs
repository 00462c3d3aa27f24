//! From the state of the pad to presses, which repeat and speed up while a button is held.

use ps2cheat_abi::pad::Buttons;
use ps2cheat_list::{Dial, Pick, Towards};

const REPEATING: Buttons = Buttons::UP
    .union(Buttons::DOWN)
    .union(Buttons::LEFT)
    .union(Buttons::RIGHT)
    .union(Buttons::L1)
    .union(Buttons::R1)
    .union(Buttons::L2)
    .union(Buttons::R2);

/// Frames without a controller after which the player is told. One takes a moment to answer.
const PATIENCE: u32 = 90;

/// One button going down, or repeating.
#[derive(Clone, Copy)]
pub struct Press {
    /// Which.
    pub button: Buttons,
    /// Whether it has been down for a while.
    pub is_repeat: bool,
}

impl Press {
    /// Which way a direction changes a value.
    pub fn towards(self) -> Towards {
        match self.button {
            Buttons::LEFT | Buttons::DOWN => Towards::First,
            _ => Towards::Last,
        }
    }

    /// Does what its button does to a number that is being set, if anything.
    pub fn turn(self, dial: &mut Dial) {
        match self.button {
            Buttons::LEFT | Buttons::RIGHT | Buttons::UP | Buttons::DOWN => {
                dial.step(self.towards())
            }
            Buttons::L1 => dial.shrink_steps(),
            Buttons::R1 => dial.enlarge_steps(),
            Buttons::L2 => dial.pick = Pick(0),
            Buttons::R2 => dial.pick = dial.range.last,
            Buttons::TRIANGLE => dial.pick = dial.range.default.unwrap_or_default(),
            _ => {}
        }
    }
}

/// What is known of the pad.
#[derive(Default)]
pub struct Input {
    /// The buttons that are down.
    pub held: Buttons,
    /// The button that went down last, and the frames since.
    latest: (Buttons, u32),
    frames_without_pad: u32,
}

impl Input {
    /// Whether it has been silent for long.
    pub fn pad_is_missing(&self) -> bool {
        self.frames_without_pad > PATIENCE
    }

    /// Takes a frame in which `pad` is down, or missing.
    pub fn update(&mut self, pad: Option<Buttons>) -> Option<Press> {
        self.frames_without_pad = pad.map_or(self.frames_without_pad.saturating_add(1), |_| 0);
        // A button that is held while the pad drops out is not pressed anew when it returns.
        let down = pad?;
        let fresh = down - core::mem::replace(&mut self.held, down);
        // A thumb that rolls onto a direction must not hide the button that it meant.
        if let Some(button) = (fresh - REPEATING).iter().chain(fresh).next() {
            self.latest = (button, 0);
            return Some(Press { button, is_repeat: false });
        }
        let (button, frames) = &mut self.latest;
        *frames = frames.saturating_add(1);
        let is_due = match *frames {
            ..24 => false,
            24..72 => *frames % 6 == 0,
            72..144 => *frames % 3 == 0,
            144.. => true,
        };
        (is_due && (down & REPEATING).intersects(*button))
            .then_some(Press { button: *button, is_repeat: true })
    }
}
