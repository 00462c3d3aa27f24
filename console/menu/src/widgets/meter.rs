//! The gauge of how full the engine is.

use crate::draw::atlas::SMALL;
use crate::draw::theme::{BAD, CAUTION, GOOD, RIGHT, SOFT};
use crate::draw::{Painter, Rect};
use alloc::format;
use ps2cheat_game::Game;

/// Draws how much of the engine is taken at the right of the status line, and returns its left.
pub fn meter(game: &Game, painter: &mut Painter) -> i32 {
    let (percent, colour) =
        match game.usage.as_ref().map(|u| u.memory_percent().max(u.time_percent())) {
            _ if game.count_on() == 0 => (0, GOOD),
            Ok(percent) => (percent, if percent > 80 { CAUTION } else { GOOD }),
            Err(_) => (100, BAD),
        };
    let y = painter.status_line();
    painter.gauge(Rect::between([RIGHT - 64, RIGHT - 4], y - 10, 8), [percent, 100], colour);
    let label = if game.usage.is_ok() { format!("Engine {percent}%") } else { "Engine".into() };
    painter.text_before(&label, (&SMALL, SOFT), [RIGHT - 72, y])
}
