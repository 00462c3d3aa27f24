//! A client for PINE, the socket by which PCSX2 lets other programs read and write PS2 memory.

mod batch;
mod locate;

pub use batch::{AccessSize, Batch};
pub use locate::DEFAULT_SLOT;

use batch::REPLY_HEAD;
use locate::{Endpoint, endpoints};
use std::env;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::time::Duration;
use thiserror::Error;

const SAVE_STATE: u8 = 0x9;
const TITLE: u8 = 0xB;
const SERIAL: u8 = 0xC;
const CHECKSUM: u8 = 0xD;
const STATUS: u8 = 0xF;
const TIMEOUT: Duration = Duration::from_secs(15);
/// No reply of PCSX2's is nearly this long.
const REPLY_LIMIT: usize = 1 << 20;

/// Why PCSX2 did not do something.
#[derive(Debug, Error)]
pub enum PineError {
    /// Nothing listens at any of these places.
    #[error(
        "PCSX2 does not answer at {0}. Start the game, with Enable ticked under \
         Settings > Advanced > PINE Settings (Tools > Show Advanced Settings shows that page)"
    )]
    Absent(String),
    /// PCSX2 took the request and sent no reply.
    #[error(
        "PCSX2 does not reply; it serves one program at a time, so stop any other that uses PINE"
    )]
    Busy,
    /// The connection failed.
    #[error("the connection to PCSX2 failed: {0}")]
    Connection(io::Error),
    /// PCSX2 answered with a failure.
    #[error("PCSX2 refused the request; is a game running?")]
    Refused,
}

impl From<io::Error> for PineError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => Self::Busy,
            _ => Self::Connection(error),
        }
    }
}

/// What the emulated console is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It runs.
    Running,
    /// The user has paused it. Its memory can be reached.
    Paused,
    /// It is off.
    Off,
}

/// What PCSX2 has booted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunningDisc {
    /// The disc's serial, such as `SLUS-20062`. It may be empty.
    pub serial: String,
    /// PCSX2's checksum of the disc's program, or of the ELF that was booted in its place.
    pub checksum: u32,
}

trait Stream: Read + Write + Send {}
impl<T: Read + Write + Send> Stream for T {}

/// A connection to PCSX2.
pub struct Pine(Box<dyn Stream>);

/// The kernel's uncached view of a RAM address, which is mapped whatever the game has done.
pub const fn direct(address: u32) -> u32 {
    0xA000_0000 | address & 0x01FF_FFFF
}

impl Pine {
    /// Connects to the PCSX2 on this computer whose settings name `slot`.
    pub fn connect(slot: u16) -> Result<Self, PineError> {
        let places = endpoints(env::consts::OS, slot, |name| env::var_os(name));
        let connection = places.iter().find_map(|place| match place {
            Endpoint::Socket(path) => Self::connect_socket(path).ok(),
            Endpoint::Tcp(address) => Self::connect_tcp(*address).ok(),
        });
        connection.ok_or_else(|| {
            PineError::Absent(
                places.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or "),
            )
        })
    }

    /// Connects to the Unix socket at `path`.
    pub fn connect_socket(path: &Path) -> Result<Self, PineError> {
        #[cfg(unix)]
        {
            let stream = std::os::unix::net::UnixStream::connect(path)?;
            stream.set_read_timeout(Some(TIMEOUT))?;
            stream.set_write_timeout(Some(TIMEOUT))?;
            Ok(Self(Box::new(stream)))
        }
        #[cfg(not(unix))]
        Err(PineError::Absent(path.display().to_string()))
    }

    /// Connects by TCP, as PCSX2 for Windows wants.
    pub fn connect_tcp(address: SocketAddr) -> Result<Self, PineError> {
        let stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.set_write_timeout(Some(TIMEOUT))?;
        Ok(Self(Box::new(stream)))
    }

    /// Whether the console runs.
    pub fn status(&mut self) -> Result<Status, PineError> {
        Ok(match self.ask(&[STATUS])?.first() {
            Some(0) => Status::Running,
            Some(1) => Status::Paused,
            _ => Status::Off,
        })
    }

    /// What the console has booted.
    pub fn game(&mut self) -> Result<RunningDisc, PineError> {
        let [serial, checksum] = self.texts([SERIAL, CHECKSUM])?;
        Ok(RunningDisc { serial, checksum: u32::from_str_radix(&checksum, 16).unwrap_or(0) })
    }

    /// The title that PCSX2 shows for the game.
    pub fn title(&mut self) -> Result<String, PineError> {
        let [title] = self.texts([TITLE])?;
        Ok(title)
    }

    /// Asks for a savestate in `slot`. PCSX2 writes it a little later.
    pub fn save_state(&mut self, slot: u8) -> Result<(), PineError> {
        self.ask(&[SAVE_STATE, slot]).map(drop)
    }

    /// Carries out `batch`, and returns what its reads found, one after the other.
    pub fn send(&mut self, batch: Batch) -> Result<Vec<u8>, PineError> {
        let mut replies = Vec::new();
        for mut message in batch.messages {
            self.exchange(&mut message, &mut replies)?;
        }
        Ok(replies)
    }

    /// Reads the word at each address.
    pub fn read_words(
        &mut self,
        addresses: impl IntoIterator<Item = u32>,
    ) -> Result<Vec<u32>, PineError> {
        let mut batch = Batch::default();
        for address in addresses {
            batch.read(address, AccessSize::Word);
        }
        Ok(self.send(batch)?.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
    }

    /// Writes each `[address, word]`, in order.
    pub fn write_words(&mut self, writes: &[[u32; 2]]) -> Result<(), PineError> {
        let mut batch = Batch::default();
        for &[address, word] in writes.iter() {
            batch.write(address, AccessSize::Word, word.into());
        }
        self.send(batch).map(drop)
    }

    /// Each text comes as its length, then its bytes and a zero.
    fn texts<const N: usize>(&mut self, opcodes: [u8; N]) -> Result<[String; N], PineError> {
        let reply = self.ask(&opcodes)?;
        let mut rest = &reply[..];
        Ok(opcodes.map(|_| {
            let text;
            (text, rest) = rest
                .split_first_chunk()
                .and_then(|(&length, tail)| {
                    tail.split_at_checked(u32::from_le_bytes(length) as usize)
                })
                .unwrap_or_default();
            String::from_utf8_lossy(text).trim_end_matches('\0').into()
        }))
    }

    fn ask(&mut self, commands: &[u8]) -> Result<Vec<u8>, PineError> {
        let mut reply = Vec::new();
        self.exchange(&mut [&[0; 4], commands].concat(), &mut reply)?;
        Ok(reply)
    }

    /// Fills in the length of `message`, sends it, and appends the reply to `replies`.
    ///
    /// PCSX2 drops whatever follows a message in the same read, so only one is ever under way.
    fn exchange(&mut self, message: &mut [u8], replies: &mut Vec<u8>) -> Result<(), PineError> {
        let length = message.len() as u32;
        message[..4].copy_from_slice(&length.to_le_bytes());
        self.0.write_all(message)?;
        let mut head = [0; REPLY_HEAD];
        self.0.read_exact(&mut head)?;
        let [length @ .., status] = head;
        let length = (u32::from_le_bytes(length) as usize).saturating_sub(REPLY_HEAD);
        if length > REPLY_LIMIT {
            return Err(io::Error::new(ErrorKind::InvalidData, "the reply is not PINE's").into());
        }
        let start = replies.len();
        replies.resize(start + length, 0);
        self.0.read_exact(&mut replies[start..])?;
        if status == 0 { Ok(()) } else { Err(PineError::Refused) }
    }
}
