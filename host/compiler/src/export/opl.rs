//! Open PS2 Loader's `CHT/<boot file>.cht`.

use super::lower::lower;
use super::piece::{Form, ListExport, Piece};
use super::rivals::Rivals;
use super::text::title_line;
use super::{ExportError, Obstacle, Omission, labels, one_line, titled};
use crate::lists::portability::OPL_LINE_LIMIT;
use crate::select::{Asked, WantedCheat, describe_game};
use crate::{ChosenGame, Recipient, SelectError};
use ps2cheat_engine::{Hook, Line};
use ps2cheat_list::{Checklist, Identity, Origin, Serial};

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
    pub cheats: Vec<OplCheat>,
}

/// A cheat as OPL's engine must have it.
pub struct OplCheat {
    pub title: String,
    pub lines: Vec<Line>,
    /// Its lines as its list has them.
    pub original: Vec<Line>,
    display_settings: Vec<String>,
}

impl Form for OplCheat {
    fn start_patch(self, list: &Checklist, patch: usize) -> Self {
        Self { title: list.entries[patch].title.clone(), ..self }
    }

    fn append(&mut self, part: Self) {
        self.lines.extend(part.lines);
        self.original.extend(part.original);
        self.display_settings.extend(part.display_settings);
    }
}

impl OplListing {
    /// What is chosen in a game. What it lacks is added to `omissions`.
    pub fn of(chosen: &ChosenGame, omissions: &mut Vec<Omission>) -> Result<Self, ExportError> {
        let mut disc = chosen.game.identity.clone();
        let serial = disc.serial.ok_or(ExportError::NoSerial)?;
        let game = describe_game(&disc);
        // A list of which something is wanted brings its master codes, even if it is unproven.
        for (number, list) in chosen.game.lists.iter().enumerate() {
            if !chosen.requests(number).is_empty() {
                disc.hooks.extend(&list.identity.hooks);
            }
        }
        disc.hooks = crate::lists::distinct(disc.hooks);
        disc.hooks.retain(|hook| matches!(hook, Hook::Checked { .. }));
        if disc.hooks.is_empty() {
            return Err(ExportError::NoMasterCode(serial));
        }
        if disc.hooks.len() > HOOK_LIMIT {
            let lines =
                disc.hooks.drain(HOOK_LIMIT..).map(|hook| hook.line().to_string()).collect();
            omissions.push(Omission::Hooks { game: game.clone(), limit: HOOK_LIMIT, lines });
        }

        let mut cheats = Vec::new();
        let mut rivals = Rivals::default();
        for number in 0..chosen.game.lists.len() {
            cheats.extend(cheats_of(ListExport::new(chosen, number, omissions), &mut rivals)?);
        }
        cheats.retain(|cheat| !cheat.lines.is_empty());
        if cheats.is_empty() && chosen.game.count_cheats() > 0 {
            return Err(ExportError::NoCheats);
        }
        for cheat in &mut cheats {
            for setting in cheat.display_settings.drain(..) {
                let title = cheat.title.clone();
                omissions.push(Omission::Display { game: game.clone(), title, setting });
            }
        }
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
        self.cheats.iter().map(|cheat| cheat.lines.len()).sum()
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
        let cheats = self.cheats.iter().map(|cheat| (title(&cheat.title), &cheat.lines));
        for (title, lines) in [master].into_iter().chain(cheats) {
            text += &format!("\n{title}\n");
            for line in lines {
                text += &format!("{line}\n");
            }
        }
        (format!("CHT/{}.cht", self.serial.file_name()), text)
    }
}

fn cheats_of(mut export: ListExport, rivals: &mut Rivals) -> Result<Vec<OplCheat>, ExportError> {
    let list = export.list;
    let mut requests = std::mem::take(&mut export.requests);
    if export.asked == Asked::Everything {
        requests = requests.into_iter().flat_map(|request| request.or_every_value(list)).collect();
    }
    let mut pieces = Vec::new();
    for request in requests {
        pieces.push(Piece { entry: request.entry, form: form_of(&export, &request)? });
    }
    if export.asked == Asked::Everything {
        export.follow_needs(&mut pieces);
        rivals.keep_first(&export, &mut pieces);
    }
    export.finish(pieces)
}

fn form_of(
    export: &ListExport,
    request: &WantedCheat,
) -> Result<Result<OplCheat, Obstacle>, SelectError> {
    let ListExport { list, asked, .. } = *export;
    let cheat = export.cheat(request.entry);
    if let Some(fault) = &cheat.fault {
        return Ok(Err(Obstacle::Unusable(fault.clone())));
    }
    if asked == Asked::Everything && cheat.origin == Origin::SwitchedOff {
        return Ok(Err(Obstacle::SwitchedOff));
    }
    let picks = match request.complete(list) {
        Ok(choice) => choice.picks,
        Err(error) if asked == Asked::Named => return Err(error),
        Err(SelectError::PickNeeded { map, .. }) => return Ok(Err(Obstacle::UnpickedMap { map })),
        Err(SelectError::NumberNeeded { range, .. }) => {
            return Ok(Err(Obstacle::UnpickedNumber { range }));
        }
        Err(error) => return Err(error),
    };
    let lowered =
        export.tests().and_then(|tests| lower(list, cheat, &picks, &tests, Recipient::Opl));
    Ok(lowered.map(|lowered| OplCheat {
        title: titled(&export.title(request.entry), &labels(list, request.entry, &picks)),
        lines: lowered.lines,
        original: list.fill(cheat, &picks),
        display_settings: cheat.display_settings().map(String::from).collect(),
    }))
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
