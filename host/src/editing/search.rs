//! `stat search`, `stat narrow` and `stat list`.

use super::report::{Report, SHOWN};
use super::state::State;
use super::targets::{Target, TargetArgs};
use super::wrong_call;
use anyhow::{Result, ensure};
use clap::Args;
use ps2cheat_blob::counted;
use ps2cheat_stat::{Kind, NotANumber, Origin, Search, Shown, Test};
use std::mem::take;
use std::str::FromStr;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Start {
    /// The number as the game shows it, or `unknown`
    value: String,
    #[command(flatten)]
    place: TargetArgs,
    /// Look for these types only, such as INT,U32,FLOAT
    #[arg(long = "type", value_name = "TYPE", value_delimiter = ',')]
    kinds: Vec<Kind>,
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    state: State,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Narrow {
    /// The new number, or `changed`, `unchanged`, `increased` or `decreased`. Without a TARGET, the
    /// last one is looked at again
    #[arg(required_unless_present = "undo")]
    value: Option<String>,
    #[command(flatten)]
    place: TargetArgs,
    /// Take back the last step
    #[arg(long, conflicts_with_all = ["value", "pcsx2"])]
    undo: bool,
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    state: State,
}

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    state: State,
}

/// A number, or none for `unknown`.
struct First(Option<Shown>);

impl FromStr for First {
    type Err = NotANumber;

    fn from_str(text: &str) -> Result<Self, NotANumber> {
        (!text.eq_ignore_ascii_case("unknown")).then(|| text.parse()).transpose().map(Self)
    }
}

/// Reads the value, which may also have been given after the target. `words` are its other forms.
fn value<T: FromStr<Err = NotANumber>>(text: &str, place: &mut TargetArgs, words: &str) -> T {
    text.parse().unwrap_or_else(|error| {
        let second = place.path.replace(text.into());
        let second = second.and_then(|path| path.to_str()?.parse().ok());
        second.unwrap_or_else(|| wrong_call(format!("{error}, or {words}")))
    })
}

impl Start {
    pub fn run(mut self) -> Result<()> {
        let First(shown) = value(&self.value, &mut self.place, "unknown");
        self.state.check_no_trial()?;
        let Target { origin, files, .. } = Target::open(&self.place.required())?;
        let search = Search::start(origin, files, shown, &self.kinds);
        ensure!(
            !search.is_empty(),
            "no candidates, so no search was started. The game may store another number than it \
             shows (try `unknown`), or may compress or encrypt its saves (try --pcsx2)"
        );
        self.state.start(&search)?;
        self.report.show(&search, SHOWN)
    }
}

impl Narrow {
    pub fn run(mut self) -> Result<()> {
        self.state.check_no_trial()?;
        let Some(text) = self.value else { return self.report.show(&self.state.undo()?, SHOWN) };
        let test: Test =
            value(&text, &mut self.place, "changed, unchanged, increased or decreased");
        let search = self.state.search()?;
        let (mut target, places) = Target::follow(&search, self.place.source())?;
        if let gone @ 1.. = places.iter().filter(|place| place.is_none()).count() {
            eprintln!("note: {} with candidates had no counterpart here", counted(gone, "file"));
        }
        let later = places.into_iter().map(|place| Some(take(&mut target.files[place?]))).collect();
        let origin = merged(&search.origin, target.origin);
        let search = search.narrow(Some(test), origin, later);
        ensure!(
            !search.is_empty(),
            "no candidates fit, so the search stays as it was. If an earlier step was wrong, \
             `ps2cheat stat narrow --undo` takes it back"
        );
        self.state.add(&search)?;
        self.report.show(&search, SHOWN)
    }
}

/// The `later` origin, with what only the `earlier` knew of the game.
pub fn merged(earlier: &Origin, mut later: Origin) -> Origin {
    for (known, new) in [(&earlier.serial, &mut later.serial), (&earlier.title, &mut later.title)] {
        if new.is_empty() {
            new.clone_from(known);
        }
    }
    later
}

impl List {
    pub fn run(self) -> Result<()> {
        self.report.show(&self.state.search()?, usize::MAX)
    }
}
