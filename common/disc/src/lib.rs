//! What a disc is, and whether a list is for it. The console and the PC both decide that here.
//!
//! The console's drive serves files, so the menu uses the parts: [`boot_path`], [`Layout`],
//! [`Checksum`] and [`Fit::of`]. A PC has an image, and [`Disc::read`] puts the same parts together.
//!
//! ```
//! use ps2cheat_disc::{boot_path, serial_of};
//!
//! let path = boot_path(b"BOOT2 = cdrom0:\\SLUS_200.62;1\r\nVER = 1.00\r\n")?;
//! assert_eq!(serial_of(&path).unwrap().to_string(), "SLUS-20062");
//! # Ok::<(), ps2cheat_disc::NoBootPath>(())
//! ```

#![no_std]

extern crate alloc;
#[cfg(feature = "compressed")]
extern crate std;

mod checksum;
#[cfg(feature = "compressed")]
mod compressed;
mod cue_sheet;
mod fit;
mod image;
mod iso;
mod layout;
mod program;
mod read_at;
mod system_cnf;
pub mod usb_extreme;

pub use checksum::Checksum;
#[cfg(feature = "compressed")]
pub use compressed::UnpackedImage;
pub use cue_sheet::cue_sheet_file;
pub use fit::{Fit, Misfit, Observed, Proof, signatures, territory};
pub use image::{Disc, DiscError};
pub use iso::IsoError;
pub use layout::{ElfError, ElfSegment, Layout, physical};
pub use program::GameProgram;
pub use read_at::ReadAt;
pub use system_cnf::{NoBootPath, boot_path, file_name, folder_of, pcsx2_serial, serial_of};
