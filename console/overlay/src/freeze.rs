//! Stopping the game's time, and starting it again at the same point of a frame.
//!
//! Only the IOP's channels still interrupt, since the pad's reports stop unless their packets are taken.

use crate::hardware::*;
use ps2cheat_abi::overlay::Decline;
use ps2cheat_sys::cpu::count;
use ps2cheat_sys::register::DisplayRegister;

/// The longest that a field lasts, with some to spare.
const FIELD_LIMIT: u32 = milliseconds(25);

/// What the game had when it was paused.
pub struct Frozen {
    count: u32,
    intc_mask: u32,
    dma_masks: u32,
    counting: [bool; 4],
    intc_flags: u32,
    dma_flags: u32,
    gs_flags: u32,
    /// VIF1's control register, address and count. A game may be halfway through setting them.
    channel: [u32; 3],
    /// The cycles from the pause to the next vblank, and the field that followed.
    next_vblank: Option<(u32, bool)>,
}

/// Waits for a vblank to start. Returns Count, and whether the field is odd.
fn await_vblank() -> Result<(u32, bool), Decline> {
    // SAFETY: if the game had this flag, the vblank that is waited for sets it again.
    unsafe { INTC_STAT.write(VBLANK_START) };
    wait(FIELD_LIMIT, &mut || INTC_STAT.has(VBLANK_START))?;
    Ok((count(), gs_status() & ODD_FIELD != 0))
}

/// Sets whether a timer counts, and returns whether it did.
///
/// # Safety
/// As for [`OverlayRegister::write`].
unsafe fn set_counting(mode: OverlayRegister, is_counting: bool) -> bool {
    let before = mode.read() & !TIMER_FLAGS;
    let was_counting = before & COUNTING != 0;
    if was_counting != is_counting {
        // SAFETY: the caller vouches for it.
        unsafe { mode.write(before ^ COUNTING) };
    }
    was_counting
}

impl Frozen {
    /// Pauses the game, whose graphics paths are idle. It must be [thawed](Self::thaw).
    pub fn new() -> Self {
        // SAFETY: `thaw` undoes each of these.
        let mut frozen = unsafe {
            let frozen = Self {
                count: count(),
                counting: TIMER_MODES.map(|mode| set_counting(mode, false)),
                intc_mask: INTC_MASK.read(),
                dma_masks: DMA_STAT.read() & DMA_MASKS_BUT_IOP,
                intc_flags: INTC_STAT.read(),
                dma_flags: DMA_STAT.read(),
                gs_flags: gs_status(),
                channel: [VIF1_DMA.control, VIF1_DMA.address, VIF1_DMA.quadwords]
                    .map(OverlayRegister::read),
                next_vblank: None,
            };
            INTC_MASK.write(frozen.intc_mask);
            DMA_STAT.write(frozen.dma_masks);
            frozen
        };
        if let Ok((then, field)) = await_vblank() {
            frozen.next_vblank = Some((then.wrapping_sub(frozen.count), field));
        }
        frozen
    }

    /// Lets the game go on. The step must end without another wait.
    pub fn thaw(self) {
        // Without vblanks there is no point of a frame to return to.
        let _ = self.await_same_point();
        let [control, address, quadwords] = self.channel;
        // SAFETY: each gets back what it had. No transfer is running, and none is started.
        unsafe {
            VIF1_DMA.address.write(address);
            VIF1_DMA.quadwords.write(quadwords);
            VIF1_DMA.control.write(control & !RUNNING);
            DisplayRegister::Csr.write((!self.gs_flags & (FINISH | SYNC_EVENTS)).into());
            INTC_STAT.write(!self.intc_flags & (GS_LINE | VBLANK_START | VBLANK_END));
            // What a handler of the IOP's packets has unmasked meanwhile stays so.
            DMA_STAT.write(!self.dma_flags & VIF1_DMA_DONE | self.dma_masks & !DMA_STAT.read());
            INTC_MASK.write(self.intc_mask & !INTC_MASK.read());
            for (mode, was_counting) in TIMER_MODES.into_iter().zip(self.counting) {
                if was_counting {
                    set_counting(mode, true);
                }
            }
            set_count(self.count);
        }
    }

    /// Waits until a vblank of the same field is as far off as one was at the pause.
    fn await_same_point(&self) -> Result<(), Decline> {
        /// The game is let go this much early, so that it cannot miss that vblank.
        const MARGIN: u32 = milliseconds(1) / 50;
        let Some((lead, field)) = self.next_vblank else { return Ok(()) };
        let mut earlier = await_vblank()?;
        let mut later = await_vblank()?;
        if later.1 == field && earlier.1 != field {
            earlier = later;
            later = await_vblank()?;
        }
        let delay = later.0.wrapping_sub(earlier.0).saturating_sub(lead + MARGIN);
        wait(FIELD_LIMIT, &mut || count().wrapping_sub(later.0) >= delay)
    }
}
