//! Running a plan. Nothing here allocates or panics, because it runs inside a game's interrupts.

use crate::journal::Journal;
use crate::op::{Header, Kind, Record};
use crate::{Memory, Switches, WRITABLE, Width};
use core::ops::Range;

/// What decides, from outside the plan, whether a cheat runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// Switches that the player has turned off.
    pub off: Switches,
    /// Low memory that a loader occupies.
    pub taken: Range<u32>,
}

impl Conditions {
    fn is_taken(&self, start: u32, end: u32) -> bool {
        start < self.taken.end && self.taken.start < end
    }

    /// Where a run-time address lies in main memory, if a code may go there.
    #[inline]
    fn admit(&self, pointer: u32, width: Width) -> Option<u32> {
        let address = pointer & 0x0FFF_FFFF;
        let allowed = WRITABLE.contains(&address)
            && is_ram_alias(pointer)
            && address & (width.bytes() - 1) == 0
            && !self.taken.contains(&address);
        allowed.then_some(address)
    }
}

/// Whether the top digit names main memory: cached, uncached, accelerated or the kernel's view.
#[inline]
fn is_ram_alias(pointer: u32) -> bool {
    0b1_0000_1101 >> (pointer >> 28) & 1 != 0
}

/// A plan with the state that it keeps between passes.
pub struct Program<'a> {
    operations: &'a mut [u32],
    journal: Journal<'a>,
}

impl<'a> Program<'a> {
    /// Views the two parts of a plan.
    #[inline]
    pub fn new(operations: &'a mut [u32], journal: &'a mut [Record]) -> Self {
        Self { operations, journal: Journal(journal) }
    }

    /// Applies every cheat once.
    #[inline]
    pub fn pass(&mut self, memory: &mut impl Memory, conditions: &Conditions) {
        let mut rest = &mut *self.operations;
        while let Some(next) = step(rest, memory, &mut self.journal, conditions) {
            rest = next;
        }
    }

    /// Restores the code patched by the cheats on `switches`, or by all cheats.
    ///
    /// Injected routines stay, and so does any value that the game has been changing. Write-once
    /// codes that were undone run again when their cheat does.
    pub fn undo(&mut self, memory: &mut impl Memory, switches: Option<Switches>) {
        let mut index = 0;
        let mut owner = (Switches::default(), 0);
        self.each_operation(|header, operands| {
            index += header.length();
            match (header.kind(), operands) {
                (Kind::Gate, [switch, ..]) => {
                    owner = (Switches(*switch as u8), index + header.argument());
                }
                (Kind::Once, [address, ..])
                    if switches.is_none_or(|off| off.0 & owner.0.0 != 0 && index <= owner.1) =>
                {
                    *address &= !1;
                }
                _ => {}
            }
        });
        self.journal.undo(memory, switches);
    }

    /// Returns to the state before the first pass, for a new start of the game.
    pub fn rewind(&mut self) {
        self.each_operation(|header, operands| match (header.kind(), operands) {
            (Kind::Once, [address, _]) => *address &= !1,
            (Kind::Delay, [_, waited]) => *waited = 0,
            _ => {}
        });
        self.journal.clear();
    }

    /// Whether some cheat stays off because a loader has the memory it needs.
    pub fn is_crowded_out(&mut self, conditions: &Conditions) -> bool {
        let mut crowded = false;
        self.each_operation(|header, operands| {
            if let (Kind::Gate, &mut [_, start, end]) = (header.kind(), operands) {
                crowded |= conditions.is_taken(start, end);
            }
        });
        crowded
    }

    fn each_operation(&mut self, mut visit: impl FnMut(Header, &mut [u32])) {
        let mut rest = &mut *self.operations;
        while let Some((&mut header, tail)) = rest.split_first_mut()
            && let Some((operands, next)) = tail.split_at_mut_checked(Header(header).length() - 1)
        {
            visit(Header(header), operands);
            rest = next;
        }
    }
}

