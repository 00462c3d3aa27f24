//! Picking a number from a range, by a slider or by typing it.

use super::values::Picking;
use super::{Context, Screen, Transition};
use crate::draw::atlas::{BUTTON, HUGE, SMALL};
use crate::draw::theme::*;
use crate::draw::{Note, Painter, Rect};
use crate::input::Press;
use crate::state::State;
use crate::widgets::{KeyLayout, Keyboard, Typed};
use alloc::{format, string::String};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_list::{Dial, NumberRange, Pick};

const LONGEST_NUMBER: usize = 14;

pub struct NumberScreen {
    picking: Picking,
    dial: Dial,
    typing: Option<(Keyboard, String)>,
}

impl NumberScreen {
    pub fn new(picking: Picking, range: NumberRange) -> Self {
        Self { dial: Dial::new(range, picking.pick()), picking, typing: None }
    }

    fn type_in(&mut self, press: Press, state: &mut State) {
        let Some((keyboard, text)) = &mut self.typing else { return };
        match keyboard.press(press) {
            Typed::Symbol(symbol) if symbol != ' ' && text.len() < LONGEST_NUMBER => {
                text.push(symbol)
            }
            Typed::Delete => drop(text.pop()),
            Typed::Cancel => self.typing = None,
            Typed::Done => match self.dial.range.find(text) {
                Some(pick) => {
                    self.dial.pick = pick;
                    self.typing = None;
                }
                None => state.notice = Some(Note::warning(self.limits())),
            },
            _ => {}
        }
    }

    fn limits(&self) -> String {
        format!("Type a number from {}.", self.dial.range.describe())
    }
}

impl Screen for NumberScreen {
    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        if self.typing.is_some() {
            self.type_in(press, context.state);
            return Transition::Stay;
        }
        match press.button {
            Buttons::CROSS => return self.picking.accept(self.dial.pick, context.state),
            Buttons::CIRCLE => return self.picking.retreat(&mut context.state.game),
            Buttons::SQUARE => {
                self.typing = Some((Keyboard::new(KeyLayout::NUMBER), String::new()))
            }
            _ => press.turn(&mut self.dial),
        }
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let Dial { range, pick, .. } = self.dial;
        self.picking.heading(&state.game, "", painter);
        let area = painter.panel();
        let y = area.y + area.height / 2;
        if let Some((keyboard, text)) = &self.typing {
            let edges = [MIDDLE - 110, MIDDLE + 110];
            let prompt = range.label(pick);
            Keyboard::field(painter, Rect::between(edges, y - 98, 28), None, [text, &prompt]);
            keyboard.draw(painter, edges, y - 58);
            painter.status(&Note::plain(self.limits()), RIGHT);
            painter.hints([
                &["{CROSS} Type", "{SQUARE} Delete", "{CIRCLE} Cancel", "{START} Done"],
                &[],
            ]);
            return;
        }
        let label = range.label(pick);
        painter.transcribe_cursor(&label);
        painter.text_around(&label, (&HUGE, TEXT), [MIDDLE, y - 20]);
        let stored = format!("Stored as {:08X}", range.value(pick));
        painter.text_around(&stored, (&SMALL, DIM), [MIDDLE, y + 8]);
        let track = Rect::between([LEFT + 70, RIGHT - 70], y + 44, 6);
        let share = [pick.0, range.last.0.max(1)].map(u64::from);
        painter.gauge(track, share, ACCENT);
        let knob = track.x + (track.width as u64 * share[0] / share[1]) as i32;
        painter.icon(BUTTON, [knob, track.y + 3], TEXT);
        painter.text(&range.label(Pick(0)), (&SMALL, SOFT), [track.x, y + 80]);
        let highest = range.label(range.last);
        painter.text_before(&highest, (&SMALL, SOFT), [track.x + track.width, y + 80]);
        painter.status(&self.picking.status(&state.game), RIGHT);
        let step = format!("{{LEFT}}{{RIGHT}} Step by {}", range.spell(self.dial.step_size()));
        painter.hints([
            &["{CROSS} Choose", "{SQUARE} Type it", "{TRIANGLE} Default", "{CIRCLE} Back"],
            &[&step, "{L1}{R1} Step size", "{L2}{R2} Lowest, highest"],
        ]);
    }
}
