//! What the kernel's assembly shares: its fixed addresses, and macros for the R5900's own opcodes.

/// The top of the one stack that positive calls and interrupts share.
pub const STACK: u32 = 0x8001_8E80;
/// A [`Frame`](crate::frame::Frame) for the registers of interrupted code. A positive call keeps only
/// `$at`, `$sp` and `$ra` there.
pub const ENTERED_WITH: u32 = 0x8001_4000;
/// Where the interrupted code was.
pub const INTERRUPTED_AT: u32 = ENTERED_WITH + 0x280;
/// Non-zero while an interrupt is being served.
pub const IS_INTERRUPTED: u32 = ENTERED_WITH + 0x284;
/// Non-zero if the thread to run is to be chosen again when this interrupt ends.
pub const MUST_PREEMPT: u32 = ENTERED_WITH + 0x288;
/// The kernel's `$ra` and `$sp` while a program's handler runs.
pub const SUSPENDED_CALL: u32 = ENTERED_WITH + 0x290;

/// `global_asm!` with every delay slot written out, and with these macros:
///
/// - `lq` and `sq` take a register, an offset and a base, all as numbers.
/// - `each_...` does such an operation on several registers, in a frame at an offset from `$26`.
/// - `kernel_mode` clears the user, exception and interrupt bits of Status, and `status_or` sets bits.
///   Neither touches the bit of `ei` and `di`, which is the program's.
macro_rules! kernel_asm {
    ($($rest:tt)*) => {
        core::arch::global_asm!(
            ".set push", ".set mips3", ".set noreorder", ".set noat",
            ".ifndef has_kernel_macros", ".set has_kernel_macros, 1",
            ".macro sync_p", ".word 0x0000040F", ".endm",
            ".macro quad opcode, n, offset, base",
            ".word \\opcode << 26 | \\base << 21 | \\n << 16 | ((\\offset) & 0xFFFF)",
            ".endm",
            ".macro lq n, offset, base", "quad 0x1E, \\n, \\offset, \\base", ".endm",
            ".macro sq n, offset, base", "quad 0x1F, \\n, \\offset, \\base", ".endm",
            ".macro each_kept operation, frame",
            ".irp n, 16,17,18,19,20,21,22,23,30", "\\operation \\n, (\\frame+16*\\n), 26", ".endr",
            ".endm",
            ".macro each_saved_on_entry operation, frame",
            ".irp n, 1,29,31", "\\operation \\n, (\\frame+16*\\n), 26", ".endr",
            ".endm",
            ".macro each_other operation, frame",
            "each_kept \\operation, \\frame",
            ".irp n, 2,3,4,5,6,7,8,9,10,11,12,13,14,15,24,25,28",
            "\\operation \\n, (\\frame+16*\\n), 26",
            ".endr",
            ".endm",
            // pmfhi $8; pmflo $9; mfsa $10
            ".macro save_hi_lo_sa frame",
            ".word 0x70004209, 0x70004A49, 0x00005028",
            "sq 8, (\\frame+16*26), 26", "sq 9, (\\frame+16*27), 26", "sw $10, \\frame($26)",
            ".endm",
            // pmthi $8; pmtlo $9; mtsa $10
            ".macro load_hi_lo_sa frame",
            "lq 8, (\\frame+16*26), 26", "lq 9, (\\frame+16*27), 26", "lw $10, \\frame($26)",
            ".word 0x71000229, 0x71200269, 0x01400029",
            ".endm",
            // Compiled code keeps only the low 32 bits of what a C function must keep.
            ".macro kept_on_stack operation",
            ".irp n, 16,17,18,19,20,21,22,23", "\\operation $\\n, 8 * \\n - 96($sp)", ".endr",
            "\\operation $30, 96($sp)", "\\operation $31, 104($sp)",
            ".endm",
            ".macro kernel_mode",
            "mfc0 $27, $12", "ori $27, $27, 0x1B", "xori $27, $27, 0x1B", "mtc0 $27, $12", "sync_p",
            ".endm",
            ".macro status_or bits",
            "mfc0 $27, $12", "ori $27, $27, \\bits", "mtc0 $27, $12", "sync_p",
            ".endm",
            ".endif",
            $($rest)*
        );
    };
}
pub(crate) use kernel_asm;
