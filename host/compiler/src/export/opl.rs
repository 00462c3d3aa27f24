//! Open PS2 Loader's `CHT/<boot file>.cht`.

use super::filled::{self, FilledCheat};
use super::text::title_line;
use super::{ExportError, Omission, one_line};
use crate::lists::portability::OPL_LINE_LIMIT;
use crate::select::describe_game;
use crate::{ChosenGame, Recipient};
use ps2cheat_engine::{Hook, Line};
use ps2cheat_list::{Identity, Serial};

pub const HOOK_LIMIT: usize = 5;
/// Hooks and codes together that OPL hands to its engine, and the titles that it holds.
const HANDOVER_LIMIT: usize = 254;
pub const TITLE_LIMIT: usize = 250;
const TITLE_LENGTH: usize = 120;

/// What OPL's engine is given for a disc.
pub struct OplListing {
    /// The disc, with the master codes that OPL gets.
    pub disc: Identity,
    pub serial: Serial,
    /// Whether the user has that revision.
    pub is_owned: bool,
    pub cheats: Vec<FilledCheat>,
}

impl OplListing {
    /// What is chosen in a game. What it lacks is added to `omissions`.
    pub fn of(chosen: &ChosenGame, omissions: &mut Vec<Omission>) -> Result<Self, ExportError> {
        let mut disc = chosen.game.identity.clone();
        let serial = disc.serial.ok_or(ExportError::NoSerial)?;
        disc.hooks = chosen.master_codes();
        disc.hooks.retain(|hook| matches!(hook, Hook::Checked { .. }));
        if disc.hooks.is_empty() {
            return Err(ExportError::NoMasterCode(serial));
        }
        if disc.hooks.len() > HOOK_LIMIT {
            let lines =
                disc.hooks.drain(HOOK_LIMIT..).map(|hook| hook.line().to_string()).collect();
            omissions.push(Omission::Hooks {
                game: describe_game(&disc),
                limit: HOOK_LIMIT,
                lines,
            });
        }

        let cheats = filled::cheats(chosen, Recipient::Opl, omissions)?;
        let listing = Self { disc, serial, is_owned: chosen.copy.is_some(), cheats };
        listing.check_size()?;
        Ok(listing)
    }

    fn check_size(&self) -> Result<(), ExportError> {
        let room = OPL_LINE_LIMIT.min(HANDOVER_LIMIT - self.disc.hooks.len());
        let lines = self.line_count();
        if lines > room {
            return Err(ExportError::TooManyLines { lines, room });
        }
        if self.cheats.len() >= TITLE_LIMIT {
            return Err(ExportError::TooManyTitles { limit: TITLE_LIMIT });
        }
        Ok(())
    }

    /// How many master codes fit beside its cheats.
    pub fn room_for_hooks(&self) -> usize {
        HOOK_LIMIT.min(HANDOVER_LIMIT - self.line_count())
    }

    fn line_count(&self) -> usize {
        self.cheats.iter().map(|cheat| cheat.codes.lines.len()).sum()
    }

    /// The lines of its master codes.
    pub fn master_codes(&self) -> Vec<Line> {
        self.disc.hooks.iter().map(|hook| hook.line()).collect()
    }

    /// The name and the text of OPL's file.
    pub fn file(&self) -> (String, String) {
        let name = spell(&self.disc.title).replace('"', "'");
        let mut text = format!("\"{name} /ID {}\"\n", self.serial.file_name());
        if let Some(checksum) = self.disc.checksum {
            text += &format!("//ELF CRC {checksum:08X}\n");
        }
        let master = ("Mastercode".into(), &self.master_codes());
        let cheats = self.cheats.iter().map(|cheat| (title(&cheat.title), &cheat.codes.lines));
        for (title, lines) in [master].into_iter().chain(cheats) {
            text += &format!("\n{title}\n");
            for line in lines {
                text += &format!("{line}\n");
            }
        }
        (format!("CHT/{}.cht", self.serial.file_name()), text)
    }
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
    title_line(&if is_visible && !looks_like_code { title } else { format!("Cheat {title}") })
}
