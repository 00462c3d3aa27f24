//! What the title and the notes of a patch say of it.

use alloc::{string::String, vec::Vec};
use ps2cheat_list::{CheatList, plain_letter};

/// Words of a title that make it an addition to a patch, or its opposite.
const ADDITIONS: [&str; 23] = [
    "hud",
    "fmv",
    "fmvs",
    "movie",
    "movies",
    "menu",
    "menus",
    "font",
    "fonts",
    "text",
    "cutscene",
    "cutscenes",
    "split",
    "splitscreen",
    "render",
    "shift",
    "slow",
    "disable",
    "disabled",
    "remove",
    "less",
    "off",
    "no",
];
/// Words that join the patch itself to an addition, as in "Widescreen with HUD fix".
const JOINERS: [&str; 5] = ["with", "and", "plus", "&", "+"];
/// What a console cannot offer, without spaces.
const EMULATOR_FEATURES: [&str; 8] = [
    "overclock",
    "cyclerate",
    "pcsx2only",
    "emulatoronly",
    "onlyonpcsx2",
    "onlyinpcsx2",
    "onlyworksonpcsx2",
    "unplayableonreal",
];

fn words(text: &str) -> Vec<String> {
    let words = text.split(|symbol: char| !symbol.is_alphanumeric() && !"&+".contains(symbol));
    words
        .filter(|word| !word.is_empty())
        .map(|word| word.chars().map(plain_letter).collect())
        .collect()
}

/// Whether a title that speaks of a kind of patch is about something beside it, such as "HUD fix for widescreen".
pub fn is_addition(title: &str) -> bool {
    let words = words(title);
    let mut own = words.iter().take_while(|word| !JOINERS.contains(&word.as_str()));
    own.any(|word| ADDITIONS.contains(&word.as_str()))
}

/// How many words a title has. Of two patches, that with fewer is the plain one.
pub fn length(title: &str) -> usize {
    words(title).len()
}

/// The shapes of screen that `text` names, such as 16:9, except the 4:3 that a patch starts from.
fn ratios(text: &str) -> impl Iterator<Item = (u32, u32)> {
    let words = text.split(|symbol: char| !symbol.is_ascii_digit() && !":x-".contains(symbol));
    words.filter_map(|word| {
        let (width, height) = word.trim_matches([':', 'x', '-']).rsplit_once([':', 'x', '-'])?;
        let ratio = (width.rsplit('x').next()?.parse().ok()?, height.parse().ok()?);
        (ratio.0 <= 64 && ratio.0 > ratio.1 && ratio.1 > 2 && ratio != (4, 3)).then_some(ratio)
    })
}

/// Whether the patch at `whole` is for a 16:9 screen. Its title says, or else those of its parts. "Widescreen" alone means that.
pub fn is_16_by_9(list: &CheatList, whole: usize) -> bool {
    let mut named: Vec<_> = ratios(&list.entries[whole].title).collect();
    if named.is_empty() {
        named.extend(list.parts(whole).flat_map(|(part, _)| ratios(&list.entries[part].title)));
    }
    // "Aspect ratio" alone may mean any.
    let is_wide = || words(&list.entries[whole].title).concat().contains("wide");
    named.is_empty() && is_wide() || named.contains(&(16, 9))
}

/// Whether the patch at `whole` says that it needs the emulator or an overclock, or may.
pub fn needs_emulator(list: &CheatList, whole: usize) -> bool {
    let entries = list.parts(whole).map(|(part, _)| part).chain([whole]);
    let texts = entries.flat_map(|at| [&list.entries[at].title, &list.entries[at].note]);
    texts.flat_map(|text| text.split(['.', ';'])).any(|sentence| {
        let words = words(sentence);
        let denies = |pair: &[String]| {
            matches!(&*pair[0], "not" | "no" | "t")
                && ["need", "requir", "overclock", "ee"]
                    .iter()
                    .any(|start| pair[1].starts_with(start))
        };
        let letters = words.concat();
        EMULATOR_FEATURES.iter().any(|feature| letters.contains(feature))
            && !words.windows(2).any(denies)
    })
}
