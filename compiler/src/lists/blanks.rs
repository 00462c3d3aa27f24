//! Blanks such as `????`. Each becomes a range, or a map if a legend follows its cheat.

use super::draft::{Content, DraftEntry, DraftGame, DraftLine, Target, append};
use super::hex::hex;
use super::references::Names;
use super::text::map::EntryLine;
use ps2cheat_blob::{MapEntry, NumberKind, NumberRange, Parameter, Pick, Values};
use ps2cheat_engine::Placement;
use std::collections::HashMap;

/// Headings such as `Replace ?? with` that may stand between a cheat and its legend.
const CAPTION_LINES: usize = 3;
/// Words of a caption that do not say which cheats the legend is for.
const VAGUE_WORDS: [&str; 10] =
    ["mod", "modifier", "digit", "digits", "code", "codes", "value", "values", "with", "for"];

pub fn fill(game: &mut DraftGame) {
    if !game.entries.iter().any(has_blank) {
        return;
    }
    let mut names = Names::new(&game.parameters);
    let mut used_up = vec![false; game.entries.len()];
    for index in 0..game.entries.len() {
        let Some(bits) = legend_width(&game.entries[index]) else { continue };
        let (before, after) = game.entries.split_at_mut(index + 1);
        let commented = std::mem::take(&mut before[index].legend);
        let legend = if commented.len() > 1 {
            Legend { entries: commented, caption: String::new(), rows: 0 }
        } else {
            Legend::among(after, bits)
        };
        if legend.entries.is_empty()
            || legend.entries.iter().any(|e| u64::from(e.value) >> bits > 0)
        {
            continue;
        }
        used_up[index + 1..][..legend.rows].fill(true);
        let stem = stem(&before[index].title);
        for (back, cheat) in before.iter_mut().rev().enumerate() {
            let related =
                back == 0 || stem == self::stem(&cheat.title) || legend.names(&cheat.title);
            if !related || legend_width(cheat) != Some(bits) {
                break;
            }
            if legend.caption.contains(char::is_alphabetic) {
                append(&mut cheat.note, " ", &legend.caption);
            }
            let in_tests = cheat.lines.iter().all(|line| !line.has_blank() || is_test(line));
            for line in cheat.lines.iter_mut().filter(|line| is_test(line) == in_tests) {
                tie(line, |_, width| (width == bits).then_some(game.parameters.len()));
            }
        }
        let values = Values::Map(legend.entries);
        game.parameters.push(Parameter { name: names.for_title(&stem), values });
    }
    let mut used_up = used_up.into_iter();
    game.entries.retain(|_| used_up.next() == Some(false));
    for cheat in game.entries.iter_mut().filter(|entry| has_blank(entry)) {
        let mut by_letter = HashMap::new();
        for line in &mut cheat.lines {
            tie(line, |symbol, bits| {
                let mut add = || {
                    let name = names.for_title(&cheat.title);
                    game.parameters.push(Parameter { name, values: every_number(bits) });
                    game.parameters.len() - 1
                };
                // A letter that recurs stands for one value, but question marks may not.
                Some(if symbol == b'?' {
                    add()
                } else {
                    *by_letter.entry((symbol, bits)).or_insert_with(add)
                })
            });
        }
    }
}

fn has_blank(entry: &DraftEntry) -> bool {
    entry.fault.is_none() && entry.lines.iter().any(DraftLine::has_blank)
}

fn is_test(line: &DraftLine) -> bool {
    line.template().is_some_and(|template| matches!(template.line.first >> 28, 0xD | 0xE))
}

/// The bits of the blank that a legend would be for: the last, passing over those in tests.
fn legend_width(entry: &DraftEntry) -> Option<u8> {
    let blanks = entry.lines.iter().filter(|line| line.has_blank() && entry.fault.is_none());
    let references = &blanks.max_by_key(|line| !is_test(line))?.template()?.references;
    references.iter().rev().find_map(|reference| match (reference.target, reference.placement) {
        (Target::Blank(_), Placement::Field { bits, .. }) => Some(bits),
        _ => None,
    })
}

/// Gives each blank of a line the parameter that `choose` finds for its symbol and bits.
fn tie(line: &mut DraftLine, mut choose: impl FnMut(u8, u8) -> Option<usize>) {
    let Content::Code(template) = &mut line.content else { return };
    for reference in &mut template.references {
        if let Target::Blank(symbol) = reference.target
            && let Placement::Field { bits, .. } = reference.placement
            && let Some(parameter) = choose(symbol, bits)
        {
            reference.target = Target::Parameter(parameter);
        }
    }
}

fn every_number(bits: u8) -> Values {
    let last = Pick(u32::MAX >> (32 - bits));
    Values::Range(NumberRange {
        kind: NumberKind::Integer,
        first: 0,
        step: 1,
        last,
        default: Pick(0),
    })
}

/// A title less its numbers, which `Slot 1` and `Slot 2` share.
fn stem(title: &str) -> String {
    title.replace(|c: char| c.is_ascii_digit(), "").trim().into()
}

struct Legend {
    entries: Vec<MapEntry>,
    caption: String,
    /// How many of the list's entries it was read from.
    rows: usize,
}

impl Legend {
    /// The legend that `rows` start with, which is empty if there is none.
    fn among(rows: &[DraftEntry], bits: u8) -> Self {
        let headings = rows.iter().take_while(|row| row.is_heading());
        let titles = headings.map(|row| &*row.title);
        let caption: Vec<_> = titles
            .clone()
            .take(CAPTION_LINES)
            .take_while(|t| EntryLine::parse(t).is_none())
            .collect();
        let mut lines: Vec<_> = titles.skip(caption.len()).map_while(EntryLine::parse).collect();
        if let [only] = lines[..]
            && (only.reads_as_words || only.digits.len() != usize::from(bits / 4))
        {
            lines.clear();
        }
        // Some legends put the label first: `10 = 000A`.
        let fills = |digits: &str| digits.len() == usize::from(bits / 4) && hex(digits).is_some();
        let reversed =
            lines.iter().all(|l| fills(l.label)) && !lines.iter().all(|l| fills(l.digits));
        let entry = |line: &EntryLine| match hex(line.label) {
            Some(value) if reversed => MapEntry { value, label: line.digits.into() },
            _ => line.entry(),
        };
        let entries = lines.iter().map(entry).collect();
        let rows = caption.len() + lines.len();
        Self { entries, caption: caption.join(" "), rows }
    }

    /// Whether the caption shares a telling word with `title`.
    fn names(&self, title: &str) -> bool {
        let words = |text: &str| -> Vec<String> {
            let words = text.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
            words.filter(|word| word.len() > 2 && !VAGUE_WORDS.contains(&word.as_str())).collect()
        };
        let caption = words(&self.caption);
        !caption.is_empty() && words(title).last().is_some_and(|word| caption.contains(word))
    }
}
