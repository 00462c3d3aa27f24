//! `--against` with a folder of discs, or with several: finding them, and the table of what each gets.

use crate::disc;
use crate::walk::files_below;
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use ps2cheat_blob::counted;
use ps2cheat_compiler::Library;
use ps2cheat_compiler::collection::{self, Finding, Owned, Unproven};
use ps2cheat_disc::usb_extreme::boot_file_of_first_part;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// What PCSX2 and OPL take for a disc's image. A cue sheet only names one of these.
const SUFFIXES: [&str; 8] = ["iso", "bin", "img", "mdf", "chd", "cso", "zso", "gz"];

/// Leaves in `library` only what is for the games in `places`, and shows what that is for each.
pub fn keep(library: &mut Library, places: &[PathBuf], unproven: Unproven) -> Result<()> {
    let images = images_in(places);
    let progress = ProgressBar::new(images.len() as u64);
    let examine = |image: &PathBuf| -> Result<Owned> {
        let disc = disc::open(image);
        progress.inc(1);
        Ok(Owned::examine(&disc::title(image), &disc?, &library.games))
    };
    let examined: Vec<_> = images.par_iter().map(examine).collect();
    progress.finish_and_clear();

    let mut owned = Vec::new();
    for (image, result) in images.iter().zip(examined) {
        match result {
            Ok(game) => owned.push(game),
            Err(error) if places.contains(image) => return Err(error),
            // A drive has many other files with this suffix, such as OPL's memory cards.
            Err(_) if has_suffix(image, &["bin"]) => {}
            Err(error) => eprintln!("warning: {error:#}"),
        }
    }
    ensure!(!owned.is_empty(), "there is no PS2 game in {}", places[0].display());
    let lists = counted(library.games.len(), "list");
    for line in table(&collection::keep(library, &owned, unproven)?, unproven) {
        eprintln!("{line}");
    }
    ensure!(!library.games.is_empty(), "no list is known to suit those games");
    eprintln!("of {lists}, any that are for other games are left out");
    Ok(())
}

/// Each place that is a file, and the images below each that is a folder.
fn images_in(places: &[PathBuf]) -> Vec<PathBuf> {
    let mut images = Vec::new();
    for place in places {
        if !place.is_dir() {
            images.push(place.clone());
            continue;
        }
        for found in files_below(place) {
            match found {
                Ok(file) if is_image(&file) => images.push(file),
                Ok(_) => {}
                Err(fault) => {
                    eprintln!("warning: cannot read {}: {}", fault.path.display(), fault.error)
                }
            }
        }
    }
    images
}

fn is_image(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    has_suffix(file, &SUFFIXES) || boot_file_of_first_part(&name).is_some()
}

fn has_suffix(file: &Path, suffixes: &[&str]) -> bool {
    file.extension()
        .is_some_and(|own| suffixes.iter().any(|suffix| own.eq_ignore_ascii_case(suffix)))
}

/// A line for each game, under a line of headings.
fn table(findings: &[Finding], unproven: Unproven) -> Vec<String> {
    let mut rows = vec![["game", "serial", "cheats", "known by", "also"].map(String::from)];
    for finding in findings {
        let proofs: Vec<_> = finding.proofs.iter().map(ToString::to_string).collect();
        rows.push([
            finding.name.clone(),
            finding.serial.map_or("none".into(), |serial| serial.to_string()),
            finding.cheats.to_string(),
            proofs.join(", "),
            shortfall(finding, unproven),
        ]);
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let [first, second, third, fourth] = [0, 1, 2, 3].map(width);
    let line = |[game, serial, cheats, proofs, rest]: &[String; 5]| {
        format!("{game:first$}  {serial:second$}  {cheats:>third$}  {proofs:fourth$}  {rest}")
    };
    rows.iter().map(|row| line(row).trim_end().into()).collect()
}

fn shortfall(finding: &Finding, unproven: Unproven) -> String {
    let mut parts = Vec::new();
    if finding.unproven > 0 {
        let fate = if unproven == Unproven::Offered { "kept apart" } else { "left out" };
        parts.push(format!("{} unproven ({fate})", finding.unproven));
    }
    if finding.of_other_revisions > 0 {
        parts.push(format!("{} for other revisions (left out)", finding.of_other_revisions));
    }
    if parts.is_empty() && finding.cheats == 0 {
        parts.push("no list is for it".into());
    }
    parts.join(", ")
}
