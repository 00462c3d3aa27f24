//! The entries of the kernel's table that lead to the engine while a game runs.
//!
//! A tap passes everything on to the function whose place it has. Those of the vblank lines run the checks
//! after the game's whole list of handlers, so no handler can keep them from running.

mod code;

pub use code::{after_vblank_end, after_vblank_start, on_sif_set_dma, run_checks};

use crate::kernel::{self, INTC_MASK};
use crate::ram::Ram;
use code::{call_kernel, on_flush_cache, on_timer, on_vblank_end, on_vblank_start, timer_calls};
use ps2cheat_abi::Syscall::*;
use ps2cheat_abi::resident::EntryPoint;
use ps2cheat_abi::table::{PATCHED_RELEASE_ALARM, PATCHED_SET_ALARM, of_line};
use ps2cheat_engine::{Memory, Width};
use ps2cheat_sys::register::{ALARM_LINE, VBLANK_END, VBLANK_START};

/// The entries from which passes come, then the timer's interrupt, and then the calls that use the timer
/// or may start or stop the vblank interrupts.
const TAPPED: [u32; 17] = [
    of_line(VBLANK_START),
    of_line(VBLANK_END),
    FlushCache.entry(),
    of_line(ALARM_LINE),
    SetAlarm.entry(),
    ReleaseAlarm.entry(),
    InterruptSetAlarm.entry(),
    InterruptReleaseAlarm.entry(),
    PATCHED_SET_ALARM[0],
    PATCHED_SET_ALARM[1],
    PATCHED_RELEASE_ALARM[0],
    PATCHED_RELEASE_ALARM[1],
    ResetEe.entry(),
    EnableIntc.entry(),
    DisableIntc.entry(),
    InterruptEnableIntc.entry(),
    InterruptDisableIntc.entry(),
];
/// The place of the timer's interrupt among those.
const TIMER: usize = 3;

/// Which taps to put in.
#[derive(Clone, Copy)]
pub enum Extent {
    All = 0,
    /// Those that share the timer, and run no pass.
    Timer = TIMER as isize,
}

/// All zeros mean that none is in.
pub struct Taps {
    /// The functions that they replaced.
    originals: [u32; TAPPED.len()],
    /// Where the table has the first. While that leads here, the program is still the game.
    first_place: u32,
    /// Where the tap of an interrupt returns to, and where that of a call does, which a handler may make.
    returns: [u32; 2],
}

/// The address of the tap for the entry at `index` in [`TAPPED`].
#[inline(never)]
fn tap(index: usize) -> u32 {
    let code: unsafe extern "C" fn() = match index {
        0 => on_vblank_start,
        1 => on_vblank_end,
        2 => on_flush_cache,
        TIMER => on_timer,
        _ => timer_calls,
    };
    code as usize as u32 + 8 * index.saturating_sub(TIMER + 1) as u32
}

/// Puts `new` in the table's `entry` if that has the function `old`, which is returned.
#[inline(never)]
fn replace(entry: u32, old: u32, new: u32) -> u32 {
    if let Some(place) = kernel::place(entry)
        && old != 0
        && Ram.load(place, Width::Word) == old
    {
        Ram.store(place, Width::Word, new);
    }
    old
}

impl Taps {
    /// Puts in those that are not in yet. The game's start-up is over, so its alarm patch is in place.
    #[inline(never)]
    pub fn insert(&mut self, extent: Extent) {
        self.first_place = kernel::place(TAPPED[0]).unwrap_or_default();
        for (index, (original, &entry)) in self.originals.iter_mut().zip(&TAPPED).enumerate() {
            if index >= extent as usize && *original == 0 {
                *original = replace(entry, kernel::function(entry), tap(index));
            }
        }
    }

    /// Takes out those that nothing has replaced.
    #[inline(never)]
    pub fn remove(&mut self) {
        for (index, (original, &entry)) in self.originals.iter_mut().zip(&TAPPED).enumerate() {
            replace(entry, tap(index), core::mem::take(original));
        }
    }

    /// The function that the table's `entry` would have without a tap.
    #[inline(never)]
    pub fn untapped(&self, entry: u32) -> u32 {
        let function = kernel::function(entry);
        let mut originals = self.originals.iter().enumerate();
        originals.find(|&(index, _)| tap(index) == function).map_or(function, |(_, &found)| found)
    }
}

/// Whether the timer's interrupt comes to the engine.
pub fn has_timer() -> bool {
    kernel::function(TAPPED[TIMER]) == tap(TIMER)
}

/// Unmasks the interrupt of the vblank's end. It gets a handler that does nothing, since the kernel stops
/// at an interrupt that has none.
pub fn unmask_vblank_end() {
    let add_handler = kernel::function(AddIntcHandler.entry());
    // SAFETY: the handler stays in memory, and its argument is no generation's on a kernel with a table.
    unsafe { call_kernel(VBLANK_END, EntryPoint::Vblank.address(), 0, add_handler) };
    INTC_MASK.write(!INTC_MASK.read() & 1 << VBLANK_END);
}
