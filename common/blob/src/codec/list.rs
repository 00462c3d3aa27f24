//! Lists and their entries.

use super::coder::{Coder, NUMBER, slot};
use super::contexts::*;
use super::lines::{LineCoder, Span};
use super::shared::Shared;
use super::text::{TextField, Texts};
use crate::format::LIST_SIZE_LIMIT;
use alloc::{string::String, vec, vec::Vec};
use ps2cheat_engine::{Placement, Reference, Word};
use ps2cheat_list::size;
use ps2cheat_list::{
    Cheat, CheatList, Entry, FoundIn, Group, Item, Origin, Parameter, Unread, Values,
};

const TWIN_BITS: u32 = 12;

/// The tables of numbers that are too rare to be worth guessing.
#[derive(Clone, Copy)]
pub(super) enum NumberTable {
    Count,
    SmallCount,
    Depth,
    Range,
    MapValue,
    Place,
    Parameter,
    Placement,
}

/// The state that the lists of one block share. They are coded one after another.
pub struct Block<'a, C> {
    pub coder: C,
    /// The format of the blob.
    version: u32,
    texts: Texts<'a>,
    lines: LineCoder<'a>,
    /// By a title's hash: that hash, and the lines of the last entry that had it.
    twins: Vec<(u32, Span)>,
    /// What is left of the list's size. A forged blob could otherwise fill any memory.
    budget: usize,
    last: Last,
}

#[derive(Default)]
struct Last {
    was_group: bool,
    had_extras: bool,
    cheat_depth: u8,
    group_depth: u8,
}

impl<'a, C: Coder> Block<'a, C> {
    pub fn new(coder: C, shared: &'a Shared, version: u32) -> Self {
        let texts = Texts::new(&shared.words);
        let lines = LineCoder::new(&shared.values);
        let twins = vec![Default::default(); 1 << TWIN_BITS];
        Self { coder, version, texts, lines, twins, budget: 0, last: Last::default() }
    }

    /// Codes all of a list but its identity. Only a reader gets it back.
    pub fn list(&mut self, given: &CheatList) -> Option<CheatList> {
        self.budget = if C::READS { LIST_SIZE_LIMIT } else { usize::MAX };
        self.last = Last::default();
        let blank = Parameter::new("", Values::Map(Vec::new()));
        let parameters = self.sequence(
            NumberTable::SmallCount,
            size::ITEM,
            &given.parameters,
            &blank,
            Self::parameter,
        )?;
        let blank = Entry::new("", 0, Item::Cheat(Cheat::default()));
        let entry = |block: &mut Self, given: &Entry| block.entry(given, parameters.len());
        let entries =
            self.sequence(NumberTable::Count, size::ENTRY, &given.entries, &blank, entry)?;
        let is_cheat = |&index: &usize| entries.get(index).is_some_and(|e| e.cheat().is_some());
        let mut cheats = entries.iter().filter_map(Entry::cheat);
        if !cheats.all(|cheat| cheat.needs.iter().all(is_cheat)) {
            return None;
        }
        Some(CheatList { identity: Default::default(), parameters, entries })
    }

    pub(super) fn number(&mut self, table: NumberTable, given: u32) -> u32 {
        self.coder.number(OTHER + NUMBER * table as usize, given)
    }

    pub(super) fn spend(&mut self, count: u32, size: usize) -> Option<usize> {
        self.budget = self.budget.checked_sub(size.checked_mul(count as usize)?)?;
        Some(count as usize)
    }

    pub(super) fn sequence<T>(
        &mut self,
        table: NumberTable,
        size: usize,
        given: &[T],
        blank: &T,
        mut each: impl FnMut(&mut Self, &T) -> Option<T>,
    ) -> Option<Vec<T>> {
        let count = self.number(table, given.len() as u32);
        let count = self.spend(count, size)?;
        let mut items = Vec::with_capacity(if C::READS { count } else { 0 });
        for index in 0..count {
            let item = each(self, given.get(index).unwrap_or(blank))?;
            if C::READS {
                items.push(item);
            }
        }
        Some(items)
    }

    pub(super) fn text(&mut self, field: TextField, given: &str) -> Option<String> {
        self.texts.text(&mut self.coder, field, given, &mut self.budget).map(String::from)
    }

    pub(super) fn flag(&mut self, which: usize, given: bool) -> bool {
        self.coder.bit(EXTRA + which, given)
    }

    /// A flag that format 1 lacks.
    pub(super) fn later_flag(&mut self, which: usize, given: bool) -> bool {
        self.version > 1 && self.flag(which, given)
    }

    /// A number that format 1 lacks.
    pub(super) fn later_number(&mut self, table: NumberTable, given: u32) -> u32 {
        if self.version > 1 { self.number(table, given) } else { 0 }
    }

    /// A text that is usually empty.
    fn extra_text(&mut self, which: usize, field: TextField, given: &str) -> Option<String> {
        if self.flag(which, !given.is_empty()) {
            self.text(field, given)
        } else {
            Some(String::new())
        }
    }

