//! Putting another program's files where it looks for them.

use super::{OutputError, backup, write_among};
use crate::collection::has_suffix;
use crate::error::Attempt;
use crate::{Observer, Result, Tone};
use rayon::{ThreadPoolBuilder, prelude::*};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Files written at once. Each mostly waits for the disk.
const WRITERS: usize = 16;

/// Writes `files`, which are named by their paths from the folder `output`. If there is only one,
/// `output` may name the file itself. Nothing is written unless `check` passes every path.
pub fn write_exports<E: From<crate::Error>>(
    output: &Path,
    files: &BTreeMap<String, String>,
    check: impl Fn(&Path) -> Result<(), E>,
    observer: &dyn Observer,
) -> Result<(), E> {
    let paths = paths(output, files)?;
    for path in &paths {
        check(path)?;
    }
    write_all(&paths, files.values().collect(), observer)?;
    let report = match &paths[..] {
        [path] => format!("wrote {}", path.display()),
        _ => format!("wrote {} files in {}", paths.len(), output.display()),
    };
    observer.tell(Tone::Report, &report);
    Ok(())
}

fn paths(output: &Path, files: &BTreeMap<String, String>) -> Result<Vec<PathBuf>> {
    if has_suffix(output, &["cht", "toml", "pnach"]) && !output.is_dir() {
        ensure!(files.len() == 1, OutputError::SeveralFiles(files.len()));
        return Ok(vec![output.into()]);
    }
    // The folder given may be the one that the files go in, such as CHT.
    let path = |name: &String| match (name.split_once('/'), output.file_name()) {
        (Some((folder, file)), Some(own)) if own.eq_ignore_ascii_case(folder) => output.join(file),
        _ => output.join(name),
    };
    Ok(files.keys().map(path).collect())
}

fn write_all(paths: &[PathBuf], texts: Vec<&String>, observer: &dyn Observer) -> Result<()> {
    let backups = backup::BackupSurvey::default();
    let write = |(path, text): (&PathBuf, &String)| {
        let folder = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder).or_cannot("make", folder)?;
        write_among(path, text.as_bytes(), &backups, observer)
    };
    let writers = ThreadPoolBuilder::new().num_threads(WRITERS.min(paths.len())).build();
    writers.map_err(io::Error::other)?.install(|| paths.par_iter().zip(texts).try_for_each(write))
}
