//! Small discs, each of which can be an image on the PC or be in the console's drive.

use crate::console::{Console, program};
use crate::user::User;
use std::path::PathBuf;
use testbed::disc::TestDisc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    pub title: &'static str,
    pub boot_file: &'static str,
    /// Each address and word of its program that is not zero.
    pub words: &'static [[u32; 2]],
}

/// The master code `90100100 0C040000` is in both revisions.
pub const HARBOUR_1: Disc = Disc {
    title: "Harbour Run Early",
    boot_file: "SLUS_200.62",
    words: &[[0x10_0100, 0x0C04_0000], [0x10_0000, 1]],
};
pub const HARBOUR_2: Disc = Disc {
    title: "Harbour Run",
    boot_file: "SLUS_200.62",
    words: &[[0x10_0100, 0x0C04_0000], [0x10_0000, 2]],
};
pub const QUAY: Disc =
    Disc { title: "Quay Racer", boot_file: "SLES_999.01", words: &[[0x10_0200, 0x0C04_0010]] };
pub const ANCHOR: Disc = Disc { title: "Anchor Man", boot_file: "SLES_999.02", words: &[] };

impl Disc {
    pub fn checksum(self) -> u32 {
        let program = program(self.words);
        let words = program.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes));
        words.fold(0, |sum, word| sum ^ word)
    }

    /// PCSX2's name for it, such as `SLUS-20062_7EA439F5`.
    pub fn name(self) -> String {
        let checksum = self.checksum();
        format!("{}_{checksum:08X}", self.boot_file.replace('_', "-").replace('.', ""))
    }

    pub fn image(self) -> Vec<u8> {
        let settings = format!("BOOT2 = cdrom0:\\{};1\r\n", self.boot_file);
        let disc = TestDisc::default().with("SYSTEM.CNF", settings);
        disc.with(self.boot_file, program(self.words)).image().unwrap()
    }

    /// Writes its image into the user's folder `discs`.
    pub fn write(self, user: &User) -> PathBuf {
        user.write(&format!("discs/{}.iso", self.title), self.image())
    }

    pub fn put_into(self, console: Console) -> Console {
        console.with_disc(self.boot_file, self.words)
    }
}
