//! Starting IOP modules.

use crate::sif::Sif;
use crate::{IopError, c_string};
use bytemuck::Zeroable;
use ps2cheat_abi::iop::loadfile::{LOAD_MODULE, LoadRequest, SERVICE};

/// Loads and starts a module, such as `rom0:PADMAN`.
pub fn load_module(sif: &Sif, path: &str) -> Result<(), IopError> {
    load(sif, LoadRequest { path: c_string(path)?, ..LoadRequest::zeroed() })
}

/// As [`load_module`], with one argument.
pub fn load_module_with(sif: &Sif, path: &str, argument: &str) -> Result<(), IopError> {
    let argument_length = argument.len() as u32 + 1;
    let arguments = c_string(argument)?;
    load(
        sif,
        LoadRequest { path: c_string(path)?, argument_length, arguments, ..LoadRequest::zeroed() },
    )
}

fn load(sif: &Sif, request: LoadRequest) -> Result<(), IopError> {
    let [id, _]: [u32; 2] = sif.bind(SERVICE)?.call(LOAD_MODULE, request)?;
    IopError::check(id).map(drop)
}
