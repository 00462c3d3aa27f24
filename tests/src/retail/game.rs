//! Talking to the running game.

use super::layout::{self, MAILBOX, RetailProgram};
use super::{CarAndMoney, Habits, Mailbox, PLAYING, RetailCounts, StartUp, request};
use crate::emulator::{Buttons, Console, Emulator};
use anyhow::{Context, Result, ensure};
use std::mem::offset_of;
use std::ops::{Deref, DerefMut};

/// The address of a field of the mailbox.
macro_rules! field {
    ($name:ident) => {
        MAILBOX + offset_of!(Mailbox, $name) as u32
    };
}

/// PCSX2 with the game running.
pub struct RetailGame(pub Emulator);

impl Deref for RetailGame {
    type Target = Emulator;

    fn deref(&self) -> &Emulator {
        &self.0
    }
}

impl DerefMut for RetailGame {
    fn deref_mut(&mut self) -> &mut Emulator {
        &mut self.0
    }
}

impl RetailGame {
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
    pub fn wait_for_program(&mut self, program: RetailProgram) -> Result<()> {
        self.wait("the game", |e| Ok(e.read(field!(playing))? == PLAYING + program.base))
    }

    /// Makes one of [`mod@request`] that starts another program.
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
    pub fn latest(&mut self) -> Result<CarAndMoney> {
        let [car, money] = self.read_steady(field!(latest))?;
        Ok(CarAndMoney { car, money })
    }

    /// The first of the frames in a row, up to the latest, that have begun with the same car.
    pub fn car_since(&mut self) -> Result<u32> {
        self.read(field!(car_since))
    }

    /// What the running program found as it started.
    pub fn start_up(&mut self) -> Result<StartUp> {
        let words: [u32; 7] = self.read_steady(field!(start_up))?;
        let [at_constructors, at_first_rpc, at_video] =
            [0, 2, 4].map(|at| CarAndMoney { car: words[at], money: words[at + 1] });
        Ok(StartUp { at_constructors, at_first_rpc, at_video, reboot_lines: words[6] })
    }

    /// Its counts.
    pub fn tally(&mut self) -> Result<RetailCounts> {
        let words: [u32; 9] = self.read_steady(field!(tally))?;
        let [frames, patched, paid_once, unpaid, late_frames, ..] = words;
        let [.., alarms_set, alarms_fired, worst_lateness, longest_sleep] = words;
        Ok(RetailCounts {
            frames,
            patched,
            paid_once,
            unpaid,
            late_frames,
            alarms_set,
            alarms_fired,
            worst_lateness,
            longest_sleep,
        })
    }

    /// Sets its counts to zero.
    pub fn reset_tally(&mut self) -> Result<()> {
        self.ask(request::RESET_TALLY)
    }

    /// The counts of the next `frames` frames, or a few more.
    pub fn watch(&mut self, frames: u32) -> Result<RetailCounts> {
        self.reset_tally()?;
        self.wait_frames(frames)?;
        self.tally()
    }

    /// Fails unless [`CAR_AND_MONEY`](super::CAR_AND_MONEY) is applied exactly once in each of the next `frames` frames.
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

impl RetailCounts {
    /// Fails unless every frame had another car, and had its money raised once.
    pub fn expect_cheats(self) -> Result<()> {
        // The game counts the frame itself last, so a reading may find the others one ahead.
        let Self { frames, patched, paid_once, unpaid, late_frames, .. } = self;
        ensure!(
            frames > 0 && patched >= frames && paid_once >= frames,
            "of {frames} frames, {patched} were patched, {paid_once} had one pass and {unpaid} had none; \
             {late_frames} began late"
        );
        Ok(())
    }
}
