//! Every game: the one in the drive, the recent ones, then all by title.

use super::discs::{self, Discs};
use super::launch::{Launching, play_hint};
use super::message::MessageScreen;
use super::starts::Starts;
use super::{Context, Screen, Startup, Transition};
use crate::DriveState;
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row, atlas};
use crate::input::Press;
use crate::opening::Wanted;
use crate::releases::GameId;
use crate::state::State;
use crate::widgets::{Finder, Found, jump_to_letter, list_row};
use alloc::{format, string::String, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_blob::Blob;
use ps2cheat_disc::territory;
use ps2cheat_game::ListId;
use ps2cheat_list::counted;

const RECENT_GAMES: usize = 5;
/// Frames between looks at the drive.
const DRIVE_PERIOD: u32 = 30;

/// Opens a game, or says why not.
pub fn open(wanted: Wanted, context: &mut Context) -> Result<(), MessageScreen> {
    context.state.open(wanted).map_err(|error| {
        MessageScreen::new(
            "This game cannot be opened",
            format!("Here {error}. Build it again on your PC."),
        )
    })
}

/// Opens a game and shows its cheats, or says why not.
pub fn show(wanted: Wanted, context: &mut Context) -> Transition {
    open(wanted, context).map_or_else(Transition::push, |()| Transition::ShowCheats)
}

/// What a row stands for.
#[derive(Clone, PartialEq, Eq)]
enum GamesRow {
    /// The disc in the drive, with its title.
    Disc(String),
    /// A place in the saved games.
    Recent(usize),
    Game(GameId),
    /// A list that a search found, when it found no game with cheats. Codes can be typed in for it.
    List(ListId),
}

impl GamesRow {
    fn list(&self) -> Option<ListId> {
        match *self {
            Self::Game(shelved) => Some(shelved.list),
            Self::List(list) => Some(list),
            Self::Disc(_) | Self::Recent(_) => None,
        }
    }

    fn open(&self, context: &mut Context) -> Transition {
        let state = &*context.state;
        let wanted = match *self {
            Self::Disc(_) => Wanted::Disc,
            Self::Recent(place) => Wanted::Recent(place),
            Self::List(list) => Wanted::List(list),
            Self::Game(shelved) => {
                let discs = Vec::from_iter(state.library.discs(shelved));
                let in_drive = state.disc.as_ref().and_then(|disc| disc.known.serial);
                let has_it =
                    |list| in_drive.is_some() && state.library.ask(list, Blob::serial) == in_drive;
                if discs.iter().any(|disc| has_it(disc.list)) {
                    Wanted::Disc
                } else if discs.len() > 1 {
                    return Transition::push(Discs::new(discs, state));
                } else {
                    Wanted::List(shelved.list)
                }
            }
        };
        show(wanted, context)
    }

    fn row<'a>(&'a self, state: &'a State) -> Row<'a> {
        let library = &state.library;
        match *self {
            Self::Disc(ref title) => Row::new(Mark::Icon(atlas::DISC), title, "In the drive"),
            Self::Recent(place) => {
                Row::new(Mark::Icon(atlas::CLOCK), &state.saved.games[place].title, "Recent")
            }
            Self::List(list) => list_row(list, library),
            Self::Game(shelved) => {
                let region = library.ask(shelved.list, Blob::serial).and_then(territory);
                let cheats = library.discs(shelved).filter_map(|disc| disc.cheats).max();
                let cheats = cheats.map(|count| counted(count, "cheat"));
                let parts = Vec::from_iter(region.into_iter().chain(cheats.as_deref()));
                Row::new(Mark::None, library.ask(shelved.list, Blob::title), parts.join("  ·  "))
            }
        }
    }
}

#[derive(Default)]
pub struct GamesScreen {
    finder: Finder,
    items: Vec<GamesRow>,
    /// Whether no list is for the disc.
    disc_is_unknown: bool,
    drive: Option<DriveState>,
    frames: u32,
}

impl GamesScreen {
    fn current(&self) -> Option<&GamesRow> {
        self.items.get(self.finder.cursor.index)
    }

    fn refresh(&mut self, state: &mut State) {
        let current = self.current().filter(|item| item.list().is_some()).cloned();
        let search = &self.finder.search;
        self.items.clear();
        if search.is_empty() {
            let disc = state.disc.as_ref().map(|disc| &disc.lineup);
            self.disc_is_unknown = disc.is_some_and(|disc| disc.members.is_empty());
            let is_disc = |place: &usize| {
                disc.is_some_and(|disc| state.saved.games[*place].is_for(&disc.identity))
            };
            let recent = (0..state.saved.games.len()).filter(|place| !is_disc(place));
            self.items.extend(disc.map(|disc| GamesRow::Disc(disc.identity.title.clone())));
            self.items.extend(recent.take(RECENT_GAMES).map(GamesRow::Recent));
        }
        self.items.extend(state.library.search_games(search).into_iter().map(GamesRow::Game));
        if self.items.is_empty() && !search.is_empty() {
            self.items.extend(state.library.search(search).into_iter().map(GamesRow::List));
        }
        let kept = current.filter(|_| !self.finder.is_typing());
        let index = kept.and_then(|kept| self.items.iter().position(|item| *item == kept));
        self.finder.cursor.index = index.unwrap_or(0);
    }

    fn status(&self, state: &State) -> Note {
        let game = &state.game;
        match (game.count_on(), self.current()) {
            (_, Some(GamesRow::Disc(_))) if self.disc_is_unknown => {
                Note::plain("No list names this disc. Open it to add a list or type in codes.")
            }
            (0, Some(GamesRow::List(_))) => {
                Note::plain("It has no cheats. Open it to type in codes.")
            }
            (0, Some(&GamesRow::Game(shelved)))
                if state.library.ask(shelved.list, Blob::serial).is_some() =>
            {
                let all = Vec::from_iter(state.library.discs(shelved));
                match all[..] {
                    [disc] => Note::plain(format!("For {}.", discs::describe(disc, state))),
                    _ => Note::plain(format!("For {}.", counted(all.len(), "disc"))),
                }
            }
            (0, _) if state.disc.is_none() => {
                Note::plain("Put in a game, or choose one to start from a loader.")
            }
            (0, _) => Note::default(),
            (on, _) => {
                Note::plain(format!("{} on in {}", counted(on, "cheat"), game.profile.title))
            }
        }
    }
}

impl Screen for GamesScreen {
    fn show(&mut self, context: &mut Context) {
        self.drive = context.machine.drive().ok();
        self.refresh(context.state);
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        let count = self.items.len();
        match (self.finder.press(press, count), press.button, self.current()) {
            (Found::Taken, ..) => {}
            (Found::Changed, ..) => self.refresh(context.state),
            (_, Buttons::CROSS, Some(item)) => return item.open(context),
            (_, Buttons::START, _) => return Transition::push(Launching::new(context.state)),
            (_, Buttons::SELECT, _) => return Transition::push(Starts::new(None)),
            _ => {
                let list = |row: usize| self.items[row].list();
                jump_to_letter(&mut self.finder.cursor, press, count, &context.state.library, list);
            }
        }
        Transition::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        self.frames = self.frames.wrapping_add(1);
        if !self.frames.is_multiple_of(DRIVE_PERIOD) || self.finder.is_typing() {
            return Transition::Stay;
        }
        let now = context.machine.drive().ok();
        match (core::mem::replace(&mut self.drive, now) == Some(DriveState::Ps2), now) {
            (false, Some(DriveState::Ps2)) => return Transition::push(Startup::for_disc()),
            (true, Some(DriveState::Empty)) => {
                context.state.set_disc(None);
                self.refresh(context.state);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let finder = &self.finder;
        let count = self.items.len();
        let pinned = self.items.iter().take_while(|item| item.list().is_none()).count();
        let total = counted(count - pinned, "game");
        painter.heading("Games", &Note::plain(total), &finder.position(count));
        let row = |index: usize| self.items[index].row(state);
        if finder.draw(painter, count, "There are no cheats in this file.", row) {
            painter.status(&self.status(state), RIGHT);
            painter.hints([
                &["{CROSS} Open", "{SQUARE} Search", finder.back_hint(""), &play_hint(state)],
                &["{L1}{R1} Page", "{L2}{R2} Letter", "{SELECT} Start with…"],
            ]);
        }
    }

    fn is_home(&self) -> bool {
        true
    }
}
