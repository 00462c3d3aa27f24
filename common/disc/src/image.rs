//! A game as a PC has it: a disc's image, or just its program.

use crate::iso::Iso;
use crate::{ElfError, GameProgram, IsoError, NoBootPath, ReadAt};
use alloc::{string::String, vec, vec::Vec};
use core::convert::Infallible;
use ps2cheat_list::Serial;
use thiserror::Error;

/// The largest boot program, with its debugging sections.
const PROGRAM_LIMIT: u32 = 256 << 20;
const SYSTEM_CNF_LIMIT: u32 = 64 << 10;

/// Why a file is not a game. `E` is why it could not be read at all.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum DiscError<E> {
    #[error("{0}")]
    Read(E),
    #[error("{0}")]
    Image(IsoError<E>),
    #[error("it is an archive; unpack it to an ISO, or give its boot ELF")]
    Compressed,
    #[error("it is not a PS2 game: {0}")]
    NoSystemCnf(IsoError<E>),
    #[error("{0}")]
    NoBootPath(NoBootPath),
    #[error("it is too large for a PS2 program")]
    TooLarge,
    #[error("its program cannot be read: {0}")]
    Program(ElfError<Infallible>),
}

/// A game's disc, or just its program.
pub struct Disc {
    /// The boot program's path on the disc, or its file's name.
    pub boot_path: String,
    /// The serial that the boot program is named after.
    pub serial: Option<Serial>,
    /// The boot program.
    pub program: GameProgram,
}

impl Disc {
    /// Reads an ELF, or a DVD or CD image, from a file called `name`. Of an image it reads only the
    /// sectors that it needs.
    pub fn read<F: ReadAt>(file: &mut F, name: &str) -> Result<Self, DiscError<F::Error>> {
        let mut magic = [0; 4];
        file.read_at(0, &mut magic).map_err(DiscError::Read)?;
        match &magic {
            b"\x7FELF" => Self::new(name.into(), read_whole(file)?),
            [0x1F, 0x8B, ..] | [b'P', b'K', ..] | [b'7', b'z', ..] | b"Rar!" => {
                Err(DiscError::Compressed)
            }
            _ => Self::read_image(file),
        }
    }

    fn read_image<F: ReadAt>(image: &mut F) -> Result<Self, DiscError<F::Error>> {
        let mut iso = Iso::open(image).map_err(DiscError::Image)?;
        let system_cnf =
            iso.file("SYSTEM.CNF", SYSTEM_CNF_LIMIT).map_err(DiscError::NoSystemCnf)?;
        let boot_path = crate::boot_path(&system_cnf).map_err(DiscError::NoBootPath)?;
        let on_disc = boot_path.split_once(':').map_or(boot_path.as_str(), |(_, path)| path);
        let program = iso.file(on_disc, PROGRAM_LIMIT).map_err(DiscError::Image)?;
        Self::new(boot_path, program)
    }

    fn new<E>(boot_path: String, program: Vec<u8>) -> Result<Self, DiscError<E>> {
        let program = GameProgram::parse(program).map_err(DiscError::Program)?;
        Ok(Self { serial: crate::serial_of(&boot_path), boot_path, program })
    }
}

fn read_whole<F: ReadAt>(file: &mut F) -> Result<Vec<u8>, DiscError<F::Error>> {
    let size = file.size().map_err(DiscError::Read)?;
    if size > PROGRAM_LIMIT.into() {
        return Err(DiscError::TooLarge);
    }
    let mut bytes = vec![0; size as usize];
    let count = file.read_at(0, &mut bytes).map_err(DiscError::Read)?;
    bytes.truncate(count);
    Ok(bytes)
}
