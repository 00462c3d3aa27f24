//! Choosing the words and values that all blocks share.

use crate::Listed;
use crate::codec::{Shared, number_token, pieces};
use crate::format::WORD_MARK;
use alloc::vec::Vec;
use core::{cmp::Reverse, hash::Hash};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

/// These limits bound the work of opening a blob.
const WORD_LIMIT: usize = 12 << 10;
const WORD_BYTES_LIMIT: usize = 96 << 10;
const VALUE_LIMIT: usize = 2 << 10;

pub struct Dictionary<'a> {
    pub shared: Shared,
    /// Each word's token, and each value's rank.
    pub tokens: HashMap<&'a str, u32>,
    pub ranks: HashMap<u32, u32>,
}

impl<'a> Dictionary<'a> {
    pub fn of(blocks: &[Vec<&'a impl Listed>]) -> Self {
        let is_storable = |word: &&str| {
            word.len() < WORD_MARK.into()
                && word.bytes().all(|byte| byte >= WORD_MARK)
                && number_token(word).is_none()
        };
        let mut words = commonest(blocks, 2, WORD_LIMIT, |list| {
            let words: HashSet<_> = list.texts().flat_map(pieces).collect();
            words.into_iter().filter(is_storable).collect()
        });
        let mut bytes = 0;
        words.retain(|word| {
            bytes += word.len();
            bytes <= WORD_BYTES_LIMIT
        });
        let values = commonest(blocks, 3, VALUE_LIMIT, |list| {
            list.lines().map(|line| line.second).collect::<HashSet<_>>().into_iter().collect()
        });
        let ranks = values.iter().copied().zip(0..).collect();
        let mut shared = Shared { values, ..Shared::default() };
        for word in words.iter() {
            shared.words.push(word);
        }
        Self { shared, tokens: words.into_iter().zip(1..).collect(), ranks }
    }

    /// The values, then each word's own bytes, followed by how many the next takes from it.
    pub fn write(&self, out: &mut Vec<u8>) {
        let Shared { words, values, .. } = &self.shared;
        super::counted(
            out,
            &values.iter().flat_map(|value| value.to_be_bytes()).collect::<Vec<_>>(),
        );
        let word = |index| words.get(index).unwrap_or_default().as_bytes();
        let mut shared = 0;
        for index in 0..words.count() {
            out.extend(&word(index)[shared..]);
            shared = word(index).iter().zip(word(index + 1)).take_while(|(a, b)| a == b).count();
            out.push(shared as u8);
        }
    }
}

/// The items that at least `fewest` blocks have, by how many lists have them. Ranks that cost the
/// same to name are in the items' own order, which packs better.
fn commonest<'a, L: Listed, T: Copy + Hash + Ord + Send>(
    blocks: &[Vec<&'a L>],
    fewest: u32,
    limit: usize,
    distinct_items: impl Fn(&'a L) -> Vec<T> + Sync,
) -> Vec<T> {
    let of_block =
        |lists: &Vec<&'a L>| lists.iter().flat_map(|list| distinct_items(list)).collect();
    let found: Vec<Vec<T>> = blocks.par_iter().map(of_block).collect();
    let mut uses = HashMap::<T, Uses>::default();
    for (items, block) in found.into_iter().zip(1..) {
        for item in items {
            let uses = uses.entry(item).or_default();
            let blocks = uses.blocks + u32::from(uses.last_block != block);
            *uses = Uses { lists: uses.lists + 1, blocks, last_block: block };
        }
    }
    let common = uses.into_iter().filter(|(_, uses)| uses.blocks >= fewest);
    let mut ranked: Vec<_> = common.map(|(item, uses)| (Reverse(uses.lists), item)).collect();
    ranked.sort_unstable();
    let mut items: Vec<_> = ranked.into_iter().take(limit).map(|(_, item)| item).collect();
    let mut start = 8;
    while start < items.len() {
        let end = items.len().min(if start < 1024 {
            start + (1 << (start.ilog2() - 2))
        } else {
            2 * start
        });
        items[start..end].sort_unstable();
        start = end;
    }
    items
}

#[derive(Default)]
struct Uses {
    lists: u32,
    blocks: u32,
    last_block: u32,
}
