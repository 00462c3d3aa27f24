//! The controller in port 1.

use crate::Error;
use crate::dma::Shared;
use crate::loadfile::load_module;
use crate::sif::{Service, Sif};
use bytemuck::Zeroable;
use ps2cheat_abi::pad::{Buttons, CLOSE, FUNCTION, OPEN, REQUEST_BUSY, Report, SERVICE, state};

/// Twice the size that the ROM's module fills, as ps2sdk has it.
static AREA: Shared<64> = Shared::new();

/// An open port. It is closed when dropped, or the IOP would go on writing into the next program.
pub struct Pad<'a>(Service<'a>);

impl<'a> Pad<'a> {
    /// Loads the ROM's controller modules and opens the port.
    pub fn open(sif: &'a Sif) -> Result<Self, Error> {
        load_module(sif, "rom0:SIO2MAN")?;
        load_module(sif, "rom0:PADMAN")?;
        let waiting = Report {
            state: state::BUSY,
            request_state: REQUEST_BUSY,
            data: [0xFF; 32],
            ..Report::zeroed()
        };
        AREA.write([waiting; 2]);
        let pad = Self(sif.bind(SERVICE)?);
        pad.request(OPEN, AREA.address())?;
        Ok(pad)
    }

    /// The buttons that are down, or `None` while no controller is ready.
    pub fn buttons(&self) -> Option<Buttons> {
        let [first, second]: [Report; 2] = AREA.read();
        let report = if second.frame > first.frame { second } else { first };
        let down = !u16::from_le_bytes([report.data[2], report.data[3]]);
        matches!(report.state, state::STABLE | state::PLAIN)
            .then(|| Buttons::from_bits_retain(down))
    }

    fn request(&self, command: u32, argument: u32) -> Result<(), Error> {
        let mut words = [0; 32];
        (words[0], words[4]) = (command, argument);
        let reply: [u32; 32] = self.0.call(FUNCTION, words)?;
        if reply[3] == 0 { Err(Error::Refused(0)) } else { Ok(()) }
    }
}

impl Drop for Pad<'_> {
    fn drop(&mut self) {
        // If this fails the IOP is not running, and so writes nothing either.
        let _ = self.request(CLOSE, 1);
    }
}
