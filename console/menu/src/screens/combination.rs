//! Asking for a combination of buttons, by having the player press it.

use super::{Context, Screen, Transition};
use crate::draw::atlas::{BODY, SMALL};
use crate::draw::theme::*;
use crate::draw::{Note, Painter, Rect, text};
use crate::input::Press;
use crate::state::State;
use alloc::{format, string::String};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_engine::Switch;

/// What the combination switches.
#[derive(Clone, Copy)]
pub enum Switched {
    All,
    /// It opens the in-game menu.
    Menu,
    /// By its place among a list's choices.
    Cheat {
        list: usize,
        choice: usize,
    },
}

pub struct Combination {
    target: Switched,
    /// The most buttons that were down together, once those that opened the screen are up.
    pressed: Option<Buttons>,
}

impl Combination {
    pub fn new(target: Switched) -> Self {
        Self { target, pressed: None }
    }

    pub fn spell(buttons: Buttons) -> String {
        if buttons.is_empty() { "None".into() } else { text::spell(buttons) }
    }

    fn assign(&self, buttons: Buttons, state: &mut State) -> Result<(), String> {
        let has_menu = state.saved.has_menu(&state.game.profile);
        let game = &mut state.game;
        let is_among = |taken: &[Buttons]| !buttons.is_empty() && taken.contains(&buttons);
        match self.target {
            Switched::All | Switched::Cheat { .. }
                if has_menu && is_among(&[game.profile.menu.buttons]) =>
            {
                Err("Those buttons already open the in-game menu.".into())
            }
            Switched::All | Switched::Menu if is_among(&game.controls().switches) => {
                Err("Those buttons already switch a cheat.".into())
            }
            Switched::All => {
                game.profile.master_switch = buttons;
                Ok(())
            }
            _ if is_among(&[game.profile.master_switch]) => {
                Err("Those buttons already switch all cheats.".into())
            }
            Switched::Menu => {
                game.profile.menu.buttons = buttons;
                Ok(())
            }
            Switched::Cheat { list, choice } if game.assign(list, choice, buttons) => Ok(()),
            _ => Err(format!("All {} switches are taken. Cheats can share one.", Switch::COUNT)),
        }
    }
}

impl Screen for Combination {
    fn press(&mut self, _: Press, context: &mut Context) -> Transition {
        self.tick(context)
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        let held = context.held;
        if !held.is_empty() {
            let count = |buttons: Buttons| buttons.bits().count_ones();
            self.pressed =
                self.pressed.map(|most| if count(held) >= count(most) { held } else { most });
            return Transition::Stay;
        }
        let buttons = match self.pressed.replace(held) {
            Some(Buttons::CIRCLE) => return Transition::BACK,
            Some(Buttons::TRIANGLE) => Buttons::empty(),
            Some(buttons) if !buttons.is_empty() => buttons,
            _ => return Transition::Stay,
        };
        context.state.notice = self.assign(buttons, context.state).err().map(Note::warning);
        if context.state.notice.is_some() { Transition::Stay } else { Transition::BACK }
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let game = &state.game;
        let (what, now) = match self.target {
            Switched::All => ("All cheats", game.profile.master_switch),
            Switched::Menu => ("The in-game menu", game.profile.menu.buttons),
            Switched::Cheat { list, choice } => {
                let list = &game.lists[list];
                let choice = &list.choices[choice];
                (list.entries[choice.entry].title.as_str(), game.buttons(choice))
            }
        };
        painter.heading("In-game switch", &Note::plain(what), "");
        let area = painter.panel();
        let y = area.y + area.height / 2;
        painter.text_around(
            "Hold the buttons together, then let go.",
            (&BODY, TEXT),
            [MIDDLE, y - 48],
        );
        painter.rounded(Rect::between([MIDDLE - 170, MIDDLE + 170], y - 24, 48), FAINT);
        let (shown, colour) = match self.pressed {
            Some(buttons) if !buttons.is_empty() => (buttons, TEXT),
            _ => (now, DIM),
        };
        painter.text_around(&Self::spell(shown), (&BODY, colour), [MIDDLE, y + 7]);
        let effect = match self.target {
            Switched::Menu => "During play, they open it.",
            _ => "During play, they turn it off and on again.",
        };
        painter.text_around(effect, (&SMALL, SOFT), [MIDDLE, y + 56]);
        painter.status(&Note::plain("Choose buttons that the game does not use together."), RIGHT);
        painter.hints([&["{TRIANGLE} No switch", "{CIRCLE} Back"], &[]]);
    }
}
