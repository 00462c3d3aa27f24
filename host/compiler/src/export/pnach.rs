//! PCSX2's `SERIAL_CRC_ps2cheat.pnach`.

use super::every_value::{FILE_LIMIT, each_value};
use super::lower::Lowered;
use super::piece::{Form, ListExport, Piece};
use super::{ExportError, Obstacle, Omission, one_line};
use crate::select::{WantedCheat, paths};
use crate::{ChosenGame, Recipient};
use ps2cheat_engine::Line;
use ps2cheat_list::{Cheat, CheatList, Checklist};
use std::collections::{HashMap, HashSet};
use std::fmt::Write;

/// How our files' names end. PCSX2 loads every file whose name starts as the game's does, so the player's own can stay.
pub const OWN_ENDING: &str = "_ps2cheat.pnach";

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
    let name = format!(
        "{}{checksum:08X}{OWN_ENDING}",
        serial.map(|serial| serial + "_").unwrap_or_default()
    );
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
    let display = cheat.display_settings().fold(String::new(), |text, line| text + line + "\n");
    let mut sections = Vec::new();
    each_value(export, request, Recipient::Pcsx2, |values, codes| {
        let label =
            values.iter().fold(path.to_owned(), |label, value| label + "\\" + &spell(value));
        let lines = display.clone() + &patches(&codes);
        *room = room.saturating_sub(label.len() + settings.len() + lines.len());
        sections.push(PnachSection { label, settings: settings.clone(), lines });
        *room > 0
    })?;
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

/// The `patch=` lines of a cheat.
pub fn patches(lowered: &Lowered) -> String {
    let mut text = String::new();
    const AT_START: u8 = 0;
    const EVERY_FRAME: u8 = 1;
    for (place, lines) in [(AT_START, &lowered.once), (EVERY_FRAME, &lowered.lines)] {
        for Line { first, second } in lines {
            writeln!(text, "patch={place},EE,{first:08X},extended,{second:08X}")
                .expect("writing to a string cannot fail");
        }
    }
    text
}

/// A backslash in a label would start a group.
pub fn spell(title: &str) -> String {
    Some(one_line(&title.replace('\\', "/")))
        .filter(|title| !title.is_empty())
        .unwrap_or("Untitled".into())
}

/// PCSX2 loads only the first of equal labels.
pub fn unique(uses: &mut HashMap<String, usize>, mut label: String) -> String {
    while let Some(count) = uses.get_mut(&label) {
        *count += 1;
        label = format!("{label} ({count})");
    }
    uses.insert(label.clone(), 1);
    label
}

/// Whether the file called `name` is one of our exports.
pub fn is_own_pnach(name: &str) -> bool {
    name.ends_with(OWN_ENDING)
}

/// Whether PCSX2 loads the pnach called `other` together with ours that is called `own`.
pub fn is_loaded_beside(own: &str, other: &str) -> bool {
    let Some(disc) = own.strip_suffix(OWN_ENDING) else { return false };
    let checksum = disc.rsplit('_').next().unwrap_or(disc);
    let starts_with =
        |start: &str| other.get(..start.len()).is_some_and(|its| its.eq_ignore_ascii_case(start));
    starts_with(disc) || starts_with(checksum)
}

/// Our pnach `text` with other labels for those that the player's pnach `theirs` has too, so that PCSX2 shows both.
pub fn with_labels_apart(text: &str, theirs: &str) -> String {
    fn label(line: &str) -> Option<&str> {
        line.trim().strip_prefix('[')?.strip_suffix(']')
    }
    let taken: HashSet<_> = theirs.lines().filter_map(label).collect();
    let rename = |line: &str| match label(line).filter(|own| taken.contains(own)) {
        Some(own) => format!("[{own} (ps2cheat)]\n"),
        None => format!("{line}\n"),
    };
    text.lines().map(rename).collect()
}
