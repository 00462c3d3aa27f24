//! The codes of cheat devices as raw codes, the same on the console and on a PC.
//!
//! Most ciphers keep the look of raw codes and have no checksum, so [`decide()`] reads a list in every
//! [`Scheme`] and weighs what comes out. Action Replay MAX has an alphabet of its own, and [`max`] needs
//! no guess.
//!
//! ```
//! use ps2cheat_cipher::{Verdict, decide};
//! use ps2cheat_engine::Line;
//!
//! let printed = vec![Line::new(0x1CA7_8338, 0x144F_25CC)];
//! let [Verdict::Read(reading)] = &decide(&[printed], None)[..] else { panic!() };
//! assert_eq!(reading.scheme.device(), "Action Replay 1");
//! assert_eq!(reading.raw_lines()[0].to_string(), "20300010 000F423F");
//! ```

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod action_replay;
mod codebreaker;
mod decide;
mod dialect;
#[cfg(feature = "encipher")]
pub mod encipher;
mod evidence;
mod gameshark;
pub mod max;
mod scheme;

pub use codebreaker::{CODEBREAKER_KEY_LINE, encrypt_for_codebreaker};
pub use decide::{Verdict, decide};
pub use evidence::{is_in_range, plausibility};
pub use scheme::{Reading, Scheme};
