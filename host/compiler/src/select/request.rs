//! From named cheats and picks to each cheat with its values.

use super::cheats::NamedCheat;
use super::near::Guess;
use super::picks::{Picks, describe_entry};
use super::{Candidates, SelectError};
use ps2cheat_list::{CheatList, Choice, Outline, Pick, Values};
use std::collections::{HashMap, HashSet};

/// A cheat that the user named, with the values that they gave for its parameters.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct WantedCheat {
    /// Its index among its list's entries.
    pub entry: usize,
    /// One for each of its parameters.
    pub picks: Vec<Option<Pick>>,
}

/// The `named` cheats, with the `picks` given out among them.
pub(super) fn requests(
    game: &CheatList,
    named: Vec<NamedCheat>,
    picks: &[(String, String)],
    guesses: &mut Vec<Guess>,
) -> Result<Vec<WantedCheat>, SelectError> {
    let entries: Vec<_> = named.iter().map(|cheat| cheat.entry).collect();
    let mut picks = Picks::new(game, &entries, picks, guesses)?;
    let name = |parameter: usize| &game.parameters[parameter].name;
    let mut last_users = HashMap::new();
    for (place, cheat) in named.iter().enumerate().filter(|(_, cheat)| cheat.value.is_none()) {
        let references = game.entries[cheat.entry].cheat().into_iter().flat_map(|c| &c.references);
        last_users.extend(references.map(|reference| (name(reference.parameter), place)));
    }

    let mut requests = Vec::new();
    let mut seen = HashSet::new();
    for (place, named) in named.into_iter().enumerate() {
        let entry = named.entry;
        let Some(cheat) = game.entries[entry].cheat() else { continue };
        let parameters = cheat.parameters();
        if named.value.is_none() && game.any_number_of(entry).is_some() {
            let several = picks.next_several(
                parameters[0],
                last_users[name(parameters[0])] == place,
                guesses,
            )?;
            if several.is_empty() {
                requests.push(WantedCheat { entry, picks: vec![None] });
            }
            requests.extend(
                several.into_iter().map(|pick| WantedCheat { entry, picks: vec![Some(pick)] }),
            );
        } else if seen.insert(entry) || cheat.is_repeatable() || named.value.is_some() {
            let mut request = WantedCheat { entry, picks: Vec::from_iter(named.value.map(Some)) };
            for &parameter in &parameters[request.picks.len()..] {
                request.picks.push(picks.next(parameter, guesses)?);
            }
            requests.push(request);
        }
    }
    picks.finish()?;
    checked(game, requests)
}

/// `requests` without repeats, if each has room for its values and no cheat has two.
fn checked(
    game: &CheatList,
    mut requests: Vec<WantedCheat>,
) -> Result<Vec<WantedCheat>, SelectError> {
    let mut seen = HashSet::new();
    requests.retain(|request| seen.insert(request.clone()));
    let mut entries = HashSet::new();
    for WantedCheat { entry, picks } in &requests {
        let Some(cheat) = game.entries[*entry].cheat() else { continue };
        if !entries.insert(entry) && !cheat.is_repeatable() {
            return Err(SelectError::TwoValues { title: game.entries[*entry].title.clone() });
        }
        for (index, pick) in cheat.parameters().into_iter().zip(picks) {
            if let Some(pick) = *pick {
                check_room(game, *entry, index, pick)?;
            }
        }
    }
    Ok(requests)
}

/// Fails if two of the `named` cheats are in one either-or group.
pub(super) fn check_compatible(game: &CheatList, named: &[NamedCheat]) -> Result<(), SelectError> {
    let outline = Outline::of(game);
    let title = |entry: usize| game.entries[entry].title.clone();
    let mut firsts = HashMap::new();
    for other in named.iter().map(|cheat| cheat.entry) {
        let Some(group) = outline.exclusive_group(game, other) else { continue };
        let one = *firsts.entry(group).or_insert(other);
        if one != other {
            return Err(SelectError::Exclusive {
                one: title(one),
                other: title(other),
                group: title(group),
            });
        }
    }
    Ok(())
}

impl From<&Choice> for WantedCheat {
    fn from(choice: &Choice) -> Self {
        Self { entry: choice.entry, picks: choice.picks.iter().copied().map(Some).collect() }
    }
}

impl WantedCheat {
    /// What puts requests in the order that they run.
    pub fn place(&self, game: &CheatList) -> (usize, Option<Pick>) {
        (self.entry, game.any_number_of(self.entry).and(self.picks.first().copied().flatten()))
    }

    /// Itself, or one for each value if it takes any number and has none.
    pub fn or_every_value(self, game: &CheatList) -> Vec<Self> {
        let entry = self.entry;
        match game.any_number_of(entry) {
            Some(values) if self.picks == [None] => {
                let picks = (0..values.len() as u32).map(Pick);
                picks.map(|pick| Self { entry, picks: vec![Some(pick)] }).collect()
            }
            _ => vec![self],
        }
    }

    /// Fills in the defaults of ranges. A map has none, and nor has a blank.
    pub fn complete(&self, game: &CheatList) -> Result<Choice, SelectError> {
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
fn check_room(game: &CheatList, entry: usize, index: usize, pick: Pick) -> Result<(), SelectError> {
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
