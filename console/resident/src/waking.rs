//! From a program's start to its passes in each frame.
//!
//! `SetupThread` tells which game a program belongs to. One that is plainly the game gets its first pass
//! there, before its constructors. Nothing is done to any other until it sets a video mode or talks to the
//! IOP, which an unpacker never does: it copies from its own output, so one store there would spread.

use crate::engine::Engine;
use crate::identity::REDIRECTED_CALL;
use crate::program::{Program, is_named};
use crate::ram::Ram;
use crate::stubs::call_goes_on;
use crate::succession::{Conduct, Succession};
use crate::taps::{self, Extent};
use crate::turns::Turn;
use crate::video::Video;
use crate::{World, games, page};
use ps2cheat_abi::overlay::VisitStage;
use ps2cheat_abi::resident::{Listening, Mode};
use ps2cheat_engine::{LOW_MEMORY, Memory, Programs, Width};

/// The bit that makes a jump a call.
const LINK: u32 = 1 << 26;

impl Engine {
    /// Takes a call of `SetupThread`, and returns whether there is to be a pass.
    pub fn program_started(&mut self, world: &mut World) -> bool {
        let has_picture = core::mem::take(&mut self.has_picture);
        // Loading another program changes each value once at most.
        let has_contested = core::mem::take(&mut self.corrections) > self.held_values;
        self.succession.end(&self.program, Conduct { has_picture, has_contested });
        self.leave_kernel(world);
        self.stand_down();
        world.setup.offer.release = 0;
        world.setup.overlay.stage = VisitStage::Idle as u32;

        let mut name = [0; 32];
        let Some(program) = Program::starting(world.anchor, &mut name) else { return false };
        let named = games::find(world.setup, &|cheats| is_named(&name, &cheats.rules.boot_name));
        // Only its name tells a game that starts in low memory from a loader.
        if named.is_none() && program.start_up < LOW_MEMORY.end {
            return false;
        }
        self.program = program;
        if program.is_from_elsewhere || !games::is_in_bounds(world.setup) {
            self.has_game = false;
        }
        match named {
            Some(game) if self.has_game && game == world.setup.game => {}
            Some(game) => self.take_up(game, world),
            None => self.find_by_signature(world),
        }
        world.anchor.listening = Listening::ForFirstCall as u32;
        if !self.has_game {
            return false;
        }
        let mut cheats = world.cheats();
        cheats.claim_signatures(program.fingerprint);
        let has_signature = cheats.judge(program.fingerprint).has_signature;
        let is_early = cheats.rules.mode != Mode::Hook as u32;
        self.succession.begin(&program, named.is_some(), has_signature);
        is_early && (has_signature || program.is_plain) && self.identify(world)
    }

    /// Lets the program that is starting find the kernel and the timer as it would without the engine.
    fn leave_kernel(&mut self, world: &mut World) {
        self.give_timer_back();
        self.timer.forget();
        self.taps.remove();
        self.turn = Turn::Nobody;
        self.polling.is_allowed = false;
        self.set_video(Video::AT_START, world);
    }

    /// Takes up the first game that has a signature in the running program, unless one is in use.
    #[inline(never)]
    fn find_by_signature(&mut self, world: &mut World) {
        if self.has_game {
            return;
        }
        let running = self.program.fingerprint;
        let found = games::find(world.setup, &|cheats| {
            cheats.rules.needs_boot_name == 0 && cheats.judge(running).has_signature
        });
        if let Some(game) = found {
            self.take_up(game, world);
        }
    }

    /// Starts afresh on the game at the address `game`.
    #[inline(never)]
    fn take_up(&mut self, game: u32, world: &mut World) {
        world.setup.game = game;
        self.has_game = true;
        self.succession = Succession::NEW;
        self.forget_game();
    }

    /// Takes a call of `SetGsCrt` or `SifSetDma`, and has passes come from now on if it is the first. True if
    /// there is to be one at once.
    #[inline(never)]
    pub fn wake_once(&mut self, world: &mut World) -> bool {
        if world.anchor.listening != Listening::ForFirstCall as u32 {
            return false;
        }
        world.anchor.listening = Listening::Off as u32;
        let had_pass = self.is_playing;
        if !self.identify(world) {
            return false;
        }
        page::restore(world);
        let has_table = world.setup.table != 0;
        world.anchor.listening = if has_table { Listening::Tapped } else { Listening::On } as u32;
        let mode = world.cheats().rules.mode;
        if mode == Mode::Hook as u32 && self.hook_master_code(world) {
            return false;
        }
        if has_table {
            self.taps.insert(Extent::All);
            self.polling.is_allowed = mode != Mode::Vsync as u32;
            if mode == Mode::Vsync as u32 {
                taps::unmask_vblank_end();
            }
            self.set_timer(world);
        } else {
            // The stub that repeats the call adds handlers with this argument.
            self.generations += 2;
            world.page.generation = self.generations;
            world.page.handler = self.generations;
        }
        !had_pass
    }

    /// Starts on the cheats of the programs that are running. False if there is nothing to do or to wait for.
    #[inline(never)]
    fn identify(&mut self, world: &mut World) -> bool {
        if page::is_taken() {
            return false;
        }
        // A program that has unpacked itself since its start shows its signatures by now.
        self.find_by_signature(world);
        if !self.has_game {
            if self.program.is_from_elsewhere {
                return false;
            }
            // The signatures of the game that the player named may yet be loaded.
            self.take_up(world.setup.games_start, world);
            self.has_game = false;
        }
        if !self.is_playing && !games::rewind(world.setup) {
            return false;
        }
        let cheats = world.cheats();
        let verdict = cheats.judge(self.program.fingerprint);
        let mut found = Programs(verdict.found.0 | self.conditions.absent.others().0);
        if self.succession.is_held() {
            found.0 |= cheats.rules.boot_programs;
        }
        self.may_be_unpacking =
            !(self.is_playing || self.program.is_plain || verdict.has_signature);
        self.held_values = cheats.journal.len() as u32;
        self.awaited = Programs(verdict.awaited.0 & !found.0);
        if found != Programs::NONE {
            self.begin(found, world);
        }
        found.0 | verdict.awaited.0 != 0
    }

    /// Sends the call at a master code's address to the engine. False if the program has none to send.
    fn hook_master_code(&mut self, world: &mut World) -> bool {
        let Some(call) = world.cheats().choose_call(self.program.fingerprint) else { return false };
        Ram.store(call_goes_on as *const () as u32, Width::Word, call.word & !LINK);
        Ram.store(call.address, Width::Word, REDIRECTED_CALL);
        world.page.armed = 1;
        true
    }
}
