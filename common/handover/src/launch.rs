//! A program to start, and the games that the engine is to be ready for.

use crate::menus::share_out;
use crate::{Armed, Executable, Loader, MenuContents, NoMenu, Refusal};
use alloc::{string::String, vec::Vec};
use core::iter::once;
use core::ops::Deref;
use ps2cheat_abi::map::{PLAN, PLAN_END, PLAN_UNDER_EARLY_ROM};
use ps2cheat_abi::resident::{ARGUMENT_BYTES, ARGUMENT_LIMIT};

/// The memory that a console has for plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub(crate) start: u32,
}

impl Room {
    /// That of nearly every console.
    pub const WHOLE: Self = Self { start: PLAN };

    /// That of a console whose `rom0:ROMVER` holds `version`.
    pub fn under_rom(version: &[u8]) -> Self {
        match version.first_chunk() {
            Some(b"0100" | b"0101") => Self { start: PLAN_UNDER_EARLY_ROM },
            _ => Self::WHOLE,
        }
    }

    fn bytes(self) -> u32 {
        PLAN_END - self.start
    }
}

/// Whether the kernel can hand `arguments` to the program at `path`.
pub fn arguments_fit(path: &str, arguments: &[String]) -> bool {
    let bytes: usize = arguments.iter().map(|argument| argument.len() + 1).sum();
    arguments.len() < ARGUMENT_LIMIT && path.len() + 1 + bytes <= ARGUMENT_BYTES
}

/// Everything needed to start a program with the engine installed. It dereferences to the game that
/// the player has named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    /// The program.
    pub executable: Executable,
    pub(crate) arguments: Vec<String>,
    game: Armed,
    others: Vec<Armed>,
    pub(crate) room: Room,
}

impl Deref for Launch {
    type Target = Armed;

    fn deref(&self) -> &Armed {
        &self.game
    }
}

impl Launch {
    /// Starts `executable`, which is `game` or a loader, with `arguments` after its path.
    pub fn new(
        executable: Executable,
        arguments: Vec<String>,
        mut game: Armed,
        room: Room,
    ) -> Result<Self, Refusal> {
        if !arguments_fit(&executable.path, &arguments) {
            return Err(Refusal::ArgumentsTooLong);
        }
        game.set_loader(Loader::at(&executable.path));
        let mut launch = Self { executable, arguments, game, others: Vec::new(), room };
        if launch.bytes() > room.bytes() {
            launch.game.compact();
        }
        if launch.bytes() > room.bytes() {
            return Err(Refusal::NoRoom((100 * launch.bytes()).div_ceil(room.bytes())));
        }
        Ok(launch)
    }

    /// Arms `game` too, in case the loader starts that. False if there is no room, even with every plan
    /// made for size and not for speed.
    pub fn arm_also(&mut self, mut game: Armed) -> bool {
        game.set_loader(self.loader());
        game.rules.needs_boot_name = (game.rules.boot_name[0] != 0).into();
        if !self.has_room_for(&game) {
            game.compact();
        }
        if !self.has_room_for(&game) {
            for armed in once(&mut self.game).chain(&mut self.others) {
                armed.compact();
            }
        }
        if !self.has_room_for(&game) {
            return false;
        }
        self.others.push(game);
        true
    }

    /// Which loader the program is, if it is one.
    pub fn loader(&self) -> Loader {
        Loader::at(&self.executable.path)
    }

    /// The arguments that the program gets after its path.
    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    /// The game that the player has named, and then the others.
    pub fn games(&self) -> impl Iterator<Item = &Armed> {
        once(&self.game).chain(&self.others)
    }

    /// For each of [`Self::games`] that asks for the in-game menu, what it gets.
    pub fn menus(&self) -> Vec<Option<Result<MenuContents, NoMenu>>> {
        share_out(&Vec::from_iter(self.games()), self.room)
    }

    /// Bytes that the games take.
    pub(crate) fn bytes(&self) -> u32 {
        self.games().map(|game| game.header().bytes()).sum()
    }

    fn has_room_for(&self, game: &Armed) -> bool {
        self.bytes() + game.header().bytes() <= self.room.bytes()
    }
}
