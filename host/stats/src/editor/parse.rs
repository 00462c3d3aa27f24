//! Reading a `.CHT` file.

use super::{
    ChecksumClaim, Editor, EditorStat, ORIGIN, RecordLine, StatValues, ValueLabels, mapped,
};
use crate::checksum::{BadChecksum, is_declaration, resembles_declaration};
use crate::{Shown, StatKind, StatReading};
use std::str::FromStr;
use thiserror::Error;

/// A line that cannot be read. Nothing of such an editor is used, since a stat that is missed
/// could be a `RECORD`.
#[derive(Debug, Error, PartialEq, Eq)]
#[error("{message}")]
pub struct ParseError {
    /// Its number, from 1.
    pub line: usize,
    /// What is wrong, and what to do.
    pub message: String,
}

const FORM: &str = "a stat is TYPE:OFFSET:NAME, such as INT:100:Gold, and a note starts with ;";

const RECORD_FORM: &str = "a record is written like RECORD:40:Which character (1-5)";

impl FromStr for Editor {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut editor = Self::default();
        let mut in_map = false;
        for (text, line) in Self::lines(text).zip(1..) {
            // DOS ends files with Ctrl-Z, and joined files have byte-order marks in the middle.
            let text =
                text.trim_matches(|c: char| c.is_whitespace() || "\x1A\u{FEFF}\0".contains(c));
            let text = text.replace(char::is_whitespace, " ").replace(char::is_control, "?");
            editor
                .take(&text, line, &mut in_map)
                .map_err(|message| ParseError { line, message })?;
        }
        for stat in &editor.stats {
            editor.check_map(stat).map_err(|message| ParseError { line: stat.line, message })?;
        }
        Ok(editor)
    }
}

