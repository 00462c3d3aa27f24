//! The bytes of a save file. `docs/internals/saved-choices.md` describes them.

use super::preset::UNKNOWN_PRESET;
use super::{
    Link, ListKey, MenuSettings, Print, Profile, Saved, SavedChoice, SavedPick, SavedSource, Start,
    Trust, TypedCode,
};
use crate::{ForAll, PlayedOn};
use alloc::{string::String, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::Mode;
use ps2cheat_engine::Line;
use ps2cheat_list::{PatchKind, Serial};

const MAGIC: [u8; 8] = *b"PS2CSAVE";
const VERSION: u32 = 3;

/// What a file turns out to hold.
pub enum SavedFile {
    /// It can be used.
    Whole {
        /// Of several files, the latest has the highest.
        generation: u32,
        /// What is in it.
        saved: Saved,
    },
    /// A later release wrote it.
    Newer,
    /// Its write was cut short, or it has changed since.
    Damaged,
}

/// The file that holds `saved`.
pub fn encode(generation: u32, saved: &Saved) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    VERSION.put(&mut bytes);
    generation.put(&mut bytes);
    saved.put(&mut bytes);
    crc32fast::hash(&bytes).put(&mut bytes);
    bytes
}

/// Reads a file of any version.
pub fn decode(bytes: &[u8]) -> SavedFile {
    checked_contents(bytes).unwrap_or(SavedFile::Damaged)
}

fn checked_contents(bytes: &[u8]) -> Option<SavedFile> {
    let (body, sum) = bytes.split_last_chunk()?;
    if crc32fast::hash(body) != u32::from_le_bytes(*sum) {
        return None;
    }
    let mut reader = FileReader { rest: body.strip_prefix(&MAGIC)?, version: VERSION };
    reader.version = u32::take(&mut reader)?;
    let generation = u32::take(&mut reader)?;
    if !(1..=VERSION).contains(&reader.version) {
        return Some(SavedFile::Newer);
    }
    let mut saved = Saved::take(&mut reader)?;
    if reader.version < 3 {
        for game in &mut saved.games {
            let mut matched = game.links.iter().filter(|(_, link)| *link == Link::Matched);
            game.checksum = matched.find_map(|(list, _)| list.checksum);
        }
        for (_, hash) in &mut saved.presets {
            *hash = UNKNOWN_PRESET;
        }
    }
    Some(SavedFile::Whole { generation, saved })
}

struct FileReader<'a> {
    rest: &'a [u8],
    version: u32,
}

impl FileReader<'_> {
    /// A field that files have from `version` on.
    fn take_since<T: Storable + Default>(&mut self, version: u32) -> Option<T> {
        if self.version < version { Some(T::default()) } else { T::take(self) }
    }
}

/// Something with a form in the file.
trait Storable: Sized {
    fn put(&self, bytes: &mut Vec<u8>);
    fn take(reader: &mut FileReader) -> Option<Self>;
}

impl Storable for u32 {
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.to_le_bytes());
    }

    fn take(reader: &mut FileReader) -> Option<Self> {
        Some(Self::from_le_bytes(reader.rest.split_off(..4)?.try_into().ok()?))
    }
}

impl Storable for String {
    fn put(&self, bytes: &mut Vec<u8>) {
        (self.len() as u32).put(bytes);
        bytes.extend(self.bytes());
    }

    fn take(reader: &mut FileReader) -> Option<Self> {
        let length = u32::take(reader)? as usize;
        Some(str::from_utf8(reader.rest.split_off(..length)?).ok()?.into())
    }
}

fn put_list<T: Storable>(items: &[T], bytes: &mut Vec<u8>) {
    (items.len() as u32).put(bytes);
    for item in items.iter() {
        item.put(bytes);
    }
}

impl<T: Storable> Storable for Vec<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_list(self, bytes);
    }

    fn take(reader: &mut FileReader) -> Option<Self> {
        (0..u32::take(reader)?).map(|_| T::take(reader)).collect()
    }
}

