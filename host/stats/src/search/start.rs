//! The first look.

use super::bits::Bits;
use super::sieve::TwoLooks;
use super::{Bounds, Clue, Lane, Search, SearchOrigin, Searched, SearchedFile, in_parallel};
use crate::{Encoding, Order, Shown, StatKind};
use std::ops::Range;
use std::thread::available_parallelism;

/// Bytes that stay in a core's own cache while they are searched for each type in turn.
const TILE: usize = 128 << 10;

impl Search {
    /// Finds `shown` as any of `kinds`, or as any type if there are none. Without a number, every
    /// place is a candidate: in memory, every aligned one.
    pub fn start(
        origin: SearchOrigin,
        files: Vec<SearchedFile>,
        shown: Option<Shown>,
        kinds: &[StatKind],
    ) -> Self {
        let usual = |kind: &StatKind| shown.is_some() || kind.is_binary();
        let wanted =
            |kind: &StatKind| if kinds.is_empty() { usual(kind) } else { kinds.contains(kind) };
        let wanted: Vec<_> = StatKind::all().filter(wanted).collect();
        let search = |file: SearchedFile| {
            let bytes = TwoLooks { old: &file.bytes, new: &file.bytes, still: &[] };
            let lanes = match shown {
                Some(shown) => find(&wanted, shown, bytes),
                None => wanted.iter().map(|&kind| any(kind, origin.is_memory, bytes)).collect(),
            };
            Searched { file, lanes, ..Searched::default() }.if_any_left()
        };
        let files = files.into_iter().filter_map(search).collect();
        Self {
            origin,
            has_number: shown.is_some() || !kinds.is_empty(),
            number: shown.map(|shown| shown.value),
            files,
        }
    }

    /// Finds the numbers within `bounds`, in the places and types of a search for an unknown one.
    pub fn within(
        origin: SearchOrigin,
        files: Vec<SearchedFile>,
        bounds: Bounds,
        kinds: &[StatKind],
    ) -> Self {
        let mut search = Self::start(origin, files, None, kinds);
        search.has_number |= !search.origin.is_memory;
        let has_decimals = search.has_number && kinds.is_empty();
        search.sift_files(|searched| {
            if has_decimals {
                searched.add_decimal_lanes();
            }
            let bytes =
                TwoLooks { old: &searched.file.bytes, new: &searched.file.bytes, still: &[] };
            let is_large = bytes.new.len() >= 1 << 20;
            searched.lanes = in_parallel(&searched.lanes, is_large, |lane| {
                lane.sift(Clue::Within(bounds), bytes)
            });
        });
        search
    }
}

/// Every place that holds a number of type `kind`.
fn any(kind: StatKind, aligned: bool, bytes: TwoLooks) -> Lane {
    let stride = if aligned && kind.is_binary() { kind.size() } else { 1 };
    let starts = (bytes.new.len() + 1).saturating_sub(kind.size());
    let lane = Lane { kind, stride, places: Bits::within(0..starts.div_ceil(stride)).into() };
    match kind.encoding() {
        Encoding::Signed | Encoding::Unsigned => lane,
        _ => lane.sift(Clue::Unchanged, bytes),
    }
}

/// Finds `shown` as each of `kinds`. Every core takes a share of the file, tile by tile.
fn find(kinds: &[StatKind], shown: Shown, bytes: TwoLooks) -> Vec<Lane> {
    let kinds: Vec<_> = kinds.iter().copied().filter(|kind| kind.holds(shown.value)).collect();
    let with_inner = |(index, &kind): (usize, &StatKind)| {
        (kind, kinds[..index].iter().rposition(|&inner| lies_within(inner, kind, shown)))
    };
    let plan: Vec<_> = kinds.iter().enumerate().map(with_inner).collect();
    let is_twin = |&(kind, inner): &(StatKind, Option<usize>)| {
        inner.filter(|&i| kinds[i].size() == kind.size())
    };

    let tiles = Vec::from_iter((0..bytes.new.len()).step_by(TILE));
    let cores = if tiles.len() < 8 { 1 } else { available_parallelism().map_or(1, usize::from) };
    let shares = Vec::from_iter(tiles.chunks(tiles.len().div_ceil(cores).max(1)));
    let shares = in_parallel(&shares, cores > 1, |share| {
        let mut found = vec![Bits::default(); plan.len()];
        for &start in *share {
            let lanes = find_in(start..bytes.new.len().min(start + TILE), &plan, shown, bytes);
            let own =
                found.iter_mut().zip(lanes).zip(&plan).filter(|(_, step)| is_twin(step).is_none());
            for ((all, lane), _) in own {
                all.append(&lane.places);
            }
        }
        found
    });
    let joined = shares.into_iter().reduce(|mut all, share| {
        for (all, share) in all.iter_mut().zip(&share) {
            all.append(share);
        }
        all
    });
    let mut lanes = Vec::<Lane>::new();
    for (step, places) in plan.iter().zip(joined.unwrap_or_default()) {
        let places = is_twin(step).map_or(places.into(), |twin| lanes[twin].places.clone());
        lanes.push(Lane { kind: step.0, stride: 1, places });
    }
    lanes
}

/// A lane for each type of `plan`. One that has an earlier type at its least significant end can be
/// nowhere but around that, so only the others scan the whole `tile`.
fn find_in(
    tile: Range<usize>,
    plan: &[(StatKind, Option<usize>)],
    shown: Shown,
    bytes: TwoLooks,
) -> Vec<Lane> {
    let mut lanes = Vec::<Lane>::new();
    for &(kind, inner) in plan {
        let sifted = |places| Lane { kind, stride: 1, places }.sift(Clue::Is(shown), bytes);
        lanes.push(
            match inner.map(|inner| (&lanes[inner], kind.size() - lanes[inner].kind.size())) {
                None => sifted(Bits::within(tile.clone()).into()),
                Some((twin, 0)) => Lane { kind, ..twin.clone() },
                Some((inner, _)) if kind.order() == Order::Little => sifted(inner.places.clone()),
                Some((inner, wider)) => sifted(inner.places.lowered(wider).into()),
            },
        );
    }
    lanes
}

/// Whether `shown` as `inner` is the least significant end of `shown` as `outer`.
fn lies_within(inner: StatKind, outer: StatKind, shown: Shown) -> bool {
    if inner.encoding() == Encoding::Float || outer.encoding() == Encoding::Float {
        return false;
    }
    let bytes = |kind: StatKind| kind.encode(shown.value);
    bytes(inner).zip(bytes(outer)).is_some_and(|(inner, bytes)| match outer.order() {
        Order::Little => bytes.starts_with(&inner),
        Order::Big => bytes.ends_with(&inner),
    })
}
