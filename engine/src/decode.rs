//! From lines to codes.

use crate::{
    Action, Comparison, Fault, Hook, Line, Operation, Series, Test, WRITABLE, Warning, Width,
};
use core::ops::Range;

/// One code of a cheat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code<'a> {
    /// The lines it occupies.
    pub lines: Range<usize>,
    /// What it does, or why it cannot be run.
    pub action: Result<Action<'a>, Fault>,
    /// Anything odd about it.
    pub warning: Option<Warning>,
}

/// Splits the lines of one cheat into codes. Decoding goes on after a fault.
pub fn codes(lines: &[Line]) -> impl Iterator<Item = Code<'_>> + Clone {
    let mut start = 0;
    core::iter::from_fn(move || {
        let (&head, rest) = lines.get(start..)?.split_first()?;
        let needed = length(head, rest.first());
        let mut decoder = CodeDecoder { head, warning: None };
        let action = match rest.get(..needed - 1) {
            Some(operands) => decoder.action(operands),
            None => Err(Fault::CutOff { needed }),
        };
        let span = start..lines.len().min(start + needed);
        start = span.end;
        Some(Code { lines: span, action, warning: decoder.warning })
    })
}

/// Lines in the code that starts with `head`.
fn length(head: Line, next: Option<&Line>) -> usize {
    match head.first >> 28 {
        3 if matches!(digit(head.first, 5), 4 | 5) => 2,
        4 | 5 | 8 => 2,
        6 => 2 + next.map_or(0, |line| (line.first & 0xFFFF) as usize / 2),
        _ => 1,
    }
}

/// The hex digit `place` from the right.
fn digit(word: u32, place: u32) -> u32 {
    word >> (4 * place) & 0xF
}

/// The address in the low seven digits of `word`, for an access of `width`.
fn address(word: u32, width: Width) -> Result<u32, Fault> {
    let address = word & 0x0FFF_FFFF;
    let size = width.bytes();
    if address >= WRITABLE.end {
        Err(Fault::Enciphered(word))
    } else if address < WRITABLE.start {
        Err(Fault::Forbidden(address))
    } else if !address.is_multiple_of(size) {
        Err(Fault::Misaligned { address, size })
    } else {
        Ok(address)
    }
}

/// Checks that the byte `offset` past `address` is in memory.
fn reach(address: u32, offset: u64) -> Result<(), Fault> {
    let inside = u64::from(address) + offset < u64::from(WRITABLE.end);
    inside.then_some(()).ok_or(Fault::PastEnd)
}

struct CodeDecoder {
    head: Line,
    warning: Option<Warning>,
}

