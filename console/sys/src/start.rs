//! A program's first instructions. They call `main`, which the program defines.

use core::arch::naked_asm;
use core::ffi::{CStr, c_char};
use ps2cheat_abi::Syscall;

/// What `SetupThread` fills in.
#[repr(C)]
struct Arguments {
    count: usize,
    pointers: [*const c_char; 16],
    text: [u8; 256],
}

static mut ARGUMENTS: Arguments =
    Arguments { count: 0, pointers: [core::ptr::null(); 16], text: [0; 256] };

/// What was in `$a0` at the start. ps2link runs a program as a thread, and points there to a word and
/// the program's [`Arguments`].
static mut HANDED_OVER: u32 = 0;

/// Clears the variables, makes the main thread and calls `main`.
///
/// # Safety
/// Only the kernel jumps here.
#[unsafe(naked)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn _start() -> ! {
    naked_asm!(
        // Clear the variables.
        "la $8, _bss",
        "la $9, _end",
        "2: sw $zero, 0($8)",
        "addiu $8, $8, 4",
        "bne $8, $9, 2b",
        "la $8, {handed_over}",
        "sw $4, 0($8)",
        // SetupThread(no $gp, stack, its size, where the arguments go, no exit function).
        "move $4, $zero",
        "la $5, _stack",
        "la $6, _stack_size",
        "la $7, {arguments}",
        "move $8, $zero",
        "li $3, {setup_thread}",
        "syscall",
        // It returns the top of the stack, of which a callee may use 16 bytes.
        "addiu $sp, $2, -16",
        "j main",
        arguments = sym ARGUMENTS,
        handed_over = sym HANDED_OVER,
        setup_thread = const Syscall::SetupThread as i32,
    )
}

/// Where this program had the kernel put its arguments.
pub fn arguments_address() -> u32 {
    &raw const ARGUMENTS as u32
}

/// The program's arguments, of which the first is its own path.
pub fn arguments() -> impl Iterator<Item = &'static str> {
    // SAFETY: the kernel filled this in before `main`, and nothing writes it afterwards.
    let mut block = unsafe { &*(arguments_address() as *const Arguments) };
    // SAFETY: only `_start` writes it.
    let handed_over = unsafe { HANDED_OVER };
    if block.count == 0 && is_in_user_ram(handed_over) && handed_over.is_multiple_of(4) {
        // SAFETY: that is RAM, and its pointers are checked below.
        block = unsafe { &*((handed_over + 4) as *const Arguments) };
    }
    let pointers = block.pointers.iter().take(block.count);
    // SAFETY: each pointer leads into RAM, where some zero byte ends the string.
    let text = |&pointer| unsafe { CStr::from_ptr(pointer) }.to_str().unwrap_or_default();
    pointers.take_while(|&&pointer| is_in_user_ram(pointer as u32)).map(text)
}

/// Whether a block of arguments at `address` would be.
fn is_in_user_ram(address: u32) -> bool {
    (0x8_0000..0x0200_0000 - size_of::<Arguments>() as u32 - 4).contains(&address)
}
