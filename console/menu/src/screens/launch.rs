//! Starting the game, a stage in each frame, so that the last one on screen is the one that hung.

use super::message::MessageScreen;
use super::starts::{COPY_TO_CARD, Starts};
use super::{Context, Screen, Startup, Transition};
use crate::FileError;
use crate::arming::Arming;
use crate::card::SaveError;
use crate::draw::theme::*;
use crate::draw::{Mark, Note, Painter, Rect, Row, atlas};
use crate::drive::{DriveError, SpinUp};
use crate::in_game::describe;
use crate::input::Press;
use crate::preparing::{cautions, load, prepare};
use crate::recognise::InsertedDisc;
use crate::state::State;
use alloc::{boxed::Box, format, string::String, string::ToString, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_disc::{ElfError, file_name};
use ps2cheat_game::Start;
use ps2cheat_game::explain;
use ps2cheat_handover::{Executable, ExecutableError, Launch, MenuContents};
use ps2cheat_list::counted;

/// Frames for which a failure to save is shown before the launch goes on.
const READING_TIME: u32 = 120;
/// Frames for which a message is shown when nobody may be there to confirm it.
const UNATTENDED_READING_TIME: u32 = 240;

/// What to do about a program that lives where the engine must.
pub const PLACE_TAKEN: &str = "Another resident program, such as a video mode selector (GSM), is \
    using the engine's memory. Switch the console off and on, and start this menu without it.";

enum LaunchStage {
    Saving,
    /// The save has failed, and this many frames are left to read why.
    Unsaved(u32),
    Finding(SpinUp),
    Loading(String),
    Preparing(Executable),
    Arming(Box<Launch>, Arming),
    /// What was left out is being read, and this many frames are left for the first message.
    Telling(Box<Launch>, Vec<String>, u32),
    Starting(Box<Launch>),
}

pub struct Launching {
    start: Start,
    /// `None` only while it is being replaced.
    stage: Option<LaunchStage>,
    unsaved: Option<SaveError>,
    /// Whether it began by itself, and so waits for no press.
    is_unattended: bool,
    /// What the open game's in-game menu will hold.
    menu: String,
}

/// What START does, as a hint.
pub fn play_hint(state: &State) -> String {
    match state.start() {
        Start::Disc => "{START} Play".into(),
        Start::Loader(_) => "{START} Loader".into(),
    }
}

fn failure(text: String) -> Transition {
    let message = MessageScreen::new("The game cannot start", text);
    Transition::replace(
        message.offering("Start another way", |_| {
            Transition::replace(Starts::new(Some(String::new())))
        }),
    )
}

/// Has each caution confirmed, and then starts.
fn confirm(mut cautions: Vec<String>, launching: Launching) -> Transition {
    if cautions.is_empty() {
        return Transition::replace(launching);
    }
    let text = cautions.remove(0);
    let name = if cautions.is_empty() { "Play anyway" } else { "Next" };
    Transition::replace(
        MessageScreen::new("Before you play", text)
            .offering(name, |_| confirm(cautions, launching)),
    )
}

impl Launching {
    pub fn new(state: &State) -> Self {
        Self {
            start: state.start(),
            stage: Some(LaunchStage::Saving),
            unsaved: None,
            is_unattended: false,
            menu: String::new(),
        }
    }

    /// Starts the `loader` with the saved games' cheats.
    pub fn unattended(loader: String) -> Self {
        let stage = Some(LaunchStage::Loading(loader.clone()));
        Self {
            start: Start::Loader(loader),
            stage,
            unsaved: None,
            is_unattended: true,
            menu: String::new(),
        }
    }

    /// Goes on to start `launch`, once the player has been told what there is to tell.
    fn announce(
        &self,
        launch: Box<Launch>,
        arming: &Arming,
        state: &State,
    ) -> Result<LaunchStage, Transition> {
        let menus = launch.menus();
        let left_out = arming.left_out(&launch, &menus[1..], state);
        if self.is_unattended {
            return Ok(LaunchStage::Telling(launch, left_out, UNATTENDED_READING_TIME));
        }
        let mut cautions = cautions(&launch, &self.start, state);
        let mut menu = String::new();
        if let Some(own) = &menus[0] {
            menu = format!("The in-game menu {}.", describe(own));
            if !own.as_ref().is_ok_and(MenuContents::is_whole) {
                cautions.push(format!("{menu} See Options, In-game menu."));
            }
        }
        cautions.extend(left_out);
        let stage = Some(LaunchStage::Starting(launch));
        Err(confirm(cautions, Self { start: self.start.clone(), stage, menu, ..*self }))
    }

    fn after_saving(&self) -> LaunchStage {
        match &self.start {
            Start::Disc => LaunchStage::Finding(SpinUp::default()),
            Start::Loader(path) => LaunchStage::Loading(path.clone()),
        }
    }

    /// The stage after `stage`, or where to go instead.
    fn advance(
        &mut self,
        stage: LaunchStage,
        context: &mut Context,
    ) -> Result<LaunchStage, Transition> {
        let state = &mut *context.state;
        let machine = &mut *context.machine;
        Ok(match stage {
            LaunchStage::Saving => {
                self.unsaved = state.remember(true, machine).err();
                match self.unsaved {
                    None | Some(SaveError::NO_CARD) => self.after_saving(),
                    Some(_) => LaunchStage::Unsaved(READING_TIME),
                }
            }
            LaunchStage::Unsaved(0) => self.after_saving(),
            LaunchStage::Unsaved(frames) => LaunchStage::Unsaved(frames - 1),
            LaunchStage::Finding(mut drive) => match drive.poll(machine) {
                None => LaunchStage::Finding(drive),
                Some(Ok(path)) => {
                    if state.disc.as_ref().is_none_or(|disc| disc.boot_path != path) {
                        state.set_disc(Some(InsertedDisc::new(path.clone())));
                    }
                    LaunchStage::Loading(path)
                }
                Some(Err(DriveError::Missing)) => {
                    let text = "There is no disc in the drive. Put one in, or choose a loader.";
                    return Err(Transition::replace(Starts::new(Some(text.into()))));
                }
                Some(Err(error)) => return Err(failure(error.to_string())),
            },
            LaunchStage::Loading(path) => match load(&path, state, machine) {
                Ok(executable) => LaunchStage::Preparing(executable),
                Err(ExecutableError::Elf(ElfError::Read(FileError::NoDriver))) => {
                    return Err(failure(format!("{path} is out of reach. {COPY_TO_CARD}")));
                }
                Err(error) => {
                    return Err(failure(format!("{path} cannot be started: {error}.")));
                }
            },
            LaunchStage::Preparing(_) if state.platform.is_engines_place_taken() => {
                return Err(Transition::replace(MessageScreen::new(
                    "The game cannot start",
                    PLACE_TAKEN,
                )));
            }
            LaunchStage::Preparing(executable) => {
                let launch = prepare(&self.start, executable, state, machine).map_err(|why| {
                    Transition::replace(MessageScreen::new("These cheats cannot run", explain(why)))
                })?;
                match self.start {
                    Start::Disc => self.announce(launch.into(), &Arming::default(), state)?,
                    Start::Loader(_) => LaunchStage::Arming(launch.into(), Arming::default()),
                }
            }
            LaunchStage::Arming(mut launch, mut arming) => {
                if arming.step(&mut launch, state) {
                    LaunchStage::Arming(launch, arming)
                } else {
                    self.announce(launch, &arming, state)?
                }
            }
            LaunchStage::Telling(launch, messages, _) if messages.is_empty() => {
                LaunchStage::Starting(launch)
            }
            LaunchStage::Telling(launch, mut messages, 0) => {
                messages.remove(0);
                LaunchStage::Telling(launch, messages, UNATTENDED_READING_TIME)
            }
            LaunchStage::Telling(launch, messages, frames) => {
                LaunchStage::Telling(launch, messages, frames - 1)
            }
            LaunchStage::Starting(launch) => return Err(Transition::Launch(launch)),
        })
    }
}

impl Screen for Launching {
    fn press(&mut self, press: Press, _: &mut Context) -> Transition {
        match press.button {
            Buttons::CIRCLE if self.is_unattended => Transition::replace(Startup::for_disc()),
            Buttons::CIRCLE => Transition::BACK,
            _ => Transition::Stay,
        }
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
            (Some(LaunchStage::Saving), _) => (0, ""),
            (Some(LaunchStage::Unsaved(_) | LaunchStage::Finding(_)), _) => (1, ""),
            (Some(LaunchStage::Loading(path)), _) => (2, path.as_str()),
            (Some(LaunchStage::Preparing(executable)), _) => (3, executable.path.as_str()),
            (Some(LaunchStage::Arming(launch, _)), _) => (3, launch.executable.path.as_str()),
            (Some(LaunchStage::Telling(_, messages, _)), _)
                if let Some(text) = messages.first() =>
            {
                painter.message((atlas::WARNING, CAUTION), "Before you play", text);
                return painter.hints([&["{CIRCLE} Menu"], &[]]);
            }
            (Some(LaunchStage::Telling(launch, ..) | LaunchStage::Starting(launch)), _) => {
                (4, launch.executable.path.as_str())
            }
            (None, _) => (4, ""),
        };
        let prepared = match &self.stage {
            Some(LaunchStage::Arming(launch, _) | LaunchStage::Starting(launch))
                if launch.games().count() > 1 =>
            {
                let with_cheats = launch.games().filter(|game| game.plan.usage().words > 0);
                counted(with_cheats.count(), "game")
            }
            _ => counted(state.game.count_on(), "cheat"),
        };
        let stages = [
            ("Saving your choices", self.unsaved.map_or(String::new(), |_| "Not saved".into())),
            (
                if self.start == Start::Disc { "Reading the disc" } else { "Finding the loader" },
                String::new(),
            ),
            ("Loading the program", file_name(path).into()),
            ("Preparing the cheats", prepared),
            ("Handing over", String::new()),
        ];
        painter.heading("Starting", &Note::plain(&state.game.profile.title), "");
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
        painter.status(&note.unwrap_or_else(|| Note::plain(&self.menu)), RIGHT);
        painter.hints([&["{CIRCLE} Cancel"], &[]]);
    }

    fn is_busy(&self) -> bool {
        true
    }
}
