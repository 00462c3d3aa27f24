//! Choosing a game, its cheats and their values by name.

mod error;
mod names;

pub use error::{Candidates, Named, SelectError};
pub(crate) use names::game_names;
pub use names::{describe_game, find_game, paths};

use names::{describe_entry, find_cheats, find_entry, find_number};
use ps2cheat_blob::{Choice, Game, Item, Pick, Values};
use ps2cheat_engine::Line;

/// Which cheats of which game, with which values. Anything can also be named by `@` and its number.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The game, by title or serial. It may be left out if there is only one.
    pub game: Option<String>,
    /// The cheats, each as `Title` or `Group/Title`. None means all that are usable.
    pub cheats: Vec<String>,
    /// The name of a map or range, with a label, a hex value or a number. The Nth cheat to use a map
    /// takes the Nth pick for it, or the last.
    pub picks: Vec<(String, String)>,
}

/// The lines of a selection.
pub struct Expansion {
    /// In list order, with their values filled in.
    pub lines: Vec<Line>,
    /// The title and the fault of each cheat among them that cannot be run.
    pub unusable: Vec<(String, String)>,
}

/// A cheat that the user named, with the values that they gave for its parameters.
#[derive(PartialEq)]
pub(crate) struct Request {
    /// Its index among the game's entries.
    pub entry: usize,
    /// One for each of its parameters.
    pub picks: Vec<Option<Pick>>,
}

impl Selection {
    /// The game and the choices that it names. A range that has no pick takes its default.
    pub fn resolve<'a>(&self, games: &'a [Game]) -> Result<(&'a Game, Vec<Choice>), SelectError> {
        let game = find_game(games, self.game.as_deref())?;
        let mut choices = Vec::new();
        for request in self.requests(game)? {
            let cheat = game.entries[request.entry].cheat();
            if self.names_cheats() || cheat.is_some_and(|cheat| cheat.fault.is_none()) {
                choices.push(request.complete(game)?);
            }
        }
        Ok((game, choices))
    }

    /// Fills in the values, and does no more: even a faulty cheat expands, if its lines can be formed.
    ///
    /// ```
    /// # use ps2cheat_compiler::{Library, Selection};
    /// let list = b"\"Quay\"\n[Car]\n83=Taxi\n84=Stinger\n\nSpawn a Car\n20275FB4 2404$Car\n";
    /// let library = Library::from_file("list.txt", list)?;
    /// let selection = Selection {
    ///     game: None,
    ///     cheats: vec!["Spawn a Car".into()],
    ///     picks: vec![("Car".into(), "Stinger".into())],
    /// };
    /// assert_eq!(selection.expand(&library.games)?.lines[0].to_string(), "20275FB4 24040084");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn expand(&self, games: &[Game]) -> Result<Expansion, SelectError> {
        let (game, choices) = self.resolve(games)?;
        let mut cheats = game.expand(&choices);
        cheats.sort_by_key(|cheat| cheat.entry);
        let mut expansion = Expansion { lines: Vec::new(), unusable: Vec::new() };
        for expanded in cheats {
            let entry = &game.entries[expanded.entry];
            if let Some(cheat) = entry.cheat()
                && let Some(fault) = cheat.fault.clone()
            {
                let title = entry.title.clone();
                if !cheat.unread.is_empty() {
                    return Err(SelectError::Unread { title, fault });
                }
                expansion.unusable.push((title, fault));
            }
            expansion.lines.extend(expanded.selected.lines);
        }
        Ok(expansion)
    }

    /// The games that it leaves, which is all of them if it names neither game nor cheat.
    pub(crate) fn games<'a>(&self, games: &'a [Game]) -> Result<&'a [Game], SelectError> {
        if self.game.is_none() && !self.narrows() {
            return Ok(games);
        }
        find_game(games, self.game.as_deref()).map(std::slice::from_ref)
    }

    /// Whether it names cheats or values.
    pub(crate) fn narrows(&self) -> bool {
        self.names_cheats() || !self.picks.is_empty()
    }

    pub(crate) fn names_cheats(&self) -> bool {
        !self.cheats.is_empty()
    }

    /// The cheats that are named, or else all of them.
    pub(crate) fn requests(&self, game: &Game) -> Result<Vec<Request>, SelectError> {
        let mut requests: Vec<Request> = Vec::new();
        let mut used = vec![false; self.picks.len()];
        for entry in self.entries(game)? {
            let Some(cheat) = game.entries[entry].cheat() else { continue };
            // Without names no cheat comes twice, and alternatives are all wanted.
            let earlier = if self.names_cheats() { &requests[..] } else { &[] };
            if !cheat.is_repeatable() && earlier.iter().any(|request| request.entry == entry) {
                continue;
            }
            for request in earlier {
                check_compatible(game, request.entry, entry)?;
            }
            let mut request = Request { entry, picks: Vec::new() };
            for parameter in cheat.parameters() {
                let pick = self.pick(game, parameter, &mut used)?;
                if let Some(pick) = pick {
                    check_room(game, entry, parameter, pick)?;
                }
                request.picks.push(pick);
            }
            if !earlier.contains(&request) {
                requests.push(request);
            }
        }
        if let Some(unused) = used.iter().position(|used| !used) {
            let (name, value) = self.picks[unused].clone();
            return Err(SelectError::UnusedPick { name, value });
        }
        Ok(requests)
    }

    /// The entries of the cheats that it names and of those that they need, or else of all.
    pub fn entries(&self, game: &Game) -> Result<Vec<usize>, SelectError> {
        if !self.names_cheats() {
            return Ok(game.cheats().map(|(entry, _)| entry).collect());
        }
        let mut entries = Vec::new();
        for name in &self.cheats {
            entries.extend(find_cheats(game, name)?);
        }
        for named in entries.clone() {
            for needed in game.needed_by(named) {
                if !entries.contains(&needed) {
                    entries.push(needed);
                }
            }
        }
        Ok(entries)
    }

    /// The next pick that is given for the game's parameter `index`, which is then marked as `used`.
    fn pick(
        &self,
        game: &Game,
        index: usize,
        used: &mut [bool],
    ) -> Result<Option<Pick>, SelectError> {
        let parameter = &game.parameters[index];
        let is_for_it = |name: &str| {
            name == parameter.name
                || name.eq_ignore_ascii_case(&parameter.name)
                    && game.parameters.iter().all(|other| other.name != name)
        };
        let given: Vec<_> =
            (0..self.picks.len()).filter(|&at| is_for_it(&self.picks[at].0)).collect();
        let Some(&at) = given.iter().find(|&&at| !used[at]).or(given.last()) else {
            return Ok(None);
        };
        used[at] = true;
        let (_, wanted) = &self.picks[at];
        let pick = match &parameter.values {
            Values::Range(range) => find_number(parameter, range, wanted)?,
            Values::Map(entries) => find_entry(&parameter.name, entries, wanted)?,
        };
        Ok(Some(pick))
    }
}

