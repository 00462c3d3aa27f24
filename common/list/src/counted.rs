//! Counts in messages.

use alloc::{format, string::String};

/// `count` and a noun that is made plural with an s: `1 cheat`, `2 cheats`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
