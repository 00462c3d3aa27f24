//! The screens, one to a file.

mod browser;
mod cheat_row;
mod cheats;
mod code;
mod combination;
mod countdown;
mod details;
mod discs;
mod for_all;
mod games;
mod in_game;
mod launch;
mod links;
mod marking;
mod message;
mod number;
mod options;
mod proof;
mod self_test;
mod several;
mod starts;
mod startup;
mod values;

pub use cheats::CheatsScreen;
pub use games::GamesScreen;
pub use proof::ConsoleTestScreen;
pub use self_test::TEST_PATH;
pub use starts::loaders;
pub use startup::Startup;

use crate::Machine;
use crate::draw::Painter;
use crate::input::Press;
use crate::state::State;
use alloc::boxed::Box;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_handover::Launch;

/// What a screen may use and change.
pub struct Context<'a> {
    pub state: &'a mut State,
    pub machine: &'a mut dyn Machine,
    /// The buttons that are down.
    pub held: Buttons,
}

/// Where to go next.
pub enum Transition {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Closes this many screens.
    Back(usize),
    /// Closes all that lie over the cheats or the games.
    Home,
    /// Goes home, and lays a screen over that.
    Over(Box<dyn Screen>),
    /// Shows the game that was just opened.
    ShowCheats,
    Launch(Box<Launch>),
}

impl Transition {
    const BACK: Self = Self::Back(1);

    fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}

pub trait Screen {
    /// Catches up with the state, whenever the screen comes to the top.
    fn show(&mut self, _: &mut Context) {}

    fn press(&mut self, press: Press, context: &mut Context) -> Transition;

    /// Takes a frame in which nothing is pressed.
    fn tick(&mut self, _: &mut Context) -> Transition {
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter);

    /// Whether it is at work that ends by itself.
    fn is_busy(&self) -> bool {
        false
    }

    /// Whether [`Transition::Home`] stops here.
    fn is_home(&self) -> bool {
        false
    }
}
