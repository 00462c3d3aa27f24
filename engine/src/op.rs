//! The form of a plan in memory: what the planner writes and the executor reads.
//!
//! A plan is a list of operations followed by a journal, all in 32-bit words. An operation starts
//! with a [`OpHeader`]. One spare word follows the last, so that four words can always be read at
//! once. A plan never outlives the program that made it, so it has no version.

use crate::Width;

/// Words that a plan may take: what the resident engine has room for.
pub const CAPACITY: usize = 0x3_AF00 / 4;

/// Marks the address of an [`Opcode::Once`] that has been carried out.
pub const DONE: u32 = 1 << 31;

/// An entry of the journal: a tag, what the game last had in a word, and what the engine left there.
pub type JournalRecord = [u32; 3];

/// An operation. Each comment gives the header's argument, then the words after the header.
///
/// Where there are `keep` and `flip`, the whole word becomes `word & keep ^ flip`, so that one
/// form serves every width and every bitwise code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    /// Journal record; address, keep, flip.
    Patch,
    /// Count n; n pairs of address and value, then n journal records, whose top bytes hold what
    /// has been learnt of each store.
    Run,
    /// Words to skip unless `(word & mask) - low <= span`; address, mask, low, span.
    Test,
    /// Unused; address, mask of the number's bits in the word, amount.
    Add,
    /// Count; address, stride, value, step.
    Series,
    /// Nothing; source, destination, count of elements.
    Copy,
    /// Count n; base, m, m offsets that lead from pointer to pointer, then n times offset, keep,
    /// flip.
    Pointer,
    /// Journal record; address, which gets the bit [`DONE`] once the store is done, value.
    Once,
    /// Words to skip while waiting; passes to wait, passes waited.
    Delay,
    /// Words to skip while cheats may not run; their [`Switches`] and [`Programs`] as one mask, then
    /// the start and end of the low memory that they need.
    Gate,
}

/// The first word of an operation: opcode in bits 0–3, width in 4–5, argument from 8 up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpHeader(pub u32);

impl OpHeader {
    /// Packs a header. The argument must fit 24 bits.
    pub const fn new(opcode: Opcode, width: Width, argument: usize) -> Self {
        Self(opcode as u32 | (width as u32) << 4 | (argument as u32) << 8)
    }

    /// What the operation does.
    #[inline]
    pub const fn opcode(self) -> Opcode {
        match self.0 & 0xF {
            0 => Opcode::Patch,
            1 => Opcode::Run,
            2 => Opcode::Test,
            3 => Opcode::Add,
            4 => Opcode::Series,
            5 => Opcode::Copy,
            6 => Opcode::Pointer,
            7 => Opcode::Once,
            8 => Opcode::Delay,
            _ => Opcode::Gate,
        }
    }

    /// The size of its accesses.
    #[inline]
    pub const fn width(self) -> Width {
        Width::numbered(self.0 >> 4 & 3)
    }

    /// Its argument, as [`Opcode`] describes.
    #[inline]
    pub const fn argument(self) -> usize {
        (self.0 >> 8) as usize
    }
}

/// Words in the first of `operations`, if there is one.
pub fn length(operations: &[u32]) -> Option<usize> {
    let &[header, _, hops, _] = operations.first_chunk()?;
    let header = OpHeader(header);
    Some(match header.opcode() {
        Opcode::Once | Opcode::Delay => 3,
        Opcode::Test | Opcode::Series => 5,
        Opcode::Run => 1 + 3 * header.argument(),
        Opcode::Pointer => 3 + hops as usize + 3 * header.argument(),
        Opcode::Patch | Opcode::Add | Opcode::Copy | Opcode::Gate => 4,
    })
}

/// One of the switches by which a player turns a single cheat off and on during play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Switch(u8);

impl Switch {
    /// How many switches there are.
    pub const COUNT: usize = 8;

    /// Switch number `index`, if there is one.
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Its number, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of [`Switch`]es, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Switches(pub u8);

impl From<Option<Switch>> for Switches {
    fn from(switch: Option<Switch>) -> Self {
        Self(switch.map_or(0, |switch| 1 << switch.0))
    }
}

/// A set of a game's programs, such as the games of a compilation. Each has a bit above those of the
/// [`Switches`], so that one mask can hold both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Programs(pub u32);

impl Programs {
    /// How many programs a plan can tell apart.
    pub const COUNT: usize = u32::BITS as usize - Switch::COUNT;
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The program with this `number`, which is below [`Self::COUNT`].
    pub const fn numbered(number: usize) -> Self {
        Self(1 << (Switch::COUNT + number))
    }

    /// Every program that is not in this set.
    pub const fn others(self) -> Self {
        Self(!self.0 & u32::MAX << Switch::COUNT)
    }
}
