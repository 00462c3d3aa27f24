//! What the harness asks of the game, and what the game reports. The harness compiles this file too.

/// The release of the libraries that the game is built with.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// Of 2000: no patch to the kernel and no helper thread. It clears the flag of a finished IOP
    /// reboot only after waiting for it.
    Early,
    /// 2.x: the alarm patch and the helper thread.
    Middle,
    /// 3.x: also the search for the table of system calls, two more patches, and a handler on timer 2.
    Late,
}

/// How the game waits for the next field.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiting {
    /// It polls the flag of vblank's start, with the interrupt masked.
    Polling,
    /// The same with vblank's end.
    PollingEnd,
    /// It has a vsync callback, and polls a word that it has given to `SetVSyncFlag`.
    Callback,
    /// It sleeps until its handler wakes it. That is first in the list, and ends it in every other field.
    GreedyHandler,
    /// It has the interrupt on only while it waits, and then works for most of a field.
    BriefInterrupt,
}

/// The video mode.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RetailVideo {
    /// 448 interlaced lines.
    Ntsc,
    /// 512 interlaced lines.
    Pal,
    /// 480 progressive lines.
    Progressive,
    /// 448 interlaced lines, by `SetGsCrt`'s mode 0, which means "as configured".
    Mode0,
    /// The same by mode 1.
    Mode1,
}

/// The pad library.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pads {
    /// libpad with the ROM's driver.
    OldLibpad,
    /// libpad with a driver from the disc.
    Libpad,
    /// libpad2, by function 0x80000901 with 0x400 bytes.
    Libpad2First,
    /// libpad2, by function 0x80001301 with 0x280 bytes.
    Libpad2Second,
    /// libpad2, by function 0x80001301 with 0x90 bytes.
    Libpad2Third,
}

/// How the two pads are opened.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ports {
    /// The first port, and then the second.
    InOrder,
    /// The second port, and then the first.
    Reversed,
    /// With libpad2, by sockets that name no port. The driver hands out the pads in order.
    Unnamed,
}

/// Yes or no, in a word.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum YesOrNo {
    No,
    Yes,
}

/// How the game behaves. All but the first two and the last three can change during play.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habits {
    /// Its libraries.
    pub generation: Generation,
    /// Whether it sets the video mode before it talks to the IOP.
    pub video_first: YesOrNo,
    /// Its video mode.
    pub video: RetailVideo,
    /// How it waits for a field.
    pub waiting: Waiting,
    /// 1, or 2 for 30 frames a second.
    pub fields_per_frame: u32,
    /// Whether a frame has a `FlushCache` before its DMA, and an RPC for sound.
    pub makes_calls: YesOrNo,
    /// The main thread's priority.
    pub priority: u32,
    /// Its pad library. A change reboots the IOP.
    pub pads: Pads,
    /// How it opens the pads. A change reboots the IOP.
    pub ports: Ports,
    /// Whether a thread at priority 0 sleeps on 60-line alarms without pause, while interrupts are
    /// off for 200 µs in every 4 ms.
    pub streams: YesOrNo,
    /// Whether it keeps an alarm of 30,000 lines pending.
    pub keeps_long_alarm: YesOrNo,
    /// Whether the DMA controller has a ring buffer set up for VIF1.
    pub uses_ring_buffer: YesOrNo,
    /// The word that stands for the car.
    pub car: u32,
    /// What the game writes there in every frame.
    pub own_car: u32,
    /// The word that stands for the money.
    pub money: u32,
}

/// What the harness can ask for. The game clears the request when it is done.
pub mod request {
    /// Take on the habits in the mailbox.
    pub const ADOPT: u32 = 1;
    /// Set the [`RetailCounts`](super::RetailCounts) to zero.
    pub const RESET_TALLY: u32 = 2;
    /// Start the second program by `LoadExecPS2`.
    pub const LOAD_EXEC: u32 = 3;
    /// Load the second program, and start it by `ExecPS2` with no arguments.
    pub const EXEC: u32 = 4;
    /// Start `host:CHEATS.ELF` by `LoadExecPS2`.
    pub const MENU: u32 = 5;
}

/// The car and the money at one moment.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct CarAndMoney {
    pub car: u32,
    pub money: u32,
}

/// What the game found as it started.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct StartUp {
    /// In its first constructor.
    pub at_constructors: CarAndMoney,
    /// Just before its first RPC.
    pub at_first_rpc: CarAndMoney,
    /// Just before its first `SetGsCrt`.
    pub at_video: CarAndMoney,
    /// Scan lines for which it waited for its first reboot of the IOP.
    pub reboot_lines: u32,
}

/// Counts since the game started, or since the harness reset them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RetailCounts {
    /// Frames.
    pub frames: u32,
    /// Frames that began with a car that is not the game's own.
    pub patched: u32,
    /// Frames before which the money rose by one. At 30 frames a second it may rise by two.
    pub paid_once: u32,
    /// Frames before which it stayed the same.
    pub unpaid: u32,
    /// Frames that began a field late, or more.
    pub late_frames: u32,
    /// Alarms that the game has set.
    pub alarms_set: u32,
    /// Those of its alarms that have fired.
    pub alarms_fired: u32,
    /// The most scan lines by which one was late.
    pub worst_lateness: u32,
    /// The most frames for which the streaming thread has slept, including a sleep that goes on.
    pub longest_sleep: u32,
}

/// What lies at the mailbox's address.
#[repr(C)]
pub struct Mailbox {
    /// The running program's load address plus [`PLAYING`], from its first frame on.
    pub playing: u32,
    /// One of [`request`], or zero.
    pub request: u32,
    /// Frames since the program started.
    pub frames: u32,
    /// The buttons that are down on the first pad.
    pub buttons: u32,
    /// Whether that pad is ready.
    pub has_pad: u32,
    /// What the latest frame began with.
    pub latest: CarAndMoney,
    /// The first of the frames in a row that have begun with that car.
    pub car_since: u32,
    /// What the program found as it started.
    pub start_up: StartUp,
    /// Its counts.
    pub tally: RetailCounts,
    /// The habits for [`request::ADOPT`].
    pub habits: Habits,
}

/// Tells [`Mailbox::playing`] from what an earlier program left there.
pub const PLAYING: u32 = 0x6A00_0000;
