//! Searching for text, or for given bytes.

use super::{Clue, Search, SearchOrigin, Searched, SearchedFile};
use encoding_rs::{SHIFT_JIS, UTF_8, UTF_16LE};
use memchr::memmem;
use std::fmt;
use std::ops::Range;
use thiserror::Error;

/// The most places that a search for a pattern keeps.
const MOST_MATCHES: usize = 1_000_000;
/// The longest pattern.
pub const LONGEST: usize = 1024;

/// Why a pattern cannot be searched for.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum BadPattern {
    /// It is not hex.
    #[error("write bytes as pairs of hex digits, with ?? for any byte, such as D2 04 ?? 00")]
    NotHex,
    /// It has no known byte, or is too long.
    #[error("give from 1 to 256 characters or bytes to look for")]
    Length,
    /// It is nearly everywhere.
    #[error("that is in more than a million places; look for something longer")]
    TooCommon,
}

/// How a pattern is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spelling {
    /// As given.
    Bytes,
    /// ASCII, or UTF-8.
    Text,
    /// Shift JIS, in which PS2 games often write even English, in full-width letters.
    ShiftJis,
    /// UTF-16, little-endian.
    Utf16,
}

impl Spelling {
    /// Saved searches number them in this order.
    pub(crate) const ALL: [Self; 4] = [Self::Bytes, Self::Text, Self::ShiftJis, Self::Utf16];

    /// What `bytes` say.
    pub fn show(self, bytes: &[u8]) -> String {
        let encoding = match self {
            Self::Bytes => {
                return Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ");
            }
            Self::Text => UTF_8,
            Self::ShiftJis => SHIFT_JIS,
            Self::Utf16 => UTF_16LE,
        };
        format!("{:?}", encoding.decode_without_bom_handling(bytes).0)
    }
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bytes => "BYTES",
            Self::Text => "TEXT",
            Self::ShiftJis => "SJIS",
            Self::Utf16 => "UTF16",
        })
    }
}

/// A place that has held a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// Where it is.
    pub bytes: Range<usize>,
    /// How it was stored.
    pub spelling: Spelling,
}

/// Text or bytes to look for.
#[derive(Clone, Debug)]
pub struct Pattern(Vec<PatternForm>);

#[derive(Clone, Debug)]
struct PatternForm {
    spelling: Spelling,
    /// None stands for any byte.
    bytes: Vec<Option<u8>>,
}

impl Pattern {
    /// `text`, in each spelling that has its letters.
    pub fn text(text: &str) -> Result<Self, BadPattern> {
        let widened = |c: char| match c {
            ' ' => '\u{3000}',
            '!'..='~' => {
                char::from_u32(u32::from(c) - u32::from('!') + u32::from('！')).unwrap_or(c)
            }
            _ => c,
        };
        let mut spellings = vec![(Spelling::Text, text.as_bytes().to_vec())];
        for text in [text.into(), String::from_iter(text.chars().map(widened))] {
            let (bytes, _, is_lossy) = SHIFT_JIS.encode(&text);
            if !is_lossy && spellings.iter().all(|(_, known)| **known != *bytes) {
                spellings.push((Spelling::ShiftJis, bytes.into()));
            }
        }
        spellings.push((Spelling::Utf16, text.encode_utf16().flat_map(u16::to_le_bytes).collect()));
        let form = |(spelling, bytes): (_, Vec<u8>)| PatternForm {
            spelling,
            bytes: bytes.into_iter().map(Some).collect(),
        };
        Self::checked(spellings.into_iter().map(form).collect(), text.chars().count())
    }

    /// Bytes such as `D2 04 ?? 00`.
    pub fn hex(text: &str) -> Result<Self, BadPattern> {
        let digits: Vec<_> = text.chars().filter(|&c| !c.is_whitespace() && c != ',').collect();
        let (pairs, []) = digits.as_chunks() else { return Err(BadPattern::NotHex) };
        let byte = |&[high, low]: &[char; 2]| match (high.to_digit(16), low.to_digit(16)) {
            (Some(high), Some(low)) => Ok(Some((high << 4 | low) as u8)),
            _ if [high, low] == ['?'; 2] => Ok(None),
            _ => Err(BadPattern::NotHex),
        };
        let bytes = pairs.iter().map(byte).collect::<Result<_, _>>()?;
        Self::checked(vec![PatternForm { spelling: Spelling::Bytes, bytes }], pairs.len())
    }

