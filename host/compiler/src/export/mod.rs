//! Writing lists for other programs, and as our own text.

pub(crate) mod aethersx2;
pub(crate) mod codebreaker;
mod error;
mod every_value;
mod excerpt;
mod filled;
mod lower;
pub(crate) mod neutrino;
pub(crate) mod opl;
mod piece;
pub(crate) mod pnach;
mod recipient;
pub(crate) mod revisions;
mod rivals;
pub mod text;

pub use error::{ExportError, Obstacle, Omission};
pub(crate) use excerpt::excerpt;
pub use pnach::{is_loaded_beside, is_own_pnach, with_labels_apart};
pub use recipient::Recipient;

use crate::ChosenGame;
use ps2cheat_list::{CheatList, Pick};
use std::borrow::Borrow;
use std::fmt::Write;

/// What is ticked in a game as raw codes: its master codes, then each cheat's title and lines.
pub fn raw_codes(chosen: &ChosenGame) -> String {
    let mut text = String::new();
    let mut add = |title: &str, lines: &[ps2cheat_engine::Line]| {
        text += &format!("{title}\n");
        for line in lines {
            writeln!(text, "{line}").expect("writing to a string cannot fail");
        }
    };
    let hooks: Vec<_> = chosen.game.identity.hooks.iter().map(|hook| hook.line()).collect();
    if !hooks.is_empty() {
        add("Mastercode", &hooks);
    }
    for (number, list) in chosen.game.lists.iter().enumerate() {
        let ticked = excerpt(list, chosen.requests(number));
        for (entry, cheat) in ticked.cheats() {
            add(&text::title_line(&ticked.entries[entry].title), &cheat.lines);
        }
    }
    text
}

/// What is chosen in a game as sections to put into a pnach. What they lack is added to `omissions`.
pub fn pnach_sections(
    chosen: &ChosenGame,
    omissions: &mut Vec<Omission>,
) -> Result<String, ExportError> {
    Ok(pnach::sections(chosen, omissions)?.trim_start().into())
}

/// The labels of the values that `picks` choose for the cheat at `entry`.
fn labels(list: &CheatList, entry: usize, picks: &[Pick]) -> Vec<String> {
    let parameters = list.entries[entry].cheat().into_iter().flat_map(|cheat| cheat.parameters());
    parameters.zip(picks).map(|(index, &pick)| list.parameters[index].label(pick).into()).collect()
}

/// `Spawn a Car (Stinger)`.
fn titled(title: &str, labels: &[impl Borrow<str>]) -> String {
    if labels.is_empty() { title.into() } else { format!("{title} ({})", labels.join(", ")) }
}

/// `text` as part of one line, in which no comment starts.
fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_control() || c.is_whitespace() || c == '\u{FEFF}');
    let mut line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    while line.contains("//") {
        line = line.replace("//", "/");
    }
    line
}
