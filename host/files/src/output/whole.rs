//! Putting new contents in a file's place, with its permissions, owner and links.

use super::outside;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::NamedTempFile;

/// Fails if `path` is something that must not be replaced.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a plain file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        _ => Ok(()),
    }
}

/// Where `path` leads, whether or not there is a file yet.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let whole = std::path::absolute(path)?;
        Ok(fs::read_link(&whole).map_or(whole.clone(), |to| whole.with_file_name(to)))
    })
}

/// The folder that has the name `path` in it, however that is spelled.
pub(super) fn folder_of(path: &Path) -> io::Result<PathBuf> {
    resolved(&path.with_file_name("."))
}

/// Gives `path` the contents `bytes`, whatever it has now.
///
/// A new file is renamed over it. Where that would part it from its other names or from its owner,
/// it is written in place, while the new file waits beside it in case that is cut short.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Replacement::prepare(path, bytes)?.finish()
}

/// New contents for a file, which are on disk beside it. Putting them in place needs no more room.
pub(super) struct Replacement<'a> {
    target: PathBuf,
    bytes: &'a [u8],
    staged: NamedTempFile,
    is_in_place: bool,
}

impl<'a> Replacement<'a> {
    pub fn prepare(path: &Path, bytes: &'a [u8]) -> io::Result<Self> {
        check_writable(path)?;
        let target = resolved(path)?;
        let old = fs::metadata(&target).ok();
        let staged = stage(target.parent().unwrap_or(&target), bytes, old.as_ref())?;
        let is_in_place = match &old {
            Some(old) => !can_stand_in(staged.as_file(), &target, old)?,
            None => false,
        };
        Ok(Self { target, bytes, staged, is_in_place })
    }

    pub fn finish(self) -> io::Result<()> {
        if !self.is_in_place {
            return rename(self.staged, &self.target);
        }
        let mut file = File::options().write(true).open(&self.target)?;
        file.write_all(self.bytes)?;
        file.set_len(self.bytes.len() as u64)?;
        file.sync_all()
    }
}

/// Makes the file `path`, which nothing uses yet, and waits until `bytes` are on disk.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(file)
}

/// Puts `staged` in the place of `target`. Windows refuses that while anyone reads the file, as another
/// command or a virus scanner does for a moment.
fn rename(mut staged: NamedTempFile, target: &Path) -> io::Result<()> {
    const PAUSE: Duration = Duration::from_millis(20);
    let retries = if cfg!(windows) { 100 } else { 0 };
    for _ in 0..retries {
        staged = match staged.persist(target) {
            Ok(_) => return Ok(()),
            Err(refusal) if refusal.error.kind() == io::ErrorKind::PermissionDenied => refusal.file,
            Err(refusal) => return Err(refusal.error),
        };
        std::thread::sleep(PAUSE);
    }
    staged.persist(target)?;
    Ok(())
}

/// A hidden file that can be renamed into `folder`. It has all of `bytes` on disk, and belongs to whom
/// `model` does.
pub fn stage(folder: &Path, bytes: &[u8], model: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let mut file = outside::temporary(folder, |builder, place| {
        builder.make_in(place, |path| File::create_new(path))
    })?;
    if let Some(model) = model {
        // Only root may give a file away, so this can fail.
        #[cfg(unix)]
        let _ = {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(file.as_file(), Some(model.uid()), Some(model.gid()))
        };
        file.as_file().set_permissions(model.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Whether renaming `new` over the `old` file would change nothing but the contents.
#[cfg(unix)]
fn can_stand_in(new: &File, _: &Path, old: &Metadata) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let new = new.metadata()?;
    Ok(old.nlink() == 1 && new.uid() == old.uid() && new.gid() == old.gid())
}

/// Whether renaming a file over `target` would leave it all its names.
#[cfg(windows)]
fn can_stand_in(_: &File, target: &Path, _: &Metadata) -> io::Result<bool> {
    Ok(winapi_util::file::information(File::open(target)?)?.number_of_links() == 1)
}

/// A browser has no files to replace.
#[cfg(not(any(unix, windows)))]
fn can_stand_in(_: &File, _: &Path, _: &Metadata) -> io::Result<bool> {
    Err(io::ErrorKind::Unsupported.into())
}
