//! Running a menu's ELF on the console menu's test harness.

use crate::console::{Console, program};
use crate::discs::Disc;
use crate::player::{Buttons, Player};
use ps2cheat_engine::{Conditions, RAM_SIZE, RamImage};
use ps2cheat_linker::{ElfImage, MENU};
use ps2cheat_menu::{DriveState, Menu};
use std::collections::BTreeMap;
use std::ops::Range;

/// The words that cheats have written, by their addresses.
pub type Words = BTreeMap<u32, u32>;

/// Where the tests' cheats write.
const WATCHED: Range<usize> = 0x30_0000..0x30_1000;
const LOADER: &str = "mc0:/APPS/OPL.ELF";

/// The blob and the ticks that are in `elf`. They are the first and the last of the parts after the program.
fn contents(elf: &[u8]) -> (&'static [u8], &'static [u8]) {
    let memory = |elf| ElfImage::parse(elf).unwrap().segments().remove(0).1;
    let mut rest = &*memory(elf).split_off(memory(MENU).len()).leak();
    let [blob, .., ticks] = [(); 7].map(|()| {
        let length = u32::from_le_bytes(rest[..4].try_into().unwrap()) as usize;
        let part = &rest[4..][..length];
        rest = &rest[4 + length.next_multiple_of(4)..];
        part
    });
    (blob, ticks)
}

impl Player {
    /// Starts `elf` on `console`, with `disc` in the drive or none.
    pub fn starting(elf: &[u8], console: Console, disc: Option<Disc>) -> Self {
        let mut console =
            Console { drive: DriveState::Empty, ..console }.with(LOADER, program(&[]));
        if let Some(disc) = disc {
            console = disc.put_into(console);
        }
        let (blob, ticks) = contents(elf);
        let menu = Menu::new(blob, vec![LOADER.into()], "host:CHEATS.ELF").with_choices(ticks);
        let mut player = Self::switching_on(menu, console);
        player.settle();
        player
    }

    /// Opens the first game that `search` finds. Of several discs, it is the one whose row has `disc` in it.
    pub fn open_game(&mut self, search: &str, disc: &str) -> &mut Self {
        self.search(search).press(&[Buttons::CROSS]);
        if self.shows("Which disc?") {
            let mut rows = self.picture().text.into_iter();
            let row = rows.find(|row| row.contains(disc)).expect("the disc has a row");
            self.choose(&[row.trim_start_matches("> ")]);
        }
        self
    }

    /// What stands under the title of the open game.
    pub fn subtitle(&self) -> String {
        self.picture().text.remove(2)
    }

    /// Switches the first cheat that `search` finds, or picks the value that it finds.
    pub fn switch(&mut self, search: &str) -> &mut Self {
        let game = self.heading();
        self.search(search).press(&[Buttons::CROSS]);
        for button in [Buttons::CROSS, Buttons::CIRCLE] {
            if self.heading() != game {
                self.press(&[button]);
            }
        }
        self.press(&[Buttons::CIRCLE])
    }

    /// Starts the open game, from a loader if there is no disc, and returns what its cheats write.
    #[track_caller]
    pub fn written(&mut self) -> Words {
        if self.console.drive == DriveState::Empty {
            self.option("Start with").choose(&[LOADER]).press(&[Buttons::CIRCLE]);
        }
        self.press(&[Buttons::START]);
        while self.launch.is_none() && self.shows("Before you play") {
            self.press(&[Buttons::CROSS]);
        }
        let mut ram = vec![0; RAM_SIZE as usize];
        let mut plan = self.play().plan.clone();
        plan.runner().pass(&mut RamImage::new(&mut ram).unwrap(), &Conditions::default());
        let words = ram[WATCHED].as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes));
        (WATCHED.start as u32..).step_by(4).zip(words).filter(|&(_, word)| word != 0).collect()
    }
}
