//! What the `chd` crate takes on trust. It allocates what a file declares, and panics on a bad
//! Huffman tree or length. A browser cannot catch a panic, so each of those is checked first.

use super::unsupported;
use crate::compressed::{BLOCK_SIZE_LIMIT, damaged, read};
use bitreader::BitReader;
use chd::header::CodecType;
use std::io::{self, Read, Seek, SeekFrom};
use std::{vec, vec::Vec};

/// Every `chdman` since 2012 writes this version.
const VERSION: u32 = 5;
/// A DVD with two layers has half as many sectors.
const HUNK_COUNT_LIMIT: u64 = 1 << 23;
/// More than a compressed map needs for one hunk, and for its Huffman tree.
const MAP_ENTRY_LIMIT: u64 = 16;
const MAP_TREE_LIMIT: usize = 32;
/// Bits in the widest number of a map.
const WIDTH_LIMIT: u8 = 48;
const CD_FRAME: usize = 2448;

/// Checks the header and the start of the map, and allocates nothing that they declare.
pub fn check_start(file: &mut (impl Read + Seek)) -> io::Result<()> {
    let file_size = file.seek(SeekFrom::End(0))?;
    file.rewind()?;
    let _magic_and_length: [u8; 12] = read(file)?;
    match u32::from_be_bytes(read(file)?) {
        VERSION => {}
        1..VERSION => return Err(io::Error::other("it is an old CHD; `chdman copy` updates it")),
        _ => return Err(unsupported()),
    }
    let codecs: [u8; 16] = read(file)?;
    let size = u64::from_be_bytes(read(file)?);
    let map_offset = u64::from_be_bytes(read(file)?);
    let _metadata_offset: [u8; 8] = read(file)?;
    let hunk_size = u32::from_be_bytes(read(file)?);
    require((1..=BLOCK_SIZE_LIMIT).contains(&hunk_size))?;
    let hunk_count = size.div_ceil(hunk_size.into());
    require(hunk_count <= HUNK_COUNT_LIMIT)?;
    let room = file_size.checked_sub(map_offset).ok_or_else(damaged)?;
    if codecs.starts_with(&[0; 4]) {
        return require(4 * hunk_count <= room);
    }

    file.seek(SeekFrom::Start(map_offset))?;
    let length = u64::from(u32::from_be_bytes(read(file)?));
    require(length <= room.min(MAP_TREE_LIMIT as u64 + MAP_ENTRY_LIMIT * hunk_count))?;
    let _first_offset_and_crc: [u8; 8] = read(file)?;
    let [widths @ .., _]: [u8; 4] = read(file)?;
    require(widths.iter().all(|&width| width <= WIDTH_LIMIT))?;
    let mut tree = Vec::new();
    file.take(MAP_TREE_LIMIT as u64).read_to_end(&mut tree)?;
    check_map_tree(&mut BitReader::new(&tree)).ok_or_else(damaged)
}

/// Checks a hunk that `codec` has `packed` from `size` bytes.
pub fn check_hunk(codec: CodecType, packed: &[u8], size: usize) -> io::Result<()> {
    match codec {
        CodecType::ZLibCdV5 | CodecType::LzmaCdV5 | CodecType::ZstdCdV5 => {
            check_cd_hunk(packed, size).ok_or_else(damaged)
        }
        CodecType::HuffV5 => check_hunk_trees(&mut BitReader::new(packed)).ok_or_else(damaged),
        // This one is for laser discs.
        CodecType::AVHuffV5 => Err(unsupported()),
        _ => require(!packed.is_empty()),
    }
}

pub fn require(is_sound: bool) -> io::Result<()> {
    if is_sound { Ok(()) } else { Err(damaged()) }
}

/// A CD's hunk has a bit for each frame, the length of the packed sectors, and then those.
fn check_cd_hunk(packed: &[u8], size: usize) -> Option<()> {
    let after_flags = packed.get((size / CD_FRAME).div_ceil(8)..)?;
    let (length, sectors) = after_flags.split_at_checked(if size < 1 << 16 { 2 } else { 3 })?;
    let length = length.iter().fold(0, |number, &byte| number << 8 | usize::from(byte));
    (length <= sectors.len()).then_some(())
}

/// A map starts with the lengths of 16 codes, in four bits each. A 1 is followed by another 1, or by
/// a length and how often that repeats.
fn check_map_tree(bits: &mut BitReader) -> Option<()> {
    const CODES: usize = 16;
    let mut lengths = Vec::new();
    while lengths.len() < CODES {
        match bits.read_u8(4).ok()? {
            1 => match bits.read_u8(4).ok()? {
                1 => lengths.push(1),
                length => lengths.extend(vec![length; usize::from(bits.read_u8(4).ok()?) + 3]),
            },
            length => lengths.push(length),
        }
    }
    (lengths.len() == CODES && is_tree(&lengths, 8)).then_some(())
}

/// A `huff` hunk starts with a small tree, in which the lengths of its 256 codes are then written.
fn check_hunk_trees(bits: &mut BitReader) -> Option<()> {
    const CODES: usize = 256;
    let table = small_tree(bits)?;
    let mut lengths = Vec::new();
    while lengths.len() < CODES {
        let &(symbol, length) = table.get(usize::from(bits.peek_u8(SMALL_DEPTH).ok()?))?;
        bits.skip(length.into()).ok()?;
        if symbol > 0 {
            lengths.push(symbol - 1);
            continue;
        }
        let repeats = match bits.read_u16(3).ok()? {
            7 => 9 + bits.read_u16(8).ok()?,
            few => 2 + few,
        };
        let last = lengths.last().copied().unwrap_or(0);
        lengths.resize(CODES.min(lengths.len() + usize::from(repeats)), last);
    }
    is_tree(&lengths, 16).then_some(())
}

/// Bits in the longest code of the small tree.
const SMALL_DEPTH: u8 = 6;

/// The symbol, and the length of its code, that each value of the next six bits starts with.
fn small_tree(bits: &mut BitReader) -> Option<Vec<(u8, u8)>> {
    const END: u8 = 7;
    let mut lengths = [0; 24];
    lengths[0] = bits.read_u8(3).ok()?;
    let first = usize::from(bits.read_u8(3).ok()?) + 1;
    for length in &mut lengths[first..] {
        match bits.read_u8(3).ok()? {
            END => break,
            value => *length = value,
        }
    }
    is_tree(&lengths, SMALL_DEPTH).then_some(())?;
    let mut table = Vec::new();
    for length in (1..=SMALL_DEPTH).rev() {
        for (symbol, _) in (0..).zip(lengths).filter(|&(_, own)| own == length) {
            table.extend(vec![(symbol, length); 1 << (SMALL_DEPTH - length)]);
        }
    }
    Some(table)
}

/// Whether codes of these `lengths` fit into a tree of this `depth`. An unused code has length 0.
fn is_tree(lengths: &[u8], depth: u8) -> bool {
    let used = lengths.iter().filter(|&&length| length > 0);
    let leaves: Option<u32> = used.map(|&length| Some(1 << depth.checked_sub(length)?)).sum();
    leaves.is_some_and(|leaves| leaves <= 1 << depth)
}
