//! Finding the games, cheats and values that the user names.

use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use ps2cheat_blob::{Choice, Game, NumberRange, Parameter, Pick, Serial, Values};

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

impl Selection {
    /// The game and the choices that the options name.
    pub fn resolve<'a>(&self, games: &'a [Game]) -> Result<(&'a Game, Vec<Choice>)> {
        let game = find_game(games, self.game.as_deref())?;
        let mut choices: Vec<Choice> = Vec::new();
        let mut used = vec![false; self.picks.len()];
        for name in &self.cheats {
            let entry = find_cheat(game, name)?;
            if choices.iter().any(|choice| choice.entry == entry) {
                continue;
            }
            let parameters = game.entries[entry].cheat().into_iter().flat_map(|c| c.parameters());
            let picks = parameters.map(|index| self.pick(&game.parameters[index], &mut used));
            choices.push(Choice { picks: picks.collect::<Result<_>>()?, ..Choice::new(entry) });
        }
        if let Some(unused) = used.iter().position(|used| !used) {
            let (name, value) = &self.picks[unused];
            bail!("--pick {name}={value} is not used: no chosen cheat needs another ${name}");
        }
        Ok((game, choices))
    }

    fn pick(&self, parameter: &Parameter, used: &mut [bool]) -> Result<Pick> {
        let name = &parameter.name;
        let given = (self.picks.iter().position(|pick| pick.0 == *name))
            .or_else(|| self.picks.iter().position(|pick| pick.0.eq_ignore_ascii_case(name)));
        let wanted = given.map(|index| {
            used[index] = true;
            self.picks[index].1.as_str()
        });
        let entries = match (&parameter.values, wanted) {
            (Values::Range(range), None) => return Ok(range.default),
            (Values::Range(range), Some(wanted)) => return find_number(parameter, range, wanted),
            (Values::Map(entries), _) => entries,
        };
        let describe =
            |index: usize| format!("{:02X} = {}", entries[index].value, entries[index].label);
        let Some(wanted) = wanted else {
            let candidates = candidates(0..entries.len(), &describe);
            bail!("choose a value with --pick {name}=LABEL, out of:{candidates}");
        };
        let digits = wanted.strip_prefix("0x").unwrap_or(wanted);
        let value = u32::from_str_radix(digits, 16).ok();
        let by_label = entries.iter().any(|entry| entry.label.eq_ignore_ascii_case(wanted));
        let index = match entries.iter().position(|entry| Some(entry.value) == value) {
            Some(index) if !by_label => index,
            _ => {
                let names = (0..entries.len()).map(|i| (i, vec![entries[i].label.clone()]));
                find(&format!("entry of {name}"), wanted, names.collect(), describe)?
            }
        };
        Ok(Pick(index as u32))
    }
}

fn find_number(parameter: &Parameter, range: &NumberRange, wanted: &str) -> Result<Pick> {
    let units = wanted.parse::<f64>().unwrap_or(f64::NAN) * range.scale() as f64;
    let position = (units - range.first as f64) / range.step as f64;
    let pick = Pick(position.round() as u32);
    ensure!(
        (position - f64::from(pick.0)).abs() < 1e-6 && pick <= range.last,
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
    let describe = |index: usize| {
        let identity = &games[index].identity;
        let serial = identity.serial.map(|serial| format!(" [{serial}]")).unwrap_or_default();
        format!("{}{serial}", identity.title)
    };
    let wanted = match (wanted, games) {
        (None, [only]) => return Ok(only),
        (None, _) => bail!("say which game with --game:{}", candidates(0..games.len(), &describe)),
        (Some(wanted), _) => Serial::parse(wanted).map_or(wanted.into(), |s| s.to_string()),
    };
    let names = games.iter().map(|Game { identity, .. }| {
        let serial = identity.serial.map(|serial| serial.to_string());
        [identity.title.clone()].into_iter().chain(serial).collect()
    });
    Ok(&games[find("game", &wanted, names.enumerate().collect(), describe)?])
}

fn find_cheat(game: &Game, wanted: &str) -> Result<usize> {
    let names = |(index, _)| (index, vec![game.path(index), game.entries[index].title.clone()]);
    find("cheat", wanted, game.cheats().map(names).collect(), |index| game.path(index))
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
