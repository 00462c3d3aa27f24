//! Cheat lists in, and menus, reports, lines or other programs' files out. Everything here works on
//! bytes in memory, so it runs in a browser as it does under the `ps2cheat` command.
//!
//! # Reading
//!
//! A [`LibraryReader`] takes any number of files, each in any format, and gives a [`Library`].
//!
//! ```
//! use ps2cheat_compiler::{LibraryReader, Options, Provenance};
//!
//! let options = Options::default();
//! let mut loader = LibraryReader::new(&options);
//! loader.add("a.txt", b"\"Quay\"\nMoney\n20300000 00000063\n", Provenance::Named)?;
//! loader.add("7EA439F5.pnach", b"[Wide]\npatch=1,EE,00100000,word,3F40\n", Provenance::Named)?;
//! assert_eq!(loader.finish()?.summary.to_string(), "2 games, 2 cheats, 0 unusable, 0 warnings");
//! # Ok::<(), ps2cheat_compiler::LoadError>(())
//! ```
//!
//! # What to do with a library
//!
//! | To | Use |
//! |---|---|
//! | build the menu, or the blob alone | [`Library::menu`], [`Library::blob`] |
//! | check lists | [`Library::diagnostics`], and [`compare`] with a disc |
//! | leave only the lists for some discs | [`Library::keep_for`] |
//! | tick cheats by name | [`Selection::choose`] |
//! | expand chosen cheats | [`select::Expansion`] |
//! | convert | [`ConvertedText`], [`Exporter`] |
//! | make value maps of flat lists first | [`Library::fold`] |
//!
//! An error that the user can mend has an [`Advice`], which an interface may put
//! in terms of its own controls.

mod advice;
mod boot_path;
pub mod collection;
mod convert;
mod diagnostic;
mod error;
pub mod export;
mod fold;
mod library;
mod lists;
mod loader;
mod matching;
mod options;
pub mod select;
mod to_text;

pub use advice::Advice;
pub use boot_path::*;
pub use collection::LibraryGame;
pub use convert::{ConvertError, Export, Exporter};
pub use diagnostic::{Diagnostic, Severity, Subject};
pub use error::{LinkError, LoadError, ReadError};
pub use export::Recipient;
pub use fold::fold;
pub use library::{Library, Summary};
pub use lists::lines::unmarked_encoding;
pub use loader::{BACKUP_SUFFIX, HEAD_LENGTH, LibraryReader, Provenance, is_clutter, lists_in};
pub use matching::{DiscComparison, Doubt, compare};
pub use options::{Cipher, Options};
pub use select::{ChosenGame, SelectError, Selection};
pub use to_text::ConvertedText;
