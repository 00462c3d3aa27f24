//! Opening what a path names.

use super::image::{DiskFile, check_size, read_whole};
use super::{FileHome, StatTarget, Store, ends_with_path, live};
use crate::{PagedBytes, Result, SearchOrigin, SearchedFile, TargetError, TargetSource};
use ps2cheat_engine::RAM_SIZE;
use ps2cheat_files::output::{in_use, undo_interrupted};
use ps2cheat_files::saves::{folder_name, is_save_folder, slashed};
use ps2cheat_files::{Disk, Drive, Observer, Tone, Unreachable, ensure};
use ps2cheat_list::Serial;
use ps2cheat_saves::folder_card::{PCSX2_PREFIX, SUPERBLOCK};
use ps2cheat_saves::{ContainedFile, Damage, ForeignFile, card, savestate};
use std::collections::HashSet;
use std::ffi::OsStr;
use std::fmt::Display;
use std::fs;
use std::path::Path;

/// The most files in a folder.
const FILE_COUNT_LIMIT: usize = 20_000;
/// What every file of RAM is called, so that any two can be compared.
pub const MEMORY: &str = "memory";

type HomedFiles = Vec<(SearchedFile, FileHome)>;

pub fn open(path: &Path, observer: &dyn Observer) -> Result<StatTarget> {
    let mut origin = SearchOrigin::new(TargetSource::Path(std::path::absolute(path)?));
    if path.is_dir() {
        let found = folder(path, observer)?;
        let is_unformatted =
            fs::read(path.join(SUPERBLOCK)).is_ok_and(|start| !card::is_formatted(&start));
        ensure!(!found.is_empty() || !is_unformatted, Damage::Unformatted);
        return on_disk(origin, found, Vec::new(), false);
    }
    if path.is_file() {
        undo_interrupted(path.parent().unwrap_or(path), observer)?;
    }
    let image = DiskFile::open(path, observer)?;
    if image.container.is_some() {
        let (named, beside) = members(&image, "", observer)?;
        let is_one_file =
            matches!(&named[..], [(only, _)] if ends_with_path(&only.name, &image.inner));
        return on_disk(origin, named, beside, is_one_file && !image.inner.is_empty());
    }
    let DiskFile { path: outer, inner, bytes, .. } = image;
    if !inner.is_empty() {
        let name = name_of(&outer);
        let foreign = ForeignFile::of(&bytes).map(|what| TargetError::Foreign { name, what });
        return Err(foreign.unwrap_or(TargetError::NoContainer(outer)).into());
    }
    if let Some(memory) = savestate::memory(&bytes) {
        return savestate(origin, &name_of(path), memory?);
    }
    ensure!(!is_savestate(path), TargetError::BrokenSavestate);
    origin.is_memory = bytes.len() == RAM_SIZE as usize;
    let parent = path.parent().unwrap_or(path);
    let mut beside = Vec::new();
    let name = if origin.is_memory {
        MEMORY.into()
    } else if is_save_folder(parent) {
        // A folder that is past the limits is no save, whatever has strayed into it.
        beside = folder(&parent.join("."), observer).unwrap_or_default();
        format!("{}/{}", folder_name(parent), name_of(path))
    } else {
        name_of(path)
    };
    beside.retain(|(file, _)| file.name != name);
    on_disk(
        origin,
        vec![(SearchedFile { name, bytes }, FileHome { path: path.into(), member: None })],
        beside,
        true,
    )
}

pub fn held(name: &Path, bytes: PagedBytes, observer: &dyn Observer) -> Result<StatTarget> {
    let image = DiskFile::of(name, String::new(), bytes, observer)?;
    let is_one_file = image.container.is_none();
    let found = contents(&image, &name_of(name), "", observer)?;
    ensure!(!found.is_empty(), TargetError::Empty);
    let named = found.len();
    let (files, homes) = found.into_iter().unzip();
    let origin = SearchOrigin::new(TargetSource::Path(name.into()));
    Ok(StatTarget { origin, files, named, is_one_file, store: Store::Held(homes, image.bytes) })
}

/// The files of a container, with `prefix` before their names; or else the image itself, as `name`.
fn contents(
    image: &DiskFile,
    name: &str,
    prefix: &str,
    observer: &dyn Observer,
) -> Result<HomedFiles> {
    if image.container.is_some() {
        return Ok(members(image, prefix, observer)?.0);
    }
    let file = SearchedFile { name: name.into(), bytes: image.bytes.clone() };
    Ok(vec![(file, FileHome { path: image.path.clone(), member: None })])
}

/// PCSX2 gives a savestate the `name` of its game, as in `SLUS-20062 (5E115FB6).01.p2s`.
fn savestate(mut origin: SearchOrigin, name: &str, mut memory: Vec<u8>) -> Result<StatTarget> {
    memory.truncate(RAM_SIZE as usize);
    let serial = name.split(' ').next().and_then(Serial::parse);
    let checksum =
        name.rsplit_once('(').and_then(|(_, rest)| u32::from_str_radix(rest.get(..8)?, 16).ok());
    origin.is_memory = true;
    origin.serial = serial.map(|serial| serial.to_string()).unwrap_or_default();
    origin.checksum = checksum.and_then(|checksum| live::game_checksum(checksum, "?", &memory));
    let files = vec![SearchedFile { name: MEMORY.into(), bytes: memory.into() }];
    Ok(StatTarget { origin, files, named: 1, is_one_file: true, store: Store::Savestate })
}

