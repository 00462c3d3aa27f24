//! Unaligned loads, which PCSX2's recompiler gets wrong in one of their two orders.
//!
//! A word at an odd address is loaded in two halves: `lwl` takes its high bytes and `lwr` its low
//! ones. LLVM emits `lwl` first. After that order the recompiler leaves the register's upper 32
//! bits zero where a console copies the sign, so a word with its top bit set differs from itself.
//! `lwl` always extends the sign, so the other order is right everywhere.

use super::instruction::Instruction;
use crate::{ElfImage, UnreadableElf};

const LWL: u32 = 0x22;
const LWR: u32 = 0x26;
/// How far above the address of a pair's `lwr` that of its `lwl` is.
const HIGH_BYTE: i32 = 3;

/// Rewrites a linked program so that its unaligned loads end in `lwl`. One that cannot be rewritten
/// is left for the audit to report.
pub fn reorder_unaligned_loads(elf: &mut [u8]) -> Result<(), UnreadableElf> {
    for mut section in ElfImage::parse(elf)?.code() {
        reorder_unaligned_loads_in_code(&mut section.words);
        section.write_to(elf);
    }
    Ok(())
}

/// Does the same to bare instructions.
///
/// Other instructions may stand between the halves, and the `lwl`'s base register may be gone by the
/// time of the `lwr`. So those instructions move up, and a new `lwl` follows the `lwr`, on its base.
pub fn reorder_unaligned_loads_in_code(words: &mut [u32]) {
    for index in 0..words.len() {
        // What moves up to this place may be the first half of another load.
        while let Some(distance) = distance_to_lwr(words, index)
            && let Some(high) = lwl_after(Instruction(words[index + distance]))
        {
            let stretch = &mut words[index..=index + distance];
            stretch.rotate_left(1);
            stretch[distance] = high;
        }
    }
}

/// Whether the instruction at `index` is half of an unaligned load, and not in a pair of `lwr` and
/// then `lwl`.
pub fn is_outside_a_safe_pair(words: &[u32], index: usize) -> bool {
    match Instruction(words[index]).opcode() {
        LWR => !starts_safe_pair(words, index),
        LWL => !ends_safe_pair(words, index),
        _ => false,
    }
}

fn starts_safe_pair(words: &[u32], index: usize) -> bool {
    let low = Instruction(words[index]);
    let is_completed = lwl_after(low).is_some_and(|high| words.get(index + 1) == Some(&high));
    low.opcode() == LWR && is_completed && !is_in_delay_slot(words, index)
}

fn ends_safe_pair(words: &[u32], index: usize) -> bool {
    index > 0 && starts_safe_pair(words, index - 1)
}

fn is_in_delay_slot(words: &[u32], index: usize) -> bool {
    index > 0 && Instruction(words[index - 1]).has_delay_slot()
}

/// If a load starts with `lwl` at `index`, how far on its `lwr` is. Nothing between them may branch,
/// or touch the register that they load.
fn distance_to_lwr(words: &[u32], index: usize) -> Option<usize> {
    let high = Instruction(words[index]);
    if high.opcode() != LWL || ends_safe_pair(words, index) || is_in_delay_slot(words, index) {
        return None;
    }
    let later = words[index + 1..].iter().map(|&word| Instruction(word));
    let (distance, low) =
        (1..).zip(later).find(|(_, next)| next.has_delay_slot() || next.mentions(high.rt()))?;
    (low.opcode() == LWR && low.rt() == high.rt()).then_some(distance)
}

/// The `lwl` that completes the `lwr` `low`, if one can follow it.
fn lwl_after(low: Instruction) -> Option<u32> {
    if low.rs() == low.rt() {
        return None;
    }
    let offset = i16::try_from(low.immediate() + HIGH_BYTE).ok()?.cast_unsigned();
    Some(LWL << 26 | low.rs() << 21 | low.rt() << 16 | u32::from(offset))
}
