//! Packing a folder, under its own name.

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use std::fs::File;
use std::path::Path;
use std::process::Command;
use walkdir::WalkDir;

pub fn zip(folder: &Path, archive: &Path) -> Result<()> {
    let above = folder.parent().context("the folder is in none")?;
    let mut writer = ZipArchiveWriter::new(File::create(archive)?);
    for file in WalkDir::new(folder).sort_by_file_name() {
        let file = file?;
        if !file.file_type().is_file() {
            continue;
        }
        let name = file.path().strip_prefix(above)?.to_string_lossy().into_owned();
        let entry = writer.new_file(name.as_str()).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, contents) = entry.start()?;
        let mut contents = contents.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        std::io::copy(&mut File::open(file.path())?, &mut contents)?;
        let (encoder, summary) = contents.finish()?;
        encoder.finish()?;
        entry.finish(summary)?;
    }
    writer.finish()?;
    Ok(())
}

pub fn tar(folder: &Path, archive: &Path) -> Result<()> {
    let above = folder.parent().context("the folder is in none")?;
    let name = folder.strip_prefix(above)?;
    testbed::run(Command::new("tar").current_dir(above).arg("-czf").arg(archive).arg(name))
}
