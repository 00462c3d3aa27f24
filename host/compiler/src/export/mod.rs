//! Writing lists for other programs, and as our own text.

mod error;
mod excerpt;
pub(crate) mod lenders;
mod lower;
pub(crate) mod neutrino;
pub(crate) mod opl;
pub(crate) mod pnach;
pub mod text;

pub use error::{ExportError, Obstacle, Omission};
pub(crate) use excerpt::excerpt;

use crate::select::{Request, describe_game};
use ps2cheat_list::{Cheat, CheatList, Pick};
use std::borrow::Borrow;

/// The cheats of one game that are to be exported.
pub(crate) struct Job<'a> {
    game: &'a CheatList,
    requests: Vec<Request>,
    enable_code: Option<usize>,
    /// Whether the user named the cheats, so that leaving one out is a failure.
    is_exact: bool,
    /// What was left out or narrowed, and why.
    pub omissions: Vec<Omission>,
}

/// A file for another program.
pub(crate) struct File {
    /// Its path from that program's folder.
    pub name: String,
    /// Its contents.
    pub text: String,
}

impl<'a> Job<'a> {
    /// The game's enable code is added in front of `requests`.
    pub fn new(game: &'a CheatList, mut requests: Vec<Request>, is_exact: bool) -> Self {
        add_enable_code(game, &mut requests);
        let enable_code = game.enable_code();
        requests.sort_by_key(|request| (Some(request.entry) != enable_code, request.place(game)));
        Self { game, requests, enable_code, is_exact, omissions: Vec::new() }
    }

    fn cheat(&self, entry: usize) -> &'a Cheat {
        self.game.entries[entry].cheat().expect("a request names a cheat")
    }

    /// Notes that a cheat cannot be exported, or fails if it is needed.
    fn omit(&mut self, entry: usize, obstacle: Obstacle) -> Result<(), ExportError> {
        if self.is_exact || self.enable_code == Some(entry) {
            let title = self.game.entries[entry].title.clone();
            return Err(ExportError::Cheat { title, obstacle });
        }
        self.note_omission(entry, obstacle);
        Ok(())
    }

    fn note_omission(&mut self, entry: usize, obstacle: Obstacle) {
        let game = describe_game(&self.game.identity);
        let title = self.game.entries[entry].title.clone();
        self.omissions.push(Omission::Cheat { game, title, obstacle });
    }

    /// The labels of the values that `picks` choose for a cheat.
    fn labels(&self, cheat: &Cheat, picks: &[Pick]) -> Vec<String> {
        let chosen = cheat.parameters().into_iter().zip(picks);
        chosen.map(|(index, &pick)| self.game.parameters[index].label(pick).into()).collect()
    }
}

fn add_enable_code(game: &CheatList, requests: &mut Vec<Request>) {
    let implied = game.implied_entry(requests.iter().map(|request| request.entry));
    requests.extend(implied.map(|entry| Request { entry, picks: Vec::new() }));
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
