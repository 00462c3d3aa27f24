//! A stand-in for PCSX2's PINE server, where PCSX2 has booted the menu for a disc that is not in its database.

use std::io::{self, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::thread;

/// The one number in its memory.
pub const SCORE: u64 = 70_000;
const SCORE_ADDRESS: u32 = 0x20_0000;

/// Listens in the runtime `folder` for as long as the tests run, and reports the menu's `checksum`.
pub fn serve(folder: &Path, checksum: String) -> io::Result<()> {
    let listener = UnixListener::bind(folder.join("pcsx2.sock"))?;
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            while answer(&mut client, &checksum).is_ok() {}
        }
    });
    Ok(())
}

fn answer(client: &mut UnixStream, checksum: &str) -> io::Result<()> {
    let mut length = [0; 4];
    client.read_exact(&mut length)?;
    let mut request = vec![0; u32::from_le_bytes(length) as usize - length.len()];
    client.read_exact(&mut request)?;
    let mut reply = Vec::new();
    let mut rest = &request[..];
    while let [opcode, after @ ..] = rest {
        if let (0..=3, [a, b, c, _, next @ ..]) = (opcode, after) {
            let is_score = u32::from_le_bytes([*a, *b, *c, 0]) == SCORE_ADDRESS;
            let value = if is_score { SCORE } else { 0 };
            reply.extend_from_slice(&value.to_le_bytes()[..1 << opcode]);
            rest = next;
        } else {
            let text = ["TEST-00001 [?]", "TEST-00001", checksum][usize::from(opcode - 0xB)];
            reply.extend((text.len() as u32).to_le_bytes().into_iter().chain(text.bytes()));
            rest = after;
        }
    }
    client.write_all(&[&(reply.len() as u32 + 5).to_le_bytes()[..], &[0], &reply].concat())
}
