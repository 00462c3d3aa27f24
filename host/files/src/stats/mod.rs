//! Finding and editing stats in saves and in a running game. `docs/stat-search.md` describes it.
//!
//! A [`SavedSearch`] takes a search through its steps and trials, and [`Keep`] adds its find to an
//! editor or a cheat list. A [`Form`] shows and changes a [`Target`] by an editor.

mod checksums;
mod error;
mod form;
mod keep;
mod listing;
mod saved;
mod search;
mod targets;
mod text;
mod trial;

pub use checksums::{Checksums, Survey, Upkeep};
pub use error::{FormError, KeepError, SearchError, TargetError};
pub use form::{Form, Setting};
pub use keep::{Keep, Kept, as_editor};
pub use listing::Listing;
pub use saved::SavedSearch;
pub use search::{First, Later, check_is_for_number, few};
pub use targets::{
    Edit, Image, Target, folder_name, format_for, is_save_folder, read_whole, slashed,
};
pub use text::TextFile;
