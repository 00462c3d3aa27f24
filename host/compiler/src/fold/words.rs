//! The words of titles, and whether they say what a family holds.

/// What stands between the words of a title.
pub const BREAKS: [char; 3] = [' ', '-', ':'];
/// Words that could head any list of cheats, and so name none of them.
const EMPTY: &str = "a all always and are at button buttons by cheat cheats code codes for from full general get has \
    hold in is low main misc miscellaneous mode never no not of off on optional other others patch \
    patches player press quick required select tap the then to untitled up use various when with";
/// Words that say what is done, and not to what. A player looks under them only for a long list.
const VERBS: &str =
    "access activate enable have inf infinite max maximum open unlimited unlock unlocked";
/// Words that give a sentence away as advice.
const ADVICE: [&str; 5] = ["must", "note", "please", "should", "warning"];

/// An end of a title.
#[derive(Clone, Copy)]
pub enum End {
    Start,
    End,
}

/// How much some words tell a player who is looking for a cheat.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    /// "Cheats", "No", "P1" or a remark.
    Nothing,
    /// "Unlock" or "Have 99".
    Verb,
    /// "Weather" or "Max Ammo".
    Subject,
}

pub fn meaning(text: &str) -> Meaning {
    if is_remark(text) {
        return Meaning::Nothing;
    }
    let outside_brackets = text.split(['(', ')', '[', ']', '{', '}']).step_by(2);
    outside_brackets.flat_map(words).map(word_meaning).max().unwrap_or(Meaning::Nothing)
}

fn word_meaning(word: &str) -> Meaning {
    // A letter, a number, or a mark such as "P1" and "x4".
    let is_mark = word.bytes().filter(|byte| !byte.is_ascii_digit()).count() < 2;
    if is_mark || is_among(EMPTY, word) {
        Meaning::Nothing
    } else if is_among(VERBS, word) {
        Meaning::Verb
    } else {
        Meaning::Subject
    }
}

/// Whether `text` is a sentence for the player, and not a title.
pub fn is_remark(text: &str) -> bool {
    let is_sentence =
        text.ends_with(['.', '!']) && !text.ends_with("..") && words(text).count() > 4;
    is_sentence || mentions(text.split('(').next().unwrap_or(text), &ADVICE)
}

/// Whether a title such as "All Holes" does at once what its neighbours do singly.
pub fn is_total(title: &str) -> bool {
    mentions(title, &["all", "alle", "every", "everything"])
}

pub fn names_buttons(title: &str) -> bool {
    mentions(title, &["press", "hold"])
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether `text` has any of the `known` words.
fn mentions(text: &str, known: &[&str]) -> bool {
    for word in text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()) {
        for own in known {
            if own.len() == word.len() && own.as_bytes().eq_ignore_ascii_case(word) {
                return true;
            }
        }
    }
    false
}

/// Whether `word` is one of the `known` words, which stand between spaces.
pub fn is_among(known: &str, word: &str) -> bool {
    known
        .as_bytes()
        .split(|&byte| byte == b' ')
        .any(|own| own.eq_ignore_ascii_case(word.as_bytes()))
}

/// The `count` words at one `end` of `title`, if it has more.
pub fn words_at(title: &str, end: End, count: usize) -> Option<&str> {
    let bytes = title.as_bytes();
    let mut word_ends =
        (1..title.len()).filter(|&at| is_break(bytes[at]) && !is_break(bytes[at - 1]));
    match end {
        End::Start => word_ends.nth(count - 1).map(|at| &title[..at]),
        End::End => word_ends.nth_back(count - 1).map(|at| title[at..].trim_start_matches(BREAKS)),
    }
}

/// How many whole words two titles share at one `end`, where both have more.
pub fn shared_words(one: &str, other: &str, end: End) -> usize {
    let (one, other) = (one.as_bytes(), other.as_bytes());
    let mut count = 0;
    let mut is_in_word = false;
    for at in 0..one.len().min(other.len()) {
        let (own, others) = match end {
            End::Start => (one[at], other[at]),
            End::End => (one[one.len() - 1 - at], other[other.len() - 1 - at]),
        };
        if own != others && !own.eq_ignore_ascii_case(&others) {
            break;
        }
        count += usize::from(is_in_word && is_break(own));
        is_in_word = !is_break(own);
    }
    count
}

fn is_break(byte: u8) -> bool {
    matches!(byte, b' ' | b'-' | b':')
}

/// `title` without `text` at one `end`, in whichever case it has that.
pub fn without<'a>(title: &'a str, end: End, text: &str) -> Option<&'a str> {
    let rest_length = title.len().checked_sub(text.len())?;
    let (own, rest) = match end {
        End::Start => title.split_at_checked(text.len())?,
        End::End => title.split_at_checked(rest_length).map(|(rest, own)| (own, rest))?,
    };
    (own == text || own.eq_ignore_ascii_case(text)).then_some(rest)
}

/// Whether `title` has these whole `words` at one `end`, and more.
pub fn has_words(title: &str, end: End, words: &str) -> bool {
    without(title, end, words).is_some_and(|rest| match end {
        End::Start => rest.starts_with(BREAKS),
        End::End => rest.ends_with(BREAKS),
    })
}
