//! A cheat once for each of its values, for programs that have a menu of their own.

use super::lower::{Lowered, lower};
use super::piece::ListExport;
use super::{Obstacle, Omission, Recipient, labels};
use crate::select::WantedCheat;
use ps2cheat_engine::{Placement, Reference};
use ps2cheat_list::{Pick, Values};
use std::ops::RangeInclusive;

/// Cheats that one may become, and the numbers of a range that are still worth listing.
const LABEL_LIMIT: u64 = 20_000;
const RANGE_LIMIT: u64 = 256;
/// Bytes in a file.
pub const FILE_LIMIT: usize = 32 << 20;

/// Gives `take` the labels and the codes of each value that is wanted, until that returns false.
pub fn each_value(
    export: &mut ListExport,
    request: &WantedCheat,
    recipient: Recipient,
    mut take: impl FnMut(Vec<String>, Lowered) -> bool,
) -> Result<(), Obstacle> {
    let list = export.list;
    let cheat = export.cheat(request.entry);
    let tests = export.tests()?;
    if let Some(fault) = &cheat.fault {
        return Err(Obstacle::Unusable(fault.clone()));
    }
    let ranges = pick_ranges(export, request)?;
    let mut picks: Vec<_> = ranges.iter().map(|range| Pick(*range.start())).collect();
    let mut has_any = false;
    let mut too_wide = None;
    loop {
        match lower(list, cheat, &picks, &tests, recipient) {
            Ok(codes) => {
                has_any = true;
                if !take(labels(list, request.entry, &picks), codes) {
                    break;
                }
            }
            // The values that fit are still worth having.
            Err(obstacle @ Obstacle::TooWide { .. }) => too_wide = too_wide.or(Some(obstacle)),
            Err(obstacle) => return Err(obstacle),
        }
        if !advance(&mut picks, &ranges) {
            break;
        }
    }
    match too_wide {
        Some(obstacle) if !has_any => return Err(obstacle),
        Some(obstacle) => export.note(request.entry, obstacle),
        None => {}
    }
    Ok(())
}

/// The picks to export for each parameter: the user's, or else all. A range that would make too many
/// labels gets only its default, unless it names records.
fn pick_ranges(
    export: &mut ListExport,
    request: &WantedCheat,
) -> Result<Vec<RangeInclusive<u32>>, Obstacle> {
    let parameters = &export.list.list.parameters;
    let cheat = export.cheat(request.entry);
    let used = cheat.parameters();
    let all = |(position, &index): (usize, &usize)| match request.picks.get(position) {
        Some(Some(pick)) => pick.0..=pick.0,
        _ => 0..=parameters[index].last_pick().0,
    };
    let mut ranges: Vec<_> = used.iter().enumerate().map(all).collect();
    let count = |range: &RangeInclusive<u32>| u64::from(range.end() - range.start()) + 1;
    let are_too_many =
        |ranges: &[_]| ranges.iter().map(count).fold(1, u64::saturating_mul) > LABEL_LIMIT;
    for (position, &index) in used.iter().enumerate() {
        let parameter = &parameters[index];
        let is_record =
            |r: &Reference| r.parameter == index && matches!(r.placement, Placement::Record { .. });
        let is_long =
            count(&ranges[position]) > if are_too_many(&ranges) { 1 } else { RANGE_LIMIT };
        if let Values::Range(range) = &parameter.values
            && is_long
            && !cheat.references.iter().any(is_record)
        {
            let Some(default) = range.default else {
                return Err(Obstacle::UnpickedNumber { range: parameter.name.clone() });
            };
            export.omissions.push(Omission::Numbers {
                game: export.game.clone(),
                title: export.title(request.entry),
                range: parameter.name.clone(),
                number: parameter.label(default).into(),
            });
            ranges[position] = default.0..=default.0;
        }
    }
    if are_too_many(&ranges) {
        return Err(Obstacle::TooManyForms { limit: LABEL_LIMIT });
    }
    Ok(ranges)
}

/// Counts `picks` up like an odometer. False once it has gone round.
fn advance(picks: &mut [Pick], ranges: &[RangeInclusive<u32>]) -> bool {
    picks.iter_mut().zip(ranges).rev().any(|(pick, range)| {
        let goes_on = pick.0 < *range.end();
        pick.0 = if goes_on { pick.0 + 1 } else { *range.start() };
        goes_on
    })
}
