//! Trying one method on every shape.

use super::prefix::{Hole, Prefixes};
use super::shapes::{MOST_COST, PLAIN_RANGE_COST, Shapes, SumShape, is_telling};
use super::slotted::MOST_SLOTTED_COST;
use super::{LEAST_MARGIN, RuleFit};
use crate::checksum::method::{Finish, SumMethod, number};
use crate::checksum::{USUAL_HEADER, USUAL_TRAILER};
use crate::{Order, SearchedFile};
use std::cell::OnceCell;

/// Data that repeats can fit very many rules, of which the cheapest come first.
const MOST_FITS: usize = 256;

/// A method with one size of field.
pub struct Trying<'a> {
    pub method: SumMethod,
    pub size: usize,
    /// The orders of the field. The units are in the first.
    pub orders: &'a [Order],
    pub cost: f32,
    pub shapes: &'a Shapes<'a>,
    pub save: &'a [SearchedFile],
    pub earlier: &'a [Vec<SearchedFile>],
}

/// A shape, with all else that makes it a rule.
#[derive(Clone, Copy)]
pub struct Rule {
    pub shape: SumShape,
    pub order: Order,
    pub finish: Finish,
    pub skips_field: bool,
}

impl<'a> Trying<'a> {
    pub fn fits(&self) -> Vec<RuleFit> {
        let prefixes = self.prefixes(&self.save[0].bytes);
        let earlier = self.earlier.iter().map(|_| OnceCell::new()).collect();
        let tables = PrefixTables { now: prefixes, earlier };
        let mut fits = Vec::new();
        let bits = 8.0 * self.size as f32;
        let budget =
            |values: usize| (bits * values as f32 - LEAST_MARGIN).min(MOST_COST) - self.cost;
        let bytes = &self.save[0].bytes;
        for &shape in self
            .shapes
            .slotted
            .iter()
            .take_while(|shape| shape.cost + self.cost <= MOST_SLOTTED_COST)
        {
            let field = |slot| shape.field + slot * shape.slots.field_stride;
            let used =
                (0..shape.slots.count).find(|&slot| is_telling(&bytes[field(slot)..][..self.size]));
            if let Some(slot) = used {
                self.probe(&tables, shape, slot, self.stored(0, field(slot)), &mut fits);
            }
        }
        // Slots come first, since whole runs of them can fit so many other shapes.
        for field in &self.shapes.fields {
            let stored = self.stored(field.holder, field.offset);
            let mut budget = budget(field.values);
            if self.is_usual_place(field.holder, field.offset) {
                budget = budget.max(field.cost + PLAIN_RANGE_COST + 0.5);
            }
            self.shapes.each(field, self.padding(field.offset), budget, |shape| {
                self.probe(&tables, shape, 0, stored, &mut fits);
            });
        }
        fits
    }

    /// How many zeros fill the word after a CRC-16 that is among a file's first four words. They make
    /// no difference to a sum, or to a CRC that starts from zero.
    fn padding(&self, offset: usize) -> usize {
        let is_padded = self.size == 2
            && self.method.parameters().is_some_and(|crc| crc.initial != 0)
            && [0, 4, 8, 12].contains(&offset)
            && self.save[0].bytes.get(offset + 2..offset + 4) == Some(&[0, 0]);
        if is_padded { 2 } else { 0 }
    }

    /// Whether `rule` is of the few that most games have. One of those is worth a question even if it
    /// fits only 16 bits of one save.
    pub fn is_usual(&self, rule: Rule) -> bool {
        let Rule { shape, order, finish, skips_field } = rule;
        let is_sum = matches!(self.method, SumMethod::Sum(_) | SumMethod::Folded);
        shape.is_plain
            && self.is_usual_place(shape.holder, shape.field)
            && (shape.field < USUAL_HEADER || !shape.has_hole())
            && order == Order::Little
            && (finish == Finish::Plain || is_sum)
            && !skips_field
    }

    /// Whether a field is a few words from a file's start, or from the end of the file that it covers.
    fn is_usual_place(&self, holder: usize, offset: usize) -> bool {
        let is_within = |distance: usize, most: usize| {
            distance < most && distance.is_multiple_of(if distance < 16 { 2 } else { 4 })
        };
        let from_end = self.save[holder].bytes.len() - offset - self.size;
        self.size > 1
            && (is_within(offset, USUAL_HEADER)
                || holder == 0 && is_within(from_end, USUAL_TRAILER))
    }

    pub fn prefixes(&self, bytes: &'a [u8]) -> Prefixes<'a> {
        Prefixes::new(self.method, self.orders[0], bytes)
    }

    /// A field's value in each of [`Self::orders`].
    fn stored(&self, holder: usize, offset: usize) -> [u32; 2] {
        let field = &self.save[holder].bytes[offset..][..self.size];
        [0, self.orders.len() - 1].map(|index| number(field, self.size, self.orders[index]))
    }

    pub fn mask(&self) -> u32 {
        u32::MAX >> (32 - 8 * self.size)
    }

    /// The method's result for one slot, unless its range splits the field or a unit.
    #[inline(always)]
    pub fn result(
        &self,
        prefixes: &Prefixes,
        shape: &SumShape,
        slot: usize,
        is_skipped: bool,
    ) -> Option<u32> {
        let start = shape.start + slot * shape.slots.stride;
        let end = shape.end + slot * shape.slots.stride;
        let field = shape.field + slot * shape.slots.field_stride;
        let field_end = field + self.size;
        let is_inside = shape.holder == 0 && start < field_end && field < end;
        let is_whole = |bound: usize| bound & (self.method.unit() - 1) == 0;
        let hole = is_inside.then_some(Hole { start: field, end: field_end, is_skipped });
        let is_sound = match hole {
            Some(_) => start <= field && field_end <= end && is_whole(field) && is_whole(field_end),
            None => !is_skipped,
        };
        let has_units = is_whole(start) && (is_whole(end) || end == self.save[0].bytes.len());
        (is_sound && has_units).then(|| prefixes.result(start..end, hole))
    }

    /// Adds each rule of `shape` that gives `stored` in `slot`, and stands up to the rest.
    #[inline(always)]
    fn probe(
        &self,
        tables: &PrefixTables<'a>,
        shape: SumShape,
        slot: usize,
        stored: [u32; 2],
        fits: &mut Vec<RuleFit>,
    ) {
        for skips_field in [false, true].into_iter().take(1 + usize::from(self.method.is_crc())) {
            let Some(result) = self.result(&tables.now, &shape, slot, skips_field) else { return };
            for finish in Finish::ALL {
                let value = finish.apply(result) & self.mask();
                if stored.contains(&value) && fits.len() < MOST_FITS {
                    let order = self.orders[usize::from(value != stored[0])];
                    fits.extend(self.weigh(tables, Rule { shape, order, finish, skips_field }));
                }
            }
        }
    }
}

pub struct PrefixTables<'a> {
    pub now: Prefixes<'a>,
    /// For each earlier save, once a rule has to be tested on it.
    pub earlier: Vec<OnceCell<Prefixes<'a>>>,
}
