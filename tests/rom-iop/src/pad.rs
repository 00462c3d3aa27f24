//! PADMAN: polls the controller at each vsync, and reports into EE RAM.

use crate::hardware::{read, write};
use crate::rpc::RpcWords;
use crate::{devices, link};

const SIO2_QUEUE: u32 = 0x1F80_8200;
const SIO2_IN: u32 = 0x1F80_8260;
const SIO2_OUT: u32 = 0x1F80_8264;
const SIO2_CONTROL: u32 = 0x1F80_8268;

/// Frames for which a port that was just opened is not ready.
const WAKING: u32 = 10;

/// L3 and R3, in the first byte of the buttons.
const L3: u8 = 0b010;
const R3: u8 = 0b100;

/// What the controller reports.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ControllerMode {
    /// Every button, as PCSX2's own does. The other modes are chosen by a file.
    #[default]
    Analog,
    /// `pad.dualshock`: no L3 or R3 until a program asks for analog mode.
    DigitalAtFirst,
    /// `pad.digital`: never any.
    Digital,
}

/// How a pad library lays out each half of its area.
#[derive(Clone, Copy)]
pub struct PadHalfLayout {
    size: usize,
    frame: usize,
    state: usize,
    buttons: usize,
    /// The state of a pad that is ready.
    ready: u8,
    /// The same for a pad that has no modes.
    plain: u8,
}

pub const ROM_LIBPAD: PadHalfLayout =
    PadHalfLayout { size: 64, frame: 0, state: 4, buttons: 10, ready: 6, plain: 2 };
pub const LATER_LIBPAD: PadHalfLayout =
    PadHalfLayout { size: 128, frame: 88, state: 112, buttons: 2, ready: 6, plain: 2 };
pub const LIBPAD2: PadHalfLayout =
    PadHalfLayout { size: 128, frame: 124, state: 4, buttons: 28, ready: 1, plain: 1 };

#[derive(Default)]
pub struct Port {
    /// 0 or 1.
    number: u32,
    /// The halves of the EE's area, while the port is open.
    open: Option<([u32; 2], PadHalfLayout)>,
    frame: u32,
    mode: ControllerMode,
    /// Whether the later PADMAN was initialised, and so reports which ports are open.
    is_initialised: bool,
    /// `pad.troubled`: holding L3 has the IOP send a packet in each frame, and holding R3 stops the reports.
    is_troubled: bool,
    pub brings_packets: bool,
}

impl Port {
    pub fn opened(number: u32, halves: [u32; 2], layout: PadHalfLayout) -> Self {
        assert!(number < 2, "there is no port {number}");
        assert!(halves[0].is_multiple_of(64), "a pad's area is not aligned");
        let mut port = Self { number, ..Self::default() };
        port.open(halves, layout);
        port
    }

    /// Serves the ROM's PADMAN.
    pub fn serve(&mut self, words: &mut RpcWords) {
        assert!(words[1] == 0 && words[2] == 0, "only the first port is implemented");
        match words[0] {
            0x8000_0100 => self.open([words[4], words[4] + 64], ROM_LIBPAD),
            0x8000_0105 => self.set_mode(words),
            0x8000_010D => self.open = None,
            command => panic!("unknown PADMAN command {command:08X}"),
        }
        words[3] = 1;
    }

    /// Serves ps2sdk's PADMAN, which a launcher left initialised. It takes the ROM's commands too,
    /// but then still reports in the later layout.
    pub fn serve_later(&mut self, words: &mut RpcWords) {
        match words[0] {
            0x10 => *self = Self { is_initialised: true, ..Self::default() },
            1 if self.is_initialised => self.open([words[4], words[4] + 128], LATER_LIBPAD),
            0x8000_0100 => self.open([words[4], words[4] + 128], LATER_LIBPAD),
            0x06 if self.is_initialised => self.set_mode(words),
            0x0E | 0x8000_010D => self.open = None,
            0x0F => *self = Self::default(),
            command => panic!("the later PADMAN cannot take command {command:X} now"),
        }
        words[3] = 1;
    }

    pub fn is_reporting(&self) -> bool {
        self.open.is_some() || self.is_initialised
    }

    /// Whether the port is open, and one report short of being ready.
    pub fn is_about_to_wake(&self) -> bool {
        self.open.is_some() && self.frame == WAKING - 1
    }

    fn open(&mut self, halves: [u32; 2], layout: PadHalfLayout) {
        self.open = Some((halves, layout));
        self.frame = 0;
        self.is_troubled = devices::has_file(&["pad.troubled"]);
        if devices::has_file(&["pad.digital"]) {
            self.mode = ControllerMode::Digital;
        } else if devices::has_file(&["pad.dualshock"]) {
            self.mode = ControllerMode::DigitalAtFirst;
        }
    }

    fn set_mode(&mut self, words: &mut RpcWords) {
        let can_change = self.mode != ControllerMode::Digital && self.frame >= WAKING;
        if can_change {
            self.mode =
                if words[3] == 1 { ControllerMode::Analog } else { ControllerMode::DigitalAtFirst };
        }
        words[5] = can_change.into();
    }

    pub fn report(&mut self) {
        let Some((halves, layout)) = self.open else { return };
        self.frame += 1;
        let [_, _, answer, low, high] = poll(self.number);
        self.brings_packets = self.is_troubled && low & L3 == 0;
        if self.is_troubled && low & R3 == 0 {
            return;
        }
        let mut report = [0; 128];
        report[layout.frame..][..4].copy_from_slice(&self.frame.to_le_bytes());
        // Until the pad is ready, its buttons read as all pressed.
        report[layout.state] = match self.frame {
            _ if answer != 0x5A => 0,
            ..WAKING => 5,
            _ => {
                let (id, low) = match self.mode {
                    ControllerMode::Analog => (0x73, low),
                    _ => (0x41, low | L3 | R3),
                };
                report[layout.buttons - 1..][..3].copy_from_slice(&[id, low, high]);
                if self.mode == ControllerMode::Digital { layout.plain } else { layout.ready }
            }
        };
        link::send(halves[self.frame as usize % 2], &report[..layout.size]);
    }
}

fn poll(port: u32) -> [u8; 5] {
    const LENGTH: u32 = 5;
    write(SIO2_CONTROL, 0x3BC_u32);
    write(SIO2_QUEUE, port | 0x40 | LENGTH << 8 | LENGTH << 18);
    write(SIO2_QUEUE + 4, 0_u32);
    for byte in [0x01_u8, 0x42, 0, 0, 0] {
        write(SIO2_IN, byte);
    }
    write(SIO2_CONTROL, 0x3B1_u32);
    [(); 5].map(|()| read(SIO2_OUT))
}
