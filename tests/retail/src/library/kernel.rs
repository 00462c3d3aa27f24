//! System calls, each through a stub of four instructions.

use super::start::{generation, global_pointer};
use crate::hardware::AlignedBuffer;
use crate::mailbox::Generation;

macro_rules! calls {
    ($($number:literal $name:ident($($argument:ident),*);)*) => {$(
        #[unsafe(naked)]
        pub extern "C" fn $name($($argument: u32),*) -> u32 {
            core::arch::naked_asm!("addiu $3, $zero, {}", "syscall", "jr $31", const $number)
        }
    )*};
}

// A negative number is the call for handlers.
calls! {
    0x02 set_gs_crt(interlace, mode, field_mode);
    0x06 load_exec(path, count, arguments);
    0x07 exec(entry, gp, count, arguments);
    0x10 add_intc_handler(line, handler, next, argument);
    0x11 remove_intc_handler(line, id);
    0x12 add_dmac_handler(channel, handler, next, argument);
    0x13 remove_dmac_handler(channel, id);
    0x14 enable_intc(line);
    0x15 disable_intc(line);
    0x16 enable_dmac(channel);
    0x17 disable_dmac(channel);
    0x18 set_kernels_alarm(lines, handler, argument);
    0x20 create_thread(parameters);
    0x22 start_thread(id, argument);
    0x23 exit_thread();
    0x29 change_thread_priority(id, priority);
    0x2F get_thread_id();
    -0x2F i_get_thread_id();
    0x32 sleep_thread();
    0x33 wakeup_thread(id);
    -0x34 i_wakeup_thread(id);
    0x3E end_of_heap();
    0x40 create_sema(parameters);
    0x41 delete_sema(id);
    -0x43 i_signal_sema(id);
    0x44 wait_sema(id);
    0x4A set_osd_config(word);
    0x4B get_osd_config(word);
    0x5A copy_in_kernel(destination, source, bytes);
    0x5B find_entry_of_patch(number);
    0x64 flush_cache(which);
    0x6B sif_stop_dma();
    0x71 gs_put_imr(mask);
    0x73 set_vsync_flag(flag, status);
    0x74 set_syscall(number, function);
    0x77 sif_set_dma(transfers, count);
    0x78 sif_set_dchain();
    -0x78 i_sif_set_dchain();
    0x79 sif_set_reg(register, value);
    0x7A sif_get_reg(register);
    0x83 find_in_kernel(start, end, word);
    0xFC set_patched_alarm(lines, handler, argument);
}

/// The address of a handler that calls `$function`. Like compiled retail code, and unlike ours, it
/// keeps 64 bits of each saved register. It ends with `ei`, as the libraries' handlers do.
macro_rules! handler {
    ($function:path) => {{
        #[unsafe(naked)]
        extern "C" fn entry() {
            core::arch::naked_asm!(
                ".set push", ".set mips3",
                "addiu $sp, $sp, -96",
                ".irp n, 16,17,18,19,20,21,22,23", "sd $\\n, 8 * \\n - 112($sp)", ".endr",
                "sd $30, 80($sp)", "sd $31, 88($sp)",
                "jal {}",
                ".irp n, 16,17,18,19,20,21,22,23", "ld $\\n, 8 * \\n - 112($sp)", ".endr",
                "ld $30, 80($sp)", "ld $31, 88($sp)",
                "addiu $sp, $sp, 96",
                "sync", ".word 0x42000038",
                "jr $31",
                ".set pop",
                sym $function,
            )
        }
        entry as *const () as u32
    }};
}
pub(crate) use handler;

/// Panics if a call has failed.
pub fn checked(result: u32, what: &str) -> u32 {
    assert!(result.cast_signed() >= 0, "the kernel refuses {what}");
    result
}

/// A semaphore that nobody has signalled.
pub fn new_semaphore(limit: u32) -> u32 {
    let parameters = [0, limit, 0, 0, 0, 0];
    checked(create_sema(parameters.as_ptr() as u32), "a semaphore")
}

pub fn spawn<const BYTES: usize>(
    function: extern "C" fn() -> !,
    stack: &AlignedBuffer<BYTES>,
    priority: u32,
) -> u32 {
    let entry = function as usize as u32;
    let parameters = [0, entry, stack.address(), BYTES as u32, global_pointer(), priority, 0, 0, 0];
    let id = checked(create_thread(parameters.as_ptr() as u32), "a thread");
    start_thread(id, 0);
    id
}

pub fn set_alarm(lines: u16, handler: u32, argument: u32) {
    let set = match generation() {
        Generation::Early => set_kernels_alarm,
        Generation::Middle | Generation::Late => set_patched_alarm,
    };
    checked(set(lines.into(), handler, argument), "an alarm");
}
