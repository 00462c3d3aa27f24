//! The options that choose a game, its cheats and their values.

mod names;

pub use names::{describe_game, disc_name, find_game, game_names, paths};

use anyhow::{Result, bail};
use clap::Args;
use names::{candidates, describe_entry, find_cheat, find_entry, find_number};
use ps2cheat_blob::{Choice, Game, Item, Parameter, Pick, Values};

/// Which cheats of which game, with which values.
#[derive(Args)]
pub struct Selection {
    /// The game, by title or serial; not needed if there is only one
    #[arg(long, value_name = "TITLE|SERIAL")]
    game: Option<String>,
    /// A cheat, as Title or Group/Title, or as @N with its number from `list`
    #[arg(long = "cheat", value_name = "NAME", required = true)]
    cheats: Vec<String>,
    /// A value for a map or range; a map's entry is named by its label or its hex value
    #[arg(long = "pick", value_name = "MAP=LABEL|NUMBER", value_parser = split_pick)]
    picks: Vec<(String, String)>,
}

fn split_pick(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as MAP=LABEL, such as Car=Stinger")?;
    Ok((name.trim().trim_start_matches('$').into(), value.trim().into()))
}

/// A cheat that the user named, with the values that they gave for its parameters.
#[derive(PartialEq)]
pub struct Request {
    /// Its index among the game's entries.
    pub entry: usize,
    /// One for each of its parameters.
    pub picks: Vec<Option<Pick>>,
}

impl Selection {
    /// The game and the choices that the options name. A range that has no pick takes its default.
    pub fn resolve<'a>(&self, games: &'a [Game]) -> Result<(&'a Game, Vec<Choice>)> {
        let game = find_game(games, self.game.as_deref())?;
        let choices =
            self.requests(game)?.iter().map(|r| r.complete(game)).collect::<Result<_>>()?;
        Ok((game, choices))
    }

    /// The games that the options leave, which is all of them if they name neither game nor cheat.
    pub fn games<'a>(&self, games: &'a [Game]) -> Result<&'a [Game]> {
        if self.game.is_none() && !self.narrows() {
            return Ok(games);
        }
        find_game(games, self.game.as_deref()).map(std::slice::from_ref)
    }

    /// Whether the options name cheats or values.
    pub fn narrows(&self) -> bool {
        self.names_cheats() || !self.picks.is_empty()
    }

    /// Whether any cheat is named.
    pub fn names_cheats(&self) -> bool {
        !self.cheats.is_empty()
    }

    /// The cheats that are named, or else all that are usable. The Nth of them to use a map takes
    /// the Nth pick for it, or the last.
    pub fn requests(&self, game: &Game) -> Result<Vec<Request>> {
        let entries: Vec<_> = if self.names_cheats() {
            self.cheats.iter().map(|name| find_cheat(game, name)).collect::<Result<_>>()?
        } else {
            game.cheats()
                .filter(|(_, cheat)| cheat.fault.is_none())
                .map(|(entry, _)| entry)
                .collect()
        };
        let mut requests: Vec<Request> = Vec::new();
        let mut used = vec![false; self.picks.len()];
        for entry in entries {
            let Some(cheat) = game.entries[entry].cheat() else { continue };
            let earlier = if self.names_cheats() { &requests[..] } else { &[] };
            if !cheat.is_repeatable() && earlier.iter().any(|request| request.entry == entry) {
                continue;
            }
            earlier.iter().try_for_each(|request| check_compatible(game, request.entry, entry))?;
            let picks =
                cheat.parameters().into_iter().map(|index| self.pick(game, index, &mut used));
            let request = Request { entry, picks: picks.collect::<Result<_>>()? };
            if !earlier.contains(&request) {
                requests.push(request);
            }
        }
        if let Some(unused) = used.iter().position(|used| !used) {
            let (name, value) = &self.picks[unused];
            bail!("--pick {name}={value} is not used: no chosen cheat needs another ${name}");
        }
        Ok(requests)
    }

    fn pick(&self, game: &Game, index: usize, used: &mut [bool]) -> Result<Option<Pick>> {
        let parameter = &game.parameters[index];
        let is_for_it = |name: &str| {
            name == parameter.name
                || name.eq_ignore_ascii_case(&parameter.name)
                    && game.parameters.iter().all(|other| other.name != name)
        };
        let mut given = (0..self.picks.len()).filter(|&at| is_for_it(&self.picks[at].0));
        let Some(at) = given.clone().find(|&at| !used[at]).or_else(|| given.next_back()) else {
            return Ok(None);
        };
        used[at] = true;
        let wanted = &self.picks[at].1;
        match &parameter.values {
            Values::Range(range) => find_number(parameter, range, wanted),
            Values::Map(entries) => find_entry(&parameter.name, entries, wanted),
        }
        .map(Some)
    }
}

impl Request {
    /// Fills in the defaults of ranges. A map has none.
    pub fn complete(&self, game: &Game) -> Result<Choice> {
        let parameters = game.entries[self.entry].cheat().into_iter().flat_map(|c| c.parameters());
        let picks = parameters.zip(&self.picks).map(|(index, pick)| {
            match (pick, &game.parameters[index]) {
                (None, Parameter { name, values: Values::Map(entries) }) => {
                    let candidates = candidates(0..entries.len(), &|i| describe_entry(&entries[i]));
                    bail!("choose a value with --pick {name}=LABEL, out of:{candidates}")
                }
                (pick, parameter) => Ok(pick.unwrap_or(parameter.default_pick())),
            }
        });
        Ok(Choice { picks: picks.collect::<Result<_>>()?, ..Choice::new(self.entry) })
    }
}

/// The either-or groups around an entry.
pub fn exclusive_groups(game: &Game, entry: usize) -> impl Iterator<Item = usize> {
    game.groups_of(entry).filter(|&g| matches!(game.entries[g].item, Item::Group(g) if g.exclusive))
}

fn check_compatible(game: &Game, one: usize, other: usize) -> Result<()> {
    let shared =
        exclusive_groups(game, one).find(|&g| exclusive_groups(game, other).any(|h| g == h));
    match shared.filter(|_| one != other) {
        Some(group) => {
            let [one, other, group] = [one, other, group].map(|index| &game.entries[index].title);
            bail!("\"{one}\" and \"{other}\" cannot both be on: \"{group}\" allows only one")
        }
        None => Ok(()),
    }
}
