//! Trying one method on every shape.

use super::prefix::{Hole, Prefixes};
use super::shapes::{MOST_SLOTTED_COST, Shapes, SumShape, is_telling};
use super::{LEAST_MARGIN, RuleFit};
use crate::checksum::method::{Finish, SumMethod, number};
use crate::{Order, SearchedFile};
use std::cell::OnceCell;

/// No rule that costs more is tried. Each bit about doubles the time that a search takes.
const MOST_COST: f32 = 25.0;
/// Data that repeats can fit very many rules, of which the cheapest come first.
const MOST_FITS: usize = 256;

/// A method with one size of field.
pub struct Trying<'a> {
    pub method: SumMethod,
    pub size: usize,
    /// The orders of the field. The units are in the first.
    pub orders: &'a [Order],
    pub cost: f32,
    pub shapes: &'a Shapes,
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

impl Trying<'_> {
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
            self.shapes.each(field, budget(field.values), |shape| {
                self.probe(&tables, shape, 0, stored, &mut fits);
            });
        }
        fits
    }

    pub fn prefixes(&self, bytes: &[u8]) -> Prefixes {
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
        tables: &PrefixTables,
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

pub struct PrefixTables {
    pub now: Prefixes,
    /// For each earlier save, once a rule has to be tested on it.
    pub earlier: Vec<OnceCell<Prefixes>>,
}
