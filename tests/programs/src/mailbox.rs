//! The addresses at which the test game keeps its state, and talks to the harness.
//!
//! The harness compiles this file too. `examples/harbour-run.txt` has cheats for the game.

/// The instruction that holds the car. The game sets it to [`OWN_CAR`] in every frame.
pub const CAR: u32 = 0x0027_5FB4;
/// What the game keeps there.
pub const OWN_CAR: u32 = 0x2404_0001;
/// Money, which only cheats change.
pub const MONEY: u32 = 0x0027_6000;

/// Reports lie around the data cache, so the harness sees them at once.
const REPORTS: u32 = 0x2030_0000;
/// Frames since the game started.
pub const FRAMES: u32 = REPORTS;
/// [`CAR`] as the game found it at the start of the latest frame.
pub const CAR_SEEN: u32 = REPORTS + 4;
/// Frames in a row, up to the latest, in which [`MONEY`] rose by exactly one.
pub const STREAK: u32 = REPORTS + 8;
/// How often such a streak has ended.
pub const STREAKS_BROKEN: u32 = REPORTS + 12;
/// The harness writes a request here, and the program clears it when it takes it.
pub const REQUEST: u32 = REPORTS + 16;
/// Which test program is running.
pub const PROGRAM: u32 = REPORTS + 20;
/// The game's value of [`PROGRAM`].
pub const GAME: u32 = u32::from_le_bytes(*b"GAME");
/// The value of the game's second program.
pub const OTHER: u32 = u32::from_le_bytes(*b"OTHR");
/// Calls of the game's own vblank-start handler.
pub const STARTS_HANDLED: u32 = REPORTS + 24;
/// Calls of its own vblank-end handler.
pub const ENDS_HANDLED: u32 = REPORTS + 28;
/// `INTC_MASK` as the game found it in the latest frame.
pub const MASK_SEEN: u32 = REPORTS + 32;
/// Where the game that starts in low memory is loaded, as Virtua Quest is.
pub const LOW_GAME: u32 = 0x000A_0000;
/// Where the game has the IOP put pad reports.
pub const PAD_AREA: u32 = 0x0031_0000;
/// The path that test discs boot.
pub const BOOT_PATH: &str = "cdrom0:\\TEST_000.01;1";
/// A call that the game makes three times in each frame, as a type 9 master code.
pub const HOOK: [u32; 2] = [0x9010_0008, 0x0C04_0008];
/// The same call in the second program.
pub const OTHERS_HOOK: [u32; 2] = [0x9018_0008, 0x0C06_0008];

/// What the game and its second program can be asked to do.
pub mod request {
    /// Start the other of the two by `ExecPS2`, leaving this one in memory.
    pub const EXEC: u32 = 1;
    /// Start it by `LoadExecPS2`.
    pub const LOAD_EXEC: u32 = 2;
    /// Start the cheat menu.
    pub const MENU: u32 = 3;
    /// Reboot the IOP.
    pub const RESET_IOP: u32 = 4;
    /// Add a handler to each vblank line, and stop polling.
    pub const ADD_HANDLERS: u32 = 5;
    /// Add a vblank-end handler that keeps all others from running.
    pub const ADD_GREEDY_HANDLER: u32 = 6;
    /// Mask the vblank-end interrupt.
    pub const MASK: u32 = 7;
    /// Unmask it.
    pub const UNMASK: u32 = 8;
    /// Open the pad as old libpad does.
    pub const OLD_LIBPAD: u32 = 9;
    /// Open it as libpad 1.6 and later do.
    pub const LIBPAD: u32 = 10;
    /// Open it as libpad2 does with dbcman 2.
    pub const LIBPAD2_DBCMAN2: u32 = 11;
    /// Open it as libpad2 does with dbcman 3.
    pub const LIBPAD2_DBCMAN3: u32 = 12;
    /// Wait for each frame by polling the vblank-end flag.
    pub const POLL_END: u32 = 13;
    /// Add a vblank-start handler only, and stop polling.
    pub const ADD_START_HANDLER: u32 = 14;
    /// Mask the vblank-start interrupt, and poll its flag again.
    pub const POLL_START: u32 = 15;
    /// Have the loader's core reset the game.
    pub const IN_GAME_RESET: u32 = 16;
    /// Change to PAL.
    pub const PAL: u32 = 17;
    /// Change to 480 progressive lines.
    pub const PROGRESSIVE: u32 = 18;
}

/// A program that only starts the second one, on [`request::EXEC`] or [`request::LOAD_EXEC`].
pub mod launcher {
    /// Its [`PROGRAM`](super::PROGRAM).
    pub const NAME: u32 = u32::from_le_bytes(*b"LNCH");
    /// Request: show a picture.
    pub const SHOW: u32 = 3;
}

