//! Telling the lines that name something from those that only talk about it.

/// Words from which a line that is mostly in lower case is prose, however it starts and ends.
const SENTENCE_WORDS: usize = 8;
/// Words that a line has before its writer would wrap it.
const WRAPPED_WORDS: usize = 5;
/// Words that address the reader, or point at a code.
const PERSONAL: [&str; 5] = ["i", "you", "your", "this", "please"];
const GREETINGS: [&str; 13] = [
    "hi all",
    "hi guys",
    "hi everyone",
    "hi there",
    "hey",
    "hello",
    "thanks",
    "thank you",
    "enjoy",
    "here is",
    "here are",
    "here you go",
    "try this",
];
const ADVICE: [&str; 6] = ["do not", "don't", "must", "make sure", "only use", "use"];
/// Words with which no title ends.
const CONNECTIVES: [&str; 9] = ["the", "a", "and", "or", "of", "any", "if", "that", "will"];
const BUTTONS: [&str; 15] = [
    "l1", "l2", "l3", "r1", "r2", "r3", "select", "start", "x", "cross", "circle", "square",
    "triangle", "up", "down",
];
/// The names of devices, without their spaces.
const DEVICES: [&str; 6] =
    ["codebreaker", "gameshark", "xploder", "actionreplay", "proactionreplay", "armax"];
/// What may follow such a name, besides numbers.
const VERSIONS: [&str; 6] = ["", "v", "vv", "max", "raw", "ps"];
/// What sites put above a code, or in place of a name.
const FILLERS: [&str; 5] = ["code:", "codes:", "code: select all", "quote:", "[unknown]"];

fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(|word| !word.is_empty())
}

fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn has_word(line: &str, known: &[&str]) -> bool {
    words(line).any(|word| is_among(word, known))
}

fn starts_with_word(line: &str, known: &[&str]) -> bool {
    words(line).next().is_some_and(|word| is_among(word, known))
}

fn ends_with_word(line: &str, known: &[&str]) -> bool {
    words(line).next_back().is_some_and(|word| is_among(word, known))
}

