//! Exported lists, run by PCSX2 itself.
