//! What an edit will do to a save's checksum, in words for the user.

use ps2cheat_files::{Observer, Tone};
use std::fmt;

const SECOND_SAVE: &str =
    "A second save that the game wrote, in which a stat differs, would settle it";

/// What is known of the checksum of a file that is about to be edited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChecksumVerdict {
    /// The file's name.
    pub file: String,
    /// A few words for each checksum that is kept right, such as `CRC-32 at 0x8`.
    pub kept: Vec<String>,
    /// Whether those are all that the edit needs.
    pub certainty: Certainty,
}

/// Whether an edit leaves a save as its game would accept it. A text names some bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// The checksums that are kept cover the edit.
    Covered,
    /// This many different saves show no checksum of the edit.
    NoneSeen(usize),
    /// The editor says that the game has none.
    NoneDeclared,
    /// One save cannot tell, and nothing in it looks like a checksum.
    Unknown,
    /// A rule fits, perhaps by chance.
    DoubtfulRule(String),
    /// In one save, these look like a checksum.
    Lookalike(String),
    /// These changed between saves as a checksum does, by no known rule.
    Changed(String),
    /// The editor says that the game has one, by no known rule.
    UnknownDeclared,
    /// The user has said to leave any checksum as it is.
    Ignored,
}

impl ChecksumVerdict {
    /// Whether there is a sign of a checksum that the edit would leave wrong. It then waits for the user.
    pub fn is_in_doubt(&self) -> bool {
        use Certainty::*;
        matches!(self.certainty, DoubtfulRule(_) | Lookalike(_) | Changed(_) | UnknownDeclared)
    }

    /// Whether the edit is known to be sound.
    pub fn is_sure(&self) -> bool {
        use Certainty::*;
        matches!(self.certainty, Covered | NoneSeen(_) | NoneDeclared)
    }

    /// Says it.
    pub fn tell(&self, observer: &dyn Observer) {
        observer.tell(if self.is_sure() { Tone::Note } else { Tone::Warning }, &self.to_string());
    }
}

impl fmt::Display for ChecksumVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = &self.file;
        let kept = self.kept.join(" and the ");
        let besides = if kept.is_empty() { String::new() } else { format!(" besides the {kept}") };
        let unknown = format!("it is not known whether {file} has a checksum{besides}");
        match &self.certainty {
            Certainty::Covered => {
                let verb = if self.kept.len() == 1 { "is" } else { "are" };
                write!(f, "the {kept} of {file} {verb} kept right")
            }
            Certainty::NoneSeen(saves) => {
                write!(f, "{file} needs no checksum{besides}, as far as {saves} saves can show")
            }
            Certainty::NoneDeclared => {
                write!(f, "{file} needs no checksum{besides}, as far as the editor's author saw")
            }
            Certainty::Unknown => write!(f, "{unknown}. No bytes look like one. {SECOND_SAVE}"),
            Certainty::DoubtfulRule(rule) => {
                let article = if rule.starts_with('8') { "an" } else { "a" };
                write!(
                    f,
                    "{unknown}. It has what may be {article} {rule}, or may be chance. {SECOND_SAVE}"
                )
            }
            Certainty::Lookalike(bytes) => {
                write!(f, "{unknown}, and {bytes} look like one. {SECOND_SAVE}")
            }
            Certainty::Changed(bytes) => write!(
                f,
                "{bytes} changed between saves, and may be a checksum of an unknown kind. \
                 The game may call an edited save corrupt"
            ),
            Certainty::UnknownDeclared => write!(
                f,
                "the editor says that {file} may have a checksum of an unknown kind. \
                 The game may call an edited save corrupt"
            ),
            Certainty::Ignored => {
                write!(
                    f,
                    "any checksum of {file} is left as it is, so the game may call it corrupt"
                )
            }
        }
    }
}
