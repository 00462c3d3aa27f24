//! Typing in a code, and naming it.

mod printed;

use super::message::MessageScreen;
use super::{Context, Screen, Transition};
use crate::draw::atlas::{BODY, SMALL};
use crate::draw::theme::*;
use crate::draw::{Note, Painter, Rect};
use crate::input::Press;
use crate::state::State;
use crate::widgets::{KeyLayout, Keyboard, Typed};
use alloc::{format, string::String};
use printed::Form;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::Game;
use ps2cheat_game::TypedCode;
use ps2cheat_list::Choice;

const MOST_LINES: usize = 256;
const LONGEST_NAME: usize = 48;
const PITCH: i32 = 14;

pub struct CodeEditor {
    /// Its place among the typed codes.
    index: usize,
    title: String,
    form: Form,
    digits: String,
    caret: usize,
    keyboard: Keyboard,
    is_changed: bool,
}

impl CodeEditor {
    /// Edits typed code number `index`, which may be one past the last.
    pub fn new(game: &Game, index: usize) -> Self {
        let TypedCode { title, lines } = game.profile.typed.get(index).cloned().unwrap_or_default();
        let digits: String = lines.iter().map(|line| format!("{line}").replace(' ', "")).collect();
        let keyboard = Keyboard::new(KeyLayout::HEX);
        Self {
            index,
            title,
            form: Form::Hex,
            caret: digits.len(),
            digits,
            keyboard,
            is_changed: false,
        }
    }

    /// Goes between hex digits and the alphabet of Action Replay MAX.
    fn change_form(&mut self) {
        self.form = if self.form == Form::Hex { Form::Max } else { Form::Hex };
        self.keyboard =
            Keyboard::new(if self.form == Form::Hex { KeyLayout::HEX } else { KeyLayout::MAX });
    }
}

impl Screen for CodeEditor {
    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        let caret = self.caret;
        let length = self.digits.len();
        let width = self.form.symbols();
        match (self.keyboard.press(press), press.button) {
            (Typed::Symbol(digit), _) if digit != ' ' && length < MOST_LINES * width => {
                self.digits.insert(caret, digit);
                self.caret += 1;
            }
            (Typed::Delete, _) if caret > 0 => {
                self.caret -= 1;
                self.digits.remove(self.caret);
            }
            (Typed::Done, _) => match self.form.read(&self.digits) {
                Ok((lines, device)) => {
                    let read_as = |device| Note::plain(format!("Read as {device}: {}", lines[0]));
                    context.state.notice = device.map(read_as);
                    return Transition::push(Naming::new(
                        self.index,
                        TypedCode { title: self.title.clone(), lines },
                    ));
                }
                Err(why) => context.state.notice = Some(Note::warning(why)),
            },
            (Typed::Cancel, _) if self.is_changed => {
                let message =
                    MessageScreen::new("Leave this code?", "What you typed will be lost.");
                return Transition::push(message.offering("Leave", |_| Transition::Back(2)));
            }
            (Typed::Cancel, _) => return Transition::BACK,
            (_, Buttons::SELECT) if length == 0 => self.change_form(),
            (_, Buttons::L1) => self.caret = caret.saturating_sub(1),
            (_, Buttons::R1) => self.caret = (caret + 1).min(length),
            (_, Buttons::L2) => self.caret = caret.saturating_sub(width),
            (_, Buttons::R2) => self.caret = (caret + width).min(length),
            _ => {}
        }
        self.is_changed |= self.digits.len() != length;
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        painter.heading("Type in a code", &Note::plain(&state.game.profile.title), "");
        let area = painter.panel();
        let shown = ((area.height - 20) / ROW) as usize;
        let width = self.form.symbols();
        let current = self.caret / width;
        let lines = (current + 1).saturating_sub(shown)..=self.digits.len() / width;
        let left = LEFT + 56;
        for (line, y) in lines.take(shown).zip((area.y + 12..).step_by(ROW as usize)) {
            if line == current {
                painter.rounded(Rect::between([left - 8, left + 17 * PITCH + 8], y, ROW), RAISED);
                let x = left + PITCH * self.form.column(self.caret % width) as i32 - 1;
                painter.fill(Rect { x, y: y + 4, width: 2, height: ROW - 8 }, ACCENT);
            }
            painter.text_before(&format!("{}", line + 1), (&SMALL, DIM), [left - 18, y + 19]);
            let text = self.form.spelt(&self.digits[line * width..]);
            painter.columns(&text, (&BODY, TEXT), [left, y + 20], PITCH);
        }
        self.keyboard.draw(
            painter,
            [RIGHT - if self.form == Form::Hex { 212 } else { 260 }, RIGHT - 16],
            area.y + (area.height + 4 - self.keyboard.height()) / 2,
        );
        let (status, other) = match self.form {
            Form::Hex => {
                ("Raw, CodeBreaker, Action Replay or GameShark, as printed.", "{SELECT} AR MAX")
            }
            Form::Max => {
                ("Every line of an Action Replay MAX code, without its dashes.", "{SELECT} Hex")
            }
        };
        painter.status(&Note::plain(status), RIGHT);
        painter.hints([
            &["{CROSS} Type", "{SQUARE} Delete", "{CIRCLE} Cancel", "{START} Done"],
            &[
                "{L1}{R1} Move along",
                "{L2}{R2} Move a line",
                if self.digits.is_empty() { other } else { "" },
            ],
        ]);
    }
}

