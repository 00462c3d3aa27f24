//! What stats are looked for in: files, cards, packed saves, folders, RAM dumps, savestates and a
//! running PCSX2. Each is opened as a list of files.

mod image;
mod live;
mod read;
mod write;

pub use image::{Image, folder_name, is_save_folder, read_whole, slashed};
pub use write::Edit;

use crate::pcsx2::Pcsx2;
use anyhow::{Context, Result, bail};
use clap::Args;
use ps2cheat_engine::WRITABLE;
use ps2cheat_pine::Pine;
use ps2cheat_stat::checksum::folder_of;
use ps2cheat_stat::container::is_icon;
use ps2cheat_stat::{File, Origin, Search, Source};
use std::ops::Range;
use std::path::PathBuf;

/// How many files a message names.
const FILES_NAMED: usize = 20;

#[derive(Args)]
pub struct TargetArgs {
    /// A save in any format, memory card, folder, RAM dump or savestate. A path may lead on into a
    /// card, as in Mcd001.ps2/BASLUS-20062/data
    #[arg(value_name = "TARGET", conflicts_with = "pcsx2")]
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pcsx2: Pcsx2,
}

impl TargetArgs {
    /// What was named, if anything.
    pub fn source(&self) -> Option<Source> {
        self.pcsx2.slot().map(Source::Pcsx2).or(self.path.clone().map(Source::Path))
    }

    /// What was named, for a command that has no default.
    pub fn required(&self) -> Source {
        self.source()
            .unwrap_or_else(|| super::wrong_call("name a save or other target, or give --pcsx2"))
    }
}

/// An open target.
pub struct Target {
    pub origin: Origin,
    /// Those that were named, and then others of the same saves, which may hold their checksums.
    pub files: Vec<File>,
    /// How many were named.
    pub named: usize,
    /// Whether the user named a file itself, and not something that happens to hold only one.
    is_one_file: bool,
    store: Store,
}

enum Store {
    /// Where each of the files is.
    Disk(Vec<Home>),
    Savestate,
    Live(Pine),
}

#[derive(Clone, PartialEq, Eq)]
struct Home {
    path: PathBuf,
    /// The file's index in that container, unless it is all of `path`.
    member: Option<usize>,
}

impl Target {
    pub fn open(source: &Source) -> Result<Self> {
        Self::open_part(source, None)
    }

    /// Of a running game, only `wanted` is read, and the rest is left as zeros.
    pub fn open_part(source: &Source, wanted: Option<Vec<Range<usize>>>) -> Result<Self> {
        match source {
            Source::Pcsx2(slot) => live::open(*slot, wanted),
            Source::Path(path) => {
                read::open(path).with_context(|| format!("cannot read {}", path.display()))
            }
        }
    }

    /// Opens `source`, or else what `search` last looked at, and leaves the files that follow on
    /// from the search's. The result says where each of those is in [`Self::files`].
    pub fn follow(search: &Search, source: Option<Source>) -> Result<(Self, Vec<Option<usize>>)> {
        let source = source.unwrap_or(search.origin.source.clone());
        let wanted = matches!(source, Source::Pcsx2(_)).then(|| search.wanted());
        let target = Self::open_part(&source, wanted)?;
        let earlier = &search.origin;
        let later = &target.origin;
        match (earlier.is_memory, later.is_memory) {
            (true, false) => bail!("the search is of the console's memory, but this is a save"),
            (false, true) => bail!("the search is of a save, but this is the console's memory"),
            _ => {}
        }
        if ![&later.serial, ""].contains(&earlier.serial.as_str()) && !later.serial.is_empty() {
            bail!("the search is of {}, but this is {}", earlier.serial, later.serial);
        }
        let mut places: Vec<_> = search.files().map(|file| target.position(&file.name)).collect();
        if let [only] = &target.files[..target.named]
            && (target.is_one_file || target.may_stand_in(search))
            && places.iter().all(Option::is_none)
        {
            // A later save is often a copy under another name.
            let fits =
                |file: &File| search.files().len() == 1 || file.bytes.len() == only.bytes.len();
            if search.files().filter(|file| fits(file)).count() == 1 {
                places = search.files().map(|file| fits(file).then_some(0)).collect();
            }
        }
        if places.iter().all(Option::is_none) {
            bail!(
                "this has none of the files that hold candidates; name the one to compare:{}",
                target.listing()
            );
        }
        if places.iter().flatten().count() > target.named {
            bail!(
                "several files with candidates have this file's name; name their whole card or folder"
            );
        }
        Ok((target, places))
    }

