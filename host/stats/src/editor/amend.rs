//! Adding to a `.CHT` file. Every line that is not about the stat stays as its author wrote it.

use super::{Editor, EditorStat, FILE_NOTE, ParseError, StatValues, ValueLabels};
use crate::StatReading;
use thiserror::Error;

/// A stat to add.
#[derive(Clone, Debug)]
pub struct NewStat {
    /// Its name.
    pub name: String,
    /// Where it was found.
    pub reading: StatReading,
    /// Its limits. [`StatValues::Any`] keeps those of a stat that it replaces.
    pub values: StatValues,
    /// A map to add too, unless the editor has one of that name.
    pub map: Option<ValueLabels>,
    /// The record, from 1, that it was found in.
    pub record: Option<usize>,
    /// Whether it takes the place of a stat with its name.
    pub replace: bool,
}

/// An editor with a stat added.
#[derive(Debug)]
pub struct Amended {
    /// Its whole text.
    pub text: String,
    /// The stat as it stands there.
    pub stat: EditorStat,
    /// The size of a record, if it has just been worked out.
    pub record_size: Option<usize>,
}

/// Why a stat was not added.
#[derive(Debug, Error)]
pub enum NotAmended {
    /// The editor is faulty already.
    #[error(transparent)]
    Faulty(#[from] ParseError),
    /// The name is in use.
    #[error("it has a stat \"{0}\" already")]
    Taken(String),
    /// A record was named, and their size cannot be known.
    #[error("the size of a record is not known yet")]
    NoRecordSize,
    /// The place cannot be in that record.
    #[error("this place cannot be in record {0}: records are of one size, and follow each other")]
    NotInRecord(usize),
    /// The new line would not read back as it was meant.
    #[error("{0}")]
    Unwritable(String),
}

/// The first lines of a new editor for the saves of `title`.
pub fn heading(title: &str, file: Option<&str>) -> String {
    let file = file.map(|file| format!("{FILE_NOTE} {file}"));
    let lines = [
        Some(title.into()),
        Some("A stat editor for `ps2cheat stat run`".into()),
        Some(file.unwrap_or_default()),
    ];
    let note = |text: String| {
        format!("; {}", text.replace(char::is_control, " ")).trim_end().to_owned() + "\r\n"
    };
    lines.into_iter().flatten().map(note).collect()
}

/// A `TRIAL.CHT` with one stat for each of `readings`, named as UGCS names them.
pub fn trial_editor(file: Option<&str>, readings: impl Iterator<Item = StatReading>) -> String {
    let line = |(reading, number): (StatReading, usize)| {
        let name = format!("Trial {} #{number}", reading.kind);
        format!("{}\r\n", EditorStat { name, reading, values: StatValues::Any, depth: 0, line: 0 })
    };
    heading("Trial locations", file) + &readings.zip(1..).map(line).collect::<String>()
}

/// Adds a stat to the editor `text`.
///
/// Given a stat that is there already, as found in a later record, it works out the records' size.
pub fn amend(text: &str, addition: NewStat) -> Result<Amended, NotAmended> {
    let NewStat { name, mut reading, mut values, map, record, replace } = addition;
    let editor: Editor = text.parse()?;
    let earlier = editor.stats.iter().find(|stat| stat.name.to_lowercase() == name.to_lowercase());
    let mut record_size = None;
    match (record, editor.records.first(), earlier) {
        (Some(number), Some(records), _) => {
            let before = records.size.saturating_mul(number - 1);
            reading.offset =
                reading.offset.checked_sub(before).ok_or(NotAmended::NotInRecord(number))?;
        }
        (Some(number @ 2..), None, Some(first)) => {
            let distance = reading.offset.saturating_sub(first.reading.offset);
            let size = distance / (number - 1);
            if size < first.reading.kind.size() || size * (number - 1) != distance {
                return Err(NotAmended::NotInRecord(number));
            }
            record_size = Some(size);
            reading = first.reading;
        }
        (Some(_), None, _) => return Err(NotAmended::NoRecordSize),
        (None, ..) => {}
    }
    if let Some(earlier) = earlier {
        if !replace && (record.is_none() || earlier.reading.offset != reading.offset) {
            return Err(NotAmended::Taken(name));
        }
        if values == StatValues::Any {
            values = earlier.values.clone();
        }
    }
    let depth = earlier.map_or(0, |earlier| earlier.depth).max(record.is_some().into());
    let stat = EditorStat { name, reading, values, depth, line: 0 };

    let mut added =
        Vec::from_iter(record_size.map(|size| format!("RECORD:{size:X}:Which character")));
    if let Some(map) = map.filter(|map| editor.map(&map.name).is_none()) {
        added.push(format!("[{}]", map.name));
        added.extend(map.entries.iter().map(|(value, label)| format!("{value:02X}={label}")));
    }
    added.push(stat.to_string());
    let place = match earlier {
        Some(earlier) if earlier.depth == depth => Some(earlier.line),
        _ => editor.records.get(depth).map(|next| next.line),
    };
    let text = splice(text, earlier.map(|earlier| earlier.line), place, &added);

    let reread = text.parse::<Editor>().map_err(|error| NotAmended::Unwritable(error.message))?;
    let count = editor.stats.len() + usize::from(earlier.is_none());
    let same = |found: &EditorStat| EditorStat { line: 0, ..found.clone() } == stat;
    if reread.stats.len() != count || !reread.stats.iter().any(same) {
        let name = stat.name.escape_debug();
        return Err(NotAmended::Unwritable(format!(
            "\"{name}\" would not read back as a name; choose another"
        )));
    }
    Ok(Amended { text, stat, record_size })
}

/// The editor `text` with more `lines` at its end.
pub fn append(text: &str, lines: &[String]) -> Result<String, NotAmended> {
    let text = if lines.is_empty() { text.into() } else { splice(text, None, None, lines) };
    text.parse::<Editor>().map_err(|error| NotAmended::Unwritable(error.message))?;
    Ok(text)
}

/// Drops line `removed`, and puts `added` before line `place` or at the end.
fn splice(text: &str, removed: Option<usize>, place: Option<usize>, added: &[String]) -> String {
    let newline = if text.contains('\n') && !text.contains('\r') { "\n" } else { "\r\n" };
    let added = added.join(newline) + newline;
    let body = text.trim_end_matches('\x1A');
    let mut spliced = String::new();
    for (line, number) in Editor::lines(body).zip(1..) {
        spliced += if place == Some(number) { &added } else { "" };
        spliced += if removed == Some(number) { "" } else { line };
    }
    if place.is_none() {
        spliced += if spliced.is_empty() || spliced.ends_with(['\r', '\n']) { "" } else { newline };
        spliced += &added;
    }
    spliced + &text[body.len()..]
}
