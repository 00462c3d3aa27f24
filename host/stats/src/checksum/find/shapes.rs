//! Where a checksum may be stored and what it may cover, each choice with its cost in bits.

use super::slotted::slotted;
use crate::Order;
use crate::SearchedFile;
use crate::checksum::method::number;
use crate::checksum::{EDGE, Slots, counterpart};

/// No range is shorter.
pub const SHORTEST: usize = 40;
/// No rule that costs more is tried. Each bit about doubles the time that a search takes.
pub const MOST_COST: f32 = 25.0;
/// What the two bounds of a plain range cost.
pub const PLAIN_RANGE_COST: f32 = 2.0;
/// A field or a bound that costs more leaves too little for the rest of any rule.
const MOST_PART_COST: f32 = MOST_COST - LEAST_METHOD_COST - PLAIN_RANGE_COST;
/// What the likeliest method costs.
pub const LEAST_METHOD_COST: f32 = 1.5;
/// The first words of a file, any of which may give the length of what is covered.
const LENGTH_WORDS: usize = 16;

/// A field and a range. With slots, they are the first one's.
#[derive(Clone, Copy)]
pub struct SumShape {
    /// The index of the file with the field. The range is in the first.
    pub holder: usize,
    pub field: usize,
    pub start: usize,
    pub end: usize,
    pub slots: Slots,
    pub cost: f32,
    /// Whether the range is bounded by nothing but the field and the file's ends.
    pub is_plain: bool,
}

impl SumShape {
    /// Whether the field lies within the range.
    pub fn has_hole(&self) -> bool {
        self.holder == 0 && (self.start..self.end).contains(&self.field)
    }
}

#[derive(Clone, Copy)]
struct CostedOffset {
    offset: usize,
    cost: f32,
}

pub struct SumField {
    pub holder: usize,
    pub offset: usize,
    /// How many different values it has had.
    pub values: usize,
    pub cost: f32,
}

/// Where a range may start and end, the cheapest first.
pub struct RangeBounds {
    starts: Vec<CostedOffset>,
    ends: Vec<CostedOffset>,
}

/// The shapes for fields of one size.
pub struct Shapes<'a> {
    size: usize,
    length: usize,
    pub fields: Vec<SumField>,
    bounds: &'a RangeBounds,
    /// The cheapest first.
    pub slotted: Vec<SumShape>,
}

/// The cost of being `distance` bytes from where one would look first.
pub fn distance_cost(distance: usize, size: usize) -> f32 {
    let misalignment = if distance.is_multiple_of(size) { 0.0 } else { 4.0 };
    1.0 + 1.25 * (1.0 + (distance / size) as f32).log2() + misalignment
}

/// Whether a field could tell anything. One that was never written is all zeros or all ones.
pub fn is_telling(field: &[u8]) -> bool {
    field.iter().any(|&byte| byte != 0) && field.iter().any(|&byte| byte != 0xFF)
}

/// Where a file ends without its padding.
fn content_end(bytes: &[u8], size: usize) -> usize {
    let last = bytes.iter().rposition(|byte| Some(byte) != bytes.last()).map_or(0, |at| at + 1);
    last.next_multiple_of(size).min(bytes.len())
}

impl RangeBounds {
    pub fn new(bytes: &[u8]) -> Self {
        let length = bytes.len();
        let near = (1..=EDGE.min(length))
            .map(|offset| CostedOffset { offset, cost: 2.0 + distance_cost(offset, 4) });
        let mut starts: Vec<_> = near.collect();
        let mut ends: Vec<_> = starts
            .iter()
            .map(|&near| CostedOffset { offset: length - near.offset, ..near })
            .collect();
        ends.push(CostedOffset { offset: content_end(bytes, 4), cost: 4.0 });
        for (step, rounder) in [(256, 0), (16, 256), (4, 16), (1, 4)] {
            let cost = 3.0 + (1.0 + (length / step) as f32).log2();
            if cost > MOST_PART_COST {
                break;
            }
            let multiples = (step..length).step_by(step).filter(|at| !at.is_multiple_of(rounder));
            starts.extend(multiples.clone().map(|offset| CostedOffset { offset, cost }));
            ends.extend(multiples.map(|offset| CostedOffset { offset, cost }));
        }
        for word in bytes.chunks_exact(4).take(LENGTH_WORDS) {
            let stated = number(word, 4, Order::Little) as usize;
            if (SHORTEST..length).contains(&stated) {
                let after_headers =
                    (0..=4 * LENGTH_WORDS).step_by(4).filter(|header| stated + header < length);
                ends.extend(
                    after_headers.map(|header| CostedOffset { offset: stated + header, cost: 7.0 }),
                );
            }
        }
        for choices in [&mut starts, &mut ends] {
            choices.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        Self { starts, ends }
    }
}

impl<'a> Shapes<'a> {
    pub fn new(
        save: &[SearchedFile],
        earlier: &[Vec<SearchedFile>],
        bounds: &'a RangeBounds,
        size: usize,
    ) -> Self {
        let length = save[0].bytes.len();
        let mut slotted = slotted(length, size);
        slotted.sort_unstable_by_key(|shape| shape.cost.to_bits());
        let fields = (0..save.len()).flat_map(|holder| fields(save, earlier, holder, size));
        Self { size, length, fields: fields.collect(), bounds, slotted }
    }

