//! Open PS2 Loader's `CHT/<boot file>.cht`.

use super::lower::{enabling_tests, lower};
use super::text::is_plain_title;
use super::{ExportError, File, Job, Obstacle, Omission, one_line, titled};
use crate::lists::portability::OPL_LINE_LIMIT;
use crate::select::{Request, describe_game};
use crate::{Recipient, SelectError};
use ps2cheat_engine::{Hook, Line};
use ps2cheat_list::{Identity, Origin, Outline, Pick, Serial};
use std::collections::HashMap;

const HOOK_LIMIT: usize = 5;
/// Hooks and codes together that OPL hands to its engine, and the titles that it holds.
const HANDOVER_LIMIT: usize = 254;
const TITLE_LIMIT: usize = 250;
const TITLE_LENGTH: usize = 120;

/// What OPL's engine is given for a disc.
pub struct Listing {
    pub serial: Serial,
    /// Each title with its lines, the hooks first.
    pub cheats: Vec<(String, Vec<Line>)>,
}

/// The file for the disc `identity`, whose hooks it takes.
pub fn write(job: &mut Job, identity: &Identity) -> Result<File, ExportError> {
    let Listing { serial, cheats } = listing(job, identity)?;
    let mut text = header(identity, serial);
    for (index, (name, lines)) in cheats.into_iter().enumerate() {
        text += &format!("\n{}\n", if index == 0 { name } else { title(&name) });
        for line in lines {
            text += &format!("{line}\n");
        }
    }
    Ok(File { name: format!("CHT/{}.cht", serial.file_name()), text })
}

pub fn listing(job: &mut Job, identity: &Identity) -> Result<Listing, ExportError> {
    let serial = identity.serial.ok_or(ExportError::NoSerial)?;
    let checked = identity.hooks.iter().filter(|hook| matches!(hook, Hook::Checked { .. }));
    let mut hooks: Vec<_> = checked.map(|hook| hook.line()).collect();
    if hooks.is_empty() {
        return Err(ExportError::NoMasterCode(serial));
    }
    let name = describe_game(&job.game.identity);
    if hooks.len() > HOOK_LIMIT {
        let lines = hooks.drain(HOOK_LIMIT..).map(|line| line.to_string()).collect();
        job.omissions.push(Omission::Hooks { game: name.clone(), limit: HOOK_LIMIT, lines });
    }

    let game = job.game;
    let tests = enabling_tests(game)?;
    let room = OPL_LINE_LIMIT.min(HANDOVER_LIMIT - hooks.len());
    let mut lines = 0;
    let mut cheats = vec![("Mastercode".into(), hooks)];
    let outline = Outline::of(game);
    let mut group_firsts = HashMap::new();
    let mut requests = std::mem::take(&mut job.requests);
    if !job.is_exact {
        requests = requests.into_iter().flat_map(|request| request.or_every_value(game)).collect();
    }
    for request in requests {
        let entry = request.entry;
        let cheat = job.cheat(entry);
        if let Some(fault) = &cheat.fault {
            job.omit(entry, Obstacle::Unusable(fault.clone()))?;
            continue;
        }
        if !job.is_exact && cheat.origin == Origin::SwitchedOff {
            job.omit(entry, Obstacle::SwitchedOff)?;
            continue;
        }
        let Some(picks) = picks(job, &request)? else { continue };
        // OPL switches everything on, so an either-or group gets only its first cheat.
        if let Some(group) = outline.exclusive_group(game, entry)
            && *group_firsts.entry(group).or_insert(entry) != entry
        {
            job.omit(entry, Obstacle::Alternative)?;
            continue;
        }
        match lower(game, cheat, &picks, &tests, Recipient::Opl) {
            Ok(lowered) if lowered.lines.is_empty() => {}
            Ok(lowered) => {
                lines += lowered.lines.len();
                let title = &game.entries[entry].title;
                for setting in cheat.display_settings() {
                    let game = name.clone();
                    job.omissions.push(Omission::Display {
                        game,
                        title: title.clone(),
                        setting: setting.into(),
                    });
                }
                if lines <= room {
                    cheats.push((titled(title, &job.labels(cheat, &picks)), lowered.lines));
                }
            }
            Err(obstacle) => job.omit(entry, obstacle)?,
        }
    }
    if lines > room {
        return Err(ExportError::TooManyLines { lines, room });
    }
    if cheats.len() > TITLE_LIMIT {
        return Err(ExportError::TooManyTitles { limit: TITLE_LIMIT });
    }
    if cheats.len() == 1 && game.cheats().next().is_some() {
        return Err(ExportError::NoCheats);
    }
    Ok(Listing { serial, cheats })
}

/// The values of a request. `None` if the cheat is left out for lack of one.
fn picks(job: &mut Job, request: &Request) -> Result<Option<Vec<Pick>>, ExportError> {
    match request.complete(job.game) {
        Ok(choice) => Ok(Some(choice.picks)),
        Err(SelectError::PickNeeded { map, .. }) if !job.is_exact => {
            job.omit(request.entry, Obstacle::UnpickedMap { map })?;
            Ok(None)
        }
        Err(SelectError::NumberNeeded { range, .. }) if !job.is_exact => {
            job.omit(request.entry, Obstacle::UnpickedNumber { range })?;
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

/// OPL starts a comment at any `#` or `//`, and splits long lines.
fn spell(text: &str) -> String {
    let line = one_line(&text.replace('#', "No."));
    line[..line.floor_char_boundary(TITLE_LENGTH)].trim_end().into()
}

fn title(title: &str) -> String {
    let title = spell(title);
    let looks_like_code =
        title.chars().all(|c| c.is_ascii_hexdigit() || c == ' ') && title.len() >= 16;
    let is_visible = title.contains(|c: char| c.is_ascii_graphic());
    if is_plain_title(&title) && is_visible && !looks_like_code {
        title
    } else {
        format!("Cheat {title}")
    }
}
