//! Taking in files and the ZIPs among them, within the limits.

mod zip;

use crate::collection::index::ListIndex;
use crate::lists::format::{self, Format};
use crate::lists::merge::merge;
use crate::lists::reporter::{Findings, Reporter};
use crate::lists::sink::Sink;
use crate::{Library, LoadError, Options, ReadError, Summary};
use ps2cheat_blob::Stored;
use ps2cheat_list::CheatList;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Bytes that are enough to tell a file's format.
pub const HEAD_LENGTH: usize = format::HEAD_LENGTH;
/// How the name of an earlier copy of a file ends.
pub const BACKUP_SUFFIX: &str = ".bak";

/// Bytes of input in all, counting archives both packed and unpacked.
const INPUT_LIMIT: u64 = 256 << 20;
const FILE_COUNT_LIMIT: usize = 200_000;
/// Diagnostics that are given as the reasons why there are no cheats.
const REASONS_GIVEN: usize = 3;

/// How a file came to be an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// The user named it, so it is an error if it cannot be read.
    Named,
    /// It was found in a folder. If it cannot be read, it is left out with a diagnostic.
    Found,
}

/// Reads files, one after another, into a [`Library`].
pub struct LibraryReader<'a> {
    options: &'a Options,
    lists: Vec<Stored>,
    findings: Findings,
    bytes_left: u64,
    files_left: usize,
    /// The size of all games so far.
    size: AtomicUsize,
}

/// What one file held.
struct Contents {
    lists: Vec<Stored>,
    findings: Findings,
}

/// Whether a file or a folder of this name is passed over: a hidden one, or a backup.
pub fn is_clutter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && name != "." && name != "..";
    is_hidden || name == "__MACOSX" || name.ends_with(BACKUP_SUFFIX)
}

/// The lists in the contents of one file, unmerged. There need be none.
pub fn lists_in(name: &str, bytes: &[u8]) -> Result<Vec<CheatList>, LoadError> {
    let options = Options::default();
    let mut loader = LibraryReader::new(&options);
    loader.add(name, bytes, Provenance::Named)?;
    Ok(loader.lists.into_iter().map(CheatList::from).collect())
}

impl Library {
    /// The library of one file, read with the default options.
    pub fn from_file(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let options = Options::default();
        let mut loader = LibraryReader::new(&options);
        loader.add(name, bytes, Provenance::Named)?;
        loader.finish()
    }
}