impl<T: Storable> Storable for Option<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_list(self.as_slice(), bytes);
    }

    fn take(reader: &mut FileReader) -> Option<Self> {
        Some(Vec::take(reader)?.pop())
    }
}

impl<A: Storable, B: Storable> Storable for (A, B) {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
        self.1.put(bytes);
    }

    fn take(reader: &mut FileReader) -> Option<Self> {
        Some((A::take(reader)?, B::take(reader)?))
    }
}

/// Structures that are kept as their fields, in the order given. Those after the semicolon came with a later
/// version.
macro_rules! records {
    ($($name:ty { $($field:ident),* $(; $($later:ident since $version:literal),*)? })*) => {$(
        impl Storable for $name {
            fn put(&self, bytes: &mut Vec<u8>) {
                $(self.$field.put(bytes);)*
                $($(self.$later.put(bytes);)*)?
            }

            fn take(reader: &mut FileReader) -> Option<Self> {
                Some(Self {
                    $($field: Storable::take(reader)?,)*
                    $($($later: reader.take_since($version)?,)*)?
                })
            }
        }
    )*};
}

records! {
    Saved { loader, games; starts_by_itself since 2, presets since 2, has_menus since 2,
        for_all since 3, preset_for_all since 3, preset_exceptions since 3 }
    ForAll { kinds, played_on }
    Profile { title, serial, links, start, mode, master_switch, typed, choices; menu since 2, checksum since 3,
        declined since 3 }
    MenuSettings { is_on, buttons, marked }
    ListKey { title, serial, checksum }
    TypedCode { title, lines }
    SavedChoice { print, picks, switch; source since 3 }
    SavedSource { list, revision, disc, trust, edition, whole, may_follow_title, is_filled_in, name }
    Print { groups, title, lines }
    SavedPick { value, label }
    Line { first, second }
}

/// Types that are kept as another, with the conversions to it and back.
macro_rules! kept_as {
    ($($name:ty => $kept:ty, $to:expr, $back:expr;)*) => {$(
        impl Storable for $name {
            fn put(&self, bytes: &mut Vec<u8>) {
                let to: fn(&Self) -> $kept = $to;
                to(self).put(bytes);
            }

            fn take(reader: &mut FileReader) -> Option<Self> {
                <$kept as Storable>::take(reader).and_then($back)
            }
        }
    )*};
}

const MODES: [Mode; 3] = [Mode::Automatic, Mode::Vsync, Mode::Hook];
const TRUSTS: [Trust; 3] = [Trust::Proven, Trust::Unproven, Trust::Contradicted];
const LINKS: [Link; 3] = [Link::Matched, Link::Added, Link::Removed];

fn number<T: PartialEq>(all: &[T], value: &T) -> u32 {
    all.iter().take_while(|&other| other != value).count() as u32
}

kept_as! {
    bool => u32, |&flag| flag.into(), |number| Some(number != 0);
    Serial => String, |serial| serial.symbols().into(), |text| Serial::parse(&text);
    Buttons => u32, |set| set.bits().into(), |bits| Buttons::from_bits(bits.try_into().ok()?);
    Mode => u32, |mode| number(&MODES, mode), |number| MODES.get(number as usize).copied();
    Link => u32, |link| number(&LINKS, link), |number| LINKS.get(number as usize).copied();
    Trust => u32, |trust| number(&TRUSTS, trust), |number| TRUSTS.get(number as usize).copied();
    PatchKind => u32, |kind| number(&ForAll::KINDS, kind), |number| ForAll::KINDS.get(number as usize).copied();
    PlayedOn => bool, |&place| place == PlayedOn::Pcsx2,
        |is_pcsx2| Some(if is_pcsx2 { PlayedOn::Pcsx2 } else { PlayedOn::Console });
    Start => Option<String>,
        |start| if let Start::Loader(path) = start { Some(path.clone()) } else { None },
        |path| Some(path.map_or(Start::Disc, Start::Loader));
}
