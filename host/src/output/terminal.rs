//! Printing. Escape sequences and control characters are taken out, so a title cannot work the
//! terminal.

use anstream::StripStream;
use anyhow::Result;
use std::fmt;
use std::io::{self, BufWriter, Write};

/// Runs `print` on buffered standard output.
pub fn print(print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = Inert(BufWriter::new(StripStream::new(io::stdout().lock())));
    print(&mut out)?;
    Ok(out.flush()?)
}

/// Prints each of `lines` on a line of its own.
pub fn print_lines(lines: &[impl fmt::Display]) -> Result<()> {
    print(|out| {
        for line in lines {
            writeln!(out, "{line}")?;
        }
        Ok(())
    })
}

/// Buffered standard error.
pub fn messages() -> impl Write {
    Inert(BufWriter::with_capacity(64 << 10, StripStream::new(io::stderr().lock())))
}

/// Writes a line to standard error, if anything is still reading it.
pub fn tell(message: fmt::Arguments) {
    let _ = writeln!(messages(), "{message}");
}

/// Disarms the controls that [`StripStream`] lets through. Each write must be whole characters.
struct Inert<W>(W);

/// In UTF-8, U+0080 to U+00BF are this byte and then their own number.
const C1_LEAD: u8 = 0xC2;
const FORM_FEED: u8 = 0x0C;

impl<W: Write> Write for Inert<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut rest = bytes;
        while let Some(at) = memchr::memchr3(b'\r', FORM_FEED, C1_LEAD, rest) {
            self.0.write_all(&rest[..at])?;
            match rest[at..] {
                // Spelled like this, it still means the same within JSON.
                [C1_LEAD, control @ 0x80..=0x9F, ..] => {
                    write!(self.0, "\\u{control:04x}")?;
                    rest = &rest[1..];
                }
                [C1_LEAD, ..] => self.0.write_all(&[C1_LEAD])?,
                _ => self.0.write_all(b" ")?,
            }
            rest = &rest[at + 1..];
        }
        self.0.write_all(rest)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
