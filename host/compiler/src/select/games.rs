//! Finding the games that the user names.

use super::near::{Closeness, Guess, Lookup, Nameable};
use super::{Candidates, Named, SelectError};
use crate::Library;
use crate::collection::likeness::Likeness;
use crate::collection::title::{Region, Title};
use ps2cheat_game::{ListId, Lists, Member};
use ps2cheat_list::{CheatList, Identity, Serial};

/// What one name stands for: a game, the revisions of a disc, or the games that one list is in.
#[derive(Default)]
pub struct NamedGames {
    /// Their indices in [`Library::games`].
    pub games: Vec<usize>,
    /// The lists that have the name as their title, in order.
    pub lists: Vec<ListId>,
}

impl NamedGames {
    /// The games that have any of `lists`. One that they are proven for comes before any other.
    fn of_lists(library: &Library, lists: Vec<ListId>) -> Self {
        let having = |is_unproven: bool| {
            let is_named = |member: &Member| {
                member.is_unproven == is_unproven && lists.binary_search(&member.id).is_ok()
            };
            let mut games: Vec<_> = (0..library.games.len()).collect();
            games.retain(|&game| library.games[game].lineup.members.iter().any(is_named));
            games
        };
        let games = Some(having(false)).filter(|games| !games.is_empty());
        Self { games: games.unwrap_or_else(|| having(true)), lists }
    }

    /// Whether they are all revisions of one disc.
    pub fn are_one_disc(&self, library: &Library) -> bool {
        let serial = |game: usize| library.games[game].lineup.identity.serial;
        self.games
            .windows(2)
            .all(|pair| serial(pair[0]).is_some() && serial(pair[0]) == serial(pair[1]))
    }

    /// The games, for the user to choose from.
    pub fn candidates(&self, library: &Library) -> Candidates {
        Candidates::new(self.games.iter().copied(), |game| describe(library, game))
    }
}

fn describe(library: &Library, game: usize) -> String {
    describe_game(&library.games[game].lineup.identity)
}

/// The game that needs no name, as no other has cheats.
pub fn only_game(library: &Library) -> Result<NamedGames, SelectError> {
    let mut only = NamedGames { games: (0..library.games.len()).collect(), lists: Vec::new() };
    keep_those_with_cheats(&mut only.games, |game| library.games[game].lineup.has_cheats(library));
    let lists_with_cheats = (0..library.lists.len()).filter(|&id| library.has_cheats(ListId(id)));
    if only.are_one_disc(library) || lists_with_cheats.count() == 1 {
        return Ok(only);
    }
    Err(SelectError::GameNeeded(only.candidates(library)))
}

/// A pack of master codes has a list without cheats for nearly every game.
fn keep_those_with_cheats(indices: &mut Vec<usize>, has_cheats: impl Fn(usize) -> bool) {
    if indices.iter().any(|&index| has_cheats(index)) {
        indices.retain(|&index| has_cheats(index));
    }
}

/// The lists that have `wanted` as their title or their disc, if it names one game.
pub fn named_lists(library: &Library, wanted: &str) -> Vec<ListId> {
    let named = games_named(library, wanted, &mut Vec::new()).unwrap_or_default();
    if !named.lists.is_empty() || wanted.starts_with('@') {
        return named.lists;
    }
    let members = named.games.iter().flat_map(|&game| &library.games[game].lineup.members);
    members.filter(|member| !member.is_unproven).map(|member| member.id).collect()
}

