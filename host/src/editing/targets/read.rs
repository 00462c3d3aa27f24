//! Opening what a path names.

use super::{Home, Store, Target, ends_with_path};
use crate::output::in_use;
use crate::walk::{Unreachable, files_below};
use anyhow::{Result, ensure};
use ps2cheat_blob::Serial;
use ps2cheat_engine::RAM_SIZE;
use ps2cheat_stat::container::{self, Member, savestate};
use ps2cheat_stat::{Bytes, File, Origin, Source};
use std::ffi::OsStr;
use std::fs;
use std::io::{Read, Seek, SeekFrom};
use std::mem::take;
use std::path::Path;
use std::thread;

/// The most that a file, or all the files of a folder, may hold.
const LIMIT: u64 = 256 << 20;
/// The most files in a folder.
const FILE_COUNT_LIMIT: usize = 20_000;
/// What every file of RAM is called, so that any two can be compared.
pub const MEMORY: &str = "memory";

/// A file's contents, unless it is too large.
pub fn read_whole(path: &Path) -> Result<Bytes> {
    let mut file = fs::File::open(path)?;
    let length = file.metadata()?.len();
    check_size(length)?;
    let mut bytes = Bytes::zeroed(length as usize);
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
    ensure!(file.read(&mut [0])? == 0, "it is still being written, or is not a plain file");
    Ok(bytes)
}

/// The same, but of a card that PCSX2 is running from a copy, the copy: the game saves there.
fn read_latest(path: &Path) -> Result<Bytes> {
    let copy = in_use::working_copy(path).filter(|copy| in_use::is_open(copy));
    read_whole(copy.as_deref().unwrap_or(path))
}

fn check_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= LIMIT, "it is larger than the limit of {} MB", LIMIT >> 20);
    Ok(())
}

pub fn open(path: &Path) -> Result<Target> {
    let source = Source::Path(std::path::absolute(path)?);
    let mut origin =
        Origin { source, is_memory: false, serial: String::new(), title: String::new() };
    if path.is_dir() {
        return on_disk(origin, folder(path)?);
    }
    let outer = path.ancestors().find(|outer| outer.is_file()).unwrap_or(path);
    let bytes = read_latest(outer)?;
    let inner = slashed(path.strip_prefix(outer)?);
    if let Some(found) = members(outer, &bytes, "", &inner)? {
        return on_disk(origin, found);
    }
    ensure!(inner.is_empty(), "{} is not a memory card or a .psu", outer.display());
    if let Some(memory) = savestate::memory(&bytes) {
        let mut bytes = memory?;
        bytes.truncate(RAM_SIZE as usize);
        // PCSX2 names a savestate after its disc, as in `SLUS-20062 (5E115FB6).01.p2s`.
        let serial = name_of(path).split(' ').next().and_then(Serial::parse);
        origin.is_memory = true;
        origin.serial = serial.map(|s| s.to_string()).unwrap_or_default();
        return Ok(Target {
            origin,
            files: vec![File { name: MEMORY.into(), bytes: bytes.into() }],
            store: Store::Savestate,
        });
    }
    ensure!(!is_savestate(path), "it is not a whole savestate of PCSX2's");
    origin.is_memory = bytes.len() == RAM_SIZE as usize;
    let name = if origin.is_memory { MEMORY.into() } else { name_of(path) };
    on_disk(origin, vec![(File { name, bytes }, Home { path: path.into(), member: None })])
}

fn on_disk(origin: Origin, found: Vec<(File, Home)>) -> Result<Target> {
    ensure!(!found.is_empty(), "it holds no files");
    let (files, homes) = found.into_iter().unzip();
    Ok(Target { origin, files, store: Store::Disk(homes) })
}

/// The files of a card or `.psu` that are or lie in `inner`, with `prefix` before their names.
fn members(
    path: &Path,
    image: &[u8],
    prefix: &str,
    inner: &str,
) -> Result<Option<Vec<(File, Home)>>> {
    let Some(format) = container::recognise(image) else { return Ok(None) };
    let mut members = format.unpack(image)?;
    let mut found = Vec::new();
    for (index, Member { name, contents }) in members.iter_mut().enumerate() {
        let is_named = ends_with_path(name, inner);
        if !inner.is_empty() && !is_named && !name.starts_with(&format!("{inner}/")) {
            continue;
        }
        match contents {
            Ok(bytes) => {
                let file = File { name: format!("{prefix}{name}"), bytes: take(bytes).into() };
                found.push((file, Home { path: path.into(), member: Some(index) }));
            }
            Err(damage) if is_named => return Err(damage.clone().into()),
            Err(damage) => eprintln!("warning: {prefix}{name} is left out: {damage}"),
        }
    }
    let names = || Vec::from_iter(members.iter().map(|member| &*member.name)).join("\n  ");
    ensure!(
        inner.is_empty() || !found.is_empty(),
        "{} has no {inner}; it holds:\n  {}",
        path.display(),
        names()
    );
    Ok(Some(found))
}

/// Every file below `root`, and every file of the cards and `.psu` saves among them.
fn folder(root: &Path) -> Result<Vec<(File, Home)>> {
    let mut paths = Vec::new();
    let mut total = 0;
    for found in files_below(root) {
        match found {
            Ok(path) if path.strip_prefix(root)?.iter().any(is_pcsx2s_own) => {}
            Ok(path) => {
                total += fs::metadata(&path)?.len();
                check_size(total)?;
                ensure!(
                    paths.len() < FILE_COUNT_LIMIT,
                    "it has more than the limit of {FILE_COUNT_LIMIT} files"
                );
                paths.push(path);
            }
            Err(Unreachable { path, error }) => {
                eprintln!("warning: {} is left out: {error}", path.display());
            }
        }
    }
    let mut found = Vec::new();
    for path in paths {
        let name = slashed(path.strip_prefix(root)?);
        let open = || {
            ensure!(!is_savestate(&path), "a savestate is searched on its own");
            let bytes = read_latest(&path)?;
            let inside = members(&path, &bytes, &format!("{name}/"), "")?;
            let whole =
                (File { name: name.clone(), bytes }, Home { path: path.clone(), member: None });
            Ok(inside.unwrap_or(vec![whole]))
        };
        match open() {
            Ok(files) => found.extend(files),
            Err(error) => eprintln!("warning: {name} is left out: {error}"),
        }
    }
    Ok(found)
}

/// Whether a file or a folder is PCSX2's bookkeeping in a folder card.
fn is_pcsx2s_own(name: &OsStr) -> bool {
    name.to_string_lossy().starts_with(in_use::PCSX2_PREFIX)
}

fn is_savestate(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("p2s"))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn slashed(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")
}
