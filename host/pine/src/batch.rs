//! Commands as they go over the wire.

/// PCSX2's buffers hold less than this of a message, and of a reply.
const MESSAGE_LIMIT: usize = 650_000;
const REPLY_LIMIT: usize = 450_000;
/// A message starts with its length, and a reply with its length and a status.
const MESSAGE_HEAD: usize = 4;
pub const REPLY_HEAD: usize = 5;

const READ: u8 = 0;
const WRITE: u8 = 4;

/// The size of an access. Its address must be a multiple of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessSize {
    /// 8 bits.
    Byte,
    /// 16 bits.
    Half,
    /// 32 bits.
    Word,
    /// 64 bits.
    Double,
}

impl AccessSize {
    /// Size in bytes.
    pub const fn bytes(self) -> usize {
        1 << self as usize
    }

    /// The largest access at `address` that is aligned and covers at most `length` bytes.
    fn fitting(address: u32, length: usize) -> Self {
        let fits =
            |size: &Self| size.bytes() <= length && (address as usize).is_multiple_of(size.bytes());
        [Self::Double, Self::Word, Self::Half].into_iter().find(fits).unwrap_or(Self::Byte)
    }
}

/// Reads and writes that PCSX2 carries out in order, in as few messages as its buffers allow.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// Each with room for its length at the front.
    pub(crate) messages: Vec<Vec<u8>>,
    /// What the last message's reads will return, in bytes.
    reply: usize,
}

impl Batch {
    /// Adds a read, whose little-endian result goes into the reply.
    #[inline]
    pub fn read(&mut self, address: u32, size: AccessSize) {
        self.command(READ + size as u8, address, size.bytes());
    }

    /// Adds a write of the low bits of `value`.
    #[inline]
    pub fn write(&mut self, address: u32, size: AccessSize, value: u64) {
        self.command(WRITE + size as u8, address, 0).extend(&value.to_le_bytes()[..size.bytes()]);
    }

    /// Adds reads of `length` bytes at any alignment.
    pub fn read_bytes(&mut self, mut address: u32, mut length: usize) {
        while length > 0 {
            let size = AccessSize::fitting(address, length);
            self.read(address, size);
            address = address.wrapping_add(size.bytes() as u32);
            length -= size.bytes();
        }
    }

    /// Adds writes of `bytes` at any alignment. An aligned value is written in one piece.
    pub fn write_bytes(&mut self, mut address: u32, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let size = AccessSize::fitting(address, bytes.len());
            let (piece, rest) = bytes.split_at(size.bytes());
            self.command(WRITE + size as u8, address, 0).extend(piece);
            address = address.wrapping_add(size.bytes() as u32);
            bytes = rest;
        }
    }

    /// Starts a command, in a message that has room for its value and its reply.
    #[inline]
    fn command(&mut self, opcode: u8, address: u32, reply: usize) -> &mut Vec<u8> {
        const LONGEST: usize = 1 + 4 + 8;
        let full = |message: &Vec<u8>| message.len() + LONGEST >= MESSAGE_LIMIT;
        if self.messages.last().is_none_or(full) || REPLY_HEAD + self.reply + reply >= REPLY_LIMIT {
            self.messages.push(vec![0; MESSAGE_HEAD]);
            self.reply = 0;
        }
        self.reply += reply;
        let message = self.messages.last_mut().expect("one was just added");
        let [a, b, c, d] = address.to_le_bytes();
        message.extend_from_slice(&[opcode, a, b, c, d]);
        message
    }
}
