//! Opening a game: the one in the drive, one that was played before, or that of a list.

use crate::draw::Note;
use crate::preparing::naming;
use crate::recognise::InsertedDisc;
use crate::state::State;
use alloc::{string::String, vec::Vec};
use ps2cheat_blob::{Blob, BlobError};
use ps2cheat_disc::{Fit, file_name};
use ps2cheat_game::{Game, Hint, KnownDisc, Lineup, Link, ListId, Profile, assemble};

/// What the player is told of saved choices that have changed.
pub const MISSING: &str = "No longer in the list";
pub const UPDATED: &str = "Still on, with new codes";

/// A game to open.
pub enum Wanted {
    Disc,
    /// By its place in [`Saved::games`](ps2cheat_game::Saved::games).
    Recent(usize),
    List(ListId),
}

impl State {
    /// Takes note of what is in the drive.
    pub fn set_disc(&mut self, mut disc: Option<InsertedDisc>) {
        if let Some(InsertedDisc { boot_path, known, lineup }) = &mut disc {
            self.library.complete(known, None);
            *lineup = assemble(&self.library, known);
            if lineup.identity.title.is_empty() {
                lineup.identity.title = file_name(boot_path).into();
            }
        }
        self.disc = disc;
        self.compare_with_disc();
    }

    /// Opens a game with its saved choices, and tells of any that have changed.
    pub fn open(&mut self, wanted: Wanted) -> Result<(), BlobError> {
        let in_drive = self.disc.as_ref().map(|disc| &disc.lineup);
        let lists_in_drive: Vec<_> =
            in_drive.iter().flat_map(|lineup| &lineup.members).map(|member| member.id).collect();
        let (profile, asked) = match (wanted, in_drive) {
            (Wanted::Recent(place), _) => (self.saved.games[place].clone(), None),
            (Wanted::List(id), _) if !lists_in_drive.contains(&id) => {
                let blank = Profile::blank(&self.library.ask(id, Blob::identity));
                (self.profile_for(blank, &[id]), Some(id))
            }
            (_, Some(lineup)) => {
                (self.profile_for(Profile::blank(&lineup.identity), &lists_in_drive), None)
            }
            (_, None) => return Ok(()),
        };
        self.load(&profile, asked)?;
        self.saved.renew(&mut self.game);
        self.baseline = self.game.snapshot();

        let mut missing: Vec<_> = self.game.missing().map(|choice| choice.name()).collect();
        missing.dedup();
        let mut news = naming(MISSING, &missing);
        news.extend(naming(UPDATED, &self.game.updated));
        if !news.is_empty() {
            self.notice = Some(Note::warning(news.join(" ")));
        }
        Ok(())
    }

    /// What is remembered of the game that `blank` names and that has `lists`, or else `blank` itself. A game
    /// that was played before its serial was known is given that serial.
    fn profile_for(&mut self, blank: Profile, lists: &[ListId]) -> Profile {
        let shares_a_list = |known: &Profile| {
            let mut kept = known.links.iter().filter(|(_, link)| *link != Link::Removed);
            (known.serial.is_none() || blank.serial.is_none())
                && kept.any(|(key, _)| lists.iter().any(|&id| self.library.is_named(id, key)))
        };
        let games = &self.saved.games;
        let same = games.iter().position(|known| known.is_same_game(&blank));
        let Some(place) = same.or_else(|| games.iter().position(shares_a_list)) else {
            return blank;
        };
        let known = &mut self.saved.games[place];
        if blank.serial.is_some() && !lists.is_empty() {
            known.title = blank.title;
            known.serial = blank.serial;
        }
        Profile { checksum: blank.checksum.or(known.checksum), ..known.clone() }
    }

    /// Adds a list to the open game, or takes one out. After a failure the game is as it was.
    pub fn link(&mut self, id: ListId, link: Link) -> Result<(), BlobError> {
        self.saved.remember(&mut self.game);
        let before = self.saved.games[0].clone();
        self.saved.games[0].set_link(self.library.key(id), link);
        let result = self.load(&self.saved.games[0].clone(), None);
        if result.is_err() {
            self.saved.games[0] = before.clone();
            self.load(&before, None)?;
        }
        result
    }

    fn load(&mut self, profile: &Profile, asked: Option<ListId>) -> Result<(), BlobError> {
        // The game before may be large, so it goes first.
        self.game = Game::default();
        self.game = self.game_of(profile, asked)?;
        self.compare_with_disc();
        Ok(())
    }

    /// The game of `profile` with its choices switched on, and with the list that the player `asked` for.
    pub fn game_of(&self, profile: &Profile, asked: Option<ListId>) -> Result<Game, BlobError> {
        let mut game = self.lineup_of(profile, asked).open(&self.library)?;
        game.recall(&self.saved);
        Ok(game)
    }

    /// The lists of that game.
    pub fn lineup_of(&self, profile: &Profile, asked: Option<ListId>) -> Lineup {
        let mut disc = match &self.disc {
            Some(disc) if profile.is_for(&disc.lineup.identity) => disc.known.clone(),
            _ => {
                let Profile { serial, checksum, .. } = *profile;
                let mut disc = KnownDisc { serial, checksum, ..KnownDisc::default() };
                self.library.complete(&mut disc, asked);
                disc
            }
        };
        disc.title = String::from(&profile.title);
        // If the disc has not been read to its end, it is taken for the revision that was played last.
        disc.checksum = disc.checksum.or(profile.checksum);
        for (key, link) in &profile.links {
            let hint = match link {
                Link::Matched if key.serial.is_some() => continue,
                Link::Matched => Hint::Fits,
                Link::Added => Hint::Added,
                Link::Removed => Hint::Removed,
            };
            // Namesakes have one key, and the player has just said which is meant.
            if asked.is_none_or(|asked| self.library.key(asked) != *key) {
                disc.hints.extend(self.library.find(key).into_iter().map(|id| (id, hint)));
            }
        }
        disc.hints.extend(asked.map(|id| (id, Hint::Added)));
        assemble(&self.library, &disc)
    }

    /// Notes how each of the open game's lists fits the disc in the drive, which may be another game's.
    fn compare_with_disc(&mut self) {
        for list in &mut self.game.lists {
            let Some((disc, id)) = self.disc.as_ref().zip(list.id) else {
                list.fit = Fit::default();
                continue;
            };
            let member = disc.lineup.members.iter().find(|member| member.id == id);
            list.fit = member.map_or_else(|| disc.known.fit(&list.identity), |own| own.fit.clone());
        }
    }
}
