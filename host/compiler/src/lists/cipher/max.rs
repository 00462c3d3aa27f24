//! Action Replay MAX cheats in a list.

use crate::lists::draft::{Content, DraftEntry, DraftGame, DraftLine, EntryKind};
use crate::lists::lines::SourceLine;
use crate::lists::problem::Problem;
use crate::lists::reporter::Reporter;
use ps2cheat_cipher::max::{self, MaxError};

const RETYPE: &str = "compare it with where it came from; every line of the cheat is needed";

/// Reads a word of the form `XXXX-XXXX-XXXXX`, or one that is meant so.
pub fn line(word: &str) -> Option<Content<'static>> {
    let symbols: Vec<_> = word.bytes().filter(|&byte| byte != b'-').collect();
    let dashes = word.len() - symbols.len();
    let bytes = word.as_bytes();
    let has_shape = dashes == 2 && bytes.get(4) == Some(&b'-') && bytes.get(9) == Some(&b'-');
    // A title such as `Walk-Thru-Water` has the shape too, but not the capitals or digits.
    let shouts = symbols.iter().all(|s| s.is_ascii_uppercase() || s.is_ascii_digit());
    let has_digit = symbols.iter().any(u8::is_ascii_digit);
    let has_letter = symbols.iter().any(u8::is_ascii_alphabetic);
    if let Some(bits) = max::bits(&symbols)
        && has_shape
        && (shouts || has_digit)
    {
        return Some(Content::Max(bits));
    }
    let in_alphabet = symbols.iter().all(|symbol| max::ALPHABET.contains(symbol));
    let is_near = (12..=14).contains(&symbols.len()) && has_shape && (has_digit || in_alphabet);
    let is_cut = (9..=16).contains(&symbols.len()) && in_alphabet && has_digit && has_letter;
    let is_mistyped = shouts && is_near || is_cut && (dashes == 2 || symbols.len() == max::SYMBOLS);
    is_mistyped.then(|| {
        Problem::new(format!("{word} is a mistyped Action Replay MAX line"), RETYPE).into()
    })
}

pub fn translate(list: &mut DraftGame, reporter: &mut Reporter) {
    let is_max = |line: &DraftLine| matches!(line.content, Content::Max(_));
    for entry in list.entries.iter_mut().filter(|entry| entry.lines.iter().any(is_max)) {
        let source = entry.lines[0].source;
        reporter.findings.devices.insert("Action Replay MAX");
        match translate_cheat(entry) {
            Ok(None) => {}
            Ok(Some(assumption)) => {
                reporter.warn_of_cheat(source, &list.identity, &entry.title, &assumption);
            }
            Err((source, problem)) => entry.refuse(source, problem),
        }
    }
}

/// Returns what was assumed. A verifier with no codes is a folder, and is left as a heading.
fn translate_cheat<'a>(
    entry: &mut DraftEntry<'a>,
) -> Result<Option<&'static str>, (SourceLine<'a>, Problem)> {
    let mut written = Vec::new();
    for line in &entry.lines {
        let problem = match &line.content {
            Content::Max(bits) => {
                written.push(*bits);
                continue;
            }
            Content::Broken(problem) => (**problem).clone(),
            Content::Code(_) => {
                Problem::new("it mixes Action Replay MAX and raw lines", "give each a title")
            }
        };
        return Err((line.source, problem));
    }
    let source = entry.lines[0].source;
    let translation = max::translate(&written).map_err(|error| match error {
        MaxError::Checksum => (source, Problem::new(error.to_string(), RETYPE)),
        MaxError::Untranslatable { line, .. } => {
            (entry.lines[line].source, Problem::new(error.to_string(), "look for a raw code"))
        }
    })?;
    if translation.lines.is_empty() && !translation.is_folder {
        entry.kind = EntryKind::Spent;
    }
    let lines = translation.lines.into_iter();
    entry.lines = lines.map(|line| DraftLine::new(source, line.into())).collect();
    Ok(translation.assumption)
}
