//! With `PS2SDK` set, this crate compiles only if `ps2cheat-abi` agrees with that SDK's headers.
//!
//! The SDK's libraries are n32 and cannot be linked with Rust, which is why we have our own copy
//! of these facts. Its headers do not give the pad's report layout or the RPC service numbers.
//!
//! Calls 0xFC to 0xFF must stay out of the check. They belong to a program's alarm patch and not to
//! the kernel, and the SDK's patch numbers them differently from the one in retail games.

#![no_std]

#[cfg(ps2sdk)]
#[allow(warnings, clippy::all, clippy::undocumented_unsafe_blocks)]
mod sdk {
    include!(concat!(env!("OUT_DIR"), "/sdk.rs"));
}

#[cfg(ps2sdk)]
mod checks;
