//! Reading the first controller through the game's own pad library.
//!
//! The library tells the IOP where to put its reports. We see that request go by.

use crate::ram::GamePointer;
use ps2cheat_abi::pad::{self, Buttons};
use ps2cheat_abi::sif::{PACKET_ATTRIBUTES, command};
use ps2cheat_engine::Width;

/// Where a library keeps things in each half of its area.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct PadLayout {
    buttons: u8,
    frame: u8,
    state: u8,
    /// The states in which the buttons mean something, one bit each.
    ready: u8,
}

const LIBPAD_READY: u8 = 1 << pad::state::STABLE | 1 << pad::state::PLAIN;
const OLD_LIBPAD: PadLayout = PadLayout { buttons: 10, frame: 0, state: 4, ready: LIBPAD_READY };
const LIBPAD: PadLayout = PadLayout { buttons: 2, frame: 88, state: 112, ready: LIBPAD_READY };
const LIBPAD2: PadLayout = PadLayout { buttons: 28, frame: 124, state: 4, ready: 1 << 1 };

/// The command by which libpad 1.6 and later open a port.
const LIBPAD_OPEN: u32 = 1;
/// The functions by which libpad2 makes a socket, under dbcman 2 and 3. Their requests vary in size.
const LIBPAD2_OPEN: [u32; 2] = [0x8000_0901, 0x8000_1301];
/// The bit of such a request's first word that says that it names a port.
const NAMES_PORT: u32 = 2;
/// Reports that a later socket must send while the first is silent, before it takes that one's place.
const PATIENCE: u32 = 60;
/// Frames after which that is no longer looked for.
const LONGEST_WAIT: u32 = 600;

/// Where the IOP puts a pad's reports.
#[derive(Clone, Copy)]
struct PadArea {
    halves: [GamePointer; 2],
    layout: PadLayout,
    /// The frame count of the last report that was believed.
    frame: u32,
}

/// The game's pad areas. All zeros mean that none is known.
pub struct GamePads {
    /// How many of `areas` are known.
    count: u8,
    /// That of the first pad; and a later socket that names no port. That is the second pad's, unless the
    /// game has given the first up.
    areas: [PadArea; 2],
    /// Frames since that socket was made, and those in which it has reported.
    waited: u32,
    reports: u32,
}

impl GamePads {
    pub fn forget(&mut self) {
        self.count = 0;
    }

    /// Looks at the arguments of a `SifSetDma`. `Some` if they may have opened port 1.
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
        let function = packet.word(8);
        let (layout, port, halves) = if function == pad::FUNCTION && packet.word(9) == 128 {
            let (layout, size) = match request.word(0) {
                pad::OPEN => (OLD_LIBPAD, 64),
                LIBPAD_OPEN => (LIBPAD, 128),
                _ => return None,
            };
            (layout, Some(1), [request.word(4), request.word(4).wrapping_add(size)])
        } else if LIBPAD2_OPEN.contains(&function) && request.word(1) == 1 {
            let port = (request.word(0) & NAMES_PORT != 0).then_some(2);
            (LIBPAD2, port, [request.word(10), request.word(11)])
        } else {
            return None;
        };
        // The slot follows the port.
        let is_other_pad = port.is_some_and(|at| request.word(at) | request.word(at + 1) != 0);
        if is_other_pad || !halves[0].is_multiple_of(16) {
            return None;
        }
        let halves =
            [GamePointer::new(halves[0])?.uncached(), GamePointer::new(halves[1])?.uncached()];
        let area = PadArea { halves, layout, frame: 0 };
        if port.is_some() || self.count == 0 {
            self.areas[0] = area;
            self.count = 1;
        } else if self.count == 1 {
            self.areas[1] = area;
            self.count = 2;
            self.waited = 0;
            self.reports = 0;
            // Only a report from now on shows that the first is still in use.
            self.areas[0].buttons();
        }
        Some(())
    }

    /// Whether it has yet to find out which of two sockets is the first pad's.
    pub fn is_unsettled(&self) -> bool {
        self.count == 2
    }

    /// Gives that question a frame. The first socket ends it by reporting.
    pub fn settle(&mut self) {
        if self.is_unsettled() {
            self.waited += 1;
            self.reports += u32::from(self.areas[1].buttons().is_some());
            if self.reports == PATIENCE {
                self.areas[0].halves = self.areas[1].halves;
                self.areas[0].layout = LIBPAD2;
                self.count = 1;
            } else if self.waited == LONGEST_WAIT {
                self.count = 1;
            }
        }
    }

    /// The buttons that are down, if the IOP has sent a report since the last look.
    pub fn buttons(&mut self) -> Option<Buttons> {
        if self.count == 0 {
            return None;
        }
        let buttons = self.areas[0].buttons()?;
        self.count = 1;
        Some(buttons)
    }

    /// The address and present value of the buttons in both halves.
    pub fn watch(&self) -> Option<[[u32; 2]; 2]> {
        let PadArea { halves, layout, .. } = &self.areas[0];
        let offset = layout.buttons.into();
        (self.count != 0)
            .then(|| halves.map(|half| [half.at(offset), half.load(offset, Width::Half)]))
    }
}

impl PadArea {
    #[inline(never)]
    fn buttons(&mut self) -> Option<Buttons> {
        let PadLayout { buttons, frame, state, ready } = self.layout;
        let [a, b] = self.halves.map(|half| (half.load(frame.into(), Width::Word), half));
        let (newer, older) = if b.0 > a.0 { (b, a) } else { (a, b) };
        // Once the port is closed the memory may hold anything, but hardly two counts in step.
        let alive = newer.0 != self.frame && newer.0 - older.0 <= 2;
        let is_ready = u32::from(ready).unbounded_shr(newer.1.load(state.into(), Width::Byte)) & 1;
        self.frame = newer.0;
        let down = !newer.1.load(buttons.into(), Width::Half) as u16;
        (alive && is_ready != 0).then(|| Buttons::from_bits_retain(down))
    }
}
