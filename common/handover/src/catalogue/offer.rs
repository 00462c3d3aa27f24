//! Choosing which of a game's cheats go into its catalogue.

use super::layout::{self, CatalogueHeader, SIZE_LIMIT, TICK_LIMIT, Tick};
use super::write::letters;
use alloc::{vec, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_list::{Checklist, Parameter, Values};

/// Copies of a repeatable cheat that a selection has room for, beyond those at launch.
const SPARE_COPIES: usize = 8;

/// What a game would like to have in the in-game menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuOffer {
    /// The combination that opens it.
    pub buttons: Buttons,
    /// What the main menu knows the game by.
    pub game: u32,
    /// Its lists, as [`Armed::new`](crate::Armed::new) gets them.
    pub lists: Vec<OfferedList>,
}

/// One list of an [`MenuOffer`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OfferedList {
    /// The list, and what is on in it.
    pub checklist: Checklist,
    /// What the main menu knows each entry by.
    pub keys: Vec<u32>,
    /// Whether the player wants each taken along before others.
    pub marked: Vec<bool>,
    /// The set of variants that each is in, of which one patch can be on; zero for none.
    pub variants: Vec<u8>,
}

/// The entries that go into a catalogue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Taken {
    /// By list and entry.
    pub entries: Vec<Vec<bool>>,
    /// By list and parameter.
    pub parameters: Vec<Vec<bool>>,
    size: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Size {
    /// Of all but the ticks, at most.
    bytes: usize,
    /// The ticks that could be on at once.
    ticks: usize,
}

impl Size {
    fn total(self) -> usize {
        self.bytes + size_of::<Tick>() * self.ticks.min(TICK_LIMIT)
    }
}

impl MenuOffer {
    /// How many usable cheats the game has.
    pub fn cheat_count(&self) -> usize {
        self.lists.iter().map(|list| list.usable().count()).sum()
    }

    /// The ticks of what is on.
    pub(crate) fn tick_count(&self) -> usize {
        let choices = self.lists.iter().flat_map(|list| &list.checklist.choices);
        choices.map(|choice| choice.picks.len().max(1)).sum()
    }
}

impl OfferedList {
    /// The cheats and patches that have no fault, and need none that has.
    pub(crate) fn usable(&self) -> impl Iterator<Item = usize> {
        let offered = &self.checklist.list;
        offered.wholes().filter(|&whole| {
            let mut parts = offered.parts(whole).peekable();
            parts.peek().is_some() && parts.all(|(part, _)| self.is_sound(part))
        })
    }

    fn is_sound(&self, entry: usize) -> bool {
        let offered = &self.checklist.list;
        let mut cheats = offered.needed_by(entry).chain([entry]);
        cheats.all(|at| offered.entries[at].cheat().is_some_and(|cheat| cheat.fault.is_none()))
    }
}

impl Taken {
    /// The cheats that are on, if a catalogue can hold them.
    pub fn of_choices(offer: &MenuOffer) -> Option<Self> {
        /// Three tables may end inside a word.
        const PADDING: usize = 3 * 3;
        let all_offered = || offer.lists.iter().map(|list| &list.checklist.list);
        let mut taken = Self {
            entries: all_offered().map(|offered| vec![false; offered.entries.len()]).collect(),
            parameters: all_offered()
                .map(|offered| vec![false; offered.parameters.len()])
                .collect(),
            size: Size { bytes: size_of::<CatalogueHeader>() + PADDING, ticks: 0 },
        };
        for (number, list) in offer.lists.iter().enumerate() {
            for choice in &list.checklist.choices {
                taken.take(offer, number, choice.entry, SIZE_LIMIT).then_some(())?;
            }
        }
        (offer.tick_count() <= TICK_LIMIT).then_some(taken)
    }

