//! Where files are read from, and the one walk through a folder.

use ps2cheat_compiler::is_clutter;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Something in a folder that cannot be reached, such as a link to nothing.
pub struct Unreachable {
    /// Where it is.
    pub path: PathBuf,
    /// Why not.
    pub error: io::Error,
}

/// Files to read: those of the PC, or those that a browser has been given.
pub trait Drive: Sync {
    /// An open file.
    type File: Read + Seek;

    /// Opens a file, and gives its size. That of a pipe is zero.
    fn open(&self, path: &Path) -> io::Result<(Self::File, u64)>;

    /// Whether `path` names a folder.
    fn is_folder(&self, path: &Path) -> bool;

    /// Every file below `root` in order of name, but for hidden ones and backups.
    fn files_below(&self, root: &Path) -> impl Iterator<Item = Result<PathBuf, Unreachable>>;

    /// The files that are in `folder` itself.
    fn files_in(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;
}

/// The first `limit` bytes of a file, or all that it has.
pub fn start_of(drive: &impl Drive, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    drive.open(path)?.0.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The PC's own files.
pub struct Disk;

impl Drive for Disk {
    type File = File;

    fn open(&self, path: &Path) -> io::Result<(File, u64)> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Ok((file, size))
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn files_below(&self, root: &Path) -> impl Iterator<Item = Result<PathBuf, Unreachable>> {
        files_below(root)
    }

    fn files_in(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let entries = folder.join(".").read_dir()?.flatten();
        Ok(entries.map(|entry| folder.join(entry.file_name())).collect())
    }
}

/// Every file below `root` in order of name, through links, but for hidden ones and backups. What
/// cannot be reached costs nothing else.
fn files_below(root: &Path) -> impl Iterator<Item = Result<PathBuf, Unreachable>> {
    let is_wanted = move |path: &Path| {
        path == root || !is_clutter(&path.file_name().unwrap_or_default().to_string_lossy())
    };
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(move |entry| is_wanted(entry.path())).filter_map(move |entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
        Err(error) => {
            let path = error.path().unwrap_or(root).to_owned();
            // A link to a folder above has no such error, and leads to nothing new.
            let error = error.into_io_error()?;
            is_wanted(&path).then_some(Err(Unreachable { path, error }))
        }
    })
}
