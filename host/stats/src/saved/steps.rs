//! The steps of a search.

use crate::survey::warn_of_unknown;
use crate::{
    Bounds, Clue, NotANumber, Pattern, Result, SavedSearch, Search, SearchError, SearchOrigin,
    SearchedFile, Shown, StatCandidate, StatKind, StatTarget, TargetSource,
};
use ps2cheat_files::{Observer, Tone, ensure};
use ps2cheat_list::counted;
use std::mem::take;
use std::str::FromStr;

/// What a search can start from.
pub enum First {
    /// A stat whose value the game does not show.
    Unknown,
    /// The number that it shows.
    Number(Shown),
    /// Limits to that.
    Within(Bounds),
    /// Text or bytes.
    Pattern(Pattern),
}

/// What a later look shows.
pub enum Later {
    /// Something about the number.
    Test(Clue),
    /// Text or bytes.
    Pattern(Pattern),
}

impl FromStr for First {
    type Err = NotANumber;

    fn from_str(text: &str) -> Result<Self, NotANumber> {
        match text.parse() {
            _ if text.eq_ignore_ascii_case("unknown") => Ok(Self::Unknown),
            Ok(Clue::Within(bounds)) => Ok(Self::Within(bounds)),
            _ => text.parse().map(Self::Number),
        }
    }
}

impl SavedSearch {
    /// Starts a new search of `source`, for these `kinds` or else for all.
    pub fn begin(
        &self,
        first: First,
        kinds: &[StatKind],
        source: &TargetSource,
        observer: &dyn Observer,
    ) -> Result<Search> {
        self.check_no_trial()?;
        let mut target = StatTarget::open(source, observer)?;
        let origin = target.origin.clone();
        let files = Vec::from_iter((0..target.named).map(|index| contents(&mut target, index)));
        let mut search = match first {
            First::Unknown => Search::start(origin, files, None, kinds),
            First::Number(shown) => Search::start(origin, files, Some(shown), kinds),
            First::Within(bounds) => Search::within(origin, files, bounds, kinds),
            First::Pattern(pattern) => Search::for_pattern(origin, files, &pattern)?,
        };
        target.finish_step(&mut search);
        ensure!(!search.is_empty(), SearchError::NothingFound);
        self.start(&search)?;
        Ok(search)
    }

    /// Keeps the candidates that fit a look at `source`, or else at what was looked at last.
    pub fn narrow(
        &self,
        later: Later,
        source: Option<TargetSource>,
        observer: &dyn Observer,
    ) -> Result<Search> {
        self.check_no_trial()?;
        let search = self.search()?;
        match later {
            Later::Test(Clue::Changed | Clue::Unchanged) => {}
            Later::Test(_) => ensure!(!search.is_for_pattern(), SearchError::ForPattern),
            Later::Pattern(_) => ensure!(search.is_for_pattern(), SearchError::ForNumber),
        }
        let (mut target, places) = StatTarget::follow(&search, source, observer)?;
        if let gone @ 1.. = places.iter().filter(|place| place.is_none()).count() {
            let files = counted(gone, "file");
            observer.tell(Tone::Note, &format!("{files} with candidates had no counterpart here"));
        }
        let files = places.into_iter().map(|place| Some(contents(&mut target, place?))).collect();
        let origin = merged(&search.origin, target.origin.clone());
        let mut search = match later {
            Later::Pattern(pattern) => search.narrow_to_pattern(&pattern, origin, files),
            Later::Test(test) => search.narrow(Some(test), origin, files),
        };
        target.finish_step(&mut search);
        ensure!(!search.is_empty(), SearchError::NothingFits);
        self.add(&search)?;
        warn_of_unknown(&search, observer);
        Ok(search)
    }
}

/// A file for a search to own. Memory is too large to copy, and is not needed again.
fn contents(target: &mut StatTarget, index: usize) -> SearchedFile {
    let file = &mut target.files[index];
    if target.origin.is_memory { take(file) } else { file.clone() }
}

/// The `later` origin, with what only the `earlier` knew of the game.
pub(super) fn merged(earlier: &SearchOrigin, mut later: SearchOrigin) -> SearchOrigin {
    for (known, new) in [(&earlier.serial, &mut later.serial), (&earlier.title, &mut later.title)] {
        if new.is_empty() {
            new.clone_from(known);
        }
    }
    later.checksum = later.checksum.or(earlier.checksum);
    later
}

/// Fails if `search` has found text or bytes, which no stat or cheat can stand for.
pub fn check_is_for_number(search: &Search) -> Result<()> {
    ensure!(!search.is_for_pattern(), SearchError::NeedsNumber);
    Ok(())
}

/// The candidates, if they are at most `limit`.
pub fn few(search: &Search, limit: usize, purpose: &'static str) -> Result<Vec<StatCandidate>> {
    check_is_for_number(search)?;
    let candidates = search.candidates().ok().filter(|all| all.len() <= limit);
    Ok(candidates.ok_or(SearchError::TooMany { purpose, limit })?)
}
