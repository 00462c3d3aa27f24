//! Putting another program's files where it looks for them.

use super::{OutputError, backup, write_among};
use crate::collection::has_suffix;
use crate::error::Attempt;
use crate::{Disk, Drive, Observer, Result, Tone};
use ps2cheat_compiler::export::{is_loaded_beside, is_own_pnach, with_labels_apart};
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
    write_all(&paths, beside_the_players_own(&paths, files.values()), observer)?;
    let report = match &paths[..] {
        [path] => format!("wrote {}", path.display()),
        _ => format!("wrote {} files in {}", paths.len(), output.display()),
    };
    observer.tell(Tone::Report, &report);
    Ok(())
}

/// Removes each of `files` that lies in the folder `output` just as we wrote it. Any other of that name is only told of.
pub fn withdraw_exports(
    output: &Path,
    files: &BTreeMap<String, String>,
    observer: &dyn Observer,
) -> Result<()> {
    for (name, text) in files {
        let path = path_in(output, name);
        match fs::read(&path) {
            Ok(found) if found == text.as_bytes() => {
                fs::remove_file(&path).or_cannot("remove", &path)?;
                observer.tell(
                    Tone::Report,
                    &format!("removed {}, which had only the patch", path.display()),
                );
            }
            Ok(_) => {
                let advice = "may still have the patch; it has other cheats too, so delete it yourself if you want none";
                observer.tell(Tone::Warning, &format!("{} {advice}", path.display()));
            }
            Err(_) => {}
        }
    }
    Ok(())
}

fn paths(output: &Path, files: &BTreeMap<String, String>) -> Result<Vec<PathBuf>> {
    if has_suffix(output, &["cht", "toml", "pnach", "txt"]) && !output.is_dir() {
        ensure!(files.len() == 1, OutputError::SeveralFiles(files.len()));
        return Ok(vec![output.into()]);
    }
    Ok(files.keys().map(|name| path_in(output, name)).collect())
}

/// The folder given may be the one that the file goes in, such as CHT.
fn path_in(output: &Path, name: &str) -> PathBuf {
    match (name.split_once('/'), output.file_name()) {
        (Some((folder, file)), Some(own)) if own.eq_ignore_ascii_case(folder) => output.join(file),
        _ => output.join(name),
    }
}

/// `texts`, where no label of a pnach hides one in the player's own files for that game.
fn beside_the_players_own<'a>(
    paths: &[PathBuf],
    texts: impl Iterator<Item = &'a String>,
) -> Vec<String> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let folder = paths
        .first()
        .and_then(|path| std::path::absolute(path).ok())
        .map(|path| path.with_file_name(""));
    let found = folder.and_then(|folder| Disk.files_in(&folder).ok()).unwrap_or_default();
    let theirs =
        found.iter().filter(|file| has_suffix(file, &["pnach"])).map(|file| (name(file), file));
    let theirs: Vec<_> = theirs.filter(|(name, _)| !is_own_pnach(name)).collect();
    let apart = |(path, text): (&PathBuf, &String)| {
        let own = name(path);
        let beside = theirs.iter().filter(|(other, _)| is_loaded_beside(&own, other));
        let files = beside.filter_map(|(_, file)| fs::read(file).ok());
        files.fold(text.clone(), |text, file| {
            with_labels_apart(&text, &String::from_utf8_lossy(&file))
        })
    };
    paths.iter().zip(texts).map(apart).collect()
}

fn write_all(paths: &[PathBuf], texts: Vec<String>, observer: &dyn Observer) -> Result<()> {
    let backups = backup::BackupSurvey::default();
    let write = |(path, text): (&PathBuf, String)| {
        let folder = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder).or_cannot("make", folder)?;
        write_among(path, text.as_bytes(), &backups, observer)
    };
    let writers = ThreadPoolBuilder::new().num_threads(WRITERS.min(paths.len())).build();
    writers.map_err(io::Error::other)?.install(|| paths.par_iter().zip(texts).try_for_each(write))
}