/// The game in a packed file.
pub mod packed {
    /// Where the unpacker is loaded.
    pub const UNPACKER: u32 = 0x01D0_0000;
    /// Where its input is: the output's address, its words, its entry point, non-zero if the drive is to
    /// be used first, and then tokens. A token is zero and a word, or a count of words and how many words
    /// back in the output they are.
    pub const INPUT: u32 = 0x01C0_0000;
}

/// A loader in the manner of OPL. Each of its two stages waits for a request, of which the first
/// is where the modules are to end, and the second is the end of the serial to start the game under.
pub mod loader {
    /// The [`PROGRAM`](super::PROGRAM) of its front end.
    pub const FRONT: u32 = u32::from_le_bytes(*b"LOAD");
    /// That of its core, once the game is in memory and not yet started.
    pub const CORE: u32 = u32::from_le_bytes(*b"CORE");
    /// Where the core lives.
    pub const CORE_START: u32 = 0x8_4000;
    /// The bottom of the core's stack.
    pub const CORE_STACK: u32 = 0x8_F000;
    /// Where the loader keeps IOP modules.
    pub const MODULES: u32 = 0x9_7000;
    /// What lies above the loader.
    pub const GAME_MEMORY: core::ops::Range<u32> = 0x10_0000..0x200_0000;
    /// Request to the front end: copy code to 0x80000, as OSDMenu's loader does at each launch.
    pub const USE_PAGE: u32 = 1;
    /// Request: have `SetGsCrt` go through that code, as its video mode selector does.
    pub const SELECT_VIDEO: u32 = 2;
    /// Request: start the cheat menu.
    pub const MENU: u32 = 3;
    /// Request: keep modules in the kernel's hole, as far as [`HOLE_USED`] says, and reboot the IOP.
    pub const USE_HOLE: u32 = 4;
    /// Request: have the core apply a cheat of its own, from the game's [`HOOK`](super::HOOK).
    pub const USE_OWN_CHEATS: u32 = 5;
    /// Where that cheat writes.
    pub const OWN_CHEAT: u32 = 0x0027_8800;
    /// What it writes.
    pub const OWN_CHEAT_VALUE: u32 = 0x3F40_0000;
    /// How often it has.
    pub const OWN_PASSES: u32 = super::REPORTS + 0x50;
    /// What the front end tells the core: where the modules end, and non-zero for its own cheats.
    pub const SETTINGS: [u32; 2] = [super::REPORTS + 0x54, super::REPORTS + 0x58];
    /// The end of what [`USE_HOLE`] takes.
    pub const HOLE_USED: u32 = super::REPORTS + 0x44;
    /// Where the front end has its argument block.
    pub const ARGUMENTS: u32 = super::REPORTS + 0x48;
    /// The core's function that resets the game.
    pub const RESET: u32 = super::REPORTS + 0x4C;
    /// System calls that went through the core's hooks.
    pub const CALLS_SEEN: u32 = super::REPORTS + 0x40;
}

/// The game that holds a pattern in every register.
pub mod registers {
    /// A round lasts until a cheat makes this non-zero.
    pub const FLAG: u32 = 0x0027_7000;
    /// One more than the number of the first quadword that a round found changed.
    pub const CHANGED: u32 = super::REPORTS + 0x80;
    /// Its call, as a type 9 master code.
    pub const HOOK: [u32; 2] = [0x9010_0000, 0x0C04_0008];
}

/// The game that runs plans under the harness's control. It keeps clear of real cheats' addresses.
pub mod rig {
    /// Where it is loaded.
    pub const BASE: u32 = 0x0180_0000;
    /// The harness's request, which the rig clears when it is done.
    pub const REQUEST: u32 = 0x2182_0000;
    /// [`GAME`](super::GAME) while it takes requests.
    pub const READY: u32 = REQUEST + 4;
    /// Passes so far.
    pub const PASSES: u32 = REQUEST + 8;
    /// The passes that a request is for.
    pub const WANTED: u32 = REQUEST + 12;
    /// The results of [`TIME`] and [`TIME_POLLING`].
    pub const CYCLES: u32 = REQUEST + 16;
    /// Pairs of an address and a word, ending at address zero.
    pub const TABLE: u32 = REQUEST + 0x100;

