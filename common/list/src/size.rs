//! What each thing adds to [`CheatList::size`](crate::CheatList::size), besides the bytes of its text.

/// A cheat or a group.
pub const ENTRY: usize = 96;
/// A line, a reference, a parameter or an entry of a map.
pub const ITEM: usize = 32;
/// How many numbers of a table's later column count as one item.
pub const CELLS: usize = 8;
