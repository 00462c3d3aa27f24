//! PADMAN: polls the controller at each vsync, and reports into EE RAM.

use crate::hardware::{read, write};
use crate::link;
use crate::rpc::Words;

const SIO2_QUEUE: u32 = 0x1F80_8200;
const SIO2_IN: u32 = 0x1F80_8260;
const SIO2_OUT: u32 = 0x1F80_8264;
const SIO2_CONTROL: u32 = 0x1F80_8268;

/// Frames for which a port that was just opened is not ready.
const WAKING: u32 = 10;

#[derive(Default)]
pub struct Port {
    /// The EE's area, while the port is open.
    area: Option<u32>,
    frame: u32,
}

impl Port {
    pub fn serve(&mut self, words: &mut Words) {
        assert!(words[1] == 0 && words[2] == 0, "only the first port is implemented");
        match words[0] {
            0x8000_0100 => *self = Self { area: Some(words[4]), frame: 0 },
            0x8000_010D => self.area = None,
            command => panic!("unknown PADMAN command {command:08X}"),
        }
        words[3] = 1;
    }

    pub fn report(&mut self) {
        let Some(area) = self.area else { return };
        self.frame += 1;
        let [_, kind, ready, low, high] = poll();
        let state = match self.frame {
            _ if ready != 0x5A => 0,
            ..WAKING => 5,
            _ => 6,
        };
        let mut report = [0; 64];
        report[..4].copy_from_slice(&self.frame.to_le_bytes());
        report[4] = state;
        // Before the pad is ready its buttons are noise.
        if state == 6 {
            report[8..12].copy_from_slice(&[0, kind, low, high]);
        }
        link::send(area + 64 * (self.frame % 2), &report);
    }
}

fn poll() -> [u8; 5] {
    const LENGTH: u32 = 5;
    write(SIO2_CONTROL, 0x3BC_u32);
    write(SIO2_QUEUE, 0x40 | LENGTH << 8 | LENGTH << 18);
    write(SIO2_QUEUE + 4, 0_u32);
    [0x01_u8, 0x42, 0, 0, 0].into_iter().for_each(|byte| write(SIO2_IN, byte));
    write(SIO2_CONTROL, 0x3B1_u32);
    [(); 5].map(|()| read(SIO2_OUT))
}
