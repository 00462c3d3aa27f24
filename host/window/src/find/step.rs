//! Where a search stands, as it is shown.

use crate::wording::Outcome;
use ps2cheat_list::counted;
use ps2cheat_stat::{CandidateListing, SavedSearch, SearchError, StatError};

pub struct SearchStep {
    pub heading: String,
    /// The candidates, or in a trial their numbers.
    pub rows: Vec<String>,
    /// Whether they are few enough to have rows.
    pub is_listed: bool,
    pub is_trial: bool,
    pub is_memory: bool,
}

impl SearchStep {
    /// None if there is no search yet.
    pub fn of(saved: &SavedSearch) -> Outcome<Option<Self>> {
        let search = match saved.search() {
            Err(StatError::Search(SearchError::NotStarted)) => return Ok(None),
            search => search?,
        };
        let trial = saved.trial()?;
        let candidates = search.candidates();
        let heading = match &candidates {
            Ok(all) => counted(all.len(), "candidate").to_string(),
            Err(counts) => format!("At least {}", counted(counts.iter().sum(), "candidate")),
        };
        let listing = CandidateListing::of(&search);
        let rows = match &trial {
            Some(trial) => listing.trial(trial),
            None => candidates.iter().flatten().map(|found| listing.candidate(found)).collect(),
        };
        Ok(Some(Self {
            heading,
            rows,
            is_listed: candidates.is_ok(),
            is_trial: trial.is_some(),
            is_memory: search.origin.is_memory,
        }))
    }
}
