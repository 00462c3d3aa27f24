//! Writing a catalogue.

use super::layout::{
    CatalogueHeader, MAGIC, NO_SWITCH, NONE, PackedEntry, PackedKind, PackedList, PackedParameter,
    PackedReference, Tick,
};
use super::{MenuOffer, OfferedList, Taken};
use alloc::{vec, vec::Vec};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut};
use ps2cheat_abi::resident::checksum;
use ps2cheat_engine::Programs;
use ps2cheat_list as model;
use ps2cheat_list::{Checklist, Choice, NumberKind, Origin, Values, plain_letter};

/// The most letters that are kept of a text.
const TEXT_LIMIT: usize = 60;

/// `text` in Latin-1. A long one loses its middle, since titles often differ only at the end.
pub fn letters(text: &str) -> Vec<u8> {
    let letter = |symbol: char| match symbol {
        ' '..='~' | '\u{A1}'..='ÿ' => symbol as u8,
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '–' | '—' => b'-',
        _ if symbol.is_whitespace() => b' ',
        _ if plain_letter(symbol).is_ascii_graphic() => plain_letter(symbol) as u8,
        _ => b'?',
    };
    let mut letters: Vec<_> = text.chars().map(letter).collect();
    if letters.len() > TEXT_LIMIT {
        letters.drain(TEXT_LIMIT / 2..letters.len() - TEXT_LIMIT / 2);
        letters[TEXT_LIMIT / 2] = b'~';
    }
    letters
}

#[derive(Default)]
struct Tables {
    lists: Vec<PackedList>,
    entries: Vec<PackedEntry>,
    lines: Vec<[u32; 2]>,
    references: Vec<PackedReference>,
    parameters: Vec<PackedParameter>,
    numbers: Vec<u32>,
    needs: Vec<u16>,
    text_ends: Vec<u16>,
    letters: Vec<u8>,
    ticks: Vec<Tick>,
}

/// The new numbers of one list's entries and parameters.
struct Numbering {
    entries: Vec<u16>,
    parameters: Vec<u16>,
    /// The entry that stands for the list, if it has one.
    heading: u16,
}

/// Numbers those that are `taken`, from `first` on.
fn number(taken: &[bool], first: usize) -> Vec<u16> {
    let mut numbers = first as u16..;
    taken
        .iter()
        .map(|&is_taken| if is_taken { numbers.next().unwrap_or(NONE) } else { NONE })
        .collect()
}

fn count(taken: &[bool]) -> usize {
    taken.iter().filter(|&&is_taken| is_taken).count()
}

impl MenuOffer {
    /// The catalogue of what is `taken`. `gates` has the program that each list's cheats wait for.
    /// `plan_checksum` is told how many words the catalogue has, since the game's rules say where it is.
    pub(crate) fn write(
        &self,
        taken: &Taken,
        gates: &[Option<Programs>],
        is_beside_loader: bool,
        plan_checksum: impl FnOnce(usize) -> u32,
    ) -> Vec<u32> {
        let mut tables = Tables::default();
        let in_use =
            Vec::from_iter((0..self.lists.len()).filter(|&l| taken.entries[l].contains(&true)));
        let mut parameter_count = 0;
        for &list in &in_use {
            let checklist = &self.lists[list].checklist;
            let start = tables.entries.len() as u16;
            let mut heading = NONE;
            if in_use.len() > 1 {
                heading = start;
                tables.add_entry(&checklist.identity.title, blank_entry());
            }
            let numbering = Numbering {
                entries: number(&taken.entries[list], tables.entries.len()),
                parameters: number(&taken.parameters[list], parameter_count),
                heading,
            };
            parameter_count += count(&taken.parameters[list]);
            tables.add_entries(&self.lists[list], &numbering);
            tables.lists.push(PackedList {
                program: gates[list].unwrap_or_default().0,
                start,
                end: tables.entries.len() as u16,
                enable_code: checklist.enable_code().map_or(NONE, |e| numbering.entries[e]),
                beside_loader: is_beside_loader.into(),
            });
        }
        // Their texts follow the titles, which have their entries' numbers.
        for &list in &in_use {
            let parameters = &self.lists[list].checklist.parameters;
            for (parameter, _) in parameters.iter().zip(&taken.parameters[list]).filter(|p| *p.1) {
                tables.add_parameter(parameter);
            }
        }
        tables.join(self.game, taken.tick_room(), plan_checksum)
    }
}

fn blank_entry() -> PackedEntry {
    PackedEntry { parent: NONE, exclusive_group: NONE, switch: NO_SWITCH, ..PackedEntry::zeroed() }
}

fn switch_of(choice: &Choice) -> u8 {
    choice.switch.map_or(NO_SWITCH, |switch| switch.index() as u8)
}

impl Tables {
    fn add_text(&mut self, text: &str) {
        self.letters.extend(letters(text));
        self.text_ends.push(self.letters.len() as u16);
    }

    /// Adds an entry whose lines, references and needs have just been added.
    fn add_entry(&mut self, title: &str, entry: PackedEntry) {
        self.add_text(title);
        self.entries.push(PackedEntry {
            lines_end: self.lines.len() as u16,
            references_end: self.references.len() as u16,
            needs_end: self.needs.len() as u16,
            ..entry
        });
    }

