//! Running many plans through the shipped resident engine in one PCSX2.
//!
//! The menu installs the engine and starts the rig game. Each plan then takes the place of the
//! one that the menu made.

use crate::disc::TestDisc;
use crate::emulator::{Buttons, Console, Cpu, Emulator};
use crate::mailbox::GAME;
use crate::mailbox::rig::*;
use crate::product::build_text;
use anyhow::{Context, Result};
use ps2cheat_abi::map::{PLAN, SETUP};
use ps2cheat_abi::resident::{GameHeader, Mode, Setup};
use ps2cheat_engine::{Line, Plan, Selected};
use serde_json::Value;
use std::mem::offset_of;

/// A setting of PCSX2 that lifts its speed limit to ten times a console's.
pub const FAST: &str = "[Framerate]\nNominalScalar = 10\n";

/// PCSX2 with the rig game running.
pub struct Rig(pub Emulator);

/// What a plan's passes cost, in COP0 Count.
#[derive(Clone, Copy)]
pub struct Cycles {
    /// The first pass.
    pub first: u32,
    /// The mean of 256 passes after it.
    pub steady: u32,
    /// The mean of 512 passes, before each of which the game has changed the words that the plan writes.
    pub changed: u32,
}

/// What the engine costs a game outside its vblank interrupts, in COP0 Count.
#[derive(Clone, Copy)]
pub struct CallCycles {
    /// A frame that polls, and makes system calls.
    pub polling: u32,
    /// One that makes none.
    pub by_timer: u32,
    /// A call that sets or releases an alarm, in such a game.
    pub alarm_call: u32,
    /// The system calls of a frame that has a vblank interrupt.
    pub beside_vblank: u32,
}

impl Rig {
    /// Starts the rig from the menu, with one cheat on.
    pub fn start(cpu: Cpu) -> Result<Self> {
        Self::start_with(cpu, false)
    }

    /// The same, with the in-game menu on if it `has_menu`.
    pub fn start_with(cpu: Cpu, has_menu: bool) -> Result<Self> {
        let elf = build_text("\"Rig /ID TEST_000.01\"\nOne\n21810000 00000001\n")?;
        let console = Console::new(elf, TestDisc::booting("rig")?);
        // With this speed hack, reading INTC_STAT skips time.
        let settings = format!("{FAST}[EmuCore/Speedhacks]\nIntcStat = false\n");
        let mut emulator = Console { cpu, settings, ..console }.start()?;
        emulator.open_game("Rig")?;
        emulator.choose("One")?;
        if has_menu {
            emulator.turn_on_panel("For this game")?;
        }
        // No call or timer runs a pass then, while the rig keeps the interrupt masked.
        emulator.set_mode(Mode::Vsync)?;
        emulator.press(Buttons::START)?;
        Self::attach(emulator)
    }

    /// Waits until the rig game takes requests.
    pub fn attach(mut emulator: Emulator) -> Result<Self> {
        emulator.wait_for_word(READY, GAME)?;
        Ok(Self(emulator))
    }

    /// Gives the engine `plan`, which has had no pass when this returns.
    pub fn load(&mut self, plan: &Plan) -> Result<()> {
        self.load_in(Mode::Vsync, plan)
    }

    /// The engine runs a pass as it wakes, so it wakes with no cheats, and is then told of the plan.
    fn load_in(&mut self, mode: Mode, plan: &Plan) -> Result<()> {
        self.write_plan(mode, &ps2cheat_engine::plan(&[])?)?;
        self.ask(RESTART, 0)?;
        self.write_plan(mode, plan)?;
        let bell = self.0.read_words(SETUP + offset_of!(Setup, offer.bell) as u32, 2)?;
        self.0.write(&[[bell[0], bell[1]]])
    }

    fn write_plan(&mut self, mode: Mode, plan: &Plan) -> Result<()> {
        let header = self.0.read_words(PLAN, GameHeader::WORDS as u32)?;
        let mut game: GameHeader = *bytemuck::from_bytes(bytemuck::cast_slice(&header));
        game.rules.mode = mode as u32;
        let game = game.replanned(plan.operations(), plan.journal(), &[]);
        let words =
            [bytemuck::cast_slice(&[game]), plan.operations(), plan.journal().as_flattened()]
                .concat();
        let mut writes: Vec<_> = (PLAN..).step_by(4).zip(words).map(Into::into).collect();
        writes.push([SETUP + offset_of!(Setup, games_end) as u32, PLAN + game.bytes()]);
        self.0.write(&writes)
    }

