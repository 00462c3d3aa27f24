//! Putting a blob, and what is known of loaders, behind the prebuilt menu.

use crate::ElfImage;
use object::elf::{PF_R, PF_W, PF_X, PT_LOAD, ProgramHeader32};
use object::{LittleEndian as LE, U32, bytes_of};
use thiserror::Error;

/// The console program without cheats. `cargo xtask image` rebuilds it.
pub const MENU: &[u8] = include_bytes!("../image/menu.elf");

/// The most bytes of blob and loader, which leaves the menu room to open a game and stage its ELF.
const BLOB_LIMIT: usize = 16 << 20;
/// Where the segment starts in the file. Loaders move it by DMA, which wants alignment.
const SEGMENT_OFFSET: usize = 128;

/// A blob that does not fit a PS2.
#[derive(Debug, Error)]
#[error(
    "the cheats and any loader take {0} bytes, and a PS2 has room for {BLOB_LIMIT}; leave some lists out"
)]
pub struct JoinError(usize);

/// What the menu is told about loaders. No text in it holds a line feed.
#[derive(Clone, Debug, Default)]
pub struct LoaderParts<'a> {
    /// The paths of those on the console.
    pub paths: Vec<String>,
    /// What they are given after their path.
    pub arguments: &'a [String],
    /// The file name of the one to carry inside; empty for none.
    pub name: &'a str,
    /// Its file.
    pub file: &'a [u8],
    /// Whether the loader starts by itself.
    pub starts_by_itself: bool,
}

/// The bootable ELF: one segment holding the menu, then the blob, the fields of `loaders` and any
/// `choices`, each after its length and padded to a word. A line feed ends each path and argument.
pub fn join(blob: &[u8], loaders: &LoaderParts, choices: &[u8]) -> Result<Vec<u8>, JoinError> {
    let size = blob.len() + loaders.file.len() + choices.len();
    if size > BLOB_LIMIT {
        return Err(JoinError(size));
    }
    let menu = ElfImage::parse(MENU).expect("the prebuilt menu is an ELF");
    let [(address, mut memory)] = menu.segments().try_into().expect("the menu has one segment");
    let [paths, arguments] = [&loaders.paths[..], loaders.arguments]
        .map(|lines| lines.iter().flat_map(|line| [line, "\n"]).collect::<String>());
    let parts = [
        blob,
        paths.as_bytes(),
        arguments.as_bytes(),
        loaders.name.as_bytes(),
        loaders.file,
        &[loaders.starts_by_itself.into()],
        choices,
    ];
    for part in parts {
        memory.extend((part.len() as u32).to_le_bytes());
        memory.extend(part);
        memory.resize(memory.len().next_multiple_of(4), 0);
    }
    memory.resize(memory.len().next_multiple_of(16), 0);

    let mut header = *menu.header();
    header.e_phoff.set(LE, size_of_val(&header) as u32);
    header.e_phnum.set(LE, 1);
    header.e_shoff.set(LE, 0);
    header.e_shnum.set(LE, 0);
    header.e_shstrndx = Default::default();
    let word = |value: u32| U32::new(LE, value);
    let segment = ProgramHeader32 {
        p_type: U32::new(LE, PT_LOAD),
        p_offset: word(SEGMENT_OFFSET as u32),
        p_vaddr: word(address),
        p_paddr: word(address),
        p_filesz: word(memory.len() as u32),
        p_memsz: word(memory.len() as u32),
        p_flags: U32::new(LE, PF_R | PF_W | PF_X),
        p_align: word(SEGMENT_OFFSET as u32),
    };
    let mut elf = [bytes_of(&header), bytes_of(&segment)].concat();
    elf.resize(SEGMENT_OFFSET, 0);
    elf.extend(memory);
    Ok(elf)
}
