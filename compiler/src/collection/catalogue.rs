//! Which discs a title may mean.

use super::title::{Region, Title};
use ps2cheat_blob::Serial;
use std::collections::HashMap;

/// The titles that serials are known by.
///
/// ```
/// # use ps2cheat_compiler::collection::Catalogue;
/// # use ps2cheat_blob::Serial;
/// let [first, sequel] = ["SLES-50001", "SLES-50002"].map(|text| Serial::parse(text).unwrap());
/// let catalogue = Catalogue::new([("Harbour Run (Europe)", first), ("Harbour Run II", sequel)]);
/// assert_eq!(catalogue.serials("Harbour-Run 2 PAL"), [sequel]);
/// assert_eq!(catalogue.serials("Harbour Run 2 [NTSC-U]"), []);
/// ```
#[derive(Default)]
pub struct Catalogue {
    /// By the numbers in their titles, since no title means a game with other numbers.
    by_numbers: HashMap<String, Vec<Known>>,
}

struct Known {
    title: Title,
    key: String,
    serial: Serial,
    region: Option<Region>,
}

impl Catalogue {
    /// Takes each title with a serial that goes by it.
    pub fn new<'a>(names: impl IntoIterator<Item = (&'a str, Serial)>) -> Self {
        let mut catalogue = Self::default();
        for (text, serial) in names {
            let title = Title::parse(text);
            let key = title.key();
            if !key.is_empty() {
                let alike = catalogue.by_numbers.entry(title.numbers()).or_default();
                alike.push(Known { title, key, serial, region: Region::of_serial(serial) });
            }
        }
        catalogue
    }

    /// The serials of the game called `text`, in the region that it names, or in any if it names none.
    ///
    /// A title that is written more freely counts only if no game anywhere has exactly that title, and
    /// only one game resembles it.
    pub fn serials(&self, text: &str) -> Vec<Serial> {
        let title = Title::parse(text);
        let key = title.key();
        let Some(alike) = self.by_numbers.get(&title.numbers()) else { return Vec::new() };
        let is_in_region = |known: &&Known| {
            title.regions.is_empty() || known.region.is_some_and(|own| title.regions.contains(&own))
        };
        let mut found: Vec<_> = alike.iter().filter(|known| known.key == key).collect();
        if found.is_empty() {
            let in_region = alike.iter().filter(is_in_region);
            found = in_region.filter(|known| title.resembles(&known.title)).collect();
            if !are_one_game(&found) {
                return Vec::new();
            }
        }
        let mut serials: Vec<_> =
            found.into_iter().filter(is_in_region).map(|known| known.serial).collect();
        serials.sort_by(|first, second| first.symbols().cmp(second.symbols()));
        serials.dedup();
        serials
    }
}

/// Whether they all have one title, or all name one disc.
fn are_one_game(found: &[&Known]) -> bool {
    found.iter().all(|known| known.key == found[0].key)
        || found.iter().all(|known| known.serial == found[0].serial)
}
