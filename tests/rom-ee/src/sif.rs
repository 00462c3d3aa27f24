//! The EE's end of the link to the IOP.

use crate::hardware::{SerialLog, read, write};
use crate::programs::c_string;
use core::fmt::Write;

const RECEIVE_CHCR: u32 = 0xB000_C000;
const RECEIVE_QWC: u32 = 0xB000_C020;
const SEND_CHCR: u32 = 0xB000_C400;
const SEND_QWC: u32 = 0xB000_C420;
const SEND_TADR: u32 = 0xB000_C430;
/// The first of the four registers that both processors see.
const SHARED: u32 = 0xB000_F200;
const RUNNING: u32 = 0x100;

#[repr(align(64))]
struct DmaChain([[u32; 12]; 32]);

pub struct SifState {
    /// The registers that the kernel keeps for programs.
    kept: [u32; 32],
    chain: DmaChain,
    transfers: u32,
}

impl SifState {
    pub const fn new() -> Self {
        Self { kept: [0; 32], chain: DmaChain([[0; 12]; 32]), transfers: 0 }
    }

    pub fn get(&self, register: u32) -> u32 {
        match register {
            1..=4 => read(SHARED + 16 * (register - 1)),
            _ => self.kept.get((register ^ 0x8000_0000) as usize).copied().unwrap_or(0),
        }
    }

    pub fn set(&mut self, register: u32, value: u32) {
        match register {
            1 | 3 | 4 => write(SHARED + 16 * (register - 1), value),
            _ => self.kept[(register ^ 0x8000_0000) as usize] = value,
        }
    }

    /// Starts DMA straight from RAM, so whatever is still in the cache does not arrive. Where the real
    /// kernel would queue it, this waits a little for the last transfer, and then returns zero.
    pub fn send(&mut self, descriptors: u32, count: u32) -> u32 {
        const INLINE: u32 = 1 << 28;
        const REFERENCE: u32 = 3 << 28;
        if (0..100_000).all(|_| self.is_sending()) {
            return 0;
        }
        let links = &self.chain.0[..count as usize];
        for (index, link) in (0..).zip(links) {
            let [source, destination, size, attributes] =
                [0, 4, 8, 12].map(|field| read(descriptors + 16 * index + field));
            assert!(source % 16 == 0, "SIF DMA from {source:08X}, which is not aligned");
            assert!(size != 0, "an empty SIF transfer");
            log_reset(source, size, attributes);
            let quadwords = size.div_ceil(16);
            let flags = (attributes & 0x40) << 24 | (attributes & 4) << 29;
            let kind = if index + 1 == count { 0 } else { REFERENCE };
            let quads = [
                [INLINE | 1, 0, 0, 0],
                [flags | destination & 0xFF_FFFF, 4 * quadwords, 0, 0],
                [kind | quadwords, source & 0x1FFF_FFFF, 0, 0],
            ];
            for (place, &word) in link.iter().zip(quads.as_flattened()) {
                write(place as *const u32 as u32 | 0xA000_0000, word);
            }
        }
        write(SEND_QWC, 0);
        write(SEND_TADR, links.as_ptr() as u32 & 0x1FFF_FFFF);
        write(SEND_CHCR, 0x184);
        self.transfers += 1;
        self.transfers
    }

    pub fn is_sending(&self) -> bool {
        read(SEND_CHCR) & RUNNING != 0
    }
}

/// Tells the IOP, whose start-up waits for it, that this end is there.
pub fn greet_iop() {
    const EE_FLAGS: u32 = SHARED + 0x20;
    write(EE_FLAGS, 0x1_0000);
}

/// Logs the argument of a command that reboots the IOP, for tests to read.
#[inline(never)]
fn log_reset(source: u32, size: u32, attributes: u32) {
    const RESET: u32 = 0x8000_0003;
    let packet = source & 0x1FFF_FFFF | 0xA000_0000;
    if attributes == 0x44 && size >= 0x68 && read(packet + 8) == RESET {
        let text = c_string(packet + 24).to_str().unwrap_or_default();
        let argument = text.get(..read(packet + 16) as usize).unwrap_or(text);
        let _ = writeln!(SerialLog, "The IOP is rebooted with \"{argument}\".");
    }
}

pub fn stop_receiving() {
    write(RECEIVE_CHCR, 0);
    write(RECEIVE_QWC, 0);
}

pub fn start_receiving() {
    stop_receiving();
    write(RECEIVE_CHCR, 0x184);
}
