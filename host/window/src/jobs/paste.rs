//! Reading pasted text.

use super::{Carried, Job, ListProblem, Workshop};
use crate::wording::Outcome;
use ps2cheat_compiler::{Cipher, LibraryReader, LoadError, Options, Provenance};
use ps2cheat_files::Observer;
use serde::{Deserialize, Serialize};

/// What pasted text is called, and its game unless it names one.
pub const PASTED: &str = "Pasted codes";

#[derive(Serialize, Deserialize)]
pub struct ReadPaste {
    pub text: String,
    /// The name of the cipher that the user says it has.
    pub cipher: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct PasteReading {
    pub lists: Vec<Carried>,
    /// Those whose ciphers were undone.
    pub devices: Vec<String>,
    pub faults: Vec<ListProblem>,
}

impl Job for ReadPaste {
    type Output = PasteReading;

    fn run(self, _: &Workshop, _: &dyn Observer) -> Outcome<PasteReading> {
        let options = Options {
            cipher: self.cipher.as_deref().and_then(Cipher::named),
            ..Options::default()
        };
        let mut loader = LibraryReader::new(&options);
        let added = loader.add(PASTED, self.text.as_bytes(), Provenance::Named);
        Ok(match added.and_then(|()| loader.finish()) {
            Ok(library) => PasteReading {
                devices: library.devices.iter().map(ToString::to_string).collect(),
                faults: library.diagnostics.iter().map(ListProblem::from).collect(),
                lists: library.lists.into_iter().map(Carried).collect(),
            },
            Err(LoadError::NoCheats(mut reasons)) => {
                // That there is no code goes without saying.
                reasons.retain(|reason| reason.line.is_some() || reason.advice.is_some());
                PasteReading {
                    faults: reasons.iter().map(ListProblem::from).collect(),
                    ..PasteReading::default()
                }
            }
            Err(error) => {
                let message = error.to_string();
                let fault = ListProblem {
                    is_grave: true,
                    file: PASTED.into(),
                    line: None,
                    message,
                    advice: None,
                };
                PasteReading { faults: vec![fault], ..PasteReading::default() }
            }
        })
    }
}
