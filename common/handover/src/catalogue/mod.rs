//! A game's cheats as the in-game menu carries them: tables that are used where they lie.
//!
//! The model of a list takes eight times the memory. Property tests hold the two to one meaning.

mod layout;
mod offer;
mod selection;
mod write;

pub use layout::{NONE, PackedEntry, PackedKind, PackedList, PackedParameter, TICK_LIMIT, Tick};
pub(crate) use offer::Taken;
pub use offer::{MenuOffer, OfferedList};
pub use selection::{Full, PackedSelection};

use alloc::vec::Vec;
use bytemuck::{Pod, cast_slice, cast_slice_mut, from_bytes_mut};
use core::ops::Range;
use layout::{CatalogueHeader, MAGIC, PackedReference};
use ps2cheat_abi::resident::checksum;
use ps2cheat_engine::Line;
use ps2cheat_list::{NumberKind, NumberRange, Pick};

const HEADER_WORDS: usize = size_of::<CatalogueHeader>() / 4;

/// The cheats that are on offer. Texts are in Latin-1.
#[derive(Clone, Copy)]
pub struct Catalogue<'a> {
    /// The lists that have any.
    pub lists: &'a [PackedList],
    /// Their groups and cheats, in order.
    pub entries: &'a [PackedEntry],
    lines: &'a [[u32; 2]],
    references: &'a [PackedReference],
    parameters: &'a [PackedParameter],
    numbers: &'a [u32],
    needs: &'a [u16],
    text_ends: &'a [u16],
    letters: &'a [u8],
}

/// The part of a catalogue that changes: what is on in the running game.
pub struct Ledger<'a> {
    header: &'a mut CatalogueHeader,
    room: &'a mut [Tick],
}

/// Opens the catalogue at the start of `words`, unless there is none or it has been overwritten.
pub fn open(words: &mut [u32]) -> Option<(Catalogue<'_>, Ledger<'_>)> {
    let (header, rest) = words.split_at_mut_checked(HEADER_WORDS)?;
    let header: &mut CatalogueHeader = from_bytes_mut(cast_slice_mut(header));
    let rest = rest.get_mut(..(header.words as usize).checked_sub(HEADER_WORDS)?)?;
    let (room, tables) = rest.split_at_mut_checked(2 * usize::from(header.tick_room))?;
    let ticks = room.get(..2 * usize::from(header.tick_count))?;
    if header.magic != MAGIC
        || header.tables_checksum != checksum(&*tables)
        || header.ticks_checksum != checksum(ticks)
    {
        return None;
    }
    let mut rest = &*tables;
    let [lists, entries, lines, references, parameters, numbers, needs, text_ends, letters] =
        header.counts;
    let catalogue = Catalogue {
        lists: take_table(&mut rest, lists)?,
        entries: take_table(&mut rest, entries)?,
        lines: take_table(&mut rest, lines)?,
        references: take_table(&mut rest, references)?,
        parameters: take_table(&mut rest, parameters)?,
        numbers: take_table(&mut rest, numbers)?,
        needs: take_table(&mut rest, needs)?,
        text_ends: take_table(&mut rest, text_ends)?,
        letters: take_table(&mut rest, letters)?,
    };
    Some((catalogue, Ledger { header, room: cast_slice_mut(room) }))
}

fn take_table<'a, T: Pod>(words: &mut &'a [u32], count: u16) -> Option<&'a [T]> {
    let bytes = usize::from(count) * size_of::<T>();
    let table = words.split_off(..bytes.div_ceil(4))?;
    Some(cast_slice(&cast_slice::<_, u8>(table)[..bytes]))
}

impl Ledger<'_> {
    /// Words in the whole catalogue.
    pub fn words(&self) -> usize {
        self.header.words as usize
    }

    /// What the main menu knows the game by.
    pub fn game(&self) -> u32 {
        self.header.game
    }

    /// Whether the player has changed anything since the launch.
    pub fn is_changed(&self) -> bool {
        self.header.is_changed != 0
    }

    /// The checksum of the plan that [`Self::ticks`] give.
    pub fn plan_checksum(&self) -> u32 {
        self.header.plan_checksum
    }

    /// What is on.
    pub fn ticks(&self) -> &[Tick] {
        &self.room[..self.header.tick_count.into()]
    }

    /// The most ticks that it can keep.
    pub fn room(&self) -> usize {
        self.room.len()
    }

    /// Keeps `ticks`, for which it has room, as those of the plan with this checksum.
    pub fn record(&mut self, ticks: &[Tick], plan_checksum: u32) {
        self.room[..ticks.len()].copy_from_slice(ticks);
        self.header.tick_count = ticks.len() as u16;
        self.header.ticks_checksum = checksum(cast_slice(ticks));
        self.header.plan_checksum = plan_checksum;
        self.header.is_changed = 1;
    }
}

