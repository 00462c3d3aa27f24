//! Candidates and a trial's numbers, as lines in columns.

use crate::{PrintedNumber, Search, StatCandidate, StatReading, Trial};

/// Describes places in the files of one search.
pub struct CandidateListing {
    /// What stands before a place in each file: its name, if there are several.
    prefixes: Vec<String>,
}

impl CandidateListing {
    /// For the files that `search` has left.
    pub fn of(search: &Search) -> Self {
        let width = search.files().map(|file| file.name.chars().count()).max().unwrap_or(0);
        let prefixes = search.files().map(|file| format!("{:width$}  ", file.name));
        Self { prefixes: if search.files().len() > 1 { prefixes.collect() } else { Vec::new() } }
    }

    fn place(&self, file: usize, StatReading { offset, kind }: StatReading) -> String {
        let prefix = self.prefixes.get(file).map_or("", String::as_str);
        format!("{prefix}0x{offset:08X}  {kind:<7}")
    }

    /// Its place, its likeliest type, its value and its other types.
    pub fn candidate(&self, candidate: &StatCandidate) -> String {
        let place = self.place(candidate.file, candidate.readings[0]);
        let line = format!("{place} {:>10}", PrintedNumber(candidate.value));
        let others =
            Vec::from_iter(candidate.readings[1..].iter().map(|other| other.kind.to_string()));
        if others.is_empty() { line } else { format!("{line}  or {}", others.join(", ")) }
    }

    /// Each number that `trial` has given, in order, with its place.
    pub fn trial(&self, trial: &Trial) -> Vec<String> {
        let mut marks: Vec<_> = trial.marks.iter().filter(|mark| mark.is_tried).collect();
        marks.sort_by(|a, b| a.shows.unwrap_or(0.0).total_cmp(&b.shows.unwrap_or(0.0)));
        marks.dedup_by_key(|mark| mark.shows);
        let mut lines = Vec::new();
        for mark in marks {
            let place = self.place(mark.file, mark.reading);
            lines.push(format!(
                "{:>6}  {}",
                PrintedNumber(mark.shows.unwrap_or(0.0)),
                place.trim_end()
            ));
        }
        lines
    }
}