impl Editor {
    /// The lines of `text`, each with its ending: CR, LF or both.
    pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
        std::iter::from_fn(move || {
            let ending = text.find(['\r', '\n']);
            let end = ending
                .map_or(text.len(), |at| at + 1 + usize::from(text[at..].starts_with("\r\n")));
            let line;
            (line, text) = text.split_at(end);
            (!line.is_empty()).then_some(line)
        })
    }

    fn take(&mut self, whole: &str, line: usize, in_map: &mut bool) -> Result<(), String> {
        if let Some(note) = [";", "//", "#"].iter().find_map(|mark| whole.strip_prefix(mark)) {
            self.notes.push(note.strip_prefix(' ').unwrap_or(note).into());
            return Ok(());
        }
        let comment = [" ;", " //", " # "].iter().filter_map(|mark| whole.find(mark)).min();
        let text = whole[..comment.unwrap_or(whole.len())].trim_end();
        let fields: Vec<_> = text.splitn(3, ':').map(str::trim).collect();
        let words: Vec<_> =
            text.split([' ', ':', ';', ',', '$', '=']).filter(|w| !w.is_empty()).collect();
        let Some(&first) = words.first() else { return Ok(()) };
        let is_record = first.eq_ignore_ascii_case("RECORD");
        let is_keyword = is_record || first.parse::<StatKind>().is_ok();
        let entry =
            text.split_once([':', '=', '-']).and_then(|(value, label)| Some((hex(value)?, label)));
        match fields[..] {
            [_, size, question] if is_record => {
                let size = hex(size).filter(|&size| size > 0);
                let size = size.ok_or("a record's size is a hex number above 0")? as usize;
                self.records.push(RecordLine { size, question: question.into(), line });
            }
            [keyword, field, rule] if is_declaration(keyword, field, rule) => {
                self.checksums.push(text.parse().map_err(|error: BadChecksum| error.to_string())?);
            }
            [_, _] if let Some(claim) = claim(&fields) => self.claim = self.claim.max(Some(claim)),
            [kind, offset, name] if is_keyword => {
                self.stats.push(self.stat(kind, offset, name, line)?)
            }
            _ if let Some(name) =
                text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) =>
            {
                let name = name.trim();
                let earlier = self.maps.iter().position(|map| map.name.eq_ignore_ascii_case(name));
                let fresh = ValueLabels { name: name.into(), entries: Vec::new() };
                let map = earlier.map_or(fresh, |index| self.maps.remove(index));
                self.maps.push(map);
                *in_map = true;
                return Ok(());
            }
            _ if *in_map
                && let (Some((value, label)), Some(map)) = (entry, self.maps.last_mut()) =>
            {
                map.entries.push((value, label.trim().into()));
                return Ok(());
            }
            _ if resembles_declaration(&words) => {
                return Err(format!("{}, and a note starts with ;", BadChecksum::Form));
            }
            [_, size, _] if hex(size).is_some() && resembles_record(first) => {
                return Err(RECORD_FORM.into());
            }
            [kind, offset, _] if hex(offset).is_some() && resembles_stat(kind, offset) => {
                first.parse::<StatKind>().map_err(|error| error.to_string())?;
            }
            // UGCS puts a heading of its own on top, in words that its manual does not give.
            _ if self.stats.is_empty()
                && self.records.is_empty()
                && self.maps.iter().all(|map| map.entries.is_empty())
                && !(is_keyword && words.get(1).is_some_and(|word| hex(word).is_some())) =>
            {
                self.notes.push(whole.into());
            }
            _ if first.eq_ignore_ascii_case("CHECKSUM") => {
                return Err(BadChecksum::Form.to_string());
            }
            _ => return Err(FORM.into()),
        }
        *in_map = false;
        Ok(())
    }

    fn stat(
        &self,
        kind: &str,
        offset: &str,
        name: &str,
        line: usize,
    ) -> Result<EditorStat, String> {
        let (kind, limit) = kind.split_at(kind.find([' ', '$']).unwrap_or(kind.len()));
        let kind = kind.parse::<StatKind>().map_err(|error| error.to_string())?;
        let written = hex(offset).ok_or(format!("the offset \"{offset}\" is not a hex number"))?;
        let offset = (written as usize).checked_sub(ORIGIN).ok_or(format!(
            "offsets count from 100, so byte {written:X} of the file is written {:X}",
            written as usize + ORIGIN
        ))?;
        if name.is_empty() {
            return Err(FORM.into());
        }
        let values = match limit.trim() {
            "" => StatValues::Any,
            limit if let Some(name) = limit.strip_prefix('$') => StatValues::Map(name.into()),
            limit => {
                let end = |text: &str| {
                    text.parse::<Shown>().ok().map(|n| n.value).filter(|&n| kind.holds(n))
                };
                let range =
                    limit.split_once("..").and_then(|(least, most)| Some(end(least)?..=end(most)?));
                let problem = || {
                    format!(
                        "\"{limit}\" is neither a range within {kind}, such as 0..99, nor a $Map"
                    )
                };
                StatValues::Range(range.filter(|range| !range.is_empty()).ok_or_else(problem)?)
            }
        };
        let reading = StatReading { offset, kind };
        let depth = self.records.len();
        Ok(EditorStat { name: name.into(), reading, values, depth, line })
    }

    fn check_map(&self, stat: &EditorStat) -> Result<(), String> {
        let (StatValues::Map(name), kind) = (&stat.values, stat.reading.kind) else {
            return Ok(());
        };
        let map = self.map(name).filter(|map| !map.entries.is_empty());
        let map = map.ok_or(format!("there is no map [{name}] with lines such as 01=Sword"))?;
        match map.entries.iter().find(|&&(raw, _)| mapped(kind, raw).is_none()) {
            Some((raw, label)) => {
                Err(format!("{raw:02X}={label} of [{name}] does not fit in {kind}"))
            }
            None => Ok(()),
        }
    }
}

fn claim(fields: &[&str]) -> Option<ChecksumClaim> {
    let line = fields.join(":");
    let claims = [ChecksumClaim::NotNeeded, ChecksumClaim::Unknown];
    claims.into_iter().find(|claim| claim.to_string().eq_ignore_ascii_case(&line))
}

fn resembles_record(word: &str) -> bool {
    strsim::damerau_levenshtein(&word.to_uppercase(), "RECORD") <= 2
}

/// Whether a line with these first two fields is meant as a stat, and not as a date or a time in a heading.
fn resembles_stat(kind: &str, offset: &str) -> bool {
    let (name, limit) = kind.split_at(kind.find([' ', '$']).unwrap_or(kind.len()));
    let is_near = |known: StatKind| {
        strsim::damerau_levenshtein(&name.to_uppercase(), &known.to_string()) <= 1
    };
    limit.contains("..")
        || limit.trim_start().starts_with('$')
        || limit.is_empty()
            && (offset.len() > 2 || hex(name).is_none() && StatKind::all().any(is_near))
}

/// Hex, also as C and DOS programmers mark it: `0x1A4` or `1A4h`.
pub fn hex(text: &str) -> Option<u32> {
    let text = text.trim().to_ascii_lowercase();
    let digits = text.strip_prefix("0x").or(text.strip_suffix('h')).unwrap_or(&text);
    u32::from_str_radix(digits, 16).ok()
}
