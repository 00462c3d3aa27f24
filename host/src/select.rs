//! Finding the games, cheats and values that the user names.

use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use ps2cheat_blob::{
    Choice, Entry, Game, Identity, Item, MapEntry, NumberRange, Parameter, Pick, Serial, Values,
};

/// Candidates shown for a name that is unknown or ambiguous.
const CANDIDATES_SHOWN: usize = 20;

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

fn describe_entry(entry: &MapEntry) -> String {
    format!("{:02X} = {}", entry.value, entry.label)
}

fn find_entry(name: &str, entries: &[MapEntry], wanted: &str) -> Result<Pick> {
    let value = u32::from_str_radix(wanted.strip_prefix("0x").unwrap_or(wanted), 16).ok();
    let by_label = entries.iter().any(|entry| entry.label.eq_ignore_ascii_case(wanted));
    let index = match entries.iter().position(|entry| Some(entry.value) == value) {
        Some(index) if !by_label => index,
        _ => {
            let names = entries.iter().map(|entry| vec![entry.label.clone()]).enumerate();
            let what = format!("entry of {name}");
            find(&what, wanted, names.collect(), |index| describe_entry(&entries[index]))?
        }
    };
    Ok(Pick(index as u32))
}

fn find_number(parameter: &Parameter, range: &NumberRange, wanted: &str) -> Result<Pick> {
    let hex = wanted.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let number = hex.map_or(wanted.parse().unwrap_or(f64::NAN), f64::from);
    let units = number * range.scale() as f64;
    let position = (units - range.first as f64) / range.step as f64;
    let pick = Pick(position.round() as u32);
    ensure!(
        (position - f64::from(pick.0)).abs() < 1e-4 && pick <= range.last,
        "{} takes {} to {} in steps of {}, not {wanted}",
        parameter.name,
        parameter.label(Pick(0)),
        parameter.label(range.last),
        range.step as f64 / range.scale() as f64,
    );
    Ok(pick)
}

/// The game called `wanted`, or the only one.
pub fn find_game<'a>(games: &'a [Game], wanted: Option<&str>) -> Result<&'a Game> {
    let describe = |index: usize| describe_game(&games[index].identity);
    let wanted = match (wanted, games) {
        (None, [only]) => return Ok(only),
        (None, _) => bail!("say which game with --game:{}", candidates(0..games.len(), &describe)),
        (Some(wanted), _) => Serial::parse(wanted).map_or(wanted.into(), |s| s.to_string()),
    };
    let names = games.iter().map(|game| game_names(&game.identity));
    Ok(&games[find("game", &wanted, names.enumerate().collect(), describe)?])
}

/// `SLUS-20062_7EA439F5`, as PCSX2 names its files, or the half of it that is known.
pub fn disc_name(identity: &Identity) -> Option<String> {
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

/// Everything that a game can be called.
pub fn game_names(identity: &Identity) -> Vec<String> {
    let serial = identity.serial.map(|serial| serial.to_string());
    [identity.title.clone()].into_iter().chain(serial).chain(disc_name(identity)).collect()
}

fn find_cheat(game: &Game, wanted: &str) -> Result<usize> {
    let paths = paths(game, "/", str::to_owned);
    // Any tail of a path will do, so `Handling/Ice` finds `Vehicles/Handling/Ice`.
    let names = |(index, _): (usize, _)| {
        let path = &paths[index];
        let groups = &path[..path.len() - game.entries[index].title.len()];
        let starts = groups.match_indices('/').map(|(at, _)| at + 1).chain([0]);
        (index, starts.map(|start| path[start..].to_owned()).collect())
    };
    find("cheat", wanted, game.cheats().map(names).collect(), |index| paths[index].clone())
}

/// The path of every entry, with each title passed through `spell`.
pub fn paths(game: &Game, separator: &str, spell: impl Fn(&str) -> String) -> Vec<String> {
    let mut titles = Vec::new();
    let path = |entry: &Entry| {
        titles.truncate(entry.depth.into());
        titles.push(spell(&entry.title));
        titles.join(separator)
    };
    game.entries.iter().map(path).collect()
}

/// The index whose names include `wanted`, exactly or failing that in any case, or which `wanted`
/// numbers as `@N`.
fn find(
    what: &str,
    wanted: &str,
    named: Vec<(usize, Vec<String>)>,
    describe: impl Fn(usize) -> String,
) -> Result<usize> {
    let having = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        let fitting = named.iter().filter(|(_, names)| names.iter().any(|name| test(name)));
        fitting.map(|(index, _)| *index).collect()
    };
    let lower = wanted.to_lowercase();
    let number = wanted.strip_prefix('@').and_then(|digits| digits.parse::<usize>().ok());
    let mut found: Vec<_> = named.iter().map(|n| n.0).filter(|i| Some(i + 1) == number).collect();
    if found.is_empty() {
        found = having(&|name| name == wanted);
    }
    if found.is_empty() {
        found = having(&|name| name.to_lowercase() == lower);
    }
    match found[..] {
        [index] => Ok(index),
        [] => {
            let mut near = having(&|name| name.to_lowercase().contains(&lower));
            if near.is_empty() {
                near = having(&|_| true);
            }
            let candidates = candidates(near.into_iter(), &describe);
            Err(anyhow!("no {what} is called \"{wanted}\". Use a name or @number:{candidates}"))
        }
        _ => {
            let candidates = candidates(found.into_iter(), &describe);
            Err(anyhow!(
                "more than one {what} is called \"{wanted}\". Use its @number:{candidates}"
            ))
        }
    }
}

fn candidates(
    indices: impl ExactSizeIterator<Item = usize>,
    describe: &impl Fn(usize) -> String,
) -> String {
    let hidden = indices.len().saturating_sub(CANDIDATES_SHOWN);
    let shown =
        indices.take(CANDIDATES_SHOWN).map(|i| format!("\n  @{:<5} {}", i + 1, describe(i)));
    let more = (hidden > 0).then(|| format!("\n  and {hidden} more; see `ps2cheat list`"));
    shown.chain(more).collect()
}
