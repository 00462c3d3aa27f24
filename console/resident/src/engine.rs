//! What the engine does once a program has woken it.

use crate::clock::{Pacer, frame_cycles};
use crate::identity::loaders_memory;
use crate::kernel::DeferredCall;
use crate::overlay::Overlay;
use crate::pad::GamePads;
use crate::polling::Polling;
use crate::program::Program;
use crate::quick::Quick;
use crate::ram::Ram;
use crate::sign::Sign;
use crate::succession::Succession;
use crate::taps::{Extent, Taps};
use crate::timer::Timer;
use crate::turns::Turn;
use crate::video::Video;
use crate::{World, games};
use ps2cheat_abi::overlay::{Errand, VisitStage};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_engine::{Conditions, Programs, Switches};
use ps2cheat_sys::cpu::count;

/// Frames into the game at which it has a picture to show a sign on.
const NOTICE_DELAY: u32 = 300;

/// Frames for which a signature that was not there when a program woke the engine must stay before it counts.
/// A launcher has the next program's image in memory for a moment before it starts it.
const SETTLING_FRAMES: u32 = 180;

/// Frames that a launcher is given to read and unpack a game.
const UNPACKING_FRAMES: u32 = 900;

/// The engine's variables. They start as zeros.
pub struct Engine {
    pub quick: Quick,
    pub video: Video,
    pub taps: Taps,
    pub polling: Polling,
    pub timer: Timer,
    pub turn: Turn,
    /// What the tap of the timer's interrupt is to call next.
    pub call: DeferredCall,
    /// The latest program that was not a loader's core.
    pub program: Program,
    /// Whether that has set a video mode.
    pub has_picture: bool,
    /// Whether it is not plainly a game, and has neither a picture nor a master code. If it overwrites
    /// a value that a cheat holds, it is probably unpacking the game there.
    pub may_be_unpacking: bool,
    /// Frames for which no pass is to run on that account.
    unpacking_frames: u32,
    /// Frames in which it had changed a value that a cheat holds.
    pub corrections: u32,
    /// How many such values there are.
    pub held_values: u32,
    /// Whether a program of the game in use has been started, and no loader since.
    pub has_game: bool,
    pub succession: Succession,
    /// Whether any list is for the running program.
    pub is_playing: bool,
    /// The programs that the running one may still turn out to be.
    pub awaited: Programs,
    /// Frames for which a signature of those has been in memory.
    settled_frames: u32,
    pub conditions: Conditions,
    pub all_off: bool,
    low_memory_surveyed: bool,
    is_crowding_noticed: bool,
    /// Frames until the player is told of a cheat that was crowded out; zero for no such news.
    notice_in: u32,
    pub generations: u32,
    pub pad: GamePads,
    pub held: Buttons,
    pub sign: Sign,
    pub overlay: Overlay,
    pacer: Pacer,
}

impl Engine {
    /// Forgets the program that was running.
    pub fn stand_down(&mut self) {
        self.is_playing = false;
        self.awaited = Programs::NONE;
        self.settled_frames = 0;
        self.conditions.absent = Programs::NONE.others();
        self.quick.disable();
        self.quick.rewriting.forget();
        self.pad.forget();
        self.sign = Sign::NONE;
        self.end_unpacking();
    }

    /// Holds passes back until the program shows a picture, or has had time to start another.
    #[cold]
    pub fn wait_for_unpacking(&mut self) {
        self.may_be_unpacking = false;
        self.unpacking_frames = UNPACKING_FRAMES;
        self.quick.disable();
    }

    pub fn end_unpacking(&mut self) {
        self.may_be_unpacking = false;
        self.unpacking_frames = 0;
    }

    /// Forgets what the player switched in the last game, and what its loader had taken.
    pub fn forget_game(&mut self) {
        self.all_off = false;
        self.conditions.off = Switches(0);
        self.low_memory_surveyed = false;
        self.is_crowding_noticed = false;
        self.notice_in = 0;
    }

    /// Starts on the cheats of the programs that were `found` running.
    #[inline(never)]
    pub fn begin(&mut self, found: Programs, world: &mut World) {
        let loader_end = world.cheats().rules.loader_end;
        self.has_game = true;
        self.is_playing = true;
        self.conditions.absent.0 &= !found.0;
        self.awaited.0 &= !found.0;
        self.invite_offers(world);
        if loader_end != 0 {
            // Only once: later, the cheats' own routines are there.
            if !self.low_memory_surveyed {
                self.low_memory_surveyed = true;
                self.conditions.taken = loaders_memory(loader_end, self.program.start_up);
            }
            if !self.is_crowding_noticed && world.cheats().runner().is_crowded_out(&self.conditions)
            {
                self.is_crowding_noticed = true;
                self.notice_in = NOTICE_DELAY;
            }
        }
    }

