//! The file system of a memory-card image, with or without the spare bytes that hold its ECC.

mod blank;
mod change;
mod ecc;
mod layout;

pub use blank::{BadCardSize, CardFormat, CardSize, blank};
pub use change::{CardRefusal, add, delete, free_kilobytes};

use super::entry::{DirectoryEntry, PAGE, starts_folder};
use super::{ContainedFile, Damage, FoundSave, GameSave, GameSaveFile};
use layout::{CardLayout, IN_USE};
use std::ops::RangeInclusive;

const MAGIC: &[u8] = b"Sony PS2 Memory Card Format ";
/// The pages of cards from 1 to 128 MB are powers of two within this.
const PAGE_COUNTS: RangeInclusive<usize> = 1 << 11..=1 << 18;
/// On the largest card, the tables and the root end before this page.
const LAST_ROOT_PAGE: usize = 1200;
/// Saves are folders in the root, so no card needs this many levels.
const DEPTH_LIMIT: usize = 8;

/// Whether `image` is a PS2 memory card, formatted or not.
pub fn is_card(image: &[u8]) -> bool {
    is_formatted(image) || is_unformatted(image)
}

/// Whether `start` begins as the first page of a formatted card does.
pub fn is_formatted(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// Whether `image`, which [is no card](is_card), was one before its first page was damaged.
pub(super) fn has_lost_its_start(image: &[u8]) -> bool {
    has_pages_of(image, PAGE + ecc::SPARE) || has_root(image)
}

fn has_pages_of(image: &[u8], size: usize) -> bool {
    let count = image.len() / size;
    image.len().is_multiple_of(size) && count.is_power_of_two() && PAGE_COUNTS.contains(&count)
}

/// Whether a folder starts at a cluster where a card has its root.
fn has_root(image: &[u8]) -> bool {
    let is_root = |page: usize| {
        [PAGE, PAGE + ecc::SPARE].into_iter().any(|size| starts_folder(image, page * size, size))
    };
    (2..LAST_ROOT_PAGE).step_by(2).any(is_root)
}

fn is_unformatted(image: &[u8]) -> bool {
    let starts_with_only = |byte| image[..PAGE] == [byte; PAGE];
    if has_pages_of(image, PAGE + ecc::SPARE) {
        return (starts_with_only(0xFF) || starts_with_only(0)) && !has_root(image);
    }
    // Other things have these round sizes too, such as the console's RAM.
    has_pages_of(image, PAGE) && image.chunks(PAGE).all(|page| page == [0xFF; PAGE])
}

/// A file or a folder.
struct CardNode {
    entry: DirectoryEntry,
    /// Where the page with its entry starts.
    place: usize,
    clusters: Result<Vec<usize>, Damage>,
    /// What a folder holds.
    children: Vec<CardNode>,
}

struct Card {
    layout: CardLayout,
    root: CardNode,
}

/// Follows chains of clusters, each of which may be in only one.
struct Walk<'a> {
    image: &'a [u8],
    layout: CardLayout,
    seen: Vec<bool>,
}

impl Walk<'_> {
    fn node(&mut self, entry: DirectoryEntry, place: usize, depth: usize) -> CardNode {
        let mut children = Vec::new();
        let clusters = if entry.details.is_file() {
            self.chain(entry.cluster, entry.length.div_ceil(PAGE))
        } else {
            self.folder(&entry, depth, &mut children)
        };
        CardNode { entry, place, clusters, children }
    }

    fn folder(
        &mut self,
        folder: &DirectoryEntry,
        depth: usize,
        children: &mut Vec<CardNode>,
    ) -> Result<Vec<usize>, Damage> {
        if depth > DEPTH_LIMIT {
            return Err(Damage::Chain);
        }
        let clusters = self.chain(folder.cluster, folder.length)?;
        // The first two entries are `.` and `..`.
        for place in pages(&self.layout, &clusters).into_iter().take(folder.length).skip(2) {
            let entry = DirectoryEntry::parse(&self.layout.read(self.image, place)?)?;
            if entry.details.is_file() || entry.details.is_folder() {
                children.push(self.node(entry, place, depth + 1));
            }
        }
        Ok(clusters)
    }

    /// The clusters that hold the first `pages` of a chain.
    fn chain(&mut self, mut cluster: usize, pages: usize) -> Result<Vec<usize>, Damage> {
        let mut clusters = Vec::new();
        while clusters.len() * self.layout.cluster_pages < pages {
            let seen = self.seen.get_mut(cluster).ok_or(Damage::Chain)?;
            let was_seen = std::mem::replace(seen, true);
            let entry = self.layout.allocation(self.image, cluster)?;
            if was_seen || entry & IN_USE == 0 {
                return Err(Damage::Chain);
            }
            clusters.push(cluster);
            cluster = entry & !IN_USE;
        }
        Ok(clusters)
    }
}

