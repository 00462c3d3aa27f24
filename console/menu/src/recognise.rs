//! Which lists are for the disc in the drive.

use crate::library::{Library, ListId};
use crate::machine::OpenFile;
use crate::{FileError, Machine};
use alloc::{format, string::String, vec, vec::Vec};
use ps2cheat_blob::Blob;
use ps2cheat_disc::{Checksum, ElfError, Fit, Layout, Misfit, Observed, Proof};
use ps2cheat_disc::{serial_of, territory};
use ps2cheat_engine::Hook;
use ps2cheat_list::{Identity, Serial};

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
    /// The lists that have one at an address where its program has anything at all, in order.
    compared: Vec<ListId>,
    /// What [`Self::find_lists`] found.
    pub lists: Vec<ListId>,
}

/// How a list differs from the disc, if it does.
pub fn misfit_warning(fit: &Fit) -> Option<String> {
    Some(match *fit.misfits.first()? {
        Misfit::Serial { list, disc } if territory(list) != territory(disc) => {
            format!("This list is for {list}, from another region. The disc is {disc}.")
        }
        Misfit::Serial { list, disc } => {
            format!("This list is for {list}, and the disc is {disc}.")
        }
        Misfit::MasterCode { .. } if !fit.proofs.contains(&Proof::Serial) => {
            "This list is for another game, revision or region than the disc.".into()
        }
        Misfit::Checksum { .. } | Misfit::MasterCode { .. } => {
            "This list is for another revision of the disc.".into()
        }
    })
}

impl Disc {
    /// A disc of which only the boot path is known.
    pub fn new(boot_path: String) -> Self {
        Self { serial: serial_of(&boot_path), boot_path, ..Self::default() }
    }

    pub fn fit(&self, id: ListId, list: &Identity) -> Fit {
        // An unpacker or a launcher has no list's master code, and nothing at their addresses.
        let may_start_another = self.serial.is_some()
            && list.serial == self.serial
            && self.hooked.as_ref().is_some_and(Vec::is_empty)
            && self.compared.binary_search(&id).is_err();
        let hooked = if may_start_another { None } else { self.hooked.as_ref() };
        let observed = Observed {
            serial: self.serial,
            checksum: self.checksum,
            has_master_code: hooked.map(|lists| lists.binary_search(&id).is_ok()),
        };
        Fit::of(list, observed)
    }

    /// Whether nothing speaks against a list.
    pub fn admits(&self, id: ListId, library: &Library) -> bool {
        self.fit(id, &library.ask(id, Blob::identity)).misfits.is_empty()
    }

    /// Finds its lists: by serial, and where a list has none by its master code, checksum or title.
    /// Those of another revision are offered only if none has the right one.
    pub fn find_lists(&mut self, library: &Library) {
        let mut lists: Vec<_> = library.with_serial(self.serial).collect();
        if lists.iter().any(|&id| self.admits(id, library)) {
            lists.retain(|&id| self.admits(id, library));
        }
        for &id in self.hooked.iter().flatten() {
            if library.ask(id, Blob::serial).is_none() && self.admits(id, library) {
                lists.push(id);
            }
        }
        for found in library.attributed_to(self.serial, self.checksum) {
            if !lists.contains(&found.list) && self.admits(found.list, library) {
                lists.push(found.list);
            }
        }
        self.lists = lists;
    }
}

/// A list's master code, as it would stand in the file of the disc's program.
struct Sought {
    offset: u32,
    word: u32,
    list: ListId,
}

/// A pass over the disc's program, which looks for every list's master codes.
pub struct Scan {
    path: String,
    sought: Vec<Sought>,
    found: Vec<ListId>,
    /// The checksum so far, if some list has one to compare.
    checksum: Option<Checksum>,
    pub position: u32,
    pub end: u32,
}

impl Scan {
    pub fn new(
        disc: &Disc,
        library: &Library,
        machine: &mut dyn Machine,
    ) -> Result<Self, ElfError<FileError>> {
        let path = disc.boot_path.clone();
        let layout = Layout::read(&mut OpenFile { machine, path: &path })?;
        let mut sought = Vec::new();
        for &list in &library.order {
            for hook in library.ask(list, Blob::hooks) {
                if let Hook::Checked { address, word } = hook
                    && let Some(offset) = layout.offset_of(address)
                {
                    sought.push(Sought { offset, word, list });
                }
            }
        }
        let needs_checksum =
            library.with_serial(disc.serial).any(|id| library.key(id).checksum.is_some());
        let end = if needs_checksum {
            machine.size(&path).map_err(ElfError::Read)?
        } else {
            sought.iter().map(|sought| sought.offset.saturating_add(4)).max().unwrap_or(0)
        };
        let checksum = needs_checksum.then(Checksum::default);
        Ok(Self { path, sought, found: Vec::new(), checksum, position: 0, end })
    }

    /// Reads on. At the end it tells `disc` what it found, and returns true.
    pub fn step(&mut self, disc: &mut Disc, machine: &mut dyn Machine) -> Result<bool, FileError> {
        let length = STRIDE.min(self.end - self.position);
        let mut words = vec![0_u32; length as usize / 4];
        machine.read(&self.path, self.position, bytemuck::cast_slice_mut(&mut words))?;
        for sought in &self.sought {
            if let Some(distance) = sought.offset.checked_sub(self.position)
                && words.get(distance as usize / 4) == Some(&sought.word)
            {
                self.found.push(sought.list);
            }
        }
        if let Some(checksum) = &mut self.checksum {
            checksum.add(words.iter().copied());
        }
        self.position += length;
        if self.position < self.end {
            return Ok(false);
        }
        self.found.sort_unstable();
        self.found.dedup();
        disc.checksum = self.checksum.map(|Checksum(sum)| sum);
        disc.compared = self.sought.iter().map(|sought| sought.list).collect();
        disc.compared.sort_unstable();
        disc.hooked = Some(core::mem::take(&mut self.found));
        Ok(true)
    }
}
