//! The options that name lists and say how to read them.

use crate::selection::{Selections, tell_guesses};
use crate::{collection, lists, output, wording};
use anyhow::{Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ps2cheat_blob::{Listed, Stored};
use ps2cheat_compiler::{Cipher, Diagnostic, Library, Options, Selection, Severity};
use ps2cheat_list::{Identity, counted};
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
    /// How the codes are encrypted, if a list does not say and it cannot be detected
    #[arg(long, value_parser = cipher_parser())]
    cipher: Option<Cipher>,
    /// Join lists that are for one disc, by title or serial; a serial can also be given to a list
    #[arg(long = "link", value_name = "GAME=GAME")]
    links: Vec<String>,
    /// Keep only what is for this disc image or ELF, or for the games in this folder (may be repeated)
    #[arg(long, value_name = "GAMES")]
    against: Vec<PathBuf>,
    /// Combine similar cheats, such as an inventory, into one cheat with a list of values
    #[arg(long)]
    fold: bool,
}

fn cipher_parser() -> impl TypedValueParser<Value = Cipher> {
    let names =
        Cipher::ALL.map(|cipher| PossibleValue::new(cipher.name()).help(cipher.description()));
    PossibleValuesParser::new(names).try_map(|name| Cipher::named(&name).ok_or("no such cipher"))
}

impl Inputs {
    /// Reads them for `selection`. Files that were left out matter only if it names no game that is there.
    pub fn load_for(&self, selection: &Selection) -> Result<Library> {
        let mut library = self.load_quietly(None)?;
        self.narrow(&mut library, false)?;
        self.fold(&mut library);
        tell_guesses(selection, &library);
        if selection.games.is_empty() || selection.games(&library).is_err() {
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

    /// Leaves only what is for the games that `--against` names, if any. Returns how many images are damaged.
    /// It shows no table if one of patches follows, as it `has_patches`.
    pub fn narrow(&self, library: &mut Library, has_patches: bool) -> Result<usize> {
        if self.against.is_empty() {
            Ok(0)
        } else {
            collection::keep_for_all(library, &self.against, has_patches)
        }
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
    /// Fail if any cheat is unusable, or any file or disc image cannot be read
    #[arg(long)]
    pub strict: bool,
}

impl InputsToWrite {
    /// Reads the inputs for a menu or a blob at `output`, and gives a short account of their faults. The games
    /// that are `chosen` are the only ones unless it `keeps_all`. Their ticks come with the library.
    pub fn load(
        &self,
        output: &Path,
        chosen: &mut Selections,
        keeps_all: bool,
    ) -> Result<(Library<Stored>, Vec<u8>)> {
        let inputs = &self.inputs;
        inputs.protect(output)?;
        let names_games = !chosen.game_names().is_empty();
        let mut preset = Vec::new();
        let mut library = if inputs.against.is_empty()
            && !names_games
            && !chosen.narrow()
            && !chosen.has_patches()
        {
            let library = lists::load_packed(&inputs.paths, &inputs.options(), output)?;
            self.account_for_files(&library)?;
            library
        } else {
            let mut library = inputs.load_quietly(Some(output))?;
            self.narrow(&mut library, chosen)?;
            self.account_for_files(&library)?;
            // Names are those of the folded lists.
            if chosen.narrow() {
                inputs.fold(&mut library);
            }
            chosen.resolve(&library, keeps_all)?;
            preset = chosen.preset(&library)?;
            if names_games && !keeps_all {
                library.keep_named(&chosen.each)?;
            }
            library.stored()
        };
        if !chosen.narrow() {
            inputs.fold(&mut library);
        }
        self.account_for_cheats(
            of_severity(&library, Severity::Unusable),
            library.summary.unusable,
        )?;
        Ok((library, preset))
    }

    /// As [`Inputs::narrow`].
    pub fn narrow(&self, library: &mut Library, chosen: &Selections) -> Result<()> {
        let damaged = self.inputs.narrow(library, chosen.has_patches())?;
        ensure!(!self.strict || damaged == 0, "{} cannot be read", counted(damaged, "disc image"));
        Ok(())
    }

    /// Tells of the files that were left out.
    pub fn account_for_files<L>(&self, library: &Library<L>) -> Result<()> {
        warn_of_unreadable(library);
        warn_of_first(of_severity(library, Severity::Skipped));
        let unreadable = library.summary.unreadable;
        ensure!(!self.strict || unreadable == 0, "{} cannot be read", counted(unreadable, "file"));
        Ok(())
    }

    /// Tells of these `unusable` cheats, each given by its list and its title.
    pub fn account_for(&self, library: &Library, unusable: &[(Identity, String)]) -> Result<()> {
        let mut faulty = HashMap::<_, Vec<_>>::new();
        for (list, title) in unusable {
            faulty.entry(title).or_default().push(list);
        }
        let is_chosen = |diagnostic: &&Diagnostic| {
            let Some(subject) = &diagnostic.subject else { return false };
            let lists = subject.cheat.as_ref().and_then(|title| faulty.get(title));
            lists.is_some_and(|lists| lists.iter().any(|list| subject.is_in(list)))
        };
        self.account_for_cheats(
            of_severity(library, Severity::Unusable).filter(is_chosen),
            unusable.len(),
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

fn of_severity<L>(library: &Library<L>, severity: Severity) -> impl Iterator<Item = &Diagnostic> {
    library.diagnostics.iter().filter(move |found| found.severity == severity)
}

/// Tells of the first files that cannot be read.
pub fn warn_of_unreadable<L>(library: &Library<L>) {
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
