//! The options that name lists and say how to read them.

use crate::{lists, output, wording};
use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ps2cheat_blob::counted;
use ps2cheat_compiler::{Cipher, Library, Options, Severity};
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
}

fn cipher_parser() -> impl TypedValueParser<Value = Cipher> {
    let names =
        Cipher::ALL.map(|cipher| PossibleValue::new(cipher.name()).help(cipher.description()));
    PossibleValuesParser::new(names).try_map(|name| Cipher::named(&name).ok_or("no such cipher"))
}

impl Inputs {
    /// Reads the lists, and warns of files that were left out.
    pub fn load(&self) -> Result<Library> {
        self.load_for(None)
    }

    /// Reads them for their diagnostics, which the caller shows.
    pub fn load_for_report(&self) -> Result<Library> {
        Ok(lists::load(&self.paths, &Options { report_only: true, ..self.options() }, None)?)
    }

    fn load_for(&self, output: Option<&Path>) -> Result<Library> {
        let library = lists::load(&self.paths, &self.options(), output)?;
        show_first(&library, Severity::Unreadable);
        if library.summary.unreadable > FAULTS_SHOWN {
            let files = counted(library.summary.unreadable, "file");
            eprintln!("{files} cannot be read; `ps2cheat check` names them");
        }
        Ok(library)
    }

    fn options(&self) -> Options {
        let names = |link: &String| link.split('=').map(|name| name.trim().into()).collect();
        let links = self.links.iter().map(names).collect();
        Options { cipher: self.cipher, links, report_only: false }
    }

    /// Fails if writing `output` would destroy an input.
    pub fn protect(&self, output: &Path) -> Result<()> {
        output::protect_inputs(&self.paths, output)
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
    /// Reads the inputs for `output`, and gives a short account of their faults.
    pub fn load(&self, output: &Path) -> Result<Library> {
        self.inputs.protect(output)?;
        let library = self.inputs.load_for(Some(output))?;
        show_first(&library, Severity::Skipped);
        show_first(&library, Severity::Unusable);
        if library.summary.unusable > 0 {
            let cheats = counted(library.summary.unusable, "cheat");
            let message = format!("{cheats} cannot be used; `ps2cheat check` says why");
            ensure!(!self.strict, message);
            eprintln!("{message}");
        }
        let unreadable = library.summary.unreadable;
        ensure!(!self.strict || unreadable == 0, "{} cannot be read", counted(unreadable, "file"));
        Ok(library)
    }
}

fn show_first(library: &Library, severity: Severity) {
    let of_severity = library.diagnostics.iter().filter(|found| found.severity == severity);
    for diagnostic in of_severity.take(FAULTS_SHOWN) {
        eprintln!("{}", wording::diagnostic(diagnostic));
    }
}
