//! The checksums by which a game tells that a save is whole.
//!
//! A [`SaveChecksum`] is a rule, which an editor declares or [`find()`] discovers. [`repair()`] keeps
//! rules right through an edit, while [`suspects`] and [`lookalikes`] point at what may be one of no
//! known rule.
//!
//! All work on a save as a slice of files: first the one that has the stats, then others of its
//! folder.

mod find;
mod lookalike;
mod method;
mod repair;
mod spelled_crc;
mod suspect;
mod text;

pub use find::{FoundChecksum, find};
pub use lookalike::lookalikes;
pub use repair::{RepairOutcome, repair};
pub use suspect::{Suspect, suspects};
pub use text::BadChecksum;
pub(crate) use text::{KEYWORD, is_declaration, resembles_declaration};

use crate::{Order, SearchedFile};
use method::{Finish, SumMethod};
use ps2cheat_saves::is_icon;
use std::ops::Range;

/// A checksum is looked for this near to a file's start or end, or where it has changed.
const EDGE: usize = 256;
/// Most checksums lie within this many bytes of a file's start, or of its end.
const USUAL_HEADER: usize = 64;
const USUAL_TRAILER: usize = 32;
/// A larger file is searched only for a checksum at its very start or end.
const LARGEST_SEARCHED: usize = 4 << 20;
/// Other files of a save that are searched for its checksum: how many, and up to what size.
const NEIGHBOURS: usize = 8;
const LARGEST_NEIGHBOUR: usize = 256 << 10;

/// A byte of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FilePosition {
    FromFirst(usize),
    /// This many before the last, however long the file is.
    FromLast(usize),
}

impl FilePosition {
    fn offset(self, length: usize) -> Option<usize> {
        match self {
            Self::FromFirst(offset) => Some(offset),
            Self::FromLast(distance) => length.checked_sub(distance)?.checked_sub(1),
        }
    }
}

/// How a rule repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slots {
    count: usize,
    /// From one range to the next, and from one field to the next.
    stride: usize,
    field_stride: usize,
}

impl Slots {
    const ONE: Self = Self { count: 1, stride: 0, field_stride: 0 };
}

/// A number in a save that is computed from a range of it, perhaps once for each slot.
///
/// It prints, and is parsed, as its line in an editor.
///
/// ```
/// use ps2cheat_stat::{SearchedFile, checksum::SaveChecksum};
///
/// let rule: SaveChecksum = "CHECKSUM:100:SUM8 as U8 from 101 to END".parse()?;
/// assert!(rule.is_right(&[SearchedFile { name: "data".into(), bytes: vec![6, 1, 2, 3].into() }]));
/// # Ok::<(), ps2cheat_stat::checksum::BadChecksum>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveChecksum {
    method: SumMethod,
    /// Added to the result, before the finish.
    addend: u32,
    finish: Finish,
    /// How it is stored. The units of a sum have the same order.
    size: usize,
    order: Order,
    field: FilePosition,
    first: FilePosition,
    last: FilePosition,
    /// Whether a field within the range is passed over. Otherwise it counts as zeros.
    skips_field: bool,
    slots: Slots,
    /// The files that have the field and the range, if not the one with the stats.
    stored_in: Option<String>,
    covers: Option<String>,
}

/// One slot of a rule, in a given save.
#[derive(Clone, Debug, PartialEq, Eq)]
struct SlotPlace {
    /// The index of the file that has the field.
    holder: usize,
    field: Range<usize>,
    covered: usize,
    range: Range<usize>,
}

impl SlotPlace {
    fn stored<'a>(&self, save: &'a [SearchedFile]) -> &'a [u8] {
        &save[self.holder].bytes[self.field.clone()]
    }

    fn body<'a>(&self, save: &'a [SearchedFile]) -> &'a [u8] {
        &save[self.covered].bytes[self.range.clone()]
    }

    fn field_overlaps(&self, file: usize, bytes: &Range<usize>) -> bool {
        self.holder == file && self.field.start < bytes.end && bytes.start < self.field.end
    }
}

impl SaveChecksum {
    /// Whether it fits `save`, in some slot at least.
    pub fn is_right(&self, save: &[SearchedFile]) -> bool {
        self.places(save).iter().any(|place| self.holds(place, save))
    }

    /// Whether `save` has room for it, or for its first slot.
    pub fn lies_within(&self, save: &[SearchedFile]) -> bool {
        !self.places(save).is_empty()
    }

    /// Whether it is stored in any of `bytes` of the first file of `save`.
    pub fn overlaps(&self, save: &[SearchedFile], bytes: &Range<usize>) -> bool {
        self.places(save).iter().any(|place| place.field_overlaps(0, bytes))
    }

    /// The bytes of the first file of `save` that it is computed from or stored in.
    pub fn reach(&self, save: &[SearchedFile]) -> Vec<Range<usize>> {
        let places = self.places(save).into_iter();
        let parts = places.flat_map(|own| [(own.covered, own.range), (own.holder, own.field)]);
        parts.filter(|(file, _)| *file == 0).map(|(_, bytes)| bytes).collect()
    }

