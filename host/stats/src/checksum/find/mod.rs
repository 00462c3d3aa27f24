//! Finding a save's checksums by trying rules.
//!
//! Among millions of rules some fit by chance. So each has a cost: about the bits that it takes to
//! single it out, which are few for a usual method, place and range. Each different value that it
//! gets right, in any slot of any save, earns up to that value's bits. What it earns beyond its cost
//! is its margin, and chance gives a margin of n bits to about one file in 2ⁿ.

mod prefix;
mod shapes;
mod slotted;
mod trying;
mod weighing;

use super::method::SumMethod;
use super::{LARGEST_SEARCHED, SaveChecksum, SlotPlace};
use crate::search::in_parallel;
use crate::{Order, SearchedFile};
use ps2cheat_saves::is_icon;
use shapes::{LEAST_METHOD_COST, RangeBounds, Shapes};
use trying::Trying;

const SURE_MARGIN: f32 = 18.0;
/// A rule with less is not worth a question, unless it is a usual one and no other fits.
const LEAST_MARGIN: f32 = 12.0;
/// Of two rules that cannot both be true, one must lead by this much.
const CLEAR_LEAD: f32 = 6.0;
/// A sum proves nothing unless this many bytes go into it: with fewer, it is more likely a stat
/// that equals another, or the total of two.
const LEAST_SUMMED: usize = 4;
const COMMON_CRC_16: [&str; 7] =
    ["XMODEM", "IBM_3740", "ARC", "KERMIT", "GENIBUS", "MODBUS", "IBM_SDLC"];

/// A checksum that a save has been seen to carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundChecksum {
    /// Its rule.
    pub checksum: SaveChecksum,
    /// Whether chance cannot be ruled out. Another save of the game would settle that.
    pub is_doubtful: bool,
}

struct RuleFit {
    checksum: SaveChecksum,
    margin: f32,
}

/// The checksums over the first file of `save`, and over any file that holds one of those.
///
/// `earlier` are other saves of the same game, which confirm or refute a rule. Each is a result of
/// [`worth_searching`](super::worth_searching), as `save` is.
pub fn find(save: &[SearchedFile], earlier: &[Vec<SearchedFile>]) -> Vec<FoundChecksum> {
    let mut found = over_first(save, earlier);
    let mut holders: Vec<_> =
        found.iter().filter_map(|own| own.checksum.stored_in.clone()).collect();
    holders.sort();
    holders.dedup();
    for name in holders {
        let alone = |save: &[SearchedFile]| {
            Vec::from_iter(save[1..].iter().find(|file| file.base_name() == name).cloned())
        };
        let earlier: Vec<_> =
            earlier.iter().map(|then| alone(then)).filter(|then| !then.is_empty()).collect();
        for mut inner in over_first(&alone(save), &earlier) {
            inner.checksum.stored_in = Some(name.clone());
            inner.checksum.covers = Some(name.clone());
            if !found.iter().any(|outer| outer.checksum.shares_field(&inner.checksum, save)) {
                found.push(inner);
            }
        }
    }
    found
}

fn over_first(save: &[SearchedFile], earlier: &[Vec<SearchedFile>]) -> Vec<FoundChecksum> {
    let mut fits = Vec::from_iter(at_either_end(save, earlier));
    if save[0].bytes.len() <= LARGEST_SEARCHED && !is_icon(&save[0].name) {
        fits.extend(searched(save, earlier));
    }
    fits.sort_by(|a, b| b.margin.total_cmp(&a.margin));
    let mut chosen = Vec::<(RuleFit, bool)>::new();
    for fit in fits {
        let has_sure = chosen.iter().any(|(_, is_doubtful)| !is_doubtful);
        let is_doubtful = fit.margin < SURE_MARGIN;
        if is_doubtful && has_sure
            || fit.margin < LEAST_MARGIN && !chosen.is_empty()
            || chosen.iter().any(|(best, _)| best.checksum.shares_field(&fit.checksum, save))
        {
            continue;
        }
        match chosen
            .iter_mut()
            .find(|(best, _)| cover_each_other(&best.checksum, &fit.checksum, save))
        {
            Some((best, is_doubtful)) => *is_doubtful |= best.margin - fit.margin < CLEAR_LEAD,
            None => chosen.push((fit, is_doubtful)),
        }
    }
    chosen
        .into_iter()
        .map(|(fit, is_doubtful)| FoundChecksum { checksum: fit.checksum, is_doubtful })
        .collect()
}

/// Where a range and its XOR make zero, every word of them is the XOR of the rest. Negated sums do
/// the same. Only one of those words is the checksum.
fn cover_each_other(one: &SaveChecksum, other: &SaveChecksum, save: &[SearchedFile]) -> bool {
    let covers =
        |outer: &SlotPlace, inner: &SlotPlace| inner.field_overlaps(outer.covered, &outer.range);
    let others = other.places(save);
    one.places(save)
        .iter()
        .any(|own| others.iter().any(|other| covers(own, other) && covers(other, own)))
}

