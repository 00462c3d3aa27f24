//! A thread's registers, on its own stack.

use crate::hardware::{read, write};

pub const V0: u32 = 2;
pub const A0: u32 = 4;
pub const GP: u32 = 28;
pub const SP: u32 = 29;
pub const FP: u32 = 30;
pub const RA: u32 = 31;

/// The address of 128 bits for each register, and then the FPU's. SA, the FPU's control word and its
/// accumulator are in the place of `$0`, and HI and LO in those of the kernel's `$26` and `$27`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Frame(pub u32);

impl Frame {
    pub const SIZE: u32 = 0x280;

    /// The one that a thread starts from, on the stack that ends at `top`. Its other registers are
    /// whatever the stack holds.
    pub fn first(top: u32, gp: u32, exit_function: u32) -> Self {
        let frame = Self(top - 0x20 - Self::SIZE);
        for (register, value) in [(GP, gp), (SP, top - 0x20), (FP, top - 0x20), (RA, exit_function)]
        {
            frame.set(register, value);
        }
        frame
    }

    fn place(self, register: u32) -> u32 {
        (self.0 & !15) + 16 * register
    }

    pub fn get(self, register: u32) -> u32 {
        read(self.place(register))
    }

    /// Sets a register to a word, with its sign extended.
    pub fn set(self, register: u32, value: u32) {
        write(self.place(register), value);
        write(self.place(register) + 4, (value.cast_signed() >> 31).cast_unsigned());
    }
}
