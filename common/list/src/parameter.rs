//! Values that the player chooses: a value map or a range of numbers.

use crate::decimal;
use alloc::{borrow::Cow, format, string::String, vec::Vec};

/// A named set of values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    /// The name that lines refer to it by.
    pub name: String,
    /// What can be chosen. There is always at least one value.
    pub values: Values,
    /// The columns after the first, if it is a table: a map whose labels stand for several numbers.
    /// Each has a number for every entry.
    pub columns: Vec<Vec<u32>>,
}

/// The kinds of parameter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Values {
    /// Labelled values. Both labels and values may repeat.
    Map(Vec<MapEntry>),
    /// Evenly spaced numbers.
    Range(NumberRange),
}

/// One line of a value map.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MapEntry {
    /// What goes into the code.
    pub value: u32,
    /// What the player sees.
    pub label: String,
}

/// The numbers `first + n × step` for n from 0 to `last`, counted in the kind's unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NumberRange {
    /// How a number becomes a word.
    pub kind: NumberKind,
    /// The lowest number.
    pub first: i64,
    /// The distance between numbers, above zero.
    pub step: i64,
    /// Position of the highest number.
    pub last: Pick,
    /// Position of the number that is used unless the player picks another. A blank has none.
    pub default: Option<Pick>,
}

/// How the numbers of a range are stored in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NumberKind {
    /// Two's complement. The unit is 1.
    Integer,
    /// IEEE single precision. The unit is 10 to the power of minus `decimals`.
    Float {
        /// Digits after the point, at most 9.
        decimals: u8,
    },
}

/// A position among a parameter's values, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pick(pub u32);

impl NumberRange {
    /// The number at `pick`, in the kind's unit.
    pub fn number(&self, pick: Pick) -> i64 {
        self.first.wrapping_add(self.step.wrapping_mul(pick.min(self.last).0.into()))
    }

    /// Units in 1.
    pub fn scale(&self) -> i64 {
        10_i64.pow(self.decimals() as u32)
    }

    /// What `pick` puts into a code.
    pub fn value(&self, pick: Pick) -> u32 {
        match self.kind {
            NumberKind::Integer => self.number(pick) as u32,
            NumberKind::Float { .. } => float_bits(self.number(pick), self.scale()),
        }
    }

    /// What the player sees for `pick`.
    pub fn label(&self, pick: Pick) -> String {
        self.spell(self.number(pick))
    }

    /// A number of the kind's `units`, in decimal.
    pub fn spell(&self, units: i64) -> String {
        decimal::spell(units, self.decimals())
    }

    /// Which numbers it has: `0.0 to 20.0 in steps of 0.1`.
    pub fn describe(&self) -> String {
        let ends = format!("{} to {}", self.label(Pick(0)), self.label(self.last));
        match self.step == self.scale() {
            true => ends,
            false => format!("{ends} in steps of {}", self.spell(self.step)),
        }
    }

    /// The number that the player has typed, if it is exactly one of the range's.
    pub fn find(&self, text: &str) -> Option<Pick> {
        let above_first = decimal::read(text, self.decimals())?.checked_sub(self.first)?;
        let pick = Pick(above_first.checked_div(self.step)?.try_into().ok()?);
        (above_first % self.step == 0 && pick <= self.last).then_some(pick)
    }

    fn decimals(&self) -> usize {
        match self.kind {
            NumberKind::Integer => 0,
            NumberKind::Float { decimals } => decimals.min(9).into(),
        }
    }
}

/// Inlined, this crashes LLVM's shrink wrapping for the console's target.
#[inline(never)]
fn float_bits(number: i64, scale: i64) -> u32 {
    ((number as f64 / scale as f64) as f32).to_bits()
}

impl Parameter {
    /// Columns that a table may have in all.
    pub const COLUMN_LIMIT: usize = 64;

    /// A parameter with one number for each value.
    pub fn new(name: impl Into<String>, values: Values) -> Self {
        Self { name: name.into(), values, columns: Vec::new() }
    }

    /// The value offered first.
    pub fn default_pick(&self) -> Pick {
        match &self.values {
            Values::Map(_) => Pick(0),
            Values::Range(range) => range.default.unwrap_or_default(),
        }
    }

    /// Whether the list names no value to use when the player picks none.
    pub fn needs_pick(&self) -> bool {
        !matches!(self.values, Values::Range(NumberRange { default: Some(_), .. }))
    }

    /// The last value.
    pub fn last_pick(&self) -> Pick {
        match &self.values {
            Values::Map(entries) => Pick(entries.len().saturating_sub(1) as u32),
            Values::Range(range) => range.last,
        }
    }

    /// What `pick` puts into a code.
    pub fn value(&self, pick: Pick) -> u32 {
        match &self.values {
            Values::Map(entries) => entries.get(pick.0 as usize).map_or(0, |entry| entry.value),
            Values::Range(range) => range.value(pick),
        }
    }

    /// What `pick` puts into a place that takes `column`.
    pub fn value_in(&self, column: u8, pick: Pick) -> u32 {
        let Some(later) = usize::from(column).checked_sub(1) else { return self.value(pick) };
        let numbers = self.columns.get(later);
        numbers.and_then(|numbers| numbers.get(pick.0 as usize)).copied().unwrap_or(0)
    }

    /// Every number of `pick`, column by column.
    pub fn row(&self, pick: Pick) -> impl Iterator<Item = u32> {
        (0..=self.columns.len()).map(move |column| self.value_in(column as u8, pick))
    }

    /// What the player sees for `pick`.
    pub fn label(&self, pick: Pick) -> Cow<'_, str> {
        match &self.values {
            Values::Map(entries) => entries.get(pick.0 as usize).map_or("", |e| &e.label).into(),
            Values::Range(range) => range.label(pick).into(),
        }
    }
}
