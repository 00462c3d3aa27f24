//! The resident core of the loader. It hooks system calls and takes EELOAD's place, so
//! that `LoadExecPS2` starts it again for each program, the game first.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod cheats;
mod takeover;

use ps2cheat_abi::Syscall;
use ps2cheat_sys::disable_interrupts;
use ps2cheat_sys::kernel::{dismiss_launchers_interrupts, flush_caches, handler, syscall};
use ps2cheat_sys::start::{_start, arguments};
use takeover::{Original, take_over};
use test_programs::mailbox::loader::{CALLS_SEEN, CORE, GAME_MEMORY, RESET, SETTINGS};
use test_programs::{allow_interrupts, exec, fill, idle, load, load_exec, peek, poke, reset_iop};

const HOOKED: [Syscall; 3] = [Syscall::SetupThread, Syscall::SifSetDma, Syscall::ExecPs2];
const HOOK_BYTES: u32 = 64;

// Start-up code would clear these at each start, if they lay among the variables.
#[unsafe(link_section = ".data")]
static mut ORIGINALS: [u32; 3] = [0; 3];
#[unsafe(link_section = ".data")]
static mut KERNEL_CODE: [Original; 2] = [Original::NONE; 2];
#[unsafe(link_section = ".data")]
static mut STARTS: u32 = 0;

// Each hook calls the handler that it replaced from a frame of its own, and counts.
core::arch::global_asm!(
    ".section .text.hooks, \"ax\"",
    ".set push", ".set noreorder",
    ".globl hooks",
    "hooks:",
    ".irp slot, 0, 1, 2",
    ".org hooks + {hook_bytes} * \\slot",
    "li $9, {calls_seen}", "lw $10, 0($9)", "addiu $10, $10, 1", "sw $10, 0($9)",
    "la $9, {originals}", "lw $9, 4 * \\slot($9)",
    "addiu $sp, $sp, -48",
    "sw $31, 32($sp)",
    "jalr $9", "nop",
    "lw $31, 32($sp)",
    "jr $31",
    "addiu $sp, $sp, 48",
    ".endr",
    ".set pop",
    hook_bytes = const HOOK_BYTES,
    calls_seen = const CALLS_SEEN,
    originals = sym ORIGINALS,
);

unsafe extern "C" {
    fn hooks();
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    allow_interrupts();
    // SAFETY: nothing else uses it.
    let start = unsafe {
        STARTS += 1;
        STARTS
    };
    // After the first start, "EELOAD" comes before it.
    let path = arguments().nth(usize::from(start > 1)).expect("there is no program to load");
    if start == 1 {
        install();
        load_exec(path);
    }
    let entry = load(&reset_iop(), path);
    poke(RESET, reset as *const () as u32);
    if start == 2 { start_game(entry) } else { exec(entry, path) }
}

fn install() {
    let [modules_end, has_cheats] = SETTINGS.map(peek);
    let originals = HOOKED.map(handler);
    // SAFETY: no hook is in place yet.
    unsafe { ORIGINALS = originals };
    flush_caches();
    let entries = (hooks as *const () as u32..).step_by(HOOK_BYTES as usize);
    for ((call, original), entry) in HOOKED.into_iter().zip(originals).zip(entries) {
        if original != 0 {
            // SAFETY: the hook stays in memory, and passes the call on.
            unsafe { syscall(Syscall::SetSyscall, [call as u32, entry, 0, 0]) };
        }
    }
    // SAFETY: nothing else uses them yet, and the hook stays in memory and passes the call on.
    unsafe {
        if has_cheats != 0 {
            cheats::NEXT_HANDLER = handler(Syscall::SetupThread);
            let hook = cheats::hook_master_code as *const () as u32;
            syscall(Syscall::SetSyscall, [Syscall::SetupThread as u32, hook, 0, 0]);
        }
        KERNEL_CODE = take_over(_start as *const () as u32, modules_end);
    }
}

/// Waits to be told the end of the game's serial.
fn start_game(entry: u32) -> ! {
    let number = idle(CORE);
    let mut path = *b"cdrom0:\\TEST_000.00;1";
    let [.., tens, units, _, _] = &mut path;
    *tens += (number / 10) as u8;
    *units += (number % 10) as u8;
    exec(entry, str::from_utf8(&path).expect("it is ASCII"))
}

/// Takes the hooks away, clears the game's memory up to its stack, and starts the front end again.
extern "C" fn reset() -> ! {
    const FRONT_END: &str = "host:LOADER.ELF";
    const STACK_SIZE: u32 = 0x1_0000;
    // SAFETY: nothing writes them once the hooks are in place.
    for (call, original) in HOOKED.into_iter().zip(unsafe { ORIGINALS }) {
        // SAFETY: this is the handler that was there before.
        unsafe { syscall(Syscall::SetSyscall, [call as u32, original, 0, 0]) };
    }
    // SAFETY: as for those.
    for original in unsafe { KERNEL_CODE } {
        original.restore();
    }
    dismiss_launchers_interrupts();
    // SAFETY: the game is over, and with it its interrupts.
    unsafe { core::arch::asm!(disable_interrupts!()) };
    fill(GAME_MEMORY.start..GAME_MEMORY.end - STACK_SIZE, 0);
    exec(load(&reset_iop(), FRONT_END), FRONT_END)
}