fn on_disk(
    origin: SearchOrigin,
    named: HomedFiles,
    beside: HomedFiles,
    is_one_file: bool,
) -> Result<StatTarget> {
    ensure!(!named.is_empty(), TargetError::Empty);
    let count = named.len();
    let (files, homes) = named.into_iter().chain(beside).unzip();
    Ok(StatTarget { origin, files, named: count, is_one_file, store: Store::Disk(homes) })
}

/// The files of a container that its path names, with `prefix` before their names, and the others
/// of the same saves.
fn members(
    image: &DiskFile,
    prefix: &str,
    observer: &dyn Observer,
) -> Result<(HomedFiles, HomedFiles)> {
    let DiskFile { path, inner, bytes, container } = image;
    let members = container.ok_or_else(|| TargetError::NoContainer(path.clone()))?.unpack(bytes)?;
    let names = Vec::from_iter(members.iter().map(|member| &*member.name)).join("\n  ");
    let mut named = Vec::new();
    let mut beside = Vec::new();
    for (index, ContainedFile { name, contents }) in members.into_iter().enumerate() {
        let is_it = ends_with_path(&name, inner);
        let is_named = is_it || inner.is_empty() || name.starts_with(&format!("{inner}/"));
        match contents {
            Ok(bytes) => {
                let file = SearchedFile { name: format!("{prefix}{name}"), bytes: bytes.into() };
                let list = if is_named { &mut named } else { &mut beside };
                list.push((file, FileHome { path: path.clone(), member: Some(index) }));
            }
            Err(damage) if is_it => return Err(damage.into()),
            Err(damage) if is_named => left_out(format!("{prefix}{name}"), damage, observer),
            Err(_) => {}
        }
    }
    ensure!(
        inner.is_empty() || !named.is_empty(),
        TargetError::NoMember { path: path.clone(), inner: inner.clone(), names }
    );
    beside.retain(|(other, _)| named.iter().any(|(file, _)| file.folder() == other.folder()));
    Ok((named, beside))
}

impl StatTarget {
    /// Makes sure that the file `name` of the same save as `file` is among [`Self::files`].
    pub(crate) fn add_neighbour(&mut self, file: usize, name: &str) -> Result<()> {
        let wanted = format!("{}{name}", self.files[file].folder());
        if self.files.iter().any(|file| file.name == wanted) {
            return Ok(());
        }
        let missing = || TargetError::NoNeighbour(name.into());
        let Store::Disk(homes) = &mut self.store else { return Err(missing().into()) };
        ensure!(homes[file].member.is_none(), missing());
        let path = homes[file].path.with_file_name(name);
        self.files
            .push(SearchedFile { name: wanted, bytes: read_whole(&path).map_err(|_| missing())? });
        homes.push(FileHome { path, member: None });
        Ok(())
    }
}

/// Every file below `root`, and every file of the cards and packed saves among them.
fn folder(root: &Path, observer: &dyn Observer) -> Result<HomedFiles> {
    let within = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    let mut paths = Vec::new();
    let mut total = 0;
    for found in Disk.files_below(root) {
        match found {
            Ok(path) if within(&path).iter().any(is_pcsx2s_own) => {}
            Ok(path) => {
                total += fs::metadata(&path)?.len();
                check_size(total)?;
                ensure!(
                    paths.len() < FILE_COUNT_LIMIT,
                    TargetError::TooManyFiles(FILE_COUNT_LIMIT)
                );
                paths.push(path);
            }
            Err(Unreachable { path, error }) => left_out(path.display(), error, observer),
        }
    }
    for parent in paths.iter().filter_map(|path| path.parent()).collect::<HashSet<_>>() {
        undo_interrupted(parent, observer)?;
    }
    let prefix =
        if is_save_folder(root) { format!("{}/", folder_name(root)) } else { String::new() };
    let mut found = Vec::new();
    // A card is read from its working copy, which is not a card of its own.
    let copies: HashSet<_> = paths.iter().filter_map(|path| in_use::working_copy(path)).collect();
    for path in paths.into_iter().filter(|path| !copies.contains(path)) {
        let name = format!("{prefix}{}", slashed(&within(&path)));
        let open = || {
            ensure!(!is_savestate(&path), TargetError::SavestateInFolder);
            contents(&DiskFile::open(&path, observer)?, &name, &format!("{name}/"), observer)
        };
        match open() {
            Ok(files) => found.extend(files),
            Err(error) => left_out(&name, error, observer),
        }
    }
    Ok(found)
}

fn left_out(what: impl Display, why: impl Display, observer: &dyn Observer) {
    observer.tell(Tone::Warning, &format!("{what} is left out: {why}"));
}

/// Whether a file or a folder is PCSX2's bookkeeping in a folder card.
fn is_pcsx2s_own(name: &OsStr) -> bool {
    name.to_string_lossy().starts_with(PCSX2_PREFIX)
}

fn is_savestate(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("p2s"))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
