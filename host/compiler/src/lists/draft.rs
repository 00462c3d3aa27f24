//! A game as a reader found it, before the shared rules are applied.

use super::lines::SourceLine;
use super::problem::Problem;
use crate::Cipher;
use ps2cheat_engine::{Line, Placement, Word};
use ps2cheat_list::{FoundIn, Group, Identity, Origin, Parameter};
use std::borrow::Cow;

#[derive(Default)]
pub struct DraftGame<'a> {
    pub identity: Identity,
    pub parameters: Vec<Parameter>,
    pub entries: Vec<DraftEntry<'a>>,
    /// The cipher that the list names for itself.
    pub cipher: Option<Cipher>,
    /// Whether its lines mean what they do in PCSX2.
    pub is_pnach: bool,
    /// The kind of its file.
    pub found_in: FoundIn,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum EntryKind {
    /// A cheat if it has lines, or else a heading that lasts until the next heading or group.
    #[default]
    Plain,
    /// A group that lasts until its [`EntryKind::End`].
    Group(Group),
    End,
    /// An entry that was only a cipher's own lines or a row of a table, and is about to be removed.
    Spent,
}

/// What shows an entry's title to be one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum TitleSource {
    /// A directive, a label or a mark.
    #[default]
    Declared,
    /// Only that its line is nothing else, so that it may yet be a remark.
    Line,
    /// The same, after a blank line.
    LineAfterGap,
}

#[derive(Default)]
pub struct DraftEntry<'a> {
    pub kind: EntryKind,
    pub title: Cow<'a, str>,
    pub title_source: TitleSource,
    pub note: String,
    pub author: String,
    /// Where it is from, if its list says.
    pub found_in: Option<FoundIn>,
    pub lines: Vec<DraftLine<'a>>,
    /// The comments among and after its lines.
    pub comments: Vec<Comment<'a>>,
    /// Whether its title only stands in for one, so that comments give the real ones.
    pub lacks_title: bool,
    /// Whether its title is a pnach's label.
    pub is_labelled: bool,
    /// Whether it is part of the cheat above, if a code of that reaches it.
    pub may_continue: bool,
    pub origin: Origin,
    /// Its lines for [`Cheat::pcsx2_lines`](ps2cheat_list::Cheat::pcsx2_lines).
    pub pcsx2_settings: String,
    /// Its patches as written, if they may say more than its lines can.
    pub pcsx2_patches: String,
    /// Whether it is declared to be the enable code.
    pub enables: bool,
    /// The names of the cheats that it needs.
    pub needs: Vec<(SourceLine<'a>, Cow<'a, str>)>,
    /// A reason already found for it to be unusable. Its lines are then kept as they are.
    pub fault: Option<Box<(SourceLine<'a>, Problem)>>,
}

pub struct Comment<'a> {
    /// What follows its mark.
    pub text: &'a str,
    pub source: SourceLine<'a>,
    /// How many lines of its entry come before it.
    pub position: usize,
    /// Whether a blank line follows it.
    pub is_before_gap: bool,
    /// The lines that it would be without its mark.
    pub codes: Vec<DraftLine<'a>>,
}

#[derive(Clone)]
pub struct DraftLine<'a> {
    pub source: SourceLine<'a>,
    pub content: Content<'a>,
    pub role: Role,
}

/// How a line came to be in its list.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    /// As a code.
    #[default]
    Listed,
    /// As a pnach's `extended` patch.
    Extended,
    /// As a patch of any other type, which conditions neither count nor skip.
    PlainWrite,
    /// As a patch that is applied only when the game starts.
    AtStart,
}

impl Role {
    pub fn is_counted(self) -> bool {
        matches!(self, Self::Listed | Self::Extended)
    }
}

impl<'a> Comment<'a> {
    pub fn new(text: &'a str, source: SourceLine<'a>, position: usize) -> Self {
        Self { text, source, position, is_before_gap: false, codes: Vec::new() }
    }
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
    pub target: Referent<'a>,
    /// The origin of a record is not yet known.
    pub placement: Placement,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Referent<'a> {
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

    /// Whether it is a line of text that has no codes, and that nothing declares to be a heading.
    pub fn is_loose_line(&self) -> bool {
        self.is_heading()
            && self.title_source != TitleSource::Declared
            && self.needs.is_empty()
            && self.comments.iter().all(|comment| comment.codes.is_empty())
    }

    /// Its lines that are codes, with zeros where references go.
    pub fn codes(&self) -> impl Iterator<Item = Line> {
        self.lines.iter().filter_map(DraftLine::template).map(|template| template.line)
    }

    /// Takes note of a blank line.
    pub fn note_gap(&mut self) {
        if let Some(comment) = self.comments.last_mut()
            && comment.position == self.lines.len()
        {
            comment.is_before_gap = true;
        }
    }

    pub fn refuse(&mut self, source: SourceLine<'a>, problem: Problem) {
        self.fault.get_or_insert_with(|| Box::new((source, problem)));
    }
}

impl<'a> DraftLine<'a> {
    pub fn new(source: SourceLine<'a>, content: Content<'a>) -> Self {
        Self { source, content, role: Role::Listed }
    }

    /// Its line, or one that does nothing if it is no code.
    pub fn line_or_nothing(&self) -> Line {
        self.template().map(|template| template.line).unwrap_or_default()
    }

    pub fn has_references(&self) -> bool {
        self.template().is_some_and(|template| !template.references.is_empty())
    }

    pub fn template(&self) -> Option<&Template<'a>> {
        match &self.content {
            Content::Code(template) => Some(template),
            _ => None,
        }
    }

    pub fn has_blank(&self) -> bool {
        let is_blank = |reference: &DraftReference| matches!(reference.target, Referent::Blank(_));
        self.template().is_some_and(|template| template.references.iter().any(is_blank))
    }
}

impl Content<'_> {
    /// The same, read from a cleaned copy of `line`, with its names pointing into `line` itself.
    pub fn borrowed_from(self, line: &str) -> Content<'_> {
        let template = match self {
            Self::Code(template) => template,
            Self::Max(bits) => return Content::Max(bits),
            Self::Broken(problem) => return Content::Broken(problem),
        };
        let mut references = Vec::new();
        for DraftReference { word, target, placement } in template.references {
            let target = match target {
                Referent::Named(name) => Referent::Named(line.matches(name).next().unwrap_or(line)),
                Referent::Blank(symbol) => Referent::Blank(symbol),
                Referent::Parameter(index) => Referent::Parameter(index),
            };
            references.push(DraftReference { word, target, placement });
        }
        Content::Code(Template { line: template.line, references })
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
