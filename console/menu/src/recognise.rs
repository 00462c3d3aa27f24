//! Which lists are for the disc in the drive.

use crate::executable::{LoadError, layout};
use crate::library::{Library, ListId};
use crate::{Machine, disc};
use alloc::{string::String, vec, vec::Vec};
use ps2cheat_blob::{Blob, Identity, Serial};
use ps2cheat_engine::Hook;
use thiserror::Error;

/// Bytes of the disc's program that are read between frames.
const STRIDE: u32 = 512 << 10;

/// What is known of the disc.
#[derive(Default)]
pub struct Disc {
    pub boot_path: String,
    pub serial: Option<Serial>,
    /// PCSX2's checksum of its program, if a list needed it.
    checksum: Option<u32>,
    /// The lists that have a master code which is in its program, in order, if it was read.
    hooked: Option<Vec<ListId>>,
    /// What [`Self::find_lists`] found.
    pub lists: Vec<ListId>,
}

/// How a list differs from the disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Misfit {
    #[error("This list is for {0}, from another region. The disc is {1}.")]
    Region(Serial, Serial),
    #[error("This list is for {0}, and the disc is {1}.")]
    Game(Serial, Serial),
    #[error("This list is for another revision of the disc.")]
    Revision,
    #[error("This list is for another game, revision or region than the disc.")]
    Hook,
}

/// Where a disc was sold, which the third letter of its serial tells.
pub fn territory(serial: Serial) -> Option<&'static str> {
    match serial.symbols().as_bytes() {
        [_, _, b'U', ..] => Some("America"),
        [_, _, b'E', ..] => Some("Europe"),
        [_, _, b'P', ..] => Some("Japan"),
        [_, _, b'K', ..] => Some("Korea"),
        [_, _, b'A', ..] => Some("Asia"),
        _ => None,
    }
}

impl Disc {
    /// A disc of which only the boot path is known.
    pub fn new(boot_path: String) -> Self {
        Self { serial: disc::serial(&boot_path), boot_path, ..Self::default() }
    }

    pub fn misfit(&self, id: ListId, list: &Identity) -> Option<Misfit> {
        let has_signature = list.hooks.iter().any(|hook| matches!(hook, Hook::Checked { .. }));
        match (list.serial.zip(self.serial), list.checksum.zip(self.checksum)) {
            (Some((its, ours)), _) if its != ours => {
                let is_abroad = territory(its) != territory(ours);
                Some(if is_abroad { Misfit::Region(its, ours) } else { Misfit::Game(its, ours) })
            }
            (_, Some((its, ours))) => (its != ours).then_some(Misfit::Revision),
            (serials, None) => {
                let is_absent = self.hooked.as_ref()?.binary_search(&id).is_err();
                let misfit = if serials.is_some() { Misfit::Revision } else { Misfit::Hook };
                (has_signature && is_absent).then_some(misfit)
            }
        }
    }

    /// Finds its lists: by serial, and by master code where a list has no serial. Those of another
    /// revision are offered only if none has the right one.
    pub fn find_lists(&mut self, library: &Library) {
        let mut lists: Vec<_> = library.with_serial(self.serial).collect();
        let fits = |&id: &ListId| self.misfit(id, &library.ask(id, Blob::identity)).is_none();
        if lists.iter().any(fits) {
            lists.retain(fits);
        }
        let hooked = self.hooked.iter().flatten().copied();
        lists.extend(hooked.filter(|&id| library.ask(id, Blob::serial).is_none()).filter(fits));
        self.lists = lists;
    }
}

/// A pass over the disc's program, which looks for every list's master codes.
pub struct Scan {
    path: String,
    /// Each master code's place in the file, its word and its list.
    sought: Vec<(u32, u32, ListId)>,
    found: Vec<ListId>,
    checksum: Option<u32>,
    pub position: u32,
    pub end: u32,
}

impl Scan {
    pub fn new(
        disc: &Disc,
        library: &Library,
        machine: &mut dyn Machine,
    ) -> Result<Self, LoadError> {
        let (_, parts) = layout(machine, &disc.boot_path)?;
        let place = |address: u32| {
            parts.iter().find_map(|part| {
                let offset = address.checked_sub(part.p_vaddr).filter(|&at| at < part.p_filesz)?;
                part.p_offset.checked_add(offset)
            })
        };
        let mut sought = Vec::new();
        for &id in &library.order {
            sought.extend(library.ask(id, Blob::hooks).filter_map(|hook| match hook {
                Hook::Checked { address, word } => Some((place(address)?, word, id)),
                Hook::Unchecked { .. } => None,
            }));
        }
        let summed = library.with_serial(disc.serial).any(|id| library.key(id).checksum.is_some());
        let end = match summed {
            true => machine.size(&disc.boot_path)?,
            false => sought.iter().map(|&(at, ..)| at.saturating_add(4)).max().unwrap_or(0),
        };
        let (path, checksum) = (disc.boot_path.clone(), summed.then_some(0));
        Ok(Self { path, sought, found: Vec::new(), checksum, position: 0, end })
    }

    /// Reads on. At the end it tells `disc` what it found, and returns true.
    pub fn step(&mut self, disc: &mut Disc, machine: &mut dyn Machine) -> Result<bool, LoadError> {
        let length = STRIDE.min(self.end - self.position);
        let mut words = vec![0_u32; length as usize / 4];
        machine.read(&self.path, self.position, bytemuck::cast_slice_mut(&mut words))?;
        for &(at, word, id) in &self.sought {
            if at >= self.position && words.get((at - self.position) as usize / 4) == Some(&word) {
                self.found.push(id);
            }
        }
        self.checksum = self.checksum.map(|sum| words.iter().fold(sum, |sum, word| sum ^ word));
        self.position += length;
        if self.position == self.end {
            self.found.sort_unstable();
            self.found.dedup();
            (disc.checksum, disc.hooked) = (self.checksum, Some(core::mem::take(&mut self.found)));
        }
        Ok(self.position == self.end)
    }
}
