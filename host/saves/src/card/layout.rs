//! Where a card keeps its pages and its allocation table.

use super::ecc;
use crate::entry::PAGE;
use crate::{Damage, field, put, word};
use std::collections::HashMap;

/// Offsets in the first page.
pub const GEOMETRY: usize = 0x28;
pub const CLUSTER_COUNT: usize = 0x30;
pub const FIRST_DATA_CLUSTER: usize = 0x34;
pub const DATA_CLUSTER_COUNT: usize = 0x38;
const ROOT_CLUSTER: usize = 0x3C;
pub const INDIRECT_TABLES: usize = 0x50;
const INDIRECT_TABLE_COUNT: usize = 32;
/// Set in the table entry of a cluster that is in use. The rest of it names the next cluster.
pub const IN_USE: usize = 1 << 31;
/// Entries of the allocation table. The first is also the first cluster of an empty file.
pub const LAST_OF_CHAIN: usize = 0xFFFF_FFFF;
pub const FREE: usize = 0x7FFF_FFFF;

/// How many data clusters the console will fill on a card of `clusters` in all. It rounds those down
/// to thousands, and keeps the rest for worn ones.
pub fn usable(clusters: usize) -> usize {
    if clusters < 1000 { clusters } else { clusters / 1000 * 1000 }
}

pub struct CardLayout {
    head: [u8; PAGE],
    has_ecc: bool,
    first_data_cluster: usize,
    pub cluster_pages: usize,
    /// How many clusters can hold files and folders. Those are what other fields count.
    pub data_clusters: usize,
    /// How many of them may be given to new files.
    pub usable_clusters: usize,
    pub root: usize,
    /// Pages of the allocation tables that have been read.
    tables: HashMap<usize, [u8; PAGE]>,
}

impl CardLayout {
    pub fn of(image: &[u8]) -> Result<Self, Damage> {
        if super::is_unformatted(image) {
            return Err(Damage::Unformatted);
        }
        let head = field(image, 0)?;
        let geometry = word(&head, GEOMETRY)?;
        let page_size = geometry & 0xFFFF;
        let cluster_pages = geometry >> 16;
        let clusters = word(&head, CLUSTER_COUNT)?;
        let first_data_cluster = word(&head, FIRST_DATA_CLUSTER)?;
        let holds = |page_size: usize| image.len() / page_size / cluster_pages == clusters;
        if page_size != PAGE || !matches!(cluster_pages, 1 | 2) || first_data_cluster >= clusters {
            return Err(Damage::Layout);
        }
        if !holds(PAGE) && !holds(PAGE + ecc::SPARE) {
            let is_short = image.len() / PAGE / cluster_pages < clusters;
            return Err(if is_short { Damage::CardCutShort } else { Damage::Layout });
        }
        let data_clusters = word(&head, DATA_CLUSTER_COUNT)?.min(clusters - first_data_cluster);
        Ok(Self {
            has_ecc: !holds(PAGE),
            first_data_cluster,
            cluster_pages,
            data_clusters,
            usable_clusters: data_clusters.min(usable(clusters)),
            root: word(&head, ROOT_CLUSTER)?,
            tables: HashMap::new(),
            head,
        })
    }

    /// Where a page of a data cluster starts.
    pub fn data_page(&self, cluster: usize, page: usize) -> usize {
        self.start(self.first_data_cluster.saturating_add(cluster), page)
    }

    fn start(&self, cluster: usize, page: usize) -> usize {
        let size = if self.has_ecc { PAGE + ecc::SPARE } else { PAGE };
        cluster.saturating_mul(self.cluster_pages * size).saturating_add(page * size)
    }

    /// The page at `start`, with a single wrong bit put right as the console would.
    pub fn read(&self, image: &[u8], start: usize) -> Result<[u8; PAGE], Damage> {
        if self.has_ecc { ecc::read(image, start) } else { field(image, start) }
    }

    /// Replaces some bytes of the page at `start`, which must be readable.
    pub fn amend(
        &mut self,
        image: &mut [u8],
        start: usize,
        offset: usize,
        bytes: &[u8],
    ) -> Result<(), Damage> {
        let mut page = self.read(image, start)?;
        put(&mut page, offset, bytes);
        if self.has_ecc {
            ecc::write(image, start, &page)?;
        } else {
            put(image, start, &page);
        }
        self.tables.remove(&start);
        Ok(())
    }

    /// Fills the page at `start`, which held nothing.
    pub fn fill(&self, image: &mut [u8], start: usize, bytes: &[u8]) {
        let mut page = [0; PAGE];
        put(&mut page, 0, bytes);
        put(image, start, &page);
        if self.has_ecc {
            put(image, start + PAGE, &ecc::spare(&page));
        }
    }

    /// A data cluster's entry in the allocation table.
    pub fn allocation(&mut self, image: &[u8], cluster: usize) -> Result<usize, Damage> {
        let (start, offset) = self.locate(image, cluster)?;
        self.table_word(image, start, offset)
    }

    pub fn allocate(
        &mut self,
        image: &mut [u8],
        cluster: usize,
        entry: usize,
    ) -> Result<(), Damage> {
        let (start, offset) = self.locate(image, cluster)?;
        self.amend(image, start, offset, &(entry as u32).to_le_bytes())
    }

    /// The page and the offset of that entry, which is reached through two other tables.
    fn locate(&mut self, image: &[u8], cluster: usize) -> Result<(usize, usize), Damage> {
        let entries = self.cluster_pages * PAGE / 4;
        let outer = cluster / entries / entries;
        if outer >= INDIRECT_TABLE_COUNT {
            return Err(Damage::Chain);
        }
        let indirect = word(&self.head, INDIRECT_TABLES + 4 * outer)?;
        let (start, offset) = self.place(indirect, cluster / entries % entries);
        let table = self.table_word(image, start, offset)?;
        Ok(self.place(table, cluster % entries))
    }

    fn place(&self, table: usize, index: usize) -> (usize, usize) {
        (self.start(table, 4 * index / PAGE), 4 * index % PAGE)
    }

    fn table_word(&mut self, image: &[u8], start: usize, offset: usize) -> Result<usize, Damage> {
        if !self.tables.contains_key(&start) {
            self.tables.insert(start, self.read(image, start)?);
        }
        word(&self.tables[&start], offset)
    }
}
