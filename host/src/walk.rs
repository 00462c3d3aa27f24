//! The one walk through a folder, for lists and for saves.

use ps2cheat_compiler::is_clutter;
use std::io;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Something in a folder that cannot be reached, such as a link to nothing.
pub struct Unreachable {
    pub path: PathBuf,
    pub error: io::Error,
}

/// Every file below `root` in order of name, through links, but for hidden ones and backups. What
/// cannot be reached costs nothing else.
pub fn files_below(root: &Path) -> impl Iterator<Item = Result<PathBuf, Unreachable>> {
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
