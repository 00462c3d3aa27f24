//! Which program gets the lists that name only the disc.
//!
//! They start with the boot program. An unpacker or a launcher hands them on to the program that it
//! starts, and the first program that turns out to be a game keeps them.

use crate::program::Program;

/// What a program did while it ran.
pub struct Conduct {
    /// Whether it set a video mode.
    pub has_picture: bool,
    /// Whether it kept changing a value that a cheat holds.
    pub has_contested: bool,
}

/// All zeros mean that the boot program has not been started. Programs go by their fingerprints.
pub struct Succession {
    /// The first program that was started under the boot name. A later one may inherit the name.
    boot: u32,
    /// The program that has turned out to be the game.
    keeper: u32,
    /// Whether the latest program has the lists.
    is_held: bool,
    /// Whether a launcher has shown a picture, and so may be the menu of a compilation.
    has_offered_choice: bool,
}

impl Succession {
    pub const NEW: Self = Self { boot: 0, keeper: 0, is_held: false, has_offered_choice: false };

    /// Whether the running program has the lists.
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// Takes note that `program` is over.
    pub fn end(&mut self, program: &Program, conduct: Conduct) {
        if !self.is_held {
            return;
        }
        self.has_offered_choice |= conduct.has_picture;
        if conduct.has_picture && (program.is_large || conduct.has_contested) {
            self.keeper = program.fingerprint;
        }
    }

    /// Decides on `program`, which is starting. `has_signature` says that a list's master code is in it.
    pub fn begin(&mut self, program: &Program, is_named: bool, has_signature: bool) {
        if is_named && self.boot == 0 {
            self.boot = program.fingerprint;
        }
        if self.keeper != 0 {
            self.is_held = self.keeper == program.fingerprint;
        } else if is_named && self.boot == program.fingerprint {
            self.is_held = true;
            self.has_offered_choice = false;
        } else if has_signature && self.has_offered_choice {
            self.is_held = false;
        }
        if self.is_held && has_signature {
            self.keeper = program.fingerprint;
        }
    }
}
