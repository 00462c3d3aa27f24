//! The hardware edge. It uses only the kernel calls and `rom0:` modules of a retail console.
//!
//! Programs built on it have one thread and no interrupt handlers, so everything here polls.

#![no_std]
#![feature(asm_experimental_arch)]

pub mod cdvd;
pub mod cpu;
mod dma;
pub mod file;
pub mod gs;
pub mod idle;
pub mod kernel;
pub mod loadfile;
mod opcodes;
pub mod pad;
pub mod register;
pub mod rom;
pub mod sif;
pub mod start;

/// Why the IOP did not do something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IopError {
    /// It did not answer in time.
    Silent,
    /// No module provides this service.
    NoService(u32),
    /// It answered with this error number.
    Refused(i32),
    /// A path does not fit its request.
    PathTooLong,
}

impl IopError {
    /// Splits the IOP's results, in which errors are negative.
    fn check(result: u32) -> Result<u32, Self> {
        if result.cast_signed() < 0 { Err(Self::Refused(result.cast_signed())) } else { Ok(result) }
    }
}

/// `text` padded with zeros, of which there is at least one.
pub fn c_string<const N: usize>(text: &str) -> Result<[u8; N], IopError> {
    let mut bytes = [0; N];
    bytes[..N - 1]
        .get_mut(..text.len())
        .ok_or(IopError::PathTooLong)?
        .copy_from_slice(text.as_bytes());
    Ok(bytes)
}
