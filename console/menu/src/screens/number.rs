//! Picking a number from a range, by a slider or by typing it.

use super::values::Picking;
use super::{Context, Screen, Transition};
use crate::draw::atlas::{BUTTON, HUGE, SMALL};
use crate::draw::theme::*;
use crate::draw::{Note, Painter, Rect};
use crate::input::Press;
use crate::state::State;
use crate::widgets::{Keyboard, Layout, Typed};
use alloc::{format, string::String};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_list::{NumberRange, Pick};

const LONGEST_NUMBER: usize = 14;

pub struct Number {
    picking: Picking,
    range: NumberRange,
    pick: Pick,
    typing: Option<(Keyboard, String)>,
}

/// The pick nearest to a decimal number, if that is within the range.
fn parse(text: &str, range: &NumberRange) -> Option<Pick> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let unit = 10_i128.pow(fraction.len() as u32);
    let above_first = digits * i128::from(range.scale()) - i128::from(range.first) * unit;
    let step = i128::from(range.step) * unit;
    let is_within = (0..=step * i128::from(range.last.0)).contains(&above_first);
    is_within.then(|| Pick(((above_first + step / 2) / step) as u32))
}

impl Number {
    pub fn new(picking: Picking, range: NumberRange) -> Self {
        Self { pick: picking.pick(), picking, range, typing: None }
    }

    fn type_in(&mut self, press: Press, state: &mut State) {
        let Some((keyboard, text)) = &mut self.typing else { return };
        match keyboard.press(press) {
            Typed::Symbol(symbol) if symbol != ' ' && text.len() < LONGEST_NUMBER => {
                text.push(symbol)
            }
            Typed::Delete => drop(text.pop()),
            Typed::Cancel => self.typing = None,
            Typed::Done => match parse(text, &self.range) {
                Some(pick) => {
                    self.pick = pick;
                    self.typing = None;
                }
                None => state.notice = Some(Note::warning(self.limits(state))),
            },
            _ => {}
        }
    }

    fn limits(&self, state: &State) -> String {
        let label = |pick| self.picking.parameter(&state.game).label(pick);
        format!("Type a number from {} to {}.", label(Pick(0)), label(self.range.last))
    }
}

impl Screen for Number {
    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        if self.typing.is_some() {
            self.type_in(press, context.state);
            return Transition::Stay;
        }
        let game = &mut context.state.game;
        let Pick(last) = self.range.last;
        // The largest power of ten that takes at least ten presses to cross the range.
        let leap = 10_i64.pow(last.max(100).ilog10() - 1);
        let by = match press.button {
            Buttons::CROSS => return self.picking.accept(self.pick, context.state),
            Buttons::CIRCLE => return self.picking.retreat(game),
            Buttons::SQUARE => {
                self.typing = Some((Keyboard::new(Layout::NUMBER), String::new()));
                0
            }
            Buttons::TRIANGLE => {
                i64::from(self.range.default.unwrap_or_default().0) - i64::from(self.pick.0)
            }
            Buttons::LEFT | Buttons::DOWN => -1,
            Buttons::RIGHT | Buttons::UP => 1,
            Buttons::L1 => -leap,
            Buttons::R1 => leap,
            Buttons::L2 => -i64::from(last),
            Buttons::R2 => last.into(),
            _ => 0,
        };
        self.pick = Pick((i64::from(self.pick.0) + by).clamp(0, last.into()) as u32);
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let parameter = self.picking.parameter(&state.game);
        self.picking.heading(&state.game, "", painter);
        let area = painter.panel();
        let y = area.y + area.height / 2;
        if let Some((keyboard, text)) = &self.typing {
            let edges = [MIDDLE - 110, MIDDLE + 110];
            let prompt = parameter.label(self.pick);
            Keyboard::field(painter, Rect::between(edges, y - 98, 28), None, [text, &prompt]);
            keyboard.draw(painter, edges, y - 58);
            painter.status(&Note::plain(self.limits(state)), RIGHT);
            painter.hints([
                &["{CROSS} Type", "{SQUARE} Delete", "{CIRCLE} Cancel", "{START} Done"],
                &[],
            ]);
            return;
        }
        let label = parameter.label(self.pick);
        painter.transcribe_cursor(&label);
        painter.text_around(&label, (&HUGE, TEXT), [MIDDLE, y - 20]);
        let stored = format!("Stored as {:08X}", parameter.value(self.pick));
        painter.text_around(&stored, (&SMALL, DIM), [MIDDLE, y + 8]);
        let track = Rect::between([LEFT + 70, RIGHT - 70], y + 44, 6);
        let share = [self.pick.0, self.range.last.0.max(1)].map(u64::from);
        painter.gauge(track, share, ACCENT);
        let knob = track.x + (track.width as u64 * share[0] / share[1]) as i32;
        painter.icon(BUTTON, [knob, track.y + 3], TEXT);
        painter.text(&parameter.label(Pick(0)), (&SMALL, SOFT), [track.x, y + 80]);
        let highest = parameter.label(self.range.last);
        painter.text_before(&highest, (&SMALL, SOFT), [track.x + track.width, y + 80]);
        painter.status(&self.picking.status(&state.game), RIGHT);
        painter.hints([
            &["{CROSS} Choose", "{SQUARE} Type it", "{TRIANGLE} Default", "{CIRCLE} Back"],
            &["{LEFT}{RIGHT} Step", "{L1}{R1} Big step", "{L2}{R2} Lowest, highest"],
        ]);
    }
}
