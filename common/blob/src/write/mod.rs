//! Writing a blob.

mod dictionary;
mod encoder;

use crate::Listed;
use crate::codec::Block;
use crate::format::{INFLATED_LIMIT, MAGIC, VERSION, flag, packing};
use alloc::{string::String, vec, vec::Vec};
use dictionary::Dictionary;
use encoder::Recorder;
use ps2cheat_list::{Identity, plain_letter};
use rayon::prelude::*;

/// Lists share a block up to this [`CheatList::size`](ps2cheat_list::CheatList::size). Opening one means decoding those before it.
const BLOCK_SIZE: usize = 160 << 10;

/// The blob of `lists`, sorted by title. The same lists always give the same bytes.
///
/// A list larger than [`LIST_SIZE_LIMIT`](crate::LIST_SIZE_LIMIT) would be read as damaged.
pub fn write<L: Listed>(lists: &[L]) -> Vec<u8> {
    let lists: Vec<_> = order(lists).into_iter().map(|place| &lists[place]).collect();
    let mut titles = Vec::new();
    let mut details = Vec::new();
    let mut blocks = Vec::<Vec<&L>>::new();
    let mut filled = usize::MAX;
    for &list in &lists {
        let mut flags = 0;
        let size = list.size();
        if size > 0 {
            flags = flag::BODY;
            filled = filled.saturating_add(size);
            match blocks.last_mut() {
                Some(block) if filled <= BLOCK_SIZE => block.push(list),
                _ => {
                    blocks.push(vec![list]);
                    flags |= flag::STARTS_BLOCK;
                    filled = size;
                }
            }
        }
        counted(&mut titles, list.identity().title.as_bytes());
        write_details(&mut details, list.identity(), flags);
    }
    let mut index = Vec::new();
    number(&mut index, lists.len());
    counted(&mut index, &titles);
    index.extend(details);

    let dictionary = Dictionary::of(&blocks);
    let record = |lists: &Vec<&L>| {
        let mut block = Block::new(Recorder::new(&dictionary), &dictionary.shared, VERSION);
        for list in lists {
            block.list(&list.open()).expect("a map has entries and a range has a step");
        }
        block.coder.finish()
    };
    let decisions: Vec<_> = blocks.par_iter().map(record).collect();
    let priors = encoder::train(&decisions);
    let mut shared = priors.clone();
    dictionary.write(&mut shared);

    let encode = || decisions.par_iter().map(|block| encoder::encode(block, &priors)).collect();
    let (head, bodies): (_, Vec<_>) = rayon::join(|| [pack(&index), pack(&shared)], encode);
    let mut blob = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    for bytes in head.iter().chain(&bodies) {
        section(&mut blob, bytes);
    }
    blob
}

/// The places of `lists`, in the order that a blob has them.
pub(crate) fn order(lists: &[impl Listed]) -> Vec<usize> {
    let mut places: Vec<_> = (0..lists.len()).collect();
    places.sort_by_cached_key(|&place| {
        String::from_iter(lists[place].identity().title.chars().map(plain_letter))
    });
    places
}

pub(crate) fn section(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend((bytes.len() as u32).to_le_bytes());
    out.extend(crc32fast::hash(bytes).to_le_bytes());
    out.extend(bytes);
}

fn write_details(out: &mut Vec<u8>, identity: &Identity, flags: usize) {
    let known = identity.serial.map_or(0, |_| flag::SERIAL)
        | identity.checksum.map_or(0, |_| flag::CHECKSUM);
    number(out, flags | known | (flag::HOOK * identity.hooks.len()));
    out.extend(identity.serial.iter().flat_map(|serial| serial.symbols().bytes()));
    let hooks = identity.hooks.iter().flat_map(|hook| [hook.line().first, hook.line().second]);
    out.extend(identity.checksum.into_iter().chain(hooks).flat_map(u32::to_le_bytes));
}

pub(crate) fn pack(bytes: &[u8]) -> Vec<u8> {
    if bytes.len() >= INFLATED_LIMIT {
        return [&[packing::STORED], bytes].concat();
    }
    [vec![packing::DEFLATED], miniz_oxide::deflate::compress_to_vec(bytes, 6)].concat()
}

pub(crate) fn number(out: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn counted(out: &mut Vec<u8>, bytes: &[u8]) {
    number(out, bytes.len());
    out.extend(bytes);
}
