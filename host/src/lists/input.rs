//! Finding the lists in files, folders and ZIPs, and telling their formats by content.

use super::diagnostic::{Findings, Reporter};
use super::sink::Sink;
use super::{Options, binary, lines, naming, pnach, text};
use crate::backup;
use anyhow::{Context, Result, bail, ensure};
use ps2cheat_blob::{Blob, Game};
use rawzip::{CompressionMethod, ZipArchive};
use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::atomic::AtomicUsize;

/// Bytes of input in all, counting archives both packed and unpacked.
const INPUT_LIMIT: u64 = 256 << 20;
const FILE_COUNT_LIMIT: usize = 200_000;
/// ZIPs inside one another.
const NESTING_LIMIT: usize = 3;
/// Bytes that are enough to tell a file's format.
const HEAD_LENGTH: usize = 4096;

#[derive(Clone, Copy)]
enum Format {
    Blob,
    Zip,
    Binary(binary::Format),
    Text,
}

impl Format {
    /// The error says what the file is instead.
    fn of(bytes: &[u8]) -> Result<Self, &'static str> {
        let head = &bytes[..bytes.len().min(HEAD_LENGTH)];
        let mut after_zero = head.iter().skip_while(|&&byte| byte != 0);
        match head {
            _ if ps2cheat_blob::is_blob(head) => Ok(Self::Blob),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Ok(Self::Zip),
            _ if let Some(format) = binary::Format::of(head) => Ok(Self::Binary(format)),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Ok(Self::Text),
            [b'7', b'z', 0xBC, ..] | [b'R', b'a', b'r', b'!', 0x1A, ..] | [0x1F, 0x8B, ..] => {
                Err("it is an archive other than ZIP; unpack it first")
            }
            [b'{', b'\\', b'r', b't', b'f', ..] => Err("it is rich text; save it as plain text"),
            [9..=126, 0, 9..=126, 0, 9..=126, 0, ..] | [0, 9..=126, 0, 9..=126, 0, 9..=126, ..] => {
                Err("it seems to be UTF-16 without a byte-order mark; save it as UTF-8")
            }
            _ if head.starts_with(&[0]) || after_zero.any(|&byte| byte != 0) => {
                Err("it is not a cheat list: text has no NUL bytes, and no binary format fits")
            }
            _ => Ok(Self::Text),
        }
    }
}

pub struct Loader<'a> {
    options: &'a Options,
    pub games: Vec<Game>,
    pub findings: Findings,
    /// What is left of two limits, and used of a third.
    bytes_left: u64,
    files_left: usize,
    size: AtomicUsize,
}

impl<'a> Loader<'a> {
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

    pub fn add_path(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() {
            return self.add_file(path, 0);
        }
        let output = self.options.output.as_ref().and_then(|output| fs::canonicalize(output).ok());
        let walk = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        let visible =
            |e: &walkdir::DirEntry| e.depth() == 0 || !is_hidden(&e.file_name().to_string_lossy());
        for entry in walk.filter_entry(visible) {
            let entry = match entry {
                Err(error) if error.loop_ancestor().is_some() => continue,
                entry => entry?,
            };
            let is_output = output.is_some() && fs::canonicalize(entry.path()).ok() == output;
            if entry.file_type().is_file() && !is_output {
                self.add_file(entry.path(), 1)?;
            }
        }
        Ok(())
    }

    /// `depth` is 0 for a file that the user named.
    fn add_file(&mut self, path: &Path, depth: usize) -> Result<()> {
        let mut read = || -> Result<Vec<u8>> {
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            file.by_ref().take(HEAD_LENGTH as u64).read_to_end(&mut bytes)?;
            if Format::of(&bytes).is_ok() {
                let declared = file.metadata()?.len();
                self.spend(declared)?;
                // A pipe declares no length.
                bytes.reserve(declared as usize);
                file.take(declared + self.bytes_left + 1).read_to_end(&mut bytes)?;
                self.spend((bytes.len() as u64).saturating_sub(declared))?;
            }
            Ok(bytes)
        };
        let bytes = read().with_context(|| format!("cannot read {}", path.display()))?;
        self.add_bytes(path, &bytes, depth)
    }

    fn spend(&mut self, bytes: u64) -> Result<()> {
        let left = self.bytes_left.checked_sub(bytes);
        self.bytes_left = left.with_context(|| {
            format!("the input, unpacked, is larger than the limit of {} MB", INPUT_LIMIT >> 20)
        })?;
        Ok(())
    }

