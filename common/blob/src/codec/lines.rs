//! Code lines, guessed from the cheats before and from the last cheat of the same title.

use super::coder::{Coder, Escapes, NUMBER, slot};
use super::contexts::*;
use alloc::{vec, vec::Vec};
use ps2cheat_engine::Line;

/// A guess that is not made. A real word of this value is simply never guessed.
const NONE: u32 = 0xFFFF_FFF7;
const ADDRESS: u32 = 0x0FFF_FFFF;
const SLOT_BITS: u32 = 11;
/// Which guess a word was, or this.
const ESCAPED: u8 = 7;
/// What a word is to its line, besides the value of code type 0 to 15.
const OPERAND: usize = 16;
const HEAD: usize = 17;
/// A value closer than this to the one above is given as the difference.
const NEAR: u32 = 32;

/// Where a cheat's lines are in the history.
#[derive(Clone, Copy, Default)]
pub struct Span {
    start: u32,
    pub count: u32,
}

#[derive(Clone, Copy, Default)]
struct Past {
    line: Line,
    /// How far each word was from the same word of the cheat above.
    steps: [u32; 2],
    kinds: [u8; 2],
}

pub struct LineCoder<'a> {
    common: &'a [u32],
    history: Vec<Past>,
    pub above: Span,
    /// How far the last address was from its twin's, and the last step that was not foreseen.
    shift: u32,
    odd_step: u32,
    /// Addresses in recently used parts of memory, the latest first.
    bases: [u32; 8],
    /// The last value seen with a first word, and after a value.
    with_first: Vec<u32>,
    after_value: Vec<u32>,
    escapes: Vec<u32>,
}

impl<'a> LineCoder<'a> {
    pub fn new(common: &'a [u32]) -> Self {
        Self {
            common,
            history: vec![Past::default()],
            above: Span { start: 0, count: 1 },
            shift: 0,
            odd_step: 0,
            bases: [0x20_0000; 8],
            with_first: vec![NONE; 1 << SLOT_BITS],
            after_value: vec![NONE; 1 << SLOT_BITS],
            escapes: Vec::new(),
        }
    }

    /// Codes the `count` lines of one cheat. Only a reader gets them back.
    pub fn lines<C: Coder>(
        &mut self,
        coder: &mut C,
        count: usize,
        twin: Span,
        given: &[Line],
    ) -> Option<Vec<Line>> {
        let start = self.history.len();
        let mut is_operand = false;
        for index in 0..count as u32 {
            let given = given.get(index as usize).copied().unwrap_or_default();
            let line = self.line(coder, index, is_operand, twin, given)?;
            let is_long = matches!(line.first >> 28, 4 | 5 | 6 | 8) || line.first >> 21 == 0x182;
            is_operand = !is_operand && is_long;
        }
        if count > 0 {
            self.above = Span { start: start as u32, count: count as u32 };
        }
        let read = if C::READS { &self.history[start..] } else { &[] };
        Some(read.iter().map(|past| past.line).collect())
    }

    #[inline]
    fn line<C: Coder>(
        &mut self,
        coder: &mut C,
        index: u32,
        is_operand: bool,
        twin: Span,
        given: Line,
    ) -> Option<Line> {
        let last = self.history[self.history.len() - 1];
        let has_above = index < self.above.count;
        let above_at = (self.above.start + index) as usize;
        let above = if has_above { self.history[above_at] } else { last };
        let twin = (index < twin.count).then(|| self.history[(twin.start + index) as usize].line);

        let gap = above.line.first.wrapping_sub(
            self.history[above_at.min(self.history.len()) - usize::from(above_at > 0)].line.first,
        );
        let guesses = [
            above.line.first.wrapping_add(above.steps[0]),
            twin.map_or(NONE, |twin| twin.first.wrapping_add(self.shift)),
            last.line.first.wrapping_add(1 << (last.line.first >> 28).min(2)),
            above.line.first,
            if has_above { last.line.first.wrapping_add(gap) } else { NONE },
            above.line.first.wrapping_add(self.odd_step),
            twin.map_or(NONE, |twin| twin.first),
        ];
        let place = if is_operand { 2 } else { usize::from(index > 0) };
        let agree = usize::from(guesses[0] == guesses[1]);
        let state = ((usize::from(above.kinds[0]) * 3 + place) * 2 + agree) * 2
            + usize::from(has_above && guesses[0] != guesses[2]);
        let context = |index, _| FIRST_GUESS + 8 * state + index;
        let (first_kind, first) = match coder.guess(guesses, NONE, context, given.first) {
            Some(found) => found,
            None if is_operand => {
                (ESCAPED.into(), self.value(coder, OPERAND, above.line.first, given.first)?)
            }
            None => (
                ESCAPED.into(),
                self.head(coder, last.line.first, index, above.line.first, given.first)?,
            ),
        };
        let step = first.wrapping_sub(above.line.first);
        if !is_operand && step != 0 {
            self.shift = twin.map_or(self.shift, |twin| first.wrapping_sub(twin.first));
            if first_kind != 0 && above.steps[0] != 0 {
                self.odd_step = above.steps[0];
            }
            if first_kind != ESCAPED.into() && !matches!(first >> 28, 3 | 0xE) {
                self.visit(self.nearest(first & ADDRESS), first & ADDRESS);
            }
        }

        let slots = [first, last.line.second].map(|key| slot(key, SLOT_BITS));
        let guesses = [
            above.line.second,
            twin.map_or(NONE, |twin| twin.second),
            above.line.second.wrapping_add(above.steps[1]),
            self.after_value[slots[1]],
            self.with_first[slots[0]],
            last.line.second,
            above.line.second.wrapping_add(1),
        ];
        let relation = match step {
            0 => 0,
            _ if (first ^ above.line.first) >> 28 != 0 => 1,
            _ => 2 + usize::from(guesses[0] == guesses[1]),
        };
        let state = (usize::from(above.kinds[1]) * 8 + first_kind) * 4 + relation;
        let context = |index, _| SECOND_GUESS + 8 * state + index;
        let role = if is_operand { OPERAND } else { (first >> 28) as usize };
        let (second_kind, second) = match coder.guess(guesses, NONE, context, given.second) {
            Some(found) => found,
            None => (ESCAPED.into(), self.value(coder, role, above.line.second, given.second)?),
        };
        self.with_first[slots[0]] = second;
        self.after_value[slots[1]] = second;

        let line = Line::new(first, second);
        let steps = [step, second.wrapping_sub(above.line.second)];
        self.history.push(Past { line, steps, kinds: [first_kind as u8, second_kind as u8] });
        Some(line)
    }

