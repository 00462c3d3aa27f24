//! Reading the program of the disc in the drive, to see which lists are for it.

use crate::library::Blobs;
use crate::machine::OpenFile;
use crate::{FileError, Machine};
use alloc::{string::String, vec, vec::Vec};
use ps2cheat_blob::Blob;
use ps2cheat_disc::{Checksum, ElfError, Layout, serial_of};
use ps2cheat_engine::Hook;
use ps2cheat_game::{KnownDisc, Lineup, ProgramFacts};

/// Bytes of the disc's program that are read between frames.
const STRIDE: u32 = 512 << 10;

/// The disc in the drive.
pub struct InsertedDisc {
    pub boot_path: String,
    pub known: KnownDisc,
    /// Its game, without the player's own links.
    pub lineup: Lineup,
}

impl InsertedDisc {
    /// A disc of which only the boot path is known.
    pub fn new(boot_path: String) -> Self {
        let known = KnownDisc { serial: serial_of(&boot_path), ..KnownDisc::default() };
        Self { boot_path, known, lineup: Lineup::default() }
    }
}

/// A pass over the disc's program, which looks for every list's master codes.
pub struct Scan {
    path: String,
    /// Each master code's address and word, after its place in the file.
    sought: Vec<(u32, [u32; 2])>,
    facts: ProgramFacts,
    /// The checksum so far, if some list has one to compare.
    checksum: Option<Checksum>,
    pub position: u32,
    pub end: u32,
}

impl Scan {
    pub fn new(
        disc: &InsertedDisc,
        library: &Blobs,
        machine: &mut dyn Machine,
    ) -> Result<Self, ElfError<FileError>> {
        let path = disc.boot_path.clone();
        let layout = Layout::read(&mut OpenFile { machine, path: &path })?;
        let mut sought = Vec::new();
        let mut needs_checksum = false;
        for &list in &library.order {
            for hook in library.ask(list, Blob::hooks) {
                if let Hook::Checked { address, word } = hook
                    && let Some(offset) = layout.offset_of(address)
                {
                    sought.push((offset, [address, word]));
                }
            }
            if !needs_checksum && library.ask(list, Blob::checksum).is_some() {
                needs_checksum = match library.ask(list, Blob::serial) {
                    None => library.ask(list, Blob::has_cheats),
                    serial => serial == disc.known.serial,
                };
            }
        }
        let end = if needs_checksum {
            machine.size(&path).map_err(ElfError::Read)?
        } else {
            sought.iter().map(|(offset, _)| offset.saturating_add(4)).max().unwrap_or(0)
        };
        let checksum = needs_checksum.then(Checksum::default);
        Ok(Self {
            path,
            sought,
            facts: ProgramFacts::of_layout(&layout),
            checksum,
            position: 0,
            end,
        })
    }

    /// Reads on. At the end it tells `disc` what it found, and returns true.
    pub fn step(
        &mut self,
        disc: &mut KnownDisc,
        machine: &mut dyn Machine,
    ) -> Result<bool, FileError> {
        let length = STRIDE.min(self.end - self.position);
        let mut words = vec![0_u32; length as usize / 4];
        machine.read(&self.path, self.position, bytemuck::cast_slice_mut(&mut words))?;
        for &(offset, master_code @ [_, word]) in &self.sought {
            if let Some(distance) = offset.checked_sub(self.position)
                && words.get(distance as usize / 4) == Some(&word)
                && !self.facts.master_codes.contains(&master_code)
            {
                self.facts.master_codes.push(master_code);
            }
        }
        if let Some(checksum) = &mut self.checksum {
            checksum.add(words.iter().copied());
        }
        self.position += length;
        if self.position < self.end {
            return Ok(false);
        }
        disc.checksum = self.checksum.map(|Checksum(sum)| sum);
        disc.program = Some(core::mem::take(&mut self.facts));
        Ok(true)
    }
}
