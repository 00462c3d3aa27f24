//! What the engine does at each event.

use crate::World;
use crate::clock::{Pacer, frame_cycles, has_stalled};
use crate::identity::{Identity, REDIRECTED_CALL, occupied_low_memory};
use crate::pad::Pad;
use crate::quick::Quick;
use crate::ram::Ram;
use crate::sign::{Sign, Video};
use crate::stubs::call_goes_on;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::{Mode, checksum};
use ps2cheat_engine::{Conditions, Memory, Programs, Runner, Switches, Width};
use ps2cheat_sys::cpu::count;
use ps2cheat_sys::register::{INTC_MASK, VBLANK_END};

/// Frames into the game at which it has a picture to show a sign on.
const NOTICE_DELAY: u32 = 300;

/// The bit that makes a jump a call.
const LINK: u32 = 1 << 26;

/// Frames for which a signature that was not there at a program's start must stay before it counts.
/// A launcher has the next program's image in memory for a moment before it starts it.
const SETTLING_FRAMES: u32 = 180;

/// The engine's variables. They start as zeros.
pub struct Engine {
    pub quick: Quick,
    pub video: Video,
    /// Whether any list is for the running program.
    is_playing: bool,
    /// The programs that the running one may still turn out to be.
    awaited: Programs,
    /// Frames for which a signature of those has been in memory.
    settled_frames: u32,
    /// Whether a master code's call in the running program leads here.
    is_hooked: bool,
    pub conditions: Conditions,
    all_off: bool,
    identity: Identity,
    low_memory_surveyed: bool,
    is_crowding_noticed: bool,
    /// Frames until the player is told of a cheat that was crowded out; zero for no such news.
    notice_in: u32,
    generations: u32,
    pad: Pad,
    held: Buttons,
    sign: Sign,
    pacer: Pacer,
}

impl World {
    fn runner(&mut self) -> Runner<'_> {
        self.runner_from(0)
    }

    /// The operations after the first `skip` words.
    #[inline(always)]
    pub fn runner_from(&mut self, skip: usize) -> Runner<'_> {
        Runner::new(self.operations.get_mut(skip..).unwrap_or_default(), self.journal)
    }

    fn plan_is_intact(&mut self) -> bool {
        self.runner().rewind();
        let words = self.operations.iter().chain(self.journal.as_flattened());
        checksum(words.chain(bytemuck::cast_slice(self.signatures))) == self.setup.plan_checksum
    }
}

impl Engine {
    pub fn program_started(&mut self, world: &mut World) {
        self.is_playing = false;
        self.is_hooked = false;
        self.awaited = Programs::NONE;
        self.settled_frames = 0;
        self.conditions.absent = Programs::NONE.others();
        self.quick.disable();
        self.pad.forget();
        if !world.plan_is_intact() {
            return;
        }
        let verdict = self.identity.judge(world);
        if verdict.found == Programs::NONE && verdict.awaited == Programs::NONE {
            return;
        }
        self.awaited = verdict.awaited;
        self.quick.heartbeat = count();
        world.page.armed = 1;
        if verdict.found != Programs::NONE {
            self.begin(verdict.found, world);
        }
        let needs_vblank = !self.is_hooked || world.setup.rules.mode != Mode::Hook as u32;
        if needs_vblank {
            self.generations += 1;
            world.page.generation = self.generations;
        }
    }

    /// Starts on the cheats of the programs that were `found` running.
    fn begin(&mut self, found: Programs, world: &mut World) {
        let rules = &world.setup.rules;
        self.is_playing = true;
        self.conditions.absent.0 &= !found.0;
        self.awaited.0 &= !found.0;
        if rules.beside_loader != 0 {
            // Only once: later, the cheats' own routines are there.
            if !self.low_memory_surveyed {
                self.low_memory_surveyed = true;
                self.conditions.taken = occupied_low_memory();
            }
            if !self.is_crowding_noticed && world.runner().is_crowded_out(&self.conditions) {
                self.is_crowding_noticed = true;
                self.notice_in = NOTICE_DELAY;
            }
        }
        if rules.mode != Mode::Vsync as u32
            && !self.is_hooked
            && let Some(call) = self.identity.choose_call(world)
        {
            Ram.store(call_goes_on as *const () as u32, Width::Word, call.word & !LINK);
            Ram.store(call.address, Width::Word, REDIRECTED_CALL);
            self.is_hooked = true;
        }
    }

    /// Looks for the signatures of the awaited programs, and starts on those that have stayed.
    fn watch(&mut self, world: &mut World) {
        let seen = Programs(self.identity.present(world).0 & self.awaited.0);
        self.settled_frames = if seen == Programs::NONE { 0 } else { self.settled_frames + 1 };
        if self.settled_frames == SETTLING_FRAMES {
            self.settled_frames = 0;
            self.begin(seen, world);
        }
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
        self.quick.trace.record(world.runner_from(self.quick.leading), &self.conditions);
        self.quick.enable(world.operations);
    }

    /// Sees to everything but the pass. True if there is to be one.
    pub fn prepare_frame(&mut self, world: &mut World) -> bool {
        if self.awaited != Programs::NONE {
            self.watch(world);
        }
        if !self.is_playing {
            return false;
        }
        self.quick.watched = self.pad.watch().unwrap_or_default();
        if let Some(buttons) = self.pad.buttons()
            && buttons != core::mem::replace(&mut self.held, buttons)
            && !buttons.is_empty()
        {
            self.flip_switches(world, buttons);
        }
        if self.notice_in == 1 {
            self.sign = Sign::CROWDED_OUT;
        }
        self.notice_in = self.notice_in.saturating_sub(1);
        if self.sign.is_showing() {
            self.sign.advance(self.video);
        }
        let needs_every_frame =
            self.sign.is_showing() || self.notice_in != 0 || self.awaited != Programs::NONE;
        if self.all_off || needs_every_frame {
            self.quick.disable();
        } else {
            self.quick.enable(world.operations);
        }
        !self.all_off
    }

    /// Flips whatever has `buttons` as its combination.
    fn flip_switches(&mut self, world: &mut World, buttons: Buttons) {
        let rules = &world.setup.rules;
        let mut switches = 0_u8;
        for (index, combination) in rules.switches.iter().enumerate() {
            if *combination == buttons {
                switches |= 1 << index;
            }
        }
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
            world.runner().undo(&mut Ram, scope);
        }
        self.sign = if now_off { Sign::OFF } else { Sign::ON };
    }
}
