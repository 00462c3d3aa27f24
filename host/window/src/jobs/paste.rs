//! Reading pasted text.

use super::{Carried, Fault, Job, Workshop};
use crate::wording::Outcome;
use ps2cheat_compiler::{Cipher, LibraryReader, LoadError, Options, Provenance};
use ps2cheat_files::Observer;
use serde::{Deserialize, Serialize};

/// What pasted text is called, and its game unless it names one.
pub const PASTED: &str = "Pasted codes";

#[derive(Serialize, Deserialize)]
pub struct Read {
    pub text: String,
    /// The name of the cipher that the user says it has.
    pub cipher: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Reading {
    pub lists: Vec<Carried>,
    /// Those whose ciphers were undone.
    pub devices: Vec<String>,
    pub faults: Vec<Fault>,
}

impl Job for Read {
    type Output = Reading;

    fn run(self, _: &Workshop, _: &dyn Observer) -> Outcome<Reading> {
        let options = Options {
            cipher: self.cipher.as_deref().and_then(Cipher::named),
            ..Options::default()
        };
        let mut loader = LibraryReader::new(&options);
        let added = loader.add(PASTED, self.text.as_bytes(), Provenance::Named);
        Ok(match added.and_then(|()| loader.finish()) {
            Ok(library) => Reading {
                devices: library.devices.iter().map(ToString::to_string).collect(),
                faults: library.diagnostics.iter().map(Fault::from).collect(),
                lists: library.lists.into_iter().map(Carried).collect(),
            },
            Err(LoadError::NoCheats(mut reasons)) => {
                // That there is no code goes without saying.
                reasons.retain(|reason| reason.line.is_some() || reason.advice.is_some());
                Reading { faults: reasons.iter().map(Fault::from).collect(), ..Reading::default() }
            }
            Err(error) => {
                let message = error.to_string();
                let fault = Fault {
                    is_grave: true,
                    file: PASTED.into(),
                    line: None,
                    message,
                    advice: None,
                };
                Reading { faults: vec![fault], ..Reading::default() }
            }
        })
    }
}
