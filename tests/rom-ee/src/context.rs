//! A thread's registers, as the kernel's entry saves them.

use core::arch::global_asm;

pub const V0: usize = 2;
pub const A0: usize = 4;
pub const GP: usize = 28;
pub const SP: usize = 29;
pub const RA: usize = 31;

/// As much as the real kernel puts on the stack of a thread that is not running.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct Context {
    shift_amount: u32,
    pub resume_at: u32,
    pub status: u32,
    fpu_control: u32,
    /// From register 1 on, all 128 bits. HI and LO are in the places of the kernel's $26 and $27.
    registers: [[u32; 4]; 31],
    fpu: [u32; 32],
}

/// The context that the kernel was entered from, and will return to. Its FPU part is not kept up to
/// date, since handlers run with the FPU as they find it.
pub static mut CURRENT: Context = Context::starting_at(0, 0);

unsafe extern "C" {
    fn save_fpu(context: &mut Context);
    fn load_fpu(context: &Context);
}

global_asm!(
    ".set push",
    ".set noreorder",
    ".set noat",
    ".macro each_fpu_register opcode",
    ".set n, 0",
    ".rept 32",
    ".word \\opcode << 26 | 4 << 21 | n << 16 | 0x200 + 4 * n",
    ".set n, n + 1",
    ".endr",
    ".endm",
    ".globl save_fpu, load_fpu",
    // swc1, and cfc1 $8, $31
    "save_fpu: each_fpu_register 0x39",
    ".word 0x4448F800",
    "jr $31",
    "sw $8, 12($4)",
    // lwc1, and ctc1 $8, $31
    "load_fpu: each_fpu_register 0x31",
    "lw $8, 12($4)",
    ".word 0x44C8F800",
    "jr $31",
    "nop",
    ".set pop",
);

fn current() -> &'static mut Context {
    let context = &raw mut CURRENT;
    // SAFETY: interrupts are off, and no caller keeps this across another use.
    unsafe { &mut *context }
}

impl Context {
    pub const fn starting_at(resume_at: u32, status: u32) -> Self {
        Self {
            shift_amount: 0,
            resume_at,
            status,
            fpu_control: 0,
            registers: [[0; 4]; 31],
            fpu: [0; 32],
        }
    }

    /// Sets a register to a word, with its sign extended.
    pub fn set(&mut self, register: usize, value: u32) {
        self.registers[register - 1] = [value, (value.cast_signed() >> 31).cast_unsigned(), 0, 0];
    }

    /// Where the interrupted code was.
    pub fn interrupted_at() -> u32 {
        current().resume_at
    }

    /// Puts the current context on its own stack, and returns where.
    pub fn push_current() -> u32 {
        let context = current();
        // SAFETY: this only reads the FPU.
        unsafe { save_fpu(context) };
        context.push()
    }

    /// Puts it below its stack pointer, and returns where.
    pub fn push(&self) -> u32 {
        let address = (self.registers[SP - 1][0] & !15) - size_of::<Self>() as u32;
        *Self::at(address) = *self;
        address
    }

    /// The context that was pushed to `address`.
    pub fn at(address: u32) -> &'static mut Self {
        // SAFETY: that is free stack of a thread which is not running. A bad one is reported as a fault.
        unsafe { &mut *(address as *mut Self) }
    }

    /// Makes it the one that the kernel returns to.
    pub fn resume(&self) {
        *current() = *self;
        // SAFETY: the kernel itself does not use the FPU.
        unsafe { load_fpu(self) };
    }
}
