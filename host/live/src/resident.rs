//! Giving a selection to our own engine, when that is in the game.

use crate::{Absence, LiveError, LiveState};
use bytemuck::{Pod, cast_slice, pod_read_unaligned};
use ps2cheat_abi::map::{PLAN, PLAN_END, SETUP};
use ps2cheat_abi::offer::RELEASE;
use ps2cheat_abi::resident::{GameHeader, Setup, Sighting, Signature};
use ps2cheat_engine::{Programs, Selected};
use ps2cheat_handover::{Refusal, replacement};
use ps2cheat_pine::Pine;
use std::mem::offset_of;

const CATALOGUES: u32 = SETUP + offset_of!(Setup, overlay.catalogues) as u32;
const OFFERED_BYTES: u32 = SETUP + offset_of!(Setup, offer.bytes) as u32;

/// An engine that is applying a game's cheats, as it was a moment ago.
pub struct RunningEngine(Setup);

/// How far a selection has got with the engine.
pub enum Delivery {
    /// It has yet to be offered.
    Due(Vec<Selected>),
    /// It has been offered. The engine had its in-game menu until then, or did not.
    Offered { had_menu: bool },
}

fn read_words(pine: &mut Pine, address: u32, bytes: u32) -> Result<Vec<u32>, LiveError> {
    Ok(pine.read_words((address..address + bytes).step_by(4))?)
}

fn read<T: Pod>(pine: &mut Pine, address: u32) -> Result<T, LiveError> {
    Ok(pod_read_unaligned(cast_slice(&read_words(pine, address, size_of::<T>() as u32)?)))
}

impl RunningEngine {
    /// The engine of this release, if one is at work.
    pub fn find(pine: &mut Pine) -> Result<Option<Self>, LiveError> {
        let setup: Setup = read(pine, SETUP)?;
        let is_among_plans =
            PLAN <= setup.game && setup.game < setup.games_end && setup.games_end <= PLAN_END;
        Ok((setup.offer.release == RELEASE && is_among_plans).then_some(Self(setup)))
    }

    /// The header of the game that it is applying.
    fn header(&self, pine: &mut Pine) -> Result<GameHeader, LiveError> {
        let Self(setup) = self;
        let header: GameHeader = read(pine, setup.game)?;
        let room = setup.games_end - setup.game;
        let largest = header.operation_words | header.journal_records | header.signature_count;
        if largest > room || header.bytes() > room {
            Err(LiveError::Overwritten)
        } else {
            Ok(header)
        }
    }

    /// The address and the original word of each call that it has redirected to itself.
    pub fn redirected_calls(&self, pine: &mut Pine) -> Result<Vec<[u32; 2]>, LiveError> {
        let header = self.header(pine)?;
        let before = 4 * (GameHeader::WORDS + header.run_words()) as u32;
        let words = read_words(pine, self.0.game + before, header.bytes() - before)?;
        let (signatures, sightings) =
            words.split_at(header.plan_words() as usize - header.run_words());
        let signatures = cast_slice::<_, Signature>(signatures).iter();
        let sighted = signatures.zip(cast_slice::<_, Sighting>(sightings));
        let redirected = sighted.filter(|(_, sighting)| sighting.is_redirected != 0);
        Ok(redirected.map(|(signature, _)| [signature.address, signature.word]).collect())
    }

    /// Takes `delivery` a step further.
    pub fn deliver(
        &self,
        delivery: &mut Delivery,
        pine: &mut Pine,
    ) -> Result<LiveState, LiveError> {
        let Self(setup) = self;
        if setup.overlay.stage != 0 {
            return Ok(LiveState::Waiting(Absence::MenuIsOpen));
        }
        match delivery {
            _ if setup.offer.bytes != 0 => {}
            Delivery::Offered { had_menu } => {
                return Ok(LiveState::Resident { had_menu: *had_menu });
            }
            Delivery::Due(cheats) => {
                if !self.offer(cheats, pine)? {
                    return Ok(LiveState::Waiting(Absence::MenuIsOpen));
                }
                *delivery = Delivery::Offered { had_menu: setup.overlay.catalogues != 0 };
            }
        }
        // The engine may have been setting up its checks, and so have missed an earlier ring.
        pine.write_words(&[setup.offer.bell])?;
        Ok(LiveState::Offered)
    }

    /// Writes a game with `cheats` after the others. False if the player has just opened the in-game menu.
    fn offer(&self, cheats: &[Selected], pine: &mut Pine) -> Result<bool, LiveError> {
        let Self(setup) = self;
        let header = self.header(pine)?;
        let old = read_words(pine, setup.game, header.bytes())?;
        let words = replacement(&old, cheats, Programs(setup.offer.programs))?;
        let bytes = size_of_val(&words[..]) as u32;
        let free = PLAN_END - setup.games_end;
        if bytes > free {
            return Err(Refusal::NoRoom((100 * bytes).div_ceil(free.max(1))).into());
        }
        // The in-game menu works in the free memory, and knows only the selection that it came with.
        pine.write_words(&[[CATALOGUES, 0]])?;
        if read::<Setup>(pine, SETUP)?.overlay.stage != 0 {
            pine.write_words(&[[CATALOGUES, setup.overlay.catalogues]])?;
            return Ok(false);
        }
        let mut writes = Vec::from_iter((setup.games_end..).step_by(4).zip(words).map(Into::into));
        writes.push([OFFERED_BYTES, bytes]);
        pine.write_words(&writes)?;
        Ok(true)
    }
}
