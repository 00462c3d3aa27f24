//! Messages about a place in a list.

use super::draft::Source;
use ps2cheat_blob::Game;
use ps2cheat_engine::Fault;
use std::fmt;
use std::path::{Path, PathBuf};

/// Characters of a source line that a message repeats.
const EXCERPT_LENGTH: usize = 160;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The cheat runs, though perhaps not as meant.
    Warning,
    /// The cheat is kept, but cannot be switched on.
    Unusable,
}

/// One finding.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// The file it is in.
    pub file: PathBuf,
    /// The line's number and text, if the file has lines.
    pub line: Option<(usize, String)>,
    /// What was found.
    pub message: String,
    /// What to do about it.
    pub advice: Option<&'static str>,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        self.line.iter().try_for_each(|(number, _)| write!(f, ":{number}"))?;
        let severity = if self.severity == Severity::Warning { "warning" } else { "error" };
        write!(f, ": {severity}: {}", self.message)?;
        self.line.iter().try_for_each(|(_, text)| write!(f, "\n    {text}"))?;
        self.advice.iter().try_for_each(|advice| write!(f, "\n    help: {advice}"))
    }
}

/// Why a cheat is unusable, and what the list's author can do about it.
#[derive(Clone)]
pub struct Problem {
    pub reason: String,
    pub advice: &'static str,
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        let advice = match fault {
            Fault::CutOff { .. } => "add the missing lines",
            Fault::Enciphered(_) | Fault::ImplausibleHook => "use the raw form of this code",
            Fault::Misaligned { .. } => "correct the address, or use a narrower code type",
            Fault::Forbidden(_) => "codes may touch 00082000 to 01FFFFFF; correct the address",
            Fault::PastEnd => "correct the count or the step",
            Fault::UnknownOperation(_) => "use CodeBreaker's numbering",
            Fault::SplitsCode => "count every line of the codes that the condition guards",
            Fault::NoEffect => "add the lines that it should write",
        };
        Self { reason: fault.to_string(), advice }
    }
}

/// Collects the diagnostics of one file.
pub struct Reporter<'a> {
    file: &'a Path,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> Reporter<'a> {
    pub fn new(file: &'a Path, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Self { file, diagnostics }
    }

    pub fn warn(&mut self, source: Source, message: String) {
        self.push(Severity::Warning, Some(source), message, None);
    }

    pub fn unusable(&mut self, source: Source, title: &str, problem: &Problem) {
        let message = format!("\"{title}\" cannot be used: {}", problem.reason);
        self.push(Severity::Unusable, Some(source), message, Some(problem.advice));
    }

    /// Repeats the faults that a compiled game carries.
    pub fn stored_faults(&mut self, game: &Game) {
        for (index, cheat) in game.cheats() {
            if let Some(fault) = &cheat.fault {
                let (title, game) = (&game.entries[index].title, &game.identity.title);
                let message = format!("\"{title}\" in \"{game}\" cannot be used: {fault}");
                self.push(Severity::Unusable, None, message, None);
            }
        }
    }

    fn push(
        &mut self,
        severity: Severity,
        source: Option<Source>,
        message: String,
        advice: Option<&'static str>,
    ) {
        let line = source.map(|s| (s.number, s.text.chars().take(EXCERPT_LENGTH).collect()));
        self.diagnostics.push(Diagnostic {
            severity,
            file: self.file.into(),
            line,
            message,
            advice,
        });
    }
}
