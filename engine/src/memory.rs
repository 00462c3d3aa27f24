//! What the engine reads and writes, and where it may.

use core::ops::Range;

/// Bytes of main memory in a retail PS2.
pub const RAM_SIZE: u32 = 0x0200_0000;
/// The only addresses that a code may touch. Below lie the kernel and the engine itself.
pub const WRITABLE: Range<u32> = 0x0008_2000..RAM_SIZE;
/// Memory below games, where cheats park routines and loaders such as OPL live.
pub const LOW_MEMORY: Range<u32> = WRITABLE.start..0x0010_0000;

/// The size of an access. Its address is always a multiple of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    /// 8 bits.
    Byte,
    /// 16 bits.
    Half,
    /// 32 bits.
    Word,
}

impl Width {
    /// Whether `value` loses nothing at this width, as a signed number or an unsigned one.
    pub const fn holds(self, value: u32) -> bool {
        value <= self.mask() || !value <= self.mask() >> 1
    }

    /// The width that codes number `n`: 0 is a byte, 1 a halfword, anything else a word.
    pub const fn numbered(n: u32) -> Self {
        match n {
            0 => Self::Byte,
            1 => Self::Half,
            _ => Self::Word,
        }
    }

    /// Size in bytes.
    pub const fn bytes(self) -> u32 {
        1 << self as u32
    }

    /// The largest value of this width.
    pub const fn mask(self) -> u32 {
        match self {
            Self::Byte => 0xFF,
            Self::Half => 0xFFFF,
            Self::Word => u32::MAX,
        }
    }
}

/// Little-endian PS2 memory.
///
/// The engine passes only aligned addresses within [`WRITABLE`], and stores what differs or has
/// been stored without cache upkeep.
pub trait Memory {
    /// Whether loops over it are worth compiling once for each width.
    const NEEDS_SPEED: bool = true;

    /// Reads a value, zero-extended.
    fn load(&mut self, address: u32, width: Width) -> u32;

    /// Writes the low bits of `value`, and makes the change visible to instruction fetch.
    ///
    /// A code for a byte or a halfword may come as the whole word that was just loaded, with only
    /// its own bytes changed.
    fn store(&mut self, address: u32, width: Width, value: u32);

    /// How many leading `[address, value]` pairs are in place already.
    ///
    /// This is the engine's inner loop. It may itself make a store whose word in `marks` has its top bit
    /// set, and need not make that visible to instruction fetch.
    #[inline]
    fn settle(&mut self, width: Width, stores: &[[u32; 2]], _marks: &[u32]) -> usize {
        stores.iter().take_while(|&&[address, value]| self.load(address, width) == value).count()
    }
}

/// A whole copy of main memory, such as a RAM dump.
pub struct RamImage<'a>(&'a mut [u8]);

impl<'a> RamImage<'a> {
    /// Wraps `bytes` if there are exactly [`RAM_SIZE`] of them.
    pub fn new(bytes: &'a mut [u8]) -> Option<Self> {
        (bytes.len() == RAM_SIZE as usize).then_some(Self(bytes))
    }

    fn at(&mut self, address: u32, width: Width) -> &mut [u8] {
        &mut self.0[address as usize..][..width.bytes() as usize]
    }
}

impl Memory for RamImage<'_> {
    fn load(&mut self, address: u32, width: Width) -> u32 {
        let bytes = self.at(address, width).iter().rev();
        bytes.fold(0, |value, &byte| value << 8 | u32::from(byte))
    }

    fn store(&mut self, address: u32, width: Width, value: u32) {
        let bytes = &value.to_le_bytes()[..width.bytes() as usize];
        self.at(address, width).copy_from_slice(bytes);
    }
}