    pub fn add_bytes(&mut self, path: &Path, bytes: &[u8], depth: usize) -> Result<()> {
        let left = self.files_left.checked_sub(1);
        self.files_left =
            left.with_context(|| format!("there are more than {FILE_COUNT_LIMIT} files"))?;
        let cannot_read = || format!("cannot read {}", path.display());
        let start = self.games.len();
        let skipped = match Format::of(bytes) {
            Ok(Format::Zip) => return self.add_zip(path, bytes, depth).with_context(cannot_read),
            Ok(format) => self.add_list(path, bytes, format).with_context(cannot_read)?,
            Err(reason) if depth == 0 => bail!("{}: {reason}", cannot_read()),
            Err(reason) => Some(reason),
        };
        if let Some(reason) = skipped {
            // Quoted lines in a README are not games.
            if depth > 0 {
                self.games.truncate(start);
            }
            Reporter::new(path, &mut self.findings).skipped(reason);
        }
        Ok(())
    }

    /// Says why, if the file holds nothing to keep.
    fn add_list(
        &mut self,
        path: &Path,
        bytes: &[u8],
        format: Format,
    ) -> Result<Option<&'static str>> {
        let codes = self.findings.counts.codes();
        let mut sink = Sink {
            games: &mut self.games,
            reporter: Reporter::new(path, &mut self.findings),
            cipher: self.options.cipher,
            options: self.options,
            size: &self.size,
        };
        let mut reason = "it holds no cheats";
        match format {
            Format::Blob => {
                Blob::open(bytes)?.games().try_for_each(|game| sink.add_compiled(game?))?
            }
            Format::Binary(format) => binary::read(format, bytes, &mut sink)?,
            Format::Text | Format::Zip => {
                let text = lines::decode(bytes);
                lines::check_lengths(&text)?;
                let file =
                    naming::from_file_name(&path.file_name().unwrap_or_default().to_string_lossy());
                let read = if pnach::is_pnach(&text) { pnach::read } else { text::read };
                read(&text, &file, &mut sink)?;
                if self.findings.counts.codes() == codes {
                    reason = other_grammar(&text).unwrap_or(reason);
                }
            }
        }
        Ok((self.findings.counts.codes() == codes).then_some(reason))
    }

    fn add_zip(&mut self, path: &Path, bytes: &[u8], depth: usize) -> Result<()> {
        ensure!(depth <= NESTING_LIMIT, "ZIPs are nested more than {NESTING_LIMIT} deep");
        let archive = ZipArchive::from_slice(bytes).context("the ZIP is damaged")?;
        let mut members = Vec::new();
        for member in archive.entries() {
            let member = member.context("the ZIP is damaged")?;
            let name = lines::decode(member.file_path().as_ref()).replace('\\', "/");
            if !member.is_dir() && !name.split('/').any(is_hidden) {
                self.spend(member.uncompressed_size_hint())?;
                members.push((name, member));
            }
        }
        for (name, member) in members {
            ensure!(!member.flags().is_encrypted(), "{name} has a password; unpack it first");
            let packed = archive.get_entry(member.wayfinder()).context("the ZIP is damaged")?;
            let limit = member.uncompressed_size_hint() as usize + 1;
            let bytes = match member.compression_method() {
                CompressionMethod::STORE => Some(Cow::from(packed.data())),
                CompressionMethod::DEFLATE => {
                    miniz_oxide::inflate::decompress_to_vec_with_limit(packed.data(), limit)
                        .ok()
                        .map(Cow::from)
                }
                method => bail!("{name} is packed with {method}; unpack it first"),
            };
            let intact =
                |bytes: &Cow<[u8]>| bytes.len() < limit && rawzip::crc32(bytes) == member.crc32();
            let bytes = bytes.filter(intact).with_context(|| format!("{name} is damaged"))?;
            self.add_bytes(&path.join(name.trim_start_matches('/')), &bytes, depth + 1)?;
        }
        Ok(())
    }
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && name != "." && name != ".."
        || name == "__MACOSX"
        || name.ends_with(backup::SUFFIX)
}

/// Other programs' files that are also called `.cht`.
fn other_grammar(text: &str) -> Option<&'static str> {
    let marks = [
        ("cheat0_", "it is a RetroArch file, not a PS2 list"),
        ("Type = Gameshark", "it is a DuckStation file, for the PS1"),
        ("INT:", "it is a stat editor; use `ps2cheat stat run`"),
    ];
    marks.into_iter().find(|(mark, _)| text.contains(mark)).map(|(_, reason)| reason)
}
