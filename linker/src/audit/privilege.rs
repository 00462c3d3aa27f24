//! Checking that code at user addresses touches kernel addresses only in kernel mode.
//!
//! No emulator enforces this. The check reads the code from top to bottom, following constants
//! through registers. Kernel mode lasts from an `mtc0` to Status of a value whose mode bits were
//! just cleared with `xori 0x18`, to the next `mtc0` to Status. Within such a stretch a system
//! call is a fault too, since it returns in user mode, and so is a branch across its edge.

use super::instruction::Instruction;

const KERNEL_BASE: u32 = 0x8000_0000;
const STATUS: u32 = 12;
const MODE_BITS: i32 = 0x18;

/// Indices of the offending instructions.
pub fn violations(start: u32, code: &[Instruction]) -> Vec<usize> {
    if start >= KERNEL_BASE {
        // This code can only be running in kernel mode, and must stay in it.
        let leaves = |&index: &usize| is_syscall(code[index]) || sets_status(code[index]);
        return (0..code.len()).filter(leaves).collect();
    }
    let kernel_mode = modes(code);
    let mut known: [Option<u32>; 32] = [None; 32];
    let mut found = Vec::new();
    for (index, &instruction) in code.iter().enumerate() {
        let source = known[instruction.rs() as usize];
        let plus_immediate = source.map(|value| value.wrapping_add_signed(instruction.immediate()));
        let used = match instruction.base() {
            Some(_) => plus_immediate,
            None if instruction.jumps_to_register() => source,
            None => None,
        };
        let target = instruction.branch_offset().map(|by| (index + 1).wrapping_add_signed(by));
        let crosses =
            target.and_then(|t| kernel_mode.get(t)).is_some_and(|&m| m != kernel_mode[index]);
        let misuse = match kernel_mode[index] {
            true => is_syscall(instruction),
            false => used.is_some_and(|address| address >= KERNEL_BASE),
        };
        if crosses || misuse {
            found.push(index);
        }
        if let Some(destination) = instruction.destination() {
            known[destination as usize] = match instruction.opcode() {
                0x0F => Some(instruction.0 << 16),
                0x09 => plus_immediate,
                0x0D => source.map(|value| value | instruction.0 & 0xFFFF),
                _ => None,
            };
        }
        // What follows an unconditional jump and its delay slot is reached from elsewhere.
        if let Some(&before) = index.checked_sub(1).map(|before| &code[before])
            && (matches!(before.opcode(), 2 | 3)
                || before.jumps_to_register()
                || before.0 >> 16 == 0x1000)
        {
            known = [None; 32];
        }
    }
    found
}

/// For each instruction, whether it runs in kernel mode.
fn modes(code: &[Instruction]) -> Vec<bool> {
    let mut kernel = false;
    let mode_of = |(index, &instruction): (usize, &Instruction)| {
        let mode = kernel;
        if sets_status(instruction) {
            kernel = code[..index].last().is_some_and(|before| {
                before.opcode() == 0x0E
                    && before.immediate() == MODE_BITS
                    && before.rt() == instruction.rt()
            });
        }
        mode
    };
    code.iter().enumerate().map(mode_of).collect()
}

fn sets_status(instruction: Instruction) -> bool {
    instruction.opcode() == 0x10 && instruction.rs() == 4 && instruction.rd() == STATUS
}

fn is_syscall(instruction: Instruction) -> bool {
    instruction.opcode() == 0 && instruction.function() == 0x0C
}
