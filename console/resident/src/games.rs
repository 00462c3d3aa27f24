//! The games that the engine has plans for, which lie end to end.

use core::slice::from_raw_parts_mut;
use ps2cheat_abi::map::{PLAN, PLAN_END};
use ps2cheat_abi::resident::{GameHeader, Rules, Setup, Sighting, Signature};
use ps2cheat_engine::Runner;
use ps2cheat_engine::op::JournalRecord;

/// What the engine has for one game.
pub struct GameCheats<'a> {
    pub rules: &'a Rules,
    pub operations: &'a mut [u32],
    pub journal: &'a mut [JournalRecord],
    pub signatures: &'a [Signature],
    pub sightings: &'a mut [Sighting],
}

impl<'a> GameCheats<'a> {
    /// # Safety
    /// A game lies whole at `address`, and nothing else refers to it.
    #[inline(always)]
    pub unsafe fn at(address: u32) -> Self {
        let mut next = address + size_of::<GameHeader>() as u32;
        // SAFETY: the caller vouches for it.
        unsafe {
            let game = &*(address as *const GameHeader);
            Self {
                rules: &game.rules,
                operations: take_slice(&mut next, game.operation_words),
                journal: take_slice(&mut next, game.journal_records),
                signatures: take_slice(&mut next, game.signature_count),
                sightings: take_slice(&mut next, game.signature_count),
            }
        }
    }

    #[inline(always)]
    pub fn runner(self) -> Runner<'a> {
        self.runner_from(0)
    }

    /// The operations after the first `skip` words.
    #[inline(always)]
    pub fn runner_from(self, skip: usize) -> Runner<'a> {
        Runner::new(self.operations.get_mut(skip..).unwrap_or_default(), self.journal)
    }
}

/// The `count` items at `address`, which is then moved past them.
///
/// # Safety
/// They are there, and nothing else refers to them.
#[inline(always)]
unsafe fn take_slice<'a, T>(address: &mut u32, count: u32) -> &'a mut [T] {
    let start = *address as *mut T;
    *address += count * size_of::<T>() as u32;
    // SAFETY: the caller vouches for it.
    unsafe { from_raw_parts_mut(start, count as usize) }
}

/// The header at `address`, if it and what it announces lie among the plans. Another program may
/// have written anything there.
#[inline(never)]
fn header(address: u32, setup: &Setup) -> Option<&'static GameHeader> {
    const MOST: u32 = PLAN_END - PLAN;
    let room = setup.games_end.checked_sub(address)?;
    if room < size_of::<GameHeader>() as u32 || room > MOST {
        return None;
    }
    // SAFETY: it lies among the plans, and any bytes are a valid `GameHeader`.
    let game = unsafe { &*(address as *const GameHeader) };
    let largest = game.operation_words | game.journal_records | game.signature_count;
    (largest < MOST && game.bytes() <= room).then_some(game)
}

/// Whether the game in use still lies whole among the plans, so that its parts may be read.
pub fn is_in_bounds(setup: &Setup) -> bool {
    header(setup.game, setup).is_some()
}

/// Takes the game in use out of the plans, and uses the one that is offered after the last.
pub fn replace(setup: &mut Setup) {
    let Some(old) = header(setup.game, setup).map(GameHeader::bytes) else { return };
    let end = setup.games_end.saturating_add(setup.offer.bytes).min(PLAN_END);
    let mut place = setup.game;
    while place + old < end {
        // SAFETY: both are aligned places among the plans, to which nothing refers.
        unsafe {
            (place as *mut u32).write_volatile(((place + old) as *const u32).read_volatile())
        };
        place += 4;
    }
    setup.game = setup.games_end - old;
    setup.games_end = place;
}

/// The address of the first game that passes a test.
#[inline(never)]
pub fn find(setup: &Setup, test: &dyn Fn(GameCheats) -> bool) -> Option<u32> {
    let mut address = setup.games_start;
    loop {
        let bytes = header(address, setup)?.bytes();
        // SAFETY: the game lies whole there, and the test cannot keep it.
        if test(unsafe { GameCheats::at(address) }) {
            return Some(address);
        }
        address += bytes;
    }
}

/// Returns the game in use to the state before its first pass. False if it has been overwritten.
#[inline(never)]
pub fn rewind(setup: &Setup) -> bool {
    let Some(game) = header(setup.game, setup) else {
        return false;
    };
    let mut plan = setup.game + size_of::<GameHeader>() as u32;
    // SAFETY: the game lies whole there, and each view of it ends before the next is made.
    unsafe {
        GameCheats::at(setup.game).runner().rewind();
        game.sum(take_slice(&mut plan, game.plan_words())) == game.checksum
    }
}
