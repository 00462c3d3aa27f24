//! Maps, ranges and the references to them.

use super::coder::Coder;
use super::list::{Block, NumberTable};
use super::text::TextField;
use alloc::{string::String, vec::Vec};
use ps2cheat_engine::{Placement, Reference, Word};
use ps2cheat_list::size;
use ps2cheat_list::{MapEntry, NumberKind, NumberRange, Parameter, Pick, Values};

impl<C: Coder> Block<'_, C> {
    pub(super) fn parameter(&mut self, given: &Parameter) -> Option<Parameter> {
        let name = self.text(TextField::Other, &given.name)?;
        let zero = NumberRange {
            kind: NumberKind::Integer,
            first: 0,
            step: 0,
            last: Pick(0),
            default: None,
        };
        let (entries, range) = match &given.values {
            Values::Map(entries) => (&entries[..], zero),
            Values::Range(range) => (&[][..], *range),
        };
        if self.flag(0, matches!(given.values, Values::Range(_))) {
            return Some(Parameter::new(name, Values::Range(self.range(range)?)));
        }
        let mut last = 0_u32;
        let blank = MapEntry { value: 0, label: String::new() };
        let entries =
            self.sequence(NumberTable::Count, size::ITEM, entries, &blank, |block, given| {
                last = block.next_value(last, given.value);
                Some(MapEntry { value: last, label: block.text(TextField::Label, &given.label)? })
            })?;
        if C::READS && entries.is_empty() {
            return None;
        }
        let columns = self.columns(&given.columns, entries.len())?;
        Some(Parameter { name, values: Values::Map(entries), columns })
    }

    /// A number of a map, by its distance from the `last`. Format 1 has no short way to step back.
    fn next_value(&mut self, last: u32, given: u32) -> u32 {
        let step = given.wrapping_sub(last);
        if self.later_flag(15, step.cast_signed() < 0) {
            last.wrapping_sub(self.number(NumberTable::MapValue, step.wrapping_neg()))
        } else {
            last.wrapping_add(self.number(NumberTable::MapValue, step))
        }
    }

    /// The later columns of a table. A reader says how many `rows` it has.
    fn columns(&mut self, given: &[Vec<u32>], rows: usize) -> Option<Vec<Vec<u32>>> {
        let count = self.later_number(NumberTable::SmallCount, given.len() as u32) as usize;
        if count >= Parameter::COLUMN_LIMIT {
            return None;
        }
        let mut columns = Vec::with_capacity(count);
        for column in 0..count {
            let mut numbers = given.get(column).cloned().unwrap_or_else(|| alloc::vec![0; rows]);
            self.spend(numbers.len().div_ceil(size::CELLS) as u32, size::ITEM)?;
            let mut last = 0;
            for number in &mut numbers {
                last = self.next_value(last, *number);
                *number = last;
            }
            columns.push(numbers);
        }
        Some(columns)
    }

    fn range(&mut self, given: NumberRange) -> Option<NumberRange> {
        let mut number = |given: u32| self.number(NumberTable::Range, given);
        let kind = match number(match given.kind {
            NumberKind::Integer => 0,
            NumberKind::Float { decimals } => u32::from(decimals) + 1,
        }) {
            0 => NumberKind::Integer,
            kind @ 1..=10 => NumberKind::Float { decimals: kind as u8 - 1 },
            _ => return None,
        };
        let [first, step] = [given.first, given.step].map(|wide| {
            i64::from(number((wide >> 32) as u32)) << 32 | i64::from(number(wide as u32))
        });
        let last = Pick(number(given.last.0));
        let offered = Pick(number(given.default.unwrap_or_default().0));
        let lacks_default = self.later_flag(10, given.default.is_none());
        let default = (!lacks_default).then_some(offered);
        (step > 0).then_some(NumberRange { kind, first, step, last, default })
    }

    pub(super) fn reference(&mut self, given: &Reference) -> Reference {
        let line = self.number(NumberTable::Place, given.line as u32) as usize;
        let word = if self.flag(7, given.word == Word::First) { Word::First } else { Word::Second };
        let parameter = self.number(NumberTable::Parameter, given.parameter as u32) as usize;
        let column = self.later_number(NumberTable::Place, given.column.into()) as u8;
        let (kind, numbers) = match given.placement {
            Placement::LowBytes => (0, [0, 0]),
            Placement::Field { shift, bits } => (1, [shift.into(), bits.into()]),
            Placement::Record { origin, stride } => (2, [origin, stride]),
        };
        let placement = if self.flag(8, kind == 0) {
            Placement::LowBytes
        } else {
            let [one, other] = numbers.map(|number| self.number(NumberTable::Placement, number));
            match self.flag(9, kind == 1) {
                true => Placement::Field { shift: one as u8, bits: other as u8 },
                false => Placement::Record { origin: one, stride: other },
            }
        };
        Reference { line, word, parameter, column, placement }
    }
}