/// What `wanted` stands for: `@` and a number, a serial, a checksum, both of those, or the title of a list.
pub fn games_named(
    library: &Library,
    wanted: &str,
    guesses: &mut Vec<Guess>,
) -> Result<NamedGames, SelectError> {
    let serial = Serial::parse(wanted).map(|serial| serial.to_string());
    let wanted = serial.as_deref().unwrap_or(wanted);
    let identities = || library.games.iter().map(|game| &game.lineup.identity);
    let games = Closeness::surely(&Nameable::each(identities().map(disc_names)), wanted);
    if !games.is_empty() {
        return Ok(NamedGames { games, lists: Vec::new() });
    }

    let lists = Nameable::each(library.lists.iter().map(|list| game_names(&list.identity)));
    let may_be_title = !wanted.starts_with('@');
    let mut found = if may_be_title { Closeness::surely(&lists, wanted) } else { Vec::new() };
    let is_guess = found.is_empty();
    if is_guess && may_be_title && serial.is_none() {
        found = nearest(&library.lists, &lists, wanted);
    }
    keep_those_with_cheats(&mut found, |list| library.has_cheats(ListId(list)));
    let named = NamedGames::of_lists(library, found.into_iter().map(ListId).collect());

    let things = Nameable::each(identities().map(game_names));
    let describe = |game| describe(library, game);
    let lookup = Lookup { what: Named::Game, wanted, things: &things, describe: &describe };
    if named.games.is_empty() {
        return Err(lookup.unknown());
    }
    if named.lists.len() > 1 && !named.are_one_disc(library) {
        return Err(lookup.ambiguous(&named.games));
    }
    if is_guess {
        let taken = describe_game(&library.identity(named.lists[0]));
        guesses.push(Guess { wanted: wanted.into(), taken });
    }
    Ok(named)
}

/// The lists whose titles come nearest to `wanted`. None is a sequel of it, or for another region.
fn nearest(lists: &[CheatList], things: &[Nameable], wanted: &str) -> Vec<usize> {
    let sought = Title::parse(wanted);
    let titles: Vec<_> = lists.iter().map(|list| Title::parse(&list.identity.title)).collect();
    let numbers = sought.numbers();
    let is_possible = |&index: &usize| {
        let of_serial = lists[index].identity.serial.and_then(Region::of_serial);
        let mut regions = titles[index].regions.iter().chain(&of_serial);
        let is_in_region =
            sought.regions.is_empty() || regions.any(|own| sought.regions.contains(own));
        is_in_region && !titles[index].is_empty() && titles[index].numbers() == numbers
    };
    let possible: Vec<_> = (0..lists.len()).filter(is_possible).collect();
    let having = |test: &dyn Fn(usize) -> bool| {
        Vec::from_iter(possible.iter().copied().filter(|&i| test(i)))
    };

    let same_words = Closeness::SameWords.among(things, wanted);
    let with_words = Closeness::HasWords.among(things, wanted);
    let has_words = |index: usize| with_words.binary_search(&index).is_ok();
    let likeness = |index: usize| Likeness::of(&sought, &titles[index]);
    let is_same = |index: usize| likeness(index) == Some(Likeness::Same);
    let resembles = |index: usize| likeness(index) == Some(Likeness::Respelt);
    // A remark in brackets, such as "(Demo)", is no part of a title's key.
    let remarks = |text: &str| text.contains(['(', '[']);
    let is_as_plain = |index: usize| !remarks(wanted) && !remarks(&lists[index].identity.title);
    let tiers = [
        same_words,
        having(&|index| is_same(index) && is_as_plain(index)),
        having(&|index| is_same(index) && has_words(index)),
        having(&is_same),
        having(&|index| resembles(index) && is_as_plain(index)),
        having(&resembles),
        having(&has_words),
    ];
    tiers.into_iter().find(|tier| !tier.is_empty()).unwrap_or_default()
}

/// `SLUS-20062_7EA439F5`, as PCSX2 names its files, or the half of it that is known.
fn disc_name(identity: &Identity) -> Option<String> {
    let checksum = identity.checksum.map(|checksum| format!("{checksum:08X}"));
    match (identity.serial, checksum) {
        (Some(serial), Some(checksum)) => Some(format!("{serial}_{checksum}")),
        (serial, checksum) => serial.map(|serial| serial.to_string()).or(checksum),
    }
}

/// A game's title, with its disc in brackets.
pub fn describe_game(identity: &Identity) -> String {
    let disc = disc_name(identity).map(|disc| format!(" [{disc}]"));
    format!("{}{}", identity.title, disc.unwrap_or_default())
}

fn disc_names(identity: &Identity) -> Vec<String> {
    let serial = identity.serial.map(|serial| serial.to_string());
    serial.into_iter().chain(disc_name(identity)).collect()
}

/// Everything that a list or a game can be called.
pub fn game_names(identity: &Identity) -> Vec<String> {
    [identity.title.clone()].into_iter().chain(disc_names(identity)).collect()
}
