//! Something to read, and perhaps to confirm.

use super::{Context, Screen, Transition};
use crate::draw::theme::CAUTION;
use crate::draw::{Painter, atlas};
use crate::input::Press;
use crate::state::State;
use alloc::{boxed::Box, format, string::String};
use ps2cheat_abi::pad::Buttons;

type OfferedAction = Box<dyn FnOnce(&mut Context) -> Transition>;

pub struct MessageScreen {
    title: &'static str,
    text: String,
    /// What cross is called, and does.
    action: Option<(&'static str, OfferedAction)>,
}

impl MessageScreen {
    pub fn new(title: &'static str, text: impl Into<String>) -> Self {
        Self { title, text: text.into(), action: None }
    }

    pub fn offering(
        self,
        name: &'static str,
        action: impl FnOnce(&mut Context) -> Transition + 'static,
    ) -> Self {
        Self { action: Some((name, Box::new(action))), ..self }
    }
}

impl Screen for MessageScreen {
    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        match press.button {
            Buttons::CROSS => {
                self.action.take().map_or(Transition::BACK, |(_, action)| action(context))
            }
            Buttons::CIRCLE => Transition::BACK,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, _: &State, painter: &mut Painter) {
        painter.message((atlas::WARNING, CAUTION), self.title, &self.text);
        let action = self.action.as_ref().map(|(name, _)| format!("{{CROSS}} {name}"));
        painter.hints([&[&action.unwrap_or_default(), "{CIRCLE} Back"], &[]]);
    }
}
