//! What the program of "Test this console" does to be like a game.
//!
//! It puts alarm calls into the kernel under Sony's numbers, starts a thread that sleeps on alarms without
//! pause, and keeps its display registers in RAM.

use core::arch::asm;
use ps2cheat_abi::Syscall;
use ps2cheat_abi::map::ALARM_DISPATCHER;
use ps2cheat_abi::table::{ALARM_PATCH, PATCHED_RELEASE_ALARM, PATCHED_SET_ALARM, of_line};
use ps2cheat_sys::cpu::{kernel_copy, kernel_word};
use ps2cheat_sys::enable_interrupts;
use ps2cheat_sys::kernel::{flush_caches, numbered_syscall, syscall, table};
use ps2cheat_sys::register::{ALARM_LINE, VBLANK_END};

/// Scan lines of each sleep, as long as those of a game that waits for its disc.
const SLEEP_LINES: u32 = 60;
const STACK_BYTES: usize = 4 << 10;

#[repr(align(16))]
struct Stack(#[expect(dead_code, reason = "only the thread uses it")] [u8; STACK_BYTES]);

static mut STACK: Stack = Stack([0; STACK_BYTES]);
static mut THREAD: u32 = 0;
static mut SLEEPS: u32 = 0;
static mut DISPLAY_REGISTERS: [[u64; 2]; 2] = [[0; 2]; 2];

/// Does what a game's library does before its first call to the IOP.
pub fn start() {
    const MAIN_PRIORITY: u32 = 1;
    let set_alarm = if table() == 0 { Syscall::SetAlarm.entry() } else { patch_alarms() };
    let entry = sleep_on_alarms as *const () as u32;
    let description = [0, entry, &raw const STACK as u32, STACK_BYTES as u32, 0, 0, 0, 0, 0];
    // SAFETY: the thread has the stack to itself, and nothing reads the variables before they are written.
    unsafe {
        (&raw mut DISPLAY_REGISTERS).write_volatile(crate::standard().display_registers());
        THREAD = syscall(Syscall::CreateThread, [description.as_ptr() as u32, 0, 0, 0]);
        syscall(Syscall::ChangeThreadPriority, [0, MAIN_PRIORITY, 0, 0]);
        syscall(Syscall::StartThread, [THREAD, set_alarm, 0, 0]);
    }
}

/// Sets the entries that a game's patch does, and returns the call that then sets an alarm. They lead through
/// the patch's page to the kernel's own functions.
fn patch_alarms() -> u32 {
    const JUMP: u32 = 2 << 26;
    let alarm_line = of_line(ALARM_LINE);
    let replaced = [
        (Syscall::SetAlarm.entry(), PATCHED_SET_ALARM),
        (Syscall::ReleaseAlarm.entry(), PATCHED_RELEASE_ALARM),
        (alarm_line, [alarm_line; 2]),
    ];
    let code =
        replaced.map(|(own, _)| [JUMP | kernel_word(table() + 4 * own) >> 2 & (JUMP / 2 - 1), 0]);
    // SAFETY: both places are kept for such a patch, and the code there does what the kernel's does.
    unsafe {
        kernel_copy(ALARM_PATCH, code.as_ptr() as u32, size_of_val(&code));
        (ALARM_DISPATCHER as *mut u32).write_volatile(JUMP | ALARM_DISPATCHER >> 2);
        flush_caches();
        for ((_, entries), function) in replaced.into_iter().zip((ALARM_PATCH..).step_by(8)) {
            for entry in entries {
                syscall(Syscall::SetSyscall, [entry, function, 0, 0]);
            }
        }
    }
    PATCHED_SET_ALARM[0]
}

extern "C" fn sleep_on_alarms(set_alarm: u32) -> ! {
    loop {
        // SAFETY: the callback only wakes this thread, which alone writes the count.
        unsafe {
            numbered_syscall(
                set_alarm.cast_signed(),
                [SLEEP_LINES, wake as *const () as u32, 0, 0],
            );
            syscall(Syscall::SleepThread, [0; 4]);
            (&raw mut SLEEPS).write_volatile(sleeps() + 1);
        }
    }
}

extern "C" fn wake() {
    // SAFETY: this is a handler, and the thread exists.
    unsafe { syscall(Syscall::InterruptWakeupThread, [THREAD, 0, 0, 0]) };
    end_handler();
}

extern "C" fn end_handler() -> u32 {
    // SAFETY: a handler ends so, and the kernel keeps interrupts off until it has returned.
    unsafe { asm!("sync", enable_interrupts!()) };
    0
}

/// How often the thread has been woken.
pub fn sleeps() -> u32 {
    // SAFETY: no reference to it exists.
    unsafe { (&raw const SLEEPS).read_volatile() }
}

/// Turns the interrupt of the vblank's end on, with a handler that does nothing.
pub fn handle_vblank() {
    // SAFETY: the handler is a function of this program.
    unsafe {
        syscall(Syscall::AddIntcHandler, [VBLANK_END, end_handler as *const () as u32, 0, 0]);
        syscall(Syscall::EnableIntc, [VBLANK_END, 0, 0, 0]);
    }
}
