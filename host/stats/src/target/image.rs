//! Reading one file from disk, which may be a container.

use crate::{PagedBytes, Result, TargetError};
use ps2cheat_engine::RAM_SIZE;
use ps2cheat_files::output::in_use;
use ps2cheat_files::{Observer, Tone, ensure};
use ps2cheat_saves::{Container, SaveFormat};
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
        let path = whole.ancestors().find(|outer| outer.is_file()).unwrap_or(whole);
        let inner = slashed(whole.strip_prefix(path).unwrap_or(whole));
        // While PCSX2 runs a card from a copy, the game saves there.
        let copy = in_use::working_copy(path).filter(|copy| in_use::is_open(copy));
        let bytes = read_whole(copy.as_deref().unwrap_or(path))?;
        Self::of(path, inner, bytes, observer)
    }

    pub(super) fn of(
        path: &Path,
        inner: String,
        bytes: PagedBytes,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let container = ps2cheat_saves::recognise(&bytes);
        match (container, format_for(path)) {
            (Some(container), _) if !container.is_sealed(&bytes) => {
                let warning = format!(
                    "the sum or signature of {} is wrong, so it is damaged or was edited by hand",
                    path.display()
                );
                observer.tell(Tone::Warning, &warning);
            }
            // A game may call its own files what it likes.
            (None, Some(format)) if !path.parent().is_some_and(is_save_folder) => {
                return Err(TargetError::NotOfFormat(format).into());
            }
            _ => {}
        }
        Ok(Self { path: path.into(), inner, bytes, container })
    }
}

/// The format that the name of `path` promises.
pub fn format_for(path: &Path) -> Option<SaveFormat> {
    SaveFormat::with_suffix(path.extension()?.to_str()?)
}

/// Whether `folder` holds the files of one save.
pub fn is_save_folder(folder: &Path) -> bool {
    let folder = folder.join(".");
    folder.join("icon.sys").is_file()
        || folder.join("..").join(ps2cheat_saves::folder_card::SUPERBLOCK).is_file()
}

/// The name of `folder`, even if it is given as `.`.
pub fn folder_name(folder: &Path) -> String {
    let whole = fs::canonicalize(folder.join(".")).unwrap_or_default();
    whole.file_name().unwrap_or_default().to_string_lossy().into()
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

/// A relative path, with `/` between its parts.
pub fn slashed(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")
}
