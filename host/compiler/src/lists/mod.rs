//! Reading one file into the model.
//!
//! `format` tells what a file is. That format's reader produces drafts, `finish` applies the rules that
//! all formats share, and `merge` joins the lists of one disc.

mod binary;
mod blanks;
mod cipher;
pub mod comments;
mod draft;
mod finish;
pub mod format;
mod hex;
pub mod lines;
mod markup;
pub mod merge;
mod naming;
pub mod needs;
mod pnach;
pub mod portability;
mod problem;
pub mod references;
pub mod remarks;
pub mod reporter;
mod rewrite;
pub mod sink;
pub mod text;

pub use finish::{check_lines, distinct};
pub use naming::split_serial;
pub use pnach::{QUIET_LABEL, is_pnach};
