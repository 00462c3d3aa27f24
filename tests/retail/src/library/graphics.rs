//! The video mode, waiting for a field, and flipping between two buffers.

use super::kernel;
use crate::hardware::{INTC_STAT, SharedCell, read, without_interrupts, write, write_wide};
use crate::mailbox::RetailVideo;

pub const WIDTH: u32 = 640;
/// Interrupt lines.
pub const VBLANK_START: u32 = 2;
pub const VBLANK_END: u32 = 3;

const GS_STATUS: u32 = 0x1200_1000;
/// PMODE, SMODE2, DISPFB2, DISPLAY2 and BGCOLOR.
const DISPLAY_REGISTERS: [u32; 5] =
    [0x1200_0000, 0x1200_0020, 0x1200_0090, 0x1200_00A0, 0x1200_00E0];
const GIF_CHANNEL: u32 = 0x1000_A000;

/// The values of [`DISPLAY_REGISTERS`] for each buffer.
static DISPLAYS: [SharedCell<[u64; 5]>; 2] = [const { SharedCell::new([0; 5]) }; 2];
static CALLBACK: SharedCell<Option<u32>> = SharedCell::new(None);

pub fn height(video: RetailVideo) -> u32 {
    match video {
        RetailVideo::Ntsc | RetailVideo::Mode0 | RetailVideo::Mode1 => 448,
        RetailVideo::Pal => 512,
        RetailVideo::Progressive => 480,
    }
}

pub fn lines_in_a_field(video: RetailVideo) -> u32 {
    match video {
        RetailVideo::Ntsc | RetailVideo::Mode0 | RetailVideo::Mode1 => 262,
        RetailVideo::Pal => 312,
        RetailVideo::Progressive => 525,
    }
}

/// The value of FRAME that draws into a buffer, and of DISPFB that shows it, in pages of 64 by 32.
pub fn first_page(video: RetailVideo, buffer: u32) -> u64 {
    (buffer * (WIDTH / 64) * (height(video) / 32)).into()
}

/// Resets the GS, which removes the vsync callback, sets the mode, and works out both displays.
pub fn reset(video: RetailVideo) {
    const SECOND_CIRCUIT: u64 = 0x66;
    let (mode, left, top, clocks_per_pixel) = match video {
        RetailVideo::Ntsc => (2, 636, 50, 4),
        RetailVideo::Pal => (3, 656, 72, 4),
        RetailVideo::Progressive => (0x50, 232, 35, 2),
        RetailVideo::Mode0 => (0, 636, 50, 4),
        RetailVideo::Mode1 => (1, 636, 50, 4),
    };
    let is_interlaced = video != RetailVideo::Progressive;
    write_wide(GS_STATUS, 0x200);
    kernel::gs_put_imr(0xFF00);
    set_callback(None);
    kernel::set_gs_crt(is_interlaced.into(), mode, 0);

    let width = u64::from(WIDTH);
    let size = (width * clocks_per_pixel - 1) << 32 | u64::from(height(video) - 1) << 44;
    let area = left | top << 12 | (clocks_per_pixel - 1) << 23 | size;
    let scan = if is_interlaced { 1 } else { 2 };
    for (buffer, display) in (0..).zip(&DISPLAYS) {
        display.set([SECOND_CIRCUIT, scan, first_page(video, buffer) | (width / 64) << 9, area, 0]);
    }
}

/// Shows a buffer, by writing every display register.
pub fn show(buffer: u32) {
    for (register, value) in DISPLAY_REGISTERS.into_iter().zip(DISPLAYS[buffer as usize].get()) {
        write_wide(register, value);
    }
}

/// Sets or removes the handler of vblank's start. A new one goes last in the list.
pub fn set_callback(handler: Option<u32>) {
    if let Some(id) = CALLBACK.get() {
        without_interrupts(|| kernel::disable_intc(VBLANK_START));
        kernel::remove_intc_handler(VBLANK_START, id);
    }
    CALLBACK.set(handler.map(|handler| {
        let id = kernel::add_intc_handler(VBLANK_START, handler, u32::MAX, 0);
        without_interrupts(|| kernel::enable_intc(VBLANK_START));
        kernel::checked(id, "a handler")
    }));
}

/// Waits for vblank's start. With a callback the kernel takes the flag first, and so must tell.
pub fn wait_for_field() {
    static HAS_COME: SharedCell<u32> = SharedCell::new(0);
    static STATUS: SharedCell<u64> = SharedCell::new(0);
    HAS_COME.set(0);
    if CALLBACK.get().is_none() {
        return poll(VBLANK_START);
    }
    kernel::set_vsync_flag(&raw const HAS_COME as u32, &raw const STATUS as u32);
    write(INTC_STAT, 1_u32 << VBLANK_START);
    while read::<u32>(INTC_STAT) & 1 << VBLANK_START == 0 && HAS_COME.get() == 0 {}
    write(INTC_STAT, 1_u32 << VBLANK_START);
}

/// Clears a masked line's flag, waits for it, and clears it again.
pub fn poll(line: u32) {
    write(INTC_STAT, 1_u32 << line);
    while read::<u32>(INTC_STAT) & 1 << line == 0 {}
    write(INTC_STAT, 1_u32 << line);
}

/// Starts sending a packet to the GS.
pub fn send(address: u32, quadwords: u32) {
    write(GIF_CHANNEL + 0x10, address);
    write(GIF_CHANNEL + 0x20, quadwords);
    write(GIF_CHANNEL, 0x101_u32);
}

/// Waits until nothing is on its way to the GS.
pub fn wait_for_paths() {
    const VIF1_CHANNEL: u32 = 0x1000_9000;
    const VIF1_STATUS: u32 = 0x1000_3C00;
    const GIF_STATUS: u32 = 0x1000_3020;
    let busy_bits = [
        (VIF1_CHANNEL, 0x100),
        (GIF_CHANNEL, 0x100),
        (VIF1_STATUS, 0x1F00_0003),
        (GIF_STATUS, 0xC00),
    ];
    for (register, bits) in busy_bits {
        while read::<u32>(register) & bits != 0 {}
    }
}

/// Switches the DMA controller on, with or without a ring buffer for VIF1.
pub fn set_up_dma(has_ring_buffer: bool) {
    const CONTROL: u32 = 0x1000_E000;
    write(CONTROL, if has_ring_buffer { 9_u32 } else { 1 });
}
