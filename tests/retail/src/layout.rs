//! Where the game keeps things. The harness and the build script compile this file too.

use core::ops::Range;

/// The instruction that holds the car. The game puts [`OWN_CAR`] back in every frame.
pub const CAR: u32 = 0x0027_5FB4;
/// What the game keeps there.
pub const OWN_CAR: u32 = 0x2404_0001;
/// Money, which only cheats change.
pub const MONEY: u32 = 0x0027_6000;
/// Where the game talks to the harness. The game uses it around the data cache.
pub const MAILBOX: u32 = 0x01E0_0000;
/// The main thread's stack.
pub const STACK: Range<u32> = 0x01FF_0000..0x0200_0000;
/// The size of the file that the game reads as it starts. Each word holds its own offset.
pub const WORLD_BYTES: u32 = 0x8000;

/// One of the programs that are built from this crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RetailProgram {
    /// The name of its binary.
    pub binary: &'static str,
    /// Where it loads.
    pub base: u32,
    /// Where its file ends and its variables begin.
    pub variables: u32,
}

/// The game, with 1.6 MB of code and data.
pub const USUAL: RetailProgram =
    RetailProgram { binary: "retail", base: 0x10_0000, variables: 0x29_0000 };
/// The game with 0.4 MB. The car and the money then lie in its heap.
pub const SMALL: RetailProgram =
    RetailProgram { binary: "retail-small", variables: 0x16_0000, ..USUAL };
/// The program that the game can start.
pub const SECOND: RetailProgram =
    RetailProgram { binary: "retail-second", base: 0x80_0000, variables: 0x92_0000 };

impl RetailProgram {
    /// Where the harness puts the habits that it starts with.
    pub const fn habits(self) -> u32 {
        self.base + 0x100
    }

    /// The library's function that sends a command from a thread. Its third instruction calls
    /// [`Self::send_packet`].
    pub const fn send_command(self) -> u32 {
        self.base + 0x200
    }

    /// The function that does the sending.
    pub const fn send_packet(self) -> u32 {
        self.base + 0x240
    }

    /// The call from one to the other, as a type 9 master code.
    pub const fn master_code(self) -> [u32; 2] {
        [0x9000_0008 + self.send_command(), 0x0C00_0000 | self.send_packet() >> 2]
    }

    /// The part of the file that stands for the rest of a game, and never runs. Most of the game's
    /// own code follows it, clear of the library code that real master codes name.
    pub const fn ballast(self) -> Range<u32> {
        self.base + 0x800..self.variables - 0xC000
    }

    /// The variables, which the start-up code clears.
    pub const fn own_variables(self) -> Range<u32> {
        self.variables..self.variables + 0x1_0000
    }
}
