//! Whether two titles that differ may name one game.

use super::title::Title;

/// Letters of a title for each one that may be wrong.
const LETTERS_PER_SLIP: usize = 11;
/// Letters of the shorter title that the longer may lack.
const MOST_STRANGE_LETTERS: u32 = 1;
/// The shortest word that is still known with one wrong letter.
const FORGIVING_LENGTH: usize = 5;

/// How a title that has the same numbers as another is like it, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// They are the same.
    Same,
    /// One is the other misspelt, abbreviated or in another order.
    Respelt,
    /// One has this many letters more, as a subtitle or an author's name.
    Longer(usize),
}

impl Likeness {
    /// How `first` is like `second`, if it is.
    pub fn of(first: &Title, second: &Title) -> Option<Self> {
        let (short, long) =
            if first.words.len() <= second.words.len() { (first, second) } else { (second, first) };
        if short.key != long.key && is_same_volume(short, long) {
            return Some(Self::Respelt);
        }
        // Only misspellings give the shorter title letters that the longer lacks.
        if (short.letters & !long.letters).count_ones() > MOST_STRANGE_LETTERS {
            None
        } else if short.key == long.key {
            Some(Self::Same)
        } else if is_respelt(short, long) {
            Some(Self::Respelt)
        } else if is_part(short, long) {
            Some(Self::Longer(long.key.len().abs_diff(short.key.len())))
        } else {
            None
        }
    }
}

fn is_respelt(short: &Title, long: &Title) -> bool {
    let slips = short.key.len() / LETTERS_PER_SLIP;
    let is_misspelt = slips > 0
        && short.key.len().abs_diff(long.key.len()) <= slips
        && (short.letters ^ long.letters).count_ones() as usize <= 2 * slips
        && strsim::osa_distance(&short.key, &long.key) <= slips;
    let has_all =
        |title: &Title, of: &Title| of.words.iter().all(|word| title.words.contains(word));
    is_misspelt
        || has_all(short, long) && has_all(long, short)
        || abbreviates(&short.words, &long.words)
}

fn is_same_volume(first: &Title, second: &Title) -> bool {
    match (first.volume, second.volume) {
        (Some(own), Some(theirs)) => first.words[..own] == second.words[..theirs],
        _ => false,
    }
}

/// Whether `short` is the first or the last part of `long`, or has most of its words in the same order.
fn is_part(short: &Title, long: &Title) -> bool {
    let count = short.words.len();
    let is_first_part = long.key.starts_with(&short.key) && {
        let ends_at = |&words: &usize| long.words[..words].concat() == short.key;
        // Many lists have no punctuation, but a subtitle often follows a number.
        let is_numbered = short.words.last().is_some_and(|last| last.starts_with(char::is_numeric));
        long.breaks.iter().any(ends_at) || is_numbered && ends_at(&count)
    };
    let before = long.words.len() - count;
    let is_last_part = before > 0 && long.words.ends_with(&short.words) && {
        let lacks_owner = before <= 2 && long.words[before - 1].ends_with('s');
        lacks_owner || count >= 2 && long.breaks.contains(&before)
    };
    let mut rest = long.words.iter();
    let is_most = count >= 2
        && before > 0
        && 2 * short.key.len() >= long.key.len()
        && short.words.iter().all(|word| rest.any(|other| is_same_word(word, other)));
    is_first_part || is_last_part || is_most
}

fn is_same_word(first: &str, second: &str) -> bool {
    first == second
        || first.len().min(second.len()) >= FORGIVING_LENGTH
            && first.len().abs_diff(second.len()) <= 1
            && strsim::osa_distance(first, second) == 1
}

/// Whether `short` is `long` with some runs of words as their initials: "gta 3" for "grand theft auto 3".
fn abbreviates(short: &[String], mut long: &[String]) -> bool {
    for word in short {
        let is_initials = word.len() > 1
            && word.len() <= long.len()
            && word.chars().zip(long).all(|(initial, full)| full.starts_with(initial));
        long = match long.first() {
            Some(first) if first == word => &long[1..],
            _ if is_initials => &long[word.len()..],
            _ => return false,
        };
    }
    long.is_empty()
}
