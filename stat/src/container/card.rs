//! The file system of a memory-card image, with or without the spare bytes that hold its ECC.

use super::entry::{Entry, word};
use super::pages::{PAGE, PagedFile};
use super::{Container, Damage, Member, ecc};
use std::collections::HashMap;

const MAGIC: &[u8] = b"Sony PS2 Memory Card Format ";
/// Offsets in the first page.
const GEOMETRY: usize = 0x28;
const CLUSTER_COUNT: usize = 0x30;
const FIRST_DATA_CLUSTER: usize = 0x34;
const ROOT_CLUSTER: usize = 0x3C;
const INDIRECT_TABLES: usize = 0x50;
const INDIRECT_TABLE_COUNT: usize = 32;
/// Set in the table entry of a cluster that is in use. The rest of it names the next cluster.
const IN_USE: u32 = 1 << 31;
/// Saves are folders in the root, so no card needs this many levels.
const DEPTH_LIMIT: usize = 8;

/// Whether `image` starts as a formatted PS2 memory card does.
pub fn is_card(image: &[u8]) -> bool {
    image.starts_with(MAGIC)
}

pub struct MemoryCard;

impl Container for MemoryCard {
    fn recognises(&self, image: &[u8]) -> bool {
        is_card(image)
    }

    fn unpack(&self, image: &[u8]) -> Result<Vec<Member>, Damage> {
        Ok(files(image)?.into_iter().map(|file| file.unpack(image)).collect())
    }

    fn repack(&self, image: &[u8], member: usize, contents: &[u8]) -> Result<Vec<u8>, Damage> {
        files(image)?[member].repack(image, contents)
    }
}

fn files(image: &[u8]) -> Result<Vec<PagedFile>, Damage> {
    let head = image.first_chunk().ok_or(Damage::CutShort)?;
    let geometry = word(head, GEOMETRY) as usize;
    let page_size = geometry & 0xFFFF;
    let cluster_pages = geometry >> 16;
    let clusters = word(head, CLUSTER_COUNT) as usize;
    let holds = |page_size: usize| image.len() / page_size / cluster_pages == clusters;
    if page_size != PAGE
        || !matches!(cluster_pages, 1 | 2)
        || !(holds(PAGE) || holds(PAGE + ecc::SPARE))
    {
        return Err(Damage::Layout);
    }
    let mut card = Card {
        image,
        head,
        cluster_pages,
        has_ecc: !holds(PAGE),
        owned: vec![false; clusters],
        tables: HashMap::new(),
        files: Vec::new(),
    };
    // The root's own first entry says how many it has.
    let root = word(head, ROOT_CLUSTER);
    let length = Entry::parse(&card.page(card.start(card.data_cluster(root), 0))?).length;
    card.folder("", root, length)?;
    Ok(card.files)
}

struct Card<'a> {
    image: &'a [u8],
    head: &'a [u8; PAGE],
    cluster_pages: usize,
    has_ecc: bool,
    /// The data clusters that some file or folder has been seen to use.
    owned: Vec<bool>,
    /// Pages of the allocation tables that have been read.
    tables: HashMap<usize, [u8; PAGE]>,
    files: Vec<PagedFile>,
}

impl Card<'_> {
    fn start(&self, cluster: usize, page: usize) -> usize {
        (cluster * self.cluster_pages + page) * if self.has_ecc { PAGE + ecc::SPARE } else { PAGE }
    }

    fn data_cluster(&self, cluster: u32) -> usize {
        word(self.head, FIRST_DATA_CLUSTER) as usize + cluster as usize
    }

    fn page(&self, start: usize) -> Result<[u8; PAGE], Damage> {
        if self.has_ecc {
            return ecc::read(self.image, start);
        }
        self.image.get(start..).and_then(<[u8]>::first_chunk).copied().ok_or(Damage::CutShort)
    }

    /// Word `index` of a cluster of table entries.
    fn table(&mut self, cluster: u32, index: usize) -> Result<u32, Damage> {
        let start = self.start(cluster as usize, 4 * index / PAGE);
        if !self.tables.contains_key(&start) {
            self.tables.insert(start, self.page(start)?);
        }
        Ok(word(&self.tables[&start], 4 * index % PAGE))
    }

    /// A data cluster's entry in the allocation table, which is reached through two others.
    fn allocation(&mut self, cluster: usize) -> Result<u32, Damage> {
        let entries = self.cluster_pages * PAGE / 4;
        let outer = Some(cluster / entries / entries).filter(|&n| n < INDIRECT_TABLE_COUNT);
        let indirect = word(self.head, INDIRECT_TABLES + 4 * outer.ok_or(Damage::Chain)?);
        let table = self.table(indirect, cluster / entries % entries)?;
        self.table(table, cluster % entries)
    }

    /// Where the first `count` pages of a chain start.
    fn chain(&mut self, mut cluster: u32, count: usize) -> Result<Vec<usize>, Damage> {
        let mut pages = Vec::new();
        while pages.len() < count {
            let owned = self.owned.get_mut(cluster as usize).ok_or(Damage::Chain)?;
            let was_owned = std::mem::replace(owned, true);
            let entry = self.allocation(cluster as usize)?;
            if was_owned || entry & IN_USE == 0 {
                return Err(Damage::Chain);
            }
            pages.extend(
                (0..self.cluster_pages).map(|page| self.start(self.data_cluster(cluster), page)),
            );
            cluster = entry & !IN_USE;
        }
        pages.truncate(count);
        Ok(pages)
    }

    /// Lists a folder. A damaged file or folder in it costs no other.
    fn folder(&mut self, path: &str, cluster: u32, entries: usize) -> Result<(), Damage> {
        if path.matches('/').count() > DEPTH_LIMIT {
            return Err(Damage::Chain);
        }
        // The first two entries are `.` and `..`.
        for start in self.chain(cluster, entries)?.into_iter().skip(2) {
            let entry = Entry::parse(&self.page(start)?);
            let name = format!("{path}{}", entry.name);
            let length = entry.length;
            let pages = if entry.is_file() {
                self.chain(entry.cluster, length.div_ceil(PAGE))
            } else if entry.is_folder()
                && let Err(damage) = self.folder(&format!("{name}/"), entry.cluster, length)
            {
                Err(damage)
            } else {
                continue;
            };
            self.files.push(PagedFile { name, length, pages, has_ecc: self.has_ecc });
        }
        Ok(())
    }
}
