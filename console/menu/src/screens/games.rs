//! Every game: the one in the drive, the recent ones, then all by title.

use super::launch::{Launching, play_hint};
use super::message::Message;
use super::starts::Starts;
use super::{Context, Screen, Startup, Transition};
use crate::Drive;
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row, atlas};
use crate::input::Press;
use crate::state::{State, Wanted};
use crate::widgets::{Catalogue, Found};
use alloc::{format, string::String, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_blob::counted;

const RECENT_GAMES: usize = 5;
/// Frames between looks at the drive.
const DRIVE_PERIOD: u32 = 30;

/// Opens a game, or says why not.
pub fn open(wanted: Wanted, context: &mut Context) -> Result<(), Message> {
    context.state.open(wanted).map_err(|error| {
        Message::new(
            "This game cannot be opened",
            format!("Here {error}. Build it again on your PC."),
        )
    })
}

#[derive(Default)]
pub struct Games {
    catalogue: Catalogue,
    /// The rows above the catalogue: the disc, or a place in the saved games, with its title.
    pinned: Vec<(Option<usize>, String)>,
    /// Whether no list is for the disc.
    disc_is_unknown: bool,
    drive: Option<Drive>,
    frames: u32,
}

impl Games {
    fn count(&self) -> usize {
        self.pinned.len() + self.catalogue.lists.len()
    }

    fn refresh(&mut self, state: &mut State) {
        let listed = self.catalogue.finder.cursor.index.checked_sub(self.pinned.len());
        let current = listed.and_then(|index| self.catalogue.lists.get(index).copied());
        self.catalogue.refresh(&mut state.library);
        self.pinned.clear();
        let mut index = None;
        if self.catalogue.finder.search.is_empty() {
            let disc = state.disc_game();
            self.disc_is_unknown = disc.as_ref().is_some_and(|(_, lists)| lists.is_empty());
            let disc = disc.map(|(blank, _)| blank);
            let games = state.saved.games.iter().enumerate();
            let recent =
                games.filter(|(_, known)| !disc.as_ref().is_some_and(|d| d.is_same_game(known)));
            self.pinned.extend(disc.as_ref().map(|disc| (None, disc.title.clone())));
            self.pinned
                .extend(recent.take(RECENT_GAMES).map(|(i, known)| (Some(i), known.title.clone())));
            index =
                current.and_then(|id| self.catalogue.lists.iter().position(|&other| other == id));
        } else if !self.catalogue.finder.is_typing() {
            index = listed;
        }
        self.catalogue.finder.cursor.index = index.map_or(0, |index| self.pinned.len() + index);
    }

    fn wanted(&self) -> Option<Wanted> {
        let index = self.catalogue.finder.cursor.index;
        match self.pinned.get(index) {
            Some(&(recent, _)) => Some(recent.map_or(Wanted::Disc, Wanted::Recent)),
            None => self.catalogue.lists.get(index - self.pinned.len()).copied().map(Wanted::List),
        }
    }

    fn status(&self, state: &State) -> Note {
        let session = &state.session;
        match (session.count_on(), self.wanted()) {
            (_, Some(Wanted::Disc)) if self.disc_is_unknown => {
                Note::plain("No list names this disc. Open it to add a list or type in codes.")
            }
            (0, Some(Wanted::List(id))) if let Some(sum) = state.library.key(id).checksum => {
                Note::plain(format!("For the revision with checksum {sum:08X}."))
            }
            (0, _) if state.disc.is_none() => {
                Note::plain("Put in a game, or choose one to start from a loader.")
            }
            (0, _) => Note::default(),
            (on, _) => {
                Note::plain(format!("{} on in {}", counted(on, "cheat"), session.profile.title))
            }
        }
    }
}

impl Screen for Games {
    fn show(&mut self, context: &mut Context) {
        self.drive = context.machine.drive().ok();
        self.refresh(context.state);
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        let count = self.count();
        let pinned = self.pinned.len();
        match (self.catalogue.finder.press(press, count), press.button, self.wanted()) {
            (Found::Taken, ..) => {}
            (Found::Changed, ..) => self.refresh(context.state),
            (_, Buttons::CROSS, Some(wanted)) => {
                return open(wanted, context)
                    .map_or_else(Transition::push, |()| Transition::ShowCheats);
            }
            (_, Buttons::START, _) => return Transition::push(Launching::new(context.state)),
            (_, Buttons::SELECT, _) => return Transition::push(Starts::new(None)),
            _ => self.catalogue.jump(press, pinned, &context.state.library),
        }
        Transition::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        self.frames = self.frames.wrapping_add(1);
        if !self.frames.is_multiple_of(DRIVE_PERIOD) || self.catalogue.finder.is_typing() {
            return Transition::Stay;
        }
        let now = context.machine.drive().ok();
        match (core::mem::replace(&mut self.drive, now) == Some(Drive::Ps2), now) {
            (false, Some(Drive::Ps2)) => return Transition::push(Startup::for_disc()),
            (true, Some(Drive::Empty)) => {
                context.state.set_disc(None);
                self.refresh(context.state);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let finder = &self.catalogue.finder;
        let count = self.count();
        let total = counted(self.catalogue.lists.len(), "list");
        painter.heading("Games", &Note::plain(total), &finder.position(count));
        let row = |index: usize| match self.pinned.get(index) {
            Some((None, title)) => Row::new(Mark::Icon(atlas::DISC), title, "In the drive"),
            Some((Some(_), title)) => Row::new(Mark::Icon(atlas::CLOCK), title, "Recent"),
            None => self.catalogue.row(index - self.pinned.len(), &state.library),
        };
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
