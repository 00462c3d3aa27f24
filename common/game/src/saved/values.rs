//! Finding a saved choice's values again, in maps and ranges that may have changed.

use super::SavedPick;
use super::print::{SEED, hash};
use alloc::vec::Vec;
use ps2cheat_list::{Checklist, MapEntry, NumberKind, NumberRange, Pick, Values};

/// What a map's entry must have in common with a saved one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Agreement {
    /// The value, and also the label unless that has gone.
    Value,
    /// The label, which may now stand for another value. If it has gone, the value.
    Label,
}

/// The picks of the cheat at `entry` that are those `saved`, if it has them all.
pub fn find_picks(
    list: &Checklist,
    entry: usize,
    saved: &[SavedPick],
    agreement: Agreement,
) -> Option<Vec<Pick>> {
    let parameters = list.parameters(entry);
    if parameters.len() != saved.len() {
        return None;
    }
    // Folding numbers its values anew each time, so there a number alone says nothing.
    let needs_label = agreement == Agreement::Label && list.any_number_of(entry).is_some();
    let mut picks = Vec::new();
    for (parameter, &saved) in parameters.into_iter().zip(saved) {
        let pick = match &parameter.values {
            Values::Map(entries) => nearest_entry(entries, saved)?,
            Values::Range(range) => nearest_number(range, saved.value),
        };
        let has_value = parameter.value(pick) == saved.value;
        let has_label = hash(SEED, &parameter.label(pick)) == saved.label;
        if !(has_value && !needs_label || has_label && agreement == Agreement::Label) {
            return None;
        }
        picks.push(pick);
    }
    Some(picks)
}

/// The entry that has the saved label and value; failing that the label, failing that the value.
fn nearest_entry(entries: &[MapEntry], saved: SavedPick) -> Option<Pick> {
    let has_label = |entry: &MapEntry| hash(SEED, &entry.label) == saved.label;
    let has_value = |entry: &MapEntry| entry.value == saved.value;
    let position = (entries.iter().position(|entry| has_value(entry) && has_label(entry)))
        .or_else(|| entries.iter().position(has_label))
        .or_else(|| entries.iter().position(has_value))?;
    Some(Pick(position as u32))
}

fn nearest_number(range: &NumberRange, value: u32) -> Pick {
    let above_first = match range.kind {
        NumberKind::Integer => value.wrapping_sub(range.first as u32).into(),
        NumberKind::Float { .. } => {
            f64::from(f32::from_bits(value)) * range.scale() as f64 - range.first as f64
        }
    };
    Pick((above_first / range.step as f64 + 0.5) as u32).min(range.last)
}
