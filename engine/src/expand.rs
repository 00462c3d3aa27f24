//! Filling chosen values into lines.

use crate::Line;

/// Which word of a line a reference stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    /// The left word.
    First,
    /// The right word.
    Second,
}

/// How a chosen value joins the digits written around its reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placement {
    /// The value replaces as many low bytes as its size as a number needs, and at least one.
    LowBytes,
    /// The value, cut to `bits`, replaces the field that starts `shift` bits up.
    Field {
        /// Position of the field's lowest bit.
        shift: u8,
        /// Width of the field.
        bits: u8,
    },
    /// `(value - origin) × stride` is added to the word: the address of one record among many.
    Record {
        /// The value that names the first record.
        origin: u32,
        /// Bytes from one record to the next.
        stride: u32,
    },
}

/// A place in a cheat that takes the value of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    /// Index of the line in its cheat.
    pub line: usize,
    /// The word of that line.
    pub word: Word,
    /// Index of the parameter in its game.
    pub parameter: usize,
    /// Which of the numbers in a row of a table it takes, from 0. Any other parameter has one.
    pub column: u8,
    /// How the value goes in.
    pub placement: Placement,
}

impl Reference {
    /// Puts `value` into its place in `lines`.
    pub fn fill(&self, lines: &mut [Line], value: u32) {
        let Some(line) = lines.get_mut(self.line) else {
            return;
        };
        let word = match self.word {
            Word::First => &mut line.first,
            Word::Second => &mut line.second,
        };
        *word = match self.placement {
            Placement::LowBytes => {
                let spare_bytes = (value | 1).leading_zeros() / 8;
                *word & !(u32::MAX >> (8 * spare_bytes)) | value
            }
            Placement::Field { shift, bits } => {
                let mask = (!u32::MAX.unbounded_shl(bits.into())).unbounded_shl(shift.into());
                *word & !mask | value.unbounded_shl(shift.into()) & mask
            }
            Placement::Record { origin, stride } => {
                word.wrapping_add(value.wrapping_sub(origin).wrapping_mul(stride))
            }
        };
    }
}
