//! What the menu asks of the console's processor, and what was built into it beside the lists.

use alloc::{boxed::Box, string::String, vec::Vec};
use ps2cheat_abi::CYCLES_PER_SECOND;
use ps2cheat_abi::overlay::{OverlaySetup, Registers};
use ps2cheat_handover::Executable;

/// What `ps2cheat build` was told about loaders.
#[derive(Clone, Debug, Default)]
pub struct BuiltInLoaders {
    /// Those that are on the console's drives.
    pub paths: Vec<String>,
    /// The one that is inside the menu: its file name and its file.
    pub built_in: Option<(String, &'static [u8])>,
    /// What any of these is given after its path.
    pub arguments: Vec<String>,
    /// Whether the loader starts by itself, until the player says otherwise.
    pub starts_by_itself: bool,
}

/// What stands for a device in the path of the loader that is built in.
pub(crate) const BUILT_IN: &str = "built-in:";

impl BuiltInLoaders {
    /// The paths of them all.
    pub(crate) fn all(&self) -> impl Iterator<Item = String> {
        let built_in = self.built_in.iter().map(|(name, _)| [BUILT_IN, name].concat());
        built_in.chain(self.paths.iter().cloned())
    }
}

/// The processor that the menu runs on.
pub trait ConsolePlatform {
    /// Its clock, which wraps.
    fn cycles(&mut self) -> u32;

    /// Whether another resident program is at work where the engine's stubs go.
    fn is_engines_place_taken(&self) -> bool;

    /// The menu's own program without its lists, to be started as `path`.
    fn own_program(&self, path: &str) -> Executable;

    /// The address of a word that this program leaves to a cheat, and what is there now.
    fn spare_word(&self) -> (u32, u32);

    /// How often the thread of the console's test has slept on an alarm and been woken.
    fn sleeps(&self) -> u32;

    /// Turns a vblank interrupt on, as many games do.
    fn handle_vblank(&mut self);

    /// What the engine knows of the in-game menu's visits, and the registers at its latest refusal.
    fn visits(&self) -> (OverlaySetup, Registers);

    /// The catalogues that an earlier launch has left of its in-game menus. They are given only once.
    fn take_catalogues(&mut self) -> Vec<u32>;
}

/// A PC, on which each look at the clock takes a frame and no engine runs.
#[derive(Default)]
struct Simulated {
    cycles: u32,
}

impl ConsolePlatform for Simulated {
    fn cycles(&mut self) -> u32 {
        self.cycles = self.cycles.wrapping_add(CYCLES_PER_SECOND / 60);
        self.cycles
    }

    fn is_engines_place_taken(&self) -> bool {
        false
    }

    fn own_program(&self, path: &str) -> Executable {
        let start = ps2cheat_abi::map::MENU;
        Executable::of_image(path, start, start, Vec::new())
    }

    fn spare_word(&self) -> (u32, u32) {
        (ps2cheat_abi::map::MENU, 0)
    }

    fn sleeps(&self) -> u32 {
        0
    }

    fn handle_vblank(&mut self) {}

    fn visits(&self) -> (OverlaySetup, Registers) {
        Default::default()
    }

    fn take_catalogues(&mut self) -> Vec<u32> {
        Vec::new()
    }
}

impl Default for Box<dyn ConsolePlatform> {
    fn default() -> Self {
        Box::new(Simulated::default())
    }
}

/// Time that passes on a platform, up to fourteen seconds.
#[derive(Default)]
pub(crate) struct Stopwatch {
    started: Option<u32>,
    pub milliseconds: u32,
}

impl Stopwatch {
    /// The milliseconds since the first call.
    pub fn read(&mut self, platform: &mut dyn ConsolePlatform) -> u32 {
        let now = platform.cycles();
        let cycles = now.wrapping_sub(*self.started.get_or_insert(now));
        self.milliseconds = cycles / (CYCLES_PER_SECOND / 1000);
        self.milliseconds
    }
}