/// What follows `phrase`, if `line` starts with it.
fn after_phrase<'a>(line: &'a str, phrase: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(phrase.len())?;
    (start.eq_ignore_ascii_case(phrase) && !rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

/// Words that a title would have capitalised.
fn lower_case_words(line: &str) -> usize {
    words(line).filter(|word| word.len() > 2 && word.starts_with(char::is_lowercase)).count()
}

/// Whether a line is about a cheat, and so is no heading.
pub fn is_remark(line: &str) -> bool {
    if line.ends_with(':') || line.ends_with(" Codes") {
        return false;
    }
    if is_never_a_name(line) || is_instruction(line) || starts_with_word(line, &["note"]) {
        return true;
    }
    // A heading may have a remark of its own in parentheses.
    let line = line.split_once('(').filter(|_| line.ends_with(')')).map_or(line, |split| split.0);
    let count = words(line).count();
    let lower = lower_case_words(line);
    (starts_with_word(line, &["this", "these"]) || is_ended(line)) && count >= WRAPPED_WORDS
        || is_greeting(line)
        || ADVICE.iter().any(|phrase| after_phrase(line, phrase).is_some()) && lower > 1
        || lower > 1 && has_word(line, &PERSONAL)
        || lower > 0 && ends_with_word(line, &["only"])
        || count >= SENTENCE_WORDS && 2 * lower >= count
}

/// Whether a line gives way to any title above it. `Press L1 For Money` does not: it names its cheat.
pub fn is_never_a_name(line: &str) -> bool {
    is_aside(line)
        || is_ended(line) && lower_case_words(line) > usize::from(line.ends_with('!'))
        || is_chat(line)
        || is_instruction(line) && has_word(line, &["activate", "while"])
}

/// `(Press Select)`.
pub fn is_aside(line: &str) -> bool {
    let inside = line.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inside.is_some_and(|inside| inside.len() > 3 && !inside.contains(')'))
}

fn is_ended(line: &str) -> bool {
    line.ends_with(['.', '!', '?']) && !line.ends_with("..") && !line.ends_with("??")
}

pub fn is_instruction(line: &str) -> bool {
    starts_with_word(line, &["press", "hold", "push"]) && names_button(line)
}

pub fn names_button(line: &str) -> bool {
    has_word(line, &BUTTONS[..6])
        || has_word(line, &["press", "hold", "push"]) && has_word(line, &BUTTONS)
}

/// Whether a remark says that it is about what follows.
pub fn looks_ahead(line: &str) -> bool {
    has_word(line, &["these", "following", "below"])
}

/// `Enjoy!`, which is a title only if codes follow.
pub fn is_greeting(line: &str) -> bool {
    is_among(line.trim_end_matches(['!', '.']), &GREETINGS)
}

/// `Thanks for the help`.
pub fn is_chat(line: &str) -> bool {
    // `Hello kitty costume` is a title.
    const ADDRESSES: [&str; 13] = [
        "for", "to", "guys", "all", "everyone", "there", "it", "them", "these", "the", "a", "my",
        "some",
    ];
    let goes_on = |greeting: &str, rest: &str| {
        let may_be_title = ["hey", "hello", "enjoy"].contains(&greeting) && !rest.starts_with(',');
        let next = words(rest).next().filter(|word| word.starts_with(char::is_lowercase));
        next.is_some_and(|next| {
            !may_be_title || is_among(next, &ADDRESSES) || has_word(rest, &PERSONAL)
        })
    };
    GREETINGS
        .iter()
        .any(|greeting| after_phrase(line, greeting).is_some_and(|rest| goes_on(greeting, rest)))
}

/// Whether `below` goes on with a sentence that `above` began.
pub fn wraps(above: &str, below: &str) -> bool {
    if above.ends_with(['.', '!', '?', ':', ')']) || above.contains(" Codes") {
        return false;
    }
    let is_cut =
        above.ends_with(',') || CONNECTIVES.contains(&words(above).next_back().unwrap_or(""));
    let goes_on = below.starts_with(char::is_lowercase) && !below.contains(" Codes");
    (is_cut || goes_on) && words(above).count() >= WRAPPED_WORDS && lower_case_words(above) > 0
}

/// Whether a line says that it is a heading.
pub fn is_heading(line: &str) -> bool {
    ends_with_word(line, &["codes", "cheats"])
}

/// Whether a line says nothing of the cheat under it.
pub fn is_no_title(line: &str) -> bool {
    // Every title is asked, and its first two letters rule out most.
    static STARTS: [u32; 32] = starts(&[&FILLERS, &DEVICES, &GREETINGS]);
    let [first, second, ..] = *line.as_bytes() else { return false };
    STARTS[first as usize % 32] >> (second % 32) & 1 != 0
        && (is_filler(line) || is_device(line) || is_chat(line))
}

/// For each first letter in `tables`, a bit for each second one.
const fn starts(mut tables: &[&[&str]]) -> [u32; 32] {
    let mut starts = [0; 32];
    while let [table, later @ ..] = tables {
        let mut phrases = *table;
        while let [phrase, rest @ ..] = phrases {
            let letters = phrase.as_bytes();
            starts[letters[0] as usize % 32] |= 1 << (letters[1] % 32);
            phrases = rest;
        }
        tables = later;
    }
    starts
}

/// `Code:`.
pub fn is_filler(line: &str) -> bool {
    is_among(line, &FILLERS)
}

/// `Codebreaker v7+`.
pub fn is_device(line: &str) -> bool {
    let letters = line.bytes().filter(u8::is_ascii_alphabetic).map(|b| b.to_ascii_lowercase());
    let letters: Vec<_> = letters.collect();
    let mut versions = DEVICES.iter().filter_map(|name| letters.strip_prefix(name.as_bytes()));
    line.is_ascii() && versions.any(|version| VERSIONS.iter().any(|v| v.as_bytes() == version))
}
