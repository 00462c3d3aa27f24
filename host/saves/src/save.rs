//! A save, apart from whatever holds it.

use super::{Damage, terminated};
use std::collections::HashSet;
use std::fmt;
use time::{Date, Month, UtcDateTime};

/// The most bytes that a save may take on a card. Every format reads and writes that many.
pub const LARGEST_SAVE: usize = 64 << 20;
/// The unit in which a card's room is counted.
pub(super) const CLUSTER: usize = 1024;
/// The size of the field for a name.
pub(super) const NAME_LENGTH: usize = 32;
/// Bits of a mode.
const IS_FILE: u16 = 0x0010;
const IS_FOLDER: u16 = 0x0020;
pub(super) const EXISTS: u16 = 0x8000;
/// The modes that the console gives.
pub(super) const USUAL_FILE: u16 = 0x8497;
pub(super) const USUAL_FOLDER: u16 = 0x8427;
/// The console's clock is in Japan's time, which is this many seconds ahead of UTC.
const JAPAN: i64 = 9 * 3600;

/// A folder of files, as a game writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameSave {
    /// The folder.
    pub folder: EntryDetails,
    /// Its files, in order.
    pub files: Vec<GameSaveFile>,
}

/// A file of a save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameSaveFile {
    /// What its folder says of it.
    pub details: EntryDetails,
    /// Its bytes.
    pub contents: Vec<u8>,
}

/// What a card keeps about a file or a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryDetails {
    /// Up to 32 bytes, in no known encoding.
    pub name: Vec<u8>,
    /// What it is, and what may be done with it.
    pub mode: u16,
    /// When it was made.
    pub created: Stamp,
    /// When it was last written.
    pub modified: Stamp,
}

/// A time as a card stores it: a zero, second, minute, hour, day, month and year. Some formats
/// leave it out, and it is then all zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(pub [u8; 8]);

impl Stamp {
    /// What a console's clock says this many `seconds` after 1970 began.
    pub fn at(seconds: i64) -> Self {
        Self::from_clock(seconds.saturating_add(JAPAN))
    }

    /// The time that a clock shows after counting `seconds` from 1970.
    pub(super) fn from_clock(seconds: i64) -> Self {
        let Ok(time) = UtcDateTime::from_unix_timestamp(seconds) else { return Self::default() };
        let [low, high] = (time.year() as u16).to_le_bytes();
        let month = time.month().into();
        Self([0, time.second(), time.minute(), time.hour(), time.day(), month, low, high])
    }

    /// The reverse of [`Self::from_clock`], unless it is no time.
    pub(super) fn clock(self) -> Option<i64> {
        let [_, second, minute, hour, day, month, low, high] = self.0;
        let year = u16::from_le_bytes([low, high]).into();
        let date = Date::from_calendar_date(year, Month::try_from(month).ok()?, day).ok()?;
        Some(date.with_hms(hour, minute, second).ok()?.as_utc().unix_timestamp())
    }
}

/// The day, or nothing if it is no time.
impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = self.clock().and_then(|clock| UtcDateTime::from_unix_timestamp(clock).ok());
        f.pad(&time.map(|time| time.date().to_string()).unwrap_or_default())
    }
}

impl EntryDetails {
    /// With the name in `field`, and no times.
    pub(super) fn new(field: &[u8], mode: u16) -> Self {
        let name = terminated(&field[..field.len().min(NAME_LENGTH)]).into();
        Self { name, mode, created: Stamp::default(), modified: Stamp::default() }
    }

    /// Its name as text that can be a part of a path.
    pub fn shown_name(&self) -> String {
        String::from_utf8_lossy(&self.name).replace(|c: char| c.is_control() || c == '/', "?")
    }

    pub(super) fn is_file(&self) -> bool {
        self.mode & (EXISTS | IS_FOLDER | IS_FILE) == EXISTS | IS_FILE
    }

    pub(super) fn is_folder(&self) -> bool {
        self.mode & (EXISTS | IS_FOLDER | IS_FILE) == EXISTS | IS_FOLDER
    }
}

impl GameSave {
    /// The kilobytes that it takes on a card.
    pub fn kilobytes(&self) -> usize {
        let files = self.files.iter().map(|file| file.contents.len().div_ceil(CLUSTER));
        // Two entries fill a cluster, and a folder also has `.` and `..`.
        files.sum::<usize>() + (self.files.len() + 2).div_ceil(2)
    }

    /// Makes it fit for a card: checks its size and names, and supplies modes and times that it lacks.
    pub fn complete(mut self, now: Stamp) -> Result<Self, Damage> {
        if self.kilobytes() * CLUSTER > LARGEST_SAVE {
            return Err(Damage::TooLarge);
        }
        let mut seen = HashSet::new();
        let files = self.files.iter_mut().map(|file| (&mut file.details, USUAL_FILE));
        for (details, usual) in files.chain([(&mut self.folder, USUAL_FOLDER)]) {
            let is_special = matches!(&details.name[..], b"" | b"." | b"..");
            let is_new = seen.insert((usual, details.name.clone()));
            if is_special || !is_new || details.name.contains(&b'/') {
                return Err(Damage::Name(String::from_utf8_lossy(&details.name).into()));
            }
            let sort = EXISTS | IS_FOLDER | IS_FILE;
            if details.mode & sort != usual & sort {
                details.mode = usual;
            }
            for stamp in [&mut details.created, &mut details.modified] {
                if stamp.clock().is_none() {
                    *stamp = now;
                }
            }
        }
        Ok(self)
    }
}
