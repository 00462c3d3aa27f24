//! What the menu shows, kept where a debugger or a script can read it.

use bytemuck::{Pod, Zeroable};

/// Where the [`Monitor`] is: the start of the menu's image.
pub const ADDRESS: u32 = 0x0010_0000;
/// The value of [`Monitor::magic`] while the menu runs.
pub const MAGIC: u32 = u32::from_le_bytes(*b"MENU");

/// The menu's state after its latest frame.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Monitor {
    /// [`MAGIC`].
    pub magic: u32,
    /// Frames drawn.
    pub frames: u32,
    /// The buttons that were down.
    pub buttons: u32,
    /// Bytes used in `text`.
    pub length: u32,
    /// The text on screen in UTF-8, one line for each piece.
    pub text: [u8; 2032],
}
