//! PCSX2's `SERIAL_CHECKSUM.pnach`.

use super::lower::{Lowered, enabling_tests, lower};
use super::{ExportError, File, Job, Obstacle, Omission, one_line};
use crate::Recipient;
use crate::select::{Request, describe_game, paths};
use ps2cheat_engine::{Line, Placement, Reference};
use ps2cheat_list::{Cheat, CheatList, Identity, Pick, Values};
use std::collections::HashMap;
use std::fmt::Write;
use std::ops::RangeInclusive;

/// Labels that one cheat may become, and the numbers of a range that are still worth listing.
const LABEL_LIMIT: u64 = 20_000;
const RANGE_LIMIT: u64 = 256;
/// Bytes in a file.
const FILE_LIMIT: usize = 32 << 20;

/// The file for the disc `identity`, whose `serial` PCSX2 may spell with a suffix.
pub fn write(
    job: &mut Job,
    identity: &Identity,
    serial: Option<String>,
) -> Result<File, ExportError> {
    let checksum = identity.checksum.ok_or(ExportError::NoChecksum)?;
    let serial = serial.or(identity.serial.map(|serial| serial.to_string()));
    let game = job.game;
    let mut text = format!("gametitle={}\n", one_line(&identity.title));
    let header_length = text.len();
    let tests = enabling_tests(game)?;
    let paths = paths(game, "\\", spell);
    let enable_code = game.enable_code();
    let mut label_uses = HashMap::new();
    for request in std::mem::take(&mut job.requests) {
        let cheat = job.cheat(request.entry);
        let settings = settings(game, request.entry, enable_code == Some(request.entry));
        if has_own_patches(cheat) && tests.is_empty() {
            let label = unique(&mut label_uses, paths[request.entry].clone());
            text += &format!("\n[{label}]\n{settings}{}", cheat.pcsx2_lines);
            continue;
        }
        if let Some(fault) = &cheat.fault {
            job.omit(request.entry, Obstacle::Unusable(fault.clone()))?;
            continue;
        }
        let Some(ranges) = pick_ranges(job, &request)? else { continue };
        let settings = cheat.display_settings().fold(settings, |text, line| text + line + "\n");
        let mut is_cut_said = false;
        let mut picks: Vec<_> = ranges.iter().map(|range| Pick(*range.start())).collect();
        let start = text.len();
        loop {
            let lowered = match lower(game, cheat, &picks, &tests, Recipient::Pcsx2) {
                Ok(lowered) => lowered,
                // The values that fit are still worth having.
                Err(obstacle @ Obstacle::TooWide { .. }) => {
                    if !std::mem::replace(&mut is_cut_said, true) {
                        job.note_omission(request.entry, obstacle);
                    }
                    if advance(&mut picks, &ranges) {
                        continue;
                    }
                    break;
                }
                Err(obstacle) => {
                    text.truncate(start);
                    job.omit(request.entry, obstacle)?;
                    break;
                }
            };
            let mut label = paths[request.entry].clone();
            for value in job.labels(cheat, &picks) {
                label += &format!("\\{}", spell(&value));
            }
            text += &format!("\n[{}]\n{settings}", unique(&mut label_uses, label));
            add_patches(&mut text, &lowered);
            if text.len() > FILE_LIMIT {
                return Err(ExportError::TooLarge { limit: FILE_LIMIT });
            }
            if !advance(&mut picks, &ranges) {
                break;
            }
        }
    }
    if text.len() == header_length {
        return Err(ExportError::NoCheats);
    }
    Ok(File { name: file_name(serial, checksum), text })
}

/// The name under which PCSX2 looks for a disc's patches.
pub fn file_name(serial: Option<String>, checksum: u32) -> String {
    format!("{}{checksum:08X}.pnach", serial.map(|serial| serial + "_").unwrap_or_default())
}

/// Whether a cheat came from a pnach, and goes back just as it was.
pub fn has_own_patches(cheat: &Cheat) -> bool {
    let has_patches = cheat.pcsx2_lines.lines().count() > cheat.display_settings().count();
    has_patches
        || cheat.lines.is_empty()
            && !cheat.pcsx2_lines.is_empty()
            && cheat.unread.iter().all(|line| line.text.starts_with("gs"))
}

/// The lines that give a cheat's author and description.
fn settings(game: &CheatList, index: usize, is_enable_code: bool) -> String {
    let entry = &game.entries[index];
    let mut advice = String::new();
    if is_enable_code {
        advice += "Switch this on with any other cheat. ";
    }
    for needed in game.needed_by(index) {
        advice += &format!("Switch on \"{}\" too. ", game.entries[needed].title);
    }
    let description = format!("{advice}{}", entry.note);
    let mut lines = String::new();
    for (key, value) in [("author", &entry.author), ("description", &description)] {
        if !value.is_empty() {
            lines += &format!("{key}={}\n", one_line(value));
        }
    }
    lines
}

fn add_patches(text: &mut String, lowered: &Lowered) {
    const AT_START: u8 = 0;
    const EVERY_FRAME: u8 = 1;
    for (place, lines) in [(AT_START, &lowered.once), (EVERY_FRAME, &lowered.lines)] {
        for Line { first, second } in lines {
            writeln!(text, "patch={place},EE,{first:08X},extended,{second:08X}")
                .expect("writing to a string cannot fail");
        }
    }
}

/// The picks to export for each parameter: the user's, or else all. A range that would make too many
/// labels gets only its default, unless it names records. `None` if they are still too many.
fn pick_ranges(
    job: &mut Job,
    request: &Request,
) -> Result<Option<Vec<RangeInclusive<u32>>>, ExportError> {
    let CheatList { parameters, entries, .. } = job.game;
    let cheat = job.cheat(request.entry);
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
            let Some(default) = range.default else {
                let range = parameter.name.clone();
                job.omit(request.entry, Obstacle::UnpickedNumber { range })?;
                return Ok(None);
            };
            job.omissions.push(Omission::Numbers {
                game: describe_game(&job.game.identity),
                title: entries[request.entry].title.clone(),
                range: parameter.name.clone(),
                number: parameter.label(default).into(),
            });
            ranges[position] = default.0..=default.0;
        }
    }
    if are_too_many(&ranges) {
        job.omit(request.entry, Obstacle::TooManyForms { limit: LABEL_LIMIT })?;
        return Ok(None);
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
