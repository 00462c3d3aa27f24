//! Giving the compiler the files and folders that the user names.

use crate::{Disk, Drive, Observer, Transcript, Unreachable};
use ps2cheat_blob::Stored;
use ps2cheat_compiler::{
    HEAD_LENGTH, Library, LibraryReader, LoadError, Options, Provenance, ReadError,
};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Reads and merges files, folders and ZIPs. An `output` that is about to be replaced is passed over
/// in folders.
pub fn load(
    paths: &[PathBuf],
    options: &Options,
    output: Option<&Path>,
) -> Result<Library, LoadError> {
    let mut loader = LibraryReader::new(options);
    add_all(&mut loader, &Disk, paths, output, &Transcript::default())?;
    loader.finish()
}

/// As [`load`], for lists that are only to be compiled.
pub fn load_packed(
    paths: &[PathBuf],
    options: &Options,
    output: &Path,
) -> Result<Library<Stored>, LoadError> {
    let options = Options { packs: true, ..options.clone() };
    let mut loader = LibraryReader::new(&options);
    add_all(&mut loader, &Disk, paths, Some(output), &Transcript::default())?;
    loader.finish_stored()
}

/// Gives `loader` what [`load`] would read, from any drive.
pub fn add_all(
    loader: &mut LibraryReader,
    drive: &impl Drive,
    paths: &[PathBuf],
    output: Option<&Path>,
    observer: &dyn Observer,
) -> Result<(), LoadError> {
    let output = output.and_then(|output| fs::canonicalize(output).ok());
    let is_output = |path: &Path| output.is_some() && fs::canonicalize(path).ok() == output;
    for (number, path) in paths.iter().enumerate() {
        let report = |done, total| {
            observer.progress("Reading lists", done, total).map_err(|cancelled| LoadError::File {
                file: path.display().to_string(),
                error: unavailable(cancelled),
            })
        };
        if !drive.is_folder(path) {
            report(number, paths.len())?;
            add(loader, drive, path, Provenance::Named)?;
            continue;
        }
        let files = Vec::from_iter(drive.files_below(path));
        let total = files.len();
        for (done, found) in files.into_iter().enumerate() {
            report(done, total)?;
            match found {
                Ok(file) if is_output(&file) => {}
                Ok(file) => add(loader, drive, &file, Provenance::Found)?,
                Err(Unreachable { path: lost, error }) => {
                    let provenance =
                        if lost == *path { Provenance::Named } else { Provenance::Found };
                    loader.add_unreadable(
                        &lost.to_string_lossy(),
                        unavailable(error),
                        provenance,
                    )?;
                }
            }
        }
    }
    Ok(())
}

fn add(
    loader: &mut LibraryReader,
    drive: &impl Drive,
    path: &Path,
    provenance: Provenance,
) -> Result<(), LoadError> {
    let name = path.to_string_lossy();
    match read(loader, drive, path) {
        Ok(bytes) => loader.add(&name, &bytes, provenance),
        Err(error) => loader.add_unreadable(&name, error, provenance),
    }
}

/// A file's bytes, unless its start or its size shows that the loader has no use for them.
fn read(loader: &LibraryReader, drive: &impl Drive, path: &Path) -> Result<Vec<u8>, ReadError> {
    let (mut file, size) = drive.open(path).map_err(unavailable)?;
    let mut bytes = Vec::new();
    file.by_ref().take(HEAD_LENGTH as u64).read_to_end(&mut bytes).map_err(unavailable)?;

    let wanted = loader.bytes_wanted(&bytes, size)?;
    bytes.reserve(size as usize);
    file.take(wanted).read_to_end(&mut bytes).map_err(unavailable)?;
    Ok(bytes)
}

fn unavailable(error: impl ToString) -> ReadError {
    ReadError::Unavailable(error.to_string())
}
