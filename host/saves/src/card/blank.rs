//! Making a formatted card with nothing on it.

use super::layout::{
    CLUSTER_COUNT, DATA_CLUSTER_COUNT, FIRST_DATA_CLUSTER, FREE, GEOMETRY, INDIRECT_TABLES,
    LAST_OF_CHAIN, usable,
};
use super::{MAGIC, ecc};
use crate::entry::{DirectoryEntry, PAGE};
use crate::save::{CLUSTER, USUAL_FOLDER};
use crate::{EntryDetails, Stamp, put, put_word};
use std::ops::Range;
use std::str::FromStr;
use thiserror::Error;

const VERSION: &[u8] = b"1.2.0.0";
/// Flash is erased in blocks of this many clusters. The first block holds only the first page, and
/// the last two are where the console keeps a block while it rewrites that.
const BLOCK: usize = 8;
const ENTRIES_PER_TABLE: usize = CLUSTER / 4;
/// The root's `..` is hidden, and cannot be read.
const ROOT_PARENT_MODE: u16 = 0xA426;
/// Offsets in the first page that only a console reads.
const BLOCK_PAGES: usize = 0x2C;
const SPARE_BLOCKS: usize = 0x40;
const BAD_BLOCKS: Range<usize> = 0xD0..0x150;
const TYPE_AND_FLAGS: usize = 0x150;
const CLUSTER_SIZE: usize = 0x154;
const TABLE_ENTRIES: usize = 0x158;
const BLOCK_CLUSTERS: usize = 0x15C;
const IS_FORMATTED: usize = 0x160;
const USABLE_END: usize = 0x170;
const RESERVED_ONES: usize = 0x17C;

/// A size that a new card can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardSize(usize);

/// A size that no card has.
#[derive(Debug, Error)]
#[error("a card has 1, 2, 4, 8, 16, 32 or 64 MB")]
pub struct BadCardSize;

/// How a card's file is laid out, which depends on the program that is to use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardFormat {
    /// With the ECC after each page, for PCSX2.
    WithEcc,
    /// The pages alone, for OPL and memory card emulators.
    PagesOnly,
}

impl CardSize {
    /// Every size, the smallest first.
    pub const ALL: [Self; 7] = [Self(1), Self(2), Self(4), Self(8), Self(16), Self(32), Self(64)];
    /// That of Sony's cards, which every game accepts.
    pub const USUAL: Self = Self(8);

    /// How many megabytes it is.
    pub fn megabytes(self) -> usize {
        self.0
    }
}

/// From its megabytes.
impl TryFrom<usize> for CardSize {
    type Error = BadCardSize;

    fn try_from(megabytes: usize) -> Result<Self, BadCardSize> {
        Self::ALL.into_iter().find(|size| size.0 == megabytes).ok_or(BadCardSize)
    }
}

impl FromStr for CardSize {
    type Err = BadCardSize;

    fn from_str(text: &str) -> Result<Self, BadCardSize> {
        let number = text.trim_end_matches(['M', 'm', 'B', 'b', ' ']).parse::<usize>();
        number.or(Err(BadCardSize))?.try_into()
    }
}

impl CardFormat {
    /// The format of cards that end in `suffix`, which has no dot.
    pub fn with_suffix(suffix: &str) -> Option<Self> {
        match &*suffix.to_ascii_lowercase() {
            "ps2" => Some(Self::WithEcc),
            "bin" | "vmc" | "mc2" | "mcd" => Some(Self::PagesOnly),
            _ => None,
        }
    }
}

/// The image of an empty card that was formatted at the time `now`.
pub fn blank(size: CardSize, format: CardFormat, now: Stamp) -> Vec<u8> {
    let clusters = (size.0 << 20) / CLUSTER;
    // One indirect table is enough for 64 MB, and the allocation tables follow it.
    let tables = BLOCK + 1..BLOCK + 1 + clusters / ENTRIES_PER_TABLE;
    let data = tables.end..clusters - 2 * BLOCK;

    let mut image = vec![0xFF; clusters * CLUSTER];
    put(&mut image, 0, &first_page(clusters, &data));
    for (index, table) in tables.clone().enumerate() {
        put_word(&mut image, BLOCK * CLUSTER + 4 * index, table);
    }
    for cluster in 0..data.len() {
        let entry = if cluster == 0 { LAST_OF_CHAIN } else { FREE };
        put_word(&mut image, tables.start * CLUSTER + 4 * cluster, entry);
    }
    let root = EntryDetails { name: Vec::new(), mode: USUAL_FOLDER, created: now, modified: now };
    let [mut own, mut parent] = DirectoryEntry::dots(&root);
    own.length = 2;
    parent.details.mode = ROOT_PARENT_MODE;
    put(&mut image, data.start * CLUSTER, [own.page(), parent.page()].as_flattened());
    match format {
        CardFormat::PagesOnly => image,
        CardFormat::WithEcc => with_ecc(&image, data.start),
    }
}

fn first_page(clusters: usize, data: &Range<usize>) -> [u8; PAGE] {
    let mut page = [0; PAGE];
    put(&mut page, 0, &[MAGIC, VERSION].concat());
    page[BAD_BLOCKS].fill(0xFF);
    for (offset, word) in [
        (GEOMETRY, (CLUSTER / PAGE) << 16 | PAGE),
        (BLOCK_PAGES, 0xFF00_0000 | (BLOCK * CLUSTER / PAGE)),
        (CLUSTER_COUNT, clusters),
        (FIRST_DATA_CLUSTER, data.start),
        (DATA_CLUSTER_COUNT, data.len()),
        (SPARE_BLOCKS, clusters / BLOCK - 1),
        (SPARE_BLOCKS + 4, clusters / BLOCK - 2),
        (INDIRECT_TABLES, BLOCK),
        (TYPE_AND_FLAGS, 0x2B02),
        (CLUSTER_SIZE, CLUSTER),
        (TABLE_ENTRIES, ENTRIES_PER_TABLE),
        (BLOCK_CLUSTERS, BLOCK),
        (IS_FORMATTED, 1),
        (USABLE_END, data.len().min(usable(clusters) + 1)),
        (RESERVED_ONES, 0xFFFF_FFFF),
    ] {
        put_word(&mut page, offset, word);
    }
    page
}

/// `pages` with their spare bytes. Those after the `root` cluster are erased, spare bytes and all.
fn with_ecc(pages: &[u8], root: usize) -> Vec<u8> {
    let mut image = Vec::new();
    for page in pages[..(root + 1) * CLUSTER].as_chunks().0 {
        image.extend(page);
        image.extend(ecc::spare(page));
    }
    image.resize(pages.len() / PAGE * (PAGE + ecc::SPARE), 0xFF);
    image
}
