//! Drawing each screen.

use crate::state::{OpenGame, Screen, Stage};
use crate::{Canvas, Colour, Menu, Rect, font};
use alloc::{borrow::Cow, format, string::String, vec::Vec};
use ps2cheat_blob::Pick;

const BACKGROUND: Colour = Colour([14, 20, 38, 255]);
const CURSOR: Colour = Colour([44, 84, 160, 255]);
const TEXT: Colour = Colour([232, 236, 244, 255]);
const DIM: Colour = Colour([120, 128, 146, 255]);
const ACCENT: Colour = Colour([255, 200, 80, 255]);
const ON: Colour = Colour([110, 230, 140, 255]);

/// The left and right of what every TV shows.
const SAFE: [i32; 2] = [48, 592];
const ROW: i32 = 26;
const FIRST_ROW: i32 = 72;

struct Row<'a> {
    text: Cow<'a, str>,
    value: String,
    indent: i32,
    colour: Colour,
}

impl<'a> Row<'a> {
    fn plain(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), value: String::new(), indent: 0, colour: TEXT }
    }
}

/// Draws a message for a failure that leaves nothing to do but restart.
pub fn draw_failure(canvas: &mut dyn Canvas, text: &str) {
    frame(canvas, "ps2cheat has stopped", "");
    paragraph(canvas, text);
}

impl Menu<'_> {
    /// Draws the whole screen.
    pub fn draw(&self, canvas: &mut dyn Canvas) {
        match (&self.screen, &self.open) {
            _ if self.pad_is_missing() => {
                frame(canvas, "No controller", "");
                paragraph(canvas, "Connect a controller to port 1.");
            }
            (Screen::Cheats, Some(open)) => {
                frame(canvas, &open.game.identity.title, "X  Switch      O  Back      START  Play");
                list(canvas, open.game.entries.len(), open.cursor, |index| cheat_row(open, index));
            }
            (Screen::Values { choice, cursor }, Some(open)) => {
                if let Some(parameter) = open.next_parameter(choice) {
                    frame(canvas, &parameter.name, "X  Choose      O  Back");
                    let count = (parameter.last_pick().0 as usize).saturating_add(1);
                    list(canvas, count, *cursor, |i| Row::plain(parameter.label(Pick(i as u32))));
                }
            }
            (Screen::Starting(stage), _) => {
                frame(canvas, "Starting", "O  Cancel");
                match stage {
                    Stage::FindingDisc { .. } => paragraph(canvas, "Reading the disc"),
                    Stage::Loading { path } => paragraph(canvas, &format!("Loading {path}")),
                }
            }
            (Screen::Message { text, launch }, _) => {
                let hints = if launch.is_some() { "X  Play      O  Back" } else { "O  Back" };
                frame(canvas, "ps2cheat", hints);
                paragraph(canvas, text);
            }
            _ => {
                frame(canvas, "Games", "X  Open      L1 R1  Page      START  Play");
                let count = self.blob.game_count();
                list(canvas, count, self.game_cursor, |number| Row::plain(self.blob.title(number)));
            }
        }
    }
}

fn cheat_row(open: &OpenGame, index: usize) -> Row<'_> {
    let entry = &open.game.entries[index];
    let row = Row { indent: 18 * i32::from(entry.depth), ..Row::plain(&entry.title) };
    match (entry.cheat(), open.choices.iter().find(|choice| choice.entry == index)) {
        (None, _) => Row { colour: ACCENT, ..row },
        (Some(cheat), None) if cheat.fault.is_some() => Row { colour: DIM, ..row },
        (Some(_), None) => row,
        (Some(cheat), Some(choice)) => {
            let picks = cheat.parameters().into_iter().zip(&choice.picks);
            let labels: Vec<_> =
                picks.map(|(p, &pick)| open.game.parameters[p].label(pick)).collect();
            let value = if labels.is_empty() { "On".into() } else { labels.join(", ") };
            Row { colour: ON, value, ..row }
        }
    }
}

fn frame(canvas: &mut dyn Canvas, title: &str, hints: &str) {
    let height = canvas.height();
    canvas.paint(Rect { x: 0, y: 0, width: 640, height }, BACKGROUND, None);
    font::draw(canvas, title, SAFE, 50, ACCENT);
    canvas.paint(Rect { x: SAFE[0], y: 60, width: SAFE[1] - SAFE[0], height: 2 }, CURSOR, None);
    font::draw(canvas, hints, SAFE, height - 34, DIM);
}

fn paragraph(canvas: &mut dyn Canvas, text: &str) {
    for (line, row) in font::wrap(text, SAFE[1] - SAFE[0]).iter().zip(3..) {
        font::draw(canvas, line, SAFE, FIRST_ROW + row * ROW, TEXT);
    }
}

fn list<'a>(canvas: &mut dyn Canvas, count: usize, cursor: usize, row: impl Fn(usize) -> Row<'a>) {
    let visible = ((canvas.height() - FIRST_ROW - 60) / ROW) as usize;
    let first = cursor.saturating_sub(visible / 2).min(count.saturating_sub(visible));
    for (index, y) in (first..count).take(visible).zip((FIRST_ROW..).step_by(ROW as usize)) {
        let Row { text, value, indent, colour } = row(index);
        if index == cursor {
            let width = SAFE[1] - SAFE[0] + 16;
            canvas.paint(Rect { x: SAFE[0] - 8, y, width, height: ROW }, CURSOR, None);
            canvas.transcribe(&format!("> {text}"));
        }
        let split = SAFE[1] - font::width(&value).min(240);
        font::draw(canvas, &text, [SAFE[0] + indent, split - 8], y + 20, colour);
        font::draw(canvas, &value, [split, SAFE[1]], y + 20, colour);
    }
}
