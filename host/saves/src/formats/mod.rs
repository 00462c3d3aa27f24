//! The formats in which a single save is passed around.

mod cbs;
mod lzari;
mod max;
mod psu;
mod psv;
mod sharkport;

pub use psv::psv_file_name;

use super::{Damage, EntryDetails, GameSave, GameSaveFile};
use std::fmt;
use std::ops::Range;

/// A format of a single save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveFormat {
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

const SUFFIXES: [(&str, SaveFormat); 6] = [
    ("psu", SaveFormat::Psu),
    ("max", SaveFormat::Max),
    ("cbs", SaveFormat::CodeBreaker),
    ("xps", SaveFormat::SharkPort),
    ("sps", SaveFormat::SharkPort),
    ("psv", SaveFormat::Psv),
];

/// What there is to know of a format.
trait Codec {
    fn recognises(&self, image: &[u8]) -> bool;

    fn open(&self, image: &[u8]) -> Result<OpenedSave, Damage>;

    /// `image` with the body of `opened` for its own, and its sums right.
    fn close(&self, image: &[u8], opened: OpenedSave) -> Result<Vec<u8>, Damage>;

    fn write(&self, save: &GameSave) -> Vec<u8>;

    /// Whether it has a sum that [`Self::open`] does not insist on.
    fn has_lenient_sum(&self) -> bool {
        false
    }
}

/// A save whose files lie as they are in `body`. That is all of the image, unless it is packed.
struct OpenedSave {
    body: Vec<u8>,
    folder: EntryDetails,
    files: Vec<(EntryDetails, Range<usize>)>,
}

impl OpenedSave {
    fn new(body: Vec<u8>, folder: EntryDetails) -> Self {
        Self { body, folder, files: Vec::new() }
    }

    /// Notes a file, and returns where it ends.
    fn add(&mut self, details: EntryDetails, start: usize, length: usize) -> Result<usize, Damage> {
        if details.is_folder() {
            return Err(Damage::Nested);
        }
        let end = start.checked_add(length).filter(|&end| end <= self.body.len());
        let end = end.ok_or(Damage::CutShort)?;
        self.files.push((details, start..end));
        Ok(end)
    }
}

impl SaveFormat {
    /// The format of files that end in `suffix`, which has no dot.
    pub fn with_suffix(suffix: &str) -> Option<Self> {
        let known = SUFFIXES.iter().find(|(known, _)| known.eq_ignore_ascii_case(suffix));
        known.map(|&(_, format)| format)
    }

    /// `save` in this format. It must be [complete](GameSave::complete).
    pub fn write(self, save: &GameSave) -> Vec<u8> {
        self.codec().write(save)
    }

    pub(super) fn of(image: &[u8]) -> Option<Self> {
        SUFFIXES.iter().map(|&(_, format)| format).find(|format| format.codec().recognises(image))
    }

    pub(super) fn read(self, image: &[u8]) -> Result<GameSave, Damage> {
        let OpenedSave { body, folder, files } = self.codec().open(image)?;
        // Files that overlap could otherwise make a small image fill all memory.
        let total =
            files.iter().fold(0usize, |total, (_, place)| total.saturating_add(place.len()));
        if total > body.len() {
            return Err(Damage::Packing);
        }
        let file = |(details, place): (_, Range<usize>)| GameSaveFile {
            details,
            contents: body[place].into(),
        };
        Ok(GameSave { folder, files: files.into_iter().map(file).collect() })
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
impl fmt::Display for SaveFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = SUFFIXES.iter().filter(|(_, format)| format == self);
        f.write_str(&Vec::from_iter(own.map(|(suffix, _)| format!(".{suffix}"))).join(" or "))
    }
}
