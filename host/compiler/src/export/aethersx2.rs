//! `CRC_ps2cheat.pnach`, for AetherSX2, NetherSX2 and PCSX2 1.6. They know no labels, and run all that is in the file.

use super::pnach::{OWN_ENDING, patches, spell, unique};
use super::{ExportError, Omission, Recipient, filled, one_line};
use crate::ChosenGame;
use crate::lists::QUIET_LABEL;
use std::collections::HashMap;

/// The name and the text of a game's file. What it lacks is added to `omissions`.
pub fn file(
    chosen: &ChosenGame,
    omissions: &mut Vec<Omission>,
) -> Result<(String, String), ExportError> {
    let disc = &chosen.game.identity;
    let checksum = disc.checksum.ok_or(ExportError::NoChecksum)?;
    let cheats = filled::cheats(chosen, Recipient::AetherSx2, omissions)?;
    if cheats.is_empty() {
        return Err(ExportError::NoCheats);
    }
    let mut text = format!("gametitle={}\n", one_line(&disc.title));
    let mut label_uses = HashMap::new();
    for cheat in cheats {
        let label = unique(&mut label_uses, spell(&cheat.title));
        text += &format!("\n{QUIET_LABEL}{label}\n{}", patches(&cheat.codes));
    }
    Ok((format!("{checksum:08X}{OWN_ENDING}"), text))
}
