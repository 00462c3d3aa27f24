//! The options that name lists and say how to read them.

use crate::selection::{of_games, tell_guesses};
use crate::{collection, lists, output, wording};
use anyhow::{Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ps2cheat_blob::{Listed, Stored};
use ps2cheat_compiler::collection::{Finding, Unproven};
use ps2cheat_compiler::{Cipher, Diagnostic, Library, Options, Selection, Severity};
use ps2cheat_list::{CheatList, counted};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Faults of each kind that are shown in full before a summary.
const FAULTS_SHOWN: usize = 3;

/// The lists that a command works on.
#[derive(Args)]
pub struct Inputs {
    /// Cheat lists in any format, blobs, folders or ZIPs; several are merged
    #[arg(value_name = "INPUT", required = true)]
    paths: Vec<PathBuf>,
    /// How the codes are written, where a list does not say and it is not plain to see
    #[arg(long, value_parser = cipher_parser())]
    cipher: Option<Cipher>,
    /// Join lists that are for one disc, by title or serial; a serial can also be given to a list
    #[arg(long = "link", value_name = "GAME=GAME")]
    links: Vec<String>,
    /// Keep only what is for this disc image or ELF, or for the games in this folder (may be repeated)
    #[arg(long, value_name = "GAMES")]
    against: Vec<PathBuf>,
    /// Turn families of cheats, such as an inventory, into single cheats with labelled values
    #[arg(long)]
    fold: bool,
}

fn cipher_parser() -> impl TypedValueParser<Value = Cipher> {
    let names =
        Cipher::ALL.map(|cipher| PossibleValue::new(cipher.name()).help(cipher.description()));
    PossibleValuesParser::new(names).try_map(|name| Cipher::named(&name).ok_or("no such cipher"))
}

impl Inputs {
    /// Reads the lists, and warns of files that were left out.
    pub fn load(&self) -> Result<Library> {
        self.load_for(&Selection::default())
    }

    /// Reads them for `selection`. Files that were left out matter only if it names no game that is there.
    pub fn load_for(&self, selection: &Selection) -> Result<Library> {
        let mut library = self.load_quietly(None)?;
        self.narrow(&mut library, Unproven::Offered)?;
        self.fold(&mut library);
        tell_guesses(selection, &library.lists);
        if selection.games.is_empty() || selection.games(&library.lists).is_err() {
            warn_of_unreadable(&library);
        }
        Ok(library)
    }

    /// Reads them for their diagnostics, which the caller shows.
    pub fn load_for_report(&self, needs_cheats: bool) -> Result<Library> {
        let is_narrowed = !self.against.is_empty() && self.only_game().is_none();
        let options = Options {
            report_only: !needs_cheats && !is_narrowed && !self.fold,
            checks_portability: true,
            ..self.options()
        };
        Ok(lists::load(&self.paths, &options, None)?)
    }

    /// Reads them for `output`, and says nothing of their faults.
    pub fn load_quietly(&self, output: Option<&Path>) -> Result<Library> {
        Ok(lists::load(&self.paths, &self.options(), output)?)
    }

    /// The game that `--against` names, if it names just one file.
    pub fn only_game(&self) -> Option<&Path> {
        match &self.against[..] {
            [game] if !game.is_dir() => Some(game),
            _ => None,
        }
    }

    /// Leaves only what is for the games that `--against` names, if any, and shows what each gets.
    pub fn narrow(&self, library: &mut Library, unproven: Unproven) -> Result<Vec<Finding>> {
        if self.against.is_empty() {
            return Ok(Vec::new());
        }
        collection::keep(library, &self.against, unproven)
    }

    /// Folds `library`, if that is asked for.
    pub fn fold(&self, library: &mut Library<impl Listed>) {
        if self.fold {
            eprintln!("folded {} into maps", counted(library.fold(), "cheat"));
        }
    }

    fn options(&self) -> Options {
        let names = |link: &String| link.split('=').map(|name| name.trim().into()).collect();
        let links = self.links.iter().map(names).collect();
        Options { cipher: self.cipher, links, ..Options::default() }
    }

    /// Fails if writing `output` would destroy an input.
    pub fn protect(&self, output: &Path) -> Result<()> {
        for game in &self.against {
            output::refuse_to_overwrite(game, output)?;
        }
        Ok(output::protect_inputs(&self.paths, output)?)
    }
}

/// The inputs of a command that writes them out again.
#[derive(Args)]
pub struct InputsToWrite {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Fail if any cheat is unusable, or any file cannot be read
    #[arg(long)]
    pub strict: bool,
}

impl InputsToWrite {
    /// Reads the inputs for `output`, keeps the `games` if any are named, and gives a short account of
    /// their faults.
    pub fn load(&self, output: &Path, games: &[String]) -> Result<Library<Stored>> {
        self.inputs.protect(output)?;
        let inputs = &self.inputs;
        let mut library = if inputs.against.is_empty() && games.is_empty() {
            let library = lists::load_packed(&inputs.paths, &inputs.options(), output)?;
            self.account_for_files(&library)?;
            library
        } else {
            let mut library = inputs.load_quietly(Some(output))?;
            inputs.narrow(&mut library, Unproven::Offered)?;
            self.account_for_files(&library)?;
            keep_named(&mut library, games)?;
            library.stored()
        };
        self.inputs.fold(&mut library);
        self.account_for_cheats(
            of_severity(&library, Severity::Unusable),
            library.summary.unusable,
        )?;
        Ok(library)
    }

    /// Tells of the files that were left out.
    pub fn account_for_files<L>(&self, library: &Library<L>) -> Result<()> {
        warn_of_unreadable(library);
        warn_of_first(of_severity(library, Severity::Skipped));
        let unreadable = library.summary.unreadable;
        ensure!(!self.strict || unreadable == 0, "{} cannot be read", counted(unreadable, "file"));
        Ok(())
    }

    /// Tells of the unusable cheats among the `entries` of each game.
    pub fn account_for(
        &self,
        library: &Library,
        chosen: &[(&CheatList, Vec<usize>)],
    ) -> Result<()> {
        let mut faulty = HashMap::<_, Vec<_>>::new();
        for (game, entries) in chosen {
            for entry in entries.iter().map(|&entry| &game.entries[entry]) {
                if entry.cheat().is_some_and(|cheat| cheat.fault.is_some()) {
                    faulty.entry(&entry.title).or_default().push(&game.identity);
                }
            }
        }
        let is_chosen = |diagnostic: &&Diagnostic| {
            let Some(subject) = &diagnostic.subject else { return false };
            let games = subject.cheat.as_ref().and_then(|title| faulty.get(title));
            games.is_some_and(|games| games.iter().any(|game| subject.is_in(game)))
        };
        self.account_for_cheats(
            of_severity(library, Severity::Unusable).filter(is_chosen),
            faulty.values().map(Vec::len).sum(),
        )
    }

    fn account_for_cheats<'a>(
        &self,
        faults: impl Iterator<Item = &'a Diagnostic>,
        count: usize,
    ) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        let message =
            format!("{} cannot be used; `ps2cheat check` says why", counted(count, "cheat"));
        if self.strict {
            for diagnostic in faults.take(FAULTS_SHOWN) {
                eprintln!("{}", wording::diagnostic(diagnostic));
            }
            bail!(message);
        }
        warn_of_first(faults);
        eprintln!("{message}");
        Ok(())
    }
}

/// Leaves only the games that have these `names`, if there are any.
pub fn keep_named(library: &mut Library, names: &[String]) -> Result<()> {
    if !names.is_empty() {
        tell_guesses(&of_games(names), &library.lists);
        library.keep_named(names)?;
    }
    Ok(())
}

fn of_severity<L>(library: &Library<L>, severity: Severity) -> impl Iterator<Item = &Diagnostic> {
    library.diagnostics.iter().filter(move |found| found.severity == severity)
}

fn warn_of_unreadable<L>(library: &Library<L>) {
    warn_of_first(of_severity(library, Severity::Unreadable));
    if library.summary.unreadable > FAULTS_SHOWN {
        let files = counted(library.summary.unreadable, "file");
        eprintln!("{files} cannot be read; `ps2cheat check` names them");
    }
}

fn warn_of_first<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic>) {
    for diagnostic in diagnostics.take(FAULTS_SHOWN) {
        eprintln!("{}", wording::warning(diagnostic));
    }
}
