//! A console's drives, with files in memory.

use ps2cheat_menu::{
    ConsoleFacts, DriveState, FileError, FolderEntry, Inheritance, Machine, PadKind,
};
use std::collections::{BTreeMap, BTreeSet};

/// Where the programs that [`program`] makes are loaded.
pub const BASE: u32 = 0x10_0000;

#[derive(Clone)]
pub struct Console {
    pub facts: ConsoleFacts,
    pub drive: DriveState,
    pub files: BTreeMap<String, Vec<u8>>,
    /// Without a last separator. A device is there if its root, such as `mc0:`, is.
    pub folders: BTreeSet<String>,
    /// A card that takes no more bytes.
    pub full: Option<&'static str>,
    /// A file that cannot be read.
    pub failing: Option<String>,
    /// Whether the last byte of each file of choices is written wrong.
    pub garbles: bool,
    /// Steps of writing before the power fails: making a file or folder is one, and so is each
    /// byte of the choices and each page of another file.
    pub power: usize,
}

/// An ELF of one segment that has each `[address, word]`.
pub fn program(words: &[[u32; 2]]) -> Vec<u8> {
    let size = words.iter().map(|[address, _]| address - BASE + 4).max().unwrap_or(0).max(64);
    let header = [0x464C_457F, 0x1_0101, 0, 0, 0x8_0002, 1, BASE, 52, 0, 0, 0x20_0034, 1, 0];
    let mut file = [&header[..], &[1, 84, BASE, BASE, size, size, 7, 4]].concat();
    file.resize(21 + size as usize / 4, 0);
    for &[address, word] in words.iter() {
        file[21 + (address - BASE) as usize / 4] = word;
    }
    file.into_iter().flat_map(u32::to_le_bytes).collect()
}

impl Default for Console {
    /// With an empty card in the first slot, and no disc.
    fn default() -> Self {
        let folders = ["mc0:", "host:", "cdrom0:"].map(String::from).into();
        let files = BTreeMap::new();
        let rom_version = Some("0200AC20040614".into());
        Self {
            facts: ConsoleFacts {
                rom_version,
                inheritance: Inheritance::NotNeeded,
                pad: PadKind::Analog,
            },
            drive: DriveState::Empty,
            files,
            folders,
            full: None,
            failing: None,
            garbles: false,
            power: usize::MAX,
        }
    }
}

impl Console {
    pub fn with_disc(self, boot_file: &str, words: &[[u32; 2]]) -> Self {
        let path = format!("cdrom0:\\{boot_file};1");
        Self { drive: DriveState::Ps2, ..self }
            .with("cdrom0:\\SYSTEM.CNF;1", format!("BOOT2 = {path}\r\n"))
            .with(&path, program(words))
    }

    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.folders.extend(path.match_indices('/').map(|(at, _)| path[..at].into()));
        self.files.insert(path.into(), bytes.into());
        self
    }

    fn reach(&self, path: &str) -> Result<(), FileError> {
        match self.folders.contains(&path[..path.find(':').map_or(0, |at| at + 1)]) {
            _ if self.power == 0 => Err(FileError::Silent),
            _ if self.failing.as_deref() == Some(path) => Err(FileError::Device(-5)),
            true => Ok(()),
            false if path.starts_with("mc") => Err(FileError::NoCard),
            false => Err(FileError::NoDriver),
        }
    }

    fn file(&self, path: &str) -> Result<&[u8], FileError> {
        self.reach(path)?;
        self.files.get(path).map(Vec::as_slice).ok_or(FileError::NotFound)
    }

    fn spend(&mut self, path: &str) -> Result<(), FileError> {
        self.reach(path)?;
        self.power -= 1;
        if self.full.is_some_and(|card| path.starts_with(card)) {
            Err(FileError::Full)
        } else {
            Ok(())
        }
    }
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or(&path[..path.find(':').map_or(0, |at| at + 1)], |split| split.0)
}

impl Machine for Console {
    fn facts(&mut self) -> ConsoleFacts {
        self.facts.clone()
    }

    fn drive(&mut self) -> Result<DriveState, FileError> {
        Ok(self.drive)
    }

    fn size(&mut self, path: &str) -> Result<u32, FileError> {
        Ok(self.file(path)?.len() as u32)
    }

    fn read(&mut self, path: &str, offset: u32, buffer: &mut [u8]) -> Result<usize, FileError> {
        let mut rest = self.file(path)?.get(offset as usize..).unwrap_or_default();
        Ok(std::io::Read::read(&mut rest, buffer).unwrap())
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.reach(path)?;
        self.folders.get(parent(path)).ok_or(FileError::NotFound)?;
        // Even a full card empties the file first.
        self.files.entry(path.into()).and_modify(Vec::clear);
        self.spend(path)?;
        self.files.insert(path.into(), Vec::new());
        for piece in bytes.chunks(if path.ends_with(".sav") { 1 } else { 512 }) {
            self.spend(path)?;
            self.files.get_mut(path).unwrap().extend(piece);
        }
        if self.garbles && path.ends_with(".sav") {
            *self.files.get_mut(path).unwrap().last_mut().unwrap() ^= 1;
        }
        Ok(())
    }

    fn make_folder(&mut self, path: &str) -> Result<(), FileError> {
        self.reach(path)?;
        if !self.folders.contains(path) {
            self.spend(path)?;
            self.folders.insert(path.into());
        }
        Ok(())
    }

    fn remove(&mut self, path: &str) -> Result<(), FileError> {
        let is_empty = self.list(path)?.is_empty();
        let was_there = self.files.remove(path).is_some() || is_empty && self.folders.remove(path);
        was_there.then_some(()).ok_or(FileError::NotFound)
    }

    fn list(&mut self, path: &str) -> Result<Vec<FolderEntry>, FileError> {
        self.reach(path)?;
        let folder = path.trim_end_matches('/');
        let all =
            self.folders.iter().map(|p| (p, true)).chain(self.files.keys().map(|p| (p, false)));
        let inside = all.filter(|(path, _)| parent(path) == folder && *path != folder);
        let name = |path: &str| path[folder.len()..].trim_start_matches('/').into();
        Ok(inside.map(|(path, is_folder)| FolderEntry { name: name(path), is_folder }).collect())
    }
}
