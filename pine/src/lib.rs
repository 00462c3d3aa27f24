//! A client for PINE, the socket by which PCSX2 lets other programs read and write PS2 memory.

use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;
use thiserror::Error;

const READ_WORD: u8 = 2;
const WRITE_WORD: u8 = 6;
/// Commands in one message, which keeps it and its reply within PCSX2's buffers.
const BATCH: usize = 40_000;
const TIMEOUT: Duration = Duration::from_secs(30);

/// Why PCSX2 did not do something.
#[derive(Debug, Error)]
pub enum Error {
    /// The connection failed.
    #[error("the connection to PCSX2 failed: {0}")]
    Connection(#[from] io::Error),
    /// PCSX2 answered with a failure.
    #[error("PCSX2 refused the request; is a game running?")]
    Refused,
}

trait Stream: Read + Write + Send {}
impl<T: Read + Write + Send> Stream for T {}

/// A connection to PCSX2.
pub struct Pine(Box<dyn Stream>);

impl Pine {
    /// Connects to the Unix socket at `path`.
    #[cfg(unix)]
    pub fn connect_socket(path: &Path) -> Result<Self, Error> {
        let stream = std::os::unix::net::UnixStream::connect(path)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        Ok(Self(Box::new(stream)))
    }

    /// Reads the word at each address.
    pub fn read_words(
        &mut self,
        addresses: impl IntoIterator<Item = u32>,
    ) -> Result<Vec<u32>, Error> {
        let commands: Vec<_> = addresses.into_iter().map(|address| [address]).collect();
        let bytes = self.each(READ_WORD, &commands)?;
        Ok(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
    }

    /// Writes each `[address, word]`, in order.
    pub fn write_words(&mut self, writes: &[[u32; 2]]) -> Result<(), Error> {
        self.each(WRITE_WORD, writes).map(drop)
    }

    /// Sends one `opcode` for each set of arguments, and joins the results.
    fn each<const N: usize>(
        &mut self,
        opcode: u8,
        commands: &[[u32; N]],
    ) -> Result<Vec<u8>, Error> {
        let mut results = Vec::new();
        for batch in commands.chunks(BATCH) {
            let mut message = Vec::with_capacity(batch.len() * (1 + 4 * N));
            for arguments in batch {
                message.push(opcode);
                message.extend(arguments.iter().flat_map(|word| word.to_le_bytes()));
            }
            results.extend(self.exchange(&message)?);
        }
        Ok(results)
    }

    /// A message and its reply each start with their own length, and the reply then with a status.
    fn exchange(&mut self, message: &[u8]) -> Result<Vec<u8>, Error> {
        self.0.write_all(&[&(message.len() as u32 + 4).to_le_bytes(), message].concat())?;
        let mut head = [0; 5];
        self.0.read_exact(&mut head)?;
        let [length @ .., status] = head;
        let mut reply = vec![0; (u32::from_le_bytes(length) as usize).saturating_sub(head.len())];
        self.0.read_exact(&mut reply)?;
        if status == 0 { Ok(reply) } else { Err(Error::Refused) }
    }
}
