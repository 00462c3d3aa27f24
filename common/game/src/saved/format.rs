//! The bytes of a save file. `docs/menu.md` describes them.

use super::{
    Link, ListKey, MenuSettings, Print, Profile, Saved, SavedChoice, SavedPick, Start, TypedCode,
};
use alloc::{string::String, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::Mode;
use ps2cheat_engine::Line;
use ps2cheat_list::Serial;

const MAGIC: [u8; 8] = *b"PS2CSAVE";
const VERSION: u32 = 2;

/// What a file turns out to hold.
pub enum Contents {
    Whole {
        generation: u32,
        saved: Saved,
    },
    /// A later release wrote it.
    Newer,
    /// Its write was cut short, or it has changed since.
    Damaged,
}

pub fn encode(generation: u32, saved: &Saved) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    VERSION.put(&mut bytes);
    generation.put(&mut bytes);
    saved.put(&mut bytes);
    crc32fast::hash(&bytes).put(&mut bytes);
    bytes
}

/// A hash of all that is remembered of a game.
pub fn hash(game: &Profile) -> u32 {
    let mut bytes = Vec::new();
    game.put(&mut bytes);
    crc32fast::hash(&bytes)
}

pub fn decode(bytes: &[u8]) -> Contents {
    checked_contents(bytes).unwrap_or(Contents::Damaged)
}

fn checked_contents(bytes: &[u8]) -> Option<Contents> {
    let (body, sum) = bytes.split_last_chunk()?;
    if crc32fast::hash(body) != u32::from_le_bytes(*sum) {
        return None;
    }
    let mut rest = body.strip_prefix(&MAGIC)?;
    let version = u32::take(&mut rest)?;
    let generation = u32::take(&mut rest)?;
    let saved = match version {
        1 => Saved {
            loader: Field::take(&mut rest)?,
            games: (0..u32::take(&mut rest)?)
                .map(|_| game_of_version_1(&mut rest))
                .collect::<Option<_>>()?,
            ..Saved::default()
        },
        VERSION => Saved::take(&mut rest)?,
        _ => return Some(Contents::Newer),
    };
    Some(Contents::Whole { generation, saved })
}

fn game_of_version_1(bytes: &mut &[u8]) -> Option<Profile> {
    Some(Profile {
        title: Field::take(bytes)?,
        serial: Field::take(bytes)?,
        links: Field::take(bytes)?,
        start: Field::take(bytes)?,
        mode: Field::take(bytes)?,
        master_switch: Field::take(bytes)?,
        typed: Field::take(bytes)?,
        choices: Field::take(bytes)?,
        menu: MenuSettings::default(),
    })
}

/// Something with a form in the file.
trait Field: Sized {
    fn put(&self, bytes: &mut Vec<u8>);
    fn take(bytes: &mut &[u8]) -> Option<Self>;
}

impl Field for u32 {
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.to_le_bytes());
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?))
    }
}

impl Field for String {
    fn put(&self, bytes: &mut Vec<u8>) {
        (self.len() as u32).put(bytes);
        bytes.extend(self.bytes());
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let length = u32::take(bytes)? as usize;
        Some(str::from_utf8(bytes.split_off(..length)?).ok()?.into())
    }
}

fn put_list<T: Field>(items: &[T], bytes: &mut Vec<u8>) {
    (items.len() as u32).put(bytes);
    for item in items.iter() {
        item.put(bytes);
    }
}

impl<T: Field> Field for Vec<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_list(self, bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        (0..u32::take(bytes)?).map(|_| T::take(bytes)).collect()
    }
}

impl<T: Field> Field for Option<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_list(self.as_slice(), bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(Vec::take(bytes)?.pop())
    }
}

impl<A: Field, B: Field> Field for (A, B) {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
        self.1.put(bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some((A::take(bytes)?, B::take(bytes)?))
    }
}

/// Structures that are kept as their fields, in the order given.
macro_rules! records {
    ($($name:ty { $($field:ident),* })*) => {$(
        impl Field for $name {
            fn put(&self, bytes: &mut Vec<u8>) {
                $(self.$field.put(bytes);)*
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: Field::take(bytes)?),* })
            }
        }
    )*};
}

records! {
    Saved { loader, games, starts_by_itself, presets, has_menus }
    Profile { title, serial, links, start, mode, master_switch, typed, choices, menu }
    MenuSettings { is_on, buttons, marked }
    ListKey { title, serial, checksum }
    TypedCode { title, lines }
    SavedChoice { print, picks, switch }
    Print { groups, title, lines }
    SavedPick { value, label }
    Line { first, second }
}

/// Types that are kept as another, with the conversions to it and back.
macro_rules! kept_as {
    ($($name:ty => $kept:ty, $to:expr, $back:expr;)*) => {$(
        impl Field for $name {
            fn put(&self, bytes: &mut Vec<u8>) {
                let to: fn(&Self) -> $kept = $to;
                to(self).put(bytes);
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                <$kept as Field>::take(bytes).and_then($back)
            }
        }
    )*};
}

const MODES: [Mode; 3] = [Mode::Automatic, Mode::Vsync, Mode::Hook];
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
    Start => Option<String>,
        |start| if let Start::Loader(path) = start { Some(path.clone()) } else { None },
        |path| Some(path.map_or(Start::Disc, Start::Loader));
}
