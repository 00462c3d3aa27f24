//! Writing results. What is printed loses any escape sequences, so a title cannot work the terminal.

use anstream::StripStream;
use anyhow::{Context, Result, ensure};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

/// Writes a file whole or not at all. A file that is replaced keeps its permissions and links. A pipe
/// or a device is written to, since replacing it would take it from every other program.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let old = fs::metadata(path).ok();
        match &old {
            Some(old) if !old.is_file() => return fs::write(path, bytes),
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            _ => {}
        }
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(&target)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails if `output` is the file `input`.
pub fn refuse_to_overwrite(input: &Path, output: &Path) -> Result<()> {
    let [one, other] = [input, output].map(|path| fs::canonicalize(path).ok());
    ensure!(
        one.is_none() || one != other,
        "{} is the input; name another file to write",
        input.display()
    );
    Ok(())
}

/// Fails if writing `output` would destroy an input. A blob or an ELF in an input folder is
/// taken for an earlier result.
pub fn protect_inputs(inputs: &[PathBuf], output: &Path) -> Result<()> {
    let Some(target) = fs::canonicalize(output).ok().filter(|target| target.is_file()) else {
        return Ok(());
    };
    let mut head = [0; 8];
    let is_read = fs::File::open(&target).and_then(|mut file| file.read_exact(&mut head)).is_ok();
    let is_result = is_read && (ps2cheat_blob::is_blob(&head) || head.starts_with(b"\x7FELF"));
    let mut inputs = inputs.iter().filter_map(|input| fs::canonicalize(input).ok());
    ensure!(
        !inputs.any(|input| input == target || target.starts_with(input) && !is_result),
        "{} is also an input; choose another output file",
        output.display()
    );
    Ok(())
}

/// Runs `print` on buffered standard output.
pub fn print(print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(StripStream::new(io::stdout().lock()));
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
    BufWriter::with_capacity(64 << 10, StripStream::new(io::stderr().lock()))
}

/// Writes a line to standard error, if anything is still reading it.
pub fn tell(message: fmt::Arguments) {
    let _ = writeln!(messages(), "{message}");
}
