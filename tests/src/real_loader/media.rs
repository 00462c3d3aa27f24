//! Images of a memory card and a USB drive, for real drivers to read.

use super::FilesByPath;
use crate::output;
use crate::setup::mymc;
use anyhow::{Context, Result};
use hadris_fat::FatVolumeWriteExt;
use hadris_fat::format::{FatFormatOptions, FatTypeSelection, FatVolumeFormatter};
use hadris_part::{MasterBootRecord, MbrPartition, MbrPartitionTable, MbrPartitionType};
use std::collections::BTreeSet;
use std::fs;
use std::io::Cursor;

const SECTOR_SIZE: usize = 512;
const FIRST_SECTOR: u32 = 2048;
/// OPL reads a disc's sector from one cluster, and FAT32 needs 65,525 of them.
const SECTORS_PER_CLUSTER: u8 = 4;
const SECTORS: u32 = 68_000 * SECTORS_PER_CLUSTER as u32;

/// An 8 MB card. Each of `files` is in a folder at its top.
pub fn card(files: &FilesByPath) -> Result<Vec<u8>> {
    let work = tempfile::tempdir()?;
    let card = work.path().join("card.ps2");
    let run = |arguments: &[&str]| output(mymc(&card)?.current_dir(work.path()).args(arguments));
    run(&["format"])?;
    let mut folders = BTreeSet::new();
    for (path, bytes) in files {
        let (folder, name) = path.split_once('/').context("a card's file must be in a folder")?;
        if folders.insert(folder) {
            run(&["mkdir", folder])?;
        }
        fs::write(work.path().join(name), bytes)?;
        run(&["add", "-d", folder, name])?;
    }
    Ok(fs::read(card)?)
}

/// A drive with an MBR and one FAT32 partition, on which no file is fragmented.
pub fn usb_drive(files: &FilesByPath) -> Result<Vec<u8>> {
    let mut image = vec![0; (FIRST_SECTOR + SECTORS) as usize * SECTOR_SIZE];
    let mut table = MbrPartitionTable::new();
    table[0] = MbrPartition::new(MbrPartitionType::Fat32Lba, FIRST_SECTOR, SECTORS);
    image[..SECTOR_SIZE].copy_from_slice(bytemuck::bytes_of(&MasterBootRecord::new(table)));

    let partition = &mut image[FIRST_SECTOR as usize * SECTOR_SIZE..];
    let options = FatFormatOptions::new(partition.len() as u64)
        .fat_type(FatTypeSelection::Fat32)
        .sectors_per_cluster(SECTORS_PER_CLUSTER)
        .hidden_sectors(FIRST_SECTOR);
    let volume = FatVolumeFormatter::format(Cursor::new(partition), options)?;
    for (path, bytes) in files {
        let mut names = path.split('/');
        let name = names.next_back().context("a file has no name")?;
        let mut folder = volume.root_dir();
        for name in names {
            folder = match folder.find(name)? {
                Some(_) => folder.open_dir(name)?,
                None => volume.create_dir(&folder, name)?,
            };
        }
        let mut writer = volume.write_file(&volume.create_file(&folder, name)?)?;
        writer.write(bytes)?;
        writer.finish()?;
    }
    volume.sync()?;
    drop(volume);
    Ok(image)
}
