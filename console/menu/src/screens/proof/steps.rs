//! The steps of the console's test that the player takes: the switch, and then the in-game menu.

use crate::draw::{Mark, Row};
use crate::screens::combination::Combination;
use alloc::{format, string::String, vec, vec::Vec};
use ps2cheat_abi::overlay::{Decline, OverlaySetup, REGISTER_NAMES, Registers, VisitStage};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::MenuSettings;
use ps2cheat_handover::Controls;

/// Frames without a pass that show that the cheats are off.
const SILENT_FRAMES: u32 = 10;
const NO_EFFECT: &str = "Pressed, with no effect yet";

/// How far the player has got with the switch.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SwitchProgress {
    /// There are no passes to switch off yet.
    #[default]
    NotDue,
    Untried,
    /// Its buttons have been down, and passes still come.
    Pressed,
    Off,
    OnAgain,
}

impl SwitchProgress {
    /// It after a frame with the buttons `held`, and so many frames since the last pass. The program is paused
    /// while a switch's word shows, and may not see the buttons at all.
    pub fn next(self, held: Buttons, silent_frames: u32) -> Self {
        match self {
            Self::Untried | Self::Pressed if silent_frames >= SILENT_FRAMES => Self::Off,
            Self::Untried if held == Controls::default().master_switch => Self::Pressed,
            Self::Off if silent_frames == 0 => Self::OnAgain,
            unchanged => unchanged,
        }
    }

    pub fn hint() -> String {
        format!("{} Switch", Combination::spell(Controls::default().master_switch))
    }

    pub fn row(self) -> Row<'static> {
        let buttons = Combination::spell(Controls::default().master_switch);
        let (mark, text) = match self {
            Self::NotDue => (Mark::Check(false), String::new()),
            Self::Untried => (Mark::Check(false), format!("Press {buttons}")),
            Self::Pressed => (Mark::Unusable, NO_EFFECT.into()),
            Self::Off => (Mark::Check(false), "Off. Press them again".into()),
            Self::OnAgain => (Mark::Check(true), "Went off and on".into()),
        };
        Row::new(mark, "In-game switch", text)
    }
}

/// How far the player has got with the in-game menu.
#[derive(Clone, Copy, Default)]
pub enum Opening {
    #[default]
    NotDue,
    /// The kernel has no table of system calls, or no room.
    Absent,
    /// With the number of visits that had ended before it.
    Untried(u32),
    Pressed(u32),
    Opened,
    Refused(Decline, Registers),
}

impl Opening {
    /// It after a frame with the buttons `held`. The first visit that ends decides.
    pub fn next(self, held: Buttons, (overlay, registers): (OverlaySetup, Registers)) -> Self {
        match self {
            Self::NotDue if overlay.catalogues == 0 => Self::Absent,
            // The switch's word is a visit too.
            Self::NotDue if overlay.stage == VisitStage::Idle as u32 => {
                Self::Untried(overlay.visits)
            }
            Self::Untried(visits) | Self::Pressed(visits) if overlay.visits != visits => {
                let reason = Decline::numbered(overlay.outcome);
                reason.map_or(Self::Opened, |reason| Self::Refused(reason, registers))
            }
            Self::Untried(visits) if held == MenuSettings::default().buttons => {
                Self::Pressed(visits)
            }
            unchanged => unchanged,
        }
    }

    pub fn hint() -> String {
        format!("{} In-game menu", Combination::spell(MenuSettings::default().buttons))
    }

    /// Its row, and after a refusal two more for the registers.
    pub fn rows(self) -> Vec<Row<'static>> {
        let buttons = Combination::spell(MenuSettings::default().buttons);
        let (mark, text) = match self {
            Self::NotDue => (Mark::Check(false), String::new()),
            Self::Absent => (Mark::Check(false), "Not available on this console".into()),
            Self::Untried(_) => (Mark::Check(false), format!("Press {buttons}, then {{START}}")),
            Self::Pressed(_) => (Mark::Unusable, NO_EFFECT.into()),
            Self::Opened => (Mark::Check(true), "Opened and closed".into()),
            Self::Refused(reason, _) => (Mark::Unusable, explain(reason).into()),
        };
        let mut rows = vec![Row::new(mark, "In-game menu", text)];
        // The core declines without looking at the hardware.
        if let Self::Refused(reason, registers) = self
            && !matches!(reason, Decline::Missing | Decline::NoTimer)
        {
            for (names, values) in REGISTER_NAMES.chunks(3).zip(registers.chunks(3)) {
                let values: Vec<_> = values.iter().map(|value| format!("{value:08X}")).collect();
                rows.push(Row::new(Mark::Unusable, names.join(" "), values.join(" ")));
            }
        }
        rows
    }
}

fn explain(reason: Decline) -> &'static str {
    match reason {
        Decline::Missing => "Its memory was overwritten",
        Decline::NoTimer => "The timer did not ring",
        Decline::Busy => "The graphics paths were busy",
        Decline::DmaMode => "DMA was held or coupled",
        Decline::Stalled => "A transfer did not end",
        Decline::NoPicture => "No picture was found",
        Decline::NoReadback => "Video memory read as zeros",
        Decline::NoPad => "The controller fell silent",
        Decline::Fault => "It failed inside",
    }
}
