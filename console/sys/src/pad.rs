//! The controller in port 1.

use crate::IopError;
use crate::dma::UncachedBuffer;
use crate::idle::wait_for;
use crate::loadfile::load_module;
use crate::sif::{Service, Sif};
use bytemuck::Zeroable;
use core::cell::Cell;
use ps2cheat_abi::iop::later_pad as later;
use ps2cheat_abi::pad::*;

/// Both halves of the larger kind of report.
static AREA: UncachedBuffer<64> = UncachedBuffer::new();
/// Where the later driver says which ports are open.
static PORTS: UncachedBuffer<64> = UncachedBuffer::new();

/// How often a controller that stays digital is asked to be analog.
const ANALOG_REQUESTS: u32 = 5;

/// What the driver last said.
#[derive(Clone, Copy)]
struct PadReading {
    frame: u32,
    state: u8,
    data: [u8; 32],
}

impl PadReading {
    fn is_digital(&self) -> bool {
        self.data[1] >> 4 == DIGITAL_ID
    }
}

/// An open port. It is closed when dropped, or the IOP would go on writing into the next program.
pub struct Pad<'a> {
    sif: &'a Sif,
    service: Service<'a>,
    is_later: bool,
    /// Requests for analog mode since the port was opened or the controller was plugged in.
    analog_requests: Cell<u32>,
}

impl<'a> Pad<'a> {
    /// Opens the port, through the driver that is running or else through the ROM's.
    pub fn open(sif: &'a Sif) -> Result<Self, IopError> {
        // ps2sdk's driver has both services, but reports in the later way once that was asked for.
        let (service, is_later) = match (sif.find(later::SERVICE)?, sif.find(SERVICE)?) {
            (Some(service), _) => (service, true),
            (None, Some(service)) => (service, false),
            (None, None) => {
                load_module(sif, "rom0:SIO2MAN")?;
                load_module(sif, "rom0:PADMAN")?;
                (sif.bind(SERVICE)?, false)
            }
        };
        let pad = Self { sif, service, is_later, analog_requests: Cell::new(0) };
        // The launcher may have left the port open.
        pad.start().or_else(|_| pad.paused(|| ()))?;
        // A driver reports at every vsync, even with nothing plugged in.
        if let Err(error) = wait_for(1, || (pad.newest().frame != 0).then_some(())) {
            // The ROM's driver never runs again once it was ended, and would not answer a close.
            core::mem::forget(pad);
            return Err(error);
        }
        Ok(pad)
    }

    /// Whether the driver is of the later family, whose modules do not mix with the first.
    pub fn is_later(&self) -> bool {
        self.is_later
    }

    /// Does `work` while the IOP sends no reports.
    pub fn paused<T>(&self, work: impl FnOnce() -> T) -> Result<T, IopError> {
        self.stop();
        let result = work();
        self.start().map(|()| result)
    }

    /// The buttons that are down, or `None` while no controller is ready.
    pub fn buttons(&self) -> Option<Buttons> {
        let reading = self.newest();
        match reading.state {
            state::DISCONNECTED => self.analog_requests.set(0),
            state::STABLE if reading.is_digital() => self.ask_for_analog(reading.frame),
            _ => {}
        }
        let down = !u16::from_le_bytes([reading.data[2], reading.data[3]]);
        let is_ready = matches!(reading.state, state::STABLE | state::PLAIN);
        is_ready.then(|| Buttons::from_bits_retain(down))
    }

    /// Whether a controller is ready and in analog mode.
    pub fn is_analog(&self) -> bool {
        let reading = self.newest();
        reading.state == state::STABLE && !reading.is_digital()
    }

    /// A controller starts in digital mode, in which it has no L3 and no R3.
    fn ask_for_analog(&self, frame: u32) {
        /// The driver takes a few frames to show that it is at work on a request.
        const FRAMES_BETWEEN: u32 = 8;
        let requests = self.analog_requests.get();
        if requests < ANALOG_REQUESTS && frame.is_multiple_of(FRAMES_BETWEEN) {
            self.analog_requests.set(requests + 1);
            let command = if self.is_later { later::SET_MODE } else { SET_MODE };
            // The next reports tell whether it worked.
            let _ = self.call([command, 0, 0, ANALOG_MODE, LOCKED]);
        }
    }

    /// The newer half of the area.
    fn newest(&self) -> PadReading {
        self.sif.attend();
        let [first, second] = if self.is_later {
            let halves = AREA.read::<[later::DriverReport; 2]>();
            halves.map(|later::DriverReport { frame, state, data, .. }| PadReading {
                frame,
                state,
                data,
            })
        } else {
            let halves = AREA.read::<[Report; 2]>();
            halves.map(|Report { frame, state, data, .. }| PadReading { frame, state, data })
        };
        if second.frame > first.frame { second } else { first }
    }

    fn start(&self) -> Result<(), IopError> {
        self.analog_requests.set(0);
        if self.is_later {
            self.request(later::INIT, PORTS.address())?;
        }
        let state = state::BUSY;
        let request_state = REQUEST_BUSY;
        let data = [0xFF; 32];
        match self.is_later {
            true => AREA.write(
                [later::DriverReport { state, request_state, data, ..Zeroable::zeroed() }; 2],
            ),
            false => AREA.write([Report { state, request_state, data, ..Report::zeroed() }; 2]),
        }
        self.request(if self.is_later { later::OPEN } else { OPEN }, AREA.address())
    }

    fn stop(&self) {
        // If this fails the port is not open or the IOP is not running, so nothing is written.
        // The later driver goes on reporting while its ports are closed, so it is ended.
        let _ = self.request(if self.is_later { later::END } else { CLOSE }, 1);
    }

    fn request(&self, command: u32, argument: u32) -> Result<(), IopError> {
        let reply = self.call([command, 0, 0, 0, argument])?;
        if reply[3] == 0 { Err(IopError::Refused(0)) } else { Ok(()) }
    }

    /// Sends a command, a port, a slot and two arguments.
    fn call(&self, request: [u32; 5]) -> Result<[u32; 32], IopError> {
        let mut words = [0; 32];
        words[..request.len()].copy_from_slice(&request);
        self.sif.briskly(|| self.service.call(FUNCTION, words))
    }
}

impl Drop for Pad<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}
