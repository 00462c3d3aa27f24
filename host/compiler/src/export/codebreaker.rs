//! Encrypted codes for a CodeBreaker of version 7 or later, as its maker's site printed them.

use super::every_value::{FILE_LIMIT, each_value};
use super::lower::Lowered;
use super::piece::{Form, ListExport, Piece};
use super::text::{heading_line, title_line};
use super::{ExportError, Omission, Recipient, one_line, titled};
use crate::ChosenGame;
use ps2cheat_cipher::{CODEBREAKER_KEY_LINE, encrypt_for_codebreaker};
use ps2cheat_engine::Line;
use ps2cheat_list::{Checklist, Identity};

/// Bytes in a code's line.
const LINE_LENGTH: usize = 18;
const STORE_ONCE: u32 = 0xA000_0000;

/// A row of the device's menu.
struct DeviceCheat {
    /// The title of its group, or empty.
    heading: String,
    title: String,
    codes: Lowered,
}

/// The parts of a patch have no values, so each is one row.
impl Form for Vec<DeviceCheat> {
    fn start_patch(mut self, list: &Checklist, patch: usize) -> Self {
        for cheat in &mut self {
            cheat.heading = heading(list, patch);
            cheat.title.clone_from(&list.entries[patch].title);
        }
        self
    }

    fn append(&mut self, part: Self) {
        for (cheat, more) in self.iter_mut().zip(part) {
            cheat.codes.append(more.codes);
        }
    }
}

fn heading(list: &Checklist, entry: usize) -> String {
    list.groups(entry).next().map(|group| list.entries[group].title.clone()).unwrap_or_default()
}

/// The name and the text of a game's file. What it lacks is added to `omissions`.
pub fn file(
    chosen: &ChosenGame,
    omissions: &mut Vec<Omission>,
) -> Result<(String, String), ExportError> {
    let hooks: Vec<_> = chosen.master_codes().iter().map(|hook| hook.line()).collect();
    if hooks.is_empty() {
        return Err(ExportError::NoHook);
    }
    let disc = &chosen.game.identity;
    let serial =
        disc.serial.map(|serial| format!(" /ID {}", serial.file_name())).unwrap_or_default();
    let mut text = format!("\"{}{serial}\"\n", one_line(&disc.title).replace('"', "'"));
    text += &format!("\nEnable Code (Must Be On)\n{CODEBREAKER_KEY_LINE}\n{}", encrypted(&hooks));
    let mut cheats = cheats(chosen, omissions)?;
    // A heading has no end, so what has none goes first.
    cheats.sort_by_key(|cheat| !cheat.heading.is_empty());
    let mut heading = String::new();
    for DeviceCheat { heading: own, title, codes } in cheats {
        if own != heading {
            text += &format!("\n{}\n", heading_line(&one_line(&own)));
            heading = own;
        }
        let once = codes
            .once
            .iter()
            .map(|line| Line::new(STORE_ONCE | line.first & 0x0FFF_FFFF, line.second));
        let lines: Vec<_> = once.chain(codes.lines).collect();
        text += &format!("\n{}\n{}", title_line(&one_line(&title)), encrypted(&lines));
    }
    Ok((name(disc), text))
}

fn cheats(
    chosen: &ChosenGame,
    omissions: &mut Vec<Omission>,
) -> Result<Vec<DeviceCheat>, ExportError> {
    let mut cheats = Vec::new();
    let mut size = 0;
    for number in 0..chosen.game.lists.len() {
        let mut export = ListExport::new(chosen, number, omissions);
        let mut pieces = Vec::new();
        for request in std::mem::take(&mut export.requests) {
            let heading = heading(export.list, request.entry);
            let title = export.title(request.entry);
            let mut rows = Vec::new();
            let outcome =
                each_value(&mut export, &request, Recipient::CodeBreaker, |values, codes| {
                    size += title.len() + LINE_LENGTH * codes.lines.len();
                    rows.push(DeviceCheat {
                        heading: heading.clone(),
                        title: titled(&title, &values),
                        codes,
                    });
                    size <= FILE_LIMIT
                });
            if size > FILE_LIMIT {
                return Err(ExportError::TooLarge { limit: FILE_LIMIT });
            }
            pieces.push(Piece { entry: request.entry, form: outcome.map(|()| rows) });
        }
        cheats.extend(export.finish(pieces)?.into_iter().flatten());
    }
    cheats.retain(|cheat| !cheat.codes.is_empty());
    if cheats.is_empty() { Err(ExportError::NoCheats) } else { Ok(cheats) }
}

fn encrypted(raw: &[Line]) -> String {
    encrypt_for_codebreaker(raw).iter().map(|line| format!("{line}\n")).collect()
}

/// The game's serial and CRC, or without those its title and first master code.
fn name(disc: &Identity) -> String {
    let letters = disc.title.chars().filter(|symbol| symbol.is_alphanumeric() || *symbol == ' ');
    let title = || letters.take(80).collect::<String>().trim().to_owned();
    let mut parts = vec![disc.serial.map_or_else(title, |serial| serial.to_string())];
    let master_code = disc.hooks.first().filter(|_| disc.serial.is_none());
    parts.extend(
        disc.checksum
            .or(master_code.map(|hook| hook.line().first))
            .map(|word| format!("{word:08X}")),
    );
    parts.join("_") + ".txt"
}
