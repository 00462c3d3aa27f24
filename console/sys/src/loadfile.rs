//! Starting IOP modules.

use crate::sif::Sif;
use crate::{Error, c_string};
use bytemuck::Zeroable;
use ps2cheat_abi::iop::loadfile::{LOAD_MODULE, Load, SERVICE};

/// Loads and starts a module, such as `rom0:PADMAN`.
pub fn load_module(sif: &Sif, path: &str) -> Result<(), Error> {
    let request = Load { path: c_string(path)?, ..Load::zeroed() };
    let [id, _]: [u32; 2] = sif.bind(SERVICE)?.call(LOAD_MODULE, request)?;
    Error::check(id).map(drop)
}