struct Naming {
    index: usize,
    code: TypedCode,
    keyboard: Keyboard,
}

impl Naming {
    fn new(index: usize, code: TypedCode) -> Self {
        let mut keyboard = Keyboard::new(KeyLayout::NAME);
        keyboard.capitals = code.title.is_empty();
        Self { index, code, keyboard }
    }

    fn stand_in(&self) -> String {
        format!("Code {}", self.index + 1)
    }

    fn keep(&self, context: &mut Context) {
        let game = &mut context.state.game;
        let title = Some(self.code.title.trim()).filter(|title| !title.is_empty());
        let code =
            TypedCode { title: title.map_or(self.stand_in(), String::from), ..self.code.clone() };
        let is_new = self.index == game.profile.typed.len();
        context.state.notice = Some(Note::plain(format!("“{}” is in Typed codes.", code.title)));
        game.set_typed(self.index, Some(code));
        if is_new {
            game.change(game.lists.len() - 1, |list| list.add(Choice::new(self.index)));
        }
        context.state.save(context.machine);
    }
}

impl Screen for Naming {
    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        let title = &mut self.code.title;
        match (self.keyboard.press(press), press.button) {
            (Typed::Symbol(symbol), _) if title.len() < LONGEST_NAME => title.push(symbol),
            (Typed::Delete, _) => drop(title.pop()),
            (Typed::Cancel, _) => return Transition::BACK,
            (Typed::Done, _) => {
                self.keep(context);
                return Transition::Home;
            }
            (_, button) => {
                self.keyboard.capitals ^= button == Buttons::L1 && !press.is_repeat;
                return Transition::Stay;
            }
        }
        self.keyboard.capitals = title.is_empty() || title.ends_with(' ');
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        painter.heading("Name the code", &Note::plain(&state.game.profile.title), "");
        let area = painter.panel();
        let y = area.y + area.height / 2;
        let texts = [self.code.title.as_str(), &self.stand_in()];
        Keyboard::field(painter, Rect::between(INSIDE, y - 98, 28), None, texts);
        self.keyboard.draw(painter, INSIDE, y - 58);
        // This shows the notice that says how the code was read.
        painter.status(&Note::default(), RIGHT);
        painter.hints([
            &[
                "{CROSS} Type",
                "{SQUARE} Delete",
                "{TRIANGLE} Space",
                "{CIRCLE} Back",
                "{START} Keep it",
            ],
            &["{L1} Capitals"],
        ]);
    }
}
