//! A ROM with the stand-in's EE kernel, and an IOP that runs real modules.

use super::FilesByPath;
use crate::programs::test_program;
use crate::rom::{ConsoleModel, KernelReading, RomRegion, rom};
use anyhow::{Context, Result, ensure};
use ps2cheat_linker::ElfImage;

const ROM_ADDRESS: u32 = 0xBFC0_0000;
/// Where the new directory is. The IOP's modules look for it in the first 64 KiB.
const DIRECTORY: usize = 0x8000;
const ENTRY_SIZE: usize = 16;
const FIRST_ENTRY: &[u8] = b"RESET\0";
const VERSION: &[u8] = b"0200AC20270101\n\0";

/// The stand-in ROM, with `modules` as its files and `IOPBOOT` in place of its IOP program.
pub fn with_modules(modules: &FilesByPath) -> Result<Vec<u8>> {
    let segments = |name| -> Result<_> { Ok(ElfImage::parse(&test_program(name)?)?.segments()) };
    let mut rom = rom(RomRegion::America, ConsoleModel::Usual, KernelReading::First)?;
    let iop_boot = segments("test-rom-iop-boot")?;
    let (_, power_on) = &iop_boot[0];
    let (address, program) = &iop_boot[1];
    overwrite(&mut rom, &segments("test-rom-iop")?[0].1, power_on)?;
    // The first directory in the ROM is the one that counts, so the old one is spoilt.
    overwrite(&mut rom, FIRST_ENTRY, &[0])?;

    // Programs are started after a reboot with this update, which here replaces no module.
    let update = archive(0, 0x100, &[])?;
    let mut files = vec![("IOPBOOT", &program[..]), ("ROMVER", VERSION), ("EELOADCNF", &update)];
    files.extend(modules.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])));
    let files_start = (address - ROM_ADDRESS) as usize;
    let image = archive(DIRECTORY, files_start, &files)?;
    ensure!(image.len() <= rom.len(), "the modules do not fit in a ROM");
    for (old, new) in rom.iter_mut().zip(image).filter(|&(_, new)| new != 0) {
        ensure!(*old == 0, "the stand-in ROM has a part where the modules go");
        *old = new;
    }
    Ok(rom)
}

/// Files in the ROM's format, with the directory and the first file at the given offsets.
fn archive(directory: usize, files_start: usize, files: &[(&str, &[u8])]) -> Result<Vec<u8>> {
    // Four entries come before the files', and a blank one after.
    let directory_size = ENTRY_SIZE * (files.len() + 5);
    let gap = files_start.checked_sub(directory + directory_size).context("too many modules")?;
    let mut entries =
        vec![("RESET", directory), ("ROMDIR", directory_size), ("EXTINFO", 0), ("-", gap)];
    entries.extend(files.iter().map(|&(name, bytes)| (name, bytes.len())));

    let mut image = vec![0; directory];
    for (name, size) in entries {
        ensure!(name.len() < 10, "{name} is too long a name for a file in the ROM");
        image.extend(name.bytes().chain([0; 12]).take(12));
        image.extend((size as u32).to_le_bytes());
    }
    image.resize(files_start, 0);
    for (_, bytes) in files {
        image.extend(*bytes);
        image.resize(image.len().next_multiple_of(ENTRY_SIZE), 0);
    }
    Ok(image)
}

/// Writes `new` over the start of the first `old` that lies at a multiple of 16 bytes.
fn overwrite(rom: &mut [u8], old: &[u8], new: &[u8]) -> Result<()> {
    let place = (0..rom.len()).step_by(ENTRY_SIZE).find(|&at| rom[at..].starts_with(old));
    let place = place.context("a part of the stand-in ROM is missing")?;
    rom[place..][..new.len()].copy_from_slice(new);
    Ok(())
}
