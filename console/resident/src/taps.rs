//! The entries of the kernel's table that lead to the engine while a game runs.
//!
//! A tap passes everything on to the function whose place it has. Those of the vblank lines run the checks
//! after the game's whole list of handlers, so no handler can keep them from running.
//!
//! Registers go by number: $2 is a result, $4 to $7 are arguments, $8 to $15, $24 and $25 are scratch and
//! $31 is the return address. The instruction after a branch runs before the branch is taken.

use crate::hooks::enter_core;
use crate::kernel::{self, INTC_MASK, VBLANKS};
use crate::polling::{FIELD, GS_STATUS, NEVER};
use crate::quick::quick_check;
use crate::ram::Ram;
use crate::{Engine, before_timer_call, sent_to_iop, set_timer, take_turn};
use core::arch::global_asm;
use core::mem::offset_of;
use ps2cheat_abi::Syscall::*;
use ps2cheat_abi::map::SAVED_REGISTERS;
use ps2cheat_abi::resident::Entry;
use ps2cheat_abi::table::{PATCHED_RELEASE_ALARM, PATCHED_SET_ALARM, of_line};
use ps2cheat_engine::{Memory, Width};
use ps2cheat_sys::register::{ALARM_LINE, VBLANK_END, VBLANK_START};

/// The entries from which passes come, then the timer's interrupt, and then the calls that use the timer
/// or may start or stop the vblank interrupts.
const TAPPED: [u32; 16] = [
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

unsafe extern "C" {
    fn on_vblank_start();
    fn on_vblank_end();
    fn on_flush_cache();
    fn on_timer();
    /// Two instructions for each of the rest.
    fn timer_calls();
    /// Takes a `SifSetDma`, and goes on to the function $24.
    pub fn on_sif_set_dma();
    /// What follows the game's handlers of each vblank line. These return through $24 and keep $25.
    pub fn after_vblank_start();
    pub fn after_vblank_end();
    /// The checks, as a function.
    pub fn run_checks();
    /// Calls the kernel's `function` with three arguments and a fourth of 2, on the stack that the core was
    /// entered from.
    fn call_kernel(first: u32, second: u32, third: u32, function: u32);
}

global_asm!(
    ".pushsection .text.taps, \"ax\"",
    ".set push", ".set mips3", ".set noreorder", ".set noat",
    ".macro base", "lui $15, %hi({engine})", ".endm",
    // Loads or stores one of the engine's variables. The link checks that they all share `base`.
    ".macro variable operation, register, offset",
    "\\operation \\register, %lo({engine} + \\offset)($15)",
    ".endm",
    ".macro core function", "lui $8, %hi(\\function)", "jal {enter_core}", "addiu $8, $8, %lo(\\function)", ".endm",
    // Serves a line as the kernel would, and leaves the way back in $24.
    ".macro serve index",
    "base",
    "variable lw, $8, ({originals} + 4 * \\index)",
    "variable sw, $31, {returns}",
    "jalr $8", "nop",
    "base",
    "variable lw, $24, {returns}",
    ".endm",
    ".globl on_vblank_start, on_vblank_end, on_flush_cache, on_sif_set_dma, on_timer, timer_calls",
    ".globl after_vblank_start, after_vblank_end, run_checks, call_kernel",

    // The end of the vblank counts only in a game that has its start masked.
    "on_vblank_end: serve 1",
    "after_vblank_end:",
    "lui $8, %hi({intc_mask})",
    "lw $8, %lo({intc_mask})($8)",
    "andi $8, $8, {start_bit}",
    "beqz $8, after_vblank_start", "nop",
    "jr $24", "nop",
    "on_vblank_start: serve 0",
    "after_vblank_start:",
    "li $8, {never}",
    "base",
    "j {quick_check}",
    "variable sw, $8, {wanted}",

    // A request that opens a pad is the second of two transfers, has at least 128 bytes of arguments, and
    // names a function that ends in 01.
    "on_sif_set_dma:",
    "lw $8, 8($4)",
    "sltiu $8, $8, 128",
    "bnez $8, on_call",
    "xori $8, $5, 2",
    "bnez $8, on_call",
    "lui $9, 0xA000",
    "lw $8, 16($4)",
    "sll $8, $8, 7", "srl $8, $8, 7", "or $8, $8, $9",
    "lbu $8, 32($8)",
    "xori $8, $8, 1",
    "bnez $8, on_call",
    "move $25, $31",
    "core {sent_to_iop}",
    "b on_call",
    "move $31, $25",

    "on_flush_cache: base",
    "variable lw, $24, ({originals} + 4 * 2)",
    // The first call in each field runs the checks, and goes on to the kernel's function $24.
    "on_call: base",
    "lui $8, %hi({gs_status})",
    "ld $8, %lo({gs_status})($8)",
    "variable lw, $9, {wanted}",
    "andi $8, $8, {field}",
    "beq $8, $9, 2f", "nop",
    "bltz $9, 1f", "nop",
    "3: jr $24", "nop",
    // Passes come from a vblank interrupt, unless the game has masked that without a system call.
    "1: lui $8, %hi({intc_mask})",
    "lw $8, %lo({intc_mask})($8)",
    "andi $8, $8, {vblanks}",
    "bnez $8, 3b",
    "move $25, $31",
    "core {set_timer}",
    "jr $24",
    "move $31, $25",
    // A loader's reset starts code that never calls `SetupThread`, and loads a program over the game.
    "2: variable lw, $8, {first_place}",
    "lw $8, 0($8)",
    "la $10, on_vblank_start",
    "bne $8, $10, 3b",
    "xori $9, $9, {field}",
    "variable sw, $9, {wanted}",
    // The timer need not ring for this field.
    "variable lw, $8, {due}",
    "variable lw, $9, {half_lines}",
    "variable lw, $10, {ring}",
    "addu $8, $8, $9",
    "variable sw, $8, {due}",
    "srl $8, $8, 1",
    "j {quick_check}",
    "sw $8, 0($10)",

    // The core names one function after another to call, until it has none.
    "on_timer: base",
    "variable sw, $31, {returns}",
    "1: core {take_turn}",
    "base",
    "variable lw, $8, {call}",
    "beqz $8, 2f",
    "variable lw, $4, ({call} + 4)",
    "jalr $8", "nop",
    "b 1b", "nop",
    "2: variable lw, $31, {returns}",
    "jr $31", "nop",
    "run_checks:",
    "j {quick_check}",
    "move $24, $31",

    "call_kernel:",
    "move $8, $sp",
    "lui $9, %hi({saved_stack})",
    "lw $sp, %lo({saved_stack})($9)",
    "addiu $sp, $sp, -48",
    "sw $8, 32($sp)", "sw $31, 36($sp)",
    "jalr $7",
    "li $7, 2",
    "lw $31, 36($sp)",
    "jr $31",
    "lw $sp, 32($sp)",

    // The kernel's own function finds the timer as it left it.
    "timer_calls:",
    ".set index, {timer} + 1",
    ".rept {count} - index",
    "b 1f", "li $12, 4 * index",
    ".set index, index + 1",
    ".endr",
    "1: base",
    "variable sw, $31, ({returns} + 4)",
    "addu $15, $15, $12",
    "variable lw, $12, {originals}",
    "core {before_timer_call}",
    "jalr $12", "nop",
    "core {set_timer}",
    "base",
    "variable lw, $31, ({returns} + 4)",
    "jr $31", "nop",
    ".set pop",
    ".popsection",
    engine = sym crate::ENGINE,
    originals = const offset_of!(Engine, taps.originals),
    first_place = const offset_of!(Engine, taps.first_place),
    returns = const offset_of!(Engine, taps.returns),
    wanted = const offset_of!(Engine, polling.wanted),
    due = const offset_of!(Engine, polling.due),
    half_lines = const offset_of!(Engine, polling.half_lines),
    ring = const offset_of!(Engine, polling.ring),
    call = const offset_of!(Engine, call),
    intc_mask = const INTC_MASK.0.cast_signed(),
    gs_status = const GS_STATUS.0.cast_signed(),
    start_bit = const 1 << VBLANK_START,
    vblanks = const VBLANKS,
    field = const FIELD,
    never = const NEVER.cast_signed(),
    saved_stack = const (SAVED_REGISTERS + 8 * 29).cast_signed(),
    timer = const TIMER,
    count = const TAPPED.len(),
    enter_core = sym enter_core,
    quick_check = sym quick_check,
    sent_to_iop = sym sent_to_iop,
    take_turn = sym take_turn,
    before_timer_call = sym before_timer_call,
    set_timer = sym set_timer,
);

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
    unsafe { call_kernel(VBLANK_END, Entry::Vblank.address(), 0, add_handler) };
    INTC_MASK.write(!INTC_MASK.read() & 1 << VBLANK_END);
}
