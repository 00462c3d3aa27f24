//! Why a selection names nothing, or too much.

use std::fmt;
use thiserror::Error;

/// Candidates that are described.
const CANDIDATES_SHOWN: usize = 20;

/// What is wrong with a [`Selection`](super::Selection).
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum SelectError {
    #[error("say which game:{0}")]
    GameNeeded(Candidates),
    #[error("choose a value for {map}, out of:{candidates}")]
    PickNeeded { map: String, candidates: Candidates },
    #[error("choose a number for {range}, from {first} to {last}")]
    NumberNeeded { range: String, first: String, last: String },
    #[error("{name}={value} does not fit the {bits} bits that \"{title}\" writes")]
    TooWide { name: String, value: String, title: String, bits: u32 },
    #[error("no {what} is called \"{name}\". Use a name or @number:{candidates}")]
    Unknown { what: Named, name: String, candidates: Candidates },
    #[error("more than one {what} is called \"{name}\". Use its @number:{candidates}")]
    Ambiguous { what: Named, name: String, candidates: Candidates },
    #[error(
        "more than one value is called \"{name}\". Use its cheat's @number, and pick it:{candidates}"
    )]
    AmbiguousValue { name: String, candidates: Candidates },
    #[error("\"{title}\" can have only one of its values")]
    TwoValues { title: String },
    #[error("several games fit, and one is needed. Name the game by its @number:{0}")]
    SeveralGames(Candidates),
    #[error("{0} is named twice; give all its cheats after one name")]
    NamedTwice(String),
    #[error("{range} takes {numbers}, not {wanted}")]
    OutOfRange { range: String, numbers: String, wanted: String },
    #[error("{name}={value} is not used: no chosen cheat needs another ${name}")]
    UnusedPick { name: String, value: String },
    #[error("\"{one}\" and \"{other}\" cannot both be on: \"{group}\" allows only one")]
    Exclusive { one: String, other: String, group: String },
    #[error("\"{one}\" and \"{other}\" cannot both be on: they are variants of one patch")]
    Variants { one: String, other: String },
    #[error("\"{title}\" cannot be expanded: {fault}")]
    Unread { title: String, fault: String },
}

impl SelectError {
    /// What the user may have meant. Its message ends with them.
    pub fn candidates(&self) -> Option<&Candidates> {
        match self {
            Self::GameNeeded(candidates)
            | Self::SeveralGames(candidates)
            | Self::PickNeeded { candidates, .. }
            | Self::Unknown { candidates, .. }
            | Self::AmbiguousValue { candidates, .. }
            | Self::Ambiguous { candidates, .. } => Some(candidates),
            _ => None,
        }
    }
}

/// What a name is for.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each is shown by its name")]
pub enum Named {
    #[error("game")]
    Game,
    #[error("cheat")]
    Cheat,
    #[error("map or range of the chosen cheats")]
    Map,
    #[error("entry of {map}")]
    Entry { map: String },
}

/// Things that a user can name. They are shown one to a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    /// The first of them, each with the number by which `@` names it.
    pub shown: Vec<(usize, String)>,
    /// How many more there are.
    pub hidden: usize,
}

impl Candidates {
    pub(super) fn new(
        indices: impl ExactSizeIterator<Item = usize>,
        describe: impl Fn(usize) -> String,
    ) -> Self {
        let hidden = indices.len().saturating_sub(CANDIDATES_SHOWN);
        let shown = indices.take(CANDIDATES_SHOWN).map(|index| (index, describe(index)));
        Self { hidden, ..shown.collect() }
    }
}

impl FromIterator<(usize, String)> for Candidates {
    /// From each one's index and description.
    fn from_iter<T: IntoIterator<Item = (usize, String)>>(described: T) -> Self {
        let mut numbered = described.into_iter().map(|(index, text)| (index + 1, text));
        let shown = numbered.by_ref().take(CANDIDATES_SHOWN).collect();
        Self { shown, hidden: numbered.count() }
    }
}

impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, description) in &self.shown {
            write!(f, "\n  @{number:<5} {description}")?;
        }
        if self.hidden > 0 {
            write!(f, "\n  and {} more", self.hidden)?;
        }
        Ok(())
    }
}
