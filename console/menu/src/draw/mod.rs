//! Drawing: shapes, text, and the furniture that every screen shares.

pub mod atlas;
mod canvas;
mod page;
mod row;
pub mod text;
pub mod theme;

pub use canvas::{Canvas, Colour, Rect};
pub use page::Note;
pub use row::{Mark, Row};

use atlas::{Icon, ROUND};

/// Draws one frame.
pub struct Painter<'a> {
    canvas: &'a mut dyn Canvas,
    /// Frames since the player last pressed anything. Long text scrolls by it.
    pub age: u32,
    /// Nothing is drawn left or right of these.
    clip: [i32; 2],
    /// Whether what is drawn fades towards each of those, because it goes on beyond.
    fades: [bool; 2],
    /// What goes on the status line in place of the screen's own note.
    notice: Option<&'a Note>,
}

impl Rect {
    pub(crate) const fn between([left, right]: [i32; 2], y: i32, height: i32) -> Self {
        Self { x: left, y, width: right - left, height }
    }

    pub(crate) const fn bottom(self) -> i32 {
        self.y + self.height
    }
}

impl<'a> Painter<'a> {
    pub fn new(canvas: &'a mut dyn Canvas, age: u32, notice: Option<&'a Note>) -> Self {
        Self { canvas, age, clip: [0, 640], fades: [false; 2], notice }
    }

    /// Notes, for whoever reads the screen as text, what the cursor is on.
    pub fn transcribe_cursor(&mut self, text: &str) {
        self.canvas.transcribe(&alloc::format!("> {text}"));
    }

    /// Notes a row of a keyboard's keys in the same way.
    pub fn transcribe_keys(&mut self, keys: &str) {
        self.canvas.transcribe(&alloc::format!("| {keys}"));
    }

    fn paint(&mut self, area: Rect, mut colour: Colour, mask: Option<[i32; 2]>) {
        const FADE: i32 = 32;
        for (edge, _) in self.clip.into_iter().zip(self.fades).filter(|&(_, fades)| fades) {
            let distance = (area.x + area.width / 2 - edge).abs().min(FADE);
            colour.0[3] = (i32::from(colour.0[3]) * distance / FADE) as u8;
        }
        let x = area.x.max(self.clip[0]);
        let width = (area.x + area.width).min(self.clip[1]) - x;
        if width > 0 && area.height > 0 {
            let mask = mask.map(|[u, v]| [u + x - area.x, v]);
            self.canvas.paint(Rect { x, width, ..area }, colour, mask);
        }
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.paint(area, colour, None);
    }

    /// Fills an area of at least 12 by 12 pixels, less its corners.
    pub fn rounded(&mut self, Rect { x, y, width, height }: Rect, colour: Colour) {
        let [u, v, side, _] = ROUND.0.map(i32::from);
        let half = side / 2;
        for (y, v) in [(y, v), (y + height - half, v + half)] {
            for (x, u) in [(x, u), (x + width - half, u + half)] {
                self.paint(Rect { x, y, width: half, height: half }, colour, Some([u, v]));
            }
            self.fill(Rect { x: x + half, y, width: width - side, height: half }, colour);
        }
        self.fill(Rect { x, y: y + half, width, height: height - side }, colour);
    }

    /// Draws an icon around a point.
    pub fn icon(&mut self, icon: Icon, [x, y]: [i32; 2], colour: Colour) {
        let [u, v, width, height] = icon.0.map(i32::from);
        let area = Rect { x: x - width / 2, y: y - height / 2, width, height };
        self.paint(area, colour, Some([u, v]));
    }

    /// A bar that is `part` of `whole` full.
    pub fn gauge(&mut self, area: Rect, [part, whole]: [u64; 2], colour: Colour) {
        let width = (area.width as u64 * part.min(whole)).div_ceil(whole.max(1)) as i32;
        self.fill(area, theme::RAISED);
        self.fill(Rect { width, ..area }, colour);
    }
}
