//! A game as a reader found it, before the shared rules are applied.

use super::lines::SourceLine;
use super::problem::Problem;
use crate::Cipher;
use ps2cheat_blob::{Identity, MapEntry, Parameter};
use ps2cheat_engine::{Line, Placement, Word};
use std::borrow::Cow;

#[derive(Default)]
pub struct DraftGame<'a> {
    pub identity: Identity,
    pub parameters: Vec<Parameter>,
    pub entries: Vec<DraftEntry<'a>>,
    /// The cipher that the list names for itself.
    pub cipher: Option<Cipher>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum EntryKind {
    /// A cheat if it has lines, or else a heading that lasts until the next heading or group.
    #[default]
    Plain,
    /// A group that lasts until its [`EntryKind::End`].
    Group {
        exclusive: bool,
    },
    End,
    /// A cheat that held nothing but a cipher's own lines, and is about to be removed.
    Spent,
}

#[derive(Default)]
pub struct DraftEntry<'a> {
    pub kind: EntryKind,
    pub title: Cow<'a, str>,
    pub note: String,
    pub author: String,
    pub lines: Vec<DraftLine<'a>>,
    /// The values that comments list for the cheat's blanks.
    pub legend: Vec<MapEntry>,
    /// Whether it is declared to be the enable code.
    pub enables: bool,
    /// A reason already found for it to be unusable. Its lines are then kept as they are.
    pub fault: Option<Box<(SourceLine<'a>, Problem)>>,
}

#[derive(Clone)]
pub struct DraftLine<'a> {
    pub source: SourceLine<'a>,
    pub content: Content<'a>,
}

#[derive(Clone)]
pub enum Content<'a> {
    Code(Template<'a>),
    /// An Action Replay MAX line: its 64 bits, still enciphered.
    Max(u64),
    /// Something meant as a code line.
    Broken(Box<Problem>),
}

/// A code line whose references are not yet tied to parameters.
#[derive(Clone)]
pub struct Template<'a> {
    pub line: Line,
    pub references: Vec<DraftReference<'a>>,
}

#[derive(Clone, Copy)]
pub struct DraftReference<'a> {
    pub word: Word,
    pub target: Target<'a>,
    /// The origin of a record is not yet known.
    pub placement: Placement,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target<'a> {
    Named(&'a str),
    /// Digits left for the player to fill in, such as `????`, by their lower-case symbol.
    Blank(u8),
    /// An index among the game's parameters.
    Parameter(usize),
}

impl DraftGame<'_> {
    pub fn titled(title: String) -> Self {
        Self { identity: Identity { title, ..Identity::default() }, ..Self::default() }
    }
}

impl<'a> DraftEntry<'a> {
    pub fn new(kind: EntryKind, title: impl Into<Cow<'a, str>>) -> Self {
        Self { kind, title: title.into(), ..Self::default() }
    }

    pub fn is_heading(&self) -> bool {
        self.kind == EntryKind::Plain && self.lines.is_empty()
    }

    pub fn refuse(&mut self, source: SourceLine<'a>, problem: Problem) {
        self.fault.get_or_insert_with(|| Box::new((source, problem)));
    }
}

impl<'a> DraftLine<'a> {
    pub fn template(&self) -> Option<&Template<'a>> {
        match &self.content {
            Content::Code(template) => Some(template),
            _ => None,
        }
    }

    pub fn has_blank(&self) -> bool {
        let is_blank = |reference: &DraftReference| matches!(reference.target, Target::Blank(_));
        self.template().is_some_and(|template| template.references.iter().any(is_blank))
    }
}

impl From<Line> for Content<'_> {
    fn from(line: Line) -> Self {
        Self::Code(Template { line, references: Vec::new() })
    }
}

impl From<Problem> for Content<'_> {
    fn from(problem: Problem) -> Self {
        Self::Broken(Box::new(problem))
    }
}

/// Adds `more` to a note or an author, as another sentence or name.
pub fn append(text: &mut String, separator: &str, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push_str(separator);
    }
    text.push_str(more);
}
