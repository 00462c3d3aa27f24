//! Telling the comments that are titles from credits, notes and quoted numbers.

use crate::lists::draft::{Comment, DraftEntry, DraftLine, EntryKind, append};
use crate::lists::markup::plain;
use crate::lists::naming;
use crate::lists::remarks::is_no_title;
use crate::lists::text::{JOINERS, map::EntryLine};
use ps2cheat_list::PatchKind;

/// Characters past which a comment is rather a note, if another can be the title.
const TITLE_LENGTH: usize = 60;
const CREDITS: [&str; 18] = [
    "by ",
    "by:",
    "author:",
    "author=",
    "authors:",
    "credit:",
    "credits:",
    "%credits:",
    "credits to ",
    "credit to ",
    "hacked by ",
    "code by ",
    "codes by ",
    "made by ",
    "created by ",
    "found by ",
    "ported by ",
    "converted by ",
];
const NOTES: [&str; 5] = ["note", "(", "*", "warning", "original"];

/// How the titles of cheats start, and those of a patch's parts do not.
const CHEAT_LEADS: [&str; 11] = [
    "inf",
    "infinite",
    "unlimited",
    "max",
    "have",
    "unlock",
    "play",
    "invincible",
    "invincibility",
    "god",
    "never",
];

fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn each_word(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a comment is a cheat's title, so that a patch above it has ended.
pub fn starts_as_cheats_do(title: &str) -> bool {
    each_word(title).next().is_some_and(|first| is_among(first, &CHEAT_LEADS))
        && PatchKind::named_by(title).is_none()
}

/// Whether a comment within a patch of this `kind` is just the name of another kind.
pub fn starts_other_patch(title: &str, kind: PatchKind) -> bool {
    PatchKind::named_by(title).is_some_and(|own| own != kind)
        && each_word(title).count() <= 3
        && !each_word(title).any(|word| is_among(word, &["fix"]))
}

/// The kind of patch that a comment above a file's first code speaks of, even in its authors' shorthand.
pub fn hinted_kind(comment: &str) -> Option<PatchKind> {
    let is_shorthand = is_among(comment.trim(), &["wide"])
        || each_word(comment).any(|word| is_among(word, &["fov"]));
    PatchKind::named_by(comment).or(is_shorthand.then_some(PatchKind::Widescreen))
}

/// What the comments before some lines say of them.
#[derive(Default)]
pub struct Caption {
    pub title: Option<String>,
    /// A comment above the title, which may be about all that follows.
    pub heading: Option<String>,
    note: String,
    author: String,
}

/// The name in a line such as `by Somebody`.
pub fn credit(text: &str) -> Option<&str> {
    let text = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    let name = CREDITS.iter().find_map(|lead| without_lead(text, lead))?.trim();
    (!name.is_empty()).then_some(name)
}

fn without_lead<'a>(text: &'a str, lead: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(lead.len())?;
    start.eq_ignore_ascii_case(lead).then_some(rest)
}

/// Whether a line that cannot be read has the start of a condition in it.
pub fn may_be_test(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let address = words.find(|word| word.len() > 5 && word.contains(|c: char| c.is_ascii_digit()));
    address.is_none_or(|word| !word.starts_with(['0', '1', '2']))
}

