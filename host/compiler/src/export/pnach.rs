//! PCSX2's `SERIAL_CHECKSUM.pnach`.

use super::lower::{Lowered, lower};
use super::piece::{Form, ListExport, Piece};
use super::{ExportError, Obstacle, Omission, labels, one_line};
use crate::select::{WantedCheat, paths};
use crate::{ChosenGame, Recipient};
use ps2cheat_engine::{Line, Placement, Reference};
use ps2cheat_list::{Cheat, CheatList, Checklist, Pick, Values};
use std::collections::HashMap;
use std::fmt::Write;
use std::ops::RangeInclusive;

/// Labels that one cheat may become, and the numbers of a range that are still worth listing.
const LABEL_LIMIT: u64 = 20_000;
const RANGE_LIMIT: u64 = 256;
/// Bytes in a file.
const FILE_LIMIT: usize = 32 << 20;

/// What PCSX2 shows as one cheat.
struct PnachSection {
    label: String,
    /// Its author and description.
    settings: String,
    lines: String,
}

/// The parts of a patch have no values, so each is one section.
impl Form for Vec<PnachSection> {
    fn start_patch(mut self, list: &Checklist, patch: usize) -> Self {
        let groups = list.groups(patch).collect::<Vec<_>>().into_iter().rev();
        let titles: Vec<_> =
            groups.chain([patch]).map(|at| spell(&list.entries[at].title)).collect();
        for section in &mut self {
            section.label = titles.join("\\");
            let settings = settings(list, patch, false);
            if !settings.is_empty() {
                section.settings = settings;
            }
        }
        self
    }

    fn append(&mut self, part: Self) {
        for (section, more) in self.iter_mut().zip(part) {
            section.lines += &more.lines;
        }
    }
}

/// The name under which PCSX2 looks for a game's patches, and their text. What it lacks is added to `omissions`.
pub fn file(
    chosen: &ChosenGame,
    omissions: &mut Vec<Omission>,
) -> Result<(String, String), ExportError> {
    let disc = &chosen.game.identity;
    let checksum = disc.checksum.ok_or(ExportError::NoChecksum)?;
    let spelt = chosen.copy.as_ref().and_then(|copy| copy.pcsx2_serial.clone());
    let serial = spelt.or(disc.serial.map(|serial| serial.to_string()));
    let name =
        format!("{}{checksum:08X}.pnach", serial.map(|serial| serial + "_").unwrap_or_default());
    Ok((name, format!("gametitle={}\n{}", one_line(&disc.title), sections(chosen, omissions)?)))
}

/// All of that text but its heading.
pub fn sections(chosen: &ChosenGame, omissions: &mut Vec<Omission>) -> Result<String, ExportError> {
    let mut text = String::new();
    let mut label_uses = HashMap::new();
    let mut room = FILE_LIMIT;
    for number in 0..chosen.game.lists.len() {
        let mut export = ListExport::new(chosen, number, omissions);
        let paths = paths(export.list, "\\", spell);
        let mut pieces = Vec::new();
        for request in std::mem::take(&mut export.requests) {
            let form = sections_of(&mut export, &request, &paths[request.entry], &mut room);
            if room == 0 {
                return Err(ExportError::TooLarge { limit: FILE_LIMIT });
            }
            pieces.push(Piece { entry: request.entry, form });
        }
        for PnachSection { label, settings, lines } in export.finish(pieces)?.into_iter().flatten()
        {
            text += &format!("\n[{}]\n{settings}{lines}", unique(&mut label_uses, label));
        }
    }
    if text.is_empty() { Err(ExportError::NoCheats) } else { Ok(text) }
}

/// A section for each value of the cheat at `path`. They use up `room`, and end when none is left.
fn sections_of(
    export: &mut ListExport,
    request: &WantedCheat,
    path: &str,
    room: &mut usize,
) -> Result<Vec<PnachSection>, Obstacle> {
    let list = export.list;
    let cheat = export.cheat(request.entry);
    let tests = export.tests()?;
    let settings =
        settings(list, request.entry, cheat.enables && list.enable_code() == Some(request.entry));
    if has_own_patches(cheat) && tests.is_empty() {
        return Ok(vec![PnachSection {
            label: path.into(),
            settings,
            lines: cheat.pcsx2_lines.clone(),
        }]);
    }
    if let Some(fault) = &cheat.fault {
        return Err(Obstacle::Unusable(fault.clone()));
    }
    let ranges = pick_ranges(export, request)?;
    let display = cheat.display_settings().fold(String::new(), |text, line| text + line + "\n");
    let mut picks: Vec<_> = ranges.iter().map(|range| Pick(*range.start())).collect();
    let mut sections = Vec::new();
    let mut too_wide = None;
    loop {
        match lower(list, cheat, &picks, &tests, Recipient::Pcsx2) {
            Ok(lowered) => {
                let mut section = PnachSection {
                    label: path.into(),
                    settings: settings.clone(),
                    lines: display.clone(),
                };
                for value in labels(list, request.entry, &picks) {
                    section.label += &format!("\\{}", spell(&value));
                }
                add_patches(&mut section.lines, &lowered);
                *room =
                    room.saturating_sub(section.label.len() + settings.len() + section.lines.len());
                sections.push(section);
            }
            // The values that fit are still worth having.
            Err(obstacle @ Obstacle::TooWide { .. }) => too_wide = too_wide.or(Some(obstacle)),
            Err(obstacle) => return Err(obstacle),
        }
        if *room == 0 || !advance(&mut picks, &ranges) {
            break;
        }
    }
    match too_wide {
        Some(obstacle) if sections.is_empty() => return Err(obstacle),
        Some(obstacle) => export.note(request.entry, obstacle),
        None => {}
    }
    Ok(sections)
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
fn settings(list: &CheatList, index: usize, is_enable_code: bool) -> String {
    let entry = &list.entries[index];
    let mut advice = String::new();
    if is_enable_code {
        advice += "Switch this on with any other cheat. ";
    }
    for needed in list.needed_by(index) {
        advice += &format!("Switch on \"{}\" too. ", list.entries[needed].title);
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
/// labels gets only its default, unless it names records.
fn pick_ranges(
    export: &mut ListExport,
    request: &WantedCheat,
) -> Result<Vec<RangeInclusive<u32>>, Obstacle> {
    let parameters = &export.list.list.parameters;
    let cheat = export.cheat(request.entry);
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
                return Err(Obstacle::UnpickedNumber { range: parameter.name.clone() });
            };
            export.omissions.push(Omission::Numbers {
                game: export.game.clone(),
                title: export.title(request.entry),
                range: parameter.name.clone(),
                number: parameter.label(default).into(),
            });
            ranges[position] = default.0..=default.0;
        }
    }
    if are_too_many(&ranges) {
        return Err(Obstacle::TooManyForms { limit: LABEL_LIMIT });
    }
    Ok(ranges)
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
