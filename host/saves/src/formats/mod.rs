//! The formats in which a single save is passed around.

mod cbs;
mod lzari;
mod max;
mod psu;
mod psv;
mod sharkport;

pub use psv::psv_file_name;

use super::{Damage, Details, Save, SaveFile};
use std::fmt;
use std::ops::Range;

/// The most that a packed save may unpack to: twice what a whole card of Sony's holds.
const UNPACKED_LIMIT: usize = 16 << 20;

/// A format of a single save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `.psu`, of the EMS adapter and uLaunchELF.
    Psu,
    /// `.max`, of Action Replay MAX.
    Max,
    /// `.cbs`, of CodeBreaker.
    CodeBreaker,
    /// `.sps` and `.xps`, of SharkPort and X-Port, which are one format.
    SharkPort,
    /// `.psv`, of the PlayStation 3.
    Psv,
}

const SUFFIXES: [(&str, Format); 6] = [
    ("psu", Format::Psu),
    ("max", Format::Max),
    ("cbs", Format::CodeBreaker),
    ("xps", Format::SharkPort),
    ("sps", Format::SharkPort),
    ("psv", Format::Psv),
];

/// What there is to know of a format.
trait Codec {
    fn recognises(&self, image: &[u8]) -> bool;

    fn open(&self, image: &[u8]) -> Result<Opened, Damage>;

    /// `image` with the body of `opened` for its own, and its sums right.
    fn close(&self, image: &[u8], opened: Opened) -> Result<Vec<u8>, Damage>;

    fn write(&self, save: &Save) -> Vec<u8>;

    /// Whether it has a sum that [`Self::open`] does not insist on.
    fn has_lenient_sum(&self) -> bool {
        false
    }
}

/// A save whose files lie as they are in `body`. That is all of the image, unless it is packed.
struct Opened {
    body: Vec<u8>,
    folder: Details,
    files: Vec<(Details, Range<usize>)>,
}

impl Opened {
    fn new(body: Vec<u8>, folder: Details) -> Self {
        Self { body, folder, files: Vec::new() }
    }

    /// Notes a file, and returns where it ends.
    fn add(&mut self, details: Details, start: usize, length: usize) -> Result<usize, Damage> {
        if details.is_folder() {
            return Err(Damage::Nested);
        }
        let end = start.checked_add(length).filter(|&end| end <= self.body.len());
        let end = end.ok_or(Damage::CutShort)?;
        self.files.push((details, start..end));
        Ok(end)
    }
}

impl Format {
    /// The format of files that end in `suffix`, which has no dot.
    pub fn with_suffix(suffix: &str) -> Option<Self> {
        let known = SUFFIXES.iter().find(|(known, _)| known.eq_ignore_ascii_case(suffix));
        known.map(|&(_, format)| format)
    }

    /// `save` in this format. It must be [complete](Save::complete).
    pub fn write(self, save: &Save) -> Vec<u8> {
        self.codec().write(save)
    }

    pub(super) fn of(image: &[u8]) -> Option<Self> {
        SUFFIXES.iter().map(|&(_, format)| format).find(|format| format.codec().recognises(image))
    }

    pub(super) fn read(self, image: &[u8]) -> Result<Save, Damage> {
        let Opened { body, folder, files } = self.codec().open(image)?;
        // Files that overlap could otherwise make a small image fill all memory.
        let total =
            files.iter().fold(0usize, |total, (_, place)| total.saturating_add(place.len()));
        if total > body.len() {
            return Err(Damage::Packing);
        }
        let file = |(details, place): (_, Range<usize>)| SaveFile {
            details,
            contents: body[place].into(),
        };
        Ok(Save { folder, files: files.into_iter().map(file).collect() })
    }

    pub(super) fn repack(self, image: &[u8], member: usize, new: &[u8]) -> Result<Vec<u8>, Damage> {
        let mut opened = self.codec().open(image)?;
        let (_, place) = opened.files[member].clone();
        opened.body[place].copy_from_slice(new);
        self.codec().close(image, opened)
    }

    pub(super) fn is_sealed(self, image: &[u8]) -> bool {
        let codec = self.codec();
        let resealed = || codec.close(image, codec.open(image)?);
        !codec.has_lenient_sum() || resealed().is_ok_and(|resealed| resealed == image)
    }

    fn codec(self) -> &'static dyn Codec {
        match self {
            Self::Psu => &psu::Psu,
            Self::Max => &max::Max,
            Self::CodeBreaker => &cbs::CodeBreaker,
            Self::SharkPort => &sharkport::SharkPort,
            Self::Psv => &psv::Psv,
        }
    }
}

/// Its suffixes.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = SUFFIXES.iter().filter(|(_, format)| format == self);
        f.write_str(&Vec::from_iter(own.map(|(suffix, _)| format!(".{suffix}"))).join(" or "))
    }
}
