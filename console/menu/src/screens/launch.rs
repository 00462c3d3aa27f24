//! Starting the game, a stage in each frame, so that the last one on screen is the one that hung.

use super::message::Message;
use super::starts::{COPY_TO_CARD, Starts};
use super::{Context, Screen, Transition};
use crate::FileError;
use crate::draw::theme::*;
use crate::draw::{Mark, Note, Painter, Rect, Row, atlas};
use crate::drive::{DiscError, SpinUp};
use crate::game::explain;
use crate::input::Press;
use crate::machine::OpenFile;
use crate::recognise::Disc;
use crate::save::{SaveError, Start};
use crate::state::State;
use alloc::{boxed::Box, format, string::String, string::ToString, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_blob::counted;
use ps2cheat_disc::{ElfError, Misfit, Proof, file_name};
use ps2cheat_handover::{Caution, Executable, Launch, LoadError, Route};

/// Frames for which a failure to save is shown before the launch goes on.
const READING_TIME: u32 = 120;

enum Stage {
    Saving,
    /// The save has failed, and this many frames are left to read why.
    Unsaved(u32),
    Finding(SpinUp),
    Loading(String),
    Preparing(Executable),
    Starting(Box<Launch>),
}

pub struct Launching {
    start: Start,
    /// `None` only while it is being replaced.
    stage: Option<Stage>,
    unsaved: Option<SaveError>,
}

/// What START does, as a hint.
pub fn play_hint(state: &State) -> String {
    match state.start() {
        Start::Disc => "{START} Play".into(),
        Start::Loader(_) => "{START} Loader".into(),
    }
}

fn failure(text: String) -> Transition {
    let message = Message::new("The game cannot start", text);
    Transition::replace(
        message.offering("Start another way", |_| {
            Transition::replace(Starts::new(Some(String::new())))
        }),
    )
}

/// What the player should know before `launch`, each thing once.
fn cautions(launch: &Launch, route: Route, state: &State) -> Vec<String> {
    let lists = &state.session.lists;
    let mut cautions = Vec::new();
    for (number, list) in lists.iter().enumerate() {
        let is_held_back = launch.cautions.contains(&Caution::ForeignList { list: number });
        let is_for_another_disc = matches!(list.fit.misfits[..], [Misfit::Serial { .. }, ..]);
        if let Some(misfit) = list.misfit()
            && route == Route::Direct
            && !list.choices.is_empty()
            && (is_for_another_disc || !is_held_back)
        {
            cautions.push(format!("{misfit} Its cheats may do nothing, or crash the game."));
            break;
        }
    }
    for caution in &launch.cautions {
        // The right checksum shows that the master code is in a later program of this very disc.
        let is_groundless = matches!(*caution, Caution::ForeignList { list }
            if lists[list].fit.proofs.contains(&Proof::Checksum));
        if !is_groundless {
            cautions.push(caution.to_string());
        }
    }
    cautions.dedup();
    cautions
}

/// Has each caution confirmed, and then starts.
fn confirm(mut cautions: Vec<String>, launching: Launching) -> Transition {
    if cautions.is_empty() {
        return Transition::replace(launching);
    }
    let text = cautions.remove(0);
    let name = if cautions.is_empty() { "Play anyway" } else { "Next" };
    Transition::replace(
        Message::new("Before you play", text).offering(name, |_| confirm(cautions, launching)),
    )
}

impl Launching {
    pub fn new(state: &State) -> Self {
        Self { start: state.start(), stage: Some(Stage::Saving), unsaved: None }
    }

    fn after_saving(&self) -> Stage {
        match &self.start {
            Start::Disc => Stage::Finding(SpinUp::default()),
            Start::Loader(path) => Stage::Loading(path.clone()),
        }
    }

    /// The stage after `stage`, or where to go instead.
    fn advance(&mut self, stage: Stage, context: &mut Context) -> Result<Stage, Transition> {
        let state = &mut *context.state;
        let machine = &mut *context.machine;
        Ok(match stage {
            Stage::Saving => {
                self.unsaved = state.remember(true, machine).err();
                match self.unsaved {
                    None | Some(SaveError::NO_CARD) => self.after_saving(),
                    Some(_) => Stage::Unsaved(READING_TIME),
                }
            }
            Stage::Unsaved(0) => self.after_saving(),
            Stage::Unsaved(frames) => Stage::Unsaved(frames - 1),
            Stage::Finding(mut drive) => match drive.poll(machine) {
                None => Stage::Finding(drive),
                Some(Ok(path)) => {
                    if state.disc.as_ref().is_none_or(|disc| disc.boot_path != path) {
                        state.set_disc(Some(Disc::new(path.clone())));
                    }
                    Stage::Loading(path)
                }
                Some(Err(DiscError::Missing)) => {
                    let text = "There is no disc in the drive. Put one in, or choose a loader.";
                    return Err(Transition::replace(Starts::new(Some(text.into()))));
                }
                Some(Err(error)) => return Err(failure(error.to_string())),
            },
            Stage::Loading(path) => {
                match Executable::load(&mut OpenFile { machine, path: &path }, &path) {
                    Ok(executable) => Stage::Preparing(executable),
                    Err(LoadError::Elf(ElfError::Read(FileError::NoDriver))) => {
                        return Err(failure(format!("{path} is out of reach. {COPY_TO_CARD}")));
                    }
                    Err(error) => {
                        return Err(failure(format!("{path} cannot be started: {error}.")));
                    }
                }
            }
            Stage::Preparing(executable) => {
                let route = if self.start == Start::Disc { Route::Direct } else { Route::Loader };
                let lists = state.session.picked();
                let controls = state.session.controls();
                let launch = Launch::new(&lists, controls, route, executable).map_err(|why| {
                    Transition::replace(Message::new("These cheats cannot run", explain(why)))
                })?;
                let cautions = cautions(&launch, route, state);
                let start = self.start.clone();
                let stage = Some(Stage::Starting(launch.into()));
                return Err(confirm(cautions, Self { start, stage, unsaved: self.unsaved }));
            }
            Stage::Starting(launch) => return Err(Transition::Launch(launch)),
        })
    }
}

impl Screen for Launching {
    fn press(&mut self, press: Press, _: &mut Context) -> Transition {
        if press.button == Buttons::CIRCLE { Transition::BACK } else { Transition::Stay }
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        match self.stage.take().map(|stage| self.advance(stage, context)) {
            Some(Ok(stage)) => self.stage = Some(stage),
            Some(Err(step)) => return step,
            None => {}
        }
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let (reached, path) = match (&self.stage, &self.start) {
            (Some(Stage::Saving), _) => (0, ""),
            (Some(Stage::Unsaved(_) | Stage::Finding(_)), _) => (1, ""),
            (Some(Stage::Loading(path)), _) => (2, path.as_str()),
            (Some(Stage::Preparing(executable)), _) => (3, executable.path.as_str()),
            (Some(Stage::Starting(launch)), _) => (4, launch.executable.path.as_str()),
            (None, _) => (4, ""),
        };
        let stages = [
            ("Saving your choices", self.unsaved.map_or(String::new(), |_| "Not saved".into())),
            (
                if self.start == Start::Disc { "Reading the disc" } else { "Finding the loader" },
                String::new(),
            ),
            ("Loading the program", file_name(path).into()),
            ("Preparing the cheats", counted(state.session.count_on(), "cheat")),
            ("Handing over", String::new()),
        ];
        painter.heading("Starting", &Note::plain(&state.session.profile.title), "");
        let area = painter.panel();
        let edges = [LEFT + 90, RIGHT - 90];
        let top = area.y + area.height / 2 - 100;
        for (index, (title, value)) in stages.into_iter().enumerate() {
            let mark = match index {
                0 if self.unsaved.is_some() => Mark::Unusable,
                _ if index == reached => Mark::Icon(atlas::RIGHT),
                _ => Mark::Check(index < reached),
            };
            let place = Rect::between(edges, top + 34 * index as i32, 30);
            painter.row(&Row::new(mark, title, value), place, index == reached);
        }
        painter.gauge(Rect::between(edges, top + 188, 4), [reached as u64 + 1, 5], ACCENT);
        let note = self.unsaved.map(|error| Note::warning(format!("Not saved: {error}.")));
        painter.status(&note.unwrap_or_default(), RIGHT);
        painter.hints([&["{CIRCLE} Cancel"], &[]]);
    }

    fn is_busy(&self) -> bool {
        true
    }
}
