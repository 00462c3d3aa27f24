//! The menu's platform: the EE itself.

use crate::imitation;
use alloc::vec::Vec;
use core::mem::offset_of;
use ps2cheat_abi::Syscall;
use ps2cheat_abi::map::{ANCHOR, MENU, OVERLAY, PLAN, SETUP};
use ps2cheat_abi::overlay::{OverlaySetup, Registers};
use ps2cheat_abi::resident::{MAGIC, Setup, leads_into_page};
use ps2cheat_handover::Executable;
use ps2cheat_menu::ConsolePlatform;
use ps2cheat_sys::cpu::{count, kernel_copy, kernel_word};
use ps2cheat_sys::kernel::handler;
use ps2cheat_sys::start::_start;

unsafe extern "C" {
    /// The start of the variables that start-up code clears.
    safe static _bss: u32;
}

/// Only the engine writes this.
static mut SPARE_WORD: u32 = 0;

pub struct Processor;

impl ConsolePlatform for Processor {
    fn cycles(&mut self) -> u32 {
        count()
    }

    fn is_engines_place_taken(&self) -> bool {
        leads_into_page(handler(Syscall::SetGsCrt))
    }

    fn own_program(&self, path: &str) -> Executable {
        let length = &raw const _bss as usize - MENU as usize;
        // SAFETY: this is the program's image, and nothing writes to it during the copy.
        let image = unsafe { core::slice::from_raw_parts(MENU as *const u8, length) };
        Executable::of_image(path, MENU, _start as *const () as u32, image.into())
    }

    fn spare_word(&self) -> (u32, u32) {
        let word = &raw const SPARE_WORD;
        // SAFETY: no reference to it exists.
        (word as u32, unsafe { word.read_volatile() })
    }

    fn sleeps(&self) -> u32 {
        imitation::sleeps()
    }

    fn handle_vblank(&mut self) {
        imitation::handle_vblank();
    }

    fn visits(&self) -> (OverlaySetup, Registers) {
        let words: [u32; size_of::<Setup>() / 4] =
            core::array::from_fn(|index| kernel_word(SETUP + 4 * index as u32));
        let setup: Setup = bytemuck::cast(words);
        (setup.overlay, setup.registers)
    }

    fn take_catalogues(&mut self) -> Vec<u32> {
        const CATALOGUES: u32 = SETUP + offset_of!(Setup, overlay.catalogues) as u32;
        let start = kernel_word(CATALOGUES);
        if kernel_word(ANCHOR) != MAGIC || !(PLAN..OVERLAY).contains(&start) {
            return Vec::new();
        }
        let none = 0_u32;
        // SAFETY: the word is the engine's, and zero there only turns the in-game menu off.
        unsafe { kernel_copy(CATALOGUES, &raw const none as u32, 4) };
        (start..OVERLAY).step_by(4).map(kernel_word).collect()
    }
}
