//! `--for-all`: saying what each game got.

use crate::table;
use anyhow::{Result, ensure};
use ps2cheat_compiler::select::PatchRow;
use ps2cheat_compiler::{Library, Selection};
use ps2cheat_game::Game;
use ps2cheat_list::{PatchKind, counted};

/// Shows a line for each game of `selections`, and then how many have each kind of patch.
pub fn show_table(selections: &[Selection], library: &Library) -> Result<()> {
    let kinds = selections[0].setting().kinds;
    let mut games = Vec::new();
    for selection in selections {
        games.extend(selection.patch_table(library)?);
    }
    games.sort_by_cached_key(|row| row.game.title.to_lowercase());
    let headings =
        ["game", "serial", "CRC"].into_iter().chain(kinds.iter().map(|kind| kind.title()));
    let mut rows = vec![headings.map(String::from).collect()];
    rows.extend(games.iter().map(cells));
    table::show(&rows, None);
    for (place, &kind) in kinds.iter().enumerate() {
        let count = games.iter().filter(|row| row.patches[place].0).count();
        let advice = if kind == PatchKind::Widescreen && count > 0 {
            "; set the TV or the emulator to a wide picture"
        } else {
            ""
        };
        eprintln!("{}: {count} of {}{advice}", kind.title(), counted(games.len(), "game"));
    }
    Ok(())
}

fn cells(PatchRow { game, patches }: &PatchRow) -> Vec<String> {
    let serial = game.serial.map_or("none".into(), |serial| serial.to_string());
    let checksum = game.checksum.map_or("none".into(), |checksum| format!("{checksum:08X}"));
    let patches = patches.iter().map(|(_, text)| text.clone());
    [game.title.clone(), serial, checksum].into_iter().chain(patches).collect()
}

/// Says which patches the only game of `selection` got. It is an error if that leaves nothing on.
pub fn tell_of_one(game: &Game, selection: &Selection) -> Result<()> {
    for kind in selection.setting().kinds {
        eprintln!("{}: {}", kind.title(), game.describe_patch(kind));
    }
    ensure!(selection.narrows() || game.count_on() > 0, "the game has no such patch");
    Ok(())
}
