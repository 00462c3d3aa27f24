//! The stack of screens.

use crate::card::Cards;
use crate::draw::theme::{BAD, CAUTION};
use crate::draw::{Painter, atlas};
use crate::input::Input;
use crate::platform::BUILT_IN;
use crate::screens::{
    CheatsScreen, ConsoleTestScreen, Context, GamesScreen, Screen, Startup, Transition, loaders,
};
use crate::state::State;
use crate::{BuiltInLoaders, Canvas, ConsolePlatform, Machine};
use alloc::{boxed::Box, string::String, vec, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::Start;
use ps2cheat_handover::Launch;

/// Lists that a spare frame gets ready to be searched.
const LISTS_IN_A_FRAME: usize = 600;

/// The whole menu.
pub struct Menu {
    state: State,
    /// The games, then the open game's cheats, then whatever lies over those.
    screens: Vec<Box<dyn Screen>>,
    input: Input,
    /// Frames since the last press.
    age: u32,
}

impl Menu {
    /// Starts on a PC, with the loaders at `boot_paths`.
    pub fn new(blob: &'static [u8], boot_paths: Vec<String>, own_path: &str) -> Self {
        let loaders = BuiltInLoaders { paths: boot_paths, ..BuiltInLoaders::default() };
        Self::with(blob, loaders, own_path, Box::default())
    }

    /// Starts on the lists in `blob`. Nothing is read until the first frame is drawn.
    pub fn with(
        blob: &'static [u8],
        loaders: BuiltInLoaders,
        own_path: &str,
        platform: Box<dyn ConsolePlatform>,
    ) -> Self {
        let home = ps2cheat_disc::folder_of(own_path).into();
        let state = State { home, loaders, platform, ..State::default() };
        let screens: Vec<Box<dyn Screen>> =
            vec![Box::new(GamesScreen::default()), Box::new(Startup::new(blob))];
        Self { state, screens, input: Input::default(), age: 0 }
    }

    /// Has the `choices` that were made on a PC, in the form of a save file; empty for none.
    pub fn with_choices(mut self, choices: &'static [u8]) -> Self {
        self.state.preset = choices;
        self
    }

    /// Starts as the program of the console's test, with the `facts` that it was given.
    pub fn testing(facts: Vec<String>, platform: Box<dyn ConsolePlatform>) -> Self {
        let state = State { platform, ..State::default() };
        Self {
            state,
            screens: vec![Box::new(ConsoleTestScreen::new(facts))],
            input: Input::default(),
            age: 0,
        }
    }

    /// The loaders on the console's drives that the player may want. It may be asked before the first
    /// update.
    pub fn loader_paths(&self, machine: &mut dyn Machine) -> Vec<String> {
        let mut state = State::default();
        state.home.clone_from(&self.state.home);
        state.loaders.paths.clone_from(&self.state.loaders.paths);
        state.saved = Cards::load(machine).saved;
        for game in &state.saved.games {
            if let Some(Start::Loader(path)) = &game.start {
                state.loaders.paths.push(path.clone());
            }
        }
        let mut paths = Vec::new();
        for (start, is_there) in loaders(&state, machine) {
            if let Start::Loader(path) = start
                && is_there
                && !path.starts_with(BUILT_IN)
            {
                paths.push(path);
            }
        }
        paths
    }

    /// Whether it is at work that ends by itself, and not waiting for the player.
    pub fn is_busy(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_busy())
    }

    /// Advances by a frame in which `pad` is down, or missing. Returns the launch that is due.
    pub fn update(&mut self, pad: Option<Buttons>, machine: &mut dyn Machine) -> Option<Launch> {
        let press = self.input.update(pad);
        self.age = self.age.wrapping_add(1);
        if press.is_none() && !self.is_busy() {
            self.state.library.prepare(LISTS_IN_A_FRAME);
        }
        let screens = &mut self.screens;
        let state = &mut self.state;
        let mut context = Context { state, machine, held: self.input.held };
        let top = screens.last_mut()?;
        let step = match press {
            Some(press) => {
                self.age = 0;
                context.state.notice = None;
                top.press(press, &mut context)
            }
            None => top.tick(&mut context),
        };
        let home = screens.iter().rposition(|screen| screen.is_home()).unwrap_or(0) + 1;
        let (kept, added): (usize, Option<Box<dyn Screen>>) = match step {
            Transition::Stay => return None,
            Transition::Launch(launch) => return Some(*launch),
            Transition::Push(screen) => (screens.len(), Some(screen)),
            Transition::Replace(screen) => (screens.len() - 1, Some(screen)),
            Transition::Back(count) => (screens.len().saturating_sub(count), None),
            Transition::Home => (home, None),
            Transition::Over(screen) => (home, Some(screen)),
            Transition::ShowCheats => (1, Some(Box::new(CheatsScreen::default()))),
        };
        screens.truncate(kept.max(1));
        screens.extend(added);
        screens.last_mut()?.show(&mut context);
        self.age = 0;
        None
    }

    /// Draws the whole screen.
    pub fn draw(&self, canvas: &mut dyn Canvas) {
        let painter = &mut Painter::new(canvas, self.age, self.state.notice.as_ref());
        match self.screens.last() {
            Some(screen) if screen.is_busy() || !self.input.pad_is_missing() => {
                screen.draw(&self.state, painter);
            }
            _ => {
                let text = "Connect a controller to port 1.";
                painter.message((atlas::WARNING, CAUTION), "No controller", text);
            }
        }
    }
}

/// Draws a message for a failure that leaves nothing to do but restart.
pub fn draw_failure(canvas: &mut dyn Canvas, text: &str) {
    Painter::new(canvas, 0, None).message((atlas::BARRED, BAD), "ps2cheat has stopped", text);
}
