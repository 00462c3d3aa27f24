//! The shapes of checksums that repeat for each slot of a save.

use super::shapes::{LEAST_METHOD_COST, SHORTEST, SumShape, distance_cost};
use crate::checksum::Slots;

/// No rule with slots that costs more is tried.
pub const MOST_SLOTTED_COST: f32 = 22.0;
/// What stands before the first slot is at most this long.
const LONGEST_HEADER: usize = 1024;
const MOST_SLOTS: usize = 32;
/// A field is at most this far into its slot, or into a header that lists those of all slots.
const SLOT_EDGE: usize = 16;

/// Shapes for slots that fill a file of `length` bytes, or that have a round size.
pub fn slotted(length: usize, size: usize) -> Vec<SumShape> {
    let header_cost = |header: usize| match header {
        _ if header.is_multiple_of(16) => distance_cost(header, 16),
        ..32 => distance_cost(header, 4),
        _ => distance_cost(header, 4) + 2.0,
    };
    let mut shapes = Vec::new();
    for header in (0..=LONGEST_HEADER).step_by(4) {
        for (trailer, trailer_cost) in [(0, 0.0), (4, 4.0), (8, 5.0), (16, 5.0)] {
            let room = length.saturating_sub(header + trailer);
            for count in (2..=MOST_SLOTS).filter(|count| room.is_multiple_of(count * size)) {
                let cost = header_cost(header) + trailer_cost + 1.5 * (count as f32).log2();
                add_slots(&mut shapes, size, [header, room / count, count], cost);
            }
        }
    }
    for header in [0, 16, 32, 64, 128, 256, 512, 1024] {
        let room = length.saturating_sub(header);
        for stride in (256..=room / 2).step_by(256).filter(|stride| room / stride <= MOST_SLOTS) {
            let cost = header_cost(header) + 3.0 + ((room / 512) as f32).log2();
            add_slots(&mut shapes, size, [header, stride, room / stride], cost);
        }
    }
    shapes
}

fn add_slots(shapes: &mut Vec<SumShape>, size: usize, layout: [usize; 3], cost: f32) {
    let [header, stride, count] = layout;
    if stride < SHORTEST + 2 * SLOT_EDGE {
        return;
    }
    let slot_end = header + stride;
    let mut add = |field, field_stride, [start, end]: [usize; 2], more: f32| {
        if cost + more + LEAST_METHOD_COST > MOST_SLOTTED_COST {
            return;
        }
        let slots = Slots { count, stride, field_stride };
        shapes.push(SumShape {
            holder: 0,
            field,
            start,
            end,
            slots,
            cost: cost + more,
            is_plain: false,
        });
    };
    for distance in (0..=SLOT_EDGE).step_by(4) {
        let more = 1.0 + distance_cost(distance, size) + if distance > 0 { 1.5 } else { 0.0 };
        let leading = header + distance;
        let trailing = slot_end - distance - size;
        add(leading, stride, [leading + size, slot_end], more);
        add(leading, stride, [header, slot_end], more + 2.0);
        add(trailing, stride, [header, trailing], more);
        if distance + count * size < header {
            add(distance, size, [header, slot_end], more + 2.0);
        }
    }
    if let Some(listed) = header.checked_sub(count * size) {
        add(listed, size, [header, slot_end], 4.0);
    }
}
