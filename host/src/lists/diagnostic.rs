//! Messages about a place in a list.

use super::draft::Source;
use ps2cheat_engine::Fault;
use std::fmt;
use std::path::{Path, PathBuf};

/// Characters of a source line that a message repeats.
const EXCERPT_LENGTH: usize = 160;

/// Warnings that are kept; later ones are only counted.
const WARNING_LIMIT: usize = 100_000;
/// The advice for a code that seems to be enciphered.
pub const NAME_THE_CIPHER: &str = "if it is a CodeBreaker code, name its cipher with --cipher cb1 \
    or cb7, or with the line //@cipher cb7 under the game's title; otherwise use its raw form";

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The cheat runs, though perhaps not as meant.
    Warning,
    /// A file holds nothing that can be used.
    Skipped,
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
        let severity = if self.severity == Severity::Unusable { "error" } else { "warning" };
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
    /// The text to keep for an unreadable line, where that is not its source line.
    pub line: Option<String>,
}

impl Problem {
    pub fn new(reason: impl Into<String>, advice: &'static str) -> Self {
        Self { reason: reason.into(), advice, line: None }
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        let advice = match fault {
            Fault::CutOff { .. } => "add the missing lines",
            Fault::Enciphered(_) | Fault::ImplausibleHook => NAME_THE_CIPHER,
            Fault::Misaligned { .. } => "correct the address, or use a narrower code type",
            Fault::Forbidden(_) => "codes may touch 00082000 to 01FFFFFF; correct the address",
            Fault::PastEnd => "correct the count or the step",
            Fault::UnknownOperation(_) => "use CodeBreaker's numbering",
            Fault::SplitsCode => "count every line of the codes that the condition guards",
            Fault::NoEffect => "add the lines that it should write",
        };
        Self::new(fault.to_string(), advice)
    }
}

/// What has been read.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub cheats: usize,
    pub hooks: usize,
    pub unusable: usize,
    /// Including those past the limit.
    pub warnings: usize,
}

impl Counts {
    /// Cheats and master codes.
    pub fn codes(&self) -> usize {
        self.cheats + self.hooks
    }
}

#[derive(Default)]
pub struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    pub counts: Counts,
}

/// Collects the diagnostics of one file.
pub struct Reporter<'a> {
    pub file: &'a Path,
    pub findings: &'a mut Findings,
}

impl<'a> Reporter<'a> {
    pub fn new(file: &'a Path, findings: &'a mut Findings) -> Self {
        Self { file, findings }
    }

    /// Takes over what was found in a part of the file that has `lines_before` it.
    pub fn append(&mut self, more: Findings, lines_before: usize) {
        let has_room = self.findings.counts.warnings < WARNING_LIMIT;
        for mut diagnostic in more.diagnostics {
            diagnostic.line.iter_mut().for_each(|(number, _)| *number += lines_before);
            if has_room || diagnostic.severity == Severity::Unusable {
                self.findings.diagnostics.push(diagnostic);
            }
        }
        let counts = &mut self.findings.counts;
        counts.cheats += more.counts.cheats;
        counts.hooks += more.counts.hooks;
        counts.unusable += more.counts.unusable;
        counts.warnings += more.counts.warnings;
    }

    pub fn skipped(&mut self, reason: &str) {
        self.push(Severity::Skipped, Source::default(), format!("skipped: {reason}"), None);
    }

    pub fn warn(&mut self, source: Source, message: String) {
        self.push(Severity::Warning, source, message, None);
    }

    pub fn warn_of_cheat(
        &mut self,
        source: Source,
        game: &str,
        title: &str,
        what: &dyn fmt::Display,
    ) {
        self.warn(source, format!("{}: {what}", name(source, game, title)));
    }

    pub fn unusable(&mut self, source: Source, game: &str, title: &str, problem: &Problem) {
        let message = format!("{} cannot be used: {}", name(source, game, title), problem.reason);
        self.push(Severity::Unusable, source, message, Some(problem.advice));
    }

    fn push(
        &mut self,
        severity: Severity,
        source: Source,
        message: String,
        advice: Option<&'static str>,
    ) {
        let counts = &mut self.findings.counts;
        let is_warning = severity != Severity::Unusable;
        *if is_warning { &mut counts.warnings } else { &mut counts.unusable } += 1;
        if is_warning && counts.warnings > WARNING_LIMIT {
            return;
        }
        let line = (source.number > 0).then(|| (source.number, excerpt(source.text).into()));
        let file = self.file.into();
        self.findings.diagnostics.push(Diagnostic { severity, file, line, message, advice });
    }
}

fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(EXCERPT_LENGTH)]
}

/// Where there is no line number, the game's title says where the cheat is.
fn name(source: Source, game: &str, title: &str) -> String {
    match source.number {
        0 => format!("\"{}\" in \"{}\"", excerpt(title), excerpt(game)),
        _ => format!("\"{}\"", excerpt(title)),
    }
}
