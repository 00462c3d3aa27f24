//! A checksum as a line of an editor: `CHECKSUM:108:SUM8 as U32 from 10C to END`.

use super::method::{Finish, SumMethod};
use super::spelled_crc::SpelledCrc;
use super::{FilePosition, SaveChecksum, Slots};
use crate::editor::{ORIGIN, hex};
use crate::{Encoding, Order, StatKind};
use std::fmt;
use std::str::FromStr;
use thiserror::Error;

pub const KEYWORD: &str = "CHECKSUM";
const END: &str = "END";
const MOST_SLOTS: usize = 1000;

/// Why a line declares no checksum.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum BadChecksum {
    /// A part is missing, or is not known.
    #[error("a checksum is written like CHECKSUM:108:SUM8 as U32 from 10C to END")]
    Form,
    /// No method has the name.
    #[error(
        "there is no method {0}; there are SUM8, SUM16, SUM32, FOLD16, XOR8, XOR16, XOR32, \
         CRC-32, and names such as CRC-16/XMODEM and CRC-32/BZIP2"
    )]
    Method(String),
    /// The words that spell a CRC out are incomplete, or do not fit it.
    #[error(
        "a CRC of your own is CRC-8, CRC-16 or CRC-32, with hex numbers of that width as in \
         polynomial 1021 start FFFF final 0"
    )]
    Crc,
    /// The polynomial is written lowest term first. This is it the other way round.
    #[error("a polynomial is odd; for that one write polynomial {0:X} reflected")]
    Reversed(u32),
    /// A word is not what its place calls for.
    #[error("\"{word}\" is not {wanted}")]
    Word {
        /// The word.
        word: String,
        /// What should be there.
        wanted: &'static str,
    },
    /// The range is empty, or slots overlap.
    #[error("its range must run forward, and for slots be within one and not count from END")]
    Range,
}

/// Whether the three fields of a line are meant as a checksum. An editor's heading may say anything.
pub fn is_declaration(keyword: &str, field: &str, rule: &str) -> bool {
    let has_method = rule.split_whitespace().next().and_then(SumMethod::named).is_some();
    keyword.eq_ignore_ascii_case(KEYWORD)
        && (position(field).is_ok() || has_method && rule.contains(' '))
}

/// Whether the `words` of a line that is no declaration look like a mistyped one.
pub fn resembles_declaration(words: &[&str]) -> bool {
    let [first, second, ..] = words else { return false };
    let has = |wanted: &str| words.iter().any(|word| word.eq_ignore_ascii_case(wanted));
    let has_method = words.iter().any(|word| SumMethod::named(word).is_some());
    let is_keyword = strsim::damerau_levenshtein(&first.to_uppercase(), KEYWORD) <= 2;
    let has_range = has("from") && has("to");
    is_keyword && (position(second).is_ok() || has_method && has_range)
        || has_method && has_range && has("as") && position(second).is_ok()
}

fn misread(word: &str, wanted: &'static str) -> BadChecksum {
    BadChecksum::Word { word: word.into(), wanted }
}

fn position(word: &str) -> Result<FilePosition, BadChecksum> {
    let upper = word.trim().to_uppercase();
    let position = match upper.strip_prefix(END) {
        Some("") => Some(FilePosition::FromLast(0)),
        Some(rest) => {
            rest.strip_prefix('-').and_then(hex).map(|n| FilePosition::FromLast(n as usize))
        }
        None => {
            hex(word).and_then(|n| (n as usize).checked_sub(ORIGIN)).map(FilePosition::FromFirst)
        }
    };
    position.ok_or_else(|| misread(word, "a hex offset from 100 on, END or END-3"))
}

fn number(word: &str) -> Result<u32, BadChecksum> {
    hex(word).ok_or_else(|| misread(word, "a hex number"))
}

/// A shared editor must not lead out of the save's folder.
fn file_name(word: &str) -> Result<String, BadChecksum> {
    if word.contains(['/', '\\', ':']) || word.trim_matches('.').is_empty() {
        return Err(misread(word, "the name of a file in the save's folder"));
    }
    Ok(word.into())
}

/// The words of `text`, of which one in double quotes may have spaces.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, part) in text.split('"').enumerate() {
        if index % 2 == 0 { words.extend(part.split_whitespace()) } else { words.push(part) }
    }
    words
}

impl FromStr for SaveChecksum {
    type Err = BadChecksum;

