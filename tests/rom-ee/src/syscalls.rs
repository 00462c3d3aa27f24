//! The system calls that the test ROM knows. A call for handlers has a number of its own, after the
//! call for threads that does the same.

use crate::hardware::{self, Console, GS_IMR, read, write};
use crate::interrupts::{Callback, Cause};
use crate::programs::{self, RAM_END, c_string};
use crate::threads::State;
use crate::vectors::set_table_entry;
use crate::{Kernel, kernel, sif};
use core::fmt::Write;

/// What a program asks for.
#[derive(Clone, Copy)]
struct Call {
    /// Without its sign.
    number: u32,
    arguments: [u32; 5],
    /// The caller's `$gp`.
    gp: u32,
}

/// What a call returns; `None` is -1.
type Outcome = Option<u32>;

/// What programs store in the kernel and read back.
pub struct Settings {
    osd: u32,
    osd_extension: [u8; 4],
    gs_mask: u32,
}

impl Settings {
    pub const fn new() -> Self {
        /// Version 1 of the settings, in English.
        const OSD_DEFAULT: u32 = 1 << 13 | 1 << 16 | 1 << 4;
        Self { osd: OSD_DEFAULT, osd_extension: [0; 4], gs_mask: 0xFF00 }
    }
}

pub extern "C" fn serve(a: u32, b: u32, c: u32, d: u32, e: u32, number: u32, gp: u32) -> u32 {
    let call = Call { number, arguments: [a, b, c, d, e], gp };
    let outcome = match number {
        0x04 | 0x06 | 0x07 | 0x3C..=0x3E | 0x7B => program_call(call, kernel()),
        0x10..=0x1F | 0x5C..=0x5F => interrupt_call(call, kernel()),
        0x20..=0x3A => thread_call(call, kernel()),
        0x40..=0x49 => semaphore_call(call, kernel()),
        0x6B | 0x76..=0x7A => Some(sif_call(call, kernel())),
        _ => Some(machine_call(call, &mut kernel().settings)),
    };
    outcome.unwrap_or(u32::MAX)
}

fn unknown(Call { number, arguments: [a, b, c, d, _], .. }: Call) -> ! {
    panic!("unknown system call {number:X}({a:X}, {b:X}, {c:X}, {d:X})")
}

fn program_call(call: Call, kernel: &mut Kernel) -> Outcome {
    let [a, b, c, d, e] = call.arguments;
    match call.number {
        0x06 => programs::start_loader(kernel, Some(a), b, c),
        0x07 => programs::exec(kernel, a, c, d),
        0x3C => return Some(programs::set_up_thread(kernel, [a, b, c, d, e])),
        0x3D if b == u32::MAX => kernel.threads.heap_end = kernel.threads.current().stack,
        0x3D => kernel.threads.heap_end = a + b,
        0x3E => {}
        // There is no browser to go back to, so only the program's handlers run on.
        _ => {
            let _ = writeln!(Console, "The program has ended.");
            kernel.threads.exit(State::Dormant);
        }
    }
    Some(kernel.threads.heap_end)
}

fn interrupt_call(call: Call, kernel: &mut Kernel) -> Outcome {
    let [a, b, c, d, _] = call.arguments;
    let handler = Callback { function: b, argument: d, gp: call.gp };
    match call.number {
        0x10 => kernel.handlers.add(Cause::Line(a), handler, c),
        0x11 => kernel.handlers.remove(Cause::Line(a), b),
        0x12 => kernel.handlers.add(Cause::Channel(a), handler, c),
        0x13 => kernel.handlers.remove(Cause::Channel(a), b),
        0x14 | 0x1A => Some(Cause::Line(a).set_enabled(true)),
        0x15 | 0x1B => Some(Cause::Line(a).set_enabled(false)),
        0x16 | 0x1C => Some(Cause::Channel(a).set_enabled(true)),
        0x17 | 0x1D => Some(Cause::Channel(a).set_enabled(false)),
        0x18 | 0x1E => kernel.alarms.set(a as u16, Callback { argument: c, ..handler }),
        0x19 | 0x1F => kernel.alarms.release(a),
        0x5C | 0x5E => kernel.handlers.set_enabled(a, true),
        _ => kernel.handlers.set_enabled(a, false),
    }
}

fn thread_call(call: Call, Kernel { threads, .. }: &mut Kernel) -> Outcome {
    let [a, b, ..] = call.arguments;
    match call.number {
        0x20 => threads.create(a),
        0x21 => threads.delete(a),
        0x22 => threads.start(a, b),
        0x23 | 0x24 => {
            threads.exit(if call.number == 0x23 { State::Dormant } else { State::Unused });
            None
        }
        0x25 | 0x26 => threads.terminate(a),
        0x29 | 0x2A => threads.change_priority(a, b),
        0x2B | 0x2C => threads.rotate(a),
        0x2D | 0x2E => threads.release_wait(a),
        0x2F => Some(threads.running as u32),
        0x30 | 0x31 => threads.describe(a, b),
        0x32 => Some(threads.sleep()),
        0x33 | 0x34 => threads.wake(a),
        0x35 | 0x36 => threads.cancel_wakeups(a),
        0x37 | 0x38 => threads.suspend(a),
        0x39 | 0x3A => threads.resume(a),
        _ => unknown(call),
    }
}

fn semaphore_call(call: Call, Kernel { semaphores, threads, .. }: &mut Kernel) -> Outcome {
    let [a, b, ..] = call.arguments;
    match call.number {
        0x40 => semaphores.create(a),
        0x41 | 0x49 => semaphores.delete(a, threads),
        0x42 | 0x43 => semaphores.signal(a, threads),
        0x44 => semaphores.wait(a, threads),
        0x45 | 0x46 => semaphores.poll(a),
        _ => semaphores.describe(a, b, threads),
    }
}

fn sif_call(call: Call, kernel: &mut Kernel) -> u32 {
    let [a, b, ..] = call.arguments;
    match call.number {
        0x6B => sif::stop_receiving(),
        0x76 => return if kernel.sif.is_sending() { 0 } else { u32::MAX },
        0x77 => return kernel.sif.send(a, b),
        0x78 => sif::start_receiving(),
        0x79 => kernel.sif.set(a, b),
        _ => return kernel.sif.get(a),
    }
    0
}

fn machine_call(call: Call, settings: &mut Settings) -> u32 {
    /// The function of `Deci2Call` that prints a string.
    const PRINT: u32 = 0x10;
    let [a, b, c, ..] = call.arguments;
    match call.number {
        0x02 => hardware::set_video(a, b, c),
        0x4A => settings.osd = read(a),
        0x4B => write(a, settings.osd),
        0x6F => {
            for (address, &byte) in (a..a + b).zip(settings.osd_extension.iter().skip(c as usize)) {
                hardware::write_byte(address, byte);
            }
        }
        // PCSX2 has no instruction cache to flush.
        0x64 | 0x68 if a == 2 => {}
        0x64 | 0x68 if a == 0 => hardware::flush_data_cache(),
        0x70 => return settings.gs_mask,
        0x71 => {
            hardware::write_wide(GS_IMR, a.into());
            return core::mem::replace(&mut settings.gs_mask, a);
        }
        0x74 => set_table_entry(a, b),
        0x7C if a == PRINT => _ = Console.write_str(c_string(read(b)).to_str().unwrap_or_default()),
        // A retail console.
        0x7E => {}
        0x7F => return RAM_END,
        _ => unknown(call),
    }
    0
}
