//! The records of a catalogue. It is a [`CatalogueHeader`], room for its ticks, and then its tables in the order
//! of [`CatalogueHeader::counts`], each padded to a word.

use bytemuck::{Pod, Zeroable};
use ps2cheat_engine::{self as engine, Placement, Width, Word};

/// The value of [`CatalogueHeader::magic`]. Its last letter is the version: another release may find a catalogue.
pub const MAGIC: u32 = u32::from_le_bytes(*b"CAT1");
/// The most bytes in a catalogue, so that 16 bits reach everything in it.
pub const SIZE_LIMIT: usize = u16::MAX as usize;
/// The most ticks in a selection.
pub const TICK_LIMIT: usize = 512;
/// Stands where there is no entry.
pub const NONE: u16 = u16::MAX;
/// Stands where there is no switch.
pub const NO_SWITCH: u8 = u8::MAX;

/// What a catalogue starts with.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct CatalogueHeader {
    pub magic: u32,
    /// Its whole length.
    pub words: u32,
    /// What the main menu knows the game by.
    pub game: u32,
    /// The records in each table: lists, entries, lines, references, parameters, numbers, needs, the
    /// ends of texts, and letters.
    pub counts: [u16; 9],
    pub tick_room: u16,
    pub tables_checksum: u32,
    /// The checksum of the plan that the ticks give.
    pub plan_checksum: u32,
    pub ticks_checksum: u32,
    pub tick_count: u16,
    /// Non-zero if the player has changed the ticks.
    pub is_changed: u16,
}

/// One of the game's lists.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PackedList {
    /// The program that its cheats wait for; zero for none.
    pub program: u32,
    /// The entries that are its own.
    pub start: u16,
    /// The end of those.
    pub end: u16,
    /// Its enable code.
    pub enable_code: u16,
    /// Non-zero if a loader may have low memory.
    pub beside_loader: u16,
}

/// What kind of row an entry is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackedKind {
    /// A heading.
    Group,
    /// A group that one tick turns on.
    Together,
    /// A cheat that is on or off.
    Single,
    /// One that can be on several times.
    Repeatable,
    /// One with a map of which any number of values can be on.
    AnyNumber,
}

/// A group or a cheat. Its title is the text with its own number. Its lines, references and needs start
/// where those of the entry before it end.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PackedEntry {
    /// What the main menu knows it by.
    pub key: u32,
    pub(crate) lines_end: u16,
    pub(crate) references_end: u16,
    pub(crate) needs_end: u16,
    /// The group that it is in.
    pub parent: u16,
    /// The outermost either-or group around it.
    pub exclusive_group: u16,
    pub(crate) kind: u8,
    /// The switch that it had at launch.
    pub switch: u8,
    /// Non-zero if it is an enable code.
    pub enables: u8,
    /// Non-zero if it goes on with its group.
    pub is_ready: u8,
    /// How many picks a choice of it has.
    pub picks: u8,
    /// The set of variants that its patch is in; zero for none.
    pub(crate) variants: u8,
}

impl PackedEntry {
    /// What kind of row it is.
    pub fn kind(&self) -> PackedKind {
        match self.kind {
            0 => PackedKind::Group,
            1 => PackedKind::Together,
            2 => PackedKind::Single,
            3 => PackedKind::Repeatable,
            _ => PackedKind::AnyNumber,
        }
    }

    /// Whether it is a cheat.
    pub fn is_cheat(&self) -> bool {
        !matches!(self.kind(), PackedKind::Group | PackedKind::Together)
    }
}

/// A place in a cheat that takes a value.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PackedReference {
    /// The fields of its placement.
    operands: [u32; 2],
    line: u16,
    pub parameter: u16,
    /// Which of the cheat's picks it takes.
    pub position: u8,
    pub column: u8,
    /// The kind of its placement, doubled, and one more in a second word.
    form: u8,
    /// The width that its value must fit.
    room: u8,
}

impl PackedReference {
    pub fn new(of: &engine::Reference, parameter: u16, position: u8, room: Width) -> Self {
        let (kind, operands) = match of.placement {
            Placement::LowBytes => (0, [0, 0]),
            Placement::Field { shift, bits } => (1, [shift.into(), bits.into()]),
            Placement::Record { origin, stride } => (2, [origin, stride]),
        };
        let form = 2 * kind + u8::from(of.word == Word::Second);
        let line = of.line as u16;
        Self { operands, line, parameter, position, column: of.column, form, room: room as u8 }
    }

    pub fn for_engine(&self) -> engine::Reference {
        let [first, second] = self.operands;
        engine::Reference {
            line: self.line.into(),
            word: if self.form % 2 == 1 { Word::Second } else { Word::First },
            parameter: self.parameter.into(),
            column: self.column,
            placement: match self.form / 2 {
                0 => Placement::LowBytes,
                1 => Placement::Field { shift: first as u8, bits: second as u8 },
                _ => Placement::Record { origin: first, stride: second },
            },
        }
    }

    pub fn room(&self) -> Width {
        Width::numbered(self.room.into())
    }
}

/// A map or a range.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct PackedParameter {
    pub(crate) first: i64,
    /// Zero in a map.
    pub(crate) step: i64,
    /// Its last pick.
    pub last: u32,
    /// The pick that is offered first.
    pub default: u32,
    /// The text that is its name. A map's labels follow that.
    pub name: u16,
    /// Where a map's numbers start, column after column.
    pub(crate) numbers: u16,
    /// Non-zero in a range of floats.
    pub(crate) is_float: u16,
    pub(crate) decimals: u16,
}

/// A pick of a cheat that is on. A choice is one tick for each of its picks, or one if it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Tick {
    /// The cheat.
    pub entry: u16,
    /// Which of its picks this is.
    pub position: u8,
    /// The choice's switch.
    pub switch: u8,
    /// The pick.
    pub pick: u32,
}
