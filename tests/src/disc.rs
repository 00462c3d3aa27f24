//! Test discs.

use crate::programs::test_program;
use anyhow::Result;
use hadris_iso::read::PathSeparator::ForwardSlash;
use hadris_iso::write::options::{CreationFeatures, IsoFormatOptions};
use hadris_iso::write::{InputEntry, InputTree, IsoImageWriter};
use std::io::Cursor;

/// The file that test discs boot.
pub const BOOT_FILE: &str = "TEST_000.01";

/// A program's file, of segments with their addresses.
pub fn elf(entry: u32, segments: &[(u32, Vec<u8>)]) -> Vec<u8> {
    const HEADER_BYTES: u32 = 52;
    const ALIGNMENT: usize = 128;
    let count = segments.len() as u32;
    let identity = [u32::from_le_bytes(*b"\x7FELF"), 0x1_0101, 0, 0];
    let header = [0x8_0002, 1, entry, HEADER_BYTES, 0, 0, 32 << 16 | HEADER_BYTES, count, 0];
    let mut words = [&identity[..], &header].concat();
    let start = (4 * words.len() + 32 * segments.len()).next_multiple_of(ALIGNMENT);
    let mut contents = Vec::new();
    for (address, bytes) in segments {
        let offset = (start + contents.len()) as u32;
        let length = bytes.len() as u32;
        words.extend([1, offset, *address, *address, length, length, 7, ALIGNMENT as u32]);
        contents.extend(bytes);
        contents.resize(contents.len().next_multiple_of(ALIGNMENT), 0);
    }
    words.resize(start / 4, 0);
    [bytemuck::cast_slice(&words), &contents[..]].concat()
}

/// The files of a CD.
#[derive(Clone, Default)]
pub struct TestDisc(Vec<(String, Vec<u8>)>);

impl TestDisc {
    /// A PS2 disc that boots the test program `name`.
    pub fn booting(name: &str) -> Result<Self> {
        let settings = format!("BOOT2 = cdrom0:\\{BOOT_FILE};1\r\nVER = 1.00\r\nVMODE = NTSC\r\n");
        Ok(Self(Vec::new()).with("SYSTEM.CNF", settings).with(BOOT_FILE, test_program(name)?))
    }

    /// A disc that looks like a retail game and cannot be played: its program has 4 MB, and is
    /// blank but for each `[address, word]`.
    pub fn imitating(boot_file: &str, words: &[[u32; 2]]) -> Result<Self> {
        const BASE: u32 = 0x10_0000;
        let mut image = vec![0; 4 << 20];
        for [address, word] in words {
            let place = image.iter_mut().skip(address.wrapping_sub(BASE) as usize);
            for (slot, byte) in place.zip(word.to_le_bytes()) {
                *slot = byte;
            }
        }
        let elf = elf(BASE, &[(BASE, image)]);
        let settings = format!("BOOT2 = cdrom0:\\{boot_file};1\r\n");
        Ok(Self(Vec::new()).with("SYSTEM.CNF", settings).with(boot_file, elf))
    }

    /// A PS1 disc.
    pub fn ps1() -> Self {
        let settings = format!("BOOT = cdrom:\\{BOOT_FILE};1\r\nTCB = 4\r\n");
        Self(Vec::new()).with("SYSTEM.CNF", settings).with(BOOT_FILE, "PS-X EXE")
    }

    /// Adds or replaces a file in the root.
    pub fn with(mut self, name: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.0.retain(|(existing, _)| existing != name);
        self.0.push((name.into(), contents.into()));
        self
    }

    /// The ISO image.
    pub fn image(&self) -> Result<Vec<u8>> {
        let files =
            self.0.iter().map(|(name, bytes)| InputEntry::file(name.as_str(), bytes.clone()));
        let options = IsoFormatOptions {
            volume_name: "TEST".into(),
            system_id: Some("PLAYSTATION".into()),
            volume_set_id: None,
            publisher_id: None,
            preparer_id: None,
            application_id: None,
            sector_size: 2048,
            features: CreationFeatures::default(),
            path_separator: ForwardSlash,
            strict_charset: false,
        };
        let size =
            self.0.iter().map(|(_, bytes)| bytes.len().next_multiple_of(2048)).sum::<usize>();
        let mut image = Cursor::new(vec![0; size + (1 << 20)]);
        IsoImageWriter::create(&mut image, InputTree::new(ForwardSlash, files.collect()), options)?;
        Ok(image.into_inner())
    }
}
