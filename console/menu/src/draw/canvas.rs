//! What the menu draws on.

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

/// An area in pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// A picture 640 pixels wide.
pub trait Canvas {
    /// Pixels down, which depends on the TV standard.
    fn height(&self) -> i32;

    /// Blends `colour` over `area`, through the part of [`MASK`](crate::MASK) that starts at
    /// `mask` if one is given.
    fn paint(&mut self, area: Rect, colour: Colour, mask: Option<[i32; 2]>);

    /// Notes a piece of text that is being shown.
    fn transcribe(&mut self, text: &str);
}
