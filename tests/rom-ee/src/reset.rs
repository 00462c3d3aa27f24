//! Resetting the hardware, for `ResetEE` and for a program's start.

use crate::hardware::{DMA_CTRL, DMA_STAT, GS_CSR, INTC_MASK, INTC_STAT, read, write, write_wide};
use crate::interrupts::Cause;
use crate::video;

const VBLANK_LINES: u32 = 0b11 << Cause::VBLANK_START_LINE;
/// The registers of each DMA channel, but for 5 to 7: the link to the IOP is left as it is.
const CHANNELS: [(u32, u32); 7] =
    [(0, 0x8000), (1, 0x9000), (2, 0xA000), (3, 0xB000), (4, 0xB400), (8, 0xD000), (9, 0xD400)];

/// `ResetEE`, whose argument has a bit for each unit. Whichever they are, it masks both vblank lines.
pub fn units(chosen: u32) {
    const DMA: u32 = 1;
    /// For VIF1, GIF, VIF0 and the IPU: the unit's bit, and what to write where.
    const COMMANDS: [(u32, u32, u32); 4] = [
        (0x04, 0xB000_3C10, 1),
        (0x08, 0xB000_3000, 1),
        (0x20, 0xB000_3810, 1),
        (0x40, 0xB000_2010, 1 << 30),
    ];
    if chosen & DMA != 0 {
        for (channel, registers) in CHANNELS {
            write(0xB000_0000 + registers, 0);
            write(DMA_STAT, 1 << channel);
            Cause::Channel(channel).set_enabled(false);
        }
        write(DMA_CTRL, 1);
    }
    for (unit, register, command) in COMMANDS {
        if chosen & unit != 0 {
            write(register, command);
        }
    }
    silence(VBLANK_LINES);
}

/// What a program finds reset. The display is NTSC, on any console.
pub fn for_program() {
    const ALL_UNITS: u32 = 0x7F;
    const ALL_BUT_THE_KERNELS_LINES: u32 = 0xDFFD;
    const RESET_GS: u64 = 0x200;
    write_wide(GS_CSR, RESET_GS);
    video::set_mode(1, 2, 1);
    // Timer 2 counts the bus's clock, and timer 3 lines.
    for (timer, mode) in (0xB000_0000..).step_by(0x800).zip([0xC00, 0xC00, 0xC80, 0xC83]) {
        write(timer + 0x10, mode);
        write(timer, 0);
        write(timer + 0x20, 0xFFFF);
    }
    silence(ALL_BUT_THE_KERNELS_LINES);
    units(ALL_UNITS);
    for scratchpad in (0x7000_0000..0x7000_4000).step_by(4) {
        write(scratchpad, 0);
    }
}

pub fn wait_for_vblank() {
    write(INTC_STAT, 1 << Cause::VBLANK_START_LINE);
    while read(INTC_STAT) & 1 << Cause::VBLANK_START_LINE == 0 {}
}

/// Acknowledges and masks `lines`.
fn silence(lines: u32) {
    write(INTC_STAT, lines);
    write(INTC_MASK, read(INTC_MASK) & lines);
}