impl<'a> Catalogue<'a> {
    /// Entry number `entry`.
    pub fn entry(&self, entry: u16) -> &'a PackedEntry {
        &self.entries[usize::from(entry)]
    }

    /// The numbers of all entries.
    pub fn all(&self) -> Range<u16> {
        0..self.entries.len() as u16
    }

    /// Text number `text`. An entry's title has the entry's number.
    pub fn text(&self, text: u16) -> &'a [u8] {
        let text = usize::from(text);
        let start = text.checked_sub(1).map_or(0, |before| self.text_ends[before]);
        &self.letters[start.into()..self.text_ends[text].into()]
    }

    /// Whether `entry` is in `group`, however deep.
    pub fn is_within(&self, mut entry: u16, group: u16) -> bool {
        while entry != NONE && entry > group {
            entry = self.entry(entry).parent;
            if entry == group {
                return true;
            }
        }
        false
    }

    /// The patch that `entry` is a part of, or else `entry` itself.
    fn whole_of(&self, entry: u16) -> u16 {
        let parent = |&entry: &u16| Some(self.entry(entry).parent).filter(|&parent| parent != NONE);
        let around = core::iter::successors(Some(entry), parent);
        around
            .filter(|&group| self.entry(group).kind() == PackedKind::Together)
            .last()
            .unwrap_or(entry)
    }

    /// The map or range behind a cheat's pick number `position`.
    pub fn parameter(&self, entry: u16, position: u8) -> &'a PackedParameter {
        let taking = self.references(entry).iter().find(|own| own.position == position);
        &self.parameters[taking.map_or(0, |reference| reference.parameter.into())]
    }

    /// Whether the cheat's codes have room for `pick` as its pick number `position`.
    pub fn fits(&self, entry: u16, position: u8, pick: u32) -> bool {
        let mut taking = self.references(entry).iter().filter(|own| own.position == position);
        taking.all(|reference| reference.room().holds(self.value(reference, pick)))
    }

    /// The label of a map's `pick`.
    pub fn label(&self, map: &PackedParameter, pick: u32) -> &'a [u8] {
        self.text(map.name + 1 + pick as u16)
    }

    /// A cheat's lines with the picks of `choice` filled in. One that is left out takes its default.
    fn fill(&self, entry: u16, choice: &[Tick]) -> Vec<Line> {
        let words = &self.lines[self.span(entry, |entry| entry.lines_end)];
        let mut lines: Vec<_> = words.iter().map(|&[a, b]| Line::new(a, b)).collect();
        for position in 0..self.entry(entry).picks {
            let default = self.parameter(entry, position).default;
            let pick = choice.get(usize::from(position)).map_or(default, |tick| tick.pick);
            for reference in self.references(entry).iter().filter(|own| own.position == position) {
                reference.for_engine().fill(&mut lines, self.value(reference, pick));
            }
        }
        lines
    }

    fn value(&self, reference: &PackedReference, pick: u32) -> u32 {
        let parameter = &self.parameters[usize::from(reference.parameter)];
        if let Some(range) = parameter.range() {
            return range.value(Pick(pick));
        }
        let column = u32::from(reference.column) * (parameter.last + 1);
        self.numbers[usize::from(parameter.numbers) + (column + pick) as usize]
    }

    fn references(&self, entry: u16) -> &'a [PackedReference] {
        &self.references[self.span(entry, |entry| entry.references_end)]
    }

    /// The cheats that one needs, directly or through one another.
    fn needs(&self, entry: u16) -> &'a [u16] {
        &self.needs[self.span(entry, |entry| entry.needs_end)]
    }

    fn span(&self, entry: u16, end: fn(&PackedEntry) -> u16) -> Range<usize> {
        let start = entry.checked_sub(1).map_or(0, |before| end(self.entry(before)));
        start.into()..end(self.entry(entry)).into()
    }
}

impl PackedParameter {
    /// Its numbers, unless it is a map.
    pub fn range(&self) -> Option<NumberRange> {
        let kind = match self.is_float {
            0 => NumberKind::Integer,
            _ => NumberKind::Float { decimals: self.decimals as u8 },
        };
        let Self { first, step, last, default, .. } = *self;
        let default = Some(Pick(default));
        (step != 0).then_some(NumberRange { kind, first, step, last: Pick(last), default })
    }
}
