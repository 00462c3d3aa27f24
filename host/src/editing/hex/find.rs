//! The hex editor's searches.

use ps2cheat_stat::{
    Pattern, Search, SearchOrigin, SearchedFile, Shown, Spelling, StatKind, TargetSource,
};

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
    pub fn find(
        self,
        text: &str,
        file: &SearchedFile,
        start: usize,
    ) -> Result<(usize, String), String> {
        let absent = || format!("\"{text}\" is not here as {}", self.name());
        let pattern = match self {
            Self::Text => Pattern::text(text),
            Self::Hex => Pattern::hex(text),
            Self::Number => {
                let shown = text.parse::<Shown>().map_err(|error| error.to_string())?;
                let origin = SearchOrigin::new(TargetSource::Path("".into()));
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
                        let bytes = StatKind::all().find_map(|kind| kind.encode(shown.value));
                        Pattern::hex(&Spelling::Bytes.show(&bytes.unwrap_or_default()))
                    }
                }
            }
        };
        let pattern = pattern.map_err(|error| error.to_string())?;
        let found =
            pattern.first_from(&file.bytes, start).or_else(|| pattern.first_from(&file.bytes, 0));
        found.map(|found| (found.bytes.start, format!("found {text}"))).ok_or_else(absent)
    }
}
