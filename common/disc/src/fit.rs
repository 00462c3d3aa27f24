//! Whether a list is for a disc.

use alloc::vec::Vec;
use ps2cheat_engine::Hook;
use ps2cheat_list::{Identity, Serial};
use thiserror::Error;

/// What was found on a disc, for one list. `None` is what nobody has looked for, or the disc lacks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Observed {
    /// The serial that its boot program is named after.
    pub serial: Option<Serial>,
    /// The checksum of that program.
    pub checksum: Option<u32>,
    /// Whether that program has the word of one of the list's master codes.
    pub has_master_code: Option<bool>,
}

/// Something in which a list agrees with a disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each is shown by its name")]
pub enum Proof {
    #[error("serial")]
    Serial,
    #[error("CRC")]
    Checksum,
    #[error("master code")]
    MasterCode,
}

/// Something in which a list differs from a disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants' comments cover their fields")]
pub enum Misfit {
    /// The serial of the `list` is not that of the `disc`.
    Serial { list: Serial, disc: Serial },
    /// The list's checksum is not that of the `disc`.
    Checksum { disc: u32 },
    /// None of its master codes is in the boot program. The first expects `word` at `address`.
    MasterCode { address: u32, word: u32 },
}

/// How a list compares with a disc.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fit {
    /// What shows that the list is for the disc.
    pub proofs: Vec<Proof>,
    /// What speaks against that, the most telling first.
    pub misfits: Vec<Misfit>,
}

impl Fit {
    /// Compares what `list` says of its disc with what was `found`.
    ///
    /// The checksum outranks the master code. A list with the right one is for this very program, so
    /// a master code that is not in the file lies in packed code or in the disc's next program.
    pub fn of(list: &Identity, found: Observed) -> Self {
        let mut fit = Self::default();
        match (list.serial, found.serial) {
            (Some(list), Some(disc)) if list == disc => fit.proofs.push(Proof::Serial),
            (Some(list), Some(disc)) => fit.misfits.push(Misfit::Serial { list, disc }),
            _ => {}
        }
        match (list.checksum, found.checksum) {
            (Some(list), Some(disc)) if list == disc => fit.proofs.push(Proof::Checksum),
            (Some(_), Some(disc)) => fit.misfits.push(Misfit::Checksum { disc }),
            _ => {}
        }
        match (found.has_master_code, signatures(&list.hooks).next()) {
            (Some(true), _) => fit.proofs.push(Proof::MasterCode),
            (Some(false), Some([address, word])) if !fit.proofs.contains(&Proof::Checksum) => {
                fit.misfits.push(Misfit::MasterCode { address, word });
            }
            _ => {}
        }
        fit
    }

    /// Whether something shows that the list is for the disc, and nothing speaks against it.
    pub fn is_proven(&self) -> bool {
        !self.proofs.is_empty() && self.misfits.is_empty()
    }
}

/// The address and the word of each master code that names both, and so can identify a program.
pub fn signatures(hooks: &[Hook]) -> impl Iterator<Item = [u32; 2]> {
    hooks.iter().filter_map(|hook| match *hook {
        Hook::Checked { address, word } => Some([address, word]),
        Hook::Unchecked { .. } => None,
    })
}

/// Where a disc was sold, which the third letter of its serial tells.
pub fn territory(serial: Serial) -> Option<&'static str> {
    match serial.symbols().as_bytes() {
        // Korea had ranges of Japan's serials before it had letters of its own.
        [b'S', b'L', b'P', b'M', b'6', b'7', b'5', ..]
        | [b'S', b'C', b'P', b'S', b'5', b'6', ..] => Some("Korea"),
        [_, _, b'U', ..] => Some("America"),
        [_, _, b'E', ..] => Some("Europe"),
        [_, _, b'P', ..] => Some("Japan"),
        [_, _, b'K', ..] => Some("Korea"),
        [_, _, b'A', ..] => Some("Asia"),
        _ => None,
    }
}