    fn checked(forms: Vec<PatternForm>, length: usize) -> Result<Self, BadPattern> {
        let is_sound = length <= LONGEST / 4 && forms[0].bytes.iter().any(Option::is_some);
        if is_sound { Ok(Self(forms)) } else { Err(BadPattern::Length) }
    }

    /// The first place from `start` on that has it.
    pub fn first_from(&self, bytes: &[u8], start: usize) -> Option<Match> {
        let firsts = self.0.iter().filter_map(|form| form.find(bytes, start).next());
        firsts.min_by_key(|found| found.bytes.start)
    }
}

impl PatternForm {
    fn at(&self, bytes: &[u8], start: usize) -> Option<Match> {
        let place = start..start + self.bytes.len();
        let mut pairs = bytes.get(place.clone())?.iter().zip(&self.bytes);
        let fits = pairs.all(|(&byte, wanted)| wanted.is_none_or(|wanted| wanted == byte));
        fits.then_some(Match { bytes: place, spelling: self.spelling })
    }

    /// Its places from `start` on, which may overlap.
    fn find<'a>(&'a self, bytes: &'a [u8], start: usize) -> impl Iterator<Item = Match> + 'a {
        let known_from =
            |at: usize| Vec::from_iter(self.bytes[at..].iter().map_while(|&byte| byte));
        let lead = (0..self.bytes.len()).max_by_key(|&at| known_from(at).len()).unwrap_or(0);
        let finder = memmem::Finder::new(&known_from(lead)).into_owned();
        let mut from = start + lead;
        let hits = std::iter::from_fn(move || {
            from += finder.find(bytes.get(from..)?)? + 1;
            Some(from - 1 - lead)
        });
        hits.filter_map(move |start| self.at(bytes, start))
    }
}

impl Search {
    /// Finds `pattern` in `files`. Such a search has [`Self::matches`] in place of candidates.
    pub fn for_pattern(
        origin: SearchOrigin,
        files: Vec<SearchedFile>,
        pattern: &Pattern,
    ) -> Result<Self, BadPattern> {
        let mut room = MOST_MATCHES;
        let mut searched = Vec::new();
        for file in files {
            let all = pattern.0.iter().flat_map(|form| form.find(&file.bytes, 0));
            let mut matches: Vec<_> = all.take(room + 1).collect();
            room = room.checked_sub(matches.len()).ok_or(BadPattern::TooCommon)?;
            matches.sort_by_key(|found| found.bytes.start);
            searched.extend(Searched { file, matches, ..Searched::default() }.if_any_left());
        }
        Ok(Self { origin, has_number: true, number: None, files: searched })
    }

    /// Keeps the matches at whose start `pattern` now stands, in the same spelling.
    pub fn narrow_to_pattern(
        self,
        pattern: &Pattern,
        origin: SearchOrigin,
        later: Vec<Option<SearchedFile>>,
    ) -> Self {
        let mut search = self.narrow(None, origin, later);
        search.sift_files(|searched| {
            let now = |old: &Match| {
                let is_comparable = |form: &&PatternForm| {
                    form.spelling == old.spelling
                        || [form.spelling, old.spelling].contains(&Spelling::Bytes)
                };
                pattern
                    .0
                    .iter()
                    .filter(is_comparable)
                    .find_map(|form| form.at(&searched.file.bytes, old.bytes.start))
            };
            searched.matches = searched.matches.iter().filter_map(now).collect();
            searched.lanes.clear();
        });
        search
    }

    /// What a search for a pattern has left, each with the index of its file.
    pub fn matches(&self) -> impl Iterator<Item = (usize, &Match)> {
        let files = self.files.iter().enumerate();
        files.flat_map(|(file, searched)| searched.matches.iter().map(move |found| (file, found)))
    }

    /// Whether it is for text or bytes, and not for a number.
    pub fn is_for_pattern(&self) -> bool {
        self.matches().next().is_some()
    }
}

impl Match {
    /// Only a change, or none, can be said of a pattern.
    pub(super) fn passes(&self, test: Clue, old: &[u8], new: &[u8]) -> bool {
        let Some(now) = new.get(self.bytes.clone()) else { return false };
        let is_same = old.get(self.bytes.clone()) == Some(now);
        test == if is_same { Clue::Unchanged } else { Clue::Changed }
    }
}
