//! Reading the first controller through the game's own pad library.
//!
//! The library tells the IOP where to put its reports. We see that request go by.

use crate::ram::GamePointer;
use ps2cheat_abi::pad::{self, Buttons};
use ps2cheat_abi::sif::{PACKET_ATTRIBUTES, command};
use ps2cheat_engine::Width;

/// Where a library keeps things in each half of its area.
#[derive(Clone, Copy)]
struct Layout {
    buttons: u8,
    frame: u8,
    state: u8,
    /// The states in which the buttons mean something, one bit each.
    ready: u8,
}

const LIBPAD_READY: u8 = 1 << pad::state::STABLE | 1 << pad::state::PLAIN;
const OLD_LIBPAD: Layout = Layout { buttons: 10, frame: 0, state: 4, ready: LIBPAD_READY };
const LIBPAD: Layout = Layout { buttons: 2, frame: 88, state: 112, ready: LIBPAD_READY };
const LIBPAD2: Layout = Layout { buttons: 28, frame: 124, state: 4, ready: 1 << 1 };

/// The command by which libpad 1.6 and later open a port.
const LIBPAD_OPEN: u32 = 1;
/// The functions and request sizes by which libpad2 makes a socket, under dbcman 2 and 3.
const LIBPAD2_OPEN: [(u32, u32); 2] = [(0x8000_0901, 0x400), (0x8000_1301, 0x90)];

/// The game's pad area. All zeros mean that none is known.
pub struct Pad {
    known: bool,
    halves: [GamePointer; 2],
    layout: Layout,
    /// The frame count of the last report that was believed.
    frame: u32,
}

impl Pad {
    pub fn forget(&mut self) {
        self.known = false;
    }

    /// Looks at the arguments of a `SifSetDma`. `Some` if they opened port 1.
    pub fn observe(&mut self, transfers: u32, count: u32) -> Option<()> {
        // A call is two transfers: its arguments, and then its packet.
        if count != 2 {
            return None;
        }
        let transfers = GamePointer::new(transfers)?;
        let packet = GamePointer::new(transfers.word(4))?.uncached();
        let request = GamePointer::new(transfers.word(0))?.uncached();
        if transfers.word(7) != PACKET_ATTRIBUTES || packet.word(2) != command::CALL {
            return None;
        }
        let call = (packet.word(8), packet.word(9));
        let (layout, port, halves) = if call == (pad::FUNCTION, 128) {
            let (layout, size) = match request.word(0) {
                pad::OPEN => (OLD_LIBPAD, 64),
                LIBPAD_OPEN => (LIBPAD, 128),
                _ => return None,
            };
            (layout, 1, [request.word(4), request.word(4).wrapping_add(size)])
        } else if LIBPAD2_OPEN.contains(&call) && request.word(1) == 1 {
            (LIBPAD2, 2, [request.word(10), request.word(11)])
        } else {
            return None;
        };
        if request.word(port) != 0 || request.word(port + 1) != 0 || !halves[0].is_multiple_of(16) {
            return None;
        }
        let halves =
            [GamePointer::new(halves[0])?.uncached(), GamePointer::new(halves[1])?.uncached()];
        *self = Self { known: true, halves, layout, frame: 0 };
        Some(())
    }

    /// The buttons that are down, if the IOP has sent a report since the last look.
    pub fn buttons(&mut self) -> Option<Buttons> {
        if !self.known {
            return None;
        }
        let Layout { buttons, frame, state, ready } = self.layout;
        let [a, b] = self.halves.map(|half| (half.load(frame.into(), Width::Word), half));
        let (newer, older) = if b.0 > a.0 { (b, a) } else { (a, b) };
        // Once the port is closed the memory may hold anything, but hardly two counts in step.
        let alive = newer.0 != self.frame && newer.0 - older.0 <= 2;
        let is_ready = u32::from(ready).unbounded_shr(newer.1.load(state.into(), Width::Byte)) & 1;
        self.frame = newer.0;
        let down = !newer.1.load(buttons.into(), Width::Half) as u16;
        (alive && is_ready != 0).then(|| Buttons::from_bits_retain(down))
    }

    /// The address and present value of the buttons in both halves.
    pub fn watch(&self) -> Option<[[u32; 2]; 2]> {
        let offset = self.layout.buttons.into();
        self.known
            .then(|| self.halves.map(|half| [half.at(offset), half.load(offset, Width::Half)]))
    }
}
