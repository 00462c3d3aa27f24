//! Giving the compiler the files and folders that the user names.

use crate::walk::{Unreachable, files_below};
use ps2cheat_compiler::{HEAD_LENGTH, Library, LoadError, Loader, Options, Provenance, ReadError};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Reads and merges files, folders and ZIPs. An `output` that is about to be replaced is passed over
/// in folders.
pub fn load(
    paths: &[PathBuf],
    options: &Options,
    output: Option<&Path>,
) -> Result<Library, LoadError> {
    let output = output.and_then(|output| fs::canonicalize(output).ok());
    let is_output = |path: &Path| output.is_some() && fs::canonicalize(path).ok() == output;
    let mut loader = Loader::new(options);
    for path in paths {
        if !path.is_dir() {
            add(&mut loader, path, Provenance::Named)?;
            continue;
        }
        for found in files_below(path) {
            match found {
                Ok(file) if is_output(&file) => {}
                Ok(file) => add(&mut loader, &file, Provenance::Found)?,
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
    loader.finish()
}

fn add(loader: &mut Loader, path: &Path, provenance: Provenance) -> Result<(), LoadError> {
    let name = path.to_string_lossy();
    match read(loader, path) {
        Ok(bytes) => loader.add(&name, &bytes, provenance),
        Err(error) => loader.add_unreadable(&name, error, provenance),
    }
}

/// A file's bytes, unless its start or its size shows that the loader has no use for them.
fn read(loader: &Loader, path: &Path) -> Result<Vec<u8>, ReadError> {
    let mut file = File::open(path).map_err(unavailable)?;
    let mut bytes = Vec::new();
    file.by_ref().take(HEAD_LENGTH as u64).read_to_end(&mut bytes).map_err(unavailable)?;
    // That of a pipe is zero.
    let size = file.metadata().map_err(unavailable)?.len();
    let wanted = loader.bytes_wanted(&bytes, size)?;
    bytes.reserve(size as usize);
    file.take(wanted).read_to_end(&mut bytes).map_err(unavailable)?;
    Ok(bytes)
}

fn unavailable(error: io::Error) -> ReadError {
    ReadError::Unavailable(error.to_string())
}
