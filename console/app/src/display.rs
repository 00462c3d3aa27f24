//! The menu's canvas on the GS, and its copy in text.

use alloc::string::String;
use bytemuck::Zeroable;
use ps2cheat_abi::UNCACHED;
use ps2cheat_abi::monitor::{self, Monitor};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_menu::{Canvas, Colour, MASK, Rect};
use ps2cheat_sys::gs::{Screen, Sprite, Standard};

/// Holds the place of the [`Monitor`], which is only ever written around the cache.
#[unsafe(link_section = ".monitor")]
#[used]
static MONITOR: [u8; size_of::<Monitor>()] = [0; size_of::<Monitor>()];

pub struct Display {
    screen: Screen,
    transcript: String,
    frames: u32,
}

impl Display {
    pub fn new(standard: Standard) -> Self {
        let mut screen = Screen::new(standard);
        screen.load_mask(MASK);
        Self { screen, transcript: String::new(), frames: 0 }
    }

    /// Draws a frame, and shows it from the next vsync.
    pub fn show(&mut self, buttons: Option<Buttons>, draw: impl FnOnce(&mut dyn Canvas)) {
        self.transcript.clear();
        draw(self);
        self.screen.present();
        self.frames += 1;

        let mut state = Monitor { magic: monitor::MAGIC, frames: self.frames, ..Monitor::zeroed() };
        let text =
            &self.transcript.as_bytes()[..self.transcript.floor_char_boundary(state.text.len())];
        state.text[..text.len()].copy_from_slice(text);
        (state.length, state.buttons) =
            (text.len() as u32, buttons.unwrap_or_default().bits().into());
        let words: &[u32] = bytemuck::cast_slice(core::slice::from_ref(&state));
        // Backwards, so that a reader who sees the new frame count has the new text.
        for (index, &word) in words[..4 + text.len().div_ceil(4)].iter().enumerate().rev() {
            // SAFETY: the linker script puts `MONITOR` at this address.
            unsafe { ((monitor::ADDRESS | UNCACHED) as *mut u32).add(index).write_volatile(word) };
        }
    }
}

impl Canvas for Display {
    fn height(&self) -> i32 {
        self.screen.standard().height() as i32
    }

    fn paint(&mut self, area: Rect, Colour(colour): Colour, mask: Option<[i32; 2]>) {
        let (position, size) = ([area.x, area.y], [area.width, area.height]);
        self.screen.draw(Sprite { position, size, colour, mask });
    }

    fn transcribe(&mut self, text: &str) {
        if !text.is_empty() {
            self.transcript.extend([text, "\n"]);
        }
    }
}
