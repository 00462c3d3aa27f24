//! What a player can say of a stat at one look.

use crate::{Encoding, NotANumber, Shown, StatKind};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The sizes of the floats, other than zero, that a game might keep a stat in. This rules out small
/// integers and most other data.
pub const PLAUSIBLE: RangeInclusive<f32> = 1e-4..=1e12;

pub fn is_plausible(float: f32) -> bool {
    (float == 0.0) | PLAUSIBLE.contains(&float.abs())
}

/// The least and the greatest value that a stat may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// It may be infinite.
    pub least: f64,
    /// So may this.
    pub most: f64,
}

impl Bounds {
    #[inline(always)]
    pub(super) fn contains(self, value: f64) -> bool {
        (self.least <= value) & (value <= self.most)
    }
}

/// What is known of a stat at one look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clue {
    /// The game shows this number.
    Is(Shown),
    /// It lies within these.
    Within(Bounds),
    /// It is not what it was at the last look.
    Changed,
    /// It is what it was.
    Unchanged,
    /// It is greater.
    Increased,
    /// It is less.
    Decreased,
    /// It is greater by this amount, which is negative if it is less.
    MovedBy(Shown),
    /// It is greater or less by this amount.
    ChangedBy(Shown),
}

impl Clue {
    /// This change, by `amount`. None unless it is a change, and that is above zero.
    pub fn by(self, amount: Shown) -> Option<Self> {
        match self {
            _ if amount.value <= 0.0 => None,
            Self::Increased => Some(Self::MovedBy(amount)),
            Self::Decreased => Some(Self::MovedBy(Shown { value: -amount.value, ..amount })),
            Self::Changed => Some(Self::ChangedBy(amount)),
            _ => None,
        }
    }

    /// Whether it compares with the last look.
    pub(super) fn looks_back(self) -> bool {
        !matches!(self, Self::Is(_) | Self::Within(_))
    }

    /// Whether the number of type `kind` at `offset` passes.
    pub fn holds(self, kind: StatKind, old: &[u8], new: &[u8], offset: usize) -> bool {
        let is_float = kind.encoding() == Encoding::Float;
        let read =
            |bytes| kind.read(bytes, offset).filter(|&x| !is_float || is_plausible(x as f32));
        read(new).is_some_and(|now| match self {
            Self::Is(shown) if is_float => shown.rounds_from(now),
            Self::Is(shown) => shown.value == now,
            Self::Within(bounds) => bounds.contains(now),
            Self::Changed => read(old).is_some_and(|before| now != before),
            Self::Unchanged => read(old) == Some(now),
            Self::Increased => read(old).is_some_and(|before| now > before),
            Self::Decreased => read(old).is_some_and(|before| now < before),
            Self::MovedBy(amount) => {
                read(old).is_some_and(|before| steps(amount, is_float).contains(now - before))
            }
            Self::ChangedBy(amount) => read(old)
                .is_some_and(|before| steps(amount, is_float).contains((now - before).abs())),
        })
    }
}

/// How far a stat may really have moved, if what the game shows has moved by `amount`.
pub(super) fn steps(amount: Shown, is_float: bool) -> Bounds {
    let Shown { value, unit } = amount;
    if is_float {
        Bounds { least: (value - unit).next_up(), most: (value + unit).next_down() }
    } else {
        Bounds { least: value, most: value }
    }
}

/// Reads a number, `>100`, `<=100`, `100..200`, `100..`, or a word such as `increased`.
impl FromStr for Clue {
    type Err = NotANumber;

    fn from_str(text: &str) -> Result<Self, NotANumber> {
        let number = |text: &str| text.parse().map(|shown: Shown| shown.value);
        let within = |least, most| Self::Within(Bounds { least, most });
        Ok(match text.trim().to_lowercase().as_str() {
            "changed" => Self::Changed,
            "unchanged" => Self::Unchanged,
            "increased" => Self::Increased,
            "decreased" => Self::Decreased,
            text if let Some(least) = text.strip_prefix(">=").or(text.strip_suffix("..")) => {
                within(number(least)?, f64::INFINITY)
            }
            text if let Some(most) = text.strip_prefix("<=").or(text.strip_prefix("..")) => {
                within(f64::NEG_INFINITY, number(most)?)
            }
            text if let Some(below) = text.strip_prefix('>') => {
                within(number(below)?.next_up(), f64::INFINITY)
            }
            text if let Some(above) = text.strip_prefix('<') => {
                within(f64::NEG_INFINITY, number(above)?.next_down())
            }
            text if let Some((one, other)) = text.split_once("..") => {
                let ends = [number(one)?, number(other)?];
                within(ends[0].min(ends[1]), ends[0].max(ends[1]))
            }
            _ => Self::Is(text.parse()?),
        })
    }
}
