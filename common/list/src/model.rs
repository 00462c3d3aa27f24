//! A cheat list, whatever format it came from.

use crate::size;
use crate::{FoundIn, MapEntry, Parameter, Serial, Values};
use alloc::{string::String, vec::Vec};
use ps2cheat_engine::{Hook, Line, Placement, Reference};

/// What tells one list from another, and which disc it is for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// The game's name.
    pub title: String,
    /// The disc's serial number.
    pub serial: Option<Serial>,
    /// PCSX2's checksum of the boot ELF.
    pub checksum: Option<u32>,
    /// The list's master codes.
    pub hooks: Vec<Hook>,
}

/// One game's list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CheatList {
    /// Which game it is.
    pub identity: Identity,
    /// The value maps and number ranges that its cheats refer to.
    pub parameters: Vec<Parameter>,
    /// Its groups and cheats, in list order.
    pub entries: Vec<Entry>,
}

/// A row of a list. A group holds the deeper entries that follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name, which need not be unique.
    pub title: String,
    /// How many groups it is in.
    pub depth: u8,
    /// A remark for the player, or empty.
    pub note: String,
    /// Who made it, or empty.
    pub author: String,
    /// Where it is from. Only patches say.
    pub found_in: FoundIn,
    /// What it is.
    pub item: Item,
}

/// The two kinds of entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// A heading.
    Group(Group),
    /// Something to switch on.
    Cheat(Cheat),
}

/// A heading, which may have nothing under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Group {
    /// Whether at most one of its cheats may be on.
    pub exclusive: bool,
    /// Whether its cheats are the parts of one patch, so that one tick or its name turns them all on.
    pub together: bool,
}

/// Lines that are switched on together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cheat {
    /// The lines, with zeros where references go.
    pub lines: Vec<Line>,
    /// The places that take a parameter's value, in line order.
    pub references: Vec<Reference>,
    /// Source lines that could not be turned into [`Self::lines`].
    pub unread: Vec<Unread>,
    /// The cheats that go on with it, by their index in [`CheatList::entries`]. Each is usable, and has no
    /// parameter without a default.
    pub needs: Vec<usize>,
    /// Why it cannot be used.
    pub fault: Option<String>,
    /// Whether it is the list's enable code, which goes on with any other cheat of the list.
    pub enables: bool,
    /// How it stood in its list.
    pub origin: Origin,
    /// Lines of a pnach that only PCSX2 understands, each with its line feed. If there are patches
    /// among them, they are the whole cheat as PCSX2 should have it.
    pub pcsx2_lines: String,
}

/// How a cheat stood in its list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Under a title.
    #[default]
    Titled,
    /// As all the patches of a list that has no titles. Its title is taken from a comment.
    Untitled,
    /// In comments, which is how its author switched it off. It goes on only when chosen by itself.
    SwitchedOff,
}

/// A source line kept as text, so that a faulty cheat loses nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    /// How many readable lines come before it.
    pub position: usize,
    /// The line as written.
    pub text: String,
}

impl Entry {
    /// An entry with no note or author.
    pub fn new(title: impl Into<String>, depth: u8, item: Item) -> Self {
        let (note, author, found_in) = Default::default();
        Self { title: title.into(), depth, note, author, found_in, item }
    }

    /// What it adds to [`CheatList::size`].
    pub fn size(&self) -> usize {
        let own = size::ENTRY + self.title.len() + self.note.len() + self.author.len();
        let Some(cheat) = self.cheat() else { return own };
        let items =
            cheat.lines.len() + cheat.references.len() + cheat.unread.len() + cheat.needs.len();
        own + size::ITEM * items + cheat.texts().map(str::len).sum::<usize>()
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        let own = [&self.title, &self.note, &self.author].map(String::as_str);
        own.into_iter().chain(self.cheat().into_iter().flat_map(Cheat::texts))
    }

    /// The cheat, unless this is a group.
    pub fn cheat(&self) -> Option<&Cheat> {
        match &self.item {
            Item::Cheat(cheat) => Some(cheat),
            Item::Group(_) => None,
        }
    }
}

impl Item {
    /// Whether it is a group that one tick turns on.
    pub fn goes_on_together(&self) -> bool {
        matches!(self, Self::Group(group) if group.together)
    }
}

impl Cheat {
    /// The parameters it refers to, each once, in order of first use.
    pub fn parameters(&self) -> Vec<usize> {
        let mut parameters = Vec::new();
        for reference in &self.references {
            if !parameters.contains(&reference.parameter) {
                parameters.push(reference.parameter);
            }
        }
        parameters
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        let unread = self.unread.iter().map(|line| &line.text);
        unread.chain(&self.fault).chain([&self.pcsx2_lines]).map(String::as_str)
    }

    /// The settings of PCSX2's display that go with it, such as `gsaspectratio=16:9`.
    pub fn display_settings(&self) -> impl Iterator<Item = &str> {
        self.pcsx2_lines.lines().filter(|line| line.starts_with("gs"))
    }

    /// Whether a parameter picks its address, so that it can be on several times.
    pub fn is_repeatable(&self) -> bool {
        let is_record = |r: &Reference| matches!(r.placement, Placement::Record { .. });
        self.references.iter().any(is_record)
    }
}

impl CheatList {
    /// Each cheat with its index in [`Self::entries`].
    pub fn cheats(&self) -> impl Iterator<Item = (usize, &Cheat)> {
        let entries = self.entries.iter().enumerate();
        entries.filter_map(|(index, entry)| Some((index, entry.cheat()?)))
    }

    /// The values of the cheat at `entry`, if any number of them can be on: it is repeatable, and has
    /// one map and nothing else to pick. Each value that is on is a [`Choice`](crate::Choice).
    pub fn any_number_of(&self, entry: usize) -> Option<&[MapEntry]> {
        let cheat = self.entries.get(entry)?.cheat()?;
        let index = cheat.references.first()?.parameter;
        let is_alone = cheat.references.iter().all(|reference| reference.parameter == index);
        match &self.parameters[index].values {
            Values::Map(entries) if is_alone && cheat.is_repeatable() => Some(entries),
            _ => None,
        }
    }

    /// Roughly the bytes of memory that it takes on the console, and the work of opening it.
    pub fn size(&self) -> usize {
        let values = self.parameters.iter().map(|parameter| match &parameter.values {
            Values::Map(entries) => {
                1 + entries.len() + parameter.columns.len() * entries.len().div_ceil(size::CELLS)
            }
            Values::Range(_) => 1,
        });
        let text: usize = self.parameter_texts().map(str::len).sum();
        size::ITEM * values.sum::<usize>()
            + text
            + self.entries.iter().map(Entry::size).sum::<usize>()
    }

    /// All of its text but its own title.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.parameter_texts().chain(self.entries.iter().flat_map(Entry::texts))
    }

    fn parameter_texts(&self) -> impl Iterator<Item = &str> {
        let texts = self.parameters.iter().flat_map(|parameter| {
            let entries =
                if let Values::Map(entries) = &parameter.values { &entries[..] } else { &[] };
            entries.iter().map(|entry| &entry.label).chain([&parameter.name])
        });
        texts.map(String::as_str)
    }

    /// The entries that the group `index` holds.
    pub fn members(&self, index: usize) -> core::ops::Range<usize> {
        let depth = self.entries[index].depth;
        let deeper = self.entries[index + 1..].iter().take_while(|entry| entry.depth > depth);
        index + 1..index + 1 + deeper.count()
    }
}
