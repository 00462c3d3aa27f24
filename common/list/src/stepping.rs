//! Changing a value with a pad, as both console menus do.

use crate::{NumberRange, Pick};

/// Which way a value is changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Towards {
    /// The first value, or the lowest number.
    First,
    /// The last value, or the highest number.
    Last,
}

/// What a value is stepped through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps {
    /// The last value.
    pub last: Pick,
    /// Whether the values are a map's, and not a range's.
    pub is_map: bool,
}

impl Steps {
    /// The value one step from `pick`. A map goes round, and skips values that do not fit the cheat.
    /// A range stops at its ends, and before a number that does not fit.
    pub fn after(self, pick: Pick, towards: Towards, fits: impl Fn(Pick) -> bool) -> Pick {
        let mut next = pick;
        for _ in 0..if self.is_map { self.last.0 } else { 1 } {
            next = match towards {
                Towards::First if self.is_map && next == Pick(0) => self.last,
                Towards::Last if self.is_map && next == self.last => Pick(0),
                _ => moved(next, towards, 1, self.last),
            };
            if fits(next) {
                return next;
            }
        }
        pick
    }
}

/// A number that is being set in steps of any power of ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dial {
    /// The numbers that it can be.
    pub range: NumberRange,
    /// The number.
    pub pick: Pick,
    /// How many of the range's steps it moves by.
    stride: u32,
}

impl Dial {
    /// Starts at `pick`, with the range's own step.
    pub fn new(range: NumberRange, pick: Pick) -> Self {
        Self { range, pick, stride: 1 }
    }

    /// How much a step changes the number by, in the range's unit.
    pub fn step_size(&self) -> i64 {
        self.range.step.wrapping_mul(self.stride.into())
    }

    /// Takes a step, but not past an end.
    pub fn step(&mut self, towards: Towards) {
        self.pick = moved(self.pick, towards, self.stride, self.range.last);
    }

    /// Makes the steps ten times as large, unless one would be larger than the whole range.
    pub fn enlarge_steps(&mut self) {
        if self.stride <= self.range.last.0 / 10 {
            self.stride *= 10;
        }
    }

    /// Makes them a tenth as large, down to the range's own step.
    pub fn shrink_steps(&mut self) {
        self.stride = (self.stride / 10).max(1);
    }
}

fn moved(Pick(pick): Pick, towards: Towards, by: u32, last: Pick) -> Pick {
    match towards {
        Towards::First => Pick(pick.saturating_sub(by)),
        Towards::Last => Pick(pick.saturating_add(by)).min(last),
    }
}