    /// Adds the marked cheats that fit in `bytes` in all.
    pub fn add_marked(&mut self, offer: &MenuOffer, bytes: usize) {
        for (number, list) in offer.lists.iter().enumerate() {
            for entry in list
                .usable()
                .filter(|&whole| list.marked[list.checklist.span(whole)].contains(&true))
            {
                self.take(offer, number, entry, bytes);
            }
        }
    }

    /// Adds any others that fit in `bytes` in all.
    pub fn add_others(&mut self, offer: &MenuOffer, bytes: usize) {
        for (number, list) in offer.lists.iter().enumerate() {
            for entry in list.usable() {
                self.take(offer, number, entry, bytes);
            }
        }
    }

    /// The most bytes that the catalogue takes.
    pub fn bytes(&self) -> usize {
        self.size.total()
    }

    /// The ticks that it has room for.
    pub fn tick_room(&self) -> usize {
        self.size.ticks.min(TICK_LIMIT)
    }

    /// Whether an entry is taken.
    pub fn has(&self, list: usize, entry: usize) -> bool {
        self.entries[list][entry]
    }

    /// Adds a cheat with all that goes with it, such as the rest of its patch, unless that makes more than `limit` bytes.
    fn take(&mut self, offer: &MenuOffer, list: usize, cheat: usize, limit: usize) -> bool {
        let checklist = &offer.lists[list].checklist;
        let offered = &checklist.list;
        let mut size = self.size;
        let patch = checklist.span(checklist.whole_of(cheat));
        let mut cheats: Vec<_> =
            patch.filter(|&entry| entry == cheat || offer.lists[list].is_sound(entry)).collect();
        // The first cheat of a list brings its heading and its enable code.
        if !self.entries[list].contains(&true) {
            size.bytes += size_of::<layout::PackedList>() + entry_bytes(&offered.identity.title);
            cheats.extend(offered.enable_code());
        }
        for index in 0..cheats.len() {
            cheats.extend(offered.needed_by(cheats[index]));
        }
        let mut entries = Vec::new();
        let mut parameters = Vec::new();
        for entry in cheats.iter().flat_map(|&cheat| checklist.groups(cheat).chain([cheat])) {
            if self.entries[list][entry] || entries.contains(&entry) {
                continue;
            }
            entries.push(entry);
            size.bytes += entry_bytes(&offered.entries[entry].title);
            let Some(cheat) = offered.entries[entry].cheat() else { continue };
            size.bytes += 8 * cheat.lines.len() + 2 * offered.needed_by(entry).count();
            size.bytes += size_of::<layout::PackedReference>() * cheat.references.len();
            let copies = match offered.any_number_of(entry) {
                Some(values) => values.len(),
                None if cheat.is_repeatable() => checklist.chosen(entry).len() + SPARE_COPIES,
                None => 1,
            };
            let own = cheat.parameters();
            if own.len() > usize::from(u8::MAX) {
                return false;
            }
            size.ticks += copies * own.len().max(1);
            for parameter in own {
                if !self.parameters[list][parameter] && !parameters.contains(&parameter) {
                    parameters.push(parameter);
                    size.bytes += parameter_bytes(&offered.parameters[parameter]);
                }
            }
        }
        if size.total() > limit.min(SIZE_LIMIT) {
            return false;
        }
        self.size = size;
        for entry in entries {
            self.entries[list][entry] = true;
        }
        for parameter in parameters {
            self.parameters[list][parameter] = true;
        }
        true
    }
}

fn text_bytes(text: &str) -> usize {
    size_of::<u16>() + letters(text).len()
}

fn entry_bytes(title: &str) -> usize {
    size_of::<layout::PackedEntry>() + text_bytes(title)
}

fn parameter_bytes(parameter: &Parameter) -> usize {
    let mut bytes = size_of::<layout::PackedParameter>() + text_bytes(&parameter.name);
    if let Values::Map(entries) = &parameter.values {
        for entry in entries {
            bytes += text_bytes(&entry.label) + 4 * (1 + parameter.columns.len());
        }
    }
    bytes
}
