//! The games of a [`Library`]. [`assemble`] makes each of them, from what is known of its disc.

mod attribution;
mod catalogue;
pub(crate) mod index;
pub(crate) mod likeness;
mod menu_rows;
mod owned;
mod releases;
pub(crate) mod title;

pub use catalogue::TitleIndex;
pub use owned::{OwnedCopy, OwnedDisc};

use crate::Library;
use index::ListIndex;
use ps2cheat_blob::Listed;
use ps2cheat_game::{
    CheatCount, Game, Hint, KnownDisc, Lineup, ListId, Lists, Member, Saved, assemble,
};
use ps2cheat_list::{CheatList, Identity};
use std::borrow::Cow;
use std::convert::Infallible;

/// One of the user's discs, or without those a disc that some list is for.
#[derive(Clone, Debug)]
pub struct LibraryGame {
    /// Its lists.
    pub lineup: Lineup,
    /// The user's copy, if there is one.
    pub copy: Option<OwnedCopy>,
}

impl<L: Listed> Lists for Library<L> {
    type Error = Infallible;

    fn naming(&self, disc: &KnownDisc) -> Vec<ListId> {
        self.index.naming(disc)
    }

    fn identity(&self, list: ListId) -> Cow<'_, Identity> {
        Cow::Borrowed(self.lists[list.0].identity())
    }

    fn has_cheats(&self, list: ListId) -> bool {
        self.index.has_cheats(list)
    }

    fn read(&self, list: ListId) -> Result<Cow<'_, CheatList>, Infallible> {
        Ok(self.lists[list.0].open())
    }
}

impl<L: Listed> Library<L> {
    /// Works out its games from the lists alone.
    pub(crate) fn find_games(&mut self) {
        self.index = ListIndex::of(&self.lists);
        let game = |lineup| LibraryGame { lineup, copy: None };
        self.set_games(releases::games_of(self).into_iter().map(game).collect());
        self.summary.games = self.games.len();
    }

    /// Puts `games` in the order of their first lists. Discs without a list come last.
    fn set_games(&mut self, mut games: Vec<LibraryGame>) {
        let first_list = |game: &LibraryGame| game.lineup.members.iter().map(|list| list.id).min();
        games.sort_by_cached_key(|game| first_list(game).unwrap_or(ListId(usize::MAX)));
        self.games = games;
    }

    /// The game of `lineup`, with nothing ticked.
    pub fn open(&self, lineup: &Lineup) -> Game {
        let Ok(game) = lineup.open(self);
        game
    }

    /// The game of `lineup` with its ticks from `saved`, unless that has no choice for it.
    pub fn recall(&self, lineup: &Lineup, saved: &Saved) -> Option<Game> {
        let mut game = saved.may_have_choices_for(lineup, self).then(|| self.open(lineup))?;
        game.recall(saved);
        Some(game)
    }

    /// The cheats of a game.
    pub fn count(&self, lineup: &Lineup) -> CheatCount {
        let Ok(count) = lineup.count(self);
        count
    }

    /// What a search finds a game by: its serial and the titles of its lists.
    pub fn searched_text(&self, lineup: &Lineup) -> String {
        let mut text = lineup.identity.serial.map(|serial| serial.to_string()).unwrap_or_default();
        let lists = lineup.members.iter().map(|member| self.lists[member.id.0].identity());
        for identity in lists.chain([&lineup.identity]) {
            text += " ";
            text += &identity.title;
        }
        text
    }

    /// The address and the word of every list's master codes.
    pub fn master_codes(&self) -> impl Iterator<Item = [u32; 2]> {
        self.index.master_codes()
    }

    /// The game of a `disc` that has turned up, with what the library knows of its serial.
    pub fn game_of(&self, mut disc: KnownDisc) -> Lineup {
        for LibraryGame { lineup, .. } in &self.games {
            let known = &lineup.identity;
            if disc.serial.is_none() || known.serial != disc.serial {
                continue;
            }
            let is_its_revision =
                disc.fit(&Identity { hooks: Vec::new(), ..known.clone() }).is_proven();
            if disc.title.is_empty() || is_its_revision {
                disc.title.clone_from(&known.title);
            }
            for member in self.attributed(lineup).filter(|_| is_its_revision) {
                let hint = if member.is_unproven { Hint::Unproven } else { Hint::Fits };
                disc.hints.push((member.id, hint));
            }
        }
        assemble(self, &disc)
    }

    /// The lists of a game of which its serial does not tell all.
    fn attributed<'a>(&'a self, game: &'a Lineup) -> impl Iterator<Item = &'a Member> {
        game.members.iter().filter(|member| {
            let serial = self.identity(member.id).serial;
            member.is_unproven || serial.is_none() || serial != game.identity.serial
        })
    }
}

impl Library {
    /// Makes `games` its games, and leaves only their lists.
    pub(crate) fn keep(&mut self, mut games: Vec<LibraryGame>) {
        let members = games.iter().flat_map(|game| &game.lineup.members);
        let mut kept: Vec<_> = members.map(|member| member.id).collect();
        kept.sort_unstable();
        kept.dedup();
        for LibraryGame { lineup, .. } in &mut games {
            lineup.other_revisions.clear();
            for Member { id, .. } in &mut lineup.members {
                *id = ListId(kept.partition_point(|other| other < id));
            }
        }
        self.lists = kept.iter().map(|id| std::mem::take(&mut self.lists[id.0])).collect();
        self.index = ListIndex::of(&self.lists);
        self.set_games(games);
        self.recount();
    }
}
