//! Whether PCSX2 has a card open.
//!
//! It would go on using the old file after that was replaced, and so lose every later save. Windows
//! refuses to replace such a file by itself.

use std::path::Path;

/// The id of a process that has `path` open.
#[cfg(target_os = "linux")]
pub fn holder(path: &Path) -> Option<String> {
    use std::fs;
    let path = fs::canonicalize(path).ok()?;
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).ok().map(|file| (file.dev(), file.ino()))
    };
    // In a Flatpak the same file can have another path, but it keeps its name.
    let is_it = |link: &Path| {
        fs::read_link(link).is_ok_and(|to| to.file_name() == path.file_name())
            && identity(link) == identity(&path)
    };
    let holds = |process: &fs::DirEntry| {
        fs::read_dir(process.path().join("fd"))
            .is_ok_and(|open| open.flatten().any(|link| is_it(&link.path())))
    };
    fs::read_dir("/proc").ok()?.flatten().find(holds)?.file_name().into_string().ok()
}

/// The id of a process that has `path` open.
#[cfg(not(target_os = "linux"))]
pub fn holder(path: &Path) -> Option<String> {
    let path = cfg!(unix).then_some(path)?;
    let listed = std::process::Command::new("lsof").args(["-t", "--"]).arg(path).output().ok()?;
    String::from_utf8_lossy(&listed.stdout).lines().next().map(String::from)
}
