//! Putting a save on a card.

use super::layout::{CardLayout, IN_USE};
use super::{Card, CardNode, pages};
use crate::entry::{DirectoryEntry, INDEX_IN_PARENT, LENGTH, PAGE};
use crate::save::{CLUSTER, EXISTS};
use crate::{Damage, GameSave, put_word};
use thiserror::Error;

/// Entries of the allocation table. The first is also the first cluster of an empty file.
const LAST_OF_CHAIN: usize = 0xFFFF_FFFF;
const FREE: usize = 0x7FFF_FFFF;
/// The console uses only whole thousands of a card's clusters, and keeps the rest for worn ones.
const USABLE_MULTIPLE: usize = 1000;

/// Why a save was not put on a card.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum NotAdded {
    /// Room that seems free may belong to a damaged file.
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// The card has something of that name.
    #[error("it has {0} already")]
    Taken(String),
    /// There is too little room.
    #[error("the save needs {needed} KB, and the card has {free} KB free")]
    Full {
        /// The kilobytes that it needs.
        needed: usize,
        /// The kilobytes that the card has.
        free: usize,
    },
}

/// How much room the card `image` has left.
pub fn free_kilobytes(image: &[u8]) -> Result<usize, Damage> {
    let mut layout = CardLayout::of(image)?;
    let clusters = free_clusters(&mut layout, image)?.len();
    Ok(kilobytes(&layout, clusters))
}

/// The card `image` with `save` on it, which must be [complete](GameSave::complete). A save of the same
/// name is removed if `may_replace`.
pub fn add(image: &[u8], save: &GameSave, may_replace: bool) -> Result<Vec<u8>, NotAdded> {
    let Card { layout, root } = Card::open(image)?;
    let mut root_clusters = root.clusters.clone()?;
    // This fails on any damaged chain.
    clusters_below(&root)?;
    let mut writer = CardWriter { image: image.to_vec(), layout, free: Vec::new() };
    if let Some(old) = root.children.iter().find(|old| old.entry.details.name == save.folder.name) {
        if !may_replace {
            return Err(NotAdded::Taken(save.folder.shown_name()));
        }
        writer.remove(old)?;
    }
    writer.free = free_clusters(&mut writer.layout, &writer.image)?;

    let index = writer.vacancy(&root_clusters, root.entry.length)?;
    let cluster_pages = writer.layout.cluster_pages;
    let root_grows = index == root_clusters.len() * cluster_pages;
    let sizes = save.files.iter().map(|file| file.contents.len());
    let sizes = sizes.chain([(save.files.len() + 2) * PAGE]);
    let own: usize = sizes.map(|size| size.div_ceil(cluster_pages * PAGE)).sum();
    let needed = own + usize::from(root_grows);
    if needed > writer.free.len() {
        let free = kilobytes(&writer.layout, writer.free.len());
        return Err(NotAdded::Full { needed: kilobytes(&writer.layout, needed), free });
    }

    if root_grows {
        let added = writer.store(&[0; PAGE])?;
        let last = *root_clusters.last().ok_or(Damage::Chain)?;
        writer.layout.allocate(&mut writer.image, last, IN_USE | added)?;
        root_clusters.push(added);
    }
    let folder = writer.store_save(save, index)?;
    let CardWriter { mut image, mut layout, .. } = writer;
    layout.fill(&mut image, pages(&layout, &root_clusters)[index], &folder.page());
    let length = root.entry.length.max(index + 1) as u32;
    layout.amend(&mut image, root.place, LENGTH, &length.to_le_bytes())?;
    Ok(image)
}

fn kilobytes(layout: &CardLayout, clusters: usize) -> usize {
    clusters * layout.cluster_pages * PAGE / CLUSTER
}

/// The clusters that may be taken, the first of them last.
fn free_clusters(layout: &mut CardLayout, image: &[u8]) -> Result<Vec<usize>, Damage> {
    let mut free = Vec::new();
    for cluster in (0..layout.data_clusters / USABLE_MULTIPLE * USABLE_MULTIPLE).rev() {
        if layout.allocation(image, cluster)? & IN_USE == 0 {
            free.push(cluster);
        }
    }
    Ok(free)
}

fn clusters_below(node: &CardNode) -> Result<Vec<usize>, Damage> {
    let mut clusters = node.clusters.clone()?;
    for child in &node.children {
        clusters.extend(clusters_below(child)?);
    }
    Ok(clusters)
}

struct CardWriter {
    image: Vec<u8>,
    layout: CardLayout,
    free: Vec<usize>,
}

impl CardWriter {
    fn remove(&mut self, node: &CardNode) -> Result<(), Damage> {
        for cluster in clusters_below(node)? {
            self.layout.allocate(&mut self.image, cluster, FREE)?;
        }
        let mut entry = node.entry.clone();
        entry.details.mode &= !EXISTS;
        self.layout.fill(&mut self.image, node.place, &entry.page());
        Ok(())
    }

    /// The number of a folder's first entry that is not in use, which may follow its last.
    fn vacancy(&self, clusters: &[usize], length: usize) -> Result<usize, Damage> {
        for (index, place) in pages(&self.layout, clusters).into_iter().enumerate().take(length) {
            let entry = DirectoryEntry::parse(&self.layout.read(&self.image, place)?)?;
            if index >= 2 && entry.details.mode & EXISTS == 0 {
                return Ok(index);
            }
        }
        if length < 2 { Err(Damage::Chain) } else { Ok(length) }
    }

    /// Stores the files and the folder of `save`, and returns entry `index` of the root.
    fn store_save(&mut self, save: &GameSave, index: usize) -> Result<DirectoryEntry, Damage> {
        let [dot, dots] = DirectoryEntry::dots(&save.folder);
        let mut entries =
            vec![DirectoryEntry { cluster: self.layout.root, ..dot }.page(), dots.page()];
        put_word(&mut entries[0], INDEX_IN_PARENT, index);
        for file in &save.files {
            let cluster = self.store(&file.contents)?;
            entries.push(
                DirectoryEntry {
                    cluster,
                    ..DirectoryEntry::loose(&file.details, file.contents.len())
                }
                .page(),
            );
        }
        let cluster = self.store(entries.as_flattened())?;
        Ok(DirectoryEntry { cluster, ..DirectoryEntry::loose(&save.folder, entries.len()) })
    }

    /// Puts `bytes` into a new chain, and returns its first cluster.
    fn store(&mut self, bytes: &[u8]) -> Result<usize, Damage> {
        let count = bytes.len().div_ceil(self.layout.cluster_pages * PAGE);
        let clusters = Vec::from_iter(self.free.drain(self.free.len() - count..).rev());
        let mut pieces = bytes.chunks(PAGE);
        for start in pages(&self.layout, &clusters) {
            self.layout.fill(&mut self.image, start, pieces.next().unwrap_or_default());
        }
        let mut next = LAST_OF_CHAIN;
        for &cluster in clusters.iter().rev() {
            self.layout.allocate(&mut self.image, cluster, IN_USE | next)?;
            next = cluster;
        }
        Ok(next)
    }
}
