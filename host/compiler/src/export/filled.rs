//! Cheats with their values filled in, for programs that run everything in their file.

use super::lower::{Lowered, lower};
use super::piece::{Form, ListExport, Piece};
use super::rivals::Rivals;
use super::{ExportError, Obstacle, Omission, labels, titled};
use crate::select::{Asked, WantedCheat, describe_game};
use crate::{ChosenGame, Recipient, SelectError};
use ps2cheat_engine::Line;
use ps2cheat_list::{Checklist, Origin};

/// A cheat as another engine must have it.
pub struct FilledCheat {
    pub title: String,
    pub codes: Lowered,
    /// Its lines as its list has them.
    pub original: Vec<Line>,
    display_settings: Vec<String>,
}

impl Form for FilledCheat {
    fn start_patch(self, list: &Checklist, patch: usize) -> Self {
        Self { title: list.entries[patch].title.clone(), ..self }
    }

    fn append(&mut self, part: Self) {
        self.codes.append(part.codes);
        self.original.extend(part.original);
        self.display_settings.extend(part.display_settings);
    }
}

/// The chosen cheats that can be on together. What is left out is added to `omissions`.
pub fn cheats(
    chosen: &ChosenGame,
    recipient: Recipient,
    omissions: &mut Vec<Omission>,
) -> Result<Vec<FilledCheat>, ExportError> {
    let mut cheats = Vec::new();
    let mut rivals = Rivals::default();
    for number in 0..chosen.game.lists.len() {
        cheats.extend(cheats_of(
            ListExport::new(chosen, number, omissions),
            recipient,
            &mut rivals,
        )?);
    }
    cheats.retain(|cheat| !cheat.codes.is_empty());
    if cheats.is_empty() && chosen.game.count_cheats() > 0 {
        return Err(ExportError::NoCheats);
    }
    let game = describe_game(&chosen.game.identity);
    for cheat in &mut cheats {
        for setting in cheat.display_settings.drain(..) {
            let title = cheat.title.clone();
            omissions.push(Omission::Display { game: game.clone(), title, setting });
        }
    }
    Ok(cheats)
}

fn cheats_of(
    mut export: ListExport,
    recipient: Recipient,
    rivals: &mut Rivals,
) -> Result<Vec<FilledCheat>, ExportError> {
    let list = export.list;
    let mut requests = std::mem::take(&mut export.requests);
    if export.asked == Asked::Everything {
        requests = requests.into_iter().flat_map(|request| request.or_every_value(list)).collect();
    }
    let mut pieces = Vec::new();
    for request in requests {
        pieces.push(Piece { entry: request.entry, form: form_of(&export, &request, recipient)? });
    }
    if export.asked == Asked::Everything {
        export.follow_needs(&mut pieces);
        rivals.keep_first(&export, &mut pieces, recipient);
    }
    export.finish(pieces)
}

fn form_of(
    export: &ListExport,
    request: &WantedCheat,
    by: Recipient,
) -> Result<Result<FilledCheat, Obstacle>, SelectError> {
    let ListExport { list, asked, .. } = *export;
    let cheat = export.cheat(request.entry);
    if let Some(fault) = &cheat.fault {
        return Ok(Err(Obstacle::Unusable(fault.clone())));
    }
    if asked == Asked::Everything && cheat.origin == Origin::SwitchedOff {
        return Ok(Err(Obstacle::SwitchedOff { by }));
    }
    let picks = match request.complete(list) {
        Ok(choice) => choice.picks,
        Err(error) if asked == Asked::Named => return Err(error),
        Err(SelectError::PickNeeded { map, .. }) => {
            return Ok(Err(Obstacle::UnpickedMap { by, map }));
        }
        Err(SelectError::NumberNeeded { range, .. }) => {
            return Ok(Err(Obstacle::UnpickedNumber { range }));
        }
        Err(error) => return Err(error),
    };
    let lowered = export.tests().and_then(|tests| lower(list, cheat, &picks, &tests, by));
    // Whoever has asked for widescreen in all games knows to set the picture.
    let settings = cheat
        .display_settings()
        .filter(|&line| !(export.has_widescreen_for_all && line == "gsaspectratio=16:9"));
    Ok(lowered.map(|lowered| FilledCheat {
        title: titled(&export.title(request.entry), &labels(list, request.entry, &picks)),
        codes: lowered,
        original: list.fill(cheat, &picks),
        display_settings: settings.map(String::from).collect(),
    }))
}
