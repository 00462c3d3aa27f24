//! Taking in files and the ZIPs among them, within the limits.

use crate::lists::format::{self, Format};
use crate::lists::lines::decode;
use crate::lists::merge::merge;
use crate::lists::reporter::{Findings, Reporter};
use crate::lists::sink::Sink;
use crate::{Library, LoadError, Options, ReadError, Summary};
use ps2cheat_archive::Zip;
use ps2cheat_blob::Game;
use std::sync::atomic::AtomicUsize;

/// Bytes that are enough to tell a file's format.
pub const HEAD_LENGTH: usize = format::HEAD_LENGTH;
/// How the name of an earlier copy of a file ends.
pub const BACKUP_SUFFIX: &str = ".bak";

/// Bytes of input in all, counting archives both packed and unpacked.
const INPUT_LIMIT: u64 = 256 << 20;
const FILE_COUNT_LIMIT: usize = 200_000;
/// ZIPs inside one another.
const NESTING_LIMIT: usize = 3;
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
pub struct Loader<'a> {
    options: &'a Options,
    games: Vec<Game>,
    findings: Findings,
    bytes_left: u64,
    files_left: usize,
    /// The size of all games so far.
    size: AtomicUsize,
}

/// Whether a file or a folder of this name is passed over: a hidden one, or a backup.
pub fn is_clutter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && name != "." && name != "..";
    is_hidden || name == "__MACOSX" || name.ends_with(BACKUP_SUFFIX)
}

/// The games in the contents of one file, unmerged. There need be none.
pub fn games_in(name: &str, bytes: &[u8]) -> Result<Vec<Game>, LoadError> {
    let options = Options::default();
    let mut loader = Loader::new(&options);
    loader.add(name, bytes, Provenance::Named)?;
    Ok(loader.games)
}

impl Library {
    /// The library of one file, read with the default options.
    pub fn from_file(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let options = Options::default();
        let mut loader = Loader::new(&options);
        loader.add(name, bytes, Provenance::Named)?;
        loader.finish()
    }
}

impl<'a> Loader<'a> {
    /// A loader that has read nothing yet.
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            games: Vec::new(),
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

    /// Merges the lists of each disc. It is an error if there is no code at all.
    pub fn finish(self) -> Result<Library, LoadError> {
        let Findings { mut diagnostics, counts, devices } = self.findings;
        if counts.codes() == 0 {
            diagnostics.truncate(REASONS_GIVEN);
            return Err(LoadError::NoCheats(diagnostics));
        }
        let games = merge(self.games, &self.options.links)?;
        let summary = Summary {
            games: games.len(),
            cheats: counts.cheats,
            unusable: counts.unusable,
            unreadable: counts.unreadable,
            warnings: counts.warnings,
        };
        Ok(Library { games, diagnostics, devices, summary, aliases: Vec::new() })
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
        if self.files_left == 0 {
            let error = ReadError::TooManyFiles { limit: FILE_COUNT_LIMIT };
            return self.add_unreadable(name, error, provenance);
        }
        self.files_left -= 1;
        let read = match Format::of(bytes) {
            Ok(Format::Zip) => match self.open_zip(bytes, depth) {
                Ok(zip) => return self.add_members(name, &zip, depth),
                Err(error) => Err(error),
            },
            Ok(Format::List(format)) => self.add_list(name, bytes, format, provenance),
            Err(error) => Err(error),
        };
        read.or_else(|error| self.add_unreadable(name, error, provenance))
    }

    fn add_list(
        &mut self,
        name: &str,
        bytes: &[u8],
        format: format::ListFormat,
        provenance: Provenance,
    ) -> Result<(), ReadError> {
        let mut games = Vec::new();
        let mut findings = Findings::default();
        let size_before = *self.size.get_mut();
        let mut sink = Sink {
            games: &mut games,
            reporter: Reporter::new(name, &mut findings),
            cipher: self.options.cipher,
            options: self.options,
            size: &self.size,
        };
        if let Err(error) = format.read(name, bytes, &mut sink) {
            *self.size.get_mut() = size_before;
            return Err(error);
        }
        // Quoted lines in a README are not games.
        if findings.counts.codes() > 0 || provenance == Provenance::Named {
            self.games.append(&mut games);
        }
        Reporter::new(name, &mut self.findings).append(findings, 0);
        Ok(())
    }

    /// Reads a ZIP's directory, and makes room for all that it holds before any is unpacked.
    fn open_zip<'z>(&mut self, bytes: &'z [u8], depth: usize) -> Result<Zip<'z>, ReadError> {
        if depth > NESTING_LIMIT {
            return Err(ReadError::NestedTooDeep { limit: NESTING_LIMIT });
        }
        let mut zip = Zip::open(bytes)?;
        zip.members.retain(|member| !decode(&member.name).split(['/', '\\']).any(is_clutter));
        self.spend(zip.members.iter().map(|member| member.size).fold(0, u64::saturating_add))?;
        Ok(zip)
    }

    fn add_members(&mut self, name: &str, zip: &Zip, depth: usize) -> Result<(), LoadError> {
        for member in &zip.members {
            let path = decode(&member.name).replace('\\', "/");
            let name = format!("{name}/{}", path.trim_start_matches('/'));
            match zip.read(member) {
                Ok(bytes) => self.add_at(&name, &bytes, Provenance::Found, depth + 1)?,
                Err(error) => self.add_unreadable(&name, error.into(), Provenance::Found)?,
            }
        }
        Ok(())
    }
}
