//! The first half of "Test this console": what the menu has found, and starting the test's program.
//!
//! That program is the menu itself, started under the engine with one cheat. It gets the findings as
//! its arguments, so that they end up on one screen with the engine's.

use super::launch::PLACE_TAKEN;
use super::message::MessageScreen;
use super::proof::draw_findings;
use super::{Context, Screen, Transition};
use crate::draw::theme::RIGHT;
use crate::draw::{Note, Painter};
use crate::input::Press;
use crate::preparing::room;
use crate::state::State;
use crate::{DriveState, FileError, Inheritance, PadKind};
use alloc::{format, string::String, string::ToString, vec, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_engine::Line;
use ps2cheat_game::MenuSettings;
use ps2cheat_game::explain;
use ps2cheat_handover::catalogue::{MenuOffer, OfferedList};
use ps2cheat_handover::{Armed, Controls, Launch, Picked, Refusal, Route};
use ps2cheat_list::{Cheat, CheatList, Checklist, Choice, Entry, Item};

/// The path under which the menu's program runs the test.
pub const TEST_PATH: &str = "rom0:PS2CHEAT.TST";

/// What the findings are, in their order.
pub const SUBJECTS: [&str; 5] = ["ROM", "Launcher", "Controller", "Memory cards", "Drive"];
/// The bytes of each that the test's program can be given.
const FINDING_BYTES: usize = 46;

#[derive(Default)]
pub struct SelfTest {
    findings: Vec<String>,
}

fn card(root: &str, context: &mut Context) -> String {
    match context.machine.list(root) {
        Ok(_) => "ready".into(),
        Err(FileError::NoCard) => "none".into(),
        Err(FileError::Unformatted) => "unformatted".into(),
        Err(FileError::Device(number)) => format!("error {number}"),
        Err(_) => "unreadable".into(),
    }
}

fn drive(context: &mut Context) -> String {
    let serial = context.state.disc.as_ref().and_then(|disc| disc.known.serial);
    match (context.machine.drive(), serial) {
        (Ok(DriveState::Ps2), Some(serial)) => format!("PS2 disc {serial}"),
        (Ok(DriveState::Ps2), None) => "PS2 disc".into(),
        (Ok(DriveState::Empty), _) => "Empty".into(),
        (Ok(DriveState::Busy), _) => "Spinning up".into(),
        (Ok(DriveState::Ps1), _) => "PS1 disc".into(),
        (Ok(DriveState::Other), _) => "Not a game".into(),
        (Err(error), _) => error.to_string(),
    }
}

impl SelfTest {
    fn launch(&self, context: &mut Context) -> Result<Launch, Refusal> {
        const ADD_ONE_TO_WORD: [u32; 2] = [0x3040_0000, 1];
        let platform = &context.state.platform;
        let (counter, _) = platform.spare_word();
        let [code, amount] = ADD_ONE_TO_WORD;
        let lines = vec![Line::new(code, counter), Line::new(amount, 0)];
        let cheat = Item::Cheat(Cheat { lines, ..Cheat::default() });
        let list = CheatList {
            entries: vec![Entry::new("It works. Press START", 0, cheat)],
            ..CheatList::default()
        };
        let choices = vec![Choice::new(0)];
        let lists = [Picked { list: &list, choices: &choices }];
        let mut checklist = Checklist::new(list.clone());
        checklist.choices.clone_from(&choices);
        let offered =
            OfferedList { checklist, keys: vec![0], marked: vec![false], variants: vec![0] };
        let offer =
            MenuOffer { buttons: MenuSettings::default().buttons, game: 0, lists: vec![offered] };
        let program = platform.own_program(TEST_PATH);
        let route = Route::Direct(&program);
        let game = Armed::with_menu(&lists, Controls::default(), route, Some(offer))?;
        Launch::new(program, self.findings.clone(), game, room(context.machine))
    }
}

impl Screen for SelfTest {
    fn show(&mut self, context: &mut Context) {
        let facts = context.machine.facts();
        let rom = facts.rom_version.unwrap_or("Unreadable".into());
        let drivers = match facts.inheritance {
            Inheritance::Kept => "drivers kept",
            Inheritance::NotNeeded => "drivers not needed",
            Inheritance::Unusable => "drivers unusable",
        };
        let device = context.state.home.split_inclusive(':').next().unwrap_or("No path");
        let launcher = format!("{device}, {drivers}");
        let pad = match facts.pad {
            PadKind::Missing => "None",
            PadKind::Digital => "Digital",
            PadKind::Analog => "Analog",
        };
        let cards = ["mc0:/", "mc1:/"].map(|root| card(root, context));
        let cards = format!("1: {}, 2: {}", cards[0], cards[1]);
        self.findings = vec![rom, launcher, pad.into(), cards, drive(context)];
        for finding in &mut self.findings {
            finding.truncate(finding.floor_char_boundary(FINDING_BYTES));
        }
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        let failure =
            |text: String| Transition::push(MessageScreen::new("The test cannot start", text));
        match press.button {
            Buttons::CROSS if context.state.platform.is_engines_place_taken() => {
                failure(PLACE_TAKEN.into())
            }
            Buttons::CROSS => {
                context.state.save(context.machine);
                match self.launch(context) {
                    Ok(launch) => Transition::Launch(launch.into()),
                    Err(why) => failure(explain(why)),
                }
            }
            Buttons::CIRCLE => Transition::BACK,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, _: &State, painter: &mut Painter) {
        draw_findings(painter, &self.findings, Vec::new());
        let help = "The test leaves the menu. If this screen stays, photograph it.";
        painter.status(&Note::plain(help), RIGHT);
        painter.hints([&["{CROSS} Test the engine", "{CIRCLE} Back"], &[]]);
    }
}
