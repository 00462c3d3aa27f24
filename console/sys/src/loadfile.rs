//! Starting IOP modules.

use crate::sif::Sif;
use crate::{Error, c_string};
use bytemuck::Zeroable;
use ps2cheat_abi::iop::loadfile::{LOAD_MODULE, Load, SERVICE};

/// Loads and starts a module, such as `rom0:PADMAN`.
pub fn load_module(sif: &Sif, path: &str) -> Result<(), Error> {
    load(sif, Load { path: c_string(path)?, ..Load::zeroed() })
}

/// As [`load_module`], with one argument.
pub fn load_module_with(sif: &Sif, path: &str, argument: &str) -> Result<(), Error> {
    let argument_length = argument.len() as u32 + 1;
    let arguments = c_string(argument)?;
    load(sif, Load { path: c_string(path)?, argument_length, arguments, ..Load::zeroed() })
}

fn load(sif: &Sif, request: Load) -> Result<(), Error> {
    let [id, _]: [u32; 2] = sif.bind(SERVICE)?.call(LOAD_MODULE, request)?;
    Error::check(id).map(drop)
}
