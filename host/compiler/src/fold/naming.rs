//! Making titles and labels out of the titles of cheats and headings.

use super::words::{self, BREAKS, End, Meaning, is_among, meaning, names_buttons, without};
use foldhash::HashMap;

/// What a title does not start or end with.
const LOOSE_ENDS: [char; 7] = [' ', '-', ':', ',', '=', '/', '#'];
/// Where the label goes in a title that is no phrase without it.
const GAP: &str = "...";
/// How the heading of joined blocks starts, where they have a word in common.
const EACH: &str = "Each ";
/// Words that a phrase does not end with.
const UNFINISHED: &str = "a all always and at for from full get has have hold in inf inf. infinite is low \
    max maximum never no of on p1 p2 play press quick start the to unlimited unlock with";
/// Words that say how to press buttons, and not which.
const HANDLING: &str = "p1 press hold then tap";
/// Words that a phrase does not start with.
const UNBEGUN: &str = "and are at for from has have in is of on to with";

/// What a family is called, and each of its values.
pub struct FamilyName {
    pub title: String,
    pub labels: Vec<String>,
}

impl FamilyName {
    /// A name whose labels are the whole `titles` of its cheats.
    pub fn whole(title: &str, titles: &[impl AsRef<str>]) -> Self {
        Self { title: title.into(), labels: titles.iter().map(|own| own.as_ref().into()).collect() }
    }

    /// Whether every label starts with a number.
    pub fn is_numbered(&self) -> bool {
        self.labels.iter().all(|label| label.starts_with(char::is_numeric))
    }
}

/// A heading without its decoration and the word "Codes".
pub fn subject(heading: &str) -> &str {
    let bare = heading.trim_matches([' ', '-', ':', '=', '*', '~', '_']);
    let rest = bare.rsplit_once(BREAKS).filter(|(_, last)| is_word_for_cheats(last));
    let subject = rest.map_or(bare, |(rest, _)| rest.trim_end_matches(LOOSE_ENDS));
    if subject.is_empty() { heading } else { subject }
}

fn is_word_for_cheats(word: &str) -> bool {
    is_among("codes cheats", word)
}

fn is_balanced(text: &str) -> bool {
    text.matches(['(', '[', '{']).count() == text.matches([')', ']', '}']).count()
}

fn unbracketed(text: &str) -> &str {
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inside.filter(|inside| !inside.is_empty() && !inside.contains('(')).unwrap_or(text)
}

/// The whole words that all `titles` start with and end with, and what is left of each.
pub fn split<'a>(titles: &[&'a str]) -> (&'a str, Vec<&'a str>, &'a str) {
    let first = titles[0];
    let is_left = |rest: &str| !rest.trim_matches(LOOSE_ENDS).is_empty();
    let mut starts = first.rmatch_indices(BREAKS).map(|(at, _)| &first[..=at]);
    let is_shared = |start: &&str| {
        titles.iter().all(|title| without(title, End::Start, start).is_some_and(is_left))
            && is_balanced(start)
    };
    let start = starts.find(is_shared).unwrap_or_default();
    let rests: Vec<_> = titles.iter().map(|title| &title[start.len()..]).collect();
    let mut ends = rests[0].match_indices(BREAKS).map(|(at, _)| &rests[0][at..]);
    let is_shared = |end: &&str| {
        rests.iter().all(|rest| without(rest, End::End, end).is_some_and(is_left))
            && is_balanced(end)
    };
    let end = ends.find(is_shared).unwrap_or_default();
    let middles = rests.iter().map(|rest| unbracketed(rest[..rest.len() - end.len()].trim()));
    (start.trim_matches(LOOSE_ENDS), middles.collect(), end.trim_matches(LOOSE_ENDS))
}

/// The name that `titles` give themselves. It is empty if they share no word.
pub fn from_titles(titles: &[&str]) -> FamilyName {
    let (start, middles, end) = split(titles);
    let buttons_differ = start.rsplit(' ').next().is_some_and(names_buttons)
        || start.is_empty() && middles.iter().all(|middle| names_buttons(middle));
    if buttons_differ && !end.is_empty() {
        let player = start.rsplit_once(' ').map_or("", |(player, _)| player);
        let end = end.strip_prefix("For ").or(end.strip_prefix("To ")).unwrap_or(end);
        return FamilyName::whole(format!("{player} {end} (Buttons)").trim_start(), titles);
    }
    let last_word = start.rsplit(BREAKS).next().unwrap_or_default();
    let is_unfinished = is_among(UNFINISHED, last_word);
    let is_remark = end.starts_with(['(', '[']);
    let title = match (start, end) {
        ("", _) if is_remark => String::new(),
        ("", _) if is_among(UNBEGUN, end.split(BREAKS).next().unwrap_or_default()) => {
            format!("{GAP} {end}")
        }
        ("", _) => end.into(),
        (_, "") if is_unfinished => format!("{start}{GAP}"),
        (_, "") => start.into(),
        _ if is_remark && !is_unfinished => format!("{start} {end}"),
        _ => format!("{start} {GAP} {end}"),
    };
    FamilyName { title, labels: middles.into_iter().map(String::from).collect() }
}

