//! Someone at the console, who sees only the screen.

use crate::console::Console;
use crate::picture::Picture;
pub use ps2cheat_abi::pad::Buttons;
use ps2cheat_engine::{Conditions, RAM_SIZE, RamImage};
use ps2cheat_handover::Launch;
use ps2cheat_menu::Menu;

pub const SHOWCASE: &str = include_str!("../../../../examples/showcase.txt");

/// The blob that the compiler makes of a list.
pub fn compile(list: &str) -> &'static [u8] {
    ps2cheat_compiler::Library::from_file("list.txt", list.as_bytes()).unwrap().blob().leak()
}

/// A console with the showcase's disc.
pub fn harbour() -> Console {
    Console::default().with_disc("TEST_000.01", &[])
}

pub struct Player {
    menu: Menu,
    pub console: Console,
    pub launch: Option<Launch>,
    pub height: i32,
}

impl Player {
    pub fn new(list: &str, console: Console) -> Self {
        Self::of(compile(list), console)
    }

    pub fn of(blob: &'static [u8], console: Console) -> Self {
        let mut player = Self::switching_on(Menu::new(blob, vec![], "host:CHEATS.ELF"), console);
        player.settle().picture();
        player
    }

    pub fn switching_on(menu: Menu, console: Console) -> Self {
        Self { menu, console, launch: None, height: 448 }
    }

    /// Lets frames pass with the pad in one state.
    pub fn hold(&mut self, pad: impl Into<Option<Buttons>> + Copy, frames: usize) -> &mut Self {
        for _ in 0..frames {
            if self.launch.is_none() {
                self.launch = self.menu.update(pad.into(), &mut self.console);
            }
        }
        self
    }

    /// Waits until the menu waits for the player, or has launched.
    pub fn settle(&mut self) -> &mut Self {
        while self.hold(Buttons::empty(), 1).launch.is_none() && self.menu.is_busy() {}
        self
    }

    pub fn press(&mut self, buttons: &[Buttons]) -> &mut Self {
        for &buttons in buttons.iter() {
            _ = self.hold(buttons, 1).settle().picture();
        }
        self
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture::new(self.height);
        self.menu.draw(&mut picture);
        picture
    }

    /// The lines of the screen's text that start with `mark`, less that.
    fn marked(&self, mark: &str) -> Vec<String> {
        self.picture()
            .text
            .iter()
            .filter_map(|line| Some(line.strip_prefix(mark)?.into()))
            .collect()
    }

    pub fn heading(&self) -> String {
        self.picture().text.remove(0)
    }

    pub fn cursor(&self) -> String {
        self.marked("> ").pop().unwrap_or_default()
    }

    /// The rows in sight that are on.
    pub fn ticked(&self) -> Vec<String> {
        self.marked("* ")
    }

    pub fn shows(&self, text: &str) -> bool {
        self.picture().text.join(" ").contains(text)
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "no {text:?} in {:#?}", self.picture().text);
        self
    }

    #[track_caller]
    pub fn expect_no(&mut self, text: &str) -> &mut Self {
        assert!(!self.shows(text), "{text:?} is in {:#?}", self.picture().text);
        self
    }

    /// Presses `way` until the cursor's text passes a test.
    #[track_caller]
    fn seek(&mut self, way: Buttons, is_there: impl Fn(&str) -> bool) -> &mut Self {
        let found = (0..200).any(|_| is_there(&self.cursor()) || !self.press(&[way]).shows(""));
        assert!(found, "it is not in {:#?}", self.picture().text);
        self
    }

    #[track_caller]
    pub fn go(&mut self, title: &str) -> &mut Self {
        self.seek(Buttons::DOWN, |row| row == title)
    }

    /// Presses cross on each row in turn.
    #[track_caller]
    pub fn choose(&mut self, titles: &[&str]) -> &mut Self {
        for title in titles {
            self.go(title).press(&[Buttons::CROSS]);
        }
        self
    }

    #[track_caller]
    pub fn option(&mut self, title: &str) -> &mut Self {
        self.press(&[Buttons::SELECT]).choose(&[title])
    }

    pub fn type_in(&mut self, text: &str) -> &mut Self {
        for symbol in text.to_lowercase().chars() {
            let rows = self.marked("| ").into_iter().map(|row| row.to_lowercase());
            match { rows }.find(|row| row.contains(symbol)) {
                Some(row) => self
                    .seek(Buttons::DOWN, |key| row.contains(&key.to_lowercase()))
                    .seek(Buttons::RIGHT, |key| key.to_lowercase().contains(symbol))
                    .press(&[Buttons::CROSS]),
                None => self.press(&[Buttons::TRIANGLE]),
            };
        }
        self
    }

    /// Opens a keyboard with square, types, and closes it.
    pub fn search(&mut self, text: &str) -> &mut Self {
        self.press(&[Buttons::SQUARE]).type_in(text).press(&[Buttons::START])
    }

    pub fn number(&mut self, text: &str) -> &mut Self {
        self.search(text).press(&[Buttons::CROSS])
    }

    pub fn type_code(&mut self, digits: &str, name: &str) -> &mut Self {
        self.option("Type in a code").type_in(digits).press(&[Buttons::START]);
        self.type_in(name).press(&[Buttons::START])
    }

    /// Has `buttons` switch the cheat under the cursor.
    pub fn assign(&mut self, buttons: Buttons) -> &mut Self {
        self.press(&[Buttons::TRIANGLE]).choose(&["In-game switch"]).press(&[buttons])
    }

    /// Presses START, which must launch.
    #[track_caller]
    pub fn play(&mut self) -> Launch {
        let text = self.press(&[Buttons::START]).picture().text;
        self.launch.clone().unwrap_or_else(|| panic!("nothing was launched: {text:#?}"))
    }

    /// Launches, and returns what a pass of the engine leaves at `addresses` in blank RAM.
    #[track_caller]
    pub fn words<const N: usize>(&mut self, addresses: [usize; N]) -> [u32; N] {
        let mut ram = vec![0; RAM_SIZE as usize];
        self.play()
            .plan
            .clone()
            .runner()
            .pass(&mut RamImage::new(&mut ram).unwrap(), &Conditions::default());
        addresses.map(|at| u32::from_le_bytes(ram[at..at + 4].try_into().unwrap()))
    }
}