    /// The first word of a code: its type, then its address as a distance from a recent one.
    fn head<C: Coder>(
        &mut self,
        coder: &mut C,
        last: u32,
        index: u32,
        above: u32,
        given: u32,
    ) -> Option<u32> {
        let before = if index == 0 { above } else { last };
        let kind = coder.tree(CODE_TYPE + 16 * (before >> 28) as usize, 4, given >> 28);
        if matches!(kind, 3 | 0xE) {
            return self.value(coder, HEAD, above, given);
        }
        let chosen = if C::READS { 0 } else { self.nearest(given & ADDRESS) };
        let mut base = 0;
        while base < 7 && coder.bit(BASE + 8 * usize::from(index > 0) + base, base < chosen) {
            base += 1;
        }
        let size = if matches!(kind, 0 | 7 | 8) {
            0
        } else if matches!(kind, 1 | 0xD) {
            1
        } else {
            2
        };
        let from = self.bases[base] >> size << size;
        let address = self.near(coder, base, size, from, given & ADDRESS) & ADDRESS;
        self.visit(base, address);
        Some(kind << 28 | address)
    }

    fn near<C: Coder>(
        &self,
        coder: &mut C,
        table: usize,
        size: usize,
        from: u32,
        given: u32,
    ) -> u32 {
        let is_below = coder.bit(SIGN + table, given < from);
        let distance = given.abs_diff(from);
        let zeros =
            coder.tree(ALIGNMENT + 8 * (4 * table + size), 3, distance.trailing_zeros().min(7));
        let is_odd = u32::from(zeros < 7);
        let rest = coder.number(DISTANCE + NUMBER * table, distance >> zeros >> is_odd);
        let distance = (rest << is_odd | is_odd) << zeros;
        if is_below { from.wrapping_sub(distance) } else { from.wrapping_add(distance) }
    }

    /// The base that `address` is cheapest to reach from.
    #[inline]
    fn nearest(&self, address: u32) -> usize {
        if address.abs_diff(self.bases[0]) < 0x200 {
            return 0;
        }
        let cost =
            |&base: &usize| address.abs_diff(self.bases[base]).saturating_mul(1 + 3 * base as u32);
        (0..self.bases.len()).min_by_key(cost).unwrap_or(0)
    }

    /// Puts `address` first among the bases, in place of `base` if that is close to it.
    #[inline]
    fn visit(&mut self, base: usize, address: u32) {
        let is_close = address.abs_diff(self.bases[base]) < 0x1000;
        for place in (0..if is_close { base } else { self.bases.len() - 1 }).rev() {
            self.bases[place + 1] = self.bases[place];
        }
        self.bases[0] = address;
    }

    /// A word that was not guessed: a recent one, a common one, one near `above`, or its bytes.
    fn value<C: Coder>(
        &mut self,
        coder: &mut C,
        role: usize,
        above: u32,
        given: u32,
    ) -> Option<u32> {
        let table = VALUE_ESCAPE + 4 * role;
        let now = self.escapes.len();
        let rank = coder.rank(given);
        let distance = coder.relog(Escapes::Values, given, now).map(|then| (now - 1 - then) as u32);
        let is_near = given.abs_diff(above) < NEAR
            && distance.is_none_or(|d| d > NEAR)
            && rank.is_none_or(|r| r > NEAR);
        let distance = distance.filter(|&distance| rank.is_none_or(|rank| 2 * distance < rank));
        let value = if coder.bit(table, is_near) {
            self.near(coder, 8, 0, above, given)
        } else if coder.bit(table + 1, distance.is_some()) {
            let distance = coder.number(RECENT_VALUE, distance.unwrap_or(0));
            *self.escapes.iter().rev().nth(distance as usize)?
        } else if coder.bit(table + 2, rank.is_some()) {
            let rank = coder.number(COMMON_VALUE + NUMBER * role.min(2), rank.unwrap_or(0));
            *self.common.get(rank as usize)?
        } else {
            let highest = coder.tree(VALUE_SIZE + 4 * role, 2, 3 - (given | 1).leading_zeros() / 8);
            (0..=highest).rev().fold(0, |high: u32, place| {
                let table = match place {
                    _ if place == highest => place as usize,
                    2 => 4 + slot(high, 3),
                    1 if highest == 3 => 12 + slot(high >> 8, 2),
                    _ => 16 + 2 * place as usize + usize::from(high & 0xFF == 0),
                };
                high << 8 | coder.tree(VALUE_BYTE + 256 * table, 8, given >> (8 * place))
            })
        };
        self.escapes.push(value);
        Some(value)
    }
}