    /// Visits each shape without slots that has `field`, and costs no more than `budget`. A range
    /// that starts after the field's `padding` is as plain as one that starts after the field.
    #[inline]
    pub fn each(
        &self,
        field: &SumField,
        padding: usize,
        budget: f32,
        mut visit: impl FnMut(SumShape),
    ) {
        let plain = |offset| CostedOffset { offset, cost: 1.0 };
        let after = field.offset + self.size;
        let mut starts = vec![plain(0)];
        let mut ends = vec![plain(self.length)];
        if field.holder == 0 {
            starts.extend((padding > 0).then(|| plain(after + padding)));
            starts.extend([
                plain(after),
                CostedOffset { offset: after.next_multiple_of(16), cost: 3.0 },
            ]);
            ends.push(plain(field.offset));
        }
        for start in starts.iter().chain(&self.bounds.starts) {
            let left = budget - field.cost - start.cost;
            if left < 1.0 {
                break;
            }
            for end in ends.iter().chain(&self.bounds.ends).take_while(|end| end.cost <= left) {
                if start.offset + SHORTEST <= end.offset {
                    visit(SumShape {
                        holder: field.holder,
                        field: field.offset,
                        start: start.offset,
                        end: end.offset,
                        slots: Slots::ONE,
                        cost: field.cost + start.cost + end.cost,
                        is_plain: start.cost + end.cost == PLAIN_RANGE_COST
                            && end.offset - start.offset > self.length / 2,
                    });
                }
            }
        }
    }
}

/// The fields of one file: those near its ends, and those that have changed.
fn fields(
    save: &[SearchedFile],
    earlier: &[Vec<SearchedFile>],
    holder: usize,
    size: usize,
) -> Vec<SumField> {
    let bytes = &save[holder].bytes[..];
    let olds: Vec<_> = earlier.iter().filter_map(|then| counterpart(then, save, holder)).collect();
    let content_end = content_end(bytes, size);
    let is_changed = |(offset, field): &(usize, &[u8])| {
        offset.is_multiple_of(size)
            && olds.iter().any(|old| old[*offset..][..size] != **field)
            && is_telling(field)
    };
    // Having changed singles a field out as much as a likely place does.
    let anywhere = 4.0 + (bytes.windows(size).enumerate().filter(is_changed).count() as f32).log2();
    let mut fields = Vec::new();
    for (offset, field) in bytes.windows(size).enumerate() {
        let end = offset + size;
        let distances = [Some(offset), Some(bytes.len() - end), content_end.checked_sub(end)];
        let costs = distances.into_iter().zip([0.0, 0.0, 2.0]).filter_map(|(distance, more)| {
            Some(distance_cost(distance.filter(|&distance| distance < EDGE)?, size) + more)
        });
        let cost = costs.fold(f32::INFINITY, f32::min);
        let values = 1 + olds.iter().filter(|old| old[offset..end] != *field).count();
        let stands_out = anywhere <= MOST_PART_COST && is_changed(&(offset, field));
        if stands_out || cost.is_finite() && is_telling(field) {
            fields.push(SumField { holder, offset, values, cost });
        }
    }
    let has_changed = |field: &&SumField| field.values > 1 && field.offset.is_multiple_of(size);
    let at_edges = fields.iter().filter(has_changed).filter(|field| field.cost.is_finite());
    let at_edges = 2.0 + (at_edges.count() as f32).log2();
    for field in &mut fields {
        if has_changed(&&*field) {
            field.cost = if field.cost.is_finite() { field.cost.min(at_edges) } else { anywhere };
        }
        // Four letters are more likely the name of a format.
        if size == 4 && bytes[field.offset..][..size].iter().all(u8::is_ascii_alphanumeric) {
            field.cost += 6.0;
        }
        if holder > 0 {
            field.cost += 2.0 + (save.len() as f32).log2();
        }
    }
    fields
}