/// Where each page of `clusters` starts.
fn pages(layout: &CardLayout, clusters: &[usize]) -> Vec<usize> {
    let of = |&cluster| (0..layout.cluster_pages).map(move |page| layout.data_page(cluster, page));
    clusters.iter().flat_map(of).collect()
}

impl CardNode {
    /// Adds the files in this folder with their paths, and any folder that is damaged.
    fn list<'a>(&'a self, path: &str, all: &mut Vec<(String, &'a CardNode)>) {
        for child in &self.children {
            let name = format!("{path}{}", child.entry.details.shown_name());
            child.list(&format!("{name}/"), all);
            if child.entry.details.is_file() || child.clusters.is_err() {
                all.push((name, child));
            }
        }
    }
}

impl Card {
    fn open(image: &[u8]) -> Result<Self, Damage> {
        let layout = CardLayout::of(image)?;
        // The root's own first entry says how many it has.
        let place = layout.data_page(layout.root, 0);
        let entry = DirectoryEntry {
            cluster: layout.root,
            ..DirectoryEntry::parse(&layout.read(image, place)?)?
        };
        let mut walk = Walk { image, seen: vec![false; layout.data_clusters], layout };
        let mut children = Vec::new();
        let clusters = Ok(walk.folder(&entry, 0, &mut children)?);
        Ok(Self { layout: walk.layout, root: CardNode { entry, place, clusters, children } })
    }

    fn members(&self) -> Vec<(String, &CardNode)> {
        let mut members = Vec::new();
        self.root.list("", &mut members);
        members
    }

    fn pages(&self, node: &CardNode) -> Result<Vec<usize>, Damage> {
        Ok(pages(&self.layout, node.clusters.as_ref().map_err(Damage::clone)?))
    }

    fn contents(&self, image: &[u8], file: &CardNode) -> Result<Vec<u8>, Damage> {
        let mut bytes = Vec::new();
        for start in self.pages(file)?.into_iter().take(file.entry.length.div_ceil(PAGE)) {
            bytes.extend(self.layout.read(image, start)?);
        }
        bytes.truncate(file.entry.length);
        Ok(bytes)
    }

    fn save(&self, image: &[u8], folder: &CardNode) -> Result<GameSave, Damage> {
        folder.clusters.as_ref().map_err(Damage::clone)?;
        let mut files = Vec::new();
        for file in &folder.children {
            let details = file.entry.details.clone();
            if !details.is_file() {
                return Err(Damage::Nested);
            }
            files.push(GameSaveFile { details, contents: self.contents(image, file)? });
        }
        Ok(GameSave { folder: folder.entry.details.clone(), files })
    }
}

pub(super) fn unpack(image: &[u8]) -> Result<Vec<ContainedFile>, Damage> {
    let card = Card::open(image)?;
    let member = |(name, file)| ContainedFile { name, contents: card.contents(image, file) };
    Ok(card.members().into_iter().map(member).collect())
}

/// Only the pages that differ are touched.
pub(super) fn repack(image: &[u8], member: usize, contents: &[u8]) -> Result<Vec<u8>, Damage> {
    let mut card = Card::open(image)?;
    let (_, file) = card.members()[member];
    assert_eq!(file.entry.length, contents.len(), "a file in a container keeps its length");
    let mut image = image.to_vec();
    for (start, new) in card.pages(file)?.into_iter().zip(contents.chunks(PAGE)) {
        card.layout.amend(&mut image, start, 0, new)?;
    }
    Ok(image)
}

pub(super) fn saves(image: &[u8]) -> Result<Vec<FoundSave>, Damage> {
    let card = Card::open(image)?;
    let folders = card.root.children.iter().filter(|node| node.entry.details.is_folder());
    let found = |node: &CardNode| FoundSave {
        name: node.entry.details.shown_name(),
        save: card.save(image, node),
    };
    Ok(folders.map(found).collect())
}
