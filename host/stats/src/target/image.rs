//! Reading one file from disk, which may be a container.

use crate::{PagedBytes, Result, TargetError};
use ps2cheat_engine::RAM_SIZE;
use ps2cheat_files::saves::{InnerPath, container_of};
use ps2cheat_files::{Observer, ensure};
use ps2cheat_saves::Container;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::{fs, thread};

/// The most that a file, or all the files of a folder, may hold.
const LIMIT: u64 = 256 << 20;

/// The file that a path names, or leads on into.
pub struct DiskFile {
    /// The file on disk.
    pub path: PathBuf,
    /// The rest of the path, with `/` between its parts.
    pub inner: String,
    /// Its contents.
    pub bytes: PagedBytes,
    /// What sort of card or packed save it is, if it is one.
    pub container: Option<Container>,
}

impl DiskFile {
    /// Reads the file that `whole` names or starts with.
    pub fn open(whole: &Path, observer: &dyn Observer) -> Result<Self> {
        let parts = InnerPath::of(whole);
        let bytes = read_whole(&parts.latest())?;
        Self::of(parts.file, parts.inner, bytes, observer)
    }

    pub(super) fn of(
        path: &Path,
        inner: String,
        bytes: PagedBytes,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let container = container_of(path, &bytes, observer)?;
        Ok(Self { path: path.into(), inner, bytes, container })
    }
}

/// A file's contents, unless it is too large.
pub fn read_whole(path: &Path) -> Result<PagedBytes> {
    let mut file = fs::File::open(path)?;
    let length = file.metadata()?.len();
    check_size(length)?;
    let mut bytes = PagedBytes::zeroed(length as usize);
    // Two cores copy a RAM dump in half the time.
    let middle = if length < RAM_SIZE.into() { 0 } else { length / 2 };
    let (first, second) = bytes.split_at_mut(middle as usize);
    thread::scope(|scope| {
        let helper = (middle > 0).then(|| scope.spawn(|| fs::File::open(path)?.read_exact(first)));
        if helper.is_some() {
            file.seek(SeekFrom::Start(middle))?;
        }
        file.read_exact(second)?;
        helper.map_or(Ok(()), |helper| helper.join().expect("reading does not panic"))
    })?;
    ensure!(file.read(&mut [0])? == 0, TargetError::Growing);
    Ok(bytes)
}

pub fn check_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= LIMIT, TargetError::TooLarge(LIMIT));
    Ok(())
}
