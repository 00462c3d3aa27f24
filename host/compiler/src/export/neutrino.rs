//! Neutrino's `config/<serial>.toml`, which it loads when started with `-cfg=<serial>`.

use super::one_line;
use super::opl::OplListing;
use ps2cheat_engine::Line;

/// Its cheat engine came after the last numbered release that is known.
pub const REQUIREMENT: &str =
    "Neutrino 1.8.0 and earlier ignore cheats; use a later or rolling build";

/// The name and the text of the file. Neutrino has OPL's engine, and takes its lines as one array.
pub fn file(listing: &OplListing) -> (String, String) {
    let serial = listing.serial;
    let mut text = format!("# {}\n", one_line(&listing.disc.title));
    text += &format!("# {REQUIREMENT}\n");
    text += &format!("# Start Neutrino with -cfg={serial}\neecore.cheats = [\n");
    let master = ("Mastercode", &listing.master_codes());
    let cheats = listing.cheats.iter().map(|cheat| (cheat.title.as_str(), &cheat.codes.lines));
    for (title, lines) in [master].into_iter().chain(cheats) {
        text += &format!("    # {}\n", one_line(title));
        for Line { first, second } in lines {
            text += &format!("    0x{first:08X}, 0x{second:08X},\n");
        }
    }
    (format!("config/{serial}.toml"), text + "]\n")
}
