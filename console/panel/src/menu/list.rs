//! A cursor in a list that may be narrowed by letters.

use crate::input::Press;
use crate::row::PanelRow;
use core::ops::Range;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_list::search::fold;

const ALPHABET: &[u8; 36] = b"abcdefghijklmnopqrstuvwxyz0123456789";

/// The items of a screen. They have numbers, of which only some are shown.
pub trait Items {
    fn numbers(&self) -> Range<u32>;

    /// Whether an item is shown while the player looks for `sought`.
    fn shows(&self, item: u32, sought: &Sought) -> bool;

    fn row(&self, item: u32) -> PanelRow;
}

/// The letters that a word must start with.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Sought {
    letters: [u8; 12],
    length: usize,
}

impl Sought {
    pub fn letters(&self) -> &[u8] {
        &self.letters[..self.length]
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Whether `text` has such a word. The letters may run on into the next, as in `X-Men`.
    pub fn is_in(&self, text: &[u8]) -> bool {
        let folded = |byte: &u8| Some(fold(char::from(*byte))).filter(u8::is_ascii_alphanumeric);
        let mut was_letter = false;
        for (start, byte) in text.iter().enumerate() {
            let is_letter = folded(byte).is_some();
            if is_letter && !was_letter {
                let mut rest = text[start..].iter().filter_map(folded);
                if self.letters().iter().all(|&letter| rest.next() == Some(letter)) {
                    return true;
                }
            }
            was_letter = is_letter;
        }
        self.is_empty()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Scroll {
    pub current: u32,
    /// The first item in sight.
    top: u32,
    /// How many are.
    page: usize,
    pub sought: Sought,
}

impl Scroll {
    pub fn at(current: u32) -> Self {
        Self { current, ..Self::default() }
    }

    /// Moves or narrows, if that is what `press` asks. True if it was.
    pub fn press(&mut self, press: Press, items: &dyn Items) -> bool {
        match press.button {
            Buttons::UP | Buttons::DOWN => {
                let is_down = press.button == Buttons::DOWN;
                // A held button stops at the end, and a new press goes round.
                if !self.step(is_down, items) && !press.is_repeat {
                    let first = self.shown(items).next();
                    let end = if is_down { first } else { self.shown(items).next_back() };
                    self.current = end.unwrap_or(self.current);
                }
            }
            Buttons::L1 | Buttons::R1 => {
                for _ in 0..self.page {
                    self.step(press.button == Buttons::R1, items);
                }
            }
            Buttons::SQUARE => self.add_letter(true, items),
            Buttons::L2 | Buttons::R2 if self.sought.is_empty() => {
                self.add_letter(press.button == Buttons::R2, items);
            }
            Buttons::L2 | Buttons::R2 => _ = self.turn_letter(press.button == Buttons::R2, items),
            Buttons::CIRCLE if !self.sought.is_empty() => self.sought.length -= 1,
            _ => return false,
        }
        true
    }

    /// Keeps the cursor on an item that is shown, and in sight.
    pub fn settle(&mut self, items: &dyn Items, page: usize) {
        self.page = page;
        if !self.is_on_item(items) && !self.step(true, items) {
            self.step(false, items);
        }
        let last = self.shown(items).rev().take(page).last().unwrap_or(0);
        let above = self.shown(items).rev().filter(|&item| item <= self.current);
        let highest = above.take(page).last().unwrap_or(0);
        self.top = self.top.min(self.current).min(last).max(highest);
    }

    /// Whether the cursor is on anything.
    pub fn is_on_item(&self, items: &dyn Items) -> bool {
        items.numbers().contains(&self.current) && items.shows(self.current, &self.sought)
    }

    /// Fills `rows`. Returns the cursor's place from 1, and how many items are shown.
    pub fn draw(&self, items: &dyn Items, rows: &mut [PanelRow]) -> [usize; 2] {
        let mut rows = rows.iter_mut();
        let mut place = 0;
        let mut count = 0;
        for item in self.shown(items) {
            count += 1;
            if item == self.current {
                place = count;
            }
            if item >= self.top
                && let Some(row) = rows.next()
            {
                *row = PanelRow { is_current: (item == self.current).into(), ..items.row(item) };
            }
        }
        [place, count]
    }

    pub fn shown(&self, items: &dyn Items) -> impl DoubleEndedIterator<Item = u32> {
        let sought = self.sought;
        items.numbers().filter(move |&item| items.shows(item, &sought))
    }

    fn step(&mut self, is_down: bool, items: &dyn Items) -> bool {
        let numbers = items.numbers();
        let is_shown = |item: &u32| items.shows(*item, &self.sought);
        let next = match is_down {
            true => (numbers.start.max(self.current + 1)..numbers.end).find(is_shown),
            false => (numbers.start..numbers.end.min(self.current)).rfind(is_shown),
        };
        self.current = next.unwrap_or(self.current);
        next.is_some()
    }

    fn add_letter(&mut self, is_forward: bool, items: &dyn Items) {
        let Some(slot) = self.sought.letters.get_mut(self.sought.length) else { return };
        *slot = if is_forward { b'9' } else { b'a' };
        self.sought.length += 1;
        if !self.turn_letter(is_forward, items) {
            self.sought.length -= 1;
        }
    }

    /// Turns the last letter on to the next that finds anything. False if none does.
    fn turn_letter(&mut self, is_forward: bool, items: &dyn Items) -> bool {
        let last = self.sought.length - 1;
        let present = self.sought.letters[last];
        let mut index = ALPHABET.iter().position(|&letter| letter == present).unwrap_or(0);
        for _ in ALPHABET {
            index = (index + if is_forward { 1 } else { ALPHABET.len() - 1 }) % ALPHABET.len();
            self.sought.letters[last] = ALPHABET[index];
            let first = self.shown(items).next();
            if let Some(first) = first {
                self.current = first;
                return true;
            }
        }
        false
    }
}
