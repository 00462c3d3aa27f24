//! What differs between the window and the page: threads or a worker, dialogs, storage and files.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use native::*;
#[cfg(target_family = "wasm")]
pub use web::*;

/// Whether this is the page, which gives downloads and has no paths.
pub const IS_WEB: bool = cfg!(target_family = "wasm");

/// What the user is asked to pick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WantedFiles {
    File,
    Files,
    Folder,
    /// A file to write, and the name that is offered for it.
    NewFile(&'static str),
}
