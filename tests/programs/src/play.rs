//! The main loop of the test game and of its second program.

use crate::mailbox::*;
use crate::picture::draw;
use crate::{add_handler, connect, exec, load, load_exec, pads, peek, poke, reset_iop};
use crate::{poll_vblank_end, set_vblank_end, take_request, tally, wait_for_change};
use core::mem::transmute;
use ps2cheat_abi::Syscall;
use ps2cheat_sys::gs::{FrameBuffers, Standard};
use ps2cheat_sys::kernel::syscall;
use ps2cheat_sys::register::{INTC_MASK, VBLANK_END, VBLANK_START};

const DTV_480P: u32 = 0x50;

/// How the game waits for a frame.
enum Pace {
    PollingStart,
    PollingEnd,
    Handler,
}

/// Runs as the program `name`, whose counterpart is at the path `other`. It polls `INTC_STAT` for
/// vsync, as games without a vsync callback do, and then calls `update`.
pub fn play(name: u32, other: &str, update: impl Fn()) -> ! {
    let mut screen = FrameBuffers::new(Standard::Ntsc);
    let mut car = 0;
    let mut money = 0;
    let mut pace = Pace::PollingStart;
    for frame in 1.. {
        match pace {
            Pace::PollingStart => {
                draw(&mut screen, [car, money]);
                screen.present();
            }
            Pace::PollingEnd => poll_vblank_end(),
            Pace::Handler => wait_for_change(STARTS_HANDLED),
        }
        update();
        car = peek(CAR);
        poke(CAR, OWN_CAR);
        if peek(MONEY) == core::mem::replace(&mut money, peek(MONEY)) + 1 {
            tally(STREAK);
        } else if peek(STREAK) != 0 {
            poke(STREAK, 0);
            tally(STREAKS_BROKEN);
        }
        poke(CAR_SEEN, car);
        poke(MASK_SEEN, INTC_MASK.read());
        poke(FRAMES, frame);
        poke(PROGRAM, name);
        match take_request() {
            0 => {}
            request::EXEC => exec(load(&connect(), other), other),
            request::LOAD_EXEC => load_exec(other),
            request::MENU => load_exec("host:CHEATS.ELF"),
            request::RESET_IOP => _ = reset_iop(),
            request::ADD_HANDLERS => {
                add_handler(VBLANK_START, handler::<STARTS_HANDLED, 0>);
                add_handler(VBLANK_END, handler::<ENDS_HANDLED, 0>);
                pace = Pace::Handler;
            }
            request::ADD_START_HANDLER => {
                add_handler(VBLANK_START, handler::<STARTS_HANDLED, 0>);
                pace = Pace::Handler;
            }
            request::POLL_START => {
                // SAFETY: masking an interrupt calls nothing.
                unsafe { syscall(Syscall::DisableIntc, [VBLANK_START, 0, 0, 0]) };
                pace = Pace::PollingStart;
            }
            request::POLL_END => pace = Pace::PollingEnd,
            request::PAL => screen = FrameBuffers::new(Standard::Pal),
            // SAFETY: it changes only the picture.
            request::PROGRESSIVE => _ = unsafe { syscall(Syscall::SetGsCrt, [0, DTV_480P, 0, 0]) },
            request::IN_GAME_RESET => {
                // SAFETY: the loader's core has left the address of such a function.
                unsafe { transmute::<u32, extern "C" fn() -> !>(peek(loader::RESET))() }
            }
            request::ADD_GREEDY_HANDLER => add_handler(VBLANK_END, handler::<ENDS_HANDLED, -1>),
            request::MASK => set_vblank_end(false),
            request::UNMASK => set_vblank_end(true),
            library => pads::open(library, PAD_AREA),
        }
    }
    unreachable!()
}

/// An interrupt handler that counts its calls. A negative result ends the line's list.
pub extern "C" fn handler<const COUNTER: u32, const RESULT: i32>() -> i32 {
    tally(COUNTER);
    RESULT
}
