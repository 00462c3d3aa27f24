//! The hex editor's searches.

use memchr::memmem;
use ps2cheat_stat::{File, Kind, Origin, Search, Shown, Source};

/// What the text of a search is taken as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Number,
    Text,
    Hex,
}

impl Way {
    pub fn next(self) -> Self {
        match self {
            Self::Number => Self::Text,
            Self::Text => Self::Hex,
            Self::Hex => Self::Number,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Text => "text",
            Self::Hex => "hex bytes",
        }
    }

    /// The first match at or after `start`, or else the first of all, with what to say about it.
    pub fn find(self, text: &str, file: &File, start: usize) -> Result<(usize, String), String> {
        let absent = || format!("\"{text}\" is not here as {}", self.name());
        let pattern = match self {
            Self::Text => text.into(),
            Self::Hex => {
                hex_bytes(text).ok_or("write bytes as pairs of hex digits, such as D2 04")?
            }
            Self::Number => {
                let shown = text.parse::<Shown>().map_err(|error| error.to_string())?;
                let origin = Origin {
                    source: Source::Path("".into()),
                    is_memory: false,
                    serial: "".into(),
                    title: "".into(),
                };
                match Search::start(origin, vec![file.clone()], Some(shown), &[]).candidates() {
                    Ok(all) => {
                        let readings = all.iter().map(|candidate| candidate.readings[0]);
                        let next =
                            readings.min_by_key(|reading| (reading.offset < start, reading.offset));
                        return next
                            .map(|r| (r.offset, format!("found {text} as {}", r.kind)))
                            .ok_or_else(absent);
                    }
                    // A number that is this common is best looked for in its shortest form.
                    Err(_) => {
                        Kind::all().find_map(|kind| kind.encode(shown.value)).unwrap_or_default()
                    }
                }
            }
        };
        if pattern.is_empty() {
            return Err(absent());
        }
        let after =
            memmem::find(&file.bytes[start.min(file.bytes.len())..], &pattern).map(|at| start + at);
        let found = after.or_else(|| memmem::find(&file.bytes, &pattern));
        found.map(|at| (at, format!("found {text}"))).ok_or_else(absent)
    }
}

fn hex_bytes(text: &str) -> Option<Vec<u8>> {
    let digits = text.chars().filter(|c| !c.is_whitespace()).map(|c| Some(c.to_digit(16)? as u8));
    let digits: Vec<_> = digits.collect::<Option<_>>()?;
    let (pairs, []) = digits.as_chunks() else { return None };
    Some(pairs.iter().map(|[high, low]| high << 4 | low).collect())
}
