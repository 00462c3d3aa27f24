//! The retail-like game's files, and its disc.

use super::layout::{MAILBOX, RetailProgram, SECOND, STACK, USUAL, WORLD_BYTES};
use super::{Generation, Habits};
use crate::disc::{BOOT_FILE, TestDisc};
use crate::programs::test_program;
use anyhow::{Result, ensure};

/// The IOP modules that the game loads from its disc. The stand-in ROM only looks for them, and a
/// real IOP needs real ones in their place. The game does without the last two if they do not load.
pub const MODULES: [&str; 5] =
    ["SIO2MAN.IRX", "PADMAN.IRX", "DBCMAN.IRX", "LIBSD.IRX", "SDRDRV.IRX"];

/// One release of the game.
#[derive(Clone, Debug)]
pub struct RetailRelease {
    /// How it behaves at first.
    pub habits: Habits,
    /// [`USUAL`], or [`SMALL`](super::layout::SMALL).
    pub program: RetailProgram,
    /// The name of its boot file, which is its serial.
    pub boot_file: String,
    /// Another game's type 9 master code. This one then makes that call at that place, for each
    /// command that it sends to the IOP.
    pub master_code: Option<[u32; 2]>,
    /// More words for its file, each `[address, word]`.
    pub words: Vec<[u32; 2]>,
}

impl From<Habits> for RetailRelease {
    fn from(habits: Habits) -> Self {
        let boot_file = BOOT_FILE.into();
        Self { habits, program: USUAL, boot_file, master_code: None, words: Vec::new() }
    }
}

impl From<Generation> for RetailRelease {
    fn from(generation: Generation) -> Self {
        Habits::of(generation).into()
    }
}

impl RetailRelease {
    /// Whether a cheat can write to `address` without harm to the game.
    pub fn has_room_at(&self, address: u32) -> bool {
        let own = [
            0..self.program.ballast().start,
            self.program.ballast().end..self.program.own_variables().end,
            MAILBOX..MAILBOX + 0x1000,
            STACK,
        ];
        !own.iter().any(|range| range.contains(&address))
    }

    /// The boot file.
    pub fn elf(&self) -> Result<Vec<u8>> {
        let mut file = RetailElf::new(self.program, self.habits)?;
        let car = [self.habits.car, self.habits.own_car];
        for [address, word] in [car, [self.habits.money, 0]].iter().chain(&self.words) {
            ensure!(self.has_room_at(*address), "the game needs {address:08X} for itself");
            if self.program.ballast().contains(address) {
                file.put(*address, &[*word]);
            }
        }
        if let Some(master_code) = self.master_code {
            file.move_call(master_code)?;
        }
        Ok(file.bytes)
    }

    /// The disc.
    pub fn disc(&self) -> Result<TestDisc> {
        let name = &self.boot_file;
        let settings = format!("BOOT2 = cdrom0:\\{name};1\r\nVER = 1.00\r\nVMODE = NTSC\r\n");
        let world: Vec<u8> = (0..WORLD_BYTES).step_by(4).flat_map(u32::to_le_bytes).collect();
        let mut disc = TestDisc::default()
            .with("SYSTEM.CNF", settings)
            .with(name, self.elf()?)
            .with("SECOND.ELF", RetailElf::new(SECOND, self.habits)?.bytes)
            .with("IOPRP.IMG", empty_update())
            .with("WORLD.DAT", world);
        for module in MODULES {
            disc = disc.with(module, "a stand-in");
        }
        Ok(disc)
    }
}

/// An image for UDNL that replaces no module: a directory of its own three entries.
fn empty_update() -> Vec<u8> {
    let mut image = Vec::new();
    for (name, size) in [("RESET", 0_u32), ("ROMDIR", 64), ("EXTINFO", 0), ("", 0)] {
        image.extend(name.bytes().chain([0; 12]).take(12));
        image.extend(size.to_le_bytes());
    }
    image
}

/// A program's ELF.
struct RetailElf {
    program: RetailProgram,
    bytes: Vec<u8>,
}

impl RetailElf {
    fn new(program: RetailProgram, habits: Habits) -> Result<Self> {
        let mut file = Self { program, bytes: test_program(program.binary)? };
        file.put(program.habits(), &habits.words());
        let ballast = program.ballast();
        file.put(ballast.start, &Vec::from_iter(ballast.step_by(4).map(ballast_at)));
        Ok(file)
    }

    fn offset(&self, address: u32) -> usize {
        let word = |at: usize| bytemuck::pod_read_unaligned::<u32>(&self.bytes[at..at + 4]);
        let segment = word(word(28) as usize + 4);
        (segment + address - self.program.base) as usize
    }

    fn put(&mut self, address: u32, words: &[u32]) {
        let offset = self.offset(address);
        self.bytes[offset..][..4 * words.len()].copy_from_slice(bytemuck::cast_slice(words));
    }

    /// Moves the function that sends a command to where a master code has its call.
    fn move_call(&mut self, [code, call]: [u32; 2]) -> Result<()> {
        const BYTES: u32 = 32;
        let jump = |to: u32| [0x0800_0000 | to >> 2, 0];
        let start = (code & 0x01FF_FFFF) - 8;
        let callee = (call & 0x03FF_FFFF) << 2;
        let ballast = self.program.ballast();
        ensure!(call >> 26 == 3, "{call:08X} is not a call");
        ensure!(
            [start, start + BYTES, callee, callee + 4].iter().all(|at| ballast.contains(at))
                && !(start - 4..start + BYTES).contains(&callee),
            "the game has no room for the master code {code:08X} {call:08X}"
        );
        let from = self.offset(self.program.send_command());
        let to = self.offset(start);
        self.bytes.copy_within(from..from + BYTES as usize, to);
        self.put(start + 8, &[call]);
        self.put(callee, &jump(self.program.send_packet()));
        self.put(self.program.send_command(), &jump(start));
        Ok(())
    }
}

/// A word of what looks like compiled code: functions of 32 instructions, of which no two are alike.
fn ballast_at(address: u32) -> u32 {
    /// addiu, lw, sw, lui and ori.
    const OPCODES: [u32; 5] = [0x09, 0x23, 0x2B, 0x0F, 0x0D];
    let noise = address.wrapping_mul(0x9E37_79B1).rotate_left(13).wrapping_mul(0x85EB_CA6B);
    match address / 4 % 32 {
        0 => 0x27BD_FFE0,
        30 => 0x03E0_0008,
        31 => 0x27BD_0020,
        _ => {
            OPCODES[(noise >> 24) as usize % OPCODES.len()] << 26 | 0x0202_0000 | noise & 0xA5_03FC
        }
    }
}
