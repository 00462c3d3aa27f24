//! As much of the R5900's instruction set as the audit needs.
//!
//! This is an allow-list. A general disassembler will not do: MIPS32's `clz` decodes as the valid
//! R5900 `madd1`.

pub const K0: u32 = 26;
pub const K1: u32 = 27;
pub const GP: u32 = 28;
pub const RA: u32 = 31;

/// The part of the processor that an instruction uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// The low 64 bits of general registers, memory and COP0.
    Integer,
    /// HI and LO.
    Multiplier,
    /// The upper 64 bits of general registers, HI1, LO1 and SA.
    Multimedia,
    /// The FPU and the vector unit.
    Fpu,
}

#[derive(Clone, Copy)]
pub struct Instruction(pub u32);

impl Instruction {
    pub fn opcode(self) -> u32 {
        self.0 >> 26
    }

    pub fn rs(self) -> u32 {
        self.0 >> 21 & 31
    }

    pub fn rt(self) -> u32 {
        self.0 >> 16 & 31
    }

    pub fn rd(self) -> u32 {
        self.0 >> 11 & 31
    }

    pub fn function(self) -> u32 {
        self.0 & 63
    }

    pub fn immediate(self) -> i32 {
        (self.0 as i16).into()
    }

    /// `None` if the instruction is not allowed at all.
    pub fn unit(self) -> Option<Unit> {
        let shift = self.0 >> 6 & 31;
        Some(match (self.opcode(), self.function()) {
            // Shifts by a constant. MIPS32's `rotr` has 1 in the rs field.
            (0, 0x00 | 0x02 | 0x03 | 0x38 | 0x3A..=0x3C | 0x3E | 0x3F) if self.rs() == 0 => {
                Unit::Integer
            }
            // syscall, break, sync
            (0, 0x0C | 0x0D | 0x0F) => Unit::Integer,
            // Shifts by a register, jumps, conditional moves, arithmetic and logic.
            (0, 0x04 | 0x06..=0x0B | 0x21 | 0x23..=0x27 | 0x2A | 0x2B | 0x2D | 0x2F)
                if shift == 0 =>
            {
                Unit::Integer
            }
            // Moves to and from HI and LO, and 32-bit multiply and divide.
            (0, 0x10..=0x13 | 0x18..=0x1B) if shift == 0 => Unit::Multiplier,
            // bltz, bgez, bltzl, bltzal, bgezal
            (1, _) if matches!(self.rt(), 0 | 1 | 2 | 16 | 17) => Unit::Integer,
            // Jumps, branches, and arithmetic with a constant.
            (0x02..=0x07 | 0x09..=0x0F | 0x19, _) => Unit::Integer,
            // mfc0, mtc0
            (0x10, 0) if matches!(self.rs(), 0 | 4) => Unit::Integer,
            // tlbwi, eret, ei, di
            (0x10, 0x02 | 0x18 | 0x38 | 0x39) if self.rs() == 16 => Unit::Integer,
            // mfc1, cfc1, mtc1, ctc1, lwc1, swc1
            (0x11, 0) if matches!(self.rs(), 0 | 2 | 4 | 6) => Unit::Fpu,
            (0x31 | 0x39, _) => Unit::Fpu,
            // adda.s and madd.s, by which a kernel saves the accumulator.
            (0x11, 0x18 | 0x1C) if self.rs() == 16 => Unit::Multimedia,
            // cfc2
            (0x12, 0) if self.rs() == 2 => Unit::Fpu,
            // Moves to and from all of HI and LO.
            (0x1C, 0x09 | 0x29) if matches!(shift, 8 | 9) => Unit::Multimedia,
            // Moves to and from SA, HI1 and LO1, lq, sq
            (0, 0x28 | 0x29) | (0x1C, 0x10..=0x13) | (0x1E | 0x1F, _) => Unit::Multimedia,
            // Loads, stores and cache.
            (0x20..=0x2B | 0x2E | 0x2F | 0x37 | 0x3F, _) => Unit::Integer,
            _ => return None,
        })
    }

    /// The register that holds the address of a load or store.
    pub fn base(self) -> Option<u32> {
        matches!(self.opcode(), 0x1E..).then(|| self.rs())
    }

    /// The register to which `addiu` adds a constant other than zero.
    pub fn adds_to(self) -> Option<u32> {
        (self.opcode() == 0x09 && self.immediate() != 0).then(|| self.rs())
    }

    /// The general register that it writes.
    pub fn destination(self) -> Option<u32> {
        match (self.opcode(), self.function()) {
            (0, 0x08 | 0x0C | 0x0D | 0x0F) => None,
            (0 | 0x1C, _) => Some(self.rd()),
            (3, _) => Some(RA),
            (0x10 | 0x11, _) if self.rs() == 0 => Some(self.rt()),
            (0x12, _) => Some(self.rt()),
            (0x08..=0x0F | 0x19 | 0x1E | 0x20..=0x27 | 0x37, _) => Some(self.rt()),
            _ => None,
        }
    }

    /// Whether it may read or write the general register `register`. This errs towards yes.
    pub fn mentions(self, register: u32) -> bool {
        let is_register_form = matches!(self.opcode(), 0 | 0x1C);
        self.rs() == register || self.rt() == register || is_register_form && self.rd() == register
    }

    /// A branch's distance in instructions, from its delay slot.
    pub fn branch_offset(self) -> Option<isize> {
        matches!(self.opcode(), 1 | 4..=7).then(|| self.immediate() as isize)
    }

    /// Where a `j` or `jal` at `address` goes.
    pub fn jump_target(self, address: u32) -> Option<u32> {
        matches!(self.opcode(), 2 | 3).then(|| address & 0xF000_0000 | (self.0 & 0x03FF_FFFF) << 2)
    }

    /// Whether it is `jr` or `jalr`.
    pub fn jumps_to_register(self) -> bool {
        self.opcode() == 0 && matches!(self.function(), 8 | 9)
    }

    pub fn has_delay_slot(self) -> bool {
        matches!(self.opcode(), 1..=7) || self.jumps_to_register()
    }
}
