//! `list`.

mod json;

use crate::inputs::Inputs;
use crate::output::print;
use crate::selection::of_games;
use anyhow::{Result, ensure};
use clap::Args;
use ps2cheat_compiler::Library;
use ps2cheat_compiler::export::text::range_line;
use ps2cheat_compiler::select::{
    FoundGame, JoinedLists, describe_game, paths, search, search_game,
};
use ps2cheat_game::rows::has_headings;
use ps2cheat_list::search::Query;
use ps2cheat_list::{Cheat, CheatList, Entry, FoundIn, Group, Item, Origin, Pick, Values, counted};
use serde_json::Value;
use std::io::{self, Write};

/// Labels that are shown under a cheat which a search found.
const LABELS_SHOWN: usize = 5;

#[derive(Args)]
pub struct ListCommand {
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

impl ListCommand {
    pub fn run(self) -> Result<()> {
        let selection = of_games(&self.games);
        let library = self.inputs.load_for(&selection)?;
        let chosen = selection.games(&library)?;
        if let Some(words) = &self.search {
            return self.show_found(&library, &chosen, words);
        }
        let summary = |&game: &usize| json::summary(&library, game);
        let whole = |&game: &usize| json::game(&library, game);
        print(|out| match (&chosen[..], self.json) {
            (_, false) if self.games.is_empty() => {
                chosen.iter().try_for_each(|&game| write_title(out, &library, game))
            }
            (_, true) if self.games.is_empty() => {
                writeln!(out, "{:#}", chosen.iter().map(summary).collect::<Value>())
            }
            (_, false) => write_games(out, &library, &chosen),
            ([game], true) if self.games.len() == 1 => writeln!(out, "{:#}", whole(game)),
            (_, true) => writeln!(out, "{:#}", chosen.iter().map(whole).collect::<Value>()),
        })
    }

    fn show_found(&self, library: &Library, chosen: &[usize], words: &str) -> Result<()> {
        let found = if self.games.is_empty() {
            search(library, words)
        } else {
            let found = chosen.iter().map(|&game| search_game(library, game, words));
            found.filter(|found| !found.cheats.is_empty()).collect()
        };
        print(|out| {
            if self.json {
                let found = found.iter().map(|found| json::found(library, found));
                return writeln!(out, "{:#}", found.collect::<Value>());
            }
            found.iter().try_for_each(|found| write_found(out, library, found))
        })?;
        ensure!(!found.is_empty(), "no game, cheat or label has the words \"{words}\"");
        Ok(())
    }
}

fn write_title(out: &mut dyn Write, library: &Library, game: usize) -> io::Result<()> {
    let lineup = &library.games[game].lineup;
    let count = library.count(lineup);
    let cheats = counted(count.all(), "cheat");
    write!(out, "@{:<5} {} ({cheats}", game + 1, describe_game(&lineup.identity))?;
    if count.unproven > 0 {
        write!(out, ", {} of them unproven", count.unproven)?;
    }
    writeln!(out, ")")
}

fn write_found(out: &mut dyn Write, library: &Library, found: &FoundGame) -> io::Result<()> {
    write_title(out, library, found.game)?;
    let list = &found.lists.list;
    let paths = paths(list, "/", str::to_owned);
    for cheat in &found.cheats {
        writeln!(out, "  @{:<5} {}", cheat.entry + 1, paths[cheat.entry])?;
        for &(map, pick) in cheat.values.iter().take(LABELS_SHOWN) {
            let map = &list.parameters[map];
            writeln!(out, "           {}={}", map.name, map.label(pick))?;
        }
        if cheat.values.len() > LABELS_SHOWN {
            writeln!(out, "           and {} more", cheat.values.len() - LABELS_SHOWN)?;
        }
    }
    Ok(())
}

fn write_games(out: &mut dyn Write, library: &Library, games: &[usize]) -> io::Result<()> {
    for (place, &game) in games.iter().enumerate() {
        if place > 0 {
            writeln!(out)?;
        }
        let game = library.open(&library.games[game].lineup);
        writeln!(out, "{}", describe_game(&game.identity))?;
        let joined = JoinedLists::of(&game);
        for (number, list) in game.lists.iter().enumerate() {
            if has_headings(&game) && !list.entries.is_empty() {
                let mark = if list.is_unproven { " (unproven)" } else { "" };
                writeln!(out, "\nList: {}{mark}", list.identity.title)?;
            }
            write_list(out, list, joined.entries_of(number).start + 1)?;
        }
    }
    Ok(())
}

fn write_remarks(out: &mut dyn Write, entry: &Entry, indent: &str) -> io::Result<()> {
    for (mark, text) in [("", &entry.note), ("by ", &entry.author)] {
        if !text.is_empty() {
            writeln!(out, "       {indent}  {mark}{text}")?;
        }
    }
    if entry.found_in != FoundIn::LIST {
        writeln!(out, "       {indent}  found in {}", entry.found_in)?;
    }
    Ok(())
}

/// Its entries are numbered from `first`.
fn write_list(out: &mut dyn Write, list: &CheatList, first: usize) -> io::Result<()> {
    for (index, entry) in list.entries.iter().enumerate() {
        let indent = "  ".repeat(entry.depth.into());
        if entry.item.goes_on_together() {
            let fault = list.fault(index).map(|_| ", unusable").unwrap_or_default();
            let parts = counted(list.parts(index).count(), "part");
            writeln!(
                out,
                "@{:<5} {indent}{}  (a patch in {parts}{fault})",
                first + index,
                entry.title
            )?;
            write_remarks(out, entry, &indent)?;
            continue;
        }
        let Some(cheat) = entry.cheat() else {
            let rule = match entry.item {
                Item::Group(Group { exclusive: true, .. }) => "  (one of)",
                _ => "",
            };
            writeln!(out, "       {indent}{}/{rule}", entry.title)?;
            continue;
        };
        write!(out, "@{:<5} {indent}{}", first + index, entry.title)?;
        for name in parameter_names(list, cheat).iter() {
            write!(out, "  ${name}")?;
        }
        if list.any_number_of(index).is_some() {
            write!(out, "  (any number)")?;
        }
        for needed in &cheat.needs {
            write!(out, "  (needs @{})", first + needed)?;
        }
        if cheat.origin == Origin::SwitchedOff {
            write!(out, "  (commented out in its list)")?;
        }
        for fault in cheat.fault.iter() {
            write!(out, "  (unusable: {fault})")?;
        }
        writeln!(out)?;
        write_remarks(out, entry, &indent)?;
    }
    for parameter in &list.parameters {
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

fn parameter_names<'a>(list: &'a CheatList, cheat: &Cheat) -> Vec<&'a str> {
    cheat.parameters().into_iter().map(|index| list.parameters[index].name.as_str()).collect()
}
