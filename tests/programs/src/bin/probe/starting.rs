//! What a program inherits from the one before.

use crate::alarms::{TIMER_ENTRY, own_handler};
use crate::calls::{entry, set_entry};
use core::arch::{asm, naked_asm};
use ps2cheat_sys::register::INTC_MASK;
use ps2cheat_sys::start::{_start, arguments};
use ps2cheat_sys::{c_string, disable_interrupts};
use test_programs::mailbox::probe::MENU_PATH;
use test_programs::numbers::*;
use test_programs::raw::{call, mode, report};
use test_programs::{connect, exec, load, peek, poke};

const DMA_STAT: u32 = 0x1000_E010;
const GIF_CHANNEL: u32 = 2;
const RECEIVING_CHANNEL: u32 = 5;

/// A word of the one page that `LoadExecPS2` spares, and one of low memory that it wipes.
const SPARED: u32 = 0x2008_0FFC;
const WIPED: u32 = 0x200C_0000;
/// `$a0`, `$a1`, `$gp` and `$sp` at the entry, and then the caller's `$sp`.
const REGISTERS: u32 = 0x2050_0300;

extern "C" fn do_nothing() -> i32 {
    0
}

/// `ExecPS2(entry, 0x1111, 0, 0)`, with 0x2222 in `$gp`.
#[unsafe(naked)]
extern "C" fn exec_with_marks(entry: u32) -> ! {
    naked_asm!(
        "li $8, {}", "sw $sp, 16($8)",
        "li $5, 0x1111", "li $28, 0x2222", "move $6, $zero", "li $3, 7", "syscall",
        const REGISTERS,
    )
}

#[unsafe(naked)]
extern "C" fn noting_entry() -> ! {
    naked_asm!(
        "li $8, {}", "sw $4, 0($8)", "sw $5, 4($8)", "sw $28, 8($8)", "sw $sp, 12($8)",
        "j {}",
        const REGISTERS, sym _start,
    )
}

/// Leaves a handler, two channels, a thread, a semaphore and a library's entries, and marks in memory.
fn leave_things_behind() {
    let function = do_nothing as *const () as u32;
    call(ADD_HANDLER, [3, function, 0, 0]);
    call(UNMASK, [3, 0, 0, 0]);
    for channel in [GIF_CHANNEL, RECEIVING_CHANNEL] {
        call(ADD_CHANNEL_HANDLER, [channel, function, 0, 0]);
        call(UNMASK_CHANNEL, [channel, 0, 0, 0]);
    }
    let thread = [0, function, 0x0060_0000, 0x1000, 0, 9, 0, 0, 0];
    call(0x20, [thread.as_ptr() as u32, 0, 0, 0]);
    let semaphore = [0_u32, 1, 1, 0, 0, 0];
    call(0x40, [semaphore.as_ptr() as u32, 0, 0, 0]);
    for number in [TIMER_ENTRY, LATER_SET_ALARM] {
        set_entry(number, own_handler as *const () as u32);
    }
    poke(SPARED, 1);
    poke(WIPED, 1);
}

pub fn exec_again() -> ! {
    leave_things_behind();
    exec_with_marks(noting_entry as *const () as u32)
}

pub fn load_exec_with_arguments(path: &str) {
    leave_things_behind();
    let path = c_string::<256>(path).expect("the path is short");
    let vector = [c"-one".as_ptr(), c"two".as_ptr()];
    call(0x06, [path.as_ptr() as u32, 2, vector.as_ptr() as u32, 0]);
}

/// Starts the menu as a launcher does that has not shut its libraries down: with interrupts held back,
/// and the link's and the vblank's unmasked.
pub fn launch_carelessly() -> ! {
    let menu = load(&connect(), MENU_PATH);
    poke(DMA_STAT, 1 << RECEIVING_CHANNEL);
    call(ADD_CHANNEL_HANDLER, [RECEIVING_CHANNEL, do_nothing as *const () as u32, 0, 0]);
    call(UNMASK_CHANNEL, [RECEIVING_CHANNEL, 0, 0, 0]);
    call(ADD_HANDLER, [2, do_nothing as *const () as u32, 0, 0]);
    call(UNMASK, [2, 0, 0, 0]);
    if peek(test_programs::mailbox::probe::HOLDS_INTERRUPTS) != 0 {
        // SAFETY: this program is over.
        unsafe { asm!(disable_interrupts!()) };
    }
    exec(menu, MENU_PATH)
}

pub fn report_inheritance() {
    const HAS_BOOTED: u32 = 0x4_0000;
    const INTERRUPTS_ALLOWED: u32 = 1 << 16;
    report("mode at the start", mode());
    report("interrupts are allowed", call(0x63, [12, 0, 0, 0]) & INTERRUPTS_ALLOWED != 0);
    report("unmasked lines and channels", [INTC_MASK.read(), peek(DMA_STAT) >> 16]);
    call(MASK_CHANNEL, [RECEIVING_CHANNEL, 0, 0, 0]);
    report(
        "status of thread 2, and result of polling semaphore 0",
        [call(0x30, [2, 0, 0, 0]), call(0x45, [0; 4])],
    );
    let own = own_handler as *const () as u32;
    report(
        "a library's timer handler and call remain",
        [TIMER_ENTRY, LATER_SET_ALARM].map(|it| entry(it) == own),
    );
    report("marks in spared and in low memory", [peek(SPARED), peek(WIPED)]);
    report("the IOP's boot flag is left set", call(0x7A, [4, 0, 0, 0]) & HAS_BOOTED != 0);
    report("the EE's flags", call(0x7A, [3, 0, 0, 0]));
    report("arguments after the path", [1, 2, 3].map(|index| arguments().nth(index).unwrap_or("")));
    let [a0, a1, gp, sp, callers_sp] = [0, 4, 8, 12, 16].map(|at| peek(REGISTERS + at));
    report(
        "$a0 is the entry, and $sp the caller's",
        [a0 == noting_entry as *const () as u32, sp == callers_sp],
    );
    report("$a1 and $gp", [a1, gp]);
}
