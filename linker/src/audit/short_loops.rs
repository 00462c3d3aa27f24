//! Loops that the R5900 can leave early: six instructions or fewer, with no other branch and a filled
//! delay slot.
//!
//! Most programs are compiled with empty delay slots. One that has no room for those sets a little aside
//! instead, to which the end of each such loop is moved after linking.

use super::instruction::Instruction;
use crate::{ElfImage, UnreadableElf};
use std::ops::Range;

/// The symbols at both ends of that room, which lies in the same section as the loops.
const ROOM: [&str; 2] = ["_loop_room", "_loop_room_end"];
const NOP: u32 = 0;

/// Whether the branch at `index` closes such a loop.
pub fn is_short_loop(words: &[u32], index: usize) -> bool {
    let Some(offset @ -5..=-1) = Instruction(words[index]).branch_offset() else {
        return false;
    };
    let body = &words[(index + 1).saturating_add_signed(offset)..index];
    let is_filled = words.get(index + 1).is_some_and(|&slot| slot != NOP);
    is_filled && !body.iter().any(|&word| Instruction(word).has_delay_slot())
}

/// Rewrites a linked program that has room for it. A loop that there is none for is left for the audit to
/// report.
pub fn lengthen_short_loops(elf: &mut [u8]) -> Result<(), UnreadableElf> {
    let image = ElfImage::parse(elf)?;
    let [Some(start), Some(end)] = ROOM.map(|name| image.symbol(name)) else { return Ok(()) };
    for mut section in image.code() {
        let index_of = |address: u32| address.wrapping_sub(section.address) as usize / 4;
        if index_of(end) <= section.words.len() {
            let room = index_of(start)..index_of(end);
            lengthen_short_loops_in_code(section.address, &mut section.words, room);
            section.write_to(elf);
        }
    }
    Ok(())
}

/// Does the same to bare instructions that are loaded at `start`. A loop then jumps to its branch, which
/// lies in `room`.
pub fn lengthen_short_loops_in_code(start: u32, words: &mut [u32], room: Range<usize>) {
    let jump_to = |index: usize| 2 << 26 | (start / 4 + index as u32) & 0x03FF_FFFF;
    let loops = (0..words.len()).filter(|&index| is_short_loop(words, index)).collect::<Vec<_>>();
    let places = room.clone().step_by(4).filter(|place| place + 4 <= room.end);
    for (index, place) in loops.into_iter().zip(places) {
        let offset =
            Instruction(words[index]).immediate() as isize + index as isize - place as isize;
        let Ok(offset) = i16::try_from(offset) else { continue };
        let branch = words[index] & !0xFFFF | u32::from(offset.cast_unsigned());
        let ending = [branch, words[index + 1], jump_to(index + 2), NOP];
        words[place..place + 4].copy_from_slice(&ending);
        words[index..index + 2].copy_from_slice(&[jump_to(place), NOP]);
    }
}
