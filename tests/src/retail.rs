//! Runs of the game that starts and plays as retail games do. It is built from `tests/retail`.

mod image;
#[path = "../retail/src/layout.rs"]
pub mod layout;
#[path = "../retail/src/mailbox.rs"]
mod mailbox;

pub use image::{MODULES, Release};
pub use mailbox::*;

use crate::emulator::{Buttons, Console, Emulator};
use crate::product::build_text;
use anyhow::{Context, Result, ensure};
use layout::{CAR, MAILBOX, MONEY, OWN_CAR, Program};
use std::mem::offset_of;
use std::ops::{Deref, DerefMut};

/// Two cheats whose work the game reports: another car, and one more of money in each pass.
pub const CAR_AND_MONEY: &str =
    "Car\n20275FB4 24040084\nMoney\n30400000 00276000\n00000001 00000000\n";
/// The car that they give.
pub const STINGER: u32 = 0x2404_0084;
/// Every generation.
pub const GENERATIONS: [Generation; 3] = [Generation::Early, Generation::Middle, Generation::Late];

/// The address of a field of the mailbox.
macro_rules! field {
    ($name:ident) => {
        MAILBOX + offset_of!(Mailbox, $name) as u32
    };
}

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
            video_first: Choice::No,
            video: Video::Ntsc,
            waiting: Waiting::Polling,
            fields_per_frame: 1,
            makes_calls: Choice::Yes,
            priority,
            pads,
            ports: Ports::InOrder,
            streams: Choice::No,
            keeps_long_alarm: Choice::No,
            uses_ring_buffer: Choice::No,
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

impl Release {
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

/// PCSX2 with the game running.
pub struct Game(pub Emulator);

impl Deref for Game {
    type Target = Emulator;

    fn deref(&self) -> &Emulator {
        &self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Emulator {
        &mut self.0
    }
}

impl Game {
    /// Waits for the first frame of a game that is starting.
    pub fn join(emulator: Emulator) -> Result<Self> {
        let mut game = Self(emulator);
        game.wait_for_program(layout::USUAL)?;
        Ok(game)
    }

    /// Starts it from the menu, after `choose` has worked the cheats of "Harbour Run".
    pub fn start(
        console: &Console,
        choose: impl FnOnce(&mut Emulator) -> Result<()>,
    ) -> Result<Self> {
        let mut emulator = console.start()?;
        emulator.open_game("Harbour Run")?;
        choose(&mut emulator)?;
        emulator.press(Buttons::START)?;
        Self::join(emulator)
    }

    /// Waits for a program's first frame.
    pub fn wait_for_program(&mut self, program: Program) -> Result<()> {
        self.wait("the game", |e| Ok(e.read(field!(playing))? == PLAYING + program.base))
    }

    /// Makes one of [`request`] that starts another program.
    pub fn leave(&mut self, request: u32) -> Result<()> {
        self.write(&[[field!(request), request]])
    }

    fn ask(&mut self, request: u32) -> Result<()> {
        self.write(&[[field!(request), request]])?;
        self.wait("the game to take a request", |e| Ok(e.read(field!(request))? == 0))
    }

    /// Changes its habits, and waits until its pad is ready.
    pub fn adopt(&mut self, habits: Habits) -> Result<()> {
        let places = (field!(habits)..).step_by(4);
        self.write(&Vec::from_iter(places.zip(habits.words()).map(<[u32; 2]>::from)))?;
        self.ask(request::ADOPT)?;
        self.wait_for_pad()
    }

    /// Waits until its pad is ready, and has been for some frames.
    pub fn wait_for_pad(&mut self) -> Result<()> {
        self.wait("the game's pad", |e| Ok(e.read(field!(has_pad))? == 1))?;
        self.wait_frames(4)
    }

    /// Frames since the running program started.
    pub fn frames_played(&mut self) -> Result<u32> {
        self.read(field!(frames))
    }

    /// Waits until it has had `frames` more.
    pub fn wait_frames(&mut self, frames: u32) -> Result<()> {
        let start = self.frames_played()?;
        self.wait("the game's frames", |e| Ok(e.read(field!(frames))? >= start + frames))
    }

    /// Holds exactly `buttons` until the game has seen them.
    pub fn show_buttons(&mut self, buttons: Buttons) -> Result<()> {
        self.hold(buttons)?;
        let bits = u32::from(buttons.bits());
        self.wait("the game to see the buttons", |e| Ok(e.read(field!(buttons))? == bits))
    }

    /// Holds `buttons` until the game has seen them for some frames, and lets go.
    pub fn tap(&mut self, buttons: Buttons) -> Result<()> {
        for state in [buttons, Buttons::empty()] {
            self.show_buttons(state)?;
            self.wait_frames(3)?;
        }
        Ok(())
    }

    /// Words that the game keeps changing. A reading can fall in the middle of a frame's writing.
    fn read_steady<const COUNT: usize>(&mut self, address: u32) -> Result<[u32; COUNT]> {
        let mut words = self.read_words(address, COUNT as u32)?;
        while std::mem::replace(&mut words, self.read_words(address, COUNT as u32)?) != words {}
        words.try_into().ok().context("PCSX2 gave too few words")
    }

    /// What the latest frame began with.
    pub fn latest(&mut self) -> Result<Sighting> {
        let [car, money] = self.read_steady(field!(latest))?;
        Ok(Sighting { car, money })
    }

    /// What the running program found as it started.
    pub fn start_up(&mut self) -> Result<StartUp> {
        let words: [u32; 7] = self.read_steady(field!(start_up))?;
        let [at_constructors, at_first_rpc, at_video] =
            [0, 2, 4].map(|at| Sighting { car: words[at], money: words[at + 1] });
        Ok(StartUp { at_constructors, at_first_rpc, at_video, reboot_lines: words[6] })
    }

    /// Its counts.
    pub fn tally(&mut self) -> Result<Tally> {
        let [frames, patched, paid_once, unpaid, set, fired, worst_lateness, longest_sleep] =
            self.read_steady(field!(tally))?;
        Ok(Tally {
            frames,
            patched,
            paid_once,
            unpaid,
            alarms_set: set,
            alarms_fired: fired,
            worst_lateness,
            longest_sleep,
        })
    }

    /// Sets its counts to zero.
    pub fn reset_tally(&mut self) -> Result<()> {
        self.ask(request::RESET_TALLY)
    }

    /// The counts of the next `frames` frames, or a few more.
    pub fn watch(&mut self, frames: u32) -> Result<Tally> {
        self.reset_tally()?;
        self.wait_frames(frames)?;
        self.tally()
    }

    /// Fails unless [`CAR_AND_MONEY`] is applied exactly once in each of the next `frames` frames.
    pub fn expect_cheats(&mut self, frames: u32) -> Result<()> {
        self.watch(frames)?.expect_cheats()
    }

    /// Fails if it is applied in any of them.
    pub fn expect_no_cheats(&mut self, frames: u32) -> Result<()> {
        let tally = self.watch(frames)?;
        ensure!(tally.patched == 0 && tally.unpaid >= tally.frames, "cheats ran: {tally:?}");
        Ok(())
    }
}

impl Tally {
    /// Fails unless every frame had another car, and had its money raised once.
    pub fn expect_cheats(self) -> Result<()> {
        // The game counts the frame itself last, so a reading may find the others one ahead.
        let Self { frames, patched, paid_once, unpaid, .. } = self;
        ensure!(
            frames > 0 && patched >= frames && paid_once >= frames,
            "of {frames} frames, {patched} were patched, {paid_once} had one pass and {unpaid} had none"
        );
        Ok(())
    }
}
