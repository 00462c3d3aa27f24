//! The open game's settings, and what acts on all its cheats.

use super::code::CodeEditor;
use super::combination::{Combination, Switched};
use super::for_all::{self, ForAllScreen};
use super::in_game::{self, InGame};
use super::links::Links;
use super::message::MessageScreen;
use super::self_test::SelfTest;
use super::starts::Starts;
use super::{Context, Screen, Transition};
use crate::draw::atlas::{self, Icon};
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row};
use crate::input::Press;
use crate::state::State;
use crate::widgets::Cursor;
use alloc::{format, string::String};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::Mode;
use ps2cheat_game::GameList;
use ps2cheat_game::Start;
use ps2cheat_list::counted;

struct OptionRow {
    icon: Icon,
    title: &'static str,
    help: fn(&State) -> &'static str,
    value: fn(&State) -> String,
    act: fn(&mut Context) -> Transition,
}

const ITEMS: [OptionRow; 13] = [
    OptionRow {
        icon: atlas::DISC,
        title: "Start with",
        help: |_| "The disc, or a loader such as OPL.",
        value: |state| match state.start() {
            Start::Disc => "The disc".into(),
            Start::Loader(path) => path,
        },
        act: |_| Transition::push(Starts::new(None)),
    },
    OptionRow {
        icon: atlas::CLOCK,
        title: "Cheats run",
        help: |state| mode(state).1,
        value: |state| mode(state).0.into(),
        act: |context| {
            context.state.game.profile.mode = mode(context.state).2;
            Transition::Stay
        },
    },
    OptionRow {
        icon: atlas::POWER,
        title: "In-game switch for all",
        help: |_| "During play, these buttons turn all cheats off and on.",
        value: |state| Combination::spell(state.game.profile.master_switch),
        act: |_| Transition::push(Combination::new(Switched::All)),
    },
    OptionRow {
        icon: atlas::SLIDERS,
        title: "In-game menu",
        help: |_| "Change cheats and their values while you play.",
        value: |state| in_game::summary(state).into(),
        act: |_| Transition::push(InGame::default()),
    },
    OptionRow {
        icon: atlas::TICK,
        title: "For all games",
        help: |_| "Widescreen or 60 FPS in every game that has a patch.",
        value: for_all::summary,
        act: |_| Transition::push(ForAllScreen::default()),
    },
    OptionRow {
        icon: atlas::FOLDER,
        title: "Lists",
        help: |_| "Show another list with this game, or leave one out.",
        value: |state| counted(state.game.lists.len() - 1, "list"),
        act: |_| Transition::push(Links::default()),
    },
    OptionRow {
        icon: atlas::PENCIL,
        title: "Type in a code",
        help: |_| "Add a raw code to this game. It is kept on the memory card.",
        value: |_| String::new(),
        act: |context| {
            let game = &context.state.game;
            Transition::push(CodeEditor::new(game, game.profile.typed.len()))
        },
    },
    OptionRow {
        icon: atlas::DOWN,
        title: "Open all groups",
        help: |_| "Show every cheat.",
        value: |_| String::new(),
        act: |context| fold_all(context, false),
    },
    OptionRow {
        icon: atlas::RIGHT,
        title: "Close all groups",
        help: |_| "Show only the headings.",
        value: |_| String::new(),
        act: |context| fold_all(context, true),
    },
    OptionRow {
        icon: atlas::TICK,
        title: "Switch all on",
        help: |_| "Every usable cheat, with its first values.",
        value: |_| String::new(),
        act: |_| {
            let text =
                "Many games do not run with all their cheats at once. Unproven lists stay off.";
            Transition::push(MessageScreen::new("Switch all on?", text).offering(
                "Switch all on",
                |context| {
                    context.state.game.change_all(GameList::add_all_if_proven);
                    Transition::Home
                },
            ))
        },
    },
    OptionRow {
        icon: atlas::BARRED,
        title: "Switch all off",
        help: |_| "Start afresh. Typed codes are kept.",
        value: |state| format!("{} on", state.game.count_on()),
        act: |_| {
            let text = "The values and in-game switches that you chose are forgotten too.";
            Transition::push(MessageScreen::new("Switch all off?", text).offering(
                "Switch all off",
                |context| {
                    context.state.game.forget_missing();
                    context.state.game.change_all(|list| list.choices.clear());
                    Transition::Home
                },
            ))
        },
    },
    OptionRow {
        icon: atlas::CARD,
        title: "Save now",
        help: |_| "Choices are also saved when you play, or go back to the games.",
        value: |_| String::new(),
        act: |context| {
            context.state.notice = Some(match context.state.remember(true, context.machine) {
                Ok(()) => Note::plain("Saved to the memory card."),
                Err(error) => Note::warning(format!("Not saved: {error}.")),
            });
            Transition::Stay
        },
    },
    OptionRow {
        icon: atlas::PROGRAM,
        title: "Test this console",
        help: |_| "Shows whether the engine works here, on one screen.",
        value: |_| String::new(),
        act: |_| Transition::push(SelfTest::default()),
    },
];

/// The name of the mode, what it does, and the mode after it.
fn mode(state: &State) -> (&'static str, &'static str, Mode) {
    match state.game.profile.mode {
        Mode::Automatic => {
            ("Automatic", "Once a frame, leaving the game's interrupts as they are.", Mode::Vsync)
        }
        Mode::Vsync => {
            ("At vsync", "Turns the vsync interrupt on. Try this if no cheat works.", Mode::Hook)
        }
        Mode::Hook => (
            "From the master code",
            "Try this if the game freezes in the other modes.",
            Mode::Automatic,
        ),
    }
}

fn fold_all(context: &mut Context, closed: bool) -> Transition {
    for list in &mut context.state.game.lists {
        list.closed.fill(closed);
        list.is_closed = false;
    }
    Transition::Home
}

#[derive(Default)]
pub struct OptionsScreen {
    cursor: Cursor,
}

impl Screen for OptionsScreen {
    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        self.cursor.press(press, ITEMS.len());
        match press.button {
            Buttons::CROSS => (ITEMS[self.cursor.index].act)(context),
            Buttons::CIRCLE | Buttons::SELECT => Transition::BACK,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        painter.heading("Options", &Note::plain(&state.game.profile.title), "");
        let row = |index: usize| {
            Row::new(Mark::Icon(ITEMS[index].icon), ITEMS[index].title, (ITEMS[index].value)(state))
        };
        self.cursor.fill(painter, ITEMS.len(), row);
        painter.status(&Note::plain((ITEMS[self.cursor.index].help)(state)), RIGHT);
        painter.hints([&["{CROSS} Choose", "{CIRCLE} Back"], &[]]);
    }
}
