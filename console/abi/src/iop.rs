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
    pub struct Load {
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
    pub const SEEK: u32 = 4;
    pub const READ_ONLY: u32 = 1;

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct Open {
        pub flags: u32,
        pub path: [u8; 256],
    }

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct Read {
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

    pub const NO_DISC: u32 = 0;
    pub const DETECTING: core::ops::RangeInclusive<u32> = 1..=4;
    pub const PS1_DISC: core::ops::RangeInclusive<u32> = 0x10..=0x11;
    pub const PS2_DISC: core::ops::RangeInclusive<u32> = 0x12..=0x14;
}
