//! Runs of the game that starts and plays as retail games do. It is built from `tests/retail`.

mod findings;
mod game;
mod image;
#[path = "../retail/src/layout.rs"]
pub mod layout;
#[path = "../retail/src/mailbox.rs"]
mod mailbox;

pub use findings::FailedCases;
pub use game::RetailGame;
pub use image::{MODULES, RetailRelease};
pub use mailbox::*;

use crate::emulator::Console;
use crate::product::build_text;
use crate::rig::FAST;
use anyhow::Result;
use layout::{CAR, MONEY, OWN_CAR};

/// Two cheats whose work the game reports: another car, and one more of money in each pass.
pub const CAR_AND_MONEY: &str =
    "Car\n20275FB4 24040084\nMoney\n30400000 00276000\n00000001 00000000\n";
/// The car that they give.
pub const STINGER: u32 = 0x2404_0084;
/// Every generation.
pub const GENERATIONS: [Generation; 3] = [Generation::Early, Generation::Middle, Generation::Late];

impl Habits {
    /// The plainest game of a generation: it polls, and has that generation's pad library.
    pub fn of(generation: Generation) -> Self {
        let (pads, priority) = match generation {
            Generation::Early => (Pads::OldLibpad, 0),
            Generation::Middle => (Pads::Libpad, 1),
            Generation::Late => (Pads::Libpad2Third, 1),
        };
        Self {
            generation,
            video_first: YesOrNo::No,
            video: RetailVideo::Ntsc,
            waiting: Waiting::Polling,
            fields_per_frame: 1,
            makes_calls: YesOrNo::Yes,
            priority,
            pads,
            ports: Ports::InOrder,
            streams: YesOrNo::No,
            keeps_long_alarm: YesOrNo::No,
            uses_ring_buffer: YesOrNo::No,
            car: CAR,
            own_car: OWN_CAR,
            money: MONEY,
        }
    }

    fn words(self) -> [u32; size_of::<Self>() / 4] {
        [
            self.generation as u32,
            self.video_first as u32,
            self.video as u32,
            self.waiting as u32,
            self.fields_per_frame,
            self.makes_calls as u32,
            self.priority,
            self.pads as u32,
            self.ports as u32,
            self.streams as u32,
            self.keeps_long_alarm as u32,
            self.uses_ring_buffer as u32,
            self.car,
            self.own_car,
            self.money,
        ]
    }
}

impl RetailRelease {
    /// A console with its disc and two pads, which boots `elf`.
    pub fn console_booting(&self, elf: Vec<u8>) -> Result<Console> {
        let settings = "[Pad2]\nType = DualShock2\n".into();
        Ok(Console { settings, ..Console::new(elf, self.disc()?) })
    }

    /// The same with the menu, whose list for "Harbour Run" holds `cheats`.
    pub fn console(&self, cheats: &str) -> Result<Console> {
        let list = format!("\"Harbour Run /ID {}\"\n{cheats}", self.boot_file);
        self.console_booting(build_text(&list)?)
    }

    /// Its master code, as a cheat for a list.
    pub fn master_code_cheat(&self) -> String {
        let [code, call] = self.master_code.unwrap_or(self.program.master_code());
        format!("Master Code\n{code:08X} {call:08X}\n")
    }
}

/// The same console, as fast as PCSX2 can run it.
pub fn fast(console: Console) -> Console {
    Console { settings: console.settings.clone() + FAST, ..console }
}
