//! The controller in port 1.

use crate::Error;
use crate::dma::Shared;
use crate::idle::wait_for;
use crate::loadfile::load_module;
use crate::sif::{Service, Sif};
use bytemuck::Zeroable;
use ps2cheat_abi::iop::later_pad as later;
use ps2cheat_abi::pad::{Buttons, CLOSE, FUNCTION, OPEN, REQUEST_BUSY, Report, SERVICE, state};

/// Both halves of the larger kind of report.
static AREA: Shared<64> = Shared::new();
/// Where the later driver says which ports are open.
static PORTS: Shared<64> = Shared::new();

/// An open port. It is closed when dropped, or the IOP would go on writing into the next program.
pub struct Pad<'a> {
    sif: &'a Sif,
    service: Service<'a>,
    is_later: bool,
}

impl<'a> Pad<'a> {
    /// Opens the port, through the driver that is running or else through the ROM's.
    pub fn open(sif: &'a Sif) -> Result<Self, Error> {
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
        let pad = Self { sif, service, is_later };
        // The launcher may have left the port open.
        pad.start().or_else(|_| pad.paused(|| ()))?;
        // A driver reports at every vsync, even with nothing plugged in.
        wait_for(2, || Some(pad.newest()).filter(|&(frame, ..)| frame != 0))?;
        Ok(pad)
    }

    /// Whether the driver is of the later family, whose modules do not mix with the first.
    pub fn is_later(&self) -> bool {
        self.is_later
    }

    /// Does `work` while the IOP sends no reports.
    pub fn paused<T>(&self, work: impl FnOnce() -> T) -> Result<T, Error> {
        self.stop();
        let result = work();
        self.start().map(|()| result)
    }

    /// The buttons that are down, or `None` while no controller is ready.
    pub fn buttons(&self) -> Option<Buttons> {
        let (_, state, data) = self.newest();
        let down = !u16::from_le_bytes([data[2], data[3]]);
        matches!(state, state::STABLE | state::PLAIN).then(|| Buttons::from_bits_retain(down))
    }

    /// The frame count, state and data of the newer half.
    fn newest(&self) -> (u32, u8, [u8; 32]) {
        self.sif.attend();
        let [first, second] = match self.is_later {
            true => {
                AREA.read::<[later::Report; 2]>().map(|half| (half.frame, half.state, half.data))
            }
            false => AREA.read::<[Report; 2]>().map(|half| (half.frame, half.state, half.data)),
        };
        if second.0 > first.0 { second } else { first }
    }

    fn start(&self) -> Result<(), Error> {
        if self.is_later {
            self.request(later::INIT, PORTS.address())?;
        }
        let state = state::BUSY;
        let request_state = REQUEST_BUSY;
        let data = [0xFF; 32];
        match self.is_later {
            true => {
                AREA.write([later::Report { state, request_state, data, ..Zeroable::zeroed() }; 2])
            }
            false => AREA.write([Report { state, request_state, data, ..Report::zeroed() }; 2]),
        }
        self.request(if self.is_later { later::OPEN } else { OPEN }, AREA.address())
    }

    fn stop(&self) {
        // If this fails the port is not open or the IOP is not running, so nothing is written.
        // The later driver goes on reporting while its ports are closed, so it is ended.
        let _ = self.request(if self.is_later { later::END } else { CLOSE }, 1);
    }

    fn request(&self, command: u32, argument: u32) -> Result<(), Error> {
        let mut words = [0; 32];
        words[0] = command;
        words[4] = argument;
        let reply: [u32; 32] = self.service.call(FUNCTION, words)?;
        if reply[3] == 0 { Err(Error::Refused(0)) } else { Ok(()) }
    }
}

impl Drop for Pad<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}
