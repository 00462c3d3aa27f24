//! Text, a word at a time.
//!
//! Lists repeat themselves: a title is mostly the one above it with a word changed, or the next of
//! a run that the list has had before. Each word is guessed from those, and named only if that fails.

use super::coder::{Coder, Escapes, NUMBER, slot};
use super::contexts::*;
use super::shared::Words;
use super::token::*;
use alloc::{string::String, vec, vec::Vec};

const SLOT_BITS: u32 = 12;
/// Tokens of the text above that are searched for a word.
const SEARCHED: usize = 12;

/// Which guess a token was, or [`ESCAPED`].
const FOLLOWED: u8 = 0;
const ABOVE: u8 = 1;
const COUNTED: u8 = 2;
const ESCAPED: u8 = 5;

/// Texts of one field are guessed from each other.
#[derive(Clone, Copy)]
pub enum TextField {
    Title,
    Label,
    Note,
    Author,
    Other,
}

#[derive(Clone, Copy, Default)]
struct Track {
    /// Where the field's last text starts in the history.
    above: usize,
    /// The place in the history that seems to be repeating, and for how many tokens it has.
    follow: usize,
    run: usize,
    /// Whether each of its last texts was repeated whole, the latest in the lowest bit.
    repeats: usize,
}

pub struct Texts<'a> {
    common: &'a Words,
    own: Words,
    history: Vec<u32>,
    kinds: Vec<u8>,
    /// The places in the history after the last use of a token, and of a pair of tokens.
    after_one: Vec<[u32; 2]>,
    after_two: Vec<u32>,
    escapes: Vec<u32>,
    tracks: [Track; 5],
    scratch: String,
    /// A hash of the last text, and its last token.
    pub last: (u32, u32),
}

impl<'a> Texts<'a> {
    pub fn new(common: &'a Words) -> Self {
        Self {
            common,
            own: Words::default(),
            history: vec![END; 2],
            kinds: vec![ESCAPED; 2],
            after_one: vec![[0; 2]; 1 << SLOT_BITS],
            after_two: vec![0; 1 << SLOT_BITS],
            escapes: Vec::new(),
            tracks: Default::default(),
            scratch: String::new(),
            last: (0, END),
        }
    }

    /// Codes a text, whose bytes are taken from `budget`. Only a reader gets it back.
    pub fn text<C: Coder>(
        &mut self,
        coder: &mut C,
        field: TextField,
        given: &str,
        budget: &mut usize,
    ) -> Option<&str> {
        let now = self.history.len();
        let mut track = self.tracks[field as usize];
        let is_title = matches!(field, TextField::Title);
        let state = 4 * (4 * (track.repeats & 7) + track.run.min(3)) + 2 * usize::from(is_title);
        let follows_a_text =
            (1..now).contains(&track.follow) && self.history[track.follow - 1] == END;
        track.repeats <<= 1;
        if !is_title && self.repeats(coder, TEXT_REPEATS + state, track.above, given, *budget)? {
            self.tracks[field as usize].repeats = track.repeats | 1;
        } else if follows_a_text
            && self.repeats(coder, TEXT_REPEATS + state + 1, track.follow, given, *budget)?
        {
            // Nothing new is learnt, so that this, the commonest case, takes little time.
            for place in track.follow.. {
                self.history.push(self.history[place]);
                self.kinds.push(FOLLOWED);
                if self.history[place] == END {
                    let repeats = track.repeats | 1;
                    self.tracks[field as usize] =
                        Track { above: now, follow: place + 1, run: 3, repeats };
                    break;
                }
            }
        } else {
            let above_start = track.above;
            let mut pieces = pieces(given);
            loop {
                let piece = if C::READS { None } else { pieces.next() };
                let (token, kind) = self.token(coder, &track, piece, *budget)?;
                self.learn(&mut track, above_start, token, kind);
                if token == END {
                    break;
                }
                (self.history.len() - now <= *budget).then_some(())?;
            }
            self.tracks[field as usize] = Track { above: now, ..track };
            self.render(now, *budget)?;
        }
        *budget = budget.checked_sub(self.scratch.len())?;
        Some(if C::READS { &self.scratch } else { "" })
    }

    /// Whether the text is the one at `start` in the history, which is then rendered.
    #[inline]
    fn repeats<C: Coder>(
        &mut self,
        coder: &mut C,
        context: usize,
        start: usize,
        given: &str,
        budget: usize,
    ) -> Option<bool> {
        let is_same = !C::READS && self.render(start, budget).is_some() && self.scratch == given;
        let is_same = coder.bit(context, is_same);
        if C::READS && is_same {
            self.render(start, budget)?;
        }
        Some(is_same)
    }

    /// Spells out the text at `start` in the history, unless it is longer than `budget`.
    fn render(&mut self, start: usize, budget: usize) -> Option<()> {
        let mut last = (0_u32, END);
        let mut after_word = false;
        self.scratch.clear();
        for &token in self.history[start..].iter().take_while(|&&token| token != END) {
            last = (last.0.rotate_left(7) ^ token.wrapping_mul(0x2F0B_4C47), token);
            let index = token as usize - 1;
            let word = match index.checked_sub(self.common.count()) {
                _ if token & NUMERAL_FLAG != 0 => None,
                Some(index) => Some(self.own.get(index)?),
                None => Some(self.common.get(index)?),
            };
            let starts_word = word.is_none_or(|word| word.bytes().next().is_some_and(is_word));
            if core::mem::replace(&mut after_word, starts_word) && starts_word {
                self.scratch.push(' ');
            }
            match word {
                Some(word) => self.scratch.push_str(word),
                None => push_numeral(&mut self.scratch, token),
            }
            (self.scratch.len() <= budget).then_some(())?;
        }
        self.last = last;
        Some(())
    }