    /// Looks for the signatures of the awaited programs, and starts on those that have stayed.
    fn watch(&mut self, world: &mut World) {
        if !games::is_in_bounds(world.setup) {
            return;
        }
        let present = world.cheats().judge(self.program.fingerprint).found;
        let seen = Programs(present.0 & self.awaited.0);
        self.settled_frames = if seen == Programs::NONE { 0 } else { self.settled_frames + 1 };
        if self.settled_frames == SETTLING_FRAMES {
            self.settled_frames = 0;
            // The plan has lain unused for long, in a program that may be a loader.
            if self.is_playing || games::rewind(world.setup) {
                self.begin(seen, world);
            }
        }
    }

    /// Whether the game's call at its master code is to run a pass.
    pub fn is_call_due(&mut self) -> bool {
        self.pacer.is_due(count(), frame_cycles(self.video.is_pal))
    }

    /// Goes over to a video mode, whose frames start afresh.
    pub fn set_video(&mut self, video: Video, world: &mut World) {
        self.video = video;
        self.polling.set_video(video);
        self.set_timer(world);
    }

    pub fn sent_to_iop(&mut self, transfers: u32, count: u32) {
        if self.pad.observe(transfers, count).is_some() {
            self.quick.disable();
        }
    }

    /// Lets the quick check answer for the whole plan, whose pass has just been idle.
    pub fn trace(&mut self, world: &mut World) {
        self.quick.trace.record(world.cheats().runner_from(self.quick.leading), &self.conditions);
        self.quick.enable(world.cheats().operations);
    }

    /// Sees to everything but the pass. True if there is to be one.
    pub fn prepare_frame(&mut self, world: &mut World) -> bool {
        if self.awaited != Programs::NONE {
            self.watch(world);
        }
        self.unpacking_frames = self.unpacking_frames.saturating_sub(1);
        if !self.is_playing
            || self.unpacking_frames != 0
            || self.conditions.absent.0 & world.cheats().rules.required_program != 0
        {
            return false;
        }
        if world.setup.offer.bytes != 0 {
            self.take_offer(world);
        }
        self.pad.settle();
        self.quick.watched = self.pad.watch().unwrap_or_default();
        if world.setup.overlay.stage != VisitStage::Idle as u32 {
            self.await_pause(world);
        } else if let Some(buttons) = self.pad.buttons()
            && buttons != core::mem::replace(&mut self.held, buttons)
            && !buttons.is_empty()
        {
            self.flip_switches(world, buttons);
        }
        if self.notice_in == 1 {
            self.sign = Sign::CROWDED_OUT;
        }
        self.notice_in = self.notice_in.saturating_sub(1);
        let needs_timer =
            self.sign.is_showing() || world.setup.overlay.stage != VisitStage::Idle as u32;
        if needs_timer {
            self.sign.advance(self.video);
            self.taps.insert(Extent::Timer);
            self.set_timer(world);
        }
        let needs_every_frame = needs_timer
            || self.notice_in != 0
            || self.awaited != Programs::NONE
            || self.pad.is_unsettled();
        if self.all_off || needs_every_frame {
            self.quick.disable();
        } else {
            self.quick.enable(world.cheats().operations);
        }
        !self.all_off
    }

    /// Flips whatever has `buttons` as its combination, or opens the menu.
    #[inline(never)]
    fn flip_switches(&mut self, world: &mut World, buttons: Buttons) {
        let rules = world.cheats().rules;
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
        } else if buttons == rules.menu_buttons {
            return self.summon(Errand::Menu, Sign::DECLINED, world);
        } else {
            return;
        };
        if now_off {
            self.undo(scope, world);
        }
        let errand = if scope.is_some() { Errand::SomeSwitched } else { Errand::AllSwitched };
        self.overlay.visit.switched = switches;
        self.summon(errand, if now_off { Sign::OFF } else { Sign::ON }, world);
    }

    /// Puts back what the cheats on `switches` have patched, or all cheats.
    #[inline(never)]
    pub fn undo(&mut self, switches: Option<Switches>, world: &mut World) {
        world.cheats().runner().undo(&mut Ram, switches);
    }
}
