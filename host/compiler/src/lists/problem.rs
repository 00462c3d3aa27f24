//! Why a cheat is unusable.

use crate::Advice;
use ps2cheat_engine::Fault;

/// A reason, and what the list's author can do about it.
#[derive(Clone)]
pub struct Problem {
    pub reason: String,
    pub advice: Advice,
    /// The text to keep for an unreadable line, where that is not its source line.
    pub line: Option<String>,
    /// Whether it is a limit of the console, which PCSX2 does not share.
    pub is_only_on_console: bool,
}

impl Problem {
    pub fn new(reason: impl Into<String>, advice: impl Into<Advice>) -> Self {
        Self { reason: reason.into(), advice: advice.into(), line: None, is_only_on_console: false }
    }

    pub fn only_for_pcsx2(self) -> Self {
        Self { is_only_on_console: true, ..self }
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        let edit = match fault {
            Fault::Enciphered(_) | Fault::ImplausibleHook => {
                "no known cipher makes a sound code of it; check its digits, or look for its raw form"
            }
            Fault::CutOff { .. } => "add the missing lines",
            Fault::Misaligned { .. } => "correct the address, or use a narrower code type",
            Fault::Forbidden(_) => "codes may touch 00082000 to 01FFFFFF; correct the address",
            Fault::PastEnd => "correct the count or the step",
            Fault::UnknownOperation(_) => "use CodeBreaker's numbering",
            Fault::SplitsCode => "count every line of the codes that the condition guards",
            Fault::NoEffect => "add the lines that it should write",
        };
        let is_only_on_console = matches!(fault, Fault::Misaligned { .. } | Fault::Forbidden(_));
        Self { is_only_on_console, ..Self::new(fault.to_string(), edit) }
    }
}
