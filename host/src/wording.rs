//! The compiler's errors and advice, in terms of this command's options.

use ps2cheat_compiler::export::{ExportError, Omission};
use ps2cheat_compiler::{
    Advice, ConvertError, Diagnostic, LinkError, LoadError, SelectError, Severity,
};
use std::error::Error;
use std::fmt::Display;

/// An error with all its causes, on one line but for any candidates.
pub fn failure(error: &anyhow::Error) -> String {
    error.chain().map(cause).collect::<Vec<_>>().join(": ")
}

pub fn diagnostic(diagnostic: &Diagnostic) -> impl Display {
    diagnostic.worded(advice)
}

/// A diagnostic from a command that goes on in spite of it.
pub fn warning(diagnostic: &Diagnostic) -> String {
    let softened = Diagnostic { severity: Severity::Warning, ..diagnostic.clone() };
    softened.worded(advice).to_string()
}

pub fn omission(omission: &Omission) -> String {
    advised(omission, omission.advice())
}

fn cause(error: &(dyn Error + 'static)) -> String {
    if let Some(error) = error.downcast_ref() {
        load_error(error)
    } else if let Some(error) = error.downcast_ref() {
        select_error(error)
    } else if let Some(error) = error.downcast_ref() {
        convert_error(error)
    } else if let Some(error) = error.downcast_ref() {
        crate::remedies::launch_failure(error)
    } else if let Some(error) = error.downcast_ref() {
        crate::remedies::stat_failure(error)
    } else if let Some(error) = error.downcast_ref() {
        crate::remedies::file_failure(error)
    } else {
        error.to_string()
    }
}

fn load_error(error: &LoadError) -> String {
    match error {
        LoadError::NoCheats(reasons) => {
            let reasons = reasons.iter().map(|reason| format!("\n{}", diagnostic(reason)));
            format!("{error}{}", reasons.collect::<String>())
        }
        LoadError::Link { names, error } => link_error(&names.join("="), error),
        _ => error.to_string(),
    }
}

fn link_error(names: &str, error: &LinkError) -> String {
    match error {
        LinkError::UnknownGame(_) => format!("--link: {error}; `ps2cheat list` shows them"),
        LinkError::NoList => format!("--link {names} names no list"),
        LinkError::DifferentDiscs(discs) => {
            let discs = discs.join("\n  ");
            format!("--link {names} would join different discs or revisions:\n  {discs}")
        }
        LinkError::DifferentEnableCodes => format!("--link {names}: {error}"),
    }
}

fn select_error(error: &SelectError) -> String {
    let mut text = match error {
        SelectError::GameNeeded(candidates) => format!("say which game with --game:{candidates}"),
        SelectError::PickNeeded { map, candidates } => {
            format!("choose a value with --pick {map}=LABEL, out of:{candidates}")
        }
        SelectError::NumberNeeded { range, first, last } => {
            format!("choose a value with --pick {range}=NUMBER, from {first} to {last}")
        }
        SelectError::UnusedPick { .. } => format!("--pick {error}"),
        _ => error.to_string(),
    };
    if error.candidates().is_some_and(|candidates| candidates.hidden > 0) {
        text += "; see `ps2cheat list`";
    }
    text
}

fn convert_error(error: &ConvertError) -> String {
    match error {
        ConvertError::Select(error) => select_error(error),
        ConvertError::Game { game, error, .. } if let ExportError::Select(error) = &**error => {
            format!("cannot export {game}: {}", select_error(error))
        }
        _ => advised(error, error.advice()),
    }
}

fn advised(what: &dyn Display, way_out: Option<Advice>) -> String {
    match way_out {
        Some(way_out) => format!("{what}; {}", advice(&way_out)),
        None => what.to_string(),
    }
}

fn advice(advice: &Advice) -> String {
    let text = match advice {
        Advice::Edit(edit) => edit,
        Advice::NameTheCipher(cipher) => {
            let name = cipher.name();
            return format!(
                "if that is its device, give --cipher {name}, or put //@cipher {name} under the \
                 game's title"
            );
        }
        Advice::ProveHooks => "give --against GAME.iso, to keep those that match it",
        Advice::RunAsEditor => "use `ps2cheat stat run`",
        Advice::SupplySerial => "give --against GAME.iso, or --link \"TITLE=SLUS-12345\"",
        Advice::SupplyChecksum => {
            "give --against GAME.iso, or --link \"TITLE=SLUS-12345_89ABCDEF\""
        }
        Advice::SupplyMasterCode => {
            "add a list that does, such as a pack of master codes, or give --against GAME.iso"
        }
        Advice::ProveList => "choose from it with --cheat, or give --link \"TITLE=SLUS-12345\"",
        Advice::ChooseRevision => "choose your revision with --game SERIAL_CRC",
        Advice::ChooseCheats => "choose with --cheat",
        Advice::ChooseFewerCheats => "choose fewer with --cheat",
        Advice::ChooseCheatsAndValues => "choose with --cheat and --pick",
        Advice::PickValues => "narrow it with --pick",
        Advice::PickLabel(map) => return format!("choose with --pick {map}=LABEL"),
        Advice::PickNumber(range) => return format!("choose with --pick {range}=NUMBER"),
    };
    text.into()
}
