//! What the menu shows, kept where a debugger or a script can read it.

use bytemuck::{Pod, Zeroable};

/// Where the [`Monitor`] is: the start of the menu's image.
pub const ADDRESS: u32 = crate::map::MENU;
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
    /// Non-zero while the menu is at work that ends by itself.
    pub busy: u32,
    /// What it has cost so far.
    pub costs: Costs,
    /// The text on screen in UTF-8, one line for each piece.
    pub text: [u8; 4000],
}

/// Work is in ticks of COP0 Count, and leaves out waiting for the IOP and for vsync.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Costs {
    /// The work before the first frame.
    pub first_frame: u32,
    /// The work before the first frame that waits for the player.
    pub start_up: u32,
    /// The work of the latest frame in which a button went down.
    pub press: u32,
    /// The most work in a frame since then, that one included.
    pub slowest_since: u32,
    /// The most bytes of RAM that were in use, but for the blob that is built in.
    pub memory: u32,
}
