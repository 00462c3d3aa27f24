//! Weighing a rule that fits in one place.

use super::prefix::Prefixes;
use super::shapes::{SumField, SumShape, is_telling};
use super::trying::{PrefixTables, Rule, Trying};
use super::{LEAST_MARGIN, RuleFit, SURE_MARGIN};
use crate::Order;
use crate::checksum::method::{Finish, SumMethod, number};
use crate::checksum::{EDGE, FilePosition, SaveChecksum, counterpart, magnitude};
use crate::search::bits::ones as ones_of;
use std::collections::HashSet;

/// The fewest different words in a range.
const LEAST_VARIETY: usize = 10;

impl<'a> Trying<'a> {
    /// Tests `rule` on every slot of every save.
    #[cold]
    pub fn weigh(&self, tables: &PrefixTables<'a>, rule: Rule) -> Option<RuleFit> {
        let shape = rule.shape;
        let mut values = Vec::new();
        self.check(
            &tables.now,
            rule,
            [0, shape.holder].map(|file| &self.save[file].bytes[..]),
            &mut values,
        )?;
        let cost = self.cost(rule);
        let bits = self.open_bits(shape);
        let alone = self.evidence(&values, shape.is_plain, bits) - cost;
        for (then, prefixes) in self.earlier.iter().zip(&tables.earlier) {
            let [Some(covered), Some(holder)] =
                [0, shape.holder].map(|file| counterpart(then, self.save, file))
            else {
                continue;
            };
            let prefixes = prefixes.get_or_init(|| self.prefixes(covered));
            // An earlier save may have been edited by hand, so it overrules only a weak case.
            if self.check(prefixes, rule, [covered, holder], &mut values).is_none()
                && (self.size < 4 || alone < SURE_MARGIN)
            {
                return None;
            }
        }
        let margin = if self.is_copy(shape) {
            alone
        } else {
            self.evidence(&values, shape.is_plain, bits) - cost
        };
        let is_worth_asking = margin >= LEAST_MARGIN || self.is_usual(rule) && !values.is_empty();
        is_worth_asking.then(|| RuleFit { checksum: self.checksum(rule), margin })
    }

    /// Adds the value of each slot that says something. None if a slot that is in use is wrong.
    fn check(
        &self,
        prefixes: &Prefixes,
        rule: Rule,
        files: [&[u8]; 2],
        values: &mut Vec<u32>,
    ) -> Option<()> {
        let [covered, holder] = files;
        let shape = rule.shape;
        for slot in 0..shape.slots.count {
            let field = &holder[shape.field + slot * shape.slots.field_stride..][..self.size];
            let body = &covered[slot * shape.slots.stride..][shape.start..shape.end];
            let stored = number(field, self.size, rule.order);
            let result = self.result(prefixes, &shape, slot, rule.skips_field)?;
            if rule.finish.apply(result) & self.mask() != stored {
                if is_telling(field) && body.iter().any(|&byte| byte != body[0]) {
                    return None;
                }
            } else if is_telling(field)
                && !values.contains(&stored)
                && self.is_substantial(body, field, shape.has_hole())
            {
                values.push(stored);
            }
        }
        Some(())
    }

    /// Whether `body` is varied enough for `field` to say something about it. A sum of a few numbers
    /// may be a total, and the XOR of repeated ones is often one of them.
    fn is_substantial(&self, body: &[u8], field: &[u8], is_inside: bool) -> bool {
        let mut different = HashSet::new();
        let is_varied =
            body.chunks(4).any(|word| different.insert(word) && different.len() >= LEAST_VARIETY);
        let copies = || body.chunks(4).filter(|word| *word == field).count();
        is_varied && (self.method.is_crc() || copies() <= usize::from(is_inside))
    }

    /// The most bits that a result for `shape` can have that are hard to guess. In an XOR of flags
    /// or of letters, many are always the same.
    fn open_bits(&self, shape: SumShape) -> u32 {
        let SumMethod::Xor(unit) = self.method else { return 8 * self.size as u32 };
        let span = &self.save[0].bytes
            [shape.start..shape.end + (shape.slots.count - 1) * shape.slots.stride];
        let mut ones = [0; 32];
        for piece in span.chunks(unit) {
            for bit in ones_of(number(piece, unit, Order::Little).into()) {
                ones[bit] += 1;
            }
        }
        let units = span.len() / unit;
        ones.iter().filter(|&&count| count >= 2 && count + 2 <= units).count() as u32
    }

    /// Whether the field changes along with another that has its value, as a stat does that a
    /// game repeats in its header. It then follows every sum that has the other in it.
    fn is_copy(&self, shape: SumShape) -> bool {
        let bytes = |holder: usize, offset: usize| &self.save[holder].bytes[offset..][..self.size];
        let is_twin = |other: &SumField| {
            other.values > 1
                && other.holder == 0
                && other.offset != shape.field
                && (shape.start..shape.end).contains(&other.offset)
                && bytes(0, other.offset) == bytes(shape.holder, shape.field)
        };
        !self.method.is_crc() && self.size > 1 && self.shapes.fields.iter().any(is_twin)
    }

    fn cost(&self, rule: Rule) -> f32 {
        let shape = rule.shape;
        let finish = match rule.finish {
            Finish::Plain => 0.0,
            _ if self.method.is_crc() => 4.0,
            _ => 2.0,
        };
        let oddities = [rule.order == Order::Big, rule.skips_field, shape.has_hole()];
        // A game guards most of its save, not a corner.
        let covered = shape.slots.count * (shape.end - shape.start);
        let narrowness = (self.save[0].bytes.len() / covered).ilog2() as f32;
        shape.cost
            + self.cost
            + finish
            + narrowness
            + oddities.into_iter().map(f32::from).sum::<f32>()
    }

    /// How unlikely it is, in bits, that `values` all fit by chance. A CRC could be any number. But
    /// saves are full of small numbers that change by little, so a sum earns only what its size does.
    fn evidence(&self, values: &[u32], is_plain: bool, bits: u32) -> f32 {
        let earned = |(index, &value): (usize, &u32)| {
            let steps = values[..index]
                .iter()
                .map(|&other| magnitude(value.wrapping_sub(other), self.size));
            match (steps.min(), is_plain) {
                _ if self.method.is_crc() => bits,
                (None, true) => magnitude(value, self.size) + 11,
                (None, false) => magnitude(value, self.size) + 4,
                (Some(step), true) => step + 8,
                (Some(step), false) => step + 6,
            }
        };
        values.iter().enumerate().map(|entry| earned(entry).min(bits)).sum::<u32>() as f32
    }

    fn checksum(&self, rule: Rule) -> SaveChecksum {
        let Rule { shape, order, finish, skips_field } = rule;
        // What is near the end goes with it, in a game whose saves differ in length.
        let position = |file: usize, offset: usize| {
            let distance = self.save[file].bytes.len() - 1 - offset;
            let is_near_end = shape.slots.count == 1 && distance < EDGE.min(offset);
            if is_near_end {
                FilePosition::FromLast(distance)
            } else {
                FilePosition::FromFirst(offset)
            }
        };
        SaveChecksum {
            finish,
            field: position(shape.holder, shape.field),
            first: FilePosition::FromFirst(shape.start),
            last: position(0, shape.end - 1),
            skips_field,
            slots: shape.slots,
            stored_in: (shape.holder > 0).then(|| self.save[shape.holder].base_name().into()),
            ..SaveChecksum::at_start(self.method, self.size, order)
        }
    }
}
