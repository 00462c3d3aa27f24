//! Finds and edits stats in saves and in a running game. `docs/reference/stats.md` describes it.
//!
//! A [`Search`] narrows down where a number is kept, a [`Trial`] tells the last candidates apart,
//! and an [`editor::Editor`] names what was found. A [`checksum::SaveChecksum`] keeps an edited save
//! acceptable to its game. These work on bytes alone.
//!
//! A [`StatTarget`] is the save or the game that those bytes come from. A [`SavedSearch`] takes a search
//! through its steps and trials, and [`KeepRequest`] adds its find to an editor or a cheat list. A [`StatForm`]
//! shows and changes a target by an editor; on a [held](StatTarget::held) save that works in a browser too.

mod bytes;
pub mod checksum;
pub mod editor;
mod error;
mod form;
mod keep;
mod kind;
mod listing;
mod number;
mod recheck;
mod saved;
mod search;
mod store;
mod survey;
mod target;
mod text_file;
mod trial;
mod upkeep;
mod verdict;

pub use bytes::PagedBytes;
pub use error::{FormError, KeepError, Result, SearchError, StatError, TargetError};
pub use form::{Misfit, Setting, StatForm};
pub use keep::{KeepRequest, Kept};
pub use kind::{Encoding, Order, StatKind, UnknownKind};
pub use listing::CandidateListing;
pub use number::{NotANumber, PrintedNumber, Shown};
pub use recheck::SeenStat;
pub use saved::{First, Later, SavedSearch, check_is_for_number, few};
pub use search::{
    BadPattern, Bounds, Clue, Match, Pattern, Search, SearchOrigin, SearchedFile, Spelling,
    StatCandidate, StatReading, TargetSource,
};
pub use survey::ChecksumSurvey;
pub use target::{Edit, StatTarget};
pub use text_file::TextFile;
pub use trial::{Trial, TrialMark, TrialPatch};
pub use upkeep::{Checksums, EditTerms, Upkeep};
pub use verdict::{Certainty, ChecksumVerdict};
