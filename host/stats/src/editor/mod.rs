//! UGCS's `.CHT` files: small editors that name the stats of one game's saves.

mod amend;
mod parse;

pub use amend::{Amended, NewStat, NotAmended, amend, append, heading, trial_editor};
pub use parse::ParseError;
pub(crate) use parse::hex;

use crate::checksum::{KEYWORD, SaveChecksum};
use crate::{PrintedNumber, Shown, StatKind, StatReading};
use std::fmt;
use std::ops::RangeInclusive;

/// UGCS counts offsets as DOS's `DEBUG` does, from this.
pub(crate) const ORIGIN: usize = 0x100;
/// Starts the note that names the file to edit.
const FILE_NOTE: &str = "File:";
/// Starts a note that is shown before every edit.
pub const WARNING_NOTE: &str = "Warning:";

/// A whole `.CHT` file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Editor {
    /// The heading and the notes, the title first.
    pub notes: Vec<String>,
    /// The stats, in order.
    pub stats: Vec<EditorStat>,
    /// The `RECORD` lines, in order. Each shifts every stat after it.
    pub records: Vec<RecordLine>,
    /// The value maps.
    pub maps: Vec<ValueLabels>,
    /// The checksums that an edit must keep right.
    pub checksums: Vec<SaveChecksum>,
    /// What it says of the bytes that those do not cover.
    pub claim: Option<ChecksumClaim>,
}

/// What an editor can say of a game's checksum without giving a rule. It prints as its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChecksumClaim {
    /// The game needs none.
    NotNeeded,
    /// It seems to have one, whose rule is not known. This overrides the other claim.
    Unknown,
}

impl fmt::Display for ChecksumClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{KEYWORD}:{}", if *self == Self::NotNeeded { "NONE" } else { "UNKNOWN" })
    }
}

/// A line such as `INT:100:Hit Points`.
#[derive(Clone, Debug, PartialEq)]
pub struct EditorStat {
    /// What the player calls it.
    pub name: String,
    /// Where it is in the first record, counted from zero.
    pub reading: StatReading,
    /// What it may be set to.
    pub values: StatValues,
    /// How many of [`Editor::records`] come before it.
    pub depth: usize,
    /// Its line in the file, from 1.
    pub line: usize,
}

/// What a stat may be set to.
#[derive(Clone, Debug, PartialEq)]
pub enum StatValues {
    /// Whatever its type holds.
    Any,
    /// A number within these limits.
    Range(RangeInclusive<f64>),
    /// An entry of the map with this name.
    Map(String),
}

/// A line such as `RECORD:100:Which character (1-5)`.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordLine {
    /// The distance from one record to the next.
    pub size: usize,
    /// What to ask.
    pub question: String,
    /// Its line in the file, from 1.
    pub line: usize,
}

/// Labels for values, as in a cheat list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueLabels {
    /// Its name, without brackets.
    pub name: String,
    /// Each value with its label.
    pub entries: Vec<(u32, String)>,
}

impl RecordLine {
    /// What a record is, as far as the question tells: `character` for `Which character (1-5)`.
    pub fn noun(&self) -> &str {
        let question = self.question.split(['(', '?', ':']).next().unwrap_or_default();
        match question.split_whitespace().collect::<Vec<_>>()[..] {
            [which, noun, ..] if ["which", "what"].contains(&&*which.to_lowercase()) => noun,
            _ => "record",
        }
    }

    /// The last record, if the question gives a range such as `(1-5)`.
    pub fn count(&self) -> Option<usize> {
        let (_, range) = self.question.rsplit_once('(')?;
        let (first, last) = range.split_once(')')?.0.split_once('-')?;
        if first.trim() == "1" { last.trim().parse().ok() } else { None }
    }
}

impl EditorStat {
    /// Its least and greatest value.
    pub fn range(&self) -> RangeInclusive<f64> {
        match &self.values {
            StatValues::Range(range) => range.clone(),
            _ => self.reading.kind.range(),
        }
    }
}

impl Editor {
    /// The file that a `; File:` note says to edit.
    pub fn file(&self) -> Option<&str> {
        self.notes.iter().find_map(|note| note.strip_prefix(FILE_NOTE)).map(str::trim)
    }

