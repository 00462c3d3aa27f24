//! Users' text files, which are added to in the encoding that they have.

use super::targets::read_whole;
use crate::backup;
use crate::output::{Change, commit};
use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use ps2cheat_compiler::unmarked_encoding;
use ps2cheat_stat::editor::{Editor, ParseError};
use std::path::{Path, PathBuf};

/// Characters of a faulty line that a message repeats.
const EXCERPT: usize = 160;

pub struct TextFile {
    pub path: PathBuf,
    pub text: String,
    /// What the file held when it was read.
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    is_damaged: bool,
}

impl TextFile {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = read_whole(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self::decode(path, &bytes))
    }

    pub fn open_or_new(path: &Path) -> Result<Self> {
        if path.exists() { Self::open(path) } else { Ok(Self::decode(path, &[])) }
    }

    fn decode(path: &Path, bytes: &[u8]) -> Self {
        let (text, encoding, is_damaged) = unmarked_encoding(bytes).decode(bytes);
        Self { path: path.into(), text: text.into(), bytes: bytes.into(), encoding, is_damaged }
    }

    /// Replaces its contents with `text`, and returns what to tell the user.
    pub fn save(&self, text: &str) -> Result<String> {
        let path = self.path.display();
        let encoding = self.encoding.name();
        ensure!(!self.is_damaged, "{path} is not valid {encoding}, so it is left as it is");
        let mark = Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length);
        let mut bytes = self.bytes[..mark].to_vec();
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            let (encoded, _, is_lossy) = self.encoding.encode(text);
            ensure!(
                !is_lossy,
                "{path} is in {encoding}, which lacks a letter of that name; save it as UTF-8"
            );
            bytes.extend(&*encoded);
        }
        let mut backups = commit(&[Change { path: &self.path, old: &self.bytes, new: &bytes }])?;
        Ok(backup::written(&self.path, backups.remove(0)))
    }

    /// The editor in it, which may have no stats.
    pub fn editor(&self) -> Result<Editor> {
        let is_binary = self.text.trim_end_matches(['\0', '\x1A']).contains('\0');
        ensure!(
            !is_binary,
            "{} is not an editor: it is not text, or is UTF-16 with no byte-order mark",
            self.path.display()
        );
        self.text.parse().map_err(|error| self.fault(&error))
    }

    /// An error as `file:line`, with that line.
    fn fault(&self, ParseError { line, message }: &ParseError) -> anyhow::Error {
        let source = Editor::lines(&self.text).nth(line - 1).unwrap_or_default().trim();
        let source: String = source.chars().filter(|c| !c.is_control()).take(EXCERPT).collect();
        anyhow!("{}:{line}: {message}\n    {source}", self.path.display())
    }
}
