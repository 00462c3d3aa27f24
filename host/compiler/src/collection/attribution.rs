//! Which discs the lists without a serial are for, going by the lists that have one.

use super::TitleIndex;
use super::likeness::Likeness;
use super::title::{Region, Title};
use ps2cheat_blob::Listed;
use ps2cheat_disc::signatures;
use ps2cheat_list::{Identity, Serial};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};

/// How many lists on each side tell the region of one that names none.
const NEIGHBOURS: usize = 8;
/// Lists that are looked at for one checksum or master code.
const WITNESS_LIMIT: usize = 256;

/// A disc that a list is taken to be for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attributed {
    pub serial: Serial,
    /// The revision, if the evidence is of one.
    pub checksum: Option<u32>,
    /// Whether only the list's title says so.
    pub is_by_title: bool,
}

/// What the lists that have a serial tell of their discs.
pub struct Witnesses<'a, L> {
    lists: &'a [L],
    /// The title of each list.
    pub titles: Vec<Title>,
    catalogue: TitleIndex,
    by_checksum: HashMap<u32, Vec<usize>>,
    by_signature: HashMap<[u32; 2], Vec<usize>>,
}

impl<'a, L: Listed> Witnesses<'a, L> {
    /// Takes `lists`, and the `other_names` that discs are known by.
    pub fn new<'b>(
        lists: &'a [L],
        other_names: impl IntoIterator<Item = (&'b str, Serial)>,
    ) -> Self {
        let mut witnesses = Self {
            lists,
            titles: lists.par_iter().map(|list| Title::parse(&list.identity().title)).collect(),
            catalogue: TitleIndex::new(other_names),
            by_checksum: HashMap::new(),
            by_signature: HashMap::new(),
        };
        for (index, identity) in lists.iter().map(L::identity).enumerate() {
            let Some(serial) = identity.serial else { continue };
            witnesses.catalogue.add(&witnesses.titles[index], serial);
            let add = |known: &mut Vec<usize>| {
                if known.len() < WITNESS_LIMIT {
                    known.push(index);
                }
            };
            if let Some(checksum) = identity.checksum {
                add(witnesses.by_checksum.entry(checksum).or_default());
            }
            for signature in signatures(&identity.hooks) {
                add(witnesses.by_signature.entry(signature).or_default());
            }
        }
        witnesses
    }

    /// The discs of each list that has cheats and no serial.
    pub fn attribute(&self) -> Vec<Vec<Attributed>> {
        let titled = |(list, title): (&L, &Title)| {
            let is_wanted = list.identity().serial.is_none() && list.cheat_count() > 0;
            if is_wanted { self.catalogue.find(title) } else { None }
        };
        let by_title: Vec<_> = self.lists.par_iter().zip(&self.titles).map(titled).collect();
        // Beside a list with a disc's very title, one that says more or less is for its sequel.
        let exact = by_title.iter().flatten().filter(|(likeness, _)| *likeness == Likeness::Same);
        let named_exactly: HashSet<_> = exact.flat_map(|(_, serials)| serials).copied().collect();

        let proven = |(list, found): (&L, &Option<(Likeness, Vec<Serial>)>)| {
            self.proven_discs(list, found.as_ref().map_or(&[], |(_, serials)| serials))
        };
        let mut discs = Vec::from_iter(self.lists.iter().zip(&by_title).map(proven));
        let hooked: HashSet<_> = discs.iter().flatten().map(|disc| disc.serial).collect();
        let regions = Vec::from_iter(discs.iter().enumerate().filter_map(|(index, discs)| {
            Some((index, only_region(discs.iter().map(|disc| Region::of_serial(disc.serial)))?))
        }));
        for (index, found) in by_title.into_iter().enumerate() {
            let Some((likeness, mut serials)) = found.filter(|_| discs[index].is_empty()) else {
                continue;
            };
            if matches!(likeness, Likeness::Longer(_)) {
                serials.retain(|serial| !named_exactly.contains(serial));
            }
            let is_comparable = can_be_compared(self.lists[index].identity());
            if is_comparable {
                // Beside a list whose master code is known to be in a disc, it is for another revision.
                serials.retain(|serial| !hooked.contains(serial));
            }
            if self.titles[index].regions.is_empty() {
                match region_around(index, &regions) {
                    Some(region) => serials.retain(|&of| Region::of_serial(of) == Some(region)),
                    None if is_comparable => serials.clear(),
                    None => {}
                }
            }
            let disc = |serial| Attributed { serial, checksum: None, is_by_title: true };
            discs[index].extend(serials.into_iter().map(disc));
        }
        discs
    }

    /// The discs that have the checksum or a master code of `list`. Many may share a master code, and
    /// then only those count that are `titled` as it is.
    fn proven_discs(&self, list: &L, titled: &[Serial]) -> Vec<Attributed> {
        let identity = list.identity();
        if identity.serial.is_some() || list.cheat_count() == 0 {
            return Vec::new();
        }
        let agreeing: Vec<usize> = match identity.checksum {
            Some(checksum) => self.by_checksum.get(&checksum).cloned().unwrap_or_default(),
            None => {
                let sharing =
                    signatures(&identity.hooks).flat_map(|own| self.by_signature.get(&own));
                sharing.flatten().copied().collect()
            }
        };
        let disc = |index: usize| {
            let Identity { serial, checksum, .. } = *self.lists[index].identity();
            Some(Attributed { serial: serial?, checksum, is_by_title: false })
        };
        let mut discs = Vec::from_iter(agreeing.into_iter().filter_map(disc));
        discs.sort_unstable();
        discs.dedup();
        let is_one_disc = discs.iter().all(|disc| disc.serial == discs[0].serial);
        if identity.checksum.is_none() && !(is_one_disc && titled.is_empty()) {
            discs.retain(|disc| titled.contains(&disc.serial));
        }
        // A list that names a revision tells more than one that does not.
        let revised = Vec::from_iter(discs.iter().filter(|disc| disc.checksum.is_some()).copied());
        discs.retain(|disc| {
            disc.checksum.is_some() || revised.iter().all(|other| other.serial != disc.serial)
        });
        discs
    }
}

/// The region of the list at `index`, if most of the nearest lists whose `regions` are proven agree. A collection is
/// mostly for one region.
fn region_around(index: usize, regions: &[(usize, Region)]) -> Option<Region> {
    let place = regions.partition_point(|&(other, _)| other < index);
    let start = place.saturating_sub(NEIGHBOURS).min(regions.len().checked_sub(2 * NEIGHBOURS)?);
    let near = &regions[start..][..2 * NEIGHBOURS];
    let votes = |region: &Region| near.iter().filter(|(_, other)| other == region).count();
    near.iter().map(|&(_, region)| region).find(|region| 3 * votes(region) >= 2 * near.len())
}

fn only_region(mut regions: impl Iterator<Item = Option<Region>>) -> Option<Region> {
    let first = regions.next()?;
    if regions.all(|other| other == first) { first } else { None }
}

/// Whether a list has anything by which a disc could prove it.
pub fn can_be_compared(list: &Identity) -> bool {
    list.serial.is_some() || list.checksum.is_some() || signatures(&list.hooks).next().is_some()
}
