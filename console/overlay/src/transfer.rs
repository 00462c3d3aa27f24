//! Moving pixels between video memory and RAM, through VIF1. No display or drawing register is written.

use crate::hardware::*;
use crate::moment::are_paths_idle;
use crate::task::ask;
use ps2cheat_abi::overlay::{Decline, OverlayRequest};
use ps2cheat_panel::{Area, BAND_BYTES, VideoMemory};
use ps2cheat_sys::register::DisplayRegister;

const LIMIT: u32 = milliseconds(20);

/// VIF1's commands: mask PATH3, wait until all three paths are idle, and pass quadwords to the GS.
const MSKPATH3: u64 = 0x06 << 24;
const FLUSHA: u64 = 0x13 << 24;
const DIRECT: u64 = 0x50 << 24;

/// The fields of a GIF tag, beside its count.
const END_OF_PACKET: u64 = 1 << 15;
const IMAGE: u64 = 2 << 58;
const ONE_REGISTER: u64 = 1 << 60;
const ADDRESSED: u64 = 0xE;

const BITBLTBUF: u64 = 0x50;
const TRXPOS: u64 = 0x51;
const TRXREG: u64 = 0x52;
const TRXDIR: u64 = 0x53;
const FINISH_EVENT: u64 = 0x61;
const NO_REGISTER: u64 = 0x7F;

/// A transfer's commands and pixels, each in cache lines of their own.
#[repr(C, align(64))]
pub struct TransferPacket {
    commands: [[u64; 2]; 8],
    pixels: [u8; BAND_BYTES],
}

/// Video memory, while the game is paused.
pub struct Transfers<'a>(&'a mut TransferPacket);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Up,
    Down,
}

impl<'a> Transfers<'a> {
    /// Fails if the game has left a packet open, which not every emulator shows in a register.
    pub fn open(packet: &'a mut TransferPacket) -> Result<Self, Decline> {
        if !are_paths_idle() {
            return Err(Decline::Busy);
        }
        let mut transfers = Self(packet);
        transfers.0.commands[0] = [FLUSHA, 0];
        let result = transfers.send(1, are_paths_idle);
        // A console has taken the command into its FIFO, where it ends with the game's packet. PCSX2
        // leaves it in the channel, and would take the game's next word for it.
        if result == Err(Decline::Stalled) && VIF1_DMA.quadwords.read() != 0 {
            transfers.reset_vif1()?;
        }
        result.map(|()| transfers)
    }

    fn reset_vif1(&mut self) -> Result<(), Decline> {
        let is_masked = GIF_STAT.has(PATH3_MASKED);
        let errors = VIF1_ERR.read();
        // SAFETY: PCSX2 keeps VIF1's other registers over a reset, and the two that it does not are put back.
        unsafe {
            VIF1_FBRST.write(VIF1_RESET);
            VIF1_ERR.write(errors);
        }
        self.0.commands[0] = [MSKPATH3 | u64::from(is_masked) << 15, 0];
        run(&raw mut *self.0 as u32, 1, FROM_MEMORY)
    }

    /// Sends the packet's first `quadwords`, and waits until the GS `has_taken` them.
    fn send(&mut self, quadwords: usize, has_taken: fn() -> bool) -> Result<(), Decline> {
        run(&raw mut *self.0 as u32, quadwords, FROM_MEMORY)?;
        wait(LIMIT, &mut || has_taken())
    }

    /// Writes the commands that start a transfer of `area`.
    fn describe(&mut self, area: Area, direction: Direction) {
        const BLOCKS_IN_PAGE: u32 = 32;
        let buffer =
            u64::from((area.page * BLOCKS_IN_PAGE) | area.stride << 16 | area.format << 24);
        let corner = u64::from(area.x | area.y << 16);
        let pixels = area.bytes() as u64 / 16;
        let (quadwords, end, event) = match direction {
            Direction::Up => (7 + pixels, 0, NO_REGISTER),
            Direction::Down => (6, END_OF_PACKET, FINISH_EVENT),
        };
        // The source's fields are in the lower word, and the destination's in the upper.
        self.0.commands = [
            [0, (DIRECT | quadwords) << 32],
            [5 | end | ONE_REGISTER, ADDRESSED],
            [buffer | buffer << 32, BITBLTBUF],
            [corner | corner << 32, TRXPOS],
            [u64::from(area.width) | u64::from(area.height) << 32, TRXREG],
            [0, event],
            [(direction == Direction::Down).into(), TRXDIR],
            [pixels | END_OF_PACKET | IMAGE, 0],
        ];
    }
}

/// Runs VIF1's channel to its end, or stops it.
fn run(address: u32, quadwords: usize, direction: u32) -> Result<(), Decline> {
    const PHYSICAL: u32 = 0x1FFF_FFFF;
    ask(OverlayRequest::FlushData);
    // SAFETY: the memory is the packet's, and the channel's registers are put back at the thaw.
    unsafe {
        VIF1_DMA.address.write(address & PHYSICAL);
        VIF1_DMA.quadwords.write(quadwords as u32);
        VIF1_DMA.control.write(direction | RUNNING);
        let result = wait(LIMIT, &mut || !VIF1_DMA.control.has(RUNNING));
        if result.is_err() {
            VIF1_DMA.control.write(direction);
        }
        result
    }
}

impl VideoMemory for Transfers<'_> {
    type Error = Decline;

    fn download(&mut self, area: Area) -> Result<&mut [u8], Decline> {
        self.describe(area, Direction::Down);
        DisplayRegister::Csr.write(FINISH.into());
        // What the paths show while the GS waits to be read is not known, and Sony's library does not ask.
        self.send(7, || gs_status() & FINISH != 0)?;
        let pixels = &mut self.0.pixels[..area.bytes()];
        // SAFETY: the bus is turned back, whatever becomes of the transfer.
        unsafe { VIF1_STAT.write(VIF1_REVERSED) };
        DisplayRegister::Busdir.write(1);
        let result = run(pixels.as_mut_ptr() as u32, pixels.len() / 16, 0);
        // SAFETY: as above.
        unsafe { VIF1_STAT.write(0) };
        DisplayRegister::Busdir.write(0);
        result.map(|()| pixels)
    }

    fn upload(&mut self, area: Area) -> Result<(), Decline> {
        self.describe(area, Direction::Up);
        self.send(self.0.commands.len() + area.bytes() / 16, are_paths_idle)
    }
}