/// Runs the first operation, and returns the ones to go on with.
#[inline(always)]
fn step<'a>(
    operations: &'a mut [u32],
    memory: &mut impl Memory,
    journal: &mut Journal,
    conditions: &Conditions,
) -> Option<&'a mut [u32]> {
    // Every operation has at least these three words.
    let (&mut [header, a, b], _) = operations.split_first_chunk_mut()?;
    let header = Header(header);
    let (width, argument) = (header.width(), header.argument());
    let advance = match header.kind() {
        Kind::Store => {
            if memory.load(a, width) != b {
                journal.store(memory, argument, [a, b], width);
            }
            3
        }
        Kind::Run => {
            let (stores, records) = operations.get(1..)?.split_at_checked(2 * argument)?;
            run(memory, journal, width, stores.as_chunks().0, records);
            1 + 3 * argument
        }
        Kind::Test => {
            let &[_, address, mask, low, span] = operations.first_chunk()?;
            let holds = (memory.load(address, Width::Word) & mask).wrapping_sub(low) <= span;
            if holds { 5 } else { 5 + argument }
        }
        Kind::Add => {
            modify(memory, a, width, |value| value.wrapping_add(b));
            3
        }
        Kind::Bits => {
            let flip = *operations.get(3)?;
            modify(memory, a, width, |value| value & b ^ flip);
            4
        }
        Kind::Series => {
            let &[_, address, stride, value, step] = operations.first_chunk()?;
            series(memory, width, argument, [address, stride, value, step]);
            5
        }
        Kind::Copy => {
            copy(memory, width, a, b, *operations.get(3)?);
            4
        }
        Kind::Pointer => {
            let offsets = operations.get(3..3 + argument)?;
            if let Some(address) = follow(memory, conditions, a, offsets, width) {
                modify(memory, address, width, |_| b);
            }
            3 + argument
        }
        Kind::Once => {
            if a & 1 == 0 && memory.load(a, Width::Word) != b {
                journal.store(memory, argument, [a, b], Width::Word);
            }
            *operations.get_mut(1)? = a | 1;
            3
        }
        Kind::Delay if b < a => {
            *operations.get_mut(2)? = b + 1;
            3 + argument
        }
        Kind::Delay => 3,
        Kind::Gate => {
            let off = a as u8 & conditions.off.0 != 0;
            if off || conditions.is_taken(b, *operations.get(3)?) { 4 + argument } else { 4 }
        }
    };
    operations.get_mut(advance..)
}

#[inline(always)]
fn modify(memory: &mut impl Memory, address: u32, width: Width, change: impl Fn(u32) -> u32) {
    let before = memory.load(address, width);
    let after = change(before) & width.mask();
    if after != before {
        memory.store(address, width, after);
    }
}

#[inline(always)]
fn run(
    memory: &mut impl Memory,
    journal: &mut Journal,
    width: Width,
    stores: &[[u32; 2]],
    records: &[u32],
) {
    /// Stores handled one by one before the fast scan resumes.
    const BATCH: usize = 8;
    let mut done = memory.settled(width, stores);
    while let Some(unsettled @ [_, ..]) = stores.get(done..) {
        let records = records.get(done..).unwrap_or_default();
        for (&store, &record) in unsettled.iter().zip(records).take(BATCH) {
            if memory.load(store[0], width) != store[1] {
                journal.store(memory, record as usize, store, width);
            }
        }
        done += BATCH;
        done += memory.settled(width, stores.get(done..).unwrap_or_default());
    }
}

#[inline(never)]
fn series(memory: &mut impl Memory, width: Width, count: usize, operands: [u32; 4]) {
    let [mut address, stride, mut value, step] = operands;
    for _ in 0..count {
        modify(memory, address, width, |_| value);
        address = address.wrapping_add(stride);
        value = value.wrapping_add(step);
    }
}

#[inline(never)]
fn copy(memory: &mut impl Memory, width: Width, source: u32, destination: u32, count: u32) {
    for offset in (0..count).map(|index| index << width as u32) {
        let value = memory.load(source + offset, width);
        modify(memory, destination + offset, width, |_| value);
    }
}

/// The address at the end of a pointer chain, unless a link is null, wild or misaligned.
#[inline(always)]
fn follow(
    memory: &mut impl Memory,
    conditions: &Conditions,
    base: u32,
    offsets: &[u32],
    width: Width,
) -> Option<u32> {
    let (last, inner) = offsets.split_last()?;
    let mut link = |address, offset: u32, width| {
        let pointer = memory.load(address, Width::Word) & !3;
        // A null pointer plus a large offset would look like a good address.
        (pointer & 0x0FFF_FFFF != 0).then_some(())?;
        conditions.admit(pointer.wrapping_add(offset), width)
    };
    let address = inner.iter().try_fold(base, |at, &offset| link(at, offset, Width::Word))?;
    link(address, *last, width)
}
