//! Text, in which `{CROSS}`, `{L1}` and the like are drawn as buttons.

use super::atlas::{self, BADGE, Face, Icon};
use super::theme::{ACCENT, BAD, GOOD, PINK, RAISED, TEXT};
use super::{Colour, Painter, Rect};
use alloc::{format, string::String, vec::Vec};
use ps2cheat_abi::pad::Buttons;

/// How text looks.
pub type Style = (&'static Face, Colour);

/// Frames for which scrolling text rests at each end.
const REST: u32 = 50;

#[derive(Clone, Copy)]
enum TextPiece {
    Letter(char),
    /// A round button with a symbol on it.
    Round(Icon, Colour),
    /// A button with its name on it.
    Named(&'static str),
}

const BUTTONS: [(&str, TextPiece); 16] = [
    ("L1", TextPiece::Named("L1")),
    ("L2", TextPiece::Named("L2")),
    ("L3", TextPiece::Named("L3")),
    ("R1", TextPiece::Named("R1")),
    ("R2", TextPiece::Named("R2")),
    ("R3", TextPiece::Named("R3")),
    ("SELECT", TextPiece::Named("SELECT")),
    ("START", TextPiece::Named("START")),
    ("UP", TextPiece::Round(atlas::UP, TEXT)),
    ("DOWN", TextPiece::Round(atlas::DOWN, TEXT)),
    ("LEFT", TextPiece::Round(atlas::LEFT, TEXT)),
    ("RIGHT", TextPiece::Round(atlas::RIGHT, TEXT)),
    ("CROSS", TextPiece::Round(atlas::CROSS, ACCENT)),
    ("CIRCLE", TextPiece::Round(atlas::CIRCLE, BAD)),
    ("SQUARE", TextPiece::Round(atlas::SQUARE, PINK)),
    ("TRIANGLE", TextPiece::Round(atlas::TRIANGLE, GOOD)),
];

/// Text that is drawn as `buttons`.
pub fn spell(buttons: Buttons) -> String {
    let is_down = |name| Buttons::from_name(name).is_some_and(|button| buttons.contains(button));
    let down = BUTTONS.iter().filter(|(name, _)| is_down(name));
    down.map(|(name, _)| format!("{{{name}}}")).collect()
}

fn pieces(mut text: &str) -> impl Iterator<Item = TextPiece> {
    core::iter::from_fn(move || {
        let mut symbols = text.chars();
        let symbol = symbols.next()?;
        text = symbols.as_str();
        if symbol == '{'
            && let Some((name, rest)) = text.split_once('}')
            && let Some(&(_, button)) = BUTTONS.iter().find(|b| b.0.eq_ignore_ascii_case(name))
        {
            text = rest;
            return Some(button);
        }
        Some(TextPiece::Letter(symbol))
    })
}

fn advance(piece: TextPiece, face: &Face) -> i32 {
    match piece {
        TextPiece::Letter(symbol) => face.glyph(symbol).advance.into(),
        TextPiece::Round(..) => 23,
        TextPiece::Named(name) => width(name, &BADGE) + 13,
    }
}

pub fn width(text: &str, face: &Face) -> i32 {
    pieces(text).map(|piece| advance(piece, face)).sum()
}

/// Breaks `text` into lines no wider than `limit`: between words, unless one is too long itself.
pub fn wrap<'t>(text: &'t str, face: &Face, limit: i32) -> Vec<&'t str> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while !rest.is_empty() {
            let fits = |&end: &usize| width(&rest[..end], face) <= limit;
            let words = rest.match_indices(' ').map(|(at, _)| at).chain([rest.len()]);
            let letters = rest.char_indices().skip(1).map(|(at, _)| at);
            let end = words.take_while(fits).last().or_else(|| letters.take_while(fits).last());
            let (line, after) = rest.split_at(end.unwrap_or(rest.len()));
            lines.push(line);
            rest = after.trim_start();
        }
    }
    lines
}

