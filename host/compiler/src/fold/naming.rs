//! Naming a family from what its titles share and from what stands above it.

use foldhash::HashMap;

/// What stands between the words of a title.
const BREAKS: [char; 3] = [' ', '-', ':'];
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

/// An end of a title.
#[derive(Clone, Copy)]
pub enum End {
    Start,
    End,
}

/// What a family is called, and each of its values.
pub struct FamilyName {
    pub title: String,
    pub labels: Vec<String>,
}

/// The `count` words at one `end` of `title`, if it has more.
pub fn words_at(title: &str, end: End, count: usize) -> Option<&str> {
    let is_break = |at: usize| BREAKS.iter().any(|&own| own == char::from(title.as_bytes()[at]));
    let mut word_ends = (1..title.len()).filter(|&at| is_break(at) && !is_break(at - 1));
    match end {
        End::Start => word_ends.nth(count - 1).map(|at| &title[..at]),
        End::End => word_ends.nth_back(count - 1).map(|at| title[at..].trim_start_matches(BREAKS)),
    }
}

/// Whether `title` has these whole `words` at one `end`, and more.
pub fn has_words(title: &str, end: End, words: &str) -> bool {
    match end {
        End::Start => title.strip_prefix(words).is_some_and(|rest| rest.starts_with(BREAKS)),
        End::End => title.strip_suffix(words).is_some_and(|rest| rest.ends_with(BREAKS)),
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

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn is_balanced(text: &str) -> bool {
    text.matches(['(', '[', '{']).count() == text.matches([')', ']', '}']).count()
}

fn unbracketed(text: &str) -> &str {
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inside.filter(|inside| !inside.is_empty() && !inside.contains('(')).unwrap_or(text)
}

/// The whole words that all `titles` start with and end with, and what is left of each.
fn split<'a>(titles: &[&'a str]) -> (&'a str, Vec<&'a str>, &'a str) {
    let first = titles[0];
    let is_left = |rest: &str| !rest.trim_matches(LOOSE_ENDS).is_empty();
    let mut starts = first.rmatch_indices(BREAKS).map(|(at, _)| &first[..=at]);
    let is_shared = |start: &&str| {
        titles.iter().all(|title| title.strip_prefix(start).is_some_and(is_left))
            && is_balanced(start)
    };
    let start = starts.find(is_shared).unwrap_or_default();
    let rests: Vec<_> = titles.iter().map(|title| &title[start.len()..]).collect();
    let mut ends = rests[0].match_indices(BREAKS).map(|(at, _)| &rests[0][at..]);
    let is_shared = |end: &&str| {
        rests.iter().all(|rest| rest.strip_suffix(end).is_some_and(is_left)) && is_balanced(end)
    };
    let end = ends.find(is_shared).unwrap_or_default();
    let middles = rests.iter().map(|rest| unbracketed(rest[..rest.len() - end.len()].trim()));
    (start.trim_matches(LOOSE_ENDS), middles.collect(), end.trim_matches(LOOSE_ENDS))
}

/// The name that `titles` give themselves. It is empty if they share no word.
pub fn from_titles(titles: &[&str]) -> FamilyName {
    let (start, middles, end) = split(titles);
    if end.is_empty() && start.rsplit(' ').next().is_some_and(|verb| is_among("press hold", verb)) {
        let player = &start[..start.rfind(' ').map_or(0, |space| space + 1)];
        let labels = titles.iter().map(|title| title.strip_prefix(player).unwrap_or(title).into());
        return FamilyName {
            title: format!("{player}Button Combinations"),
            labels: labels.collect(),
        };
    }
    let last_word = start.rsplit(BREAKS).next().unwrap_or_default();
    let is_unfinished = is_among(UNFINISHED, last_word);
    let is_remark = end.starts_with(['(', '[']);
    let title = match (start, end) {
        ("", _) if is_remark => format!("{} {end}", first_of(&middles)),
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

/// `Rope, Flare, ...`, for a family that has no other name.
pub fn first_of(labels: &[impl AsRef<str>]) -> String {
    format!("{}, {}, {GAP}", labels[0].as_ref(), labels[1].as_ref())
}

/// `Cargo (Rope to Net)`, for a family that is only a part of what `title` names.
pub fn spanning(title: &str, first: &str, last: &str) -> String {
    format!("{title} ({first} to {last})")
}

/// The name of a family with these `titles` that takes the place of its `heading`.
pub fn with_heading(heading: &str, titles: &[&str]) -> FamilyName {
    let own = from_titles(titles);
    let subject = subject(heading);
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.map(|word| word.to_lowercase().trim_end_matches('s').into()).collect()
    };
    let has_all = |whole: &str, part: &str| {
        let whole = words(whole);
        words(part).iter().all(|word| whole.contains(word))
    };
    if has_all(subject, &own.title) {
        FamilyName { title: subject.into(), ..own }
    } else if has_all(&own.title, subject) {
        own
    } else {
        FamilyName {
            title: subject.into(),
            labels: titles.iter().map(|&title| title.into()).collect(),
        }
    }
}

/// The title of the values under a cheat that serves as their heading, if it does:
/// `Spawn a Car (L1)` for `Press L1 to Spawn a Car Codes`.
pub fn from_trigger(trigger: &str) -> Option<String> {
    let trigger = trigger.trim_end_matches([':', ' ']);
    if !trigger.rsplit_once(' ').is_some_and(|(_, last)| is_word_for_cheats(last)) {
        return None;
    }
    let subject = subject(trigger);
    let parts = [" To ", " to ", " For ", " for "].iter().find_map(|word| subject.split_once(word));
    Some(match parts {
        Some((how, what)) => format!("{what} ({})", keys(how)),
        None => format!("{subject} (Value)"),
    })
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
    let title = match (subject(shared.trim()), usual_first_word(names)) {
        ("", Some(shared)) => format!("{EACH}{shared}"),
        ("", None) if names.len() == 3 => format!("{}, {} and {}", names[0], names[1], names[2]),
        ("", None) => format!("{}, {} and {} More", names[0], names[1], names.len() - 2),
        (shared, _) => format!("{EACH}{shared}"),
    };
    FamilyName { title, labels: labels.iter().map(|&label| label.into()).collect() }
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
