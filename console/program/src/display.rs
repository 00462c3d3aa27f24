//! The menu's canvas on the GS, and its copy in text.

use alloc::string::String;
use bytemuck::Zeroable;
use core::mem::{offset_of, replace};
use ps2cheat_abi::UNCACHED;
use ps2cheat_abi::monitor::{self, Costs, Monitor};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_menu::{Canvas, Colour, MASK, Rect};
use ps2cheat_sys::gs::{FrameBuffers, Sprite, Standard};
use ps2cheat_sys::idle;

/// Holds the place of the [`Monitor`], which is only ever written around the cache.
#[unsafe(link_section = ".monitor")]
#[used]
static MONITOR: [u8; size_of::<Monitor>()] = [0; size_of::<Monitor>()];

pub struct Display {
    screen: FrameBuffers,
    transcript: String,
    frames: u32,
    buttons: Buttons,
    costs: Costs,
    /// [`idle::worked`] at the end of the last frame.
    worked: u32,
    is_starting: bool,
}

impl Display {
    /// `worked` is [`idle::worked`] when the program started.
    pub fn new(standard: Standard, worked: u32) -> Self {
        let mut screen = FrameBuffers::new(standard);
        screen.load_mask(MASK);
        let transcript = String::new();
        let buttons = Buttons::empty();
        let costs = Costs::default();
        Self { screen, transcript, frames: 0, buttons, costs, worked, is_starting: true }
    }

    /// Draws a frame, and shows it from the next vsync.
    pub fn show(
        &mut self,
        pad: Option<Buttons>,
        is_busy: bool,
        draw: impl FnOnce(&mut dyn Canvas),
    ) {
        self.transcript.clear();
        draw(self);
        self.screen.present();
        self.frames += 1;
        self.measure(pad.unwrap_or(self.buttons), is_busy);

        let mut state = Monitor {
            magic: monitor::MAGIC,
            frames: self.frames,
            buttons: self.buttons.bits().into(),
            busy: is_busy.into(),
            costs: self.costs,
            ..Monitor::zeroed()
        };
        let text =
            &self.transcript.as_bytes()[..self.transcript.floor_char_boundary(state.text.len())];
        state.text[..text.len()].copy_from_slice(text);
        state.length = text.len() as u32;
        let words: &[u32] = bytemuck::cast_slice(core::slice::from_ref(&state));
        let used = (offset_of!(Monitor, text) + text.len()).div_ceil(4);
        // Backwards, so that a reader who sees the new frame count has the new text.
        for (index, &word) in words[..used].iter().enumerate().rev() {
            // SAFETY: the linker script puts `MONITOR` at this address.
            unsafe { ((monitor::ADDRESS | UNCACHED) as *mut u32).add(index).write_volatile(word) };
        }
    }

    fn measure(&mut self, buttons: Buttons, is_busy: bool) {
        let now = idle::worked();
        let costs = &mut self.costs;
        let work = now.wrapping_sub(replace(&mut self.worked, now));
        if self.frames == 1 {
            costs.first_frame = work;
        }
        if self.is_starting {
            costs.start_up = costs.start_up.saturating_add(work);
            self.is_starting = is_busy;
        }
        if !replace(&mut self.buttons, buttons).contains(buttons) {
            costs.press = work;
            costs.slowest_since = 0;
        }
        costs.slowest_since = costs.slowest_since.max(work);
        costs.memory = crate::memory_in_use() as u32;
    }
}

impl Canvas for Display {
    fn height(&self) -> i32 {
        self.screen.standard().height() as i32
    }

    fn paint(&mut self, area: Rect, Colour(colour): Colour, mask: Option<[i32; 2]>) {
        let position = [area.x, area.y];
        let size = [area.width, area.height];
        self.screen.draw(Sprite { position, size, colour, mask });
    }

    fn transcribe(&mut self, text: &str) {
        if !text.is_empty() {
            self.transcript.extend([text, "\n"]);
        }
    }
}
