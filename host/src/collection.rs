//! `--against`: leaving the lists for the user's discs, and the table of what each disc gets.

use crate::output::Terminal;
use crate::selection::Selections;
use crate::{disc, table};
use anyhow::{Result, ensure};
use ps2cheat_compiler::collection::OwnedDisc;
use ps2cheat_compiler::{Library, LibraryGame};
use ps2cheat_files::Disk;
use ps2cheat_files::collection::examine;
use ps2cheat_list::counted;
use std::path::{Path, PathBuf};

/// Leaves in `library` only what is for the games in `places`. Returns how many images there are damaged.
pub fn keep_for_all(library: &mut Library, places: &[PathBuf], has_patches: bool) -> Result<usize> {
    let examined = examine(&Disk, places, library, &Terminal)?;
    keep(library, examined.discs, has_patches)?;
    Ok(examined.damaged)
}

/// The same for one disc. The only list, or those that are `chosen`, are for it unless they say otherwise.
/// A list for another revision gives only cheats that are named.
pub fn keep_for_one(library: &mut Library, path: &Path, chosen: &Selections) -> Result<()> {
    let disc = disc::open(path)?;
    let mut owned = library.examine(&disc::title_on(&Disk, path), path, &disc);
    match library.vouch(&mut owned, &disc, &chosen.game_names()) {
        Err(doubt) if doubt.is_of_another_revision() && chosen.narrow() => {}
        vouched => vouched?,
    }
    keep(library, vec![owned], chosen.has_patches())
}

/// If there are patches for all games, their table is the only one.
fn keep(library: &mut Library, discs: Vec<OwnedDisc>, has_patches: bool) -> Result<()> {
    let lists = library.lists.len();
    library.keep_for(discs);
    let has_cheats = library.summary.cheats > 0;
    if !has_patches && (lists > 1 || library.games.len() > 1) || !has_cheats {
        show_table(library);
    }
    ensure!(has_cheats || lists == 1 && !library.lists.is_empty(), "no list matches those games");
    if lists > 1 {
        eprintln!("read {}, and kept those that match", counted(lists, "list"));
    }
    Ok(())
}

fn show_table(library: &Library) {
    let mut rows =
        vec![["game", "serial", "cheats", "matched by", "notes"].map(String::from).to_vec()];
    rows.extend(library.games.iter().map(|game| row(library, game).to_vec()));
    rows[1..].sort_by_cached_key(|row| row[0].to_lowercase());
    table::show(&rows, Some(2));
}

fn row(library: &Library, LibraryGame { lineup, copy }: &LibraryGame) -> [String; 5] {
    let cheats = library.count(lineup);
    let proofs: Vec<_> = lineup.proofs(library).iter().map(ToString::to_string).collect();
    let mut remarks = Vec::new();
    if cheats.unproven > 0 {
        remarks.push(format!("{} unproven (only if chosen)", cheats.unproven));
    }
    if let Some(count @ 1..) = copy.as_ref().map(|copy| copy.cheats_of_other_revisions) {
        remarks.push(format!("{count} for other revisions (left out)"));
    }
    if remarks.is_empty() && cheats.proven == 0 {
        remarks.push("no matching list".into());
    }
    [
        lineup.identity.title.clone(),
        lineup.identity.serial.map_or("none".into(), |serial| serial.to_string()),
        cheats.proven.to_string(),
        proofs.join(", "),
        remarks.join(", "),
    ]
}
