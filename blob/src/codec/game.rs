//! Parameters and entries.

use super::coder::{Coder, NUMBER, slot};
use super::contexts::*;
use super::lines::{Lines, Span};
use super::shared::Shared;
use super::text::{Field, Texts};
use crate::format::{GAME_SIZE_LIMIT, size};
use crate::{
    Cheat, Entry, Game, Group, Item, MapEntry, NumberKind, NumberRange, Origin, Parameter, Pick,
    Unread, Values,
};
use alloc::{string::String, vec, vec::Vec};
use ps2cheat_engine::{Placement, Reference, Word};

const TWIN_BITS: u32 = 12;

/// The tables of numbers that are too rare to be worth guessing.
#[derive(Clone, Copy)]
enum Table {
    Count,
    SmallCount,
    Depth,
    Range,
    MapValue,
    Place,
    Parameter,
    Placement,
}

/// The state that the games of one block share. They are coded one after another.
pub struct Block<'a, C> {
    pub coder: C,
    /// The format of the blob.
    version: u32,
    texts: Texts<'a>,
    lines: Lines<'a>,
    /// By a title's hash: that hash, and the lines of the last entry that had it.
    twins: Vec<(u32, Span)>,
    /// What is left of the game's size. A forged blob could otherwise fill any memory.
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
        let lines = Lines::new(&shared.values);
        let twins = vec![Default::default(); 1 << TWIN_BITS];
        Self { coder, version, texts, lines, twins, budget: 0, last: Last::default() }
    }

    /// Codes all of a game but its identity. Only a reader gets it back.
    pub fn game(&mut self, given: &Game) -> Option<Game> {
        self.budget = if C::READS { GAME_SIZE_LIMIT } else { usize::MAX };
        self.last = Last::default();
        let blank = Parameter { name: String::new(), values: Values::Map(Vec::new()) };
        let parameters =
            self.list(Table::SmallCount, size::ITEM, &given.parameters, &blank, Self::parameter)?;
        let blank = Entry::new("", 0, Item::Cheat(Cheat::default()));
        let entry = |block: &mut Self, given: &Entry| block.entry(given, parameters.len());
        let entries = self.list(Table::Count, size::ENTRY, &given.entries, &blank, entry)?;
        Some(Game { identity: Default::default(), parameters, entries })
    }

    fn number(&mut self, table: Table, given: u32) -> u32 {
        self.coder.number(OTHER + NUMBER * table as usize, given)
    }

    fn spend(&mut self, count: u32, size: usize) -> Option<usize> {
        self.budget = self.budget.checked_sub(size.checked_mul(count as usize)?)?;
        Some(count as usize)
    }

    fn list<T>(
        &mut self,
        table: Table,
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

    fn text(&mut self, field: Field, given: &str) -> Option<String> {
        self.texts.text(&mut self.coder, field, given, &mut self.budget).map(String::from)
    }

    fn flag(&mut self, which: usize, given: bool) -> bool {
        self.coder.bit(EXTRA + which, given)
    }

    /// A flag that format 1 lacks.
    fn later_flag(&mut self, which: usize, given: bool) -> bool {
        self.version > 1 && self.flag(which, given)
    }

    /// A text that is usually empty.
    fn extra_text(&mut self, which: usize, field: Field, given: &str) -> Option<String> {
        if self.flag(which, !given.is_empty()) {
            self.text(field, given)
        } else {
            Some(String::new())
        }
    }

    fn parameter(&mut self, given: &Parameter) -> Option<Parameter> {
        let name = self.text(Field::Other, &given.name)?;
        let zero = NumberRange {
            kind: NumberKind::Integer,
            first: 0,
            step: 0,
            last: Pick(0),
            default: None,
        };
        let (entries, range) = match &given.values {
            Values::Map(entries) => (&entries[..], zero),
            Values::Range(range) => (&[][..], *range),
        };
        if self.flag(0, matches!(given.values, Values::Range(_))) {
            return Some(Parameter { name, values: Values::Range(self.range(range)?) });
        }
        let mut last = 0_u32;
        let blank = MapEntry { value: 0, label: String::new() };
        let entries = self.list(Table::Count, size::ITEM, entries, &blank, |block, given| {
            last = last.wrapping_add(block.number(Table::MapValue, given.value.wrapping_sub(last)));
            Some(MapEntry { value: last, label: block.text(Field::Label, &given.label)? })
        })?;
        (!C::READS || !entries.is_empty())
            .then_some(Parameter { name, values: Values::Map(entries) })
    }

    fn range(&mut self, given: NumberRange) -> Option<NumberRange> {
        let mut number = |given: u32| self.number(Table::Range, given);
        let kind = match number(match given.kind {
            NumberKind::Integer => 0,
            NumberKind::Float { decimals } => u32::from(decimals) + 1,
        }) {
            0 => NumberKind::Integer,
            kind @ 1..=10 => NumberKind::Float { decimals: kind as u8 - 1 },
            _ => return None,
        };
        let [first, step] = [given.first, given.step].map(|wide| {
            i64::from(number((wide >> 32) as u32)) << 32 | i64::from(number(wide as u32))
        });
        let last = Pick(number(given.last.0));
        let offered = Pick(number(given.default.unwrap_or_default().0));
        let lacks_default = self.later_flag(10, given.default.is_none());
        let default = (!lacks_default).then_some(offered);
        (step > 0).then_some(NumberRange { kind, first, step, last, default })
    }

    fn entry(&mut self, given: &Entry, parameters: usize) -> Option<Entry> {
        let title = self.text(Field::Title, &given.title)?;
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
            false => self.number(Table::Depth, given.depth.into()) as u8,
        };
        let blank = Cheat::default();
        let cheat = given.cheat().unwrap_or(&blank);
        let is_marked =
            cheat.enables || matches!(given.item, Item::Group(group) if group.exclusive);
        let has_extras = is_marked
            || given.item.goes_on_together()
            || cheat.origin != Origin::Titled
            || !cheat.pcsx2_lines.is_empty()
            || !(given.note.is_empty() && given.author.is_empty() && cheat.fault.is_none())
            || !(cheat.references.is_empty() && cheat.unread.is_empty());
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
        entry.note = self.extra_text(1, Field::Note, &given.note)?;
        entry.author = self.extra_text(2, Field::Author, &given.author)?;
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
                placement: Placement::LowBytes,
            };
            read.references = self.list(
                Table::SmallCount,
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
            read.unread =
                self.list(Table::SmallCount, size::ITEM, &given.unread, &blank, |block, given| {
                    let position = block.number(Table::Place, given.position as u32) as usize;
                    Some(Unread { position, text: block.text(Field::Other, &given.text)? })
                })?;
        }
        if self.flag(6, given.fault.is_some()) {
            read.fault = Some(self.text(Field::Other, given.fault.as_deref().unwrap_or_default())?);
        }
        if self.later_flag(12, given.origin == Origin::Untitled) {
            read.origin = Origin::Untitled;
        } else if self.later_flag(13, given.origin == Origin::SwitchedOff) {
            read.origin = Origin::SwitchedOff;
        }
        if self.later_flag(14, !given.pcsx2_lines.is_empty()) {
            read.pcsx2_lines = self.text(Field::Other, &given.pcsx2_lines)?;
        }
        Some(())
    }

    fn reference(&mut self, given: &Reference) -> Reference {
        let line = self.number(Table::Place, given.line as u32) as usize;
        let word = if self.flag(7, given.word == Word::First) { Word::First } else { Word::Second };
        let parameter = self.number(Table::Parameter, given.parameter as u32) as usize;
        let (kind, numbers) = match given.placement {
            Placement::LowBytes => (0, [0, 0]),
            Placement::Field { shift, bits } => (1, [shift.into(), bits.into()]),
            Placement::Record { origin, stride } => (2, [origin, stride]),
        };
        let placement = if self.flag(8, kind == 0) {
            Placement::LowBytes
        } else {
            let [one, other] = numbers.map(|number| self.number(Table::Placement, number));
            match self.flag(9, kind == 1) {
                true => Placement::Field { shift: one as u8, bits: other as u8 },
                false => Placement::Record { origin: one, stride: other },
            }
        };
        Reference { line, word, parameter, placement }
    }
}
