//! The disc drive.

use crate::IopError;
use crate::sif::Sif;
use ps2cheat_abi::iop::cdvd::*;

/// Readies the drive's driver, without waiting for a disc.
pub fn init(sif: &Sif) -> Result<(), IopError> {
    sif.bind(INIT_SERVICE)?.call(0, INIT_WITHOUT_WAITING)
}

/// What is in the drive, as one of the numbers in [`ps2cheat_abi::iop::cdvd`].
pub fn disc_type(sif: &Sif) -> Result<u32, IopError> {
    sif.bind(STATUS_SERVICE)?.call(GET_DISC_TYPE, ())
}

/// Whether the drive has settled on its disc.
pub fn is_ready(sif: &Sif) -> Result<bool, IopError> {
    let answer: u32 = sif.bind(READY_SERVICE)?.call(0, READY_WITHOUT_WAITING)?;
    Ok(answer != NOT_READY)
}
