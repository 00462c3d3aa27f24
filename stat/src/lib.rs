//! Finds and edits stats in saves and memory.