    #[inline]
    fn token<C: Coder>(
        &mut self,
        coder: &mut C,
        track: &Track,
        piece: Option<&str>,
        budget: usize,
    ) -> Option<(u32, u8)> {
        let fresh = (self.common.count() + self.own.count() + 1) as u32;
        let given = piece.map_or(END, |p| number_token(p).unwrap_or_else(|| coder.token(p, fresh)));
        let at = |place: usize| self.history.get(place).copied().unwrap_or(NONE);
        let now = self.history.len();
        let last = at(now - 1);
        let followed = at(track.follow);
        let above = at(track.above);
        let after = |place: u32| {
            if at((place as usize).wrapping_sub(1)) == last { at(place as usize) } else { NONE }
        };
        let [latest, earlier] = self.after_one[slot(last, SLOT_BITS)];
        let guesses = [followed, above, successor(above), after(latest), after(earlier)];
        let kind_above = self.kinds.get(track.above).map_or(0, |&kind| usize::from(kind));
        let past = kind_above * 6 + usize::from(self.kinds[now - 1]);
        let state = (past * 4 + track.run.min(3)) * 2 + usize::from(followed == above);
        let context =
            |index, guess| TOKEN_GUESS + (state * 2 + usize::from(guess == END)) * 8 + index;
        if let Some((index, token)) = coder.guess(guesses, NONE, context, given) {
            return Some((token, index as u8));
        }
        let place = match (last, above) {
            (END, _) => 0,
            (_, NUMERAL_FLAG..) => 1,
            _ => 2 + usize::from(guesses.contains(&END)),
        };
        let token =
            self.escape(coder, place, kind_above, given, piece.unwrap_or_default(), budget)?;
        Some((token, ESCAPED))
    }

    /// A token that was not guessed: the end, a numeral, or a recent, common or new word.
    fn escape<C: Coder>(
        &mut self,
        coder: &mut C,
        place: usize,
        kind_above: usize,
        given: u32,
        piece: &str,
        budget: usize,
    ) -> Option<u32> {
        let table = TOKEN_ESCAPE + 8 * (4 * kind_above + place);
        if coder.bit(table, given == END) {
            return Some(END);
        }
        if coder.bit(table + 1, given & NUMERAL_FLAG != 0) {
            let value = coder.number(NUMERAL, given & 0xFF_FFFF);
            let needed = value.checked_ilog10().unwrap_or(0) + 1;
            let digits = given >> 24 & 7;
            let padded = coder.bit(DIGITS, digits != needed);
            return Some(numeral(
                if padded { coder.tree(DIGITS, 3, digits) } else { needed },
                value,
            ));
        }
        let now = self.escapes.len();
        let distance = coder.relog(Escapes::Tokens, given, now).map(|then| (now - 1 - then) as u32);
        let is_common = given as usize <= self.common.count();
        let distance = distance.filter(|&distance| !is_common || distance < given);
        let first = NUMBER * usize::from(place == 0);
        let token = if coder.bit(table + 2, distance.is_some()) {
            let distance = coder.number(RECENT_WORD + first, distance.unwrap_or(0));
            *self.escapes.iter().rev().nth(distance as usize)?
        } else if coder.bit(table + 3, is_common) {
            let rank = coder.number(COMMON_WORD + first, given.wrapping_sub(1));
            Some(rank.saturating_add(1)).filter(|&token| token as usize <= self.common.count())?
        } else {
            self.own.push(str::from_utf8(&spell(coder, piece.as_bytes(), budget)?).ok()?);
            (self.common.count() + self.own.count()) as u32
        };
        self.escapes.push(token);
        Some(token)
    }

    #[inline]
    fn learn(&mut self, track: &mut Track, above_start: usize, token: u32, kind: u8) {
        let last = self.history[self.history.len() - 1];
        self.history.push(token);
        self.kinds.push(kind);
        let history = &self.history;
        let now = self.history.len();
        let one = &mut self.after_one[slot(token, SLOT_BITS)];
        let two =
            &mut self.after_two[slot(token.wrapping_add(last.wrapping_mul(0x1_0DCD)), SLOT_BITS)];
        let ends_with =
            |place: u32, token| history.get((place as usize).wrapping_sub(1)) == Some(&token);
        if kind == FOLLOWED {
            track.follow += 1;
            track.run += 1;
        } else if matches!(kind, ABOVE | COUNTED)
            && track.run > 0
            && history[track.follow] != END
            && token != END
        {
            track.follow += 1;
            track.run = 1;
        } else if ends_with(*two, token) && ends_with(*two - 1, last) {
            track.follow = *two as usize;
            track.run = 1;
        } else {
            track.follow = if ends_with(one[0], token) { one[0] as usize } else { 0 };
            track.run = 0;
        }
        // The two places that are kept should be followed by different tokens.
        if history.get(one[0] as usize) != history.get(one[1] as usize) || one[1] == 0 {
            one[1] = one[0];
        }
        one[0] = now as u32;
        *two = now as u32;

        let above = history[track.above];
        if above == token || kind == COUNTED {
            track.above += usize::from(above != END);
            return;
        }
        let mut text_above =
            history[above_start..].iter().take(SEARCHED).take_while(|&&t| t != END);
        match text_above.position(|&earlier| earlier == token) {
            Some(offset) => track.above = above_start + offset + 1,
            None => track.above += usize::from(above != END && self.kinds[track.above] != ABOVE),
        }
    }
}
