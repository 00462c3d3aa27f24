//! Whether PCSX2 is using a memory card.
//!
//! It keeps a card's file open, or on a folder card each file of the running game. It would go on
//! with the old file after that was replaced, and so lose every later save. A `.bin` or `.mc2` card
//! it copies to `NAME.binx` or `NAME.mc2x`, and copies back over the card when it shuts down.

use super::OutputError;
use crate::Result;
use ps2cheat_saves::folder_card::SUPERBLOCK;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The folder card that `path` is, or lies in.
pub fn folder_card_of(path: &Path) -> Option<PathBuf> {
    let whole = super::whole::resolved(path).ok()?;
    whole.ancestors().find(|folder| folder.join(SUPERBLOCK).is_file()).map(PathBuf::from)
}

/// The copy that PCSX2 has made of the card `path` to work on, if there is one.
pub fn working_copy(path: &Path) -> Option<PathBuf> {
    let copy_of = |card: &Path| {
        let suffix =
            card.extension()?.to_str().filter(|suffix| matches!(*suffix, "bin" | "mc2"))?;
        Some(card.with_extension(format!("{suffix}x"))).filter(|copy| copy.is_file())
    };
    copy_of(path).or_else(|| copy_of(&fs::canonicalize(path).ok()?))
}

/// Whether another program has `path` open.
pub fn is_open(path: &Path) -> bool {
    holder(&[path.into()]).is_some()
}

/// Fails if `path`, which holds `contents`, is or lies in a card that is in use.
pub fn check(path: &Path, contents: &[u8]) -> Result<()> {
    let files = if let Some(card) = folder_card_of(path) {
        let found = WalkDir::new(card).follow_links(true).into_iter().flatten();
        found.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
    } else if ps2cheat_saves::is_card(contents) {
        Vec::from_iter(working_copy(path).into_iter().chain([path.into()]))
    } else {
        return Ok(());
    };
    if let Some(holder) = holder(&files) {
        return Err(OutputError::InUse { holder }.into());
    }
    if let Some(copy) = working_copy(path) {
        return Err(OutputError::WorkingCopy(copy).into());
    }
    Ok(())
}

/// A process that has one of `files` open.
#[cfg(target_os = "linux")]
fn holder(files: &[PathBuf]) -> Option<String> {
    use std::collections::HashSet;
    use std::os::unix::fs::MetadataExt;
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    // In a Flatpak or through a hard link, the same file has another path.
    let wanted: HashSet<_> = files.iter().filter_map(|file| identity(file)).collect();
    let is_wanted = |link: &Path| identity(link).is_some_and(|found| wanted.contains(&found));
    let own_name = fs::read("/proc/self/comm").ok();
    let holds = |process: &fs::DirEntry| {
        // Another of our commands only reads the card, or waits for its turn.
        fs::read(process.path().join("comm")).ok() != own_name
            && fs::read_dir(process.path().join("fd"))
                .is_ok_and(|open| open.flatten().any(|link| is_wanted(&link.path())))
    };
    let process = fs::read_dir("/proc").ok()?.flatten().find(holds)?;
    Some(format!("process {}", process.file_name().display()))
}

/// A process that has one of `files` open.
#[cfg(not(any(windows, target_os = "linux")))]
fn holder(files: &[PathBuf]) -> Option<String> {
    let mut lsof = std::process::Command::new("lsof");
    let listed = lsof.args(["-t", "-c", "^ps2cheat", "--"]).args(files).output().ok()?;
    Some(format!("process {}", String::from_utf8_lossy(&listed.stdout).lines().next()?))
}

/// Whoever has one of `files` open for writing. Windows does not say who that is.
#[cfg(windows)]
fn holder(files: &[PathBuf]) -> Option<String> {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ_AND_DELETE: u32 = 0x1 | 0x4;
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |file: &PathBuf| {
        let opened = fs::File::options().read(true).share_mode(SHARE_READ_AND_DELETE).open(file);
        opened.is_err_and(|error| error.raw_os_error() == Some(SHARING_VIOLATION))
    };
    files.iter().any(is_held).then(|| "another program".into())
}
