//! A game as a reader found it, before the shared rules are applied.

use super::diagnostic::Problem;
use ps2cheat_blob::{Identity, Parameter};
use ps2cheat_engine::{Line, Placement, Word};

/// A line of the input, for messages.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

#[derive(Default)]
pub struct DraftGame<'a> {
    pub identity: Identity,
    pub parameters: Vec<Parameter>,
    pub entries: Vec<DraftEntry<'a>>,
}

/// A cheat, or a heading if it has no lines.
pub struct DraftEntry<'a> {
    pub title: &'a str,
    pub lines: Vec<DraftLine<'a>>,
}

pub struct DraftLine<'a> {
    pub source: Source<'a>,
    pub content: Result<Template<'a>, Problem>,
}

/// A code line whose references are still names.
#[derive(Clone)]
pub struct Template<'a> {
    pub line: Line,
    pub references: Vec<NamedReference<'a>>,
}

#[derive(Clone, Copy)]
pub struct NamedReference<'a> {
    pub word: Word,
    pub name: &'a str,
    pub placement: Placement,
}
