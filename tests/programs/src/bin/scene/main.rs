//! The game that the in-game menu is tried on. `mailbox::scene` tells how it is worked.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod gs;
mod habits;
mod kernel;
mod screen;

use core::mem::offset_of;
use gs::{CSR, ScenePacket, mix};
use ps2cheat_abi::UNCACHED;
use ps2cheat_abi::map::SETUP;
use ps2cheat_abi::resident::Setup;
use ps2cheat_sys::cpu::{count, kernel_word};
use screen::SceneScreen;
use test_programs::mailbox::scene::*;
use test_programs::mailbox::{
    CAR, CAR_SEEN, FRAMES, GAME, OWN_CAR, PAD_AREA, PROGRAM, loader, request,
};
use test_programs::{idle, load_exec, pads, peek, poke, take_request, tally};

const TIMER_COUNT: u32 = 0x1000_0000;
const TIMER_MODE: u32 = 0x1000_0010;
const COUNT_SCAN_LINES: u32 = 0x83;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // As code would be, it is written once, so that switching a cheat off puts it back.
    poke(CAR, OWN_CAR);
    pads::open(request::LIBPAD, PAD_AREA);
    poke(TIMER_MODE, COUNT_SCAN_LINES);
    let mut request = idle(GAME);
    kernel::set_up();
    loop {
        match request {
            PLAY => request = play(),
            request::IN_GAME_RESET => {
                // SAFETY: the loader's core has left the address of such a function.
                unsafe { core::mem::transmute::<u32, extern "C" fn() -> !>(peek(loader::RESET))() }
            }
            request::MENU => load_exec("host:CHEATS.ELF"),
            _ => request = take_request(),
        }
    }
}

/// Returns the request that ended the run, if one did.
fn play() -> u32 {
    let habit = Habit::ALL[peek(HABIT) as usize];
    let screen = SceneScreen::start(SceneVideo::ALL[peek(VIDEO) as usize]);
    let mut seed = 1_u32;
    let mut random = || {
        seed = mix(seed, 0x9E37_79B9);
        seed
    };
    screen.describe(habit != Habit::NoStructure, habit == Habit::Decoy);
    screen.fill(&mut random);
    habits::set(habit, true);
    kernel::take_up(habit);
    kernel::await_vblank(habit, || {});
    for report in [kernel::HANDLED, FRAMES, ODD_FRAMES, OWN_CAR_FRAMES] {
        poke(report, 0);
    }
    poke(IS_PLAYING, 1);

    let mut state = 0;
    let mut clocks = Clocks::default();
    let mut visits = Visits::default();
    let mut request = 0;
    while request == 0 && (peek(LAST_FRAME) == 0 || peek(FRAMES) < peek(LAST_FRAME)) {
        let frame = peek(FRAMES);
        let car = peek(CAR);
        let spark = [random() % 640, random() % 330, 2, 2];
        let draw = |packet: &mut ScenePacket| {
            packet.draw_to(screen.buffer(frame % 2), screen.height);
            screen.rectangle(packet, spark, 0x80D0_E0F0);
            draw_car(&screen, packet, car);
        };
        state = mix(state, habits::frame(habit, draw, &mut random));
        screen.show(frame % 2);
        // The game's handlers run on while chains in flight are waited for.
        if habit != Habit::ChainsWithoutRest {
            state = mix(state, peek(kernel::HANDLED));
        }
        clocks.check(frame, screen.is_interlaced);
        visits.measure();
        if car == OWN_CAR {
            tally(OWN_CAR_FRAMES);
        }
        poke(CAR_SEEN, car);
        poke(PROGRAM, GAME);
        tally(FRAMES);
        request = take_request();
    }
    habits::set(habit, false);
    for (address, result) in (RESULTS..).step_by(4).zip([peek(FRAMES), state, screen.hash()]) {
        poke(address, result);
    }
    poke(IS_PLAYING, 0);
    request
}

/// The car's number decides its colour.
fn draw_car(screen: &SceneScreen, packet: &mut ScenePacket, car: u32) {
    const PAINTS: [u32; 4] = [0x20_30E0, 0x30_C0F0, 0xD0_9030, 0x50_B040];
    let paint = PAINTS[car as usize % PAINTS.len()];
    screen.rectangle(packet, [110, 376, 130, 22], paint);
    screen.rectangle(packet, [140, 358, 64, 18], paint);
    screen.rectangle(packet, [148, 362, 48, 12], 0xE0_D0B0);
    for wheel in [126, 202] {
        screen.rectangle(packet, [wheel, 390, 22, 18], 0x10_1010);
    }
}

/// Count, the timer and the field at the last vblank, and the first two's usual steps.
#[derive(Default)]
struct Clocks {
    last: [u32; 3],
    usual: [u32; 2],
}

impl Clocks {
    fn check(&mut self, frame: u32, is_interlaced: bool) {
        let now = [count(), peek(TIMER_COUNT), peek(CSR) >> 13 & 1];
        let steps = [now[0].wrapping_sub(self.last[0]), now[1].wrapping_sub(self.last[1]) & 0xFFFF];
        let is_unusual =
            |index: usize| steps[index].abs_diff(self.usual[index]) > self.usual[index] / 10;
        if frame < 3 {
            self.usual = steps;
        } else if is_unusual(0) || is_unusual(1) || is_interlaced && now[2] == self.last[2] {
            tally(ODD_FRAMES);
        }
        self.last = now;
    }
}

/// Times visits by the pad's reports, which nothing pauses.
#[derive(Default)]
struct Visits {
    pressed_at: u32,
    last_report: u32,
    was_pressed: bool,
}

impl Visits {
    fn measure(&mut self) {
        const STAGE: u32 = SETUP + offset_of!(Setup, overlay.stage) as u32;
        let halves = [PAD_AREA, PAD_AREA + 128].map(|half| (peek(UNCACHED + half + 88), half));
        let (report, half) = halves[0].max(halves[1]);
        let is_pressed = peek(UNCACHED + half) >> 16 != 0xFFFF;
        if is_pressed && !self.was_pressed {
            // It may have come in any report since the last look.
            self.pressed_at = self.last_report;
        }
        if is_pressed && !self.was_pressed
            || report > self.last_report + 2
            || kernel_word(STAGE) != 0
        {
            poke(VISIT_LENGTH, report + 1 - self.pressed_at);
        }
        self.was_pressed = is_pressed;
        self.last_report = report;
    }
}
