//! Holding many games in little memory until they are written.

use crate::{Cheat, Entry, Game, Group, Identity, Item};
use alloc::{borrow::Cow, string::String, vec::Vec};
use ps2cheat_engine::Line;

/// A list that a blob can be made of.
pub trait Listed: Send + Sync {
    /// Which game it is.
    fn identity(&self) -> &Identity;
    /// How many cheats it has.
    fn cheat_count(&self) -> usize;
    /// Its [`Game::size`].
    fn size(&self) -> usize;
    /// All of it.
    fn open(&self) -> Cow<'_, Game>;
    /// Changes it.
    fn edit<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T;
    /// All of its text but its own title, in any order.
    fn texts(&self) -> impl Iterator<Item = &str>;
    /// The lines of its cheats, in any order.
    fn lines(&self) -> impl Iterator<Item = &Line>;
}

impl Listed for Game {
    fn identity(&self) -> &Identity {
        &self.identity
    }

    fn cheat_count(&self) -> usize {
        self.cheats().count()
    }

    fn size(&self) -> usize {
        Game::size(self)
    }

    fn open(&self) -> Cow<'_, Game> {
        Cow::Borrowed(self)
    }

    fn edit<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        change(self)
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        Game::texts(self)
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.cheats().flat_map(|(_, cheat)| &cheat.lines)
    }
}

/// A game, which may be packed into a fifth of its memory.
pub struct Stored {
    /// If it is packed, only the entries that are more than a title and lines.
    game: Game,
    packed: Option<Packed>,
}

/// The plain entries of a game, end to end.
#[derive(Default)]
struct Packed {
    /// One for every entry.
    rows: Vec<Row>,
    titles: String,
    lines: Vec<Line>,
    cheat_count: usize,
    size: usize,
}

#[derive(Clone, Copy)]
enum Row {
    /// A cheat, or a heading if it has no lines.
    Plain { depth: u8, title_length: u16, line_count: u16 },
    /// The next of the entries that were left as they are.
    Other,
}

impl Row {
    fn of(entry: &Entry) -> Option<Self> {
        let line_count = match &entry.item {
            Item::Group(group) if *group == Group::default() => 0,
            Item::Cheat(cheat) if cheat.is_only_lines() => cheat.lines.len().try_into().ok()?,
            _ => return None,
        };
        let title_length = entry.title.len().try_into().ok()?;
        let is_bare = entry.note.is_empty() && entry.author.is_empty();
        is_bare.then_some(Self::Plain { depth: entry.depth, title_length, line_count })
    }
}

impl Cheat {
    /// Whether it has lines, and nothing else.
    fn is_only_lines(&self) -> bool {
        let Self { lines, references, unread, needs, fault, enables, origin, pcsx2_lines } = self;
        !lines.is_empty()
            && references.is_empty()
            && unread.is_empty()
            && needs.is_empty()
            && fault.is_none()
            && !enables
            && *origin == crate::Origin::Titled
            && pcsx2_lines.is_empty()
    }
}

impl From<Game> for Stored {
    /// `game` as it is.
    fn from(game: Game) -> Self {
        Self { game, packed: None }
    }
}

impl From<Stored> for Game {
    fn from(stored: Stored) -> Self {
        if stored.packed.is_some() { stored.open().into_owned() } else { stored.game }
    }
}

impl Stored {
    /// `game`, packed.
    pub fn pack(mut game: Game) -> Self {
        let mut packed =
            Packed { cheat_count: game.cheat_count(), size: game.size(), ..Packed::default() };
        packed.rows.reserve_exact(game.entries.len());
        packed.titles.reserve_exact(game.entries.iter().map(|entry| entry.title.len()).sum());
        packed.lines.reserve_exact(game.lines().count());
        for entry in core::mem::take(&mut game.entries) {
            let Some(row) = Row::of(&entry) else {
                packed.rows.push(Row::Other);
                game.entries.push(entry);
                continue;
            };
            packed.rows.push(row);
            packed.titles.push_str(&entry.title);
            packed.lines.extend_from_slice(entry.cheat().map_or(&[], |cheat| &cheat.lines));
        }
        game.entries.shrink_to_fit();
        Self { game, packed: Some(packed) }
    }
}

impl Packed {
    /// Each row with its title and lines, which are empty for [`Row::Other`].
    fn rows(&self) -> impl Iterator<Item = (Row, &str, &[Line])> {
        let mut titles = self.titles.as_str();
        let mut lines = self.lines.as_slice();
        self.rows.iter().map(move |&row| {
            let Row::Plain { title_length, line_count, .. } = row else {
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
        &self.game.identity
    }

    fn cheat_count(&self) -> usize {
        self.packed.as_ref().map_or_else(|| self.game.cheat_count(), |packed| packed.cheat_count)
    }

    fn size(&self) -> usize {
        self.packed.as_ref().map_or_else(|| self.game.size(), |packed| packed.size)
    }

    fn open(&self) -> Cow<'_, Game> {
        let Some(packed) = &self.packed else { return Cow::Borrowed(&self.game) };
        let mut others = self.game.entries.iter().cloned();
        let mut entries = Vec::with_capacity(packed.rows.len());
        for (row, title, lines) in packed.rows() {
            let Row::Plain { depth, .. } = row else {
                entries.extend(others.next());
                continue;
            };
            let item = match lines {
                [] => Item::Group(Group::default()),
                _ => Item::Cheat(Cheat { lines: lines.into(), ..Cheat::default() }),
            };
            entries.push(Entry::new(title, depth, item));
        }
        let Game { identity, parameters, .. } = &self.game;
        Cow::Owned(Game { identity: identity.clone(), parameters: parameters.clone(), entries })
    }

    fn edit<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        if self.packed.is_none() {
            return change(&mut self.game);
        }
        let mut game = self.open().into_owned();
        let result = change(&mut game);
        *self = Self::pack(game);
        result
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        let titles = self.packed.iter().flat_map(Packed::rows).map(|(_, title, _)| title);
        self.game.texts().chain(titles)
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.game.lines().chain(self.packed.iter().flat_map(|packed| &packed.lines))
    }
}
