//! `list`.

use crate::inputs::Inputs;
use crate::output::print;
use anyhow::Result;
use clap::Args;
use ps2cheat_blob::counted;
use ps2cheat_blob::{Cheat, Game, Group, Item, Origin, Parameter, Values};
use ps2cheat_compiler::export::text::range_line;
use ps2cheat_compiler::select::{describe_game, find_game, paths};
use serde_json::{Value, json};
use std::io::{self, Write};

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    inputs: Inputs,
    /// Show this game's cheats and maps, by title or serial
    #[arg(long, value_name = "TITLE|SERIAL")]
    game: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> Result<()> {
        let games = self.inputs.load_for_game(self.game.as_deref())?.games;
        let game = self.game.map(|name| find_game(&games, Some(&name))).transpose()?;
        print(|out| match (game, self.json) {
            (None, false) => write_games(out, &games),
            (Some(game), false) => write_game(out, game),
            (None, true) => {
                writeln!(out, "{:#}", games.iter().map(summary_json).collect::<Value>())
            }
            (Some(game), true) => writeln!(out, "{:#}", game_json(game)),
        })
    }
}

fn write_games(out: &mut dyn Write, games: &[Game]) -> io::Result<()> {
    for (index, game) in games.iter().enumerate() {
        let cheats = counted(game.cheats().count(), "cheat");
        writeln!(out, "@{:<5} {} ({cheats})", index + 1, describe_game(&game.identity))?;
    }
    Ok(())
}

fn write_game(out: &mut dyn Write, game: &Game) -> io::Result<()> {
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
                for e in entries.iter() {
                    writeln!(out, "{:02X} = {}", e.value, e.label)?;
                }
            }
            Values::Range(range) => writeln!(out, "{}", range_line(parameter, range))?,
        }
    }
    Ok(())
}

fn parameter_names<'a>(game: &'a Game, cheat: &Cheat) -> Vec<&'a str> {
    cheat.parameters().into_iter().map(|index| game.parameters[index].name.as_str()).collect()
}

fn summary_json(game: &Game) -> Value {
    let identity = &game.identity;
    json!({
        "title": identity.title,
        "serial": identity.serial.map(|serial| serial.to_string()),
        "checksum": identity.checksum.map(|checksum| format!("{checksum:08X}")),
        "hooks": identity.hooks.iter().map(|hook| hook.line().to_string()).collect::<Value>(),
        "cheat_count": game.cheats().count(),
    })
}

fn game_json(game: &Game) -> Value {
    let paths = paths(game, "/", str::to_owned);
    let cheats = game.cheats().map(|(index, cheat)| {
        let entry = &game.entries[index];
        json!({
            "number": index + 1,
            "title": entry.title,
            "path": paths[index],
            "note": entry.note,
            "author": entry.author,
            "maps": parameter_names(game, cheat),
            "lines": game.fill(cheat, &[]).iter().map(|line| line.to_string()).collect::<Value>(),
            "unread": cheat.unread.iter().map(|line| line.text.as_str()).collect::<Value>(),
            "enables": cheat.enables,
            "commented_out": cheat.origin == Origin::SwitchedOff,
            "display": cheat.display_settings().collect::<Value>(),
            "unusable": cheat.fault,
        })
    });
    let mut json = summary_json(game);
    json["cheats"] = cheats.collect();
    json["maps"] = game.parameters.iter().map(parameter_json).collect();
    json
}

fn parameter_json(parameter: &Parameter) -> Value {
    match &parameter.values {
        Values::Map(entries) => {
            let entries = entries.iter().map(|e| json!({ "value": e.value, "label": e.label }));
            json!({ "name": parameter.name, "entries": entries.collect::<Value>() })
        }
        Values::Range(range) => {
            let real = |units: i64| units as f64 / range.scale() as f64;
            json!({
                "name": parameter.name,
                "min": real(range.first),
                "max": real(range.number(range.last)),
                "step": real(range.step),
                "default": range.default.map(|pick| real(range.number(pick))),
            })
        }
    }
}
