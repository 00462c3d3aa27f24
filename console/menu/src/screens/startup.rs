//! Reading the lists, the memory cards and the disc, a step in each frame.

use super::countdown::Countdown;
use super::message::MessageScreen;
use super::{Context, Screen, Transition, games};
use crate::card::{Cards, FOLDERS};
use crate::draw::atlas::{BODY, LOGO, TITLE};
use crate::draw::theme::{ACCENT, GOOD, MIDDLE, SOFT, TEXT};
use crate::draw::{Note, Painter, Rect};
use crate::drive::SpinUp;
use crate::in_game::take_changes;
use crate::input::Press;
use crate::opening::Wanted;
use crate::recognise::{InsertedDisc, Scan};
use crate::state::State;
use crate::{FileError, Machine};
use alloc::{format, string::String, string::ToString, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::{Link, Profile};

/// The largest blob that is read from a file, as for the one that is built in.
const BLOB_LIMIT: u32 = 16 << 20;

enum StartupStage {
    Lists(&'static [u8]),
    Cards,
    Drive(SpinUp),
    Program(Scan),
}

pub struct Startup {
    stage: StartupStage,
    problems: Vec<String>,
    /// What to say if a list is missing.
    unreachable_blob: Option<Note>,
}

impl Startup {
    pub fn new(blob: &'static [u8]) -> Self {
        Self { stage: StartupStage::Lists(blob), problems: Vec::new(), unreachable_blob: None }
    }

    /// Only looks at the disc.
    pub fn for_disc() -> Self {
        Self {
            stage: StartupStage::Drive(SpinUp::default()),
            problems: Vec::new(),
            unreachable_blob: None,
        }
    }

    /// Draws the logo, and the `share` that is done of what the menu is `doing`.
    pub fn splash(painter: &mut Painter, doing: &str, share: [u64; 2], hint: &str) {
        painter.backdrop();
        let y = painter.body().y + painter.body().height / 2;
        painter.icon(LOGO, [MIDDLE, y - 52], GOOD);
        painter.text_around("ps2cheat", (&TITLE, TEXT), [MIDDLE, y + 18]);
        painter.gauge(Rect::between([MIDDLE - 110, MIDDLE + 110], y + 52, 4), share, ACCENT);
        painter.text_around(doing, (&BODY, SOFT), [MIDDLE, y + 86]);
        painter.hints([&[hint], &[]]);
    }

    fn add_blob(&mut self, path: &str, state: &mut State, machine: &mut dyn Machine) {
        let problem = match machine.read_whole(path, BLOB_LIMIT) {
            Ok(bytes) => state.library.add(bytes.leak()).err().map(|error| error.to_string()),
            // Whether there is such a file cannot be known, so this is told only if a list is missed.
            Err(FileError::NoDriver) if !path.starts_with("mc") => {
                let text = format!(
                    "{path} cannot be read without a USB driver. If you have one, copy it to {}.",
                    FOLDERS[0]
                );
                self.unreachable_blob = Some(Note::plain(text));
                None
            }
            Err(FileError::NotFound | FileError::NoCard) => None,
            Err(error) => machine.size(path).is_ok().then(|| error.to_string()),
        };
        self.problems.extend(problem.map(|why| format!("{path} is left out: {why}.")));
    }

    fn finish(&mut self, context: &mut Context) -> Transition {
        let disc = context.state.disc.take();
        context.state.set_disc(disc);
        if let Some(note) = self.unreachable_blob.take()
            && is_list_missing(context.state)
        {
            context.state.notice = Some(note);
        }
        if !self.problems.is_empty() {
            let text = self.problems.join("\n");
            let message = MessageScreen::new("Something cannot be read", text);
            return Transition::replace(message.offering("Continue", Self::open_disc));
        }
        Self::open_disc(context)
    }

    /// Opens the disc's game if it has a list or was played before.
    fn open_disc(context: &mut Context) -> Transition {
        let state = &context.state;
        let is_known = state.disc.as_ref().is_some_and(|InsertedDisc { lineup, .. }| {
            !lineup.members.is_empty()
                || state.saved.games.iter().any(|known| known.is_for(&lineup.identity))
        });
        match is_known.then(|| games::open(Wanted::Disc, context)) {
            Some(Ok(())) => Transition::ShowCheats,
            Some(Err(message)) => Transition::replace(message),
            None => Transition::BACK,
        }
    }
}

/// Whether the disc has no list, or the game that was played last has lost one.
fn is_list_missing(state: &State) -> bool {
    let has_lost_one = |game: &Profile| {
        let mut linked = game.links.iter().filter(|(_, link)| *link != Link::Removed);
        linked.any(|(key, _)| state.library.find(key).is_empty())
            || !game.choices.is_empty() && state.lineup_of(game, None).members.is_empty()
    };
    state.disc.as_ref().is_some_and(|disc| disc.lineup.members.is_empty())
        || state.saved.games.first().is_some_and(has_lost_one)
}

impl Screen for Startup {
    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        match (&self.stage, press.button) {
            (StartupStage::Drive(_) | StartupStage::Program(_), Buttons::CIRCLE) => {
                self.finish(context)
            }
            _ => Transition::Stay,
        }
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        let state = &mut *context.state;
        let machine = &mut *context.machine;
        self.stage = match &mut self.stage {
            StartupStage::Lists(blob) => {
                let advice = "Build this file again on your PC.";
                let error = state.library.add(blob).err();
                self.problems.extend(error.map(|e| format!("In this ELF, {e}. {advice}")));
                StartupStage::Cards
            }
            StartupStage::Cards => {
                let loaded = Cards::load(machine);
                state.cards = loaded.cards;
                state.saved = loaded.saved;
                state.saved.take_preset(state.preset);
                self.problems.extend(loaded.problems);
                let mut folders = FOLDERS.map(|folder| format!("{folder}/")).to_vec();
                if !folders
                    .iter()
                    .any(|folder| folder.replace('/', "") == state.home.replace('/', ""))
                {
                    folders.insert(0, state.home.clone());
                }
                for folder in folders.iter().filter(|folder| !folder.is_empty()) {
                    self.add_blob(&format!("{folder}cheats.blob"), state, machine);
                }
                if take_changes(state) {
                    state.notice = Some(Note::plain("What you changed during play is saved."));
                    state.save(machine);
                }
                if self.problems.is_empty()
                    && state.starts_by_itself()
                    && let Some(loader) = state.unattended_loader(machine)
                {
                    return Transition::replace(Countdown::new(loader));
                }
                StartupStage::Drive(SpinUp::default())
            }
            StartupStage::Drive(drive) => {
                let Some(path) = drive.poll(machine) else { return Transition::Stay };
                state.disc = path.ok().map(InsertedDisc::new);
                let scan = |disc| Scan::new(disc, &state.library, machine).ok();
                match state.disc.as_ref().and_then(scan) {
                    Some(scan) => StartupStage::Program(scan),
                    None => return self.finish(context),
                }
            }
            StartupStage::Program(scan) => {
                return match state.disc.as_mut().map(|disc| scan.step(&mut disc.known, machine)) {
                    Some(Ok(false)) => Transition::Stay,
                    _ => self.finish(context),
                };
            }
        };
        Transition::Stay
    }

    fn draw(&self, _: &State, painter: &mut Painter) {
        let (doing, percent, can_skip) = match &self.stage {
            StartupStage::Lists(_) => ("Opening the cheats", 5, false),
            StartupStage::Cards => ("Reading the memory card", 20, false),
            StartupStage::Drive(_) => ("Reading the disc", 35, true),
            StartupStage::Program(scan) => {
                let done = 50 * u64::from(scan.position) / u64::from(scan.end.max(1));
                ("Recognising the game", 50 + done, true)
            }
        };
        Self::splash(painter, doing, [percent, 100], if can_skip { "{CIRCLE} Skip" } else { "" });
    }

    fn is_busy(&self) -> bool {
        true
    }
}
