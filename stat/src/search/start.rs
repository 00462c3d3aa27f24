//! The first look.

use super::bits::Bits;
use super::sieve::Change;
use super::{File, Lane, Origin, Search, Searched, Test, sift_all};
use crate::{Encoding, Kind, Order, Shown};

impl Search {
    /// Finds `shown` as any of `kinds`, or as any type if there are none. Without a number, every
    /// place is a candidate: in memory, every aligned one.
    pub fn start(origin: Origin, files: Vec<File>, shown: Option<Shown>, kinds: &[Kind]) -> Self {
        let usual = |kind: &Kind| shown.is_some() || kind.is_binary();
        let wanted =
            |kind: &Kind| if kinds.is_empty() { usual(kind) } else { kinds.contains(kind) };
        let wanted: Vec<_> = Kind::all().filter(wanted).collect();
        let search = |file: File| {
            let bytes = Change { old: &file.bytes, new: &file.bytes, still: &[] };
            let lanes = match shown {
                Some(shown) => find(&wanted, shown, bytes),
                None => wanted.iter().map(|&kind| any(kind, origin.is_memory, bytes)).collect(),
            };
            Searched::new(file, lanes)
        };
        let files = files.into_iter().filter_map(search).collect();
        Self {
            origin,
            has_number: shown.is_some() || !kinds.is_empty(),
            number: shown.map(|shown| shown.value),
            files,
        }
    }
}

fn everywhere(kind: Kind, stride: usize, bytes: Change) -> Lane {
    let starts = (bytes.new.len() + 1).saturating_sub(kind.size());
    Lane { kind, stride, places: Bits::below(starts.div_ceil(stride)).into() }
}

/// Every place that holds a number of type `kind`.
fn any(kind: Kind, aligned: bool, bytes: Change) -> Lane {
    let lane = everywhere(kind, if aligned && kind.is_binary() { kind.size() } else { 1 }, bytes);
    match kind.encoding() {
        Encoding::Signed | Encoding::Unsigned => lane,
        _ => lane.sift(Test::Unchanged, bytes),
    }
}

/// Scans for the narrowest types only. The others can be nowhere but around what those find.
fn find(kinds: &[Kind], shown: Shown, bytes: Change) -> Vec<Lane> {
    let kinds: Vec<_> = kinds.iter().copied().filter(|kind| kind.holds(shown.value)).collect();
    let with_inner = |(index, &kind): (usize, &Kind)| {
        (kind, kinds[..index].iter().copied().rfind(|&inner| lies_within(inner, kind, shown)))
    };
    let mut waiting: Vec<_> = kinds.iter().enumerate().map(with_inner).collect();
    let mut lanes = Vec::<Lane>::new();
    while !waiting.is_empty() {
        let mut rough = Vec::new();
        waiting.retain(|&(kind, inner)| {
            match inner.map(|inner| lanes.iter().find(|lane| lane.kind == inner)) {
                Some(None) => return true,
                None => rough.push(everywhere(kind, 1, bytes)),
                Some(Some(inner)) => match (kind.size() - inner.kind.size(), kind.order()) {
                    (0, _) => lanes.push(Lane { kind, ..inner.clone() }),
                    (_, Order::Little) => rough.push(Lane { kind, ..inner.clone() }),
                    (wider, Order::Big) => rough.push(Lane {
                        kind,
                        stride: 1,
                        places: inner.places.lowered(wider).into(),
                    }),
                },
            }
            false
        });
        lanes.extend(sift_all(&rough, Test::Is(shown), bytes));
    }
    lanes
}

/// Whether `shown` as `inner` is the least significant end of `shown` as `outer`.
fn lies_within(inner: Kind, outer: Kind, shown: Shown) -> bool {
    let bytes =
        |kind: Kind| kind.encode(shown.value).filter(|_| kind.encoding() != Encoding::Float);
    bytes(inner).zip(bytes(outer)).is_some_and(|(inner, bytes)| match outer.order() {
        Order::Little => bytes.starts_with(&inner),
        Order::Big => bytes.ends_with(&inner),
    })
}
