//! Holding many lists in little memory until they are written.

use alloc::{borrow::Cow, string::String, vec::Vec};
use ps2cheat_engine::Line;
use ps2cheat_list::{Cheat, CheatList, Entry, FoundIn, Group, Identity, Item, Origin};

/// A list that a blob can be made of.
pub trait Listed: Send + Sync {
    /// Which list it is.
    fn identity(&self) -> &Identity;
    /// How many cheats it has.
    fn cheat_count(&self) -> usize;
    /// Its [`CheatList::size`].
    fn size(&self) -> usize;
    /// All of it.
    fn open(&self) -> Cow<'_, CheatList>;
    /// Changes it.
    fn edit<T>(&mut self, change: impl FnOnce(&mut CheatList) -> T) -> T;
    /// All of its text but its own title, in any order.
    fn texts(&self) -> impl Iterator<Item = &str>;
    /// The lines of its cheats, in any order.
    fn lines(&self) -> impl Iterator<Item = &Line>;
}

impl Listed for CheatList {
    fn identity(&self) -> &Identity {
        &self.identity
    }

    fn cheat_count(&self) -> usize {
        self.cheats().count()
    }

    fn size(&self) -> usize {
        CheatList::size(self)
    }

    fn open(&self) -> Cow<'_, CheatList> {
        Cow::Borrowed(self)
    }

    fn edit<T>(&mut self, change: impl FnOnce(&mut CheatList) -> T) -> T {
        change(self)
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        CheatList::texts(self)
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.cheats().flat_map(|(_, cheat)| &cheat.lines)
    }
}

/// A list, which may be packed into a fifth of its memory.
pub struct Stored {
    /// If it is packed, only the entries that are more than a title and lines.
    list: CheatList,
    packed: Option<Packed>,
}

/// The plain entries of a list, end to end.
#[derive(Default)]
struct Packed {
    /// One for every entry.
    rows: Vec<StoredRow>,
    titles: String,
    lines: Vec<Line>,
    cheat_count: usize,
    size: usize,
}

#[derive(Clone, Copy)]
enum StoredRow {
    /// A cheat, or a heading if it has no lines.
    Plain { depth: u8, title_length: u16, line_count: u16 },
    /// The next of the entries that were left as they are.
    Other,
}

impl StoredRow {
    fn of(entry: &Entry) -> Option<Self> {
        let line_count = match &entry.item {
            Item::Group(group) if *group == Group::default() => 0,
            Item::Cheat(cheat) if is_only_lines(cheat) => cheat.lines.len().try_into().ok()?,
            _ => return None,
        };
        let title_length = entry.title.len().try_into().ok()?;
        let is_bare =
            entry.note.is_empty() && entry.author.is_empty() && entry.found_in == FoundIn::LIST;
        is_bare.then_some(Self::Plain { depth: entry.depth, title_length, line_count })
    }
}

/// Whether `cheat` has lines, and nothing else.
fn is_only_lines(cheat: &Cheat) -> bool {
    let Cheat { lines, references, unread, needs, fault, enables, origin, pcsx2_lines } = cheat;
    !lines.is_empty()
        && references.is_empty()
        && unread.is_empty()
        && needs.is_empty()
        && fault.is_none()
        && !enables
        && *origin == Origin::Titled
        && pcsx2_lines.is_empty()
}

impl From<CheatList> for Stored {
    /// `list` as it is.
    fn from(list: CheatList) -> Self {
        Self { list, packed: None }
    }
}

impl From<Stored> for CheatList {
    fn from(stored: Stored) -> Self {
        if stored.packed.is_some() { stored.open().into_owned() } else { stored.list }
    }
}

impl Stored {
    /// `list`, packed.
    pub fn pack(mut list: CheatList) -> Self {
        let mut packed =
            Packed { cheat_count: list.cheat_count(), size: list.size(), ..Packed::default() };
        packed.rows.reserve_exact(list.entries.len());
        packed.titles.reserve_exact(list.entries.iter().map(|entry| entry.title.len()).sum());
        packed.lines.reserve_exact(list.lines().count());
        for entry in core::mem::take(&mut list.entries) {
            let Some(row) = StoredRow::of(&entry) else {
                packed.rows.push(StoredRow::Other);
                list.entries.push(entry);
                continue;
            };
            packed.rows.push(row);
            packed.titles.push_str(&entry.title);
            packed.lines.extend_from_slice(entry.cheat().map_or(&[], |cheat| &cheat.lines));
        }
        list.entries.shrink_to_fit();
        Self { list, packed: Some(packed) }
    }
}

impl Packed {
    /// Each row with its title and lines, which are empty for [`StoredRow::Other`].
    fn rows(&self) -> impl Iterator<Item = (StoredRow, &str, &[Line])> {
        let mut titles = self.titles.as_str();
        let mut lines = self.lines.as_slice();
        self.rows.iter().map(move |&row| {
            let StoredRow::Plain { title_length, line_count, .. } = row else {
                return (row, "", &[][..]);
            };
            let title;
            let own;
            (title, titles) = titles.split_at(title_length.into());
            (own, lines) = lines.split_at(line_count.into());
            (row, title, own)
        })
    }
}

impl Listed for Stored {
    fn identity(&self) -> &Identity {
        &self.list.identity
    }

    fn cheat_count(&self) -> usize {
        self.packed.as_ref().map_or_else(|| self.list.cheat_count(), |packed| packed.cheat_count)
    }

    fn size(&self) -> usize {
        self.packed.as_ref().map_or_else(|| self.list.size(), |packed| packed.size)
    }

    fn open(&self) -> Cow<'_, CheatList> {
        let Some(packed) = &self.packed else { return Cow::Borrowed(&self.list) };
        let mut others = self.list.entries.iter().cloned();
        let mut entries = Vec::with_capacity(packed.rows.len());
        for (row, title, lines) in packed.rows() {
            let StoredRow::Plain { depth, .. } = row else {
                entries.extend(others.next());
                continue;
            };
            let item = match lines {
                [] => Item::Group(Group::default()),
                _ => Item::Cheat(Cheat { lines: lines.into(), ..Cheat::default() }),
            };
            entries.push(Entry::new(title, depth, item));
        }
        let CheatList { identity, parameters, .. } = &self.list;
        Cow::Owned(CheatList {
            identity: identity.clone(),
            parameters: parameters.clone(),
            entries,
        })
    }

    fn edit<T>(&mut self, change: impl FnOnce(&mut CheatList) -> T) -> T {
        if self.packed.is_none() {
            return change(&mut self.list);
        }
        let mut list = self.open().into_owned();
        let result = change(&mut list);
        *self = Self::pack(list);
        result
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        let titles = self.packed.iter().flat_map(Packed::rows).map(|(_, title, _)| title);
        self.list.texts().chain(titles)
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.list.lines().chain(self.packed.iter().flat_map(|packed| &packed.lines))
    }
}
