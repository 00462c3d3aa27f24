//! The IOP as the game wants it: rebooted, with the disc, the pads and sound.

use super::alarms;
use crate::hardware::{AlignedBuffer, SharedCell, scan_line};
use crate::layout::WORLD_BYTES;
use crate::library::sif::{self, Client};
use crate::library::{disc, iop, pad};
use crate::mailbox::Habits;

static WORLD: AlignedBuffer<{ WORLD_BYTES as usize }> = AlignedBuffer::new();
static SOUND: Client = Client::new();
static SOUND_REQUEST: AlignedBuffer<64> = AlignedBuffer::new();
static HAS_SOUND: SharedCell<bool> = SharedCell::new(false);

/// Returns for how many scan lines it waited for the reboot.
pub fn restart(habits: &Habits) -> u32 {
    iop::begin_reboot("cdrom0:\\IOPRP.IMG;1");
    let mut waited = 0;
    let mut line = scan_line();
    while !iop::has_rebooted() {
        let before = core::mem::replace(&mut line, scan_line());
        waited += u32::from(line.wrapping_sub(before));
    }
    sif::start();
    disc::start();
    disc::wait_until_ready();
    iop::bind_loader();
    start_sound();
    read_world();
    pad::open(habits.pads, habits.ports);
    waited
}

fn start_sound() {
    const INIT: u32 = 0x8000;
    let modules = ["cdrom0:\\LIBSD.IRX;1", "cdrom0:\\SDRDRV.IRX;1"];
    HAS_SOUND.set(modules.into_iter().all(iop::load_module));
    if HAS_SOUND.get() {
        SOUND.bind(0x8000_0701);
        SOUND_REQUEST.fill(&[SOUND_REQUEST.address()]);
        SOUND.call(INIT, &SOUND_REQUEST, 64, 16);
    }
}

fn read_world() {
    disc::read_file("\\WORLD.DAT;1", &WORLD, alarms::sleep);
    let is_whole = (0..WORLD_BYTES / 4).all(|index| WORLD.word(index) == 4 * index);
    assert!(is_whole, "the world was not read whole");
}

/// A frame's RPC sets the volume. If the sound modules did not load, it asks after the disc.
pub fn make_frames_call() {
    const SET_PARAMETER: u32 = 0x8010;
    const MASTER_VOLUME: u32 = 0x0980;
    if HAS_SOUND.get() {
        SOUND_REQUEST.fill(&[SOUND_REQUEST.address(), MASTER_VOLUME, 0x3FFF]);
        SOUND.call(SET_PARAMETER, &SOUND_REQUEST, 64, 16);
    } else {
        disc::ask_for_kind();
    }
}
