//! Telling a file's format by its content.

use super::sink::Sink;
use super::text::Token;
use super::{binary, lines, naming, pnach, text};
use crate::{Advice, ReadError};
use ps2cheat_blob::Blob;

/// Bytes that are enough to tell a file's format.
pub const HEAD_LENGTH: usize = 4096;

#[derive(Clone, Copy)]
pub enum Format {
    Zip,
    List(ListFormat),
}

#[derive(Clone, Copy)]
pub enum ListFormat {
    Blob,
    Binary(binary::BinaryFormat),
    Text,
}

impl Format {
    pub fn of(bytes: &[u8]) -> Result<Self, ReadError> {
        let head = &bytes[..bytes.len().min(HEAD_LENGTH)];
        if ps2cheat_archive::is_zip(head) {
            return Ok(Self::Zip);
        }
        if ps2cheat_blob::is_blob(head) {
            return Ok(Self::List(ListFormat::Blob));
        }
        if let Some(format) = binary::BinaryFormat::of(head) {
            return Ok(Self::List(ListFormat::Binary(format)));
        }
        match why_not_text(head) {
            Some(reason) => Err(ReadError::NotAList(reason)),
            None => Ok(Self::List(ListFormat::Text)),
        }
    }
}

fn why_not_text(head: &[u8]) -> Option<&'static str> {
    // Some tools pad a text with zeros at its end.
    let mut after_zero = head.iter().skip_while(|&&byte| byte != 0);
    let has_inner_zero = head.starts_with(&[0]) || after_zero.any(|&byte| byte != 0);
    match head {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => None,
        [b'7', b'z', 0xBC, ..] | [b'R', b'a', b'r', b'!', 0x1A, ..] | [0x1F, 0x8B, ..] => {
            Some("it is an archive other than ZIP; unpack it first")
        }
        [b'{', b'\\', b'r', b't', b'f', ..] => Some("it is rich text; save it as plain text"),
        [9..=126, 0, 9..=126, 0, 9..=126, 0, ..] | [0, 9..=126, 0, 9..=126, 0, 9..=126, ..] => {
            Some("it seems to be UTF-16 without a byte-order mark; save it as UTF-8")
        }
        _ if has_inner_zero => {
            Some("it is not a cheat list: it is a binary file of an unknown format")
        }
        _ => None,
    }
}

impl ListFormat {
    /// Reads the file called `name` into `sink`, which is empty. If it has no codes, that is reported.
    pub fn read(self, name: &str, bytes: &[u8], sink: &mut Sink) -> Result<(), ReadError> {
        let mut text = None;
        match self {
            Self::Blob => {
                for list in Blob::open(bytes)?.lists() {
                    sink.add_compiled(list?)?;
                }
            }
            Self::Binary(format) => binary::read(format, bytes, sink)?,
            Self::Text => read_text(name, text.insert(lines::decode(bytes)), sink)?,
        }
        if sink.reporter.findings.counts.codes() == 0 {
            let (reason, advice) = why_no_cheats(&text.unwrap_or_default());
            sink.reporter.skipped(reason, advice);
        }
        Ok(())
    }
}

fn read_text(name: &str, text: &str, sink: &mut Sink) -> Result<(), ReadError> {
    lines::check_lengths(text)?;
    let file = naming::FileName::of(name);
    if pnach::is_pnach(text) {
        pnach::read(text, &file, sink)
    } else if is_program(text) {
        Err(ReadError::NotAList("it is a program's source, not a cheat list"))
    } else {
        text::read(text, &file, sink)
    }
}

/// Whether a text that names no game has statements, such as those of an emulator's Lua script.
fn is_program(text: &str) -> bool {
    const STARTS: [&str; 7] =
        ["local ", "function ", "import ", "def ", "#include", "return ", "--[["];
    let mut statements = 0;
    let mut codes = 0;
    for line in lines::TextLines::new(text).map(|line| line.text) {
        let is_call = line.split_once('(').is_some_and(|(name, _)| {
            let name = name.rsplit(' ').next().unwrap_or_default();
            let is_dotted = name.contains(['.', '_', ':']) && name.ends_with(char::is_alphanumeric);
            name.starts_with(char::is_lowercase) && is_dotted || line.ends_with(");")
        });
        match text::classify(line) {
            Token::Game(_) | Token::Directive(_) if statements == 0 => return false,
            Token::Code(_) => codes += 1,
            Token::Comment(_) if !line.starts_with("#include") => {}
            _ => statements += usize::from(is_call || STARTS.iter().any(|s| line.starts_with(s))),
        }
    }
    statements >= 2 && 8 * statements >= codes
}

/// Other programs' files are also called `.cht`.
fn why_no_cheats(text: &str) -> (&'static str, Option<Advice>) {
    if text.contains("cheat0_") {
        ("it is a RetroArch file, not a PS2 list", None)
    } else if text.contains("Type = Gameshark") {
        ("it is a DuckStation file, for the PS1", None)
    } else if text.contains("INT:") {
        ("it is a stat editor", Some(Advice::RunAsEditor))
    } else {
        ("it holds no cheats", None)
    }
}
