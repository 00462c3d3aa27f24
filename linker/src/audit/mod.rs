//! Finding code that an emulator and a console would run differently.

mod instruction;
mod privilege;
mod short_loops;
mod unaligned;

pub use short_loops::{lengthen_short_loops, lengthen_short_loops_in_code};
pub use unaligned::{reorder_unaligned_loads, reorder_unaligned_loads_in_code};

use crate::{ElfImage, UnreadableElf};
use instruction::{GP, Instruction, K0, K1, Unit};
use std::fmt;
use thiserror::Error;

/// What a program is, which decides what it may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgramRole {
    /// An ordinary user-mode program.
    Program,
    /// Code that runs inside a game, and so may use only the registers that it saves.
    Resident,
    /// A test kernel or a register test, whose assembly may use all of the R5900.
    Bare,
}

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum AuditFault {
    #[error("not an R5900 instruction that our code may use")]
    Opcode,
    #[error("a loop of six instructions or fewer with a filled delay slot can end early")]
    ShortLoop,
    #[error("data addressed through $gp, which nothing sets up")]
    GlobalPointer,
    #[error("a call to the profiling hook _mcount")]
    Profiling,
    #[error("resident code uses the FPU, multimedia, HI, LO, $k0 or $k1, which it does not save")]
    UnsavedRegister,
    #[error("a kernel address is used in user mode")]
    Privilege,
    #[error("an unaligned load is not lwr and then lwl, the one order that PCSX2 sign-extends")]
    UnalignedLoad,
}

/// A fault and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AuditFinding {
    /// The instruction's address.
    pub address: u32,
    /// The instruction.
    pub word: u32,
    /// What is wrong with it.
    pub fault: AuditFault,
}

impl fmt::Display for AuditFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08X}: {:08X}: {}", self.address, self.word, self.fault)
    }
}

/// Audits every executable section of an ELF.
pub fn audit(elf: &[u8], role: ProgramRole) -> Result<Vec<AuditFinding>, UnreadableElf> {
    let image = ElfImage::parse(elf)?;
    let mcount = image.symbol("_mcount");
    let mut findings = Vec::new();
    for section in image.code() {
        findings.extend(audit_code(section.address, &section.words, role, mcount));
    }
    Ok(findings)
}

/// Audits the instructions `words`, loaded at `start`. `mcount` is the address of `_mcount`.
pub fn audit_code(
    start: u32,
    words: &[u32],
    role: ProgramRole,
    mcount: Option<u32>,
) -> Vec<AuditFinding> {
    let code: Vec<_> = words.iter().map(|&word| Instruction(word)).collect();
    let unprivileged = match role {
        ProgramRole::Bare => Vec::new(),
        ProgramRole::Program | ProgramRole::Resident => privilege::violations(start, &code),
    };
    let fault_at = |index: usize, address: u32| {
        let instruction = code[index];
        // MIPS32's `ext`, `ins` and `seb` are encoded as the R5900's `sq`, so only assembly may have it.
        let allowed = |unit: &Unit| *unit != Unit::Multimedia || role != ProgramRole::Program;
        let Some(unit) = instruction.unit().filter(allowed) else {
            return Some(AuditFault::Opcode);
        };
        if short_loops::is_short_loop(words, index) {
            Some(AuditFault::ShortLoop)
        } else if unaligned::is_outside_a_safe_pair(words, index) {
            Some(AuditFault::UnalignedLoad)
        } else if instruction.base() == Some(GP) || instruction.adds_to() == Some(GP) {
            Some(AuditFault::GlobalPointer)
        } else if mcount.is_some() && instruction.jump_target(address) == mcount {
            Some(AuditFault::Profiling)
        } else if role == ProgramRole::Resident
            && (unit != Unit::Integer || matches!(instruction.destination(), Some(K0 | K1)))
        {
            Some(AuditFault::UnsavedRegister)
        } else {
            unprivileged.contains(&index).then_some(AuditFault::Privilege)
        }
    };
    let places = (0..code.len()).map(|index| (index, start + 4 * index as u32));
    places
        .filter_map(|(index, address)| {
            Some(AuditFinding { address, word: words[index], fault: fault_at(index, address)? })
        })
        .collect()
}
