//! Giving the values that the user picks to the cheats that they named.

use super::near::{Guess, Lookup, Nameable};
use super::{Named, SelectError};
use ps2cheat_list::{CheatList, MapEntry, NumberRange, Parameter, Pick, Values};
use std::collections::BTreeMap;

/// What stands for every value of a map, unless one has that label.
const EVERY_VALUE: &str = "all";

/// The picks that were given, each tied to a parameter of the game.
pub struct Picks<'a> {
    game: &'a CheatList,
    given: Vec<Given<'a>>,
}

struct Given<'a> {
    /// The name of its parameter. Each list of a game may have one of that name.
    parameter: &'a str,
    name: &'a str,
    value: &'a str,
    is_used: bool,
}

impl<'a> Picks<'a> {
    /// A parameter is named by its name or, if that is unknown, nearly so or by a cheat among `entries`.
    pub fn new(
        game: &'a CheatList,
        entries: &[usize],
        picks: &'a [(String, String)],
        guesses: &mut Vec<Guess>,
    ) -> Result<Self, SelectError> {
        let mut given = Vec::new();
        for (name, value) in picks {
            let names = || game.parameters.iter().map(|parameter| &parameter.name);
            let known = names().position(|own| own == name);
            let parameter =
                match known.or_else(|| names().position(|own| own.eq_ignore_ascii_case(name))) {
                    Some(parameter) => parameter,
                    None => near_parameter(game, entries, name, value, guesses)?,
                };
            let parameter = &game.parameters[parameter].name;
            given.push(Given { parameter, name, value, is_used: false });
        }
        Ok(Self { game, given })
    }

    /// The next pick for `parameter`, or else the last again.
    pub fn next(
        &mut self,
        parameter: usize,
        guesses: &mut Vec<Guess>,
    ) -> Result<Option<Pick>, SelectError> {
        let Some(wanted) = self.next_text(parameter) else { return Ok(None) };
        let parameter = &self.game.parameters[parameter];
        Ok(Some(match &parameter.values {
            Values::Range(range) => find_number(parameter, range, wanted)?,
            Values::Map(entries) => find_entry(&parameter.name, entries, wanted, guesses)?,
        }))
    }

    /// The values that the next pick gives a cheat which takes any number. The last such cheat to use
    /// the map `takes_the_rest`.
    pub fn next_several(
        &mut self,
        parameter: usize,
        takes_the_rest: bool,
        guesses: &mut Vec<Guess>,
    ) -> Result<Vec<Pick>, SelectError> {
        let Parameter { name, values: Values::Map(entries), .. } = &self.game.parameters[parameter]
        else {
            return Ok(Vec::new());
        };
        let mut picks = Vec::new();
        while let Some(wanted) = self.next_text(parameter) {
            let is_label = entries.iter().any(|entry| entry.label.eq_ignore_ascii_case(wanted));
            if is_label {
                picks.push(find_entry(name, entries, wanted, guesses)?);
            } else if wanted.eq_ignore_ascii_case(EVERY_VALUE) {
                picks.extend((0..entries.len() as u32).map(Pick));
            } else {
                for part in wanted.split(',') {
                    picks.push(find_entry(name, entries, part.trim(), guesses)?);
                }
            }
            if !takes_the_rest
                || self.given.iter().all(|pick| pick.parameter != name || pick.is_used)
            {
                break;
            }
        }
        Ok(picks)
    }

    fn next_text(&mut self, parameter: usize) -> Option<&'a str> {
        let is_for_it = |pick: &Given| pick.parameter == self.game.parameters[parameter].name;
        let unused = self.given.iter().position(|pick| is_for_it(pick) && !pick.is_used);
        let place = unused.or(self.given.iter().rposition(is_for_it))?;
        self.given[place].is_used = true;
        Some(self.given[place].value)
    }

    /// Fails if a pick was not used.
    pub fn finish(self) -> Result<(), SelectError> {
        match self.given.into_iter().find(|pick| !pick.is_used) {
            Some(Given { name, value, .. }) => {
                Err(SelectError::UnusedPick { name: name.into(), value: value.into() })
            }
            None => Ok(()),
        }
    }
}

/// The parameter of the cheats at `entries` that `name` comes nearest to.
fn near_parameter(
    game: &CheatList,
    entries: &[usize],
    name: &str,
    value: &str,
    guesses: &mut Vec<Guess>,
) -> Result<usize, SelectError> {
    let mut names = BTreeMap::new();
    let mut first_of_name = BTreeMap::new();
    for entry in entries.iter().map(|&entry| &game.entries[entry]) {
        let parameters = entry.cheat().map(|cheat| cheat.parameters()).unwrap_or_default();
        for &index in &parameters {
            let index = *first_of_name.entry(&game.parameters[index].name).or_insert(index);
            let own =
                names.entry(index).or_insert_with(|| vec![game.parameters[index].name.clone()]);
            if parameters.len() == 1 {
                own.push(entry.title.clone());
            }
        }
    }
    let things: Vec<_> =
        names.into_iter().map(|(index, names)| Nameable { index, names, rank: 0 }).collect();
    if things.is_empty() {
        return Err(SelectError::UnusedPick { name: name.into(), value: value.into() });
    }
    let describe = |index: usize| game.parameters[index].name.clone();
    Lookup { what: Named::Map, wanted: name, things: &things, describe: &describe }.find(guesses)
}

pub fn describe_entry(entry: &MapEntry) -> String {
    format!("{:02X} = {}", entry.value, entry.label)
}

fn find_entry(
    name: &str,
    entries: &[MapEntry],
    wanted: &str,
    guesses: &mut Vec<Guess>,
) -> Result<Pick, SelectError> {
    let value = u32::from_str_radix(wanted.strip_prefix("0x").unwrap_or(wanted), 16).ok();
    let by_label = entries.iter().any(|entry| entry.label.eq_ignore_ascii_case(wanted));
    let index = match entries.iter().position(|entry| Some(entry.value) == value) {
        Some(index) if !by_label => index,
        _ => {
            let things = Nameable::each(entries.iter().map(|entry| vec![entry.label.clone()]));
            let what = Named::Entry { map: name.into() };
            let describe = |index: usize| describe_entry(&entries[index]);
            Lookup { what, wanted, things: &things, describe: &describe }.find(guesses)?
        }
    };
    Ok(Pick(index as u32))
}

/// The value of a `range` that `wanted`, a decimal number or a hex one after `0x`, names.
pub fn find_number(
    parameter: &Parameter,
    range: &NumberRange,
    wanted: &str,
) -> Result<Pick, SelectError> {
    range.find(wanted).ok_or_else(|| SelectError::OutOfRange {
        range: parameter.name.clone(),
        numbers: range.describe(),
        wanted: wanted.into(),
    })
}