impl<'a> LibraryReader<'a> {
    /// A loader that has read nothing yet.
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            lists: Vec::new(),
            findings: Findings::default(),
            bytes_left: INPUT_LIMIT,
            files_left: FILE_COUNT_LIMIT,
            size: AtomicUsize::new(0),
        }
    }

    /// How many bytes to fetch, at most, of a file that starts with `head` and claims to have `size`.
    /// `head` has [`HEAD_LENGTH`] bytes unless the file is shorter. This spares reading the whole of a
    /// disc image or a film. An error is one for [`Self::add_unreadable`].
    pub fn bytes_wanted(&self, head: &[u8], size: u64) -> Result<u64, ReadError> {
        Format::of(head)?;
        self.check_room(size)?;
        // One more than fits shows that a file which claimed less is too large.
        Ok(self.bytes_left + 1)
    }

    /// Adds a list in any format, a blob, or a ZIP of them. Diagnostics repeat its `name`, and the end
    /// of that may give a list its title, serial and checksum.
    pub fn add(
        &mut self,
        name: &str,
        bytes: &[u8],
        provenance: Provenance,
    ) -> Result<(), LoadError> {
        match self.spend(bytes.len() as u64) {
            Ok(()) => {
                self.add_at(name, bytes, provenance, usize::from(provenance == Provenance::Found))
            }
            Err(error) => self.add_unreadable(name, error, provenance),
        }
    }

    /// Takes note of a file whose bytes cannot be had.
    pub fn add_unreadable(
        &mut self,
        name: &str,
        error: ReadError,
        provenance: Provenance,
    ) -> Result<(), LoadError> {
        if provenance == Provenance::Named || error.ends_loading() {
            return Err(LoadError::File { file: name.into(), error });
        }
        let mut reporter = Reporter::new(name, &mut self.findings);
        match error {
            ReadError::NotAList(reason) => reporter.skipped(reason, None),
            _ => reporter.unreadable(&error),
        }
        Ok(())
    }

    /// Puts the lists together as games. It is an error if there is no code at all.
    pub fn finish(self) -> Result<Library, LoadError> {
        Ok(self.finish_stored()?.converted())
    }

    /// The same, but what [`Options::packs`] has packed stays so.
    pub fn finish_stored(self) -> Result<Library<Stored>, LoadError> {
        let Findings { mut diagnostics, counts, devices } = self.findings;
        if counts.codes() == 0 {
            diagnostics.truncate(REASONS_GIVEN);
            return Err(LoadError::NoCheats(diagnostics));
        }
        let lists = merge(self.lists, &self.options.links)?;
        let summary = Summary {
            games: 0,
            cheats: counts.cheats,
            unusable: counts.unusable,
            unreadable: counts.unreadable,
            warnings: counts.warnings,
        };
        let index = ListIndex::default();
        let mut library =
            Library { lists, games: Vec::new(), index, diagnostics, devices, summary };
        library.find_games();
        Ok(library)
    }

    fn check_room(&self, bytes: u64) -> Result<(), ReadError> {
        if bytes > INPUT_LIMIT {
            return Err(ReadError::TooLarge { limit: INPUT_LIMIT });
        }
        if bytes > self.bytes_left {
            return Err(ReadError::InputTooLarge { limit: INPUT_LIMIT });
        }
        Ok(())
    }

    fn spend(&mut self, bytes: u64) -> Result<(), ReadError> {
        self.check_room(bytes)?;
        self.bytes_left -= bytes;
        Ok(())
    }

    /// Adds a file that lies inside `depth` folders and ZIPs: all of it, or nothing.
    fn add_at(
        &mut self,
        name: &str,
        bytes: &[u8],
        provenance: Provenance,
        depth: usize,
    ) -> Result<(), LoadError> {
        self.count_file(name, provenance)?;
        let read = match Format::of(bytes) {
            Ok(Format::Zip) => match self.open_zip(bytes, depth) {
                Ok(zip) => return self.add_members(name, &zip, depth),
                Err(error) => Err(error),
            },
            Ok(Format::List(format)) => self.read_list(name, bytes, format),
            Err(error) => Err(error),
        };
        self.take(name, read, provenance)
    }

    fn count_file(&mut self, name: &str, provenance: Provenance) -> Result<(), LoadError> {
        match self.files_left.checked_sub(1) {
            Some(left) => self.files_left = left,
            None => self.add_unreadable(
                name,
                ReadError::TooManyFiles { limit: FILE_COUNT_LIMIT },
                provenance,
            )?,
        }
        Ok(())
    }

    fn read_list(
        &self,
        name: &str,
        bytes: &[u8],
        format: format::ListFormat,
    ) -> Result<Contents, ReadError> {
        let mut lists = Vec::new();
        let mut findings = Findings::default();
        let size = AtomicUsize::new(0);
        let mut sink = Sink {
            lists: &mut lists,
            reporter: Reporter::new(name, &mut findings),
            cipher: self.options.cipher,
            options: self.options,
            size: &size,
            others_size: &self.size,
        };
        format.read(name, bytes, &mut sink)?;
        self.size.fetch_add(size.into_inner(), Relaxed);
        Ok(Contents { lists, findings })
    }

    fn take(
        &mut self,
        name: &str,
        read: Result<Contents, ReadError>,
        provenance: Provenance,
    ) -> Result<(), LoadError> {
        let Contents { lists, findings } = match read {
            Ok(contents) => contents,
            Err(error) => return self.add_unreadable(name, error, provenance),
        };
        // Quoted lines in a README are not games.
        if findings.counts.codes() > 0 || provenance == Provenance::Named {
            self.lists.extend(lists);
        }
        Reporter::new(name, &mut self.findings).append(findings, 0);
        Ok(())
    }
}
