//! Choosing the moment at which to pause.
//!
//! No register shows that a game is between two packets of one upload, and a transfer of ours would
//! spoil that. So the game runs on until it has sent nothing for a while, which in most is their wait
//! for the vblank. One that never rests is stopped only if it sends whole chains.

use crate::hardware::*;
use crate::task::ask;
use ps2cheat_abi::overlay::{Decline, OverlayRequest};

/// Scan lines in which nothing may be sent: 2 ms on a TV.
const REST: u16 = 32;
/// Scan lines for which a rest is waited for: about six fields.
const WATCH: u16 = 1700;
/// Scan lines that the chains in flight get to end in, once the game's threads are stopped.
const SETTLING: u16 = 800;

/// The graphics paths at one moment.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Look {
    /// The control register, the address and the tag's address of both channels.
    channels: [[u32; 3]; 2],
    is_idle: bool,
}

impl Look {
    fn take() -> Self {
        let channels = [VIF1_DMA, GIF_DMA]
            .map(|dma| [dma.control.read(), dma.address.read(), dma.tag_address.read()]);
        Self { channels, is_idle: are_paths_idle() }
    }

    /// Notes what the channels have moved on since `earlier`.
    fn note_traffic(&self, earlier: &Self, traffic: &mut Traffic) {
        for (now @ [control, ..], then) in self.channels.iter().zip(&earlier.channels) {
            traffic.has_chains |= now != then && control & CHAINED != 0;
            traffic.has_pieces |= now != then && control & CHAINED == 0;
        }
    }
}

pub fn are_paths_idle() -> bool {
    !(VIF1_DMA.control.has(RUNNING)
        || GIF_DMA.control.has(RUNNING)
        || VIF1_STAT.has(VIF1_BUSY)
        || GIF_STAT.has(GIF_BUSY)
        || GIF_STAT.has(PATH3_HELD | PATH3_MASKED) && GIF_STAT.has(GIF_QUEUED)
        || is_vu1_running())
}

/// Returns at a moment when the graphics paths can be borrowed.
pub fn choose() -> Result<(), Decline> {
    check_dma_mode()?;
    match await_rest(OverlayRequest::Nap, WATCH) {
        Ok(()) => {}
        // The game's handlers still run, since a chain may need one to go on.
        Err(Traffic { has_chains: true, has_pieces: false }) => {
            await_rest(OverlayRequest::Breathe, SETTLING).or(Err(Decline::Busy))?;
        }
        Err(_) => return Err(Decline::Busy),
    }
    check_dma_mode()
}

fn check_dma_mode() -> Result<(), Decline> {
    if !DMA_CTRL.has(DMA_ENABLED) || DMA_CTRL.has(DMA_COUPLED) || DMA_HOLD.has(DMA_HELD) {
        return Err(Decline::DmaMode);
    }
    Ok(())
}

/// What a game that did not rest was seen to send.
#[derive(Default)]
struct Traffic {
    has_chains: bool,
    /// Blocks, each of which the processor has to start.
    has_pieces: bool,
}

/// Waits for at most `limit` scan lines, asking for `pause` between looks.
fn await_rest(pause: OverlayRequest, limit: u16) -> Result<(), Traffic> {
    /// Looks after which to give up, should the timer not count.
    const MOST_LOOKS: u32 = 100_000;
    let now = || SCAN_LINES.read() as u16;
    let start = now();
    let mut last = Look::take();
    let mut unchanged_since = start;
    let mut traffic = Traffic::default();
    for _ in 0..MOST_LOOKS {
        ask(pause);
        let look = Look::take();
        if look != last || !look.is_idle {
            look.note_traffic(&last, &mut traffic);
            unchanged_since = now();
            last = look;
        } else if now().wrapping_sub(unchanged_since) >= REST {
            return Ok(());
        }
        if now().wrapping_sub(start) > limit {
            break;
        }
    }
    Err(traffic)
}