impl Request {
    /// Fills in the defaults of ranges. A map has none, and nor has a blank.
    pub fn complete(&self, game: &Game) -> Result<Choice, SelectError> {
        let mut choice = Choice::new(self.entry);
        let parameters = game.entries[self.entry].cheat().into_iter().flat_map(|c| c.parameters());
        for (index, pick) in parameters.zip(&self.picks) {
            let parameter = &game.parameters[index];
            if let (None, Values::Map(entries)) = (pick, &parameter.values) {
                let candidates =
                    Candidates::new(0..entries.len(), |at| describe_entry(&entries[at]));
                return Err(SelectError::PickNeeded { map: parameter.name.clone(), candidates });
            }
            if pick.is_none() && parameter.needs_pick() {
                return Err(SelectError::NumberNeeded {
                    range: parameter.name.clone(),
                    first: parameter.label(Pick(0)).into(),
                    last: parameter.label(parameter.last_pick()).into(),
                });
            }
            let pick = pick.unwrap_or(parameter.default_pick());
            check_room(game, self.entry, index, pick)?;
            choice.picks.push(pick);
        }
        Ok(choice)
    }
}

/// Fails if the cheat at `entry` would cut short the value `pick` of the parameter `index`.
fn check_room(game: &Game, entry: usize, index: usize, pick: Pick) -> Result<(), SelectError> {
    let entry = &game.entries[entry];
    let parameter = &game.parameters[index];
    match entry.cheat().and_then(|cheat| game.lacking_room(cheat, index, pick)) {
        Some(room) => Err(SelectError::TooWide {
            name: parameter.name.clone(),
            value: parameter.label(pick).into(),
            title: entry.title.clone(),
            bits: 8 * room.bytes(),
        }),
        None => Ok(()),
    }
}

/// The either-or groups around an entry.
pub(crate) fn exclusive_groups(game: &Game, entry: usize) -> impl Iterator<Item = usize> {
    game.groups_of(entry).filter(|&g| matches!(game.entries[g].item, Item::Group(g) if g.exclusive))
}

fn check_compatible(game: &Game, one: usize, other: usize) -> Result<(), SelectError> {
    let holds_other = |&group: &usize| exclusive_groups(game, other).any(|its| its == group);
    match exclusive_groups(game, one).find(holds_other) {
        Some(group) if one != other => {
            let title = |entry: usize| game.entries[entry].title.clone();
            Err(SelectError::Exclusive {
                one: title(one),
                other: title(other),
                group: title(group),
            })
        }
        _ => Ok(()),
    }
}
