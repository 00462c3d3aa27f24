//! Which discs a title may mean.

use super::likeness::Likeness;
use super::title::{Region, Title};
use ps2cheat_list::Serial;
use std::collections::HashMap;

/// A title that more discs than this go by says nothing of a list.
const DISC_LIMIT: usize = 64;
/// A piece that more titles than this have is no help in finding one of them.
const SHARER_LIMIT: usize = 256;

/// The titles that serials are known by.
///
/// ```
/// # use ps2cheat_compiler::collection::TitleIndex;
/// # use ps2cheat_list::Serial;
/// let [first, sequel] = ["SLES-50001", "SLES-50002"].map(|text| Serial::parse(text).unwrap());
/// let catalogue = TitleIndex::new([("Harbour Run (Europe)", first), ("Harbour Run II", sequel)]);
/// assert_eq!(catalogue.serials("Harbour-Run 2 PAL"), [sequel]);
/// assert_eq!(catalogue.serials("Harbour Run 2 [NTSC-U]"), []);
/// ```
#[derive(Default)]
pub struct TitleIndex {
    names: Vec<KnownTitle>,
    /// The place among those of each title's key.
    by_key: HashMap<String, usize>,
    /// Their places by each of their titles' [pieces].
    by_piece: HashMap<String, Vec<usize>>,
}

/// A title, and the discs that go by it.
struct KnownTitle {
    title: Title,
    serials: Vec<Serial>,
}

impl KnownTitle {
    /// Its discs in any of `regions`, or all of them if there is none.
    fn serials_in(&self, regions: &[Region]) -> impl Iterator<Item = Serial> {
        self.serials.iter().copied().filter(move |&serial| {
            regions.is_empty()
                || Region::of_serial(serial).is_some_and(|own| regions.contains(&own))
        })
    }
}

impl TitleIndex {
    /// Takes each title with a serial that goes by it.
    pub fn new<'a>(names: impl IntoIterator<Item = (&'a str, Serial)>) -> Self {
        let mut catalogue = Self::default();
        for (text, serial) in names {
            catalogue.add(&Title::parse(text), serial);
        }
        catalogue
    }

    pub(super) fn add(&mut self, title: &Title, serial: Serial) {
        if title.key.is_empty() {
            return;
        }
        let place = *self.by_key.entry(title.key.clone()).or_insert(self.names.len());
        if place == self.names.len() {
            self.names.push(KnownTitle { title: title.clone(), serials: Vec::new() });
            for piece in pieces(title) {
                self.by_piece.entry(piece).or_default().push(place);
            }
        }
        let name = &mut self.names[place];
        if name.title.words == title.words {
            name.title.breaks.extend(&title.breaks);
            name.title.breaks.sort_unstable();
            name.title.breaks.dedup();
        }
        if name.serials.len() <= DISC_LIMIT && !name.serials.contains(&serial) {
            name.serials.push(serial);
        }
    }

    /// The serials of the game called `text`, in the region that it names, or in any if it names none.
    ///
    /// A title that is written more freely counts only if no game there has exactly that title, and
    /// one game is more like it than any other.
    pub fn serials(&self, text: &str) -> Vec<Serial> {
        self.find(&Title::parse(text)).map(|(_, serials)| serials).unwrap_or_default()
    }

    /// As [`Self::serials`], with how their title is like this one.
    pub(super) fn find(&self, title: &Title) -> Option<(Likeness, Vec<Serial>)> {
        let is_in_region = |name: &&KnownTitle| name.serials_in(&title.regions).next().is_some();
        let same = self.by_key.get(&title.key).map(|&place| &self.names[place]);
        let mut found =
            Vec::from_iter(same.filter(is_in_region).map(|name| (Likeness::Same, name)));
        if found.is_empty() {
            for place in self.sharing_a_piece(title) {
                let name = &self.names[place];
                if let Some(likeness) = Likeness::of(title, &name.title)
                    && is_in_region(&name)
                {
                    found.push((likeness, name));
                }
            }
        }
        let best = found.iter().map(|&(likeness, _)| likeness).min()?;
        // Of titles that say more than this one, the shortest is no likelier than the others.
        found.retain(|&(likeness, name)| {
            let says_more = name.title.key.len() > title.key.len();
            likeness == best || matches!(best, Likeness::Longer(_)) && says_more
        });
        let mut serials =
            Vec::from_iter(found.iter().flat_map(|(_, name)| name.serials_in(&title.regions)));
        serials.sort();
        serials.dedup();
        let is_spelling_of_first = |(_, name): &(_, &KnownTitle)| {
            let likeness = Likeness::of(&name.title, &found[0].1.title);
            matches!(likeness, Some(Likeness::Same | Likeness::Respelt))
        };
        let is_one_game = serials.len() == 1 || found.iter().all(is_spelling_of_first);
        (is_one_game && serials.len() <= DISC_LIMIT).then_some((best, serials))
    }

    /// The places of the names that may be like `title`.
    fn sharing_a_piece(&self, title: &Title) -> Vec<usize> {
        let sharers = pieces(title).into_iter().filter_map(|piece| self.by_piece.get(&piece));
        let telling = sharers.filter(|places| places.len() <= SHARER_LIMIT);
        let mut places: Vec<_> = telling.flatten().copied().collect();
        places.sort_unstable();
        places.dedup();
        places
    }
}

/// What a title has in common with any that is like it: a word, its first or last letters, or its initials. Each
/// comes with the title's numbers, since no title means a game with other numbers.
fn pieces(title: &Title) -> Vec<String> {
    const END: usize = 4;
    let mut pieces = title.words.clone();
    pieces.push(title.key.chars().take(END).collect());
    pieces.push(title.key.chars().rev().take(END).collect());
    pieces.push(title.key.chars().take(2).collect());
    pieces.push(title.words.iter().take(2).filter_map(|word| word.chars().next()).collect());
    pieces.sort_unstable();
    pieces.dedup();
    let numbers = title.numbers();
    pieces.into_iter().map(|piece| format!("{numbers}:{piece}")).collect()
}
