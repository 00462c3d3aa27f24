//! The one way out of the program, to files and to the terminal.
//!
//! A command either makes a result, with [`write_whole`], or changes files that it has read, with
//! [`commit`]. Neither loses anything of the user's.

mod change;
pub mod in_use;
mod kind;
mod terminal;
pub mod whole;

pub use change::{Change, Stale, commit, lock, until_fresh};
pub use terminal::{messages, print, print_lines, tell};

use crate::backup;
use anyhow::{Context, Result, ensure};
use kind::Kind;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

/// No result is larger.
const LARGEST_RESULT: u64 = 256 << 20;

/// Writes a result whole or not at all.
///
/// It takes the place of an earlier result of its kind, and of nothing else. Text and RAM dumps do
/// not show who made them, so those are backed up first. A pipe or a device is written to, since
/// replacing it would take it from every other program.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => return Ok(fs::write(path, bytes)?),
            Ok(old) if old.len() > 0 => make_way(path, bytes)?,
            _ => {}
        }
        Ok(whole::replace(path, bytes)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Makes sure that nothing is lost when `result` replaces the file at `path`.
fn make_way(path: &Path, result: &[u8]) -> Result<()> {
    whole::check_writable(path)?;
    let file = fs::File::open(path)?;
    let advice = "so it is left as it is; choose another name, or delete it first";
    ensure!(file.metadata()?.len() <= LARGEST_RESULT, "it is not an earlier result, {advice}");
    let mut old = Vec::new();
    file.take(LARGEST_RESULT).read_to_end(&mut old)?;
    if old == result {
        return Ok(());
    }
    let found = Kind::of(&old);
    let wanted = Kind::of(result);
    ensure!(found == wanted, "it is {found} and not {wanted}, {advice}");
    if !found.is_only_made_here() && backup::latest_holding(path, &old)?.is_none() {
        let backup = backup::keep(path, &old)?;
        eprintln!("the earlier {} is now {}", path.display(), backup.display());
    }
    Ok(())
}

/// Fails if `output` is the file `input`.
pub fn refuse_to_overwrite(input: &Path, output: &Path) -> Result<()> {
    ensure!(
        !is_same_file(input, output),
        "{} is the input; name another file to write",
        input.display()
    );
    Ok(())
}

/// Fails if writing `output` would destroy an input. A blob or a menu in an input folder is
/// taken for an earlier result.
pub fn protect_inputs(inputs: &[PathBuf], output: &Path) -> Result<()> {
    let Some(target) = fs::canonicalize(output).ok().filter(|target| target.is_file()) else {
        return Ok(());
    };
    let mut head = [0; 8];
    let is_read = fs::File::open(&target).and_then(|mut file| file.read_exact(&mut head)).is_ok();
    let is_result = is_read && (ps2cheat_blob::is_blob(&head) || head.starts_with(kind::ELF));
    let mut inputs = inputs.iter().filter_map(|input| fs::canonicalize(input).ok());
    ensure!(
        !inputs
            .any(|input| is_same_file(&input, &target) || target.starts_with(input) && !is_result),
        "{} is also an input; choose another output file",
        output.display()
    );
    Ok(())
}

/// Whether two paths lead to one file, through links of either sort.
fn is_same_file(one: &Path, other: &Path) -> bool {
    // Opening a pipe would wait for its other end.
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}