impl CodeDecoder {
    fn action<'a>(&mut self, operands: &'a [Line]) -> Result<Action<'a>, Fault> {
        let Line { first, second } = self.head;
        let operand = operands.first().copied().unwrap_or_default();
        match first >> 28 {
            _ if first == 0 => Ok(Action::Nothing),
            kind @ 0..=2 => {
                let width = Width::numbered(kind);
                self.warn_if(second > width.mask(), Warning::SurplusBits);
                let address = address(first, width)?;
                let value = second & width.mask();
                Ok(Action::Store { address, width, value })
            }
            3 => self.add(operand.first),
            4 => self.series(Width::Word, operand),
            5 => self.copy(operand.first),
            6 => {
                let size = digit(operand.first, 4);
                self.warn_if(size > 2, Warning::UnknownSize);
                let width = Width::numbered(size);
                Ok(Action::PointerStore {
                    base: address(first, Width::Word)?,
                    width,
                    value: second & width.mask(),
                    levels: (operand.first & 0xFFFF).max(1) as usize,
                    operands,
                })
            }
            7 => self.bitwise(),
            8 => {
                self.warning = Some(Warning::NotPortable);
                self.series(Width::numbered((operand.first >> 28).min(1)), operand)
            }
            0xA => self.store_once(),
            0xB if first != 0xB000_0000 => Err(Fault::Enciphered(first)),
            0xB => Ok(Action::Delay { passes: second }),
            0xC => Ok(Action::Require(Test {
                address: address(first, Width::Word)?,
                width: Width::Word,
                comparison: Comparison::Equal,
                value: second,
            })),
            0xD => self.condition(first, second >> 24, digit(second, 5), digit(second, 4), second),
            0xE => self.condition(second, first >> 16 & 0xFF, second >> 28, digit(first, 6), first),
            _ => self.hook(),
        }
    }

    fn warn_if(&mut self, odd: bool, warning: Warning) {
        if odd {
            self.warning = Some(warning);
        }
    }

    fn count(&mut self, written: u32) -> u32 {
        self.warn_if(written == 0, Warning::ZeroCount);
        written.max(1)
    }

    fn add(&self, long_amount: u32) -> Result<Action<'static>, Fault> {
        let Line { first, second } = self.head;
        if digit(first, 6) != 0 {
            return Err(Fault::Enciphered(first));
        }
        let kind = digit(first, 5);
        if kind > 5 {
            return Err(Fault::UnknownOperation(kind));
        }
        let width = Width::numbered(kind / 2);
        let amount = if width == Width::Word { long_amount } else { first & width.mask() };
        let amount = if kind % 2 == 1 { amount.wrapping_neg() } else { amount };
        let address = address(second, width)?;
        Ok(Action::Modify { address, width, operation: Operation::Add(amount) })
    }

    /// A narrow store has no surplus bits, or enciphered lines would often pass for one.
    fn store_once(&self) -> Result<Action<'static>, Fault> {
        let Line { first, second } = self.head;
        let mark = first & Line::SPARE_BITS;
        let width = match mark {
            Line::ONCE_BYTE => Width::Byte,
            Line::ONCE_HALF => Width::Half,
            _ => Width::Word,
        };
        if second > width.mask() || width == Width::Word && mark != 0 {
            return Err(Fault::Enciphered(first));
        }
        Ok(Action::StoreOnce { address: address(first ^ mark, width)?, width, value: second })
    }

    fn bitwise(&mut self) -> Result<Action<'static>, Fault> {
        let Line { first, second } = self.head;
        let kind = digit(second, 5);
        self.warn_if(kind > 5, Warning::UnknownOperation);
        let width = Width::numbered(kind & 1);
        let operation = match kind & 7 {
            0 | 1 => Operation::Or,
            2 | 3 => Operation::And,
            _ => Operation::Xor,
        }(second & width.mask());
        Ok(Action::Modify { address: address(first, width)?, width, operation })
    }

    fn series(&mut self, width: Width, operand: Line) -> Result<Action<'static>, Fault> {
        let series = Series {
            address: address(self.head.first, width)?,
            width,
            count: self.count(self.head.second >> 16),
            stride: (self.head.second & 0xFFFF) * width.bytes(),
            value: operand.first & width.mask(),
            step: operand.second & width.mask(),
        };
        reach(series.address, u64::from(series.count - 1) * u64::from(series.stride))?;
        Ok(Action::Series(series))
    }

    fn copy(&mut self, destination: u32) -> Result<Action<'static>, Fault> {
        let source = address(self.head.first, Width::Byte)?;
        let destination = address(destination, Width::Byte)?;
        let length = self.count(self.head.second);
        reach(source.max(destination), u64::from(length - 1))?;
        Ok(Action::Copy { source, destination, length })
    }

    fn condition(
        &mut self,
        place: u32,
        lines: u32,
        test: u32,
        size: u32,
        value: u32,
    ) -> Result<Action<'static>, Fault> {
        use Comparison::*;
        self.warn_if(test > 7 || size > 1, Warning::UnknownTest);
        let width = if size & 1 == 1 { Width::Byte } else { Width::Half };
        let test = Test {
            address: address(place, width)?,
            width,
            comparison: [Equal, Unequal, Less, Greater, Nand, And, Nor, Or][test as usize & 7],
            value: value & width.mask(),
        };
        Ok(Action::If { test, lines: lines.max(1) as usize })
    }

    fn hook(&self) -> Result<Action<'static>, Fault> {
        let Line { first, second } = self.head;
        let hook = if first >> 28 == 9 {
            address(first & !3, Width::Word).map(|address| Hook::Checked { address, word: second })
        } else {
            address(first, Width::Byte).map(|address| Hook::Unchecked { address, mode: second })
        };
        hook.map(Action::Hook).or(Err(Fault::ImplausibleHook))
    }
}
