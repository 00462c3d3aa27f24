//! The menu's main paths.
