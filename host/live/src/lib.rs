//! Cheats in the game that PCSX2 is running.
//!
//! [`Live::select`] says which are on, and may be called again at any time. [`Live::step`] is then called
//! every [`FRAME`], and says what has become of them. A game that our menu has started gets them through
//! its own engine, in step with its frames. In any other the PC applies them.

mod error;
mod landmarks;
mod mirror;
mod outside;
mod resident;

pub use error::LiveError;

use landmarks::{Landmarks, words_in_place};
use mirror::Mirror;
use outside::Outside;
use ps2cheat_disc::{serial_of, signatures};
use ps2cheat_engine::RAM_SIZE;
use ps2cheat_game::{KnownDisc, ProgramFacts};
use ps2cheat_handover::Picked;
use ps2cheat_list::{CheatList, Identity, Serial};
use ps2cheat_pcsx2::disguised;
use ps2cheat_pine::{Pine, Status};
use resident::{Delivery, RunningEngine};
use std::collections::BTreeSet;
use std::time::Duration;

/// The time between steps.
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// What has become of the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiveState {
    /// There is none yet.
    Idle,
    /// The PC has just run a pass of it.
    Applying,
    /// The engine in the game takes it in its next frame.
    Offered,
    /// That engine has it in place of its own, and goes on with it when the PC stops.
    Resident {
        /// Whether this has cost the engine its in-game menu.
        had_menu: bool,
    },
    /// It waits.
    Waiting(Absence),
    /// PCSX2 is paused.
    Paused,
    /// The game has ended, or PCSX2 has.
    Ended,
}

/// What a selection waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum Absence {
    #[error("waiting for the game: the word of the list's master code is not in memory")]
    MasterCode,
    #[error("waiting for the game: its program has left memory")]
    Program,
    #[error("waiting for the in-game menu to be closed")]
    MenuIsOpen,
}

/// A connection to one game in PCSX2.
pub struct Live {
    mirror: Mirror,
    disc: ps2cheat_pine::RunningDisc,
    /// The selection, as the PC would apply it and as the engine would get it.
    selection: Option<(Outside, Delivery)>,
}

impl Live {
    /// Joins the game that PCSX2 is running.
    pub fn new(mut pine: Pine) -> Result<Self, LiveError> {
        Ok(Self { disc: pine.game()?, mirror: Mirror::new(pine), selection: None })
    }

    /// The connection, which is the only one that PCSX2 serves.
    pub fn pine(&mut self) -> &mut Pine {
        &mut self.mirror.pine
    }

    /// The serial of the game's disc.
    pub fn serial(&self) -> Option<Serial> {
        serial_of(&self.disc.serial)
    }

    /// What can be seen of the game's disc, for comparing with `lists`.
    pub fn known_disc(&mut self, lists: &[CheatList]) -> Result<KnownDisc, LiveError> {
        let sought = lists.iter().flat_map(|list| signatures(&list.identity.hooks));
        let sought: BTreeSet<_> = sought.collect();
        let program = ProgramFacts {
            master_codes: words_in_place(sought.into_iter().collect(), self.pine())?,
            // A packed program has unpacked itself by now.
            loaded: std::iter::once(0..RAM_SIZE).collect(),
            usual_hook: None,
        };
        let mut checksums = lists.iter().map(|list| self.checksum_for(&list.identity));
        let checksum =
            checksums.find(|&own| own != self.disc.checksum).unwrap_or(self.disc.checksum);
        Ok(KnownDisc {
            serial: self.serial(),
            checksum: Some(checksum),
            program: Some(program),
            ..KnownDisc::default()
        })
    }

    /// The checksum of the game's program, for comparing with that of `list`.
    fn checksum_for(&self, list: &Identity) -> u32 {
        let running = self.disc.checksum;
        list.checksum.filter(|&checksum| disguised(checksum) == running).unwrap_or(running)
    }

    fn check_disc(&self, list: &Identity) -> Result<(), LiveError> {
        let title = list.title.clone();
        if let Some(serial) = list.serial.filter(|&serial| self.serial() != Some(serial)) {
            return Err(LiveError::OtherDisc { title, serial, running: self.disc.serial.clone() });
        }
        match (list.checksum, self.checksum_for(list)) {
            (Some(checksum), running) if checksum != running => {
                Err(LiveError::OtherRevision { title, checksum, running })
            }
            _ => Ok(()),
        }
    }

    /// Makes the choices of `lists` the selection from the next step on. What the last one patched is put
    /// back. After an error that one stays.
    pub fn select(&mut self, lists: &[Picked]) -> Result<(), LiveError> {
        for list in lists.iter().filter(|list| !list.choices.is_empty()) {
            self.check_disc(&list.identity)?;
        }
        let (plan, cheats) = ps2cheat_handover::plan_with_cheats(lists)?;
        let landmarks = Landmarks::of(lists, self.pine())?;
        let delivery = Delivery::Due(cheats);
        let earlier = self.selection.take().map(|(outside, _)| outside);
        self.selection = Some((Outside::new(plan, landmarks, earlier), delivery));
        Ok(())
    }

    /// Does a frame's work.
    pub fn step(&mut self) -> Result<LiveState, LiveError> {
        or_ended(self.work(), LiveState::Ended)
    }

    fn work(&mut self) -> Result<LiveState, LiveError> {
        let status = self.pine().status()?;
        if status == Status::Off || self.mirror.pine.game()? != self.disc {
            return Ok(LiveState::Ended);
        }
        if status == Status::Paused {
            return Ok(LiveState::Paused);
        }
        let Some((outside, delivery)) = &mut self.selection else { return Ok(LiveState::Idle) };
        let pine = &mut self.mirror.pine;
        match (RunningEngine::find(pine)?, &delivery) {
            (Some(_), Delivery::Due(_)) if !outside.landmarks.is_in(pine)? => {
                Ok(LiveState::Waiting(outside.landmarks.absence))
            }
            (Some(engine), _) => engine.deliver(delivery, pine),
            (None, Delivery::Offered { .. }) => Ok(LiveState::Waiting(Absence::Program)),
            (None, Delivery::Due(_)) => outside.pass(&mut self.mirror),
        }
    }

    /// Puts back the code that the PC has patched. False if there was no game to do that in.
    pub fn stop(&mut self) -> Result<bool, LiveError> {
        let Some((outside, _)) = self.selection.take() else { return Ok(false) };
        let undo = || Ok(self.mirror.pine.game()? == self.disc && outside.undo(&mut self.mirror)?);
        or_ended(undo(), false)
    }
}

/// `result`, or `ended` if it failed because PCSX2 has no game any more.
fn or_ended<T>(result: Result<T, LiveError>, ended: T) -> Result<T, LiveError> {
    use ps2cheat_pine::PineError::{Connection, Refused};
    match result {
        Err(LiveError::Pine(Refused | Connection(_))) => Ok(ended),
        other => other,
    }
}
