//! Keeping checksums right through an edit.

use super::SaveChecksum;
use crate::SearchedFile;

/// What became of a checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RepairOutcome {
    /// The edit did not bear on it.
    Unaffected,
    /// It has been computed again.
    Updated,
    /// The edit is in a slot where it was not right before, as in an empty one, so it was left.
    WasWrong,
    /// The edit is in the checksum itself, which was left as edited and is now wrong.
    Overwritten,
}

/// Makes `checksums` right in the save `after`, which is `before` with some bytes edited.
///
/// One that was wrong before is computed only `regardless`, since the rule may not be this save's.
pub fn repair(
    checksums: &[SaveChecksum],
    before: &[SearchedFile],
    after: &mut [SearchedFile],
    regardless: bool,
) -> Vec<RepairOutcome> {
    let mut outcomes = vec![RepairOutcome::Unaffected; checksums.len()];
    let mut slots = Vec::new();
    for (index, checksum) in checksums.iter().enumerate() {
        for place in checksum.places(before) {
            let is_edited = place.stored(before) != place.stored(after);
            slots.push((index, place, is_edited));
        }
    }
    // One checksum may cover another, and each round settles one more at least.
    for _ in checksums {
        for (index, place, is_edited) in &slots {
            let checksum = &checksums[*index];
            // Of several slots, one that is wrong may just be empty.
            let is_touched = *is_edited
                || regardless && checksum.slots.count == 1
                || place.body(before) != place.body(after);
            if !is_touched || checksum.holds(place, after) {
                continue;
            }
            let outcome = if *is_edited {
                RepairOutcome::Overwritten
            } else if regardless || checksum.holds(place, before) {
                let right = checksum.compute(place, after);
                after[place.holder].bytes[place.field.clone()].copy_from_slice(&right);
                RepairOutcome::Updated
            } else {
                RepairOutcome::WasWrong
            };
            outcomes[*index] = outcomes[*index].max(outcome);
        }
    }
    outcomes
}
