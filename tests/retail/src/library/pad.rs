//! The pad libraries. Once a pad is open, the IOP sends its reports by DMA, to two halves in turn.

use super::iop::load_module;
use super::sif::Client;
use crate::hardware::{AlignedBuffer, read, write, write_back};
use crate::mailbox::{Pads, Ports};

static SERVICE: Client = Client::new();
static SECOND_SERVICE: Client = Client::new();
static REQUEST: AlignedBuffer<0x400> = AlignedBuffer::new();
/// Where the driver says which pads are open.
static CONNECTIONS: AlignedBuffer<256> = AlignedBuffer::new();
/// By port.
static AREAS: [AlignedBuffer<256>; 2] = [const { AlignedBuffer::new() }; 2];

/// The size of each half, and offsets in it.
struct PadAreaLayout {
    size: u32,
    frame: u32,
    state: u32,
    buttons: u32,
    /// The states of a pad whose buttons can be read.
    ready: &'static [u8],
}

fn report_of(library: Pads) -> PadAreaLayout {
    match library {
        Pads::OldLibpad => {
            PadAreaLayout { size: 64, frame: 0, state: 4, buttons: 10, ready: &[2, 6] }
        }
        Pads::Libpad => {
            PadAreaLayout { size: 128, frame: 88, state: 112, buttons: 2, ready: &[2, 6] }
        }
        _ => PadAreaLayout { size: 128, frame: 124, state: 4, buttons: 28, ready: &[1] },
    }
}

/// Loads the library's modules, and opens both pads.
pub fn open(library: Pads, ports: Ports) {
    let modules = match library {
        Pads::OldLibpad => ["rom0:SIO2MAN", "rom0:PADMAN"],
        Pads::Libpad => ["cdrom0:\\SIO2MAN.IRX;1", "cdrom0:\\PADMAN.IRX;1"],
        _ => ["cdrom0:\\SIO2MAN.IRX;1", "cdrom0:\\DBCMAN.IRX;1"],
    };
    for module in modules {
        assert!(load_module(module), "{module} does not load");
    }
    for area in &AREAS {
        area.fill(&[]);
        let PadAreaLayout { size, buttons, .. } = report_of(library);
        for half in [0, size] {
            write(area.address() + half + buttons, u16::MAX);
        }
        write_back(area.address(), 256);
    }
    let order = if ports == Ports::Reversed { [1, 0] } else { [0, 1] };
    let is_named = ports != Ports::Unnamed;
    match library {
        Pads::OldLibpad => {
            SERVICE.bind(0x8000_010F);
            SECOND_SERVICE.bind(0x8000_011F);
            open_ports(0x8000_0100, order);
        }
        Pads::Libpad => {
            const VERSION: u32 = 0x12;
            const INIT: u32 = 0x10;
            SERVICE.bind(0x8000_0100);
            SECOND_SERVICE.bind(0x8000_0101);
            ask(1, 128, &[VERSION]);
            ask(1, 128, &[INIT, 0, 0, 0, CONNECTIONS.address()]);
            open_ports(1, order);
        }
        Pads::Libpad2First => make_sockets(0x8000_0900, 0x400, order, is_named),
        Pads::Libpad2Second => make_sockets(0x8000_1300, 0x280, order, is_named),
        Pads::Libpad2Third => make_sockets(0x8000_1300, 0x90, order, is_named),
    }
}

fn ask(function: u32, bytes: u32, words: &[u32]) {
    REQUEST.fill(words);
    SERVICE.call(function, &REQUEST, bytes, bytes);
}

fn open_ports(command: u32, order: [u32; 2]) {
    for port in order {
        ask(1, 128, &[command, port, 0, 0, AREAS[port as usize].address()]);
        assert!(REQUEST.word(3) == 1, "port {port} does not open");
    }
}

/// The functions of the service are numbered from its own number up.
fn make_sockets(service: u32, bytes: u32, order: [u32; 2], is_named: bool) {
    const CREATE: u32 = 1;
    const FIND_DRIVER: u32 = 3;
    const SET_CONNECTIONS: u32 = 4;
    const VERSION: u32 = 0x63;
    const PAD: u32 = 1;
    SERVICE.bind(service);
    ask(service + VERSION, bytes, &[]);
    ask(service + SET_CONNECTIONS, bytes, &[0, CONNECTIONS.address()]);
    for port in order {
        let area = AREAS[port as usize].address();
        let [options, port] = if is_named { [3, port] } else { [1, 0] };
        ask(service + CREATE, bytes, &[options, PAD, port, 0, 0, 0, 0, 0, 0, 0, area, area + 128]);
        let socket = REQUEST.word(9);
        assert!(socket.cast_signed() >= 0, "there is no socket for a pad");
        ask(service + FIND_DRIVER, bytes, &[socket]);
    }
}

/// The buttons that are down on the first pad, if it is ready.
pub fn buttons(library: Pads) -> Option<u16> {
    let report = report_of(library);
    let halves = [0, report.size].map(|offset| AREAS[0].uncached() + offset);
    let [first, second] = halves.map(|half| read::<u32>(half + report.frame));
    let latest = halves[usize::from(first < second)];
    let is_ready = report.ready.contains(&read(latest + report.state));
    is_ready.then(|| !read::<u16>(latest + report.buttons))
}
