//! The memory between the plans and the catalogues, which holds pixels while the panel is up and the
//! planner's heap once it is down.

use crate::heap;
use crate::task::{ask, attempt};
use crate::transfer::TransferPacket;
use core::slice::from_raw_parts_mut;
use ps2cheat_abi::map::{OVERLAY, OVERLAY_WORKSPACE, SETUP};
use ps2cheat_abi::overlay::{Decline, OverlayRequest, Registers};
use ps2cheat_abi::resident::{GameHeader, Setup};
use ps2cheat_engine::{Memory, Width};
use ps2cheat_handover::catalogue::{self, Catalogue, Ledger, Tick};
use ps2cheat_handover::{Plans, Revision, Unfit};
use ps2cheat_panel::{KEPT_OF_ROW, LEAST_ROWS, ROWS};

/// The most that the plans can grow by in one visit. What is left is for planning.
const GROWTH: u32 = 12 << 10;
/// The least heap that the menu's labels need.
const LABEL_BYTES: usize = 2 << 10;

/// What painting needs.
pub struct PaintSpace<'a> {
    pub packet: &'a mut TransferPacket,
    pub kept: &'a mut [u8],
}

/// What a panel takes beside its rows.
const FIXED_BYTES: usize = align_of::<TransferPacket>() + size_of::<TransferPacket>() + LABEL_BYTES;
const _: () = assert!(FIXED_BYTES + LEAST_ROWS * KEPT_OF_ROW <= OVERLAY_WORKSPACE as usize);

fn setup() -> *mut Setup {
    SETUP as *mut Setup
}

/// Reads or changes the registers that are kept for a report.
pub fn with_registers(act: impl FnOnce(&mut Registers)) {
    // SAFETY: the core does not run during a step, and the borrow ends within this one.
    act(unsafe { &mut (*setup()).registers });
}

pub struct Workspace {
    /// Where the game in use starts, where all plans end, and where the catalogues start.
    game: u32,
    start: u32,
    end: u32,
}

impl Workspace {
    /// The workspace and the game's catalogue, unless something else has changed the plans.
    ///
    /// # Safety
    /// It is called once in a visit.
    pub unsafe fn open() -> Result<(Self, Catalogue<'static>, Ledger<'static>), Decline> {
        // SAFETY: the core has checked the game's bounds. A catalogue lies below the overlay, and
        // only the visit refers to it.
        let (setup, game, words) = unsafe {
            let setup = *setup();
            let game = *(setup.game as *const GameHeader);
            let length = usize::from(game.rules.catalogue);
            (setup, game, from_raw_parts_mut((OVERLAY as *mut u32).sub(length), length))
        };
        let workspace =
            Self { game: setup.game, start: setup.games_end, end: setup.overlay.catalogues };
        match catalogue::open(words) {
            Some((catalogue, ledger))
                if ledger.plan_checksum() == game.checksum
                    && workspace.start + OVERLAY_WORKSPACE <= workspace.end =>
            {
                Ok((workspace, catalogue, ledger))
            }
            _ => Err(Decline::Missing),
        }
    }

    /// The rows that a panel can have.
    pub fn rows(&self) -> usize {
        (((self.end - self.start) as usize - FIXED_BYTES) / KEPT_OF_ROW).min(ROWS)
    }

    /// Starts a small heap, and returns the rest.
    pub fn canvas(&mut self) -> PaintSpace<'_> {
        let packet = self.start.next_multiple_of(align_of::<TransferPacket>() as u32);
        let kept = packet + size_of::<TransferPacket>() as u32;
        let length = self.rows() * KEPT_OF_ROW;
        // SAFETY: it fits, any bytes are valid in it, and nothing that was allocated outlives a borrow
        // of the workspace.
        unsafe {
            heap::start(kept + length as u32..self.end);
            PaintSpace {
                packet: &mut *(packet as *mut TransferPacket),
                kept: from_raw_parts_mut(kept as *mut u8, length),
            }
        }
    }

    /// Gives the game the plan of the second of `ticks` in place of the first's, and returns its checksum.
    pub fn replan(&mut self, catalogue: &Catalogue, ticks: [&[Tick]; 2]) -> Result<u32, Unfit> {
        let limit = (self.start + GROWTH).min(self.end - OVERLAY_WORKSPACE);
        // SAFETY: the core does not run while the game is paused, but between steps.
        let words =
            unsafe { from_raw_parts_mut(self.game as *mut u32, (limit - self.game) as usize / 4) };
        let mut plans = Plans { words, used: (self.start - self.game) as usize / 4 };
        let mut revise = |is_compact| {
            // SAFETY: as for `canvas`.
            unsafe { heap::start(limit..self.end) };
            attempt(|| Revision::new(catalogue, ticks, &mut plans, is_compact))
                .unwrap_or(Err(Unfit::TooMuch))
        };
        let revision = revise(false).or_else(|_| revise(true))?;
        let checksum = revision.commit(&mut plans, &mut JournalledRam);
        self.start = self.game + 4 * plans.used as u32;
        // SAFETY: as above.
        unsafe { (*setup()).games_end = self.start };
        ask(OverlayRequest::FlushData);
        ask(OverlayRequest::FlushInstructions);
        Ok(checksum)
    }
}

/// The game's memory, by whole words, as a journal has it. The caches are flushed afterwards.
struct JournalledRam;

impl Memory for JournalledRam {
    fn load(&mut self, address: u32, _: Width) -> u32 {
        // SAFETY: `Memory`'s callers pass aligned addresses in RAM.
        unsafe { (address as *const u32).read_volatile() }
    }

    fn store(&mut self, address: u32, _: Width, value: u32) {
        // SAFETY: as for `load`.
        unsafe { (address as *mut u32).write_volatile(value) }
    }
}