impl Painter<'_> {
    /// Draws from the start of a baseline, and returns where the text ends.
    pub fn text(&mut self, text: &str, style: Style, at: [i32; 2]) -> i32 {
        self.canvas.transcribe(text);
        self.letters(text, style, at)
    }

    /// As [`Self::text`], for what is no use in a transcript.
    pub fn letters(&mut self, text: &str, (face, colour): Style, [mut x, y]: [i32; 2]) -> i32 {
        let middle = y - face.size * 3 / 8;
        for piece in pieces(text) {
            let step = advance(piece, face);
            match piece {
                _ if x >= self.clip[1] => break,
                TextPiece::Letter(symbol) => {
                    let glyph = face.glyph(symbol);
                    let [u, v, width, height] = glyph.area.map(i32::from);
                    let [left, top] = glyph.offset.map(i32::from);
                    let area = Rect { x: x + left, y: y + top, width, height };
                    self.paint(area, colour, Some([u, v]));
                }
                TextPiece::Round(icon, colour) => {
                    self.icon(atlas::BUTTON, [x + 11, middle], RAISED);
                    self.icon(icon, [x + 11, middle], colour);
                }
                TextPiece::Named(name) => {
                    self.rounded(Rect { x, y: middle - 9, width: step - 3, height: 18 }, RAISED);
                    self.letters(name, (&BADGE, TEXT), [x + 5, middle + 5]);
                }
            }
            x += step;
        }
        x
    }

    /// Draws each letter in the middle of a cell `pitch` wide, so that digits line up.
    pub fn columns(&mut self, text: &str, style: Style, [left, y]: [i32; 2], pitch: i32) {
        self.canvas.transcribe(text);
        for (symbol, x) in text.chars().zip((left..).step_by(pitch as usize)) {
            let x = x + (pitch - i32::from(style.0.glyph(symbol).advance)) / 2;
            self.letters(symbol.encode_utf8(&mut [0; 4]), style, [x, y]);
        }
    }

    /// Draws up to the end of a baseline, and returns where the text starts.
    pub fn text_before(&mut self, text: &str, style: Style, [right, y]: [i32; 2]) -> i32 {
        let left = right - width(text, style.0);
        self.text(text, style, [left, y]);
        left
    }

    /// Draws around the middle of a baseline.
    pub fn text_around(&mut self, text: &str, style: Style, [x, y]: [i32; 2]) {
        self.text(text, style, [x - width(text, style.0) / 2, y]);
    }

    /// Draws between two edges. Text that is too long scrolls to its end and starts over.
    pub fn scrolling(&mut self, text: &str, style: Style, [left, right]: [i32; 2], y: i32) {
        let excess = (width(text, style.0) - (right - left)).max(0) as u32;
        let shift = (self.age % (excess + 2 * REST)).saturating_sub(REST).min(excess);
        self.fades = [shift > 0, shift < excess];
        self.clipped([left - 1, right], |p| p.text(text, style, [left - shift as i32, y]));
        self.fades = [false; 2];
    }

    /// Draws between two edges. Text that is too long ends in an ellipsis.
    pub fn shortened(&mut self, text: &str, style: Style, [left, right]: [i32; 2], y: i32) {
        let mut edge = right;
        if width(text, style.0) > right - left {
            let ends = pieces(text).scan(left, |x, piece| {
                *x += advance(piece, style.0);
                Some(*x)
            });
            let limit = right - width("…", style.0);
            edge = ends.take_while(|&end| end <= limit).last().unwrap_or(left);
            self.letters("…", style, [edge, y]);
        }
        self.clipped([left - 1, edge], |p| p.text(text, style, [left, y]));
    }

    fn clipped(&mut self, edges: [i32; 2], draw: impl FnOnce(&mut Self) -> i32) {
        let whole = core::mem::replace(&mut self.clip, edges);
        draw(self);
        self.clip = whole;
    }
}
