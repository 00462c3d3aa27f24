//! The two seconds before the loader starts by itself.

use super::launch::Launching;
use super::{Context, Screen, Startup, Transition};
use crate::draw::Painter;
use crate::input::Press;
use crate::platform::Stopwatch;
use crate::state::State;
use alloc::{format, string::String};
use ps2cheat_disc::file_name;

const MILLISECONDS: u32 = 2000;

pub struct Countdown {
    loader: String,
    stopwatch: Stopwatch,
}

impl Countdown {
    pub fn new(loader: String) -> Self {
        Self { loader, stopwatch: Stopwatch::default() }
    }
}

impl Screen for Countdown {
    fn press(&mut self, _: Press, _: &mut Context) -> Transition {
        Transition::replace(Startup::for_disc())
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        // A button that was down from the start is no press.
        if !context.held.is_empty() {
            return Transition::replace(Startup::for_disc());
        }
        if self.stopwatch.read(&mut *context.state.platform) < MILLISECONDS {
            return Transition::Stay;
        }
        Transition::replace(Launching::unattended(self.loader.clone()))
    }

    fn draw(&self, _: &State, painter: &mut Painter) {
        let doing = format!("Starting {}", file_name(&self.loader));
        let share = [self.stopwatch.milliseconds.min(MILLISECONDS), MILLISECONDS];
        Startup::splash(painter, &doing, share.map(u64::from), "Press any button for the menu");
    }

    fn is_busy(&self) -> bool {
        true
    }
}
