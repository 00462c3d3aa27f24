//! Collecting diagnostics.

use super::lines::SourceLine;
use super::problem::Problem;
use crate::{Advice, Diagnostic, ReadError, Severity, Subject};
use ps2cheat_list::Identity;
use std::collections::BTreeSet;
use std::fmt::Display;

/// Characters of a source line that a message repeats.
const EXCERPT_LENGTH: usize = 160;
/// Warnings that are kept; later ones are only counted.
const WARNING_LIMIT: usize = 100_000;

/// What has been read.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub cheats: usize,
    pub hooks: usize,
    pub unusable: usize,
    pub unreadable: usize,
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
    /// The devices whose codes were translated.
    pub devices: BTreeSet<&'static str>,
}

/// Collects the diagnostics of one file.
pub struct Reporter<'a> {
    pub file: &'a str,
    pub findings: &'a mut Findings,
}

impl<'a> Reporter<'a> {
    pub fn new(file: &'a str, findings: &'a mut Findings) -> Self {
        Self { file, findings }
    }

    /// Takes over what was found in a part of the file that has `lines_before` it.
    pub fn append(&mut self, more: Findings, lines_before: usize) {
        let has_room = self.findings.counts.warnings < WARNING_LIMIT;
        for mut diagnostic in more.diagnostics {
            if let Some((number, _)) = &mut diagnostic.line {
                *number += lines_before;
            }
            if has_room || diagnostic.severity == Severity::Unusable {
                self.findings.diagnostics.push(diagnostic);
            }
        }
        self.findings.devices.extend(more.devices);
        let counts = &mut self.findings.counts;
        counts.cheats += more.counts.cheats;
        counts.hooks += more.counts.hooks;
        counts.unusable += more.counts.unusable;
        counts.unreadable += more.counts.unreadable;
        counts.warnings += more.counts.warnings;
    }

    pub fn skipped(&mut self, reason: &str, advice: Option<Advice>) {
        self.push(Severity::Skipped, SourceLine::default(), format!("skipped: {reason}"), advice);
    }

    pub fn unreadable(&mut self, error: &ReadError) {
        self.findings.counts.unreadable += 1;
        self.push(Severity::Unreadable, SourceLine::default(), format!("left out: {error}"), None);
    }

    pub fn warn(&mut self, source: SourceLine, message: String) {
        self.push(Severity::Warning, source, message, None);
    }

    pub fn warn_of_game(&mut self, source: SourceLine, list: &Identity, message: String) {
        if self.push(Severity::Warning, source, message, None) {
            self.attribute(list, None);
        }
    }

    pub fn warn_of_cheat(
        &mut self,
        source: SourceLine,
        list: &Identity,
        title: &str,
        what: &dyn Display,
    ) {
        let message = format!("{}: {what}", name(source, &list.title, title));
        if self.push(Severity::Warning, source, message, None) {
            self.attribute(list, Some(title));
        }
    }

    pub fn unusable(
        &mut self,
        source: SourceLine,
        list: &Identity,
        title: &str,
        problem: &Problem,
    ) {
        let message =
            format!("{} cannot be used: {}", name(source, &list.title, title), problem.reason);
        self.push(Severity::Unusable, source, message, Some(problem.advice.clone()));
        self.attribute(list, Some(title));
    }

    /// Says what the last diagnostic is about.
    fn attribute(&mut self, list: &Identity, cheat: Option<&str>) {
        if let Some(diagnostic) = self.findings.diagnostics.last_mut() {
            let title = excerpt(&list.title).into();
            let list = Identity { title, hooks: Vec::new(), ..*list };
            diagnostic.subject = Some(Subject { list, cheat: cheat.map(String::from) });
        }
    }

    /// False if it is only counted.
    fn push(
        &mut self,
        severity: Severity,
        source: SourceLine,
        message: String,
        advice: Option<Advice>,
    ) -> bool {
        let counts = &mut self.findings.counts;
        if severity == Severity::Unusable {
            counts.unusable += 1;
        } else {
            counts.warnings += 1;
            if counts.warnings > WARNING_LIMIT {
                return false;
            }
        }
        let line = (source.number > 0).then(|| (source.number, excerpt(source.text).into()));
        let file = self.file.into();
        self.findings.diagnostics.push(Diagnostic {
            severity,
            file,
            line,
            message,
            advice,
            subject: None,
        });
        true
    }
}

pub fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(EXCERPT_LENGTH)]
}

/// Where there is no line number, the game's title says where the cheat is.
fn name(source: SourceLine, list: &str, title: &str) -> String {
    match source.number {
        0 => format!("\"{}\" in \"{}\"", excerpt(title), excerpt(list)),
        _ => format!("\"{}\"", excerpt(title)),
    }
}
