//! The failures of saves, searches and PCSX2, with the way out in terms of this command's options.

use ps2cheat_files::Error as FileError;
use ps2cheat_files::saves::SaveError;
use ps2cheat_pcsx2::LaunchError;
use ps2cheat_saves::ForeignFile;
use ps2cheat_stat::editor::NotAmended;
use ps2cheat_stat::{Certainty, FormError, KeepError, SearchError, StatError, TargetError};

pub fn launch_failure(error: &LaunchError) -> String {
    match error {
        LaunchError::NotFound => {
            format!("{error}; name its program with --emulator, or in PS2CHEAT_PCSX2")
        }
        _ => error.to_string(),
    }
}

pub fn file_failure(error: &FileError) -> String {
    match error.root() {
        FileError::Save(refusal) if refusal.needs_replacing() => {
            format!("{error}; give --replace to copy over that, which keeps a backup")
        }
        FileError::Save(SaveError::NoFormat) => format!("{error}. `save new-card` makes a card"),
        _ => error.to_string(),
    }
}

pub fn stat_failure(error: &StatError) -> String {
    let remedy = match error {
        StatError::Target(TargetError::ReadOnly) => "; load it in PCSX2 and give --pcsx2 instead",
        StatError::Form(FormError::RecordNeeded { stat, question }) => {
            return format!("{stat} needs --record N: {question}");
        }
        StatError::Target(TargetError::Foreign { what: ForeignFile::Zip, .. }) => {
            ", with `ps2cheat save copy`"
        }
        StatError::Form(error) => of_form(error),
        StatError::Search(error) => of_search(error),
        StatError::Keep(error) => of_keep(error),
        _ => "",
    };
    format!("{error}{remedy}")
}

fn of_form(error: &FormError) -> &'static str {
    match error {
        FormError::TooManyRecords => "; give --record once for each",
        FormError::Checksum(verdict) => match verdict.certainty {
            Certainty::DoubtfulRule(_) => {
                " (`stat run --compare SAVE`, or one more `stat narrow`). Or give --checksum keep or \
                 --checksum ignore; if the game refuses the result, go back to the backup and try the other"
            }
            _ if !verdict.kept.is_empty() => ". Give --checksum keep to edit it anyway",
            Certainty::Lookalike(_) => {
                " (`stat run --compare SAVE`, or one more `stat narrow`). Or give --checksum ignore to \
                 edit it anyway"
            }
            _ => ". Give --checksum ignore to edit it anyway",
        },
        FormError::Misfit(_) => ". Give --force to edit it anyway",
        FormError::WrongChecksum { .. } => {
            ". Give --checksum keep to compute it anyway, or --checksum ignore"
        }
        _ => "",
    }
}

fn of_search(error: &SearchError) -> &'static str {
    match error {
        SearchError::NotStarted => "; start one with `ps2cheat stat search`",
        SearchError::NothingFound => {
            ". The game may store another number than it shows (try `unknown`), or may compress or \
             encrypt its saves (try --pcsx2)"
        }
        SearchError::NothingFits => {
            ". If an earlier step was wrong, `ps2cheat stat narrow --undo` takes it back"
        }
        SearchError::ForPattern => "; give --text or --bytes, or changed or unchanged",
        SearchError::ForNumber => "; `ps2cheat stat search` starts another",
        SearchError::NeedsNumber => "; text and bytes are edited with `ps2cheat hex`",
        SearchError::InTrial => {
            "; end it with `ps2cheat stat trial --saw NUMBER`, or with --cancel"
        }
        SearchError::NotGiven => "; `ps2cheat stat trial --cancel` puts everything back",
        _ => "",
    }
}

fn of_keep(error: &KeepError) -> &'static str {
    match error {
        KeepError::SeveralLeft => {
            "; narrow the search, try `ps2cheat stat trial`, or give --candidate N"
        }
        KeepError::NoCandidate(_) => "; `ps2cheat stat list` shows them",
        KeepError::LimitsCrossed => "; see --min and --max",
        KeepError::Pnach => ", then `ps2cheat convert --to pnach`",
        KeepError::MovesLaterRecord => "; give --replace without --record",
        KeepError::FirstRecordMissing => ", without --record",
        KeepError::Taken(_) => "; give --replace to move it, or another name",
        KeepError::GameNeeded => "; say which with --game TITLE",
        KeepError::NoMap(_) => "; --from copies one",
        KeepError::NoMapToCopy { .. } => "; --game chooses",
        KeepError::Editor { refusal: NotAmended::Taken(_), .. } => {
            ". Give --record 2 if this is the same stat of the second character, --replace if the \
             stat has moved, or another name"
        }
        KeepError::Editor { refusal: NotAmended::NoRecordSize, .. } => {
            ". Keep this stat of the first character without --record, then find it for the second \
             and keep it under the same name with --record 2"
        }
        _ => "",
    }
}
