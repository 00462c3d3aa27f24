//! Starting programs, and passing them their arguments.

use crate::asm::{STACK, kernel_asm};
use crate::frame::{A0, Frame, GP, V0};
use crate::hardware::{flush_data_cache, read, write};
use crate::rom::{self, KernelReading};
use crate::{KernelState, reset, tables};
use core::ffi::CStr;
use core::ptr::copy_nonoverlapping;

pub const RAM_END: u32 = 0x0200_0000;
/// Where EELOAD runs, and where the ROM keeps it.
const LOADER: u32 = 0x8_2000;
const LOADER_IN_ROM: u32 = 0xBFC3_0000;
const LOADER_SIZE: u32 = 0x1_0000;
/// Where the first two versions keep it once they have booted.
const LOADER_IN_KERNEL: u32 = 0xA003_0000;
/// EELOAD's entry in a ROM's directory, of which only the size is read.
static LOADER_ENTRY: [u32; 4] = [0, 0, 0, LOADER_SIZE];

unsafe extern "C" {
    fn wipe_and_enter_loader() -> !;
    fn enter_loader() -> !;
}

/// The arguments of the latest program, each ending in a zero byte.
pub struct ProgramArguments(heapless::Vec<u8, 256>);

impl ProgramArguments {
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    fn push(&mut self, text: &CStr) {
        self.0.extend_from_slice(text.to_bytes_with_nul()).expect("the arguments are too long");
    }

    fn push_vector(&mut self, count: u32, vector: u32) {
        for index in 0..count {
            self.push(c_string(read(vector + 4 * index)));
        }
    }
}

/// Starts EELOAD with no arguments, in RAM that is still blank.
pub fn boot(kernel: &mut KernelState) -> ! {
    if rom::is_early() {
        // SAFETY: nothing else of the kernel's is there.
        unsafe {
            copy_nonoverlapping(LOADER_IN_ROM as *const u8, LOADER_IN_KERNEL as _, LOADER_SIZE as _)
        };
    }
    forget_program(kernel);
    // SAFETY: nothing on the kernel's stack is needed again.
    unsafe { enter_loader() }
}

/// `ExecPS2`, which returns the entry point. The program starts in the caller's thread and with its
/// registers. The first two versions of the ROM leave everything else of the caller's running too.
pub fn exec(kernel: &mut KernelState, frame: Frame) -> u32 {
    let [entry, gp, count, vector] = [0, 1, 2, 3].map(|index| frame.get(A0 + index));
    kernel.arguments.0.clear();
    kernel.arguments.push_vector(count, vector);
    if !rom::is_early() {
        reset::wait_for_vblank();
        forget_program(kernel);
    }
    kernel.threads.restart_current(entry, gp);
    frame.set(V0, entry);
    if rom::reading() == KernelReading::Second {
        frame.set(GP, gp);
    }
    flush_data_cache();
    entry
}

/// `LoadExecPS2`.
pub fn load_exec(kernel: &mut KernelState, path: &CStr, count: u32, vector: u32) -> ! {
    kernel.arguments.0.clear();
    kernel.arguments.push(c"EELOAD");
    kernel.arguments.push(path);
    kernel.arguments.push_vector(count, vector);
    flush_data_cache();
    if rom::is_early() {
        let is_intact = |at: u32| read(LOADER_IN_KERNEL + at) == read(LOADER_IN_ROM + at);
        assert!((0..LOADER_SIZE).step_by(4).all(is_intact), "EELOAD has been overwritten");
    }
    reset::wait_for_vblank();
    forget_program(kernel);
    kernel.threads.restart_current(LOADER, 0);
    // SAFETY: the program is over, and nothing on the kernel's stack is needed again.
    unsafe { wipe_and_enter_loader() }
}

/// `ExecOSD`.
pub fn start_browser(kernel: &mut KernelState, count: u32, vector: u32) -> ! {
    load_exec(kernel, c"rom0:OSDSYS", count, vector)
}

/// `Exit`.
pub fn exit(kernel: &mut KernelState) -> ! {
    let vector = [c"BootBrowser".as_ptr()];
    start_browser(kernel, 1, vector.as_ptr() as u32)
}

/// `SetupThread`: fills in the program's argument block, and returns its stack pointer.
pub fn set_up_thread(
    kernel: &mut KernelState,
    [gp, stack, size, block, exit_function]: [u32; 5],
) -> u32 {
    let arguments = &kernel.arguments.0;
    let mut text = block + 4 + 16 * 4;
    // SAFETY: the block is a count, 16 pointers and 256 bytes.
    unsafe { copy_nonoverlapping(arguments.as_ptr(), text as *mut u8, arguments.len()) };
    let mut count = 0;
    for argument in arguments.split_inclusive(|&byte| byte == 0) {
        count += 1;
        write(block + 4 * count, text);
        text += argument.len() as u32;
    }
    write(block, count);

    let thread = kernel.threads.current();
    thread.exit_function = exit_function;
    thread.gp = gp;
    thread.stack = if stack == u32::MAX { RAM_END - 0x1000 - size } else { stack };
    thread.stack_size = size;
    thread.first_frame().0
}

pub fn c_string(address: u32) -> &'static CStr {
    // SAFETY: the program promised a string, and it is copied before anything changes.
    unsafe { CStr::from_ptr(address as _) }
}

/// Ends every other thread, and all semaphores, handlers and alarms, and resets the hardware.
fn forget_program(kernel: &mut KernelState) {
    kernel.threads.end_others();
    kernel.semaphores.clear();
    kernel.handlers.clear();
    tables::restore_interrupt_entries();
    reset::for_program();
    kernel.alarms.reset();
}

// Loaders search the kernel for two sequences, and change them so as to be spared and started in
// EELOAD's place. Each instruction of those is the one that they look for.
kernel_asm!(
    ".section .text.loader, \"ax\"",
    ".globl wipe_and_enter_loader, enter_loader",
    "wipe_and_enter_loader:",
    // The first sequence.
    "lui $4, {loader} >> 16", "jal 3f", "ori $4, $4, {loader} & 0xFFFF",
    "enter_loader: li $sp, {stack} - 48",
    "la $8, {entry}", "sw $8, 16($sp)",
    "li $8, {loader_in_rom}", "sw $8, 20($sp)",
    "li $18, {loader}",
    // The second: $18 is where it goes and starts, and $7 its length.
    "lw $3, 16($sp)", "daddu $6, $18, $zero", "lw $5, 20($sp)", "lw $7, 12($3)", "blez $7, 2f",
    "addu $7, $7, $5", "nop",
    "1: lw $8, 0($5)", "addiu $5, $5, 4", "sw $8, 0($6)", "addiu $6, $6, 4", "nop", "bne $5, $7, 1b", "nop",
    "2: jal {flush}", "nop",
    "mtc0 $18, $14", "sync_p",
    ".irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,28,30",
    "move $\\n, $zero",
    ".endr",
    // di. It starts in kernel mode, which its first call ends.
    ".word 0x42000039",
    "status_or 2",
    "eret",

    "3: lui $8, 0xA000", "or $4, $4, $8", "li $8, 0xA0000000 + {ram_end}",
    "4: sq 0, 0, 4", "addiu $4, $4, 16", "sltu $9, $4, $8", "nop", "nop", "bnez $9, 4b", "nop",
    "jr $31", "nop",
    ".set pop",
    stack = const STACK,
    loader = const LOADER,
    loader_in_rom = const LOADER_IN_ROM,
    ram_end = const RAM_END,
    entry = sym LOADER_ENTRY,
    flush = sym flush_data_cache,
);
