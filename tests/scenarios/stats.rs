//! Making a cheat from a running game.
