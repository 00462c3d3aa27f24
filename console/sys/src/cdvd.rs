//! The disc drive.

use crate::Error;
use crate::sif::Sif;
use ps2cheat_abi::iop::cdvd::{GET_DISC_TYPE, INIT_SERVICE, INIT_WITHOUT_WAITING, STATUS_SERVICE};

/// Readies the drive's driver, without waiting for a disc.
pub fn init(sif: &Sif) -> Result<(), Error> {
    sif.bind(INIT_SERVICE)?.call(0, INIT_WITHOUT_WAITING)
}

/// What is in the drive, as one of the numbers in [`ps2cheat_abi::iop::cdvd`].
pub fn disc_type(sif: &Sif) -> Result<u32, Error> {
    sif.bind(STATUS_SERVICE)?.call(GET_DISC_TYPE, ())
}
