//! PCSX2's `SERIAL_CHECKSUM.pnach`.

use super::lower::{Engine, enabling_tests, lower};
use super::{File, Job, one_line};
use crate::select::{Request, disc_name, paths};
use anyhow::{Context, Result, anyhow, ensure};
use ps2cheat_blob::{Game, Identity, Pick, Values};
use ps2cheat_engine::{Placement, Reference};
use std::collections::HashMap;
use std::fmt::Write;
use std::ops::RangeInclusive;

/// Labels that one cheat may become, and the numbers of a range that are still worth listing.
const LABEL_LIMIT: u64 = 20_000;
const RANGE_LIMIT: u64 = 256;
/// Bytes in a file.
const FILE_LIMIT: usize = 32 << 20;

/// The file for the disc `identity`.
pub fn write(job: &mut Job, identity: &Identity) -> Result<File> {
    let disc = disc_name(identity).filter(|_| identity.checksum.is_some()).context(
        "PCSX2 finds a list by the game's checksum, which this one lacks; \
         give --against GAME.iso, or --link \"TITLE=SLUS-12345_89ABCDEF\"",
    )?;
    let game = job.game;
    let mut text = format!("gametitle={}\n", one_line(&identity.title));
    let tests = enabling_tests(game).map_err(|reason| anyhow!(reason))?;
    let (paths, mut uses) = (paths(game, "\\", spell), HashMap::new());
    let (enable_code, header) = (game.enable_code(), text.len());
    for request in std::mem::take(&mut job.requests) {
        let (entry, cheat) = (&game.entries[request.entry], job.cheat(request.entry));
        let Some(ranges) = pick_ranges(job, &request)? else { continue };
        let advice = if enable_code == Some(request.entry) {
            "Switch this on with any other cheat. "
        } else {
            ""
        };
        let settings =
            [("author", entry.author.clone()), ("description", format!("{advice}{}", entry.note))];
        let mut picks: Vec<_> = ranges.iter().map(|range| Pick(*range.start())).collect();
        let start = text.len();
        loop {
            let lowered = match lower(game, cheat, &picks, &tests, Engine::Pcsx2) {
                Ok(lowered) => lowered,
                Err(reason) => {
                    text.truncate(start);
                    break job.omit(request.entry, &reason)?;
                }
            };
            let values: String =
                job.labels(cheat, &picks).iter().map(|l| format!("\\{}", spell(l))).collect();
            writeln!(
                text,
                "\n[{}]",
                unique(&mut uses, format!("{}{values}", paths[request.entry]))
            )?;
            for (key, value) in settings.iter().filter(|(_, value)| !value.is_empty()) {
                writeln!(text, "{key}={}", one_line(value))?;
            }
            for (place, lines) in [lowered.once, lowered.lines].into_iter().enumerate() {
                for line in lines {
                    writeln!(
                        text,
                        "patch={place},EE,{:08X},extended,{:08X}",
                        line.first, line.second
                    )?;
                }
            }
            ensure!(
                text.len() <= FILE_LIMIT,
                "the file would pass the limit of {} MB; choose with --cheat and --pick",
                FILE_LIMIT >> 20
            );
            if !advance(&mut picks, &ranges) {
                break;
            }
        }
    }
    ensure!(text.len() > header, "none of its cheats can be exported");
    Ok(File { name: format!("{disc}.pnach"), text })
}

/// The picks to export for each parameter: the user's, or else all. A range that would make too many
/// labels gets only its default, unless it names records. `None` if they are still too many.
fn pick_ranges(job: &mut Job, request: &Request) -> Result<Option<Vec<RangeInclusive<u32>>>> {
    let (Game { parameters, entries, .. }, cheat) = (job.game, job.cheat(request.entry));
    let used = cheat.parameters();
    let all = |(position, &index): (usize, &usize)| match request.picks.get(position) {
        Some(Some(pick)) => pick.0..=pick.0,
        _ => 0..=parameters[index].last_pick().0,
    };
    let mut ranges: Vec<_> = used.iter().enumerate().map(all).collect();
    let count = |range: &RangeInclusive<u32>| u64::from(range.end() - range.start()) + 1;
    let are_too_many =
        |ranges: &[_]| ranges.iter().map(count).fold(1, u64::saturating_mul) > LABEL_LIMIT;
    for (position, &index) in used.iter().enumerate() {
        let parameter = &parameters[index];
        let is_record =
            |r: &Reference| r.parameter == index && matches!(r.placement, Placement::Record { .. });
        let is_long =
            count(&ranges[position]) > if are_too_many(&ranges) { 1 } else { RANGE_LIMIT };
        if let Values::Range(range) = &parameter.values
            && is_long
            && !cheat.references.iter().any(is_record)
        {
            job.omissions.push(format!(
                "\"{}\" is exported only with {1}={2}; choose another with --pick {1}=NUMBER",
                entries[request.entry].title,
                parameter.name,
                parameter.label(range.default)
            ));
            ranges[position] = range.default.0..=range.default.0;
        }
    }
    if are_too_many(&ranges) {
        let reason = format!("it has more than {LABEL_LIMIT} forms; narrow it with --pick");
        return job.omit(request.entry, &reason).map(|()| None);
    }
    Ok(Some(ranges))
}

/// Counts `picks` up like an odometer. False once it has gone round.
fn advance(picks: &mut [Pick], ranges: &[RangeInclusive<u32>]) -> bool {
    picks.iter_mut().zip(ranges).rev().any(|(pick, range)| {
        let goes_on = pick.0 < *range.end();
        pick.0 = if goes_on { pick.0 + 1 } else { *range.start() };
        goes_on
    })
}

/// A backslash in a label would start a group.
fn spell(title: &str) -> String {
    Some(one_line(&title.replace('\\', "/")))
        .filter(|title| !title.is_empty())
        .unwrap_or("Untitled".into())
}

/// PCSX2 loads only the first of equal labels.
fn unique(uses: &mut HashMap<String, usize>, mut label: String) -> String {
    while let Some(count) = uses.get_mut(&label) {
        *count += 1;
        label = format!("{label} ({count})");
    }
    uses.insert(label.clone(), 1);
    label
}