fn searched(save: &[SearchedFile], earlier: &[Vec<SearchedFile>]) -> Vec<RuleFit> {
    use Order::{Big, Little};
    let bounds = RangeBounds::new(&save[0].bytes);
    let [bytes, halfwords, words] = [1, 2, 4].map(|size| Shapes::new(save, earlier, &bounds, size));
    let mut ways = Vec::new();
    for method in SumMethod::all() {
        let either = &[Little, Big][..];
        let is_common = |name: &&str| {
            method.entry().is_some_and(|own| own.strip_prefix("CRC_16_") == Some(name))
        };
        let forms = match method {
            SumMethod::Sum(1) => vec![(4, either, 2.0), (2, either, 3.0), (1, &[Little], 4.0)],
            SumMethod::Sum(2) => vec![
                (4, &[Little][..], 4.0),
                (4, &[Big], 5.0),
                (2, &[Little], 3.5),
                (2, &[Big], 4.5),
            ],
            SumMethod::Sum(_) => vec![(4, &[Little][..], 2.5), (4, &[Big], 4.0)],
            // These are the same bytes in either order.
            SumMethod::Folded => vec![(2, &[Little][..], 4.0)],
            SumMethod::Xor(unit) => vec![(unit, &[Little][..], 4.0)],
            SumMethod::Crc32(_) if method == SumMethod::usual_crc() => {
                vec![(4, either, LEAST_METHOD_COST)]
            }
            SumMethod::Crc32(_) => vec![(4, either, 4.5)],
            SumMethod::Crc16(_) if COMMON_CRC_16.iter().any(is_common) => vec![(2, either, 4.5)],
            SumMethod::Crc16(_) => vec![(2, either, 6.5)],
            SumMethod::Declared(_) => Vec::new(),
        };
        for (size, orders, cost) in forms {
            let shapes = [&bytes, &halfwords, &words][usize::ilog2(size) as usize];
            ways.push(Trying { method, size, orders, cost, shapes, save, earlier });
        }
    }
    // Dealt out in turn, the slow methods fall to both threads.
    let hands = [0, 1].map(|first| Vec::from_iter(ways.iter().skip(first).step_by(2)));
    let is_large = save[0].bytes.len() >= 1 << 16;
    let fits = in_parallel(&hands, is_large, |hand| {
        Vec::from_iter(hand.iter().flat_map(|way| way.fits()))
    });
    fits.into_iter().flatten().collect()
}

/// A usual checksum in a file's very first or last bytes, of all the rest. So many games have one
/// that it needs less proof than any other.
fn at_either_end(save: &[SearchedFile], earlier: &[Vec<SearchedFile>]) -> Option<RuleFit> {
    use SumMethod::Sum;
    let forms = [
        (SumMethod::usual_crc(), 4),
        (Sum(1), 4),
        (Sum(4), 4),
        (Sum(2), 4),
        (Sum(1), 2),
        (Sum(2), 2),
        (Sum(1), 1),
    ];
    let mut all = forms.into_iter().flat_map(|(method, size)| {
        let orders = [Order::Little, Order::Big].into_iter().take(size);
        orders.flat_map(move |order| {
            [SaveChecksum::at_end, SaveChecksum::at_start].map(|make| make(method, size, order))
        })
    });
    all.find_map(|checksum| {
        let place = checksum.places(save).pop()?;
        let summed = place.body(save).iter().filter(|&&byte| byte != 0).take(LEAST_SUMMED).count();
        let is_telling = summed == LEAST_SUMMED && place.stored(save).iter().any(|&byte| byte != 0);
        if !(is_telling || checksum.method.is_crc()) || !checksum.holds(&place, save) {
            return None;
        }
        let others = Vec::from_iter(earlier.iter().filter(|then| *then[0].bytes != *save[0].bytes));
        let confirmed = others.iter().filter(|then| checksum.is_right(then)).count();
        let margin = match checksum.size {
            4 => f32::INFINITY,
            _ if confirmed < others.len() => return None,
            // Noise has no stats to edit, so it is less likely to be a game's save at all.
            2 if !is_noise(place.body(save)) => SURE_MARGIN,
            _ => LEAST_MARGIN,
        };
        let margin = margin + (4 * checksum.size * confirmed) as f32;
        Some(RuleFit { checksum, margin })
    })
}

/// Whether no byte is much commoner than it would be among random ones.
fn is_noise(bytes: &[u8]) -> bool {
    let mut counts = [0; 256];
    for &byte in bytes {
        counts[usize::from(byte)] += 1;
    }
    counts.iter().all(|&count| count <= 5 + bytes.len() / 64)
}
