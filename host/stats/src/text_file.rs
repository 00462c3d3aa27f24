//! Users' text files, which are added to in the encoding that they have.

use crate::editor::{Editor, ParseError};
use crate::error::Explain;
use crate::target::read_whole;
use crate::{FormError, KeepError, Result};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use ps2cheat_compiler::unmarked_encoding;
use ps2cheat_files::ensure;
use ps2cheat_files::output::{Change, backup, commit};
use std::path::{Path, PathBuf};

/// Characters of a faulty line that a message repeats.
const EXCERPT: usize = 160;

/// A text file, as it was read.
pub struct TextFile {
    /// Where it is.
    pub path: PathBuf,
    /// What it says.
    pub text: String,
    /// What the file held when it was read.
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    is_damaged: bool,
}

impl TextFile {
    /// Reads one that exists.
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = read_whole(path).or_cannot("read", path)?;
        Ok(Self::decode(path, &bytes))
    }

    /// Reads one, or takes it to be empty if there is none.
    pub fn open_or_new(path: &Path) -> Result<Self> {
        if path.exists() { Self::open(path) } else { Ok(Self::decode(path, &[])) }
    }

    /// The file `path`, which holds `bytes`.
    pub fn decode(path: &Path, bytes: &[u8]) -> Self {
        let (text, encoding, is_damaged) = unmarked_encoding(bytes).decode(bytes);
        Self { path: path.into(), text: text.into(), bytes: bytes.into(), encoding, is_damaged }
    }

    /// Replaces its contents with `text`, and returns what to tell the user.
    pub fn save(&self, text: &str) -> Result<String> {
        let encoding = self.encoding.name();
        ensure!(!self.is_damaged, KeepError::Damaged { path: self.path.clone(), encoding });
        let mark = Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length);
        let mut bytes = self.bytes[..mark].to_vec();
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            let (encoded, _, is_lossy) = self.encoding.encode(text);
            ensure!(!is_lossy, KeepError::NoSuchLetter { path: self.path.clone(), encoding });
            bytes.extend(&*encoded);
        }
        let mut backups = commit(&[Change { path: &self.path, old: &self.bytes, new: &bytes }])?;
        Ok(backup::written(&self.path, backups.remove(0)))
    }

    /// The editor in it, which may have no stats.
    pub fn editor(&self) -> Result<Editor> {
        let is_binary = self.text.trim_end_matches(['\0', '\x1A']).contains('\0');
        ensure!(!is_binary, FormError::NotText(self.path.clone()));
        self.text.parse().map_err(|error| self.fault(error).into())
    }

    /// The editor in it, which must have stats.
    pub fn working_editor(&self) -> Result<Editor> {
        let editor = self.editor()?;
        ensure!(!editor.stats.is_empty(), FormError::NoStats(self.path.clone()));
        Ok(editor)
    }

    /// An error as `file:line`, with that line.
    fn fault(&self, ParseError { line, message }: ParseError) -> FormError {
        let source = Editor::lines(&self.text).nth(line - 1).unwrap_or_default().trim();
        let text = source.chars().filter(|c| !c.is_control()).take(EXCERPT).collect();
        FormError::Syntax { path: self.path.clone(), line, message, text }
    }
}
