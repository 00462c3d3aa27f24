//! From a program's start to its first pass.
//!
//! `SetupThread` tells which game a program belongs to. Nothing is done to it until it sets a video
//! mode or talks to the IOP, which an unpacker never does: it copies from its own output, so one store
//! there would spread.

use crate::alarm::Alarm;
use crate::clock::Silence;
use crate::engine::Engine;
use crate::program::Program;
use crate::succession::{Conduct, Succession};
use crate::{World, games, kernel, overlay, page};
use ps2cheat_abi::overlay::Stage;
use ps2cheat_abi::resident::{Entry, Listening, Mode};
use ps2cheat_engine::{LOW_MEMORY, Programs};

impl Engine {
    /// Takes a call of `SetupThread`. The hook has stopped all passes.
    #[optimize(size)]
    pub fn program_started(&mut self, world: &mut World) {
        let has_picture = core::mem::take(&mut self.has_picture);
        // Loading another program changes each value once at most.
        let has_contested = core::mem::take(&mut self.corrections) > self.held_values;
        self.succession.end(&self.program, Conduct { has_picture, has_contested });
        self.stand_down();
        world.setup.offer.release = 0;
        world.setup.overlay.stage = Stage::Idle as u32;

        let Some(program) = Program::starting(world.anchor) else { return };
        let named = games::find(world.setup, &|cheats| program.is_named(&cheats.rules.boot_name));
        // Only its name tells a game that starts in low memory from a loader.
        if named.is_none() && program.start_up < LOW_MEMORY.end {
            return;
        }
        self.program = program;
        self.alarm.give_way();
        if program.is_from_elsewhere || !games::is_in_bounds(world.setup) {
            self.has_game = false;
        }
        match named {
            Some(game) if self.has_game && game == world.setup.game => {}
            Some(game) => self.take_up(game, world),
            None => self.find_by_signature(world),
        }
        if self.has_game {
            let mut cheats = world.cheats();
            cheats.claim_signatures(program.fingerprint);
            let has_signature = cheats.judge(program.fingerprint).has_signature;
            self.succession.begin(&program, named.is_some(), has_signature);
        }
        world.anchor.listening = Listening::ForFirstCall as u32;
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

    /// Takes a call of `SetGsCrt` or `SifSetDma`, and starts on the cheats if it is the first.
    #[inline(always)]
    pub fn wake_once(&mut self, world: &mut World) {
        if world.anchor.listening == Listening::ForFirstCall as u32 {
            self.wake(world);
        }
    }

    #[inline(never)]
    #[optimize(size)]
    fn wake(&mut self, world: &mut World) {
        // Without a table, the stub that repeats the call goes on to the one that wakes.
        let return_slot = kernel::return_slot();
        if return_slot.is_none() && world.setup.table != 0 {
            return;
        }
        world.anchor.listening = Listening::Off as u32;
        let Some(found) = self.identify(world) else { return };
        if !page::restore(world) {
            return;
        }
        world.anchor.listening = Listening::On as u32;
        if found != Programs::NONE {
            self.begin(found, world);
        }
        self.choose_sources(world);
        overlay::install(world);
        if let Some(slot) = return_slot
            && world.setup.table != 0
        {
            world.page.resume = core::mem::replace(slot, Entry::Wake.address());
        }
    }

    /// The programs that are running, unless there is nothing to do or to wait for.
    fn identify(&mut self, world: &mut World) -> Option<Programs> {
        // A program that has unpacked itself since its start shows its signatures by now.
        self.find_by_signature(world);
        if !self.has_game {
            if self.program.is_from_elsewhere {
                return None;
            }
            // The signatures of the game that the player named may yet be loaded.
            self.take_up(world.setup.games_start, world);
            self.has_game = false;
        }
        if !games::rewind(world.setup) {
            return None;
        }
        let cheats = world.cheats();
        let mut verdict = cheats.judge(self.program.fingerprint);
        if self.succession.is_held() {
            verdict.found.0 |= cheats.rules.boot_programs;
        }
        self.may_be_unpacking = !self.program.is_large && !verdict.has_signature;
        self.held_values = cheats.journal.len() as u32;
        self.awaited = Programs(verdict.awaited.0 & !verdict.found.0);
        (verdict.found.0 | verdict.awaited.0 != 0).then_some(verdict.found)
    }

    /// Tells the stub that wakes what passes are to come from.
    fn choose_sources(&mut self, world: &mut World) {
        let mode = world.cheats().rules.mode;
        let is_call_alone = self.is_hooked && mode == Mode::Hook as u32;
        self.generations += 2;
        let generation = if is_call_alone { 0 } else { self.generations };
        self.quick.silence = Silence::AT_FIRST;
        let page = &mut *world.page;
        page.armed = 1;
        page.generation = generation;
        page.handler = generation;
        page.unmasks = (mode == Mode::Vsync as u32).into();
        page.alarm = 0;
        if !is_call_alone
            && page.unmasks == 0
            && let Some(call) = Alarm::call(world.setup)
        {
            page.alarm = generation;
            page.alarm_call = call as u32;
            page.alarm_lines = self.alarm.lines_to_next(self.video.half_lines());
        }
    }
}
