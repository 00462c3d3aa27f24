//! Open PS2 Loader's `CHT/<boot file>.cht`.

use super::lower::{enabling_tests, lower};
use super::text::is_plain_title;
use super::{ExportError, File, Job, Obstacle, one_line, titled};
use crate::lists::portability::OPL_LINE_LIMIT;
use crate::select::{Request, exclusive_groups};
use crate::{Recipient, SelectError};
use ps2cheat_blob::{Identity, Pick, Serial};
use ps2cheat_engine::{Hook, Line};
use std::collections::HashSet;

const HOOK_LIMIT: usize = 5;
/// Hooks and codes together that OPL hands to its engine, and the titles that it holds.
const HANDOVER_LIMIT: usize = 254;
const TITLE_LIMIT: usize = 250;
const TITLE_LENGTH: usize = 120;

/// The file for the disc `identity`, whose hooks it takes.
pub fn write(job: &mut Job, identity: &Identity) -> Result<File, ExportError> {
    let serial = identity.serial.ok_or(ExportError::NoSerial)?;
    let checked = identity.hooks.iter().filter(|hook| matches!(hook, Hook::Checked { .. }));
    let hooks: Vec<_> = checked.take(HOOK_LIMIT).map(|hook| hook.line()).collect();
    if hooks.is_empty() {
        return Err(ExportError::NoMasterCode(serial));
    }
    let mut text = header(identity, serial);
    add_cheat(&mut text, "Mastercode", &hooks);

    let game = job.game;
    let tests = enabling_tests(game)?;
    let room = OPL_LINE_LIMIT.min(HANDOVER_LIMIT - hooks.len());
    let mut lines = 0;
    let mut titles = 1;
    let mut groups_used = HashSet::new();
    for request in std::mem::take(&mut job.requests) {
        let entry = request.entry;
        let cheat = job.cheat(entry);
        let Some(picks) = picks(job, &request)? else { continue };
        // OPL switches everything on, so an either-or group gets only its first cheat.
        if !job.is_exact && exclusive_groups(game, entry).any(|group| !groups_used.insert(group)) {
            job.omit(entry, Obstacle::Alternative)?;
            continue;
        }
        match lower(game, cheat, &picks, &tests, Recipient::Opl) {
            Ok(lowered) if lowered.lines.is_empty() => {}
            Ok(lowered) => {
                lines += lowered.lines.len();
                titles += 1;
                if lines <= room {
                    let title = title(&game.entries[entry].title, &job.labels(cheat, &picks));
                    add_cheat(&mut text, &title, &lowered.lines);
                }
            }
            Err(obstacle) => job.omit(entry, obstacle)?,
        }
    }
    if lines > room {
        return Err(ExportError::TooManyLines { lines, room });
    }
    if titles > TITLE_LIMIT {
        return Err(ExportError::TooManyTitles { limit: TITLE_LIMIT });
    }
    if titles == 1 && game.cheats().next().is_some() {
        return Err(ExportError::NoCheats);
    }
    Ok(File { name: format!("CHT/{}.cht", serial.file_name()), text })
}

/// The values of a request. `None` if the cheat is left out for lack of one.
fn picks(job: &mut Job, request: &Request) -> Result<Option<Vec<Pick>>, ExportError> {
    match request.complete(job.game) {
        Ok(choice) => Ok(Some(choice.picks)),
        Err(SelectError::PickNeeded { map, .. }) if !job.is_exact => {
            job.omit(request.entry, Obstacle::UnpickedMap { map })?;
            Ok(None)
        }
        Err(error) => Err(error.into()),
    }
}

fn header(identity: &Identity, serial: Serial) -> String {
    let title = spell(&identity.title).replace('"', "'");
    let mut text = format!("\"{title} /ID {}\"\n", serial.file_name());
    if let Some(checksum) = identity.checksum {
        text += &format!("//ELF CRC {checksum:08X}\n");
    }
    text
}

fn add_cheat(text: &mut String, title: &str, lines: &[Line]) {
    *text += &format!("\n{title}\n");
    for line in lines {
        *text += &format!("{line}\n");
    }
}

/// OPL starts a comment at any `#` or `//`, and splits long lines.
fn spell(text: &str) -> String {
    let line = one_line(&text.replace('#', "No."));
    line[..line.floor_char_boundary(TITLE_LENGTH)].trim_end().into()
}

fn title(title: &str, labels: &[String]) -> String {
    let title = spell(&titled(title, labels));
    let looks_like_code =
        title.chars().all(|c| c.is_ascii_hexdigit() || c == ' ') && title.len() >= 16;
    let is_visible = title.contains(|c: char| c.is_ascii_graphic());
    if is_plain_title(&title) && is_visible && !looks_like_code {
        title
    } else {
        format!("Cheat {title}")
    }
}