    fn from_str(line: &str) -> Result<Self, BadChecksum> {
        let [_, field, rule] = Vec::from_iter(line.splitn(3, ':'))[..] else {
            return Err(BadChecksum::Form);
        };
        let mut words = words(rule).into_iter();
        let name = words.next().ok_or(BadChecksum::Form)?;
        let mut rule = Self::at_start(SumMethod::Folded, 4, Order::Little);
        rule.field = position(field)?;
        let mut crc = SpelledCrc::default();
        let mut missing = vec!["as", "from", "to"];
        let mut field_stride = None;
        while let Some(word) = words.next() {
            let mut value = || words.next().ok_or(BadChecksum::Form);
            let keyword = word.to_lowercase();
            missing.retain(|needed| *needed != keyword);
            match keyword.as_str() {
                "as" => rule.store_as(value()?)?,
                "from" => rule.first = position(value()?)?,
                "to" => rule.last = position(value()?)?,
                "plus" => rule.addend = number(value()?)?,
                "polynomial" => crc.polynomial = Some(number(value()?)?),
                "start" => crc.initial = Some(number(value()?)?),
                "final" => crc.final_xor = Some(number(value()?)?),
                "reflected" => crc.is_reflected = true,
                "inverted" => rule.finish = Finish::Inverted,
                "negated" => rule.finish = Finish::Negated,
                "skipping" => rule.skips_field = true,
                "slots" => {
                    let word = value()?;
                    let count = word.parse().ok().filter(|count| (1..=MOST_SLOTS).contains(count));
                    rule.slots.count =
                        count.ok_or_else(|| misread(word, "a count from 1 to 1000"))?;
                }
                "every" => rule.slots.stride = number(value()?)? as usize,
                "listed" => field_stride = Some(number(value()?)? as usize),
                "in" => rule.stored_in = Some(file_name(value()?)?),
                "of" => rule.covers = Some(file_name(value()?)?),
                _ => return Err(misread(word, "a word of a checksum's rule")),
            }
        }
        rule.method = crc.method(name)?;
        rule.slots.field_stride = field_stride.unwrap_or(rule.slots.stride);
        if !missing.is_empty() || rule.slots.count == 1 && rule.slots != Slots::ONE {
            return Err(BadChecksum::Form);
        }
        if rule.has_sound_range() { Ok(rule) } else { Err(BadChecksum::Range) }
    }
}

impl SaveChecksum {
    /// In a file's first bytes, and of all the rest.
    pub(super) fn at_start(method: SumMethod, size: usize, order: Order) -> Self {
        Self {
            method,
            addend: 0,
            finish: Finish::Plain,
            size,
            order,
            field: FilePosition::FromFirst(0),
            first: FilePosition::FromFirst(size),
            last: FilePosition::FromLast(0),
            skips_field: false,
            slots: Slots::ONE,
            stored_in: None,
            covers: None,
        }
    }

    /// In a file's last bytes, and of all the rest.
    pub(super) fn at_end(method: SumMethod, size: usize, order: Order) -> Self {
        Self {
            field: FilePosition::FromLast(size - 1),
            first: FilePosition::FromFirst(0),
            last: FilePosition::FromLast(size),
            ..Self::at_start(method, size, order)
        }
    }

    /// The checksum that a trial of version 1 names, as in `sum1/4le/end`.
    pub(crate) fn from_version_1(code: &str) -> Option<Self> {
        let [method, form, place] = Vec::from_iter(code.split('/'))[..] else { return None };
        let width = |digit: &str| digit.parse().ok().filter(|width| matches!(width, 1 | 2 | 4));
        let method = match method.strip_prefix("sum") {
            Some(unit) => SumMethod::Sum(width(unit)?),
            None => SumMethod::usual_crc(),
        };
        let (size, order) = form.split_at_checked(1)?;
        let order = if order == "be" { Order::Big } else { Order::Little };
        let make = if place == "end" { Self::at_end } else { Self::at_start };
        Some(make(method, width(size)?, order))
    }

    fn store_as(&mut self, word: &str) -> Result<(), BadChecksum> {
        let kind =
            word.parse::<StatKind>().ok().filter(|kind| kind.encoding() == Encoding::Unsigned);
        let kind = kind.ok_or_else(|| misread(word, "U8, U16, U32, U16BE or U32BE"))?;
        self.size = kind.size();
        self.order = kind.order();
        Ok(())
    }

    fn has_sound_range(&self) -> bool {
        let Slots { count, stride, field_stride } = self.slots;
        match (self.first, self.last) {
            (FilePosition::FromFirst(first), FilePosition::FromFirst(last)) => {
                first <= last && (count == 1 || last - first < stride && field_stride >= self.size)
            }
            _ => count == 1,
        }
    }
}

impl fmt::Display for FilePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FromFirst(offset) => write!(f, "{:X}", offset + ORIGIN),
            Self::FromLast(0) => f.write_str(END),
            Self::FromLast(distance) => write!(f, "{END}-{distance:X}"),
        }
    }
}

impl fmt::Display for SaveChecksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { method, field, first, last, slots, .. } = self;
        let kind = StatKind::new(Encoding::Unsigned, self.order, self.size).ok_or(fmt::Error)?;
        write!(f, "{KEYWORD}:{field}:{method} as {kind} from {first} to {last}")?;
        if let SumMethod::Declared(crc) = method {
            write!(f, " {crc}")?;
        }
        if self.skips_field {
            f.write_str(" skipping")?;
        }
        if self.addend != 0 {
            write!(f, " plus {:X}", self.addend)?;
        }
        match self.finish {
            Finish::Plain => {}
            Finish::Inverted => f.write_str(" inverted")?,
            Finish::Negated => f.write_str(" negated")?,
        }
        if slots.count > 1 {
            write!(f, " slots {} every {:X}", slots.count, slots.stride)?;
        }
        if slots.field_stride != slots.stride {
            write!(f, " listed {:X}", slots.field_stride)?;
        }
        for (keyword, name) in [("in", &self.stored_in), ("of", &self.covers)] {
            if let Some(name) = name {
                write!(f, " {keyword} \"{name}\"")?;
            }
        }
        Ok(())
    }
}
