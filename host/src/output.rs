//! The way out of the program, to the terminal and to files.
//!
//! Escape sequences and control characters are taken out, so a title cannot work the
//! terminal.

pub use ps2cheat_files::output::{protect_inputs, refuse_to_overwrite};

use anstream::StripStream;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use ps2cheat_files::{Cancelled, Observer, Tone};
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Mutex;

/// Shows what the libraries have to say on standard error.
pub struct Terminal;

/// The bar of the work that is going on.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

impl Observer for Terminal {
    fn tell(&self, tone: Tone, message: &str) {
        match tone {
            Tone::Report => eprintln!("{message}"),
            Tone::Note => eprintln!("note: {message}"),
            Tone::Warning => eprintln!("warning: {message}"),
        }
    }

    fn progress(&self, task: &str, done: usize, total: usize) -> Result<(), Cancelled> {
        let mut shown = BAR.lock().expect("drawing a bar does not panic");
        let bar = shown.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{msg} {bar:40} {percent}%");
            let bar = ProgressBar::new(total as u64).with_message(task.to_owned());
            bar.with_style(style.expect("the template is sound"))
        });
        bar.set_position(done as u64);
        if done == total {
            bar.finish_and_clear();
            *shown = None;
        }
        Ok(())
    }
}

/// Writes a result whole or not at all, as [`ps2cheat_files::output::write_whole`] says.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    Ok(ps2cheat_files::output::write_whole(path, bytes, &Terminal)?)
}

/// Runs `work`, which reads files and changes them, again whenever one has changed meanwhile.
pub fn until_fresh<T>(work: impl FnMut() -> Result<T>) -> Result<T> {
    let is_stale = |error: &anyhow::Error| {
        error.downcast_ref().is_some_and(ps2cheat_files::Error::is_stale)
            || error.downcast_ref().is_some_and(ps2cheat_stat::StatError::is_stale)
    };
    ps2cheat_files::output::until_fresh(work, is_stale)
}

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
