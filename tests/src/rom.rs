//! Assembling the stand-in ROM, in the layout that PCSX2 takes for a BIOS.

use crate::programs::test_program;
use anyhow::{Result, ensure};
use ps2cheat_linker::ElfImage;

const SIZE: usize = 4 << 20;
/// Where the directory starts, and so the size of the reset code.
const DIRECTORY: usize = 0x400;
/// Where the kernel finds its [`KernelReading`].
const READING: usize = DIRECTORY - 4;
/// The room for each program that the reset code or the kernel copies out.
const SLOT: usize = 0x1_0000;

/// Which kind of console the ROM says it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RomRegion {
    /// NTSC.
    #[default]
    America,
    /// PAL.
    Europe,
}

/// Which generation of console the ROM behaves as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ConsoleModel {
    /// Version 1.00, which keeps its loader at 0x80030000.
    First,
    /// Version 2.00.
    #[default]
    Usual,
    /// Version 2.20, which has `XPARAM`.
    LateSlim,
}

/// Which description of Sony's kernel the ROM follows, where they differ or are silent. The product
/// must work with both. `PCSX2-testing.md` lists the differences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KernelReading {
    /// The one with the better evidence.
    #[default]
    First,
    /// The other possibility, in every such case at once.
    Second,
}

/// The ROM image.
pub fn rom(region: RomRegion, model: ConsoleModel, reading: KernelReading) -> Result<Vec<u8>> {
    let segments = |name| -> Result<_> { Ok(ElfImage::parse(&test_program(name)?)?.segments()) };
    let ee = segments("test-rom-ee")?;
    let iop = segments("test-rom-iop")?;
    let loader = segments("eeload")?;
    let letter = if region == RomRegion::Europe { 'E' } else { 'A' };
    let number = match model {
        ConsoleModel::First => "0100",
        ConsoleModel::Usual => "0200",
        ConsoleModel::LateSlim => "0220",
    };
    let version = format!("{number}{letter}C20270101\n\0");

    // Of the optional files only the names matter.
    let optional: &[&str] = match model {
        ConsoleModel::First => &[],
        ConsoleModel::Usual => &["EELOADCNF"],
        ConsoleModel::LateSlim => &["EELOADCNF", "XPARAM"],
    };
    let directory_size = 16 * (5 + optional.len());
    let mut files =
        vec![("RESET", DIRECTORY), ("ROMDIR", directory_size), ("ROMVER", version.len())];
    files.extend(["EXTINFO"].iter().chain(optional).map(|&name| (name, 0)));
    let mut directory = Vec::new();
    for (name, size) in files {
        directory.extend(name.bytes().chain([0; 12]).take(12));
        directory.extend((size as u32).to_le_bytes());
    }
    directory.extend([0; 16]);
    directory.extend(version.bytes());

    let mut rom = vec![0; SIZE];
    let parts = [
        (0, READING, &ee[1].1),
        (READING, 4, &vec![reading as u8]),
        (DIRECTORY, SLOT - DIRECTORY, &directory),
        (SLOT, SLOT, &ee[0].1),
        (2 * SLOT, SLOT, &iop[0].1),
        (3 * SLOT, SLOT, &loader[0].1),
    ];
    for (offset, room, bytes) in parts {
        ensure!(bytes.len() <= room, "the part of the ROM at {offset:X} is too large");
        rom[offset..][..bytes.len()].copy_from_slice(bytes);
    }
    Ok(rom)
}