    /// Its title and its notes, without the warnings.
    pub fn plain_notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str).filter(|note| !note.starts_with(WARNING_NOTE))
    }

    /// The name of `stat` in the records with these `numbers`, such as `Level of character 2`.
    pub fn name_in(&self, stat: &EditorStat, numbers: &[usize]) -> String {
        let records = self.records.iter().zip(numbers).take(stat.depth).rev();
        let owners = records.map(|(record, number)| format!(" of {} {number}", record.noun()));
        format!("{}{}", stat.name, owners.collect::<String>())
    }

    /// Whether `stat` may have `value`, by its limits or its map.
    pub fn allows(&self, stat: &EditorStat, value: f64) -> bool {
        match stat.values {
            StatValues::Map(_) => self.choices(stat).iter().any(|choice| choice.0 == value),
            // A limit such as 0.1 is not exactly a float, and the nearest one may lie beyond it.
            _ if stat.reading.kind.holds(0.5) => (*stat.range().start() as f32
                ..=*stat.range().end() as f32)
                .contains(&(value as f32)),
            _ => stat.range().contains(&value),
        }
    }

    /// What its `; Warning:` notes say.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter_map(|note| note.strip_prefix(WARNING_NOTE)).map(str::trim)
    }

    /// Where `stat` is in the records with these `numbers`, which count from 1.
    pub fn locate(&self, stat: &EditorStat, numbers: &[usize]) -> Option<StatReading> {
        let mut steps = self.records.iter().zip(numbers.get(..stat.depth)?);
        let offset = steps.try_fold(stat.reading.offset, |offset, (record, number)| {
            offset.checked_add(record.size.checked_mul(number.checked_sub(1)?)?)
        });
        Some(StatReading { offset: offset.filter(|&offset| offset < 1 << 31)?, ..stat.reading })
    }

    /// The map called `name`.
    pub fn map(&self, name: &str) -> Option<&ValueLabels> {
        self.maps.iter().find(|map| map.name.eq_ignore_ascii_case(name))
    }

    /// The values that `stat` can take from its map, with their labels. Empty if it has none.
    pub fn choices(&self, stat: &EditorStat) -> Vec<(f64, &str)> {
        let StatValues::Map(name) = &stat.values else { return Vec::new() };
        let entries = self.map(name).into_iter().flat_map(|map| &map.entries);
        entries
            .filter_map(|(raw, label)| Some((mapped(stat.reading.kind, *raw)?, &**label)))
            .collect()
    }

    /// The value that `text` means for `stat`, or why it may not have it.
    pub fn value(&self, stat: &EditorStat, text: &str) -> Result<f64, String> {
        let name = &stat.name;
        let choices = self.choices(stat);
        let number = text.parse::<Shown>().map(|shown| shown.value);
        if !choices.is_empty() {
            let wanted = text.trim().to_lowercase();
            let mut named: Vec<_> =
                choices.iter().filter(|c| c.1.to_lowercase() == wanted).collect();
            if named.is_empty() {
                named.extend(choices.iter().find(|c| number.as_ref().is_ok_and(|&n| n == c.0)));
            }
            let list = |choices: &mut dyn Iterator<Item = &(f64, &str)>| {
                Vec::from_iter(
                    choices.map(|(value, label)| format!("{label} ({})", PrintedNumber(*value))),
                )
                .join(", ")
            };
            return match named[..] {
                [&(value, _)] => Ok(value),
                [] => Err(format!(
                    "{name} cannot be \"{text}\"; it takes {}",
                    list(&mut choices.iter())
                )),
                _ => Err(format!("give {name} a number: {}", list(&mut named.into_iter()))),
            };
        }
        let value = number.map_err(|error| error.to_string())?;
        let range = stat.range();
        if range.contains(&value) && stat.reading.kind.holds(value) {
            return Ok(value);
        }
        let sort = if stat.reading.kind.holds(0.5) { "a number" } else { "a whole number" };
        let least = PrintedNumber(*range.start());
        let most = PrintedNumber(*range.end());
        Err(format!("{name} cannot be {}; it takes {sort} from {least} to {most}", text.trim()))
    }
}

/// What a map's value means as `kind`. As in a code, it gives the bits of a binary type.
fn mapped(kind: StatKind, raw: u32) -> Option<f64> {
    if !kind.is_binary() {
        return Some(raw.into()).filter(|&value| kind.holds(value));
    }
    let little = StatKind::new(kind.encoding(), crate::Order::Little, kind.size())?;
    let fits = u64::from(raw) >> (8 * kind.size()) == 0;
    if fits { little.read(&raw.to_le_bytes(), 0) } else { None }
}

impl fmt::Display for EditorStat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.reading.kind)?;
        match &self.values {
            StatValues::Any => {}
            StatValues::Range(range) => write!(f, " {}..{}", range.start(), range.end())?,
            StatValues::Map(name) => write!(f, " ${name}")?,
        }
        write!(f, ":{:X}:{}", self.reading.offset + ORIGIN, self.name)
    }
}
