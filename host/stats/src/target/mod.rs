//! What stats are looked for in: files, cards, packed saves, folders, RAM dumps, savestates and a
//! running PCSX2. Each is opened as a list of files.

mod choice;
mod image;
mod live;
mod read;
mod write;

pub use image::read_whole;
pub use write::Edit;

use crate::checksum::folder_of;
use crate::error::Explain;
use crate::{
    PagedBytes, Result, Search, SearchError, SearchOrigin, SearchedFile, TargetError, TargetSource,
};
use ps2cheat_engine::WRITABLE;
use ps2cheat_files::output::Lineage;
use ps2cheat_files::{Observer, ensure};
use ps2cheat_pine::Pine;
use ps2cheat_saves::is_icon;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// How many files a message names.
const FILES_NAMED: usize = 20;

/// An open target.
pub struct StatTarget {
    /// Where it is, and what is known of its game.
    pub origin: SearchOrigin,
    /// Those that were named, and then others of the same saves, which may hold their checksums.
    pub files: Vec<SearchedFile>,
    /// How many were named.
    pub named: usize,
    /// Whether the user named a file itself, and not something that happens to hold only one.
    is_one_file: bool,
    store: Store,
}

enum Store {
    /// Where each of the files is.
    Disk(Vec<FileHome>),
    /// As `Disk`, but all in these bytes, which are never written anywhere.
    Held(Vec<FileHome>, PagedBytes),
    Savestate,
    Live(Pine),
}

#[derive(Clone, PartialEq, Eq)]
struct FileHome {
    path: PathBuf,
    /// The file's index in that container, unless it is all of `path`.
    member: Option<usize>,
}

impl StatTarget {
    /// Reads all of `source`.
    pub fn open(source: &TargetSource, observer: &dyn Observer) -> Result<Self> {
        Self::open_part(source, None, observer)
    }

    /// A card or a save that is called `name` and holds `bytes`. Edits change only [`Self::held_bytes`].
    pub fn held(name: &Path, bytes: Vec<u8>, observer: &dyn Observer) -> Result<Self> {
        read::held(name, bytes.into(), observer).or_cannot("read", name)
    }

    /// What a [held](Self::held) target now holds.
    pub fn held_bytes(&self) -> Option<&[u8]> {
        match &self.store {
            Store::Held(_, bytes) => Some(bytes),
            _ => None,
        }
    }

    /// Of a running game, only `wanted` is read, and the rest is left as zeros.
    fn open_part(
        source: &TargetSource,
        wanted: Option<Vec<Range<usize>>>,
        observer: &dyn Observer,
    ) -> Result<Self> {
        match source {
            TargetSource::Pcsx2(slot) => live::open(*slot, wanted, observer),
            TargetSource::Path(path) => read::open(path, observer).or_cannot("read", path),
        }
    }

    /// Opens `source`, or else what `search` last looked at, and leaves the files that follow on
    /// from the search's. The result says where each of those is in [`Self::files`].
    pub(crate) fn follow(
        search: &Search,
        source: Option<TargetSource>,
        observer: &dyn Observer,
    ) -> Result<(Self, Vec<Option<usize>>)> {
        let source = source.unwrap_or(search.origin.source.clone());
        let wanted = matches!(source, TargetSource::Pcsx2(_)).then(|| search.wanted());
        let target = Self::open_part(&source, wanted, observer)?;
        let earlier = &search.origin;
        let later = &target.origin;
        let sort = |origin: &SearchOrigin| {
            if origin.is_memory { "the console's memory" } else { "a save" }.into()
        };
        ensure!(
            earlier.is_memory == later.is_memory,
            SearchError::OtherTarget { earlier: sort(earlier), later: sort(later) }
        );
        if ![&later.serial, ""].contains(&earlier.serial.as_str()) && !later.serial.is_empty() {
            return Err(SearchError::OtherTarget {
                earlier: earlier.serial.clone(),
                later: later.serial.clone(),
            }
            .into());
        }
        let mut places: Vec<_> = search.files().map(|file| target.position(&file.name)).collect();
        if let [only] = &target.files[..target.named]
            && (target.is_one_file || target.may_stand_in(search))
            && places.iter().all(Option::is_none)
        {
            // A later save is often a copy under another name.
            let fits = |file: &SearchedFile| {
                search.files().len() == 1 || file.bytes.len() == only.bytes.len()
            };
            if search.files().filter(|file| fits(file)).count() == 1 {
                places = search.files().map(|file| fits(file).then_some(0)).collect();
            }
        }
        if places.iter().all(Option::is_none) {
            return Err(SearchError::NoCounterpart { listing: target.listing() }.into());
        }
        if places.iter().flatten().count() > target.named {
            return Err(SearchError::SeveralCounterparts.into());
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
    pub fn save(&self, file: usize) -> (Vec<usize>, Vec<SearchedFile>) {
        let indices = folder_of(&self.files, file);
        let files = indices.iter().map(|&index| self.files[index].clone()).collect();
        (indices, files)
    }

    /// Completes a step of `search` that looked at this: it keeps the saves, to find their checksums
    /// by, and loses what lies in a running game's kernel.
    pub(crate) fn finish_step(&self, search: &mut Search) {
        self.show_to(search);
        if let start @ 1.. = self.writable().start {
            search.leave_out_before(start);
        }
    }

    /// Has `search` take note of the saves that it has candidates in.
    pub(crate) fn show_to(&self, search: &mut Search) {
        search.remember(&self.files, |file| self.lineage(file));
    }

    /// The edits that we have made where `file` is.
    pub(crate) fn lineage(&self, file: usize) -> Lineage {
        match &self.store {
            Store::Disk(homes) => Lineage::beside(&homes[file].path),
            _ => Lineage::default(),
        }
    }

    /// Fails if nothing can be written.
    pub fn check_writable(&self) -> Result<()> {
        if matches!(self.store, Store::Savestate) {
            return Err(TargetError::ReadOnly.into());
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

    /// The path of each file but for icons, on a line of its own.
    fn listing(&self) -> String {
        let Store::Disk(homes) = &self.store else { return String::new() };
        let line = |(file, home): (&SearchedFile, &FileHome)| {
            let inner = home.member.and_then(|_| {
                let parts: Vec<_> = file.name.rsplitn(3, '/').collect();
                Some(format!("/{}/{}", parts.get(1).unwrap_or(&"."), parts.first()?))
            });
            format!("\n  {}{}", home.path.display(), inner.unwrap_or_default())
        };
        let mut named: Vec<_> = self.files.iter().zip(homes).take(self.named).collect();
        if !named.iter().all(|(file, _)| is_icon(&file.name)) {
            named.retain(|(file, _)| !is_icon(&file.name));
        }
        let more =
            named.len().checked_sub(FILES_NAMED + 1).map(|n| format!("\n  and {} more", n + 1));
        named.into_iter().take(FILES_NAMED).map(line).chain(more).collect()
    }
}

pub fn ends_with_path(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}