/// A comment without its decoration, if it has words.
fn words(comment: &str) -> Option<String> {
    let text = plain(comment.trim_matches(['/', '#', ';', ' ', '\t']));
    let text = text.trim_matches(['=', '~', '_', '/', ' ', '\t']).trim_start_matches("--");
    let keys = ["description=", "comment="];
    let text = keys.iter().find_map(|key| without_lead(text, key)).unwrap_or(text);
    let is_number = |word: &str| {
        let digits = word.trim_start_matches("0x");
        digits.len() >= 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let first = words.next()?;
    let is_amount = first.bytes().all(|byte| byte.is_ascii_digit()) && !first.starts_with('0');
    let is_quoted = is_number(first) && !(is_amount && words.next().is_some_and(|w| !is_number(w)));
    let is_setting = text.starts_with("gs") && text.contains('=') || text.contains(",EE,");
    let is_about_disc = naming::field(text).is_some();
    (!is_quoted && !is_setting && !is_about_disc && !is_no_title(text))
        .then(|| text.trim_end_matches(':').trim().into())
}

/// The words after a code on its line, if they can be a title.
pub fn remark_after_code(line: &DraftLine) -> Option<String> {
    let text = line.source.text;
    let remark = match text.split_once("//") {
        Some((_, comment)) => comment,
        None => {
            let (_, rest) = text.split_once(char::is_whitespace)?;
            rest.trim_start().split_once(char::is_whitespace)?.1
        }
    };
    let title = words(remark.trim_matches(JOINERS))?;
    let is_value = title.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_aside = title.starts_with(char::is_lowercase) || is_note(&title);
    (line.template().is_some() && !is_value && !is_aside).then_some(title)
}

impl Caption {
    /// What `comments` say of the line after them. If it `follows_blank`, they may start with a table.
    pub fn before_line(comments: &[Comment], follows_blank: bool) -> Self {
        let is_used =
            |comment: &Comment| follows_blank && EntryLine::parse(comment.text.trim()).is_some();
        let after_table = comments.iter().rposition(is_used).map_or(0, |last| last + 1);
        let comments = &comments[after_table..];
        // Above codes that are switched off, a title is theirs, unless they are only the old form of
        // the line below.
        let Some(last_code) = comments.iter().rposition(|comment| !comment.codes.is_empty()) else {
            return Self::of(comments);
        };
        let own = Self::of(&comments[last_code + 1..]);
        if own.title.is_some() || comments[last_code].is_before_gap {
            let first_code = comments.iter().position(|comment| !comment.codes.is_empty());
            let earlier = Self::of(&comments[..first_code.unwrap_or(0)]);
            let is_dump = !comments[last_code].is_before_gap;
            let title = if is_dump { own.title.or(earlier.title) } else { own.title };
            return Self { heading: earlier.heading, title, ..own };
        }
        Self::of(comments)
    }

    pub fn of(comments: &[Comment]) -> Self {
        let mut caption = Self::default();
        // Each comment that could be a title, and whether a blank line follows it.
        let mut lines: Vec<(String, bool)> = Vec::new();
        for comment in comments.iter().filter(|comment| comment.codes.is_empty()) {
            let Some(text) = words(comment.text) else { continue };
            if let Some(name) = credit(&text) {
                append(&mut caption.author, ", ", name);
                continue;
            }
            let (text, author) = split_credit(&text);
            append(&mut caption.author, ", ", author);
            if let Some(label) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                caption.heading = Some(label.into());
                lines.clear();
            } else {
                lines.push((text.into(), comment.is_before_gap));
            }
        }
        let Some(last) = lines.len().checked_sub(1) else {
            caption.title.clone_from(&caption.heading);
            return caption;
        };
        let paragraph = lines[..last].iter().rposition(|line| line.1).map_or(0, |gap| gap + 1);
        let is_title = |&at: &usize| !is_note(&lines[at].0);
        let chosen = (paragraph..=last).find(is_title).or((0..paragraph).rfind(is_title));
        let chosen = chosen.unwrap_or(paragraph);
        for (index, (text, _)) in lines.into_iter().enumerate() {
            if index == chosen {
                caption.title = Some(text);
            } else if index > chosen || index >= paragraph {
                append(&mut caption.note, " ", &text);
            } else if !is_note(&text) {
                caption.heading.get_or_insert(text);
            }
        }
        caption
    }

    /// The cheat that it describes, which is called `stand_in` if it gives no title.
    pub fn entry<'a>(self, lines: Vec<DraftLine<'a>>, stand_in: &str) -> DraftEntry<'a> {
        let title = self.title.unwrap_or_else(|| stand_in.into());
        let entry = DraftEntry::new(EntryKind::Plain, title);
        DraftEntry { lines, note: self.note, author: self.author, ..entry }
    }
}

fn is_note(text: &str) -> bool {
    text.chars().count() > TITLE_LENGTH
        || NOTES.iter().any(|lead| without_lead(text, lead).is_some())
}

/// `Widescreen hack by Somebody`. After any other word, `by` may be part of the title.
fn split_credit(text: &str) -> (&str, &str) {
    const WORKS: [&str; 9] =
        ["hack", "patch", "code", "codes", "cheats", "fix", "pnach", ")", "16:9"];
    let is_work = |title: &str| WORKS.iter().any(|work| title.to_lowercase().ends_with(work));
    text.split_once(" by ").filter(|(title, _)| is_work(title)).unwrap_or((text, ""))
}
