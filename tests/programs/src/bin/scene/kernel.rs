//! The scene's handlers and threads.

use crate::gs::CSR;
use core::arch::naked_asm;
use ps2cheat_sys::register::{DisplayRegister, VBLANK_START};
use test_programs::mailbox::scene::{Habit, PACKETS};
use test_programs::numbers::*;
use test_programs::{add_handler, peek, poke, tally};

const INTC_STAT: u32 = 0x1000_F000;
const VIF1_FBRST: u32 = 0x1000_3C10;
const VIF1_LINE: u32 = 5;
const GIF_DMA: u32 = 2;
const SIF0_DMA: u32 = 5;
const VSINT: u32 = 1 << 3;

/// The semaphores of the vblank and of the GIF's channel, and how often any handler but the IOP's has run.
const VBLANK: u32 = 0x2030_0600;
const SENT: u32 = VBLANK + 4;
pub const HANDLED: u32 = VBLANK + 8;

/// The calls reach only this program's own things, and the kernel keeps what a function must.
#[unsafe(naked)]
extern "C" fn call(first: u32, second: u32, third: u32, number: i32) -> u32 {
    naked_asm!("move $3, $7", "syscall", "jr $31")
}

extern "C" fn signal<const SEMAPHORE: u32>() -> i32 {
    tally(HANDLED);
    call(peek(SEMAPHORE), 0, 0, SIGNAL_IN_HANDLER);
    0
}

extern "C" fn clear_stall() -> i32 {
    const CANCEL_STALL: u32 = 8;
    tally(HANDLED);
    poke(VIF1_FBRST, CANCEL_STALL);
    0
}

extern "C" fn take_packet() -> i32 {
    tally(PACKETS);
    call(0, 0, 0, RECEIVE_AGAIN);
    0
}

extern "C" fn never_woken() {
    call(0, 0, 0, SLEEP);
    panic!("a thread of the game was woken");
}

pub fn set_up() {
    for semaphore in [VBLANK, SENT] {
        let description = [0_u32, 255, 0, 0, 0, 0];
        poke(semaphore, call(description.as_ptr() as u32, 0, 0, CREATE_SEMAPHORE));
    }
    add_handler(VBLANK_START, signal::<VBLANK>);
    add_handler(VIF1_LINE, clear_stall);
    call(GIF_DMA, signal::<SENT> as *const () as u32, 0, ADD_CHANNEL_HANDLER);
    call(SIF0_DMA, take_packet as *const () as u32, 0, ADD_CHANNEL_HANDLER);
    call(SIF0_DMA, 0, 0, UNMASK_CHANNEL);
}

pub fn take_up(habit: Habit) {
    let polls = matches!(habit, Habit::PollsIntc | Habit::PollsGs);
    call(0, u32::from(habit != Habit::PollsIntc), 0, CHANGE_PRIORITY);
    call(VBLANK_START, 0, 0, if polls { MASK } else { UNMASK });
    call(GIF_DMA, 0, 0, if habit == Habit::DmaHandler { UNMASK_CHANNEL } else { MASK_CHANNEL });
    if habit == Habit::EndsThreads {
        for thread in 2..8 {
            call(thread, 0, 0, TERMINATE_THREAD);
            call(thread, 0, 0, DELETE_THREAD);
        }
        let description = [0, never_woken as *const () as u32, 0x0070_0000, 0x1000, 0, 5, 0, 0, 0];
        call(call(description.as_ptr() as u32, 0, 0, CREATE_THREAD), 0, 0, START_THREAD);
    }
    for semaphore in [VBLANK, SENT] {
        while call(peek(semaphore), 0, 0, POLL).cast_signed() >= 0 {}
    }
}

/// Waits for a vblank. A game without rest calls `meanwhile` until it comes.
pub fn await_vblank(habit: Habit, mut meanwhile: impl FnMut()) {
    match habit {
        Habit::PollsIntc => {
            poke(INTC_STAT, 1 << VBLANK_START);
            while peek(INTC_STAT) & 1 << VBLANK_START == 0 {}
        }
        Habit::PollsGs => {
            DisplayRegister::Csr.write(VSINT.into());
            while peek(CSR) & VSINT == 0 {}
        }
        Habit::ChainsWithoutRest | Habit::PiecesWithoutRest => {
            while call(peek(VBLANK), 0, 0, POLL).cast_signed() < 0 {
                meanwhile();
            }
        }
        _ => _ = call(peek(VBLANK), 0, 0, WAIT),
    }
}

pub fn await_transfer() {
    call(peek(SENT), 0, 0, WAIT);
}
