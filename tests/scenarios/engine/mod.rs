//! The resident engine inside test games.