/// `Cargo (Rope to Net)`, for a family that is only a part of what its title names.
pub fn spanning(name: FamilyName) -> FamilyName {
    let FamilyName { title, labels } = name;
    FamilyName { title: format!("{title} ({} to {})", labels[0], labels[labels.len() - 1]), labels }
}

/// The name of a family with these `titles` that is what its heading calls `subject`.
pub fn with_heading(subject: &str, titles: &[&str]) -> FamilyName {
    let own = from_titles(titles);
    if has_all_words(&own.title, subject) && meaning(&own.title) > Meaning::Nothing {
        return own;
    }
    // "Hole 1" reads better than "1", unless the title ends in "Hole".
    let are_labels_clear = !own.is_numbered() || subject.ends_with(&own.title);
    if has_all_words(subject, &own.title) && are_labels_clear {
        return FamilyName { title: subject.into(), ..own };
    }
    FamilyName::whole(subject, titles)
}

/// Whether `whole` has each word of `part`, in the singular or the plural.
pub fn has_all_words(whole: &str, part: &str) -> bool {
    let is_same = |one: &str, other: &str| {
        one.trim_end_matches('s').eq_ignore_ascii_case(other.trim_end_matches('s'))
    };
    words::words(part).all(|word| words::words(whole).any(|own| is_same(own, word)))
}

/// Whether a cheat is titled like a heading, as in `Press L1 to Spawn a Car Codes`.
pub fn is_like_a_heading(title: &str) -> bool {
    let last = title.trim_end_matches([':', ' ']).rsplit_once(' ');
    last.is_some_and(|(_, last)| is_word_for_cheats(last))
}

/// The title of the values under a cheat that serves as their heading: `Spawn a Car (L1)`.
pub fn from_trigger(trigger: &str) -> String {
    let subject = subject(trigger);
    let parts = [" To ", " to ", " For ", " for "].iter().find_map(|word| subject.split_once(word));
    match parts {
        Some((how, what)) => format!("{what} ({})", keys(how)),
        None => format!("{subject} (Value)"),
    }
}

/// `{R1}, Up` for `P1 Hold {R1}, Then Tap Up`, which would not fit a row.
fn keys(how: &str) -> String {
    let keys: Vec<_> = how.split(' ').filter(|word| !is_among(HANDLING, word)).collect();
    if keys.is_empty() { how.into() } else { keys.join(" ") }
}

/// The heading for joined blocks that have these `names`, and a label for each.
pub fn blocks(names: &[&str]) -> FamilyName {
    let (start, middles, end) = split(names);
    // "Player 1" reads better than "1".
    let are_words =
        middles.iter().all(|middle| middle.chars().filter(|c| c.is_alphabetic()).count() > 1);
    let labels = if are_words { &middles } else { names };
    let shared = format!("{start} {end}");
    let shared = Some(subject(shared.trim())).filter(|shared| is_a_kind(shared));
    let title = match (shared.unwrap_or_default(), usual_first_word(names)) {
        ("", Some(shared)) => format!("{EACH}{shared}"),
        ("", None) if names.iter().take(3).any(|name| name.contains(',')) => {
            format!("{} and {} More", names[0], names.len() - 1)
        }
        ("", None) if names.len() == 3 => format!("{}, {} and {}", names[0], names[1], names[2]),
        ("", None) => format!("{}, {} and {} More", names[0], names[1], names.len() - 2),
        (shared, _) => format!("{EACH}{shared}"),
    };
    FamilyName { title, labels: labels.iter().map(|&label| label.into()).collect() }
}

/// Whether `text` can follow "Each".
fn is_a_kind(text: &str) -> bool {
    let is_noun = |word: &str| meaning(word) == Meaning::Subject || is_among("player mode", word);
    !text.is_empty() && words::words(text).all(is_noun)
}

/// What one of the blocks under `heading` is called.
pub fn of_block(heading: &str) -> &str {
    heading.strip_prefix(EACH).unwrap_or("Which")
}

/// The word that stands before a number in most of `names`, as in "Character 2".
fn usual_first_word<'a>(names: &[&'a str]) -> Option<&'a str> {
    let mut counts = HashMap::<_, usize>::default();
    for (word, number) in names.iter().filter_map(|name| name.split_once(' ')) {
        *counts.entry(word).or_default() += usize::from(number.parse::<u32>().is_ok());
    }
    counts.into_iter().find(|&(_, count)| 2 * count > names.len()).map(|(word, _)| word)
}
