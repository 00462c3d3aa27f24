//! `stat search`, `stat narrow` and `stat list`.

use super::options::{SearchArgs, TargetArgs};
use super::report::{ReportArgs, SHOWN};
use super::wrong_call;
use crate::output::Terminal;
use anyhow::Result;
use clap::Args;
use ps2cheat_stat::{Clue, First, Later, NotANumber, Pattern, Shown, StatKind};
use std::str::FromStr;

#[derive(Args)]
pub struct StartSearch {
    /// The number as the game shows it, a limit such as ">100" or 100..200, or `unknown`
    #[arg(allow_hyphen_values = true)]
    value: String,
    #[command(flatten)]
    place: TargetArgs,
    /// Look for these types only, such as INT,U32,FLOAT
    #[arg(long = "type", value_name = "TYPE", value_delimiter = ',', conflicts_with_all = ["text", "bytes"])]
    kinds: Vec<StatKind>,
    #[command(flatten)]
    pattern: PatternArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    state: SearchArgs,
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
    report: ReportArgs,
    #[command(flatten)]
    state: SearchArgs,
}

#[derive(Args)]
pub struct ListCandidates {
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    state: SearchArgs,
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

/// Reads the value, which may also have been given after the target. `words` are its other forms.
fn value<T: FromStr<Err = NotANumber>>(text: &str, place: &mut TargetArgs, words: &str) -> T {
    text.parse().unwrap_or_else(|error| {
        let second = place.path.replace(text.into());
        let second = second.and_then(|path| path.to_str()?.parse().ok());
        second.unwrap_or_else(|| wrong_call(format!("{error}, or {words}")))
    })
}

impl StartSearch {
    pub fn run(mut self) -> Result<()> {
        let first = match self.pattern.read(&self.value) {
            Some(pattern) => First::Pattern(pattern),
            None => value(
                &self.value,
                &mut self.place,
                "a limit such as 100..200, or unknown; text needs --text",
            ),
        };
        let search =
            self.state.saved().begin(first, &self.kinds, &self.place.required(), &Terminal)?;
        self.report.show(&search, SHOWN)
    }
}

impl Narrow {
    pub fn run(mut self) -> Result<()> {
        let saved = self.state.saved();
        saved.check_no_trial()?;
        let Some(text) = self.value.take() else {
            return self.report.show(&saved.undo()?, SHOWN);
        };
        let later = match self.pattern.read(&text) {
            Some(pattern) => Later::Pattern(pattern),
            None => Later::Test(self.test(&text)),
        };
        let search = saved.narrow(later, self.place.source(), &Terminal)?;
        self.report.show(&search, SHOWN)
    }

    fn test(&mut self, text: &str) -> Clue {
        let words = "a limit such as 100..200, or changed, unchanged, increased or decreased";
        let test: Clue = value(text, &mut self.place, words);
        let Some(amount) = self.by else { return test };
        test.by(amount).unwrap_or_else(|| {
            wrong_call("--by takes an amount above 0, after changed, increased or decreased")
        })
    }
}

impl ListCandidates {
    pub fn run(self) -> Result<()> {
        self.report.show(&self.state.saved().search()?, usize::MAX)
    }
}
