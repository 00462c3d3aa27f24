//! `list`.

mod json;

use crate::inputs::Inputs;
use crate::output::print;
use crate::selection::of_games;
use anyhow::{Result, ensure};
use clap::Args;
use ps2cheat_compiler::export::text::range_line;
use ps2cheat_compiler::select::{FoundGame, describe_game, paths, search, search_game};
use ps2cheat_list::search::Query;
use ps2cheat_list::{Cheat, CheatList, Group, Item, Origin, Pick, Values, counted};
use serde_json::Value;
use std::io::{self, Write};

/// Labels that are shown under a cheat which a search found.
const LABELS_SHOWN: usize = 5;

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    inputs: Inputs,
    /// Show this game's cheats and maps, by title or serial (may be repeated)
    #[arg(long = "game", value_name = "TITLE|SERIAL")]
    games: Vec<String>,
    /// Show the games, cheats and labels that have all these words
    #[arg(long, value_name = "WORDS", value_parser = words)]
    search: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn words(text: &str) -> Result<String, &'static str> {
    if Query::new(text).all() == 0 { Err("it has no letter or digit") } else { Ok(text.into()) }
}

impl List {
    pub fn run(self) -> Result<()> {
        let selection = of_games(&self.games);
        let games = self.inputs.load_for(&selection)?.lists;
        let chosen = selection.games(&games)?;
        if let Some(words) = &self.search {
            return self.show_found(&games, &chosen, words);
        }
        print(|out| match (&chosen[..], self.json) {
            (_, false) if self.games.is_empty() => {
                (0..games.len()).try_for_each(|index| write_title(out, &games, index))
            }
            (_, true) if self.games.is_empty() => {
                writeln!(out, "{:#}", games.iter().map(json::summary).collect::<Value>())
            }
            (_, false) => write_games(out, &chosen),
            ([game], true) if self.games.len() == 1 => writeln!(out, "{:#}", json::game(game)),
            (_, true) => {
                writeln!(out, "{:#}", chosen.into_iter().map(json::game).collect::<Value>())
            }
        })
    }

    fn show_found(&self, games: &[CheatList], chosen: &[&CheatList], words: &str) -> Result<()> {
        let mut found = Vec::new();
        if self.games.is_empty() {
            found = search(games, words);
        } else {
            for &game in chosen {
                let cheats = search_game(game, words);
                if !cheats.is_empty() {
                    found.extend(games.element_offset(game).map(|game| FoundGame { game, cheats }));
                }
            }
        }
        print(|out| {
            if self.json {
                let found =
                    found.iter().map(|found| json::found(&games[found.game], &found.cheats));
                return writeln!(out, "{:#}", found.collect::<Value>());
            }
            found.iter().try_for_each(|found| write_found(out, games, found))
        })?;
        ensure!(!found.is_empty(), "no game, cheat or label has the words \"{words}\"");
        Ok(())
    }
}

fn write_title(out: &mut dyn Write, games: &[CheatList], index: usize) -> io::Result<()> {
    let cheats = counted(games[index].cheats().count(), "cheat");
    writeln!(out, "@{:<5} {} ({cheats})", index + 1, describe_game(&games[index].identity))
}

fn write_found(out: &mut dyn Write, games: &[CheatList], found: &FoundGame) -> io::Result<()> {
    write_title(out, games, found.game)?;
    let game = &games[found.game];
    let paths = paths(game, "/", str::to_owned);
    for cheat in &found.cheats {
        writeln!(out, "  @{:<5} {}", cheat.entry + 1, paths[cheat.entry])?;
        for &(map, pick) in cheat.values.iter().take(LABELS_SHOWN) {
            let map = &game.parameters[map];
            writeln!(out, "           {}={}", map.name, map.label(pick))?;
        }
        if cheat.values.len() > LABELS_SHOWN {
            writeln!(out, "           and {} more", cheat.values.len() - LABELS_SHOWN)?;
        }
    }
    Ok(())
}

fn write_games(out: &mut dyn Write, games: &[&CheatList]) -> io::Result<()> {
    for (place, game) in games.iter().enumerate() {
        if place > 0 {
            writeln!(out)?;
        }
        write_game(out, game)?;
    }
    Ok(())
}

fn write_game(out: &mut dyn Write, game: &CheatList) -> io::Result<()> {
    writeln!(out, "{}", describe_game(&game.identity))?;
    for (index, entry) in game.entries.iter().enumerate() {
        let indent = "  ".repeat(entry.depth.into());
        let Some(cheat) = entry.cheat() else {
            let rule = match entry.item {
                Item::Group(Group { exclusive: true, .. }) => "  (one of)",
                Item::Group(Group { together: true, .. }) => "  (its name chooses all)",
                _ => "",
            };
            writeln!(out, "       {indent}{}/{rule}", entry.title)?;
            continue;
        };
        write!(out, "@{:<5} {indent}{}", index + 1, entry.title)?;
        for name in parameter_names(game, cheat).iter() {
            write!(out, "  ${name}")?;
        }
        if game.any_number_of(index).is_some() {
            write!(out, "  (any number)")?;
        }
        for needed in &cheat.needs {
            write!(out, "  (needs @{})", needed + 1)?;
        }
        if cheat.origin == Origin::SwitchedOff {
            write!(out, "  (commented out in its list)")?;
        }
        for fault in cheat.fault.iter() {
            write!(out, "  (unusable: {fault})")?;
        }
        writeln!(out)?;
        for (mark, text) in [("", &entry.note), ("by ", &entry.author)] {
            if !text.is_empty() {
                writeln!(out, "       {indent}  {mark}{text}")?;
            }
        }
    }
    for parameter in &game.parameters {
        writeln!(out, "\n[{}]", parameter.name)?;
        match &parameter.values {
            Values::Map(entries) => {
                for (entry, pick) in entries.iter().zip(0..) {
                    let numbers = parameter.row(Pick(pick)).map(|number| format!("{number:02X}"));
                    writeln!(out, "{} = {}", Vec::from_iter(numbers).join(","), entry.label)?;
                }
            }
            Values::Range(range) => writeln!(out, "{}", range_line(parameter, range))?,
        }
    }
    Ok(())
}

fn parameter_names<'a>(game: &'a CheatList, cheat: &Cheat) -> Vec<&'a str> {
    cheat.parameters().into_iter().map(|index| game.parameters[index].name.as_str()).collect()
}
