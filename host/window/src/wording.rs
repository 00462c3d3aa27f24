//! The libraries' errors and advice, in terms of this interface's controls.

use ps2cheat_compiler::{Advice, ConvertError, LoadError};
use ps2cheat_files::saves::SaveError;
use ps2cheat_files::{Cancelled, Error};
use ps2cheat_pcsx2::LaunchError;
use ps2cheat_stat::editor::NotAmended;
use ps2cheat_stat::{Certainty, FormError, KeepError, SearchError, StatError, TargetError};
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use thiserror::Error;

/// Why something was not done, and what to do about it, in words for the user.
#[derive(Clone, Debug, Error, Serialize, Deserialize)]
#[error("{0}")]
pub struct Failure(pub String);

pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    /// An error that says all there is to say.
    pub fn of(error: impl Display) -> Self {
        Self(error.to_string())
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        Self::of(message)
    }
}

impl From<Cancelled> for Failure {
    fn from(_: Cancelled) -> Self {
        Self::of("cancelled")
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        let mut text = error.to_string();
        if let LoadError::NoCheats(reasons) = &error {
            for reason in reasons {
                text += &format!("\n{}", reason.worded(advice));
            }
        }
        Self(text)
    }
}

impl From<ConvertError> for Failure {
    fn from(error: ConvertError) -> Self {
        Self(advised(&error, error.advice()))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error.root() {
            Error::Cancelled(cancelled) => (*cancelled).into(),
            Error::Save(SaveError::SaveExists) => Self(format!("{error}; choose another name")),
            Error::Save(SaveError::Rivals { .. }) => Self(format!(
                "{error}\nTo take one from a ZIP, open the ZIP here, export that save, and import the result"
            )),
            _ => Self::of(error),
        }
    }
}

impl From<LaunchError> for Failure {
    fn from(error: LaunchError) -> Self {
        match error {
            LaunchError::NotFound => Self(format!("{error}; say where its program is under Files")),
            _ => Self::of(error),
        }
    }
}

impl From<StatError> for Failure {
    fn from(error: StatError) -> Self {
        match error {
            StatError::Cancelled(cancelled) => cancelled.into(),
            _ => Self(format!("{error}{}", remedy(&error))),
        }
    }
}

fn remedy(error: &StatError) -> &'static str {
    match error {
        StatError::Target(TargetError::ReadOnly) => {
            "; load it in PCSX2, and work on the running game"
        }
        StatError::Form(FormError::Checksum(verdict)) => match verdict.certainty {
            Certainty::DoubtfulRule(_) => {
                ". Or set Checksum to “Update it” or “Leave it”; if the game refuses the result, go \
                 back to the backup and try the other"
            }
            _ if !verdict.kept.is_empty() => ". To edit it anyway, set Checksum to “Update it”",
            _ => ". To edit it anyway, set Checksum to “Leave it”",
        },
        StatError::Form(FormError::Misfit(_)) => ". To edit it anyway, tick “It is the right save”",
        StatError::Form(FormError::WrongChecksum { .. }) => {
            ". Set Checksum to “Update it” to compute it anyway, or to “Leave it”"
        }
        StatError::Search(SearchError::NothingFound) => {
            ". The game may store another number than it shows (try “It shows no number”), or may \
             compress or encrypt its saves (try the running game)"
        }
        StatError::Search(SearchError::NothingFits) => {
            ". If an earlier step was wrong, Undo takes it back"
        }
        StatError::Search(SearchError::NotGiven) => "; “Put everything back” ends the trial",
        StatError::Keep(KeepError::SeveralLeft) => {
            "; narrow the search, try them all, or select one"
        }
        StatError::Keep(KeepError::GameNeeded) => "; fill in Game, under More",
        StatError::Keep(
            KeepError::Taken(_) | KeepError::Editor { refusal: NotAmended::Taken(_), .. },
        ) => {
            ". Give another name. Or under More, say which character it is of, or that it has moved"
        }
        StatError::Keep(KeepError::Editor { refusal: NotAmended::NoRecordSize, .. }) => {
            ". Keep this stat of the first character, then find it for the second and keep it under \
             the same name as character 2"
        }
        _ => "",
    }
}

pub fn advised(what: &dyn Display, way_out: Option<Advice>) -> String {
    match way_out {
        Some(way_out) => format!("{what}; {}", advice(&way_out)),
        None => what.to_string(),
    }
}

pub fn advice(advice: &Advice) -> String {
    match advice {
        Advice::RunAsEditor => "open it under “Edit a save”".into(),
        Advice::SupplySerial | Advice::SupplyChecksum | Advice::ProveHooks => {
            "add the game's disc, or the folder that it is in".into()
        }
        Advice::ChooseFewerCheats => "tick fewer cheats".into(),
        Advice::ChooseRevision => {
            "tick only cheats that both have, or add only the disc that you play".into()
        }
        _ => advice.to_string(),
    }
}

/// A message of the libraries, which has no capital and no full stop, as a sentence.
pub fn sentence(message: &str) -> String {
    let first_word = message.split([' ', ',', ':']).next().unwrap_or_default();
    let mut text = message.to_owned();
    // A file's name keeps its spelling.
    if first_word.chars().all(|letter| letter.is_ascii_lowercase())
        && let Some(initial) = text.get_mut(..1)
    {
        initial.make_ascii_uppercase();
    }
    if !text.contains('\n') && !text.ends_with(['.', '?', '!']) {
        text.push('.');
    }
    text
}
