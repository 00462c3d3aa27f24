//! The order of interrupts and handlers, and what a handler finds.

use core::arch::{asm, naked_asm};
use ps2cheat_sys::gs::wait_for_vsync;
use ps2cheat_sys::register::INTC_STAT;
use ps2cheat_sys::{disable_interrupts, enable_interrupts};
use test_programs::numbers::*;
use test_programs::raw::{call, mode, report, take_trace, trace};
use test_programs::{peek, poke};

const FIRST: u32 = 0;
const LAST: u32 = u32::MAX;

/// What a handler notes, and the two places that `SetVSyncFlag` is given.
const SEEN: u32 = 0x2050_0100;
const VSYNC_FLAG: u32 = SEEN + 16;
const GS_STATUS: u32 = SEEN + 24;

/// Does `work` with interrupts held back, which are then served.
pub fn uninterrupted(work: impl FnOnce()) {
    // SAFETY: this only delays them.
    unsafe { asm!(disable_interrupts!()) };
    work();
    // SAFETY: every line that is unmasked has a handler.
    unsafe { asm!(enable_interrupts!()) };
    // An emulator looks for interrupts only now and then.
    crate::alarms::wait_lines(3);
}

/// It ends the list if its letter is `b`.
extern "C" fn write_letter(_line: u32, letter: u32) -> i32 {
    trace(letter as u8);
    -i32::from(letter == b'b'.into())
}

#[unsafe(naked)]
extern "C" fn note_stack() -> i32 {
    naked_asm!("li $8, {}", "sw $sp, 0($8)", "j {}", const SEEN, sym note_state)
}

extern "C" fn note_state(line: u32) -> i32 {
    poke(SEEN + 4, mode());
    poke(SEEN + 8, INTC_STAT.read() >> line & 1);
    poke(SEEN + 12, peek(SEEN + 12) + peek(VSYNC_FLAG));
    poke(VSYNC_FLAG, 0);
    0
}

pub fn examine() {
    let letters = [(3, FIRST, b'a'), (3, LAST, b'b'), (3, LAST, b'c'), (2, FIRST, b's')];
    let handlers = letters.map(|(line, next, letter)| {
        (line, call(ADD_HANDLER, [line, write_letter as *const () as u32, next, letter.into()]))
    });
    uninterrupted(|| {
        wait_for_vsync();
        crate::alarms::wait_lines(100);
        for line in [2, 3] {
            call(UNMASK, [line, 0, 0, 0]);
        }
    });
    call(MASK, [3, 0, 0, 0]);
    report("order of handlers", take_trace());

    call(ADD_HANDLER, [2, note_stack as *const () as u32, FIRST, 0]);
    for (line, id) in handlers {
        call(REMOVE_HANDLER, [line, id, 0, 0]);
    }
    call(SET_VSYNC_FLAG, [VSYNC_FLAG, GS_STATUS, 0, 0]);
    crate::alarms::wait_lines(1000);
    // ResetEE, of no unit.
    call(0x01, [0; 4]);
    report("a handler's stack, mode and pending line", [0, 4, 8].map(|at| peek(SEEN + at)));
    report(
        "the vsync flag is set once, with the GS's status",
        (peek(SEEN + 12), peek(GS_STATUS) != 0),
    );
    report("ResetEE masks the vblank", call(MASK, [2, 0, 0, 0]) == 0);
}
