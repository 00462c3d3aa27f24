//! `list --json`.

use super::parameter_names;
use ps2cheat_compiler::Library;
use ps2cheat_compiler::select::{FoundGame, JoinedLists, paths};
use ps2cheat_list::{Origin, Parameter, Pick, Values};
use serde_json::{Value, json};

pub fn summary(library: &Library, game: usize) -> Value {
    let lineup = &library.games[game].lineup;
    let identity = &lineup.identity;
    json!({
        "title": identity.title,
        "serial": identity.serial.map(|serial| serial.to_string()),
        "checksum": identity.checksum.map(|checksum| format!("{checksum:08X}")),
        "hooks": identity.hooks.iter().map(|hook| hook.line().to_string()).collect::<Value>(),
        "cheat_count": library.count(lineup).all(),
    })
}

pub fn game(library: &Library, number: usize) -> Value {
    let opened = library.open(&library.games[number].lineup);
    let joined = JoinedLists::of(&opened);
    let game = &joined.list;
    let paths = paths(game, "/", str::to_owned);
    let cheats = game.cheats().map(|(index, cheat)| {
        let entry = &game.entries[index];
        let list = &opened.lists[joined.place(index).list];
        json!({
            "number": index + 1,
            "title": entry.title,
            "path": paths[index],
            "list": list.identity.title,
            "unproven": list.is_unproven,
            "note": entry.note,
            "author": entry.author,
            "maps": parameter_names(game, cheat),
            "lines": game.fill(cheat, &[]).iter().map(|line| line.to_string()).collect::<Value>(),
            "unread": cheat.unread.iter().map(|line| line.text.as_str()).collect::<Value>(),
            "any_number": game.any_number_of(index).is_some(),
            "needs": cheat.needs.iter().map(|needed| needed + 1).collect::<Value>(),
            "enables": cheat.enables,
            "commented_out": cheat.origin == Origin::SwitchedOff,
            "display": cheat.display_settings().collect::<Value>(),
            "unusable": cheat.fault,
        })
    });
    let mut json = summary(library, number);
    json["cheats"] = cheats.collect();
    json["maps"] = game.parameters.iter().map(parameter_json).collect();
    json
}

fn parameter_json(parameter: &Parameter) -> Value {
    match &parameter.values {
        Values::Map(entries) => {
            let entries = entries.iter().zip(0..).map(|(entry, pick)| {
                let mut json = json!({ "value": entry.value, "label": entry.label });
                if !parameter.columns.is_empty() {
                    json["columns"] = parameter.row(Pick(pick)).collect();
                }
                json
            });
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

/// A game that a search found, with the cheats that it found there.
pub fn found(library: &Library, found: &FoundGame) -> Value {
    let game = &found.lists.list;
    let paths = paths(game, "/", str::to_owned);
    let value = |&(map, pick): &(usize, Pick)| {
        let parameter = &game.parameters[map];
        json!({ "map": parameter.name, "label": parameter.label(pick) })
    };
    let cheats = found.cheats.iter().map(|cheat| {
        json!({
            "number": cheat.entry + 1,
            "title": game.entries[cheat.entry].title,
            "path": paths[cheat.entry],
            "values": cheat.values.iter().map(value).collect::<Value>(),
        })
    });
    let mut json = summary(library, found.game);
    json["cheats"] = cheats.collect();
    json
}
