//! The disc drive.

use super::sif::Client;
use super::start::generation;
use crate::hardware::{AlignedBuffer, spin, write, write_back};
use crate::mailbox::Generation;

const SECTOR: u32 = 2048;

static SETUP: Client = Client::new();
static READINESS: Client = Client::new();
static SEARCH: Client = Client::new();
static READS: Client = Client::new();
static STATUS: Client = Client::new();

static REQUEST: AlignedBuffer<0x140> = AlignedBuffer::new();
/// Where the IOP puts whether a file was found, the unaligned ends of a read, and its progress.
static IS_FOUND: AlignedBuffer<64> = AlignedBuffer::new();
static ENDS: AlignedBuffer<192> = AlignedBuffer::new();
static PROGRESS: AlignedBuffer<64> = AlignedBuffer::new();

/// Starts the driver. This is a game's first RPC.
pub fn start() {
    SETUP.bind(0x8000_0592);
    REQUEST.fill(&[0]);
    SETUP.call(0, &REQUEST, 4, 16);
}

/// Binds the other services, and waits until the disc can be read.
pub fn wait_until_ready() {
    const WITHOUT_WAITING: u32 = 1;
    const READY: u32 = 2;
    STATUS.bind(0x8000_0593);
    READS.bind(0x8000_0595);
    SEARCH.bind(0x8000_0597);
    READINESS.bind(0x8000_059A);
    loop {
        REQUEST.fill(&[WITHOUT_WAITING]);
        READINESS.call(0, &REQUEST, 4, 4);
        if REQUEST.word(0) == READY {
            return;
        }
        spin(4000);
    }
}

pub fn ask_for_kind() {
    STATUS.call(3, &REQUEST, 0, 4);
}

/// Fills `buffer` from the start of a file. From 2.x on, the wait is made of calls to `sleep`.
pub fn read_file<const BYTES: usize>(name: &str, buffer: &AlignedBuffer<BYTES>, sleep: fn()) {
    /// Try for ever, at the usual speed.
    const MODE: u32 = 1 << 8;
    REQUEST.fill(&[]);
    REQUEST.put_text(32, name);
    // As in libcdvd, the file's first sector and size come back into the request itself.
    write(REQUEST.address() + 0x120, REQUEST.address());
    SEARCH.call_into(0, &REQUEST, 0x124, &IS_FOUND, 4);
    assert!(IS_FOUND.word(0) != 0, "{name} is not on the disc");

    let sectors = BYTES as u32 / SECTOR;
    let first = REQUEST.word(0);
    REQUEST.fill(&[first, sectors, buffer.address(), MODE, ENDS.address(), PROGRESS.address()]);
    write_back(buffer.address(), BYTES as u32);
    READS.begin(1, &REQUEST, 24, 0);
    while READS.is_busy() {
        if generation() != Generation::Early {
            sleep();
        }
    }
}
