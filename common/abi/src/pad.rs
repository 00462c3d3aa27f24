//! The controller, as `rom0:PADMAN` serves it.
#![expect(missing_docs, reason = "the names are the buttons' and ps2sdk's")]

use bytemuck::{Pod, Zeroable};

pub const SERVICE: u32 = 0x8000_010F;
/// Every request uses this RPC function, with its command in the first word.
pub const FUNCTION: u32 = 1;
pub const OPEN: u32 = 0x8000_0100;
pub const SET_MODE: u32 = 0x8000_0105;
pub const CLOSE: u32 = 0x8000_010D;

/// The arguments of [`SET_MODE`] that choose analog mode, and lock the button that would leave it.
pub const ANALOG_MODE: u32 = 1;
pub const LOCKED: u32 = 3;
/// The upper half of a report's second byte, in digital mode.
pub const DIGITAL_ID: u8 = 4;

/// Values of [`Report::state`].
pub mod state {
    pub const DISCONNECTED: u8 = 0;
    /// Ready, for a controller that has no configuration mode.
    pub const PLAIN: u8 = 2;
    pub const BUSY: u8 = 5;
    pub const STABLE: u8 = 6;
}

/// A value of [`Report::request_state`].
pub const REQUEST_BUSY: u8 = 2;

/// Half of the area that the IOP fills at each vsync. The higher frame count is the newer half.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Report {
    pub frame: u32,
    pub state: u8,
    pub request_state: u8,
    pub ok: u8,
    pub unused: u8,
    /// Bytes 2 and 3 are the buttons, with 0 for pressed.
    pub data: [u8; 32],
    pub rest: [u32; 6],
}

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Buttons(u16);

bitflags::bitflags! {
    impl Buttons: u16 {
        const SELECT = 1 << 0;
        const L3 = 1 << 1;
        const R3 = 1 << 2;
        const START = 1 << 3;
        const UP = 1 << 4;
        const RIGHT = 1 << 5;
        const DOWN = 1 << 6;
        const LEFT = 1 << 7;
        const L2 = 1 << 8;
        const R2 = 1 << 9;
        const L1 = 1 << 10;
        const R1 = 1 << 11;
        const TRIANGLE = 1 << 12;
        const CIRCLE = 1 << 13;
        const CROSS = 1 << 14;
        const SQUARE = 1 << 15;
    }
}