    /// Lets the vblank-end interrupt run the engine `passes` times.
    pub fn run(&mut self, passes: u32) -> Result<()> {
        self.ask(RUN, passes)
    }

    /// Times the loaded plan. `changes` are the `[address, word]`s that undo its work.
    pub fn time(&mut self, changes: &[[u32; 2]]) -> Result<Cycles> {
        self.set_table(changes)?;
        self.ask(TIME, 0)?;
        let cycles = self.0.read_words(CYCLES, 3)?;
        Ok(Cycles { first: cycles[0], steady: cycles[1], changed: cycles[2] })
    }

    /// Times `plan` in the automatic mode.
    pub fn time_calls(&mut self, plan: &Plan) -> Result<CallCycles> {
        self.load_in(Mode::Automatic, plan)?;
        self.ask(TIME_POLLING, 0)?;
        let cycles = self.0.read_words(CYCLES, 4)?;
        // Passes must stop before another plan is written.
        self.write_plan(Mode::Vsync, plan)?;
        self.ask(RESTART, 0)?;
        Ok(CallCycles {
            polling: cycles[0],
            by_timer: cycles[1],
            alarm_call: cycles[2],
            beside_vblank: cycles[3],
        })
    }

    /// What `passes` of PCSX2's own cheats, one of which counts in [`PASSES`], make of `memory`.
    pub fn watch(&mut self, memory: &[[u32; 2]], passes: u32) -> Result<Vec<[u32; 2]>> {
        self.set_table(memory)?;
        self.ask(WATCH, passes)?;
        Ok(self.0.read_words(TABLE, 2 * memory.len() as u32)?.as_chunks().0.to_vec())
    }

    fn set_table(&mut self, entries: &[[u32; 2]]) -> Result<()> {
        let words = entries.as_flattened().iter().copied().chain([0]);
        self.0.write(&(TABLE..).step_by(4).zip(words).map(Into::into).collect::<Vec<_>>())
    }

    fn ask(&mut self, request: u32, passes: u32) -> Result<()> {
        self.0.write(&[[WANTED, passes], [REQUEST, request]])?;
        self.0.wait_for_word(REQUEST, 0)
    }
}

/// The start of the megabyte that a [`large_selection`] writes to.
pub const LARGE_BASE: u32 = 0x80_0000;

/// Cheats of ten lines each, scattered: mostly stores of every width, with a condition in each.
pub fn large_selection(lines: u32) -> Vec<Selected> {
    let line = |n: u32| {
        let address = LARGE_BASE + (n * 7919 % 0x4000) * 64;
        match n % 10 {
            0 => Line::new(0xD000_0000 | address, 0),
            _ => Line::new((n % 3) << 28 | address, 1 + n % 255),
        }
    };
    (0..lines).map(line).collect::<Vec<_>>().chunks(10).map(|cheat| cheat.to_vec().into()).collect()
}

/// `cheats` as the text of a list.
pub fn as_list(cheats: &[Selected]) -> String {
    let text = |(index, cheat): (usize, &Selected)| {
        let lines: String = cheat.lines.iter().map(|line| format!("{line}\n")).collect();
        format!("Cheat {index}\n{lines}")
    };
    cheats.iter().enumerate().map(text).collect()
}

/// The lines of a cheat in the reference data.
pub fn lines(cheat: &Value) -> Result<Vec<Line>> {
    let line = |text: &Value| {
        let (first, second) = text.as_str()?.split_once(' ')?;
        Some(Line::new(hex(first)?, hex(second)?))
    };
    cheat.as_array().and_then(|all| all.iter().map(line).collect()).context("these are not lines")
}

/// The `[address, word]`s of a memory in the reference data.
pub fn words(memory: &Value) -> Result<Vec<[u32; 2]>> {
    let word = |(address, word): (&String, &Value)| Some([hex(address)?, hex(word.as_str()?)?]);
    memory.as_object().and_then(|all| all.iter().map(word).collect()).context("this is not memory")
}

fn hex(text: &str) -> Option<u32> {
    u32::from_str_radix(text, 16).ok()
}
