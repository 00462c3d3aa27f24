//! Neutrino's `config/<serial>.toml`, which it loads when started with `-cfg=<serial>`.

use super::opl::{Listing, listing};
use super::{ExportError, File, Job, one_line};
use ps2cheat_engine::Line;
use ps2cheat_list::Identity;

/// Its cheat engine came after the last numbered release that is known.
pub const REQUIREMENT: &str =
    "Neutrino 1.8.0 and earlier ignore cheats; use a later or rolling build";

/// The file for the disc `identity`. Neutrino has OPL's engine, and takes its lines as one array.
pub fn write(job: &mut Job, identity: &Identity) -> Result<File, ExportError> {
    let Listing { serial, cheats } = listing(job, identity)?;
    let mut text = format!("# {}\n", one_line(&identity.title));
    text += &format!("# {REQUIREMENT}\n");
    text += &format!("# Start Neutrino with -cfg={serial}\neecore.cheats = [\n");
    for (title, lines) in cheats {
        text += &format!("    # {}\n", one_line(&title));
        for Line { first, second } in lines {
            text += &format!("    0x{first:08X}, 0x{second:08X},\n");
        }
    }
    Ok(File { name: format!("config/{serial}.toml"), text: text + "]\n" })
}
