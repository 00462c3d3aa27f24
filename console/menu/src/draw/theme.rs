//! Colours and measures. No colour is brighter or purer than a TV signal carries cleanly.

use super::Colour;

pub const SKY: Colour = Colour([22, 40, 88, 255]);
pub const NIGHT: Colour = Colour([6, 9, 22, 255]);
pub const PANEL: Colour = Colour([2, 5, 16, 150]);
pub const RAISED: Colour = Colour([46, 58, 92, 255]);
pub const FAINT: Colour = Colour([150, 180, 255, 22]);
pub const CURSOR: Colour = Colour([36, 92, 200, 255]);
pub const TEXT: Colour = Colour([232, 235, 240, 255]);
pub const SOFT: Colour = Colour([168, 182, 212, 255]);
pub const DIM: Colour = Colour([112, 124, 154, 255]);
pub const ACCENT: Colour = Colour([120, 196, 250, 255]);
pub const GOOD: Colour = Colour([96, 224, 150, 255]);
pub const CAUTION: Colour = Colour([244, 196, 88, 255]);
pub const BAD: Colour = Colour([240, 120, 116, 255]);
pub const PINK: Colour = Colour([232, 150, 214, 255]);

/// The left and right of what every TV shows.
pub const LEFT: i32 = 40;
pub const RIGHT: i32 = 600;
pub const MIDDLE: i32 = 320;
/// The left and right of what a panel holds.
pub const INSIDE: [i32; 2] = [LEFT + 18, RIGHT - 18];
/// The height of a row of a list.
pub const ROW: i32 = 26;