    /// Request: start again, so that the engine takes up a new plan.
    pub const RESTART: u32 = 1;
    /// Request: let the vblank-end interrupt through [`WANTED`] times.
    pub const RUN: u32 = 2;
    /// Request: open the pad, and time the first pass, a steady one, and one after the [`TABLE`] was written.
    pub const TIME: u32 = 3;
    /// Request: write the [`TABLE`], wait while an emulator's own cheats raise [`PASSES`] by
    /// [`WANTED`], and read the table's words back into it.
    pub const WATCH: u32 = 4;
    /// Request: open the pad, and time a frame that polls, with system calls and without; an alarm's call;
    /// and a frame's calls with a vblank interrupt on.
    pub const TIME_POLLING: u32 = 5;
}

/// The game that rewrites code and data, in memory that PCSX2 puts behind its data cache.
pub mod overlay {
    /// Where it loads a routine in every frame.
    pub const CODE: u32 = 0x0030_0000;
    /// Where it keeps a number, and later loads the routine.
    pub const DATA: u32 = 0x0031_0400;
    /// From there to a byte that it keeps.
    pub const LIVES_OFFSET: u32 = 0x20;
    /// What a cheat holds in that byte.
    pub const LIVES: u32 = 9;
    /// What cheats hold at [`CODE`] and [`DATA`]: `li $2, 7`.
    pub const PATCH: u32 = 0x2402_0007;
    /// Frames in each of its trials.
    pub const ROUNDS: u32 = 80;
    /// Its vblanks so far.
    pub const VBLANKS: u32 = 0x2052_0000;
    /// The frames in which the routine was patched, the data held, and the data only in the cache; the
    /// frames until the routine that replaced the data was patched in memory, and those in which it was later
    /// on; and then 1.
    pub const RESULTS: u32 = VBLANKS + 4;
}

/// The game with pairs of alarms.
pub mod alarms {
    /// Its alarms that have fired.
    pub const FIRED: u32 = super::REPORTS + 0x600;
    /// The most scan lines by which one was late or early.
    pub const WORST_ERROR: u32 = FIRED + 4;
    /// The most frames in a row in which none fired.
    pub const LONGEST_SILENCE: u32 = FIRED + 8;
    /// The most that were pending at a vblank.
    pub const MOST_PENDING: u32 = FIRED + 12;
    /// Its alarms that have been set.
    pub const SET: u32 = FIRED + 16;
}

/// What the probe found out about the ROM.
pub mod probe {
    /// Non-zero once the findings are complete.
    pub const DONE: u32 = super::REPORTS + 0x100;
    /// Non-zero if [`LAUNCH_CARELESSLY`] is to hold interrupts back.
    pub const HOLDS_INTERRUPTS: u32 = DONE + 4;
    /// The program that it starts.
    pub const MENU_PATH: &str = "host:MENU.ELF";

    /// Request: read below 0x80000.
    pub const READ_LOW_MEMORY: u32 = 1;
    /// Request: make a call that the ROM does not know.
    pub const CALL_UNKNOWN: u32 = 2;
    /// Request: start again by `ExecPS2`.
    pub const EXEC: u32 = 3;
    /// Request: start again by `LoadExecPS2`.
    pub const LOAD_EXEC: u32 = 4;
    /// Request: examine calls, interrupts and alarms.
    pub const EXAMINE: u32 = 5;
    /// Request: use calls 0xFC to 0xFF.
    pub const LATER_ALARM_CALLS: u32 = 6;
    /// Request: unmask a line that has no handler.
    pub const UNMASK_WITHOUT_HANDLER: u32 = 7;
    /// Request: call `Exit`.
    pub const EXIT: u32 = 8;
    /// Request: start the menu by `ExecPS2`, with interrupts unmasked.
    pub const LAUNCH_CARELESSLY: u32 = 9;
}

/// The game with a hidden score.
pub mod score {
    /// What its screen shows, times [`SCRAMBLE`] so that no search finds it here.
    pub const SHOWN: u32 = super::REPORTS + 0x400;
    /// An odd number, so that it can be divided out by [`UNSCRAMBLE`].
    pub const SCRAMBLE: u32 = 0x9E37_79B1;
    /// The inverse of [`SCRAMBLE`].
    pub const UNSCRAMBLE: u32 = 0x0E8B_2F51;
    /// Request: gain [`PRIZE`] points.
    pub const WIN: u32 = 1;
    /// Request: lose [`PENALTY`] points.
    pub const LOSE: u32 = 2;
    /// The points for a win.
    pub const PRIZE: u32 = 75;
    /// The points that a loss costs.
    pub const PENALTY: u32 = 30;
    /// The instruction `li v0, PRIZE`.
    pub const PRIZE_CODE: u32 = 0x0010_0000;
}

#[path = "scene_mailbox.rs"]
pub mod scene;