    /// The file called `name`, or else the only one whose path ends as that does.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.files[..self.named].iter().position(|file| file.name == name).or_else(|| {
            let related = |index: &usize| {
                let own = &self.files[*index].name;
                ends_with_path(own, name) || ends_with_path(name, own)
            };
            let mut related = (0..self.named).filter(related);
            let first = related.next()?;
            related.next().is_none().then_some(first)
        })
    }

    /// Whether its only file may be a copy of what `search` has looked at: not if both are known to
    /// be of saves with different names.
    fn may_stand_in(&self, search: &Search) -> bool {
        self.files[0].folder().is_empty() || search.files().all(|file| file.folder().is_empty())
    }

    /// The indices of the save that `file` is in, with that first, and a copy of those files.
    pub fn save(&self, file: usize) -> (Vec<usize>, Vec<File>) {
        let indices = folder_of(&self.files, file);
        let files = indices.iter().map(|&index| self.files[index].clone()).collect();
        (indices, files)
    }

    /// The one file to work on: the one that the user named, or the one called `usual`. The only
    /// file of a card or a folder may be another game's, so it does not stand in for `usual`.
    pub fn single(&self, usual: Option<&str>) -> Result<usize> {
        let only = (self.is_one_file || self.named == 1 && usual.is_none()).then_some(0);
        let called = |usual| {
            let index = self.position(usual)?;
            // A bare name, which many games may have, must be in a folder of the right name.
            let is_bare = self.files[index].folder().is_empty();
            let is_in_place = match &self.origin.source {
                Source::Path(path) => {
                    ends_with_path(&slashed(&path.join(&self.files[index].name)), usual)
                }
                Source::Pcsx2(_) => false,
            };
            (!is_bare || is_in_place).then_some(index)
        };
        only.or_else(|| called(usual?)).with_context(|| match usual {
            Some(name) => {
                format!("the editor is for {name}; name that file, or a copy:{}", self.listing())
            }
            None => format!("this holds several files; name one of them:{}", self.listing()),
        })
    }

    /// As [`Self::single`], but of one save that has only one file beside its icons, that file.
    pub fn game_data(&self, usual: Option<&str>) -> Result<usize> {
        let files = &self.files[..self.named];
        let is_one_save = files.iter().all(|file| file.folder() == files[0].folder());
        match Vec::from_iter((0..self.named).filter(|&index| !is_icon(&files[index].name)))[..] {
            [only] if is_one_save => Ok(only),
            _ => self.single(usual),
        }
    }

    /// Completes a step of `search` that looked at this: it keeps the saves, to find their checksums
    /// by, and loses what lies in a running game's kernel.
    pub fn finish_step(&self, search: &mut Search) {
        search.remember(&self.files);
        if let start @ 1.. = self.writable().start {
            search.leave_out_before(start);
        }
    }

    /// Fails if nothing can be written.
    pub fn check_writable(&self) -> Result<()> {
        if matches!(self.store, Store::Savestate) {
            bail!("a savestate is only read; load it in PCSX2 and give --pcsx2 instead");
        }
        Ok(())
    }

    /// The offsets that may be written. A running game's kernel is left alone.
    pub fn writable(&self) -> Range<usize> {
        match self.store {
            Store::Live(_) => WRITABLE.start as usize..WRITABLE.end as usize,
            _ => 0..usize::MAX,
        }
    }

    /// Each file's path, on a line of its own.
    fn listing(&self) -> String {
        let Store::Disk(homes) = &self.store else { return String::new() };
        let line = |(file, home): (&File, &Home)| {
            let inner = home.member.and_then(|_| {
                let parts: Vec<_> = file.name.rsplitn(3, '/').collect();
                Some(format!("/{}/{}", parts.get(1).unwrap_or(&"."), parts.first()?))
            });
            format!("\n  {}{}", home.path.display(), inner.unwrap_or_default())
        };
        let more =
            self.named.checked_sub(FILES_NAMED + 1).map(|n| format!("\n  and {} more", n + 1));
        self.files
            .iter()
            .zip(homes)
            .take(FILES_NAMED.min(self.named))
            .map(line)
            .chain(more)
            .collect()
    }
}

pub fn ends_with_path(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}
