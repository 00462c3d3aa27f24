//! The services of the IOP modules in every console's ROM.
#![expect(missing_docs, reason = "the fields follow ps2sdk's")]

/// LOADFILE, which starts modules and loads programs.
pub mod loadfile {
    use bytemuck::{Pod, Zeroable};

    pub const SERVICE: u32 = 0x8000_0006;
    pub const LOAD_MODULE: u32 = 0;
    pub const LOAD_ELF: u32 = 1;

    /// The reply is two words: a module's id and result, or a program's entry point and `$gp`.
    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct LoadRequest {
        pub argument_length: u32,
        pub unused: u32,
        pub path: [u8; 252],
        pub arguments: [u8; 252],
    }
}

/// FILEIO, which reaches every device that has a driver. Each reply is one signed word.
pub mod fileio {
    use bytemuck::{Pod, Zeroable};

    pub const SERVICE: u32 = 0x8000_0001;
    pub const OPEN: u32 = 0;
    pub const CLOSE: u32 = 1;
    pub const READ: u32 = 2;
    pub const WRITE: u32 = 3;
    pub const SEEK: u32 = 4;
    pub const REMOVE: u32 = 6;
    pub const MAKE_FOLDER: u32 = 7;
    pub const REMOVE_FOLDER: u32 = 8;
    pub const OPEN_FOLDER: u32 = 9;
    pub const CLOSE_FOLDER: u32 = 10;
    pub const READ_FOLDER: u32 = 11;

    pub const READ_ONLY: u32 = 1;
    /// Write only, create and truncate.
    pub const REPLACE: u32 = 0x602;
    pub const FROM_START: u32 = 0;
    pub const FROM_END: u32 = 2;

    /// What the drivers' errors are the negatives of.
    pub mod error {
        pub const NO_SUCH_FILE: i32 = 2;
        /// The USB driver of ps2sdk's BDM passes on FatFs's numbers for a missing file and folder.
        pub const NOT_ON_USB: core::ops::RangeInclusive<i32> = 4..=5;
        /// PCSX2's `host:` reports a missing file as a failure of the device.
        pub const NOT_ON_HOST: i32 = 5;
        /// No memory card, or no USB drive.
        pub const NO_CARD: i32 = 6;
        pub const NO_SUCH_DEVICE: i32 = 19;
        pub const NO_SPACE: i32 = 28;
        pub const UNFORMATTED: i32 = 47;
    }

    /// The IOP fetches what follows the head from `buffer` itself.
    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct Write {
        pub descriptor: u32,
        pub buffer: u32,
        pub size: u32,
        pub head_size: u32,
        pub head: [u8; 16],
    }

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct DirectoryRecord {
        pub mode: u32,
        pub details: [u32; 9],
        pub name: [u8; 256],
        pub private: u32,
    }

    impl DirectoryRecord {
        /// The ROM's drivers keep the kind in bits 3 to 5, and later ones in bits 12 and up.
        pub fn is_folder(&self) -> bool {
            match self.mode & 0x38 {
                0x20 => true,
                0x10 => false,
                _ => self.mode & 0xF000 == 0x1000,
            }
        }
    }

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct OpenRequest {
        pub flags: u32,
        pub path: [u8; 256],
    }

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct ReadRequest {
        pub descriptor: u32,
        pub buffer: u32,
        pub size: u32,
        pub edges: u32,
    }

    /// The ragged ends of a read, which DMA cannot put in place.
    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct Edges {
        pub sizes: [u32; 2],
        pub destinations: [u32; 2],
        pub bytes: [[u8; 16]; 2],
    }
}

/// CDVDFSV, the disc drive.
pub mod cdvd {
    pub const INIT_SERVICE: u32 = 0x8000_0592;
    pub const STATUS_SERVICE: u32 = 0x8000_0593;
    pub const INIT_WITHOUT_WAITING: u32 = 1;
    pub const GET_DISC_TYPE: u32 = 3;
    pub const READY_SERVICE: u32 = 0x8000_059A;
    /// The other mode never returns while there is no disc.
    pub const READY_WITHOUT_WAITING: u32 = 1;
    pub const NOT_READY: u32 = 6;

    pub const NO_DISC: u32 = 0;
    pub const DETECTING: core::ops::RangeInclusive<u32> = 1..=4;
    pub const PS1_DISC: core::ops::RangeInclusive<u32> = 0x10..=0x11;
    pub const PS2_DISC: core::ops::RangeInclusive<u32> = 0x12..=0x14;
}

/// The PADMAN of later ROMs and of ps2sdk, which a launcher may have left running.
pub mod later_pad {
    use bytemuck::{Pod, Zeroable};

    pub const SERVICE: u32 = 0x8000_0100;
    pub const OPEN: u32 = 0x01;
    pub const SET_MODE: u32 = 0x06;
    /// Closes every port too.
    pub const END: u32 = 0x0F;
    pub const INIT: u32 = 0x10;

    /// As [`crate::pad::Report`].
    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct DriverReport {
        pub data: [u8; 32],
        pub modes: [u32; 14],
        pub frame: u32,
        pub details: [u32; 5],
        pub state: u8,
        pub request_state: u8,
        pub rest: [u8; 14],
    }
}