    fn entry(&mut self, given: &Entry, parameters: usize) -> Option<Entry> {
        let title = self.text(TextField::Title, &given.title)?;
        let (hash, last_word) = self.texts.last;
        let twin_slot = slot(hash, TWIN_BITS);
        let twin = Some(self.twins[twin_slot]).filter(|twin| twin.0 == hash).map(|twin| twin.1);
        let known = twin.map_or(0, |twin| 1 + usize::from(twin.count == 0));
        let word = if last_word < 64 { last_word as usize } else { 0 };
        let context = IS_GROUP + (2 * known + usize::from(self.last.was_group)) * 64 + word;
        let is_group = self.coder.bit(context, given.cheat().is_none());

        let usual = if is_group { self.last.group_depth } else { self.last.cheat_depth };
        let depth = match self.coder.bit(DEPTH_KEPT + usize::from(is_group), given.depth == usual) {
            true => usual,
            false => self.number(NumberTable::Depth, given.depth.into()) as u8,
        };
        let blank = Cheat::default();
        let cheat = given.cheat().unwrap_or(&blank);
        let is_marked =
            cheat.enables || matches!(given.item, Item::Group(group) if group.exclusive);
        let has_extras = is_marked
            || given.item.goes_on_together()
            || given.found_in != FoundIn::LIST
            || cheat.origin != Origin::Titled
            || !cheat.pcsx2_lines.is_empty()
            || !(given.note.is_empty() && given.author.is_empty() && cheat.fault.is_none())
            || !(cheat.references.is_empty() && cheat.unread.is_empty() && cheat.needs.is_empty());
        let context = HAS_EXTRAS + 2 * usize::from(is_group) + usize::from(self.last.had_extras);
        let had_extras = self.coder.bit(context, has_extras);
        let group_depth = if is_group { depth } else { self.last.group_depth };
        let cheat_depth = depth.wrapping_add(is_group.into());
        self.last = Last { was_group: is_group, had_extras, cheat_depth, group_depth };

        self.twins[twin_slot] = (hash, Span::default());
        let item = if is_group {
            Item::Group(Group::default())
        } else {
            let twin = twin.unwrap_or_default();
            let count = self.line_count(twin, cheat.lines.len() as u32);
            let count = self.spend(count, size::ITEM)?;
            let lines = self.lines.lines(&mut self.coder, count, twin, &cheat.lines)?;
            self.twins[twin_slot].1 = self.lines.above;
            Item::Cheat(Cheat { lines, ..Cheat::default() })
        };
        if !had_extras {
            return Some(Entry::new(title, depth, item));
        }
        let mut entry = Entry::new(title, depth, item);
        entry.note = self.extra_text(1, TextField::Note, &given.note)?;
        entry.author = self.extra_text(2, TextField::Author, &given.author)?;
        if self.version > 2 && self.flag(15, given.found_in != FoundIn::LIST) {
            let bits = self.number(NumberTable::Placement, given.found_in.bits());
            entry.found_in = FoundIn::from_bits(bits)?;
        }
        let is_marked = self.flag(3, is_marked);
        match &mut entry.item {
            Item::Group(group) => {
                group.exclusive = is_marked;
                group.together = self.later_flag(11, given.item.goes_on_together());
            }
            Item::Cheat(read) => {
                read.enables = is_marked;
                self.extras(read, cheat, parameters)?;
            }
        }
        Some(entry)
    }

    fn line_count(&mut self, twin: Span, given: u32) -> u32 {
        let guesses = [twin.count, self.lines.above.count];
        let state = twin.count.min(1)
            + u32::from(guesses[0] == guesses[1])
            + 4 * u32::from(guesses[1] == 1);
        let context = |index, _| LINE_COUNT_GUESS + 2 * state as usize + index;
        let found = self.coder.guess(guesses, 0, context, given);
        found.map_or_else(|| self.coder.number(LINE_COUNT, given), |(_, count)| count)
    }

    fn extras(&mut self, read: &mut Cheat, given: &Cheat, parameters: usize) -> Option<()> {
        if self.flag(4, !given.references.is_empty()) {
            let blank = Reference {
                line: 0,
                word: Word::First,
                parameter: 0,
                column: 0,
                placement: Placement::LowBytes,
            };
            read.references = self.sequence(
                NumberTable::SmallCount,
                size::ITEM,
                &given.references,
                &blank,
                |block, given| {
                    Some(block.reference(given))
                        .filter(|read| !C::READS || read.parameter < parameters)
                },
            )?;
        }
        if self.flag(5, !given.unread.is_empty()) {
            let blank = Unread { position: 0, text: String::new() };
            read.unread = self.sequence(
                NumberTable::SmallCount,
                size::ITEM,
                &given.unread,
                &blank,
                |block, given| {
                    let position = block.number(NumberTable::Place, given.position as u32) as usize;
                    Some(Unread { position, text: block.text(TextField::Other, &given.text)? })
                },
            )?;
        }
        if self.flag(6, given.fault.is_some()) {
            read.fault =
                Some(self.text(TextField::Other, given.fault.as_deref().unwrap_or_default())?);
        }
        if self.later_flag(12, given.origin == Origin::Untitled) {
            read.origin = Origin::Untitled;
        } else if self.later_flag(13, given.origin == Origin::SwitchedOff) {
            read.origin = Origin::SwitchedOff;
        }
        if self.later_flag(14, !given.pcsx2_lines.is_empty()) {
            read.pcsx2_lines = self.text(TextField::Other, &given.pcsx2_lines)?;
        }
        if self.later_flag(14, !given.needs.is_empty()) {
            read.needs = self.sequence(
                NumberTable::SmallCount,
                size::ITEM,
                &given.needs,
                &0,
                |block, &given| Some(block.number(NumberTable::Count, given as u32) as usize),
            )?;
        }
        Some(())
    }
}
