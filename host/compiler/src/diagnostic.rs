//! Messages about a place in a list.

use crate::Advice;
use crate::lists::reporter::excerpt;
use ps2cheat_list::{Identity, Serial};
use std::fmt;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The cheat runs, though perhaps not as meant.
    Warning,
    /// A file is not a list, or has no cheats.
    Skipped,
    /// A file that may have cheats cannot be read, and is left out.
    Unreadable,
    /// The cheat is kept, but cannot be switched on.
    Unusable,
}

/// One finding.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// The name that its file was added under. For a ZIP's member, `/` and its path follow.
    pub file: String,
    /// The line's number and text, if the file has lines.
    pub line: Option<(usize, String)>,
    /// What was found.
    pub message: String,
    /// What to do about it.
    pub advice: Option<Advice>,
    /// What it is about, unless that is the file.
    pub subject: Option<Subject>,
}

/// A list or a cheat, as its own file has it.
#[derive(Clone, Debug)]
pub struct Subject {
    /// The list, without its master codes, and perhaps with its title cut short.
    pub list: Identity,
    /// The cheat's title.
    pub cheat: Option<String>,
}

/// What a list is known by after merging: a serial with a checksum, or else with a title.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct ListName(Option<Serial>, Result<u32, String>);

impl ListName {
    /// Each name that one of the lists which were merged into `list` may have had.
    pub fn all_of(list: &Identity) -> Vec<Self> {
        let mut names = Vec::new();
        for serial in [None, list.serial] {
            names.push(Self(serial, Err(excerpt(&list.title).into())));
            names.extend(list.checksum.map(|checksum| Self(serial, Ok(checksum))));
        }
        names
    }
}

impl Subject {
    pub(crate) fn list_name(&self) -> ListName {
        ListName(self.list.serial, self.list.checksum.ok_or_else(|| self.list.title.clone()))
    }

    /// Whether it is in `list`, which other lists may have been merged into.
    pub fn is_in(&self, list: &Identity) -> bool {
        ListName::all_of(list).contains(&self.list_name())
    }
}

impl Diagnostic {
    /// It as `file:line: severity: message`, then the line, then the advice as `word` puts it.
    pub fn worded(&self, word: impl Fn(&Advice) -> String) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            f.write_str(&self.file)?;
            if let Some((number, _)) = &self.line {
                write!(f, ":{number}")?;
            }
            let severity = if self.severity == Severity::Unusable { "error" } else { "warning" };
            write!(f, ": {severity}: {}", self.message)?;
            if let Some((_, text)) = &self.line {
                write!(f, "\n    {text}")?;
            }
            if let Some(advice) = &self.advice {
                write!(f, "\n    help: {}", word(advice))?;
            }
            Ok(())
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.worded(Advice::to_string).fmt(f)
    }
}
