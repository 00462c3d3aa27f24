//! What the engine does at each event.

use crate::World;
use crate::clock::{Pacer, frame_cycles, has_stalled};
use crate::identity::{Identity, REDIRECTED_CALL, Verdict, occupied_low_memory};
use crate::pad::Pad;
use crate::quick::Quick;
use crate::ram::Ram;
use crate::sign::{Sign, Video};
use crate::stubs::call_goes_on;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::{Mode, checksum};
use ps2cheat_engine::{Conditions, Memory, Program, Switches, Width};
use ps2cheat_sys::cpu::count;
use ps2cheat_sys::register::{INTC_MASK, VBLANK_END};

/// Frames into the game at which it has a picture to show a sign on.
const NOTICE_DELAY: u32 = 300;

/// The bit that makes a jump a call.
const LINK: u32 = 1 << 26;

/// What a frame is for.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    /// The program is not the game.
    Dormant = 0,
    /// The program may turn out to be the game.
    Watching,
    /// The program is the game.
    Playing,
}

/// The engine's variables. They start as zeros.
pub struct Engine {
    pub quick: Quick,
    pub video: Video,
    phase: Phase,
    pub conditions: Conditions,
    all_off: bool,
    identity: Identity,
    low_memory_surveyed: bool,
    /// Frames until the player is told of a cheat that was crowded out; zero for no such news.
    notice_in: u32,
    generations: u32,
    pad: Pad,
    held: Buttons,
    sign: Sign,
    pacer: Pacer,
}

impl World {
    fn program(&mut self) -> Program<'_> {
        self.program_from(0)
    }

    /// The operations after the first `skip` words.
    #[inline(always)]
    pub fn program_from(&mut self, skip: usize) -> Program<'_> {
        Program::new(self.operations.get_mut(skip..).unwrap_or_default(), self.journal)
    }

    fn plan_is_intact(&mut self) -> bool {
        self.program().rewind();
        let words = self.operations.iter().chain(self.journal.as_flattened());
        checksum(words) == self.setup.plan_checksum
    }
}

impl Engine {
    pub fn program_started(&mut self, world: &mut World) {
        let rules = &world.setup.rules;
        self.phase = Phase::Dormant;
        self.quick.disable();
        self.pad.forget();
        let verdict = self.identity.judge(world.page, rules);
        if verdict == Verdict::Other || !world.plan_is_intact() {
            return;
        }
        self.phase = Phase::Watching;
        self.quick.heartbeat = count();
        world.page.armed = 1;
        let hooked = verdict == Verdict::Game && self.begin(world);
        if !(hooked && rules.mode == Mode::Hook as u32) {
            self.generations += 1;
            world.page.generation = self.generations;
        }
    }

    /// The game is running. True if its master code's call now leads here.
    fn begin(&mut self, world: &mut World) -> bool {
        let rules = &world.setup.rules;
        self.phase = Phase::Playing;
        // Only once: later, the cheats' own routines are there.
        if rules.beside_loader != 0 && !core::mem::replace(&mut self.low_memory_surveyed, true) {
            self.conditions.taken = occupied_low_memory();
            if world.program().is_crowded_out(&self.conditions) {
                self.notice_in = NOTICE_DELAY;
            }
        }
        let mut calls = self.identity.present(rules).filter(|signature| signature.hookable != 0);
        let Some(call) = calls.next().filter(|_| rules.mode != Mode::Vsync as u32) else {
            return false;
        };
        let onward = (call_goes_on as *const () as u32, call.word & !LINK);
        for (address, jump) in [onward, (call.address, REDIRECTED_CALL)] {
            Ram.store(address, Width::Word, jump);
        }
        true
    }

    /// Whether the game's call at its master code has to stand in for a vblank.
    pub fn is_call_due(&mut self, world: &mut World) -> bool {
        let now = count();
        let vblank_runs = world.page.generation != 0
            && INTC_MASK.read() & 1 << VBLANK_END != 0
            && !has_stalled(&mut self.quick.heartbeat, now);
        !vblank_runs && self.pacer.is_due(now, frame_cycles(self.video.is_pal))
    }

    pub fn sent_to_iop(&mut self, transfers: u32, count: u32) {
        if self.pad.observe(transfers, count).is_some() {
            self.quick.disable();
        }
    }

    /// Lets the quick check answer for the whole plan, whose pass has just been idle.
    pub fn trace(&mut self, world: &mut World) {
        self.quick.trace.record(world.program_from(self.quick.leading), &self.conditions);
        self.quick.enable(world.operations);
    }

    /// Sees to everything but the pass. True if there is to be one.
    pub fn attend(&mut self, world: &mut World) -> bool {
        if self.phase == Phase::Watching
            && self.identity.present(&world.setup.rules).next().is_some()
        {
            self.begin(world);
        }
        if self.phase != Phase::Playing {
            return false;
        }
        self.quick.watched = self.pad.watch().unwrap_or_default();
        if let Some(buttons) = self.pad.buttons()
            && buttons != core::mem::replace(&mut self.held, buttons)
            && !buttons.is_empty()
        {
            self.obey(world, buttons);
        }
        if self.notice_in == 1 {
            self.sign = Sign::CROWDED_OUT;
        }
        self.notice_in = self.notice_in.saturating_sub(1);
        if self.sign.is_showing() {
            self.sign.advance(self.video);
        }
        if self.all_off || self.sign.is_showing() || self.notice_in != 0 {
            self.quick.disable();
        } else {
            self.quick.enable(world.operations);
        }
        !self.all_off
    }

    /// Flips whatever has `buttons` as its combination.
    fn obey(&mut self, world: &mut World, buttons: Buttons) {
        let rules = &world.setup.rules;
        let add = |mask: u8, combination: &Buttons| mask << 1 | u8::from(*combination == buttons);
        let switches = rules.switches.iter().rev().fold(0, add);
        let (now_off, scope) = if buttons == rules.master_switch {
            self.all_off = !self.all_off;
            (self.all_off, None)
        } else if switches != 0 {
            self.conditions.off.0 ^= switches;
            (self.conditions.off.0 & switches != 0, Some(Switches(switches)))
        } else {
            return;
        };
        if now_off {
            world.program().undo(&mut Ram, scope);
        }
        self.sign = if now_off { Sign::OFF } else { Sign::ON };
    }
}
