//! Putting saves on a card, and deleting them.

use super::layout::{CardLayout, FREE, IN_USE, LAST_OF_CHAIN};
use super::{Card, CardNode, pages};
use crate::entry::{DirectoryEntry, INDEX_IN_PARENT, LENGTH, PAGE};
use crate::save::{CLUSTER, EXISTS};
use crate::{Damage, GameSave, put_word};
use thiserror::Error;

/// Why a card is left as it is.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum CardRefusal {
    /// Room that seems free may belong to a damaged file.
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// The card has saves of these names.
    #[error("it has {} already", .0.join(", "))]
    Taken(Vec<String>),
    /// The card has no save of that name.
    #[error("it has no save {0}")]
    Missing(String),
    /// There is too little room.
    #[error("that takes {needed} KB, and the card has {free} KB free")]
    Full {
        /// The kilobytes that the saves need.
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

/// The card `image` with all of `saves` on it, which must be [complete](GameSave::complete) and have
/// different names. Saves of the same names are removed if `may_replace`.
pub fn add(image: &[u8], saves: &[GameSave], may_replace: bool) -> Result<Vec<u8>, CardRefusal> {
    let (mut writer, root) = CardWriter::open(image)?;
    let is_replaced =
        |old: &&CardNode| saves.iter().any(|save| save.folder.name == old.entry.details.name);
    let replaced: Vec<_> = root.children.iter().filter(is_replaced).collect();
    if !may_replace && !replaced.is_empty() {
        let names = replaced.iter().map(|old| old.entry.details.shown_name());
        return Err(CardRefusal::Taken(names.collect()));
    }
    for old in replaced {
        writer.remove(old)?;
    }
    writer.free = free_clusters(&mut writer.layout, &writer.image)?;

    let mut root_clusters = root.clusters.clone()?;
    let indices = writer.vacancies(&root_clusters, root.entry.length, saves.len())?;
    let length = root.entry.length.max(indices.last().map_or(0, |last| last + 1));
    let growth = length.div_ceil(writer.layout.cluster_pages) - root_clusters.len();
    let needed = growth + saves.iter().map(|save| writer.clusters_for(save)).sum::<usize>();
    if needed > writer.free.len() {
        let free = kilobytes(&writer.layout, writer.free.len());
        return Err(CardRefusal::Full { needed: kilobytes(&writer.layout, needed), free });
    }

    for _ in 0..growth {
        let added = writer.store(&[0; PAGE])?;
        let last = *root_clusters.last().ok_or(Damage::Chain)?;
        writer.layout.allocate(&mut writer.image, last, IN_USE | added)?;
        root_clusters.push(added);
    }
    let places = pages(&writer.layout, &root_clusters);
    for (save, index) in saves.iter().zip(indices) {
        let folder = writer.store_save(save, index)?;
        writer.layout.fill(&mut writer.image, places[index], &folder.page());
    }
    writer.layout.amend(&mut writer.image, root.place, LENGTH, &(length as u32).to_le_bytes())?;
    Ok(writer.image)
}

/// The card `image` without the saves that are [shown](crate::EntryDetails::shown_name) as `names`.
pub fn delete(image: &[u8], names: &[String]) -> Result<Vec<u8>, CardRefusal> {
    let (mut writer, root) = CardWriter::open(image)?;
    for name in names {
        let save = root.children.iter().find(|save| save.entry.details.shown_name() == *name);
        writer.remove(save.ok_or_else(|| CardRefusal::Missing(name.clone()))?)?;
    }
    Ok(writer.image)
}

fn kilobytes(layout: &CardLayout, clusters: usize) -> usize {
    clusters * layout.cluster_pages * PAGE / CLUSTER
}

/// The clusters that may be taken, the first of them last.
fn free_clusters(layout: &mut CardLayout, image: &[u8]) -> Result<Vec<usize>, Damage> {
    let mut free = Vec::new();
    for cluster in (0..layout.usable_clusters).rev() {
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
    /// Starts on a copy of `image`, and gives its root. Fails if any chain of it is damaged.
    fn open(image: &[u8]) -> Result<(Self, CardNode), Damage> {
        let Card { layout, root } = Card::open(image)?;
        clusters_below(&root)?;
        Ok((Self { image: image.to_vec(), layout, free: Vec::new() }, root))
    }

    fn remove(&mut self, node: &CardNode) -> Result<(), Damage> {
        for cluster in clusters_below(node)? {
            self.layout.allocate(&mut self.image, cluster, FREE)?;
        }
        let mut entry = node.entry.clone();
        entry.details.mode &= !EXISTS;
        self.layout.fill(&mut self.image, node.place, &entry.page());
        Ok(())
    }

    /// The numbers of a folder's first `count` entries that are not in use. They may follow its last.
    fn vacancies(
        &self,
        clusters: &[usize],
        length: usize,
        count: usize,
    ) -> Result<Vec<usize>, Damage> {
        if length < 2 {
            return Err(Damage::Chain);
        }
        let mut vacant = Vec::new();
        let places = pages(&self.layout, clusters).into_iter().enumerate();
        for (index, place) in places.take(length).skip(2) {
            let entry = DirectoryEntry::parse(&self.layout.read(&self.image, place)?)?;
            if entry.details.mode & EXISTS == 0 {
                vacant.push(index);
            }
        }
        Ok(vacant.into_iter().chain(length..).take(count).collect())
    }

    fn clusters_for(&self, save: &GameSave) -> usize {
        let sizes = save.files.iter().map(|file| file.contents.len());
        let sizes = sizes.chain([(save.files.len() + 2) * PAGE]);
        sizes.map(|size| size.div_ceil(self.layout.cluster_pages * PAGE)).sum()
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
