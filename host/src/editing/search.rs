//! `stat search`, `stat narrow` and `stat list`.

use super::checksums::warn_of_unknown;
use super::report::{Report, SHOWN};
use super::state::State;
use super::targets::{Target, TargetArgs};
use super::wrong_call;
use anyhow::{Result, ensure};
use clap::Args;
use ps2cheat_blob::counted;
use ps2cheat_stat::{Bounds, File, Kind, NotANumber, Origin, Pattern, Search, Shown, Test};
use std::mem::take;
use std::str::FromStr;

#[derive(Args)]
pub struct Start {
    /// The number as the game shows it, a limit such as ">100" or 100..200, or `unknown`
    #[arg(allow_hyphen_values = true)]
    value: String,
    #[command(flatten)]
    place: TargetArgs,
    /// Look for these types only, such as INT,U32,FLOAT
    #[arg(long = "type", value_name = "TYPE", value_delimiter = ',', conflicts_with_all = ["text", "bytes"])]
    kinds: Vec<Kind>,
    #[command(flatten)]
    pattern: PatternArgs,
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    state: State,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Narrow {
    /// The new number or limit, or `changed`, `unchanged`, `increased` or `decreased`. Without a TARGET, the
    /// last one is looked at again
    #[arg(required_unless_present = "undo", allow_hyphen_values = true)]
    value: Option<String>,
    #[command(flatten)]
    place: TargetArgs,
    /// How much it has changed, increased or decreased
    #[arg(long, value_name = "AMOUNT", conflicts_with_all = ["undo", "text", "bytes"])]
    by: Option<Shown>,
    #[command(flatten)]
    pattern: PatternArgs,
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

#[derive(Args)]
struct PatternArgs {
    /// VALUE is text, such as a character's name
    #[arg(long, conflicts_with = "bytes")]
    text: bool,
    /// VALUE is hex bytes, with ?? for any byte, such as "D2 04 ?? 00"
    #[arg(long)]
    bytes: bool,
}

impl PatternArgs {
    /// `value` as a pattern, if it is meant as one.
    fn read(&self, value: &str) -> Option<Pattern> {
        let pattern = match (self.text, self.bytes) {
            (true, _) => Pattern::text(value),
            (_, true) => Pattern::hex(value),
            _ => return None,
        };
        Some(pattern.unwrap_or_else(|error| wrong_call(error)))
    }
}

/// What a search can start from.
enum First {
    Unknown,
    Number(Shown),
    Within(Bounds),
    Pattern(Pattern),
}

impl FromStr for First {
    type Err = NotANumber;

    fn from_str(text: &str) -> Result<Self, NotANumber> {
        match text.parse() {
            _ if text.eq_ignore_ascii_case("unknown") => Ok(Self::Unknown),
            Ok(Test::Within(bounds)) => Ok(Self::Within(bounds)),
            _ => text.parse().map(Self::Number),
        }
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
        let first = match self.pattern.read(&self.value) {
            Some(pattern) => First::Pattern(pattern),
            None => value(
                &self.value,
                &mut self.place,
                "a limit such as 100..200, or unknown; text needs --text",
            ),
        };
        self.state.check_no_trial()?;
        let mut target = Target::open(&self.place.required())?;
        let origin = target.origin.clone();
        let files = Vec::from_iter((0..target.named).map(|index| contents(&mut target, index)));
        let mut search = match first {
            First::Unknown => Search::start(origin, files, None, &self.kinds),
            First::Number(shown) => Search::start(origin, files, Some(shown), &self.kinds),
            First::Within(bounds) => Search::within(origin, files, bounds, &self.kinds),
            First::Pattern(pattern) => Search::for_pattern(origin, files, &pattern)?,
        };
        target.finish_step(&mut search);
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
        let Some(text) = self.value.take() else {
            return self.report.show(&self.state.undo()?, SHOWN);
        };
        let pattern = self.pattern.read(&text);
        let test = pattern.is_none().then(|| self.test(&text));
        let search = self.state.search()?;
        if search.is_for_pattern() {
            ensure!(
                matches!(test, None | Some(Test::Changed | Test::Unchanged)),
                "this is a search for text or bytes; give --text or --bytes, or changed or unchanged"
            );
        } else {
            ensure!(
                test.is_some(),
                "this is a search for a number; `ps2cheat stat search` starts another"
            );
        }
        let (mut target, places) = Target::follow(&search, self.place.source())?;
        if let gone @ 1.. = places.iter().filter(|place| place.is_none()).count() {
            eprintln!("note: {} with candidates had no counterpart here", counted(gone, "file"));
        }
        let later = places.into_iter().map(|place| Some(contents(&mut target, place?))).collect();
        let origin = merged(&search.origin, target.origin.clone());
        let mut search = match &pattern {
            Some(pattern) => search.narrow_to_pattern(pattern, origin, later),
            None => search.narrow(test, origin, later),
        };
        target.finish_step(&mut search);
        ensure!(
            !search.is_empty(),
            "no candidates fit, so the search stays as it was. If an earlier step was wrong, \
             `ps2cheat stat narrow --undo` takes it back"
        );
        self.state.add(&search)?;
        warn_of_unknown(&search);
        self.report.show(&search, SHOWN)
    }

    fn test(&mut self, text: &str) -> Test {
        let words = "a limit such as 100..200, or changed, unchanged, increased or decreased";
        let test: Test = value(text, &mut self.place, words);
        let Some(amount) = self.by else { return test };
        test.by(amount).unwrap_or_else(|| {
            wrong_call("--by takes an amount above 0, after changed, increased or decreased")
        })
    }
}

/// A file for a search to own. Memory is too large to copy, and is not needed again.
fn contents(target: &mut Target, index: usize) -> File {
    let file = &mut target.files[index];
    if target.origin.is_memory { take(file) } else { file.clone() }
}

/// The `later` origin, with what only the `earlier` knew of the game.
pub fn merged(earlier: &Origin, mut later: Origin) -> Origin {
    for (known, new) in [(&earlier.serial, &mut later.serial), (&earlier.title, &mut later.title)] {
        if new.is_empty() {
            new.clone_from(known);
        }
    }
    later.checksum = later.checksum.or(earlier.checksum);
    later
}

impl List {
    pub fn run(self) -> Result<()> {
        self.report.show(&self.state.search()?, usize::MAX)
    }
}
