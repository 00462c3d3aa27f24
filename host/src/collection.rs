//! `--against` with a folder of discs, or with several: the table of what each gets.

use crate::output::Terminal;
use anyhow::{Result, ensure};

use ps2cheat_compiler::Library;
use ps2cheat_compiler::collection::{self, Finding, Owned, Unproven};
use ps2cheat_files::Disk;
use ps2cheat_files::collection::examine;
use ps2cheat_list::counted;
use std::path::PathBuf;

/// Leaves in `library` only what is for the games in `places`, and shows what that is for each.
pub fn keep(library: &mut Library, places: &[PathBuf], unproven: Unproven) -> Result<Vec<Finding>> {
    let owned = examine(&Disk, places, &library.lists, &Terminal)?.owned;
    keep_owned(library, &owned, unproven)
}

/// The same, for games that have been examined.
pub fn keep_owned(
    library: &mut Library,
    owned: &[Owned],
    unproven: Unproven,
) -> Result<Vec<Finding>> {
    let lists = counted(library.lists.len(), "list");
    let findings = collection::keep(library, owned, unproven)?;
    for line in table(&findings, unproven) {
        eprintln!("{line}");
    }
    ensure!(!library.lists.is_empty(), "no list is known to suit those games");
    eprintln!("of {lists}, any that are for other games are left out");
    Ok(findings)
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
