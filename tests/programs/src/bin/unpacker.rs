//! The stub of a packed program, in the manner of ps2-packer's. It makes no system call but
//! `SetupThread` before it starts what it has unpacked, under its own arguments. It can also
//! behave as a launcher that reads its input from the disc.

#![no_std]
#![no_main]

use ps2cheat_sys::gs::wait_for_vsync;
use ps2cheat_sys::start::arguments;
use test_programs::mailbox::packed::INPUT;
use test_programs::{exec, peek, poke, reset_iop};

/// Bytes of output in a frame, so that unpacking takes as long as a real game's does.
const BYTES_IN_A_FRAME: u32 = 0x4000;
/// Frames that reading the input takes.
const READING_FRAMES: u32 = 5;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let mut output = peek(INPUT);
    let end = output + 4 * peek(INPUT + 4);
    let mut token = INPUT + 16;
    if peek(INPUT + 12) != 0 {
        reset_iop();
        for _ in 0..READING_FRAMES {
            wait_for_vsync();
        }
    }
    while output < end {
        let count = peek(token);
        let operand = peek(token + 4);
        token += 8;
        for _ in 0..count.max(1) {
            poke(output, if count == 0 { operand } else { peek(output - 4 * operand) });
            output += 4;
            if output.is_multiple_of(BYTES_IN_A_FRAME) {
                wait_for_vsync();
            }
        }
    }
    exec(peek(INPUT + 8), arguments().next().unwrap_or_default())
}
