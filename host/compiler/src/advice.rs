//! What a user can do about a fault or an error.

use crate::Cipher;
use std::fmt;

/// A way out. It is shown in words that fit any interface, and each may name its own controls instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// Change the list, as this says.
    Edit(&'static str),
    /// Set [`Options::cipher`](crate::Options::cipher), or say it in the list, if it is this one.
    NameTheCipher(Cipher),
    /// Use the file as a save editor.
    RunAsEditor,
    /// Give the disc, or link the list to a serial.
    SupplySerial,
    /// Give the disc, or link the list to a serial with its checksum.
    SupplyChecksum,
    /// Give the disc, or a list that has the game's master code.
    SupplyMasterCode,
    /// Give the disc, so that the master codes which it has come first.
    ProveHooks,
    /// Give the disc, link the list to its serial, or choose its cheats.
    ProveList,
    /// Select one revision of a disc.
    ChooseRevision,
    /// Select cheats.
    ChooseCheats,
    /// Select fewer cheats.
    ChooseFewerCheats,
    /// Select cheats, and pick their values.
    ChooseCheatsAndValues,
    /// Pick some of a cheat's values.
    PickValues,
    /// Pick an entry of this map.
    PickLabel(String),
    /// Pick a number of this range.
    PickNumber(String),
}

impl From<&'static str> for Advice {
    fn from(edit: &'static str) -> Self {
        Self::Edit(edit)
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Edit(edit) => edit,
            Self::NameTheCipher(cipher) => {
                let name = cipher.name();
                return write!(
                    f,
                    "if that is its device, put //@cipher {name} under the game's title"
                );
            }
            Self::RunAsEditor => "open it with a save",
            Self::SupplySerial => "add the game's disc image, or link the list to its serial",
            Self::SupplyChecksum => "add the game's disc image, or link the list to its CRC",
            Self::SupplyMasterCode => {
                "add a list that does, such as a pack of master codes, or the game's disc image"
            }
            Self::ProveHooks => "add the game's disc image, to keep those that match it",
            Self::ProveList => "choose its cheats, or link it to the game's serial",
            Self::ChooseRevision => "choose the revision that you play",
            Self::ChooseCheats => "choose among them",
            Self::ChooseFewerCheats => "choose fewer cheats",
            Self::ChooseCheatsAndValues => "choose cheats and their values",
            Self::PickValues => "pick some of its values",
            Self::PickLabel(map) => return write!(f, "pick an entry of {map}"),
            Self::PickNumber(range) => return write!(f, "pick a number for {range}"),
        })
    }
}