    fn add_entries(&mut self, offered: &OfferedList, numbering: &Numbering) {
        let list = &offered.checklist;
        let renumbered = |entry: usize| numbering.entries[entry];
        for (index, entry) in list.entries.iter().enumerate() {
            if renumbered(index) == NONE {
                continue;
            }
            let mut record = PackedEntry {
                key: offered.keys[index],
                variants: offered.variants[index],
                parent: list.groups(index).next().map_or(numbering.heading, renumbered),
                exclusive_group: list.exclusive_group(index).map_or(NONE, renumbered),
                kind: if entry.item.goes_on_together() {
                    PackedKind::Together
                } else {
                    PackedKind::Group
                } as u8,
                ..blank_entry()
            };
            if let Some(cheat) = entry.cheat() {
                self.add_codes(cheat, numbering);
                self.needs.extend(list.needed_by(index).map(renumbered));
                describe_cheat(&mut record, list, index, cheat);
                for choice in &list.choices[list.chosen(index)] {
                    self.add_choice(renumbered(index), choice, list);
                }
            }
            self.add_entry(&entry.title, record);
        }
    }

    fn add_codes(&mut self, cheat: &model::Cheat, numbering: &Numbering) {
        self.lines.extend(cheat.lines.iter().map(|line| [line.first, line.second]));
        for (position, parameter) in (0..).zip(cheat.parameters()) {
            let renumbered = numbering.parameters[parameter];
            for reference in cheat.references.iter().filter(|own| own.parameter == parameter) {
                let room = cheat.room_for(parameter, reference.column);
                self.references.push(PackedReference::new(reference, renumbered, position, room));
            }
        }
    }

    fn add_choice(&mut self, entry: u16, choice: &Choice, list: &Checklist) {
        let defaults = list.default_choice(choice.entry).picks;
        for position in 0..defaults.len().max(1) {
            let pick =
                choice.picks.get(position).or(defaults.get(position)).map_or(0, |pick| pick.0);
            self.ticks.push(Tick {
                entry,
                position: position as u8,
                switch: switch_of(choice),
                pick,
            });
        }
    }

    fn add_parameter(&mut self, parameter: &model::Parameter) {
        let mut record = PackedParameter {
            last: parameter.last_pick().0,
            default: parameter.default_pick().0,
            name: self.text_ends.len() as u16,
            numbers: self.numbers.len() as u16,
            ..PackedParameter::zeroed()
        };
        self.add_text(&parameter.name);
        match &parameter.values {
            Values::Map(entries) => {
                for entry in entries {
                    self.add_text(&entry.label);
                    self.numbers.push(entry.value);
                }
                self.numbers.extend(parameter.columns.iter().flatten());
            }
            Values::Range(range) => {
                record.first = range.first;
                record.step = range.step;
                if let NumberKind::Float { decimals } = range.kind {
                    record.is_float = 1;
                    record.decimals = decimals.into();
                }
            }
        }
        self.parameters.push(record);
    }

    fn join(
        mut self,
        game: u32,
        tick_room: usize,
        plan_checksum: impl FnOnce(usize) -> u32,
    ) -> Vec<u32> {
        let mut tables = Vec::new();
        let counts = [
            append(&mut tables, &self.lists),
            append(&mut tables, &self.entries),
            append(&mut tables, &self.lines),
            append(&mut tables, &self.references),
            append(&mut tables, &self.parameters),
            append(&mut tables, &self.numbers),
            append(&mut tables, &self.needs),
            append(&mut tables, &self.text_ends),
            append(&mut tables, &self.letters),
        ];
        let words = super::HEADER_WORDS + 2 * tick_room + tables.len();
        let header = CatalogueHeader {
            magic: MAGIC,
            words: words as u32,
            game,
            counts,
            tick_room: tick_room as u16,
            tables_checksum: checksum(&tables),
            plan_checksum: plan_checksum(words),
            ticks_checksum: checksum(cast_slice(&self.ticks)),
            tick_count: self.ticks.len() as u16,
            is_changed: 0,
        };
        self.ticks.resize(tick_room, Tick::zeroed());
        [cast_slice(bytes_of(&header)), cast_slice(&self.ticks), &tables[..]].concat()
    }
}

/// Fills in what only a cheat's `record` has.
fn describe_cheat(record: &mut PackedEntry, list: &Checklist, index: usize, cheat: &model::Cheat) {
    let kind = match list.any_number_of(index) {
        Some(_) => PackedKind::AnyNumber,
        None if cheat.is_repeatable() => PackedKind::Repeatable,
        None => PackedKind::Single,
    };
    let picks = list.default_choice(index).picks;
    let is_decided = !list.parameters(index).into_iter().any(model::Parameter::needs_pick)
        && list.fits(index, &picks);
    record.kind = kind as u8;
    record.picks = picks.len() as u8;
    record.enables = cheat.enables.into();
    record.switch = list.choices[list.chosen(index)].first().map_or(NO_SWITCH, switch_of);
    record.is_ready = (cheat.origin != Origin::SwitchedOff
        && (is_decided || kind == PackedKind::AnyNumber))
        .into();
}

/// Adds a table to `words`, and returns how many records it has.
fn append<T: Pod>(words: &mut Vec<u32>, table: &[T]) -> u16 {
    let bytes: &[u8] = cast_slice(table);
    let mut padded = vec![0; bytes.len().div_ceil(4)];
    cast_slice_mut(&mut padded)[..bytes.len()].copy_from_slice(bytes);
    words.extend::<Vec<u32>>(padded);
    table.len() as u16
}