    /// Whether the two are stored in some of the same bytes of `save`.
    pub fn shares_field(&self, other: &Self, save: &[SearchedFile]) -> bool {
        let others = other.places(save);
        let is_shared =
            |own: &SlotPlace| others.iter().any(|o| own.field_overlaps(o.holder, &o.field));
        self.places(save).iter().any(is_shared)
    }

    /// The other files of the save that it names.
    pub fn other_files(&self) -> impl Iterator<Item = &str> {
        [&self.stored_in, &self.covers].into_iter().flatten().map(String::as_str)
    }

    /// A few words for it, such as `CRC-32 at 0x8`.
    pub fn summary(&self) -> String {
        let what = match self.method {
            SumMethod::Sum(_) | SumMethod::Folded => format!("{}-bit sum", 8 * self.size),
            SumMethod::Xor(_) => format!("{}-bit XOR", 8 * self.size),
            crc => crc.to_string(),
        };
        let place = match self.field {
            _ if self.slots.count > 1 => format!("for each of {} slots", self.slots.count),
            FilePosition::FromFirst(0) => "at the start".into(),
            FilePosition::FromFirst(offset) => format!("at 0x{offset:X}"),
            FilePosition::FromLast(distance) if distance < self.size => "at the end".into(),
            FilePosition::FromLast(_) => "near the end".into(),
        };
        let file = self.stored_in.as_ref().map(|name| format!(" in {name}"));
        format!("{what} {place}{}", file.unwrap_or_default())
    }

    /// The slots that lie within `save`.
    fn places(&self, save: &[SearchedFile]) -> Vec<SlotPlace> {
        let index = |name: &Option<String>| match name {
            Some(name) => save.iter().rposition(|file| file.base_name() == name),
            None => (!save.is_empty()).then_some(0),
        };
        let place = |slot: usize| {
            let holder = index(&self.stored_in)?;
            let covered = index(&self.covers)?;
            let within = |file: usize, position: FilePosition, stride: usize, size: usize| {
                let length = save[file].bytes.len();
                let offset = position.offset(length)?.checked_add(slot.checked_mul(stride)?)?;
                (offset.checked_add(size)? <= length).then_some(offset)
            };
            let field = within(holder, self.field, self.slots.field_stride, self.size)?;
            let first = within(covered, self.first, self.slots.stride, 1)?;
            let last = within(covered, self.last, self.slots.stride, 1)?;
            let field = field..field + self.size;
            (first <= last).then_some(SlotPlace { holder, field, covered, range: first..last + 1 })
        };
        (0..self.slots.count).map_while(place).collect()
    }

    fn holds(&self, place: &SlotPlace, save: &[SearchedFile]) -> bool {
        place.stored(save) == self.compute(place, save)
    }

    /// What the field of `place` should hold.
    fn compute(&self, place: &SlotPlace, save: &[SearchedFile]) -> Vec<u8> {
        let mut body = place.body(save).to_vec();
        if place.holder == place.covered {
            let Range { start, end } = place.range;
            let [from, to] =
                [place.field.start, place.field.end].map(|at| at.clamp(start, end) - start);
            let zeros = if self.skips_field { 0 } else { to - from };
            body.splice(from..to, vec![0; zeros]);
        }
        let value = self.method.compute(&body, self.order).wrapping_add(self.addend);
        let mut bytes = self.finish.apply(value).to_le_bytes()[..self.size].to_vec();
        if self.order == Order::Big {
            bytes.reverse();
        }
        bytes
    }
}

/// The indices of a save among `files`: `main`, then the others of its folder.
pub fn folder_of(files: &[SearchedFile], main: usize) -> Vec<usize> {
    let folder = files[main].folder();
    let others = (0..files.len()).filter(|&index| index != main && files[index].folder() == folder);
    [main].into_iter().chain(others).collect()
}

/// As much of that save as [`find()`] has a use for.
pub fn worth_searching(files: &[SearchedFile], main: usize) -> Vec<SearchedFile> {
    let mut others = Vec::from_iter(folder_of(files, main)[1..].iter().map(|&index| &files[index]));
    // One of the same size is another slot or a copy, with a checksum of its own.
    others.retain(|other| {
        let length = other.bytes.len();
        length <= LARGEST_NEIGHBOUR && length != files[main].bytes.len() && !is_icon(&other.name)
    });
    others.sort_by_key(|other| other.bytes.len());
    [&files[main]].into_iter().chain(others.into_iter().take(NEIGHBOURS)).cloned().collect()
}

/// The file of the save `earlier` that has become file `index` of `save`, if it kept its length.
fn counterpart<'a>(
    earlier: &'a [SearchedFile],
    save: &[SearchedFile],
    index: usize,
) -> Option<&'a [u8]> {
    let now = &save[index];
    let then = match index {
        0 => earlier.first(),
        _ => earlier.iter().skip(1).find(|file| file.base_name() == now.base_name()),
    };
    then.map(|file| &file.bytes[..]).filter(|bytes| bytes.len() == now.bytes.len())
}

/// How many bits it takes to write `value` of `size` bytes, or its negative if that is shorter.
fn magnitude(value: u32, size: usize) -> u32 {
    let spare = 32 - 8 * size as u32;
    let signed = (value << spare) as i32 >> spare;
    u32::BITS - signed.unsigned_abs().leading_zeros()
}
