//! The system calls that return to their caller, whether their number was positive or negative.

use crate::hardware::{self, GS_IMR, SerialLog, read, write};
use crate::interrupts::{Callback, Cause};
use crate::programs::{self, RAM_END, c_string};
use crate::rom::{self, KernelReading};
use crate::tables::{EXCEPTIONS, INTERRUPTS, SYSCALLS};
use crate::{KernelState, kernel, memory_map, reset, sif, video};
use core::fmt::Write;

/// What a program asks for.
#[derive(Clone, Copy)]
struct SystemCall {
    /// Without its sign.
    number: u32,
    arguments: [u32; 5],
    /// The caller's `$gp`.
    gp: u32,
}

/// What a call returns; `None` is -1.
type CallResult = Option<u32>;

/// What programs store in the kernel and read back.
struct StoredSettings {
    osd: u32,
    osd_extension: [u8; 4],
    gs_mask: u32,
}

/// Version 1 of the settings, in English.
const OSD_DEFAULT: u32 = 1 << 13 | 1 << 16 | 1 << 4;
static mut SETTINGS: StoredSettings =
    StoredSettings { osd: OSD_DEFAULT, osd_extension: [0; 4], gs_mask: 0xFF00 };

fn settings() -> &'static mut StoredSettings {
    let settings = &raw mut SETTINGS;
    // SAFETY: the kernel runs with interrupts off, and only one call at a time has this.
    unsafe { &mut *settings }
}

/// Each group of calls is a function of its own, so that a negative call takes little of its caller's stack.
pub extern "C" fn serve(a: u32, b: u32, c: u32, d: u32, e: u32, number: u32, gp: u32) -> u32 {
    let call = SystemCall { number, arguments: [a, b, c, d, e], gp };
    let outcome = match number {
        0x04 | 0x06 | 0x3C..=0x3E | 0x7B => program_call(call, kernel()),
        0x10..=0x1F | 0x5C..=0x5F | 0x73 => interrupt_call(call, kernel()),
        0xFC..=0xFF if rom::reading() == KernelReading::First => interrupt_call(call, kernel()),
        0x20..=0x3A => thread_call(call, kernel()),
        0x40..=0x49 => semaphore_call(call, kernel()),
        0x6B | 0x76..=0x7A => Some(sif_call(call, kernel())),
        _ => Some(machine_call(call, settings())),
    };
    outcome.unwrap_or(u32::MAX)
}

fn unknown(SystemCall { number, arguments: [a, b, c, d, _], .. }: SystemCall) -> ! {
    panic!("unknown system call {number:X}({a:X}, {b:X}, {c:X}, {d:X})")
}

#[inline(never)]
fn program_call(call: SystemCall, kernel: &mut KernelState) -> CallResult {
    let [a, b, c, ..] = call.arguments;
    let thread = kernel.threads.current();
    match call.number {
        0x04 => programs::exit(kernel),
        0x06 => programs::load_exec(kernel, c_string(a), b, c),
        0x3C => return Some(programs::set_up_thread(kernel, call.arguments)),
        0x3D => thread.heap_end = if b.cast_signed() < 0 { thread.stack } else { a + b },
        0x3E => {}
        _ => programs::start_browser(kernel, a, b),
    }
    Some(thread.heap_end)
}

#[inline(never)]
fn interrupt_call(call: SystemCall, kernel: &mut KernelState) -> CallResult {
    let [a, b, c, d, _] = call.arguments;
    let handler = Callback { function: b, argument: d, gp: call.gp };
    match call.number {
        0x10 => kernel.handlers.add(Cause::Line(a), handler, c),
        0x11 | 0x13 => kernel.handlers.remove(b),
        0x12 => kernel.handlers.add(Cause::Channel(a), handler, c),
        0x14 | 0x1A => Some(Cause::Line(a).set_enabled(true)),
        0x15 | 0x1B => Some(Cause::Line(a).set_enabled(false)),
        0x16 | 0x1C => Some(Cause::Channel(a).set_enabled(true)),
        0x17 | 0x1D => Some(Cause::Channel(a).set_enabled(false)),
        0x18 | 0x1E | 0xFC | 0xFE => {
            kernel.alarms.set(a as u16, Callback { argument: c, ..handler })
        }
        0x19 | 0x1F | 0xFD | 0xFF => kernel.alarms.release(a),
        0x5C | 0x5E => kernel.handlers.set_enabled(a, true),
        0x5D | 0x5F => kernel.handlers.set_enabled(a, false),
        _ => {
            kernel.vsync_flags = [a, b];
            Some(0)
        }
    }
}

#[inline(never)]
fn thread_call(call: SystemCall, KernelState { threads, .. }: &mut KernelState) -> CallResult {
    let [a, b, ..] = call.arguments;
    match call.number {
        0x20 => threads.create(a),
        0x26 => threads.terminate(a),
        0x2A => threads.change_priority(a, b),
        0x2C => threads.rotate(a),
        0x2E => threads.release_wait(a),
        0x2F => Some(threads.running as u32),
        0x30 | 0x31 => threads.describe(a, b),
        0x34 => threads.wake(a),
        0x35 | 0x36 => threads.cancel_wakeups(a),
        0x37 | 0x38 => threads.suspend(a),
        0x3A => threads.resume(a),
        _ => unknown(call),
    }
}

#[inline(never)]
fn semaphore_call(
    call: SystemCall,
    KernelState { semaphores, threads, .. }: &mut KernelState,
) -> CallResult {
    let [a, b, ..] = call.arguments;
    match call.number {
        0x40 => semaphores.create(a),
        0x49 => semaphores.delete(a, threads),
        0x43 => semaphores.signal(a, threads),
        0x45 | 0x46 => semaphores.poll(a),
        _ => semaphores.describe(a, b, threads),
    }
}

#[inline(never)]
fn sif_call(call: SystemCall, kernel: &mut KernelState) -> u32 {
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

#[inline(never)]
fn machine_call(call: SystemCall, settings: &mut StoredSettings) -> u32 {
    /// The function of `Deci2Call` that prints a string.
    const PRINT: u32 = 0x10;
    let [a, b, c, ..] = call.arguments;
    match call.number {
        0x01 => reset::units(a),
        0x02 => video::set_mode(a as u16, b as u16, c as u16),
        0x0D | 0x0E if a < 14 => EXCEPTIONS.set(a, b),
        0x0F if a < 8 => INTERRUPTS.set(a, b),
        0x4A => settings.osd = read(a),
        0x4B => write(a, settings.osd),
        0x63 | 0x67 => return hardware::cop0(a),
        0x6F => {
            for (address, &byte) in (a..a + b).zip(settings.osd_extension.iter().skip(c as usize)) {
                hardware::write_byte(address, byte);
            }
        }
        // PCSX2 has no instruction cache to flush.
        0x64 | 0x68 if a == 2 => {}
        0x64 | 0x68 if a == 0 => hardware::flush_data_cache(),
        0x64 | 0x68 => hardware::discard_data_cache(),
        0x70 => return settings.gs_mask,
        0x71 => {
            hardware::write_wide(GS_IMR, a.into());
            settings.gs_mask = a;
            return a;
        }
        0x74 => SYSCALLS.set(a, b),
        0x7C if a == PRINT => {
            _ = SerialLog.write_str(c_string(read(b)).to_str().unwrap_or_default())
        }
        // A retail console, with the usual video settings. 0x75 does nothing on one.
        0x4D | 0x75 | 0x7E => {}
        0x7F => return RAM_END,
        0x82 => memory_map::install(),
        _ => unknown(call),
    }
    0
}
