//! Changing a game's plan while the engine is resident.

use crate::catalogue::{Catalogue, Tick};
use alloc::vec::Vec;
use bytemuck::{cast_slice_mut, from_bytes_mut};
use ps2cheat_abi::resident::{GameHeader, Signature};
use ps2cheat_engine::{Memory, Plan, PlanError, Runner, Selected, compact_plan, plan};

/// The memory from the header of the game in use up to where plans may grow.
pub struct Plans<'a> {
    /// Its words.
    pub words: &'a mut [u32],
    /// How many of them that game and the later ones take.
    pub used: usize,
}

/// Why a selection does not take the place of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    /// A cheat is unusable with the values that were chosen.
    Unusable,
    /// The plan is too large or too slow.
    TooMuch,
}

/// A plan that is ready to take the place of another. Making it is all that allocates.
pub struct Revision {
    plan: Plan,
    header: GameHeader,
    /// The cheats that are no longer on as they were.
    dropped: Vec<Selected>,
}

impl Revision {
    /// Plans `ticks` in place of `earlier`. With `is_compact` it takes less memory, and less to make.
    pub fn new(
        catalogue: &Catalogue,
        [earlier, ticks]: [&[Tick]; 2],
        plans: &mut Plans,
        is_compact: bool,
    ) -> Result<Self, Unfit> {
        let cheats = catalogue.expand(ticks);
        let planned = if is_compact { compact_plan(&cheats) } else { plan(&cheats) };
        let plan = planned.map_err(|error| match error {
            PlanError::Unusable { .. } => Unfit::Unusable,
            PlanError::TooLarge(_) | PlanError::TooSlow(_) => Unfit::TooMuch,
        })?;
        let mut dropped = catalogue.expand(earlier);
        dropped.retain(|old| cheats.iter().all(|cheat| cheat.lines != old.lines));
        drop(cheats);

        let old = *plans.header();
        let old_end = GameHeader::WORDS + old.run_words();
        if plans.used - old.run_words() + plan.usage().words > plans.words.len() {
            return Err(Unfit::TooMuch);
        }
        let signature_words = old.signature_count as usize * size_of::<Signature>() / 4;
        let signatures = &plans.words[old_end..old_end + signature_words];
        let header = old.replanned(plan.operations(), plan.journal(), signatures);
        Ok(Self { plan, header, dropped })
    }

    /// Puts back what the dropped cheats patched, and takes the old plan's place. Returns the new
    /// plan's checksum.
    pub fn commit(mut self, plans: &mut Plans, memory: &mut impl Memory) -> u32 {
        let old = *plans.header();
        let old_end = GameHeader::WORDS + old.run_words();
        let running = &mut plans.words[GameHeader::WORDS..old_end];
        let (operations, journal) = running.split_at_mut(old.operation_words as usize);
        let mut earlier = Runner::new(operations, cast_slice_mut(journal));
        for cheat in &self.dropped {
            earlier.undo_lines(memory, &cheat.lines);
        }
        self.plan.runner().take_over(earlier);

        let end = GameHeader::WORDS + self.header.run_words();
        plans.words.copy_within(old_end..plans.used, end);
        plans.used = plans.used - old_end + end;
        let running = &mut plans.words[GameHeader::WORDS..end];
        let (operations, journal) = running.split_at_mut(self.plan.operations().len());
        operations.copy_from_slice(self.plan.operations());
        journal.copy_from_slice(self.plan.journal().as_flattened());
        *plans.header() = self.header;
        self.header.checksum
    }
}

impl Plans<'_> {
    fn header(&mut self) -> &mut GameHeader {
        from_bytes_mut(cast_slice_mut(&mut self.words[..GameHeader::WORDS]))
    }
}
