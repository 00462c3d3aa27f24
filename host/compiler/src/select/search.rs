//! Searching a library as the menu searches one game.

use super::JoinedLists;
use crate::Library;
use ps2cheat_list::search::{Query, WordSet};
use ps2cheat_list::{CheatList, Pick, Values};

/// What a search found in one game.
pub struct FoundGame {
    /// Its index in [`Library::games`].
    pub game: usize,
    /// Its lists.
    pub lists: JoinedLists,
    /// Its cheats that have the words which its titles and serial lack. Empty if those lack none.
    pub cheats: Vec<FoundCheat>,
}

/// A cheat that a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundCheat {
    /// Its index in its game's [`JoinedLists`].
    pub entry: usize,
    /// The values by which it was found, each with its map's index among the game's parameters.
    pub values: Vec<(usize, Pick)>,
}

/// Everything in `library` that has all of `words`, in a game's titles and serial, a cheat's groups and
/// title, and one label.
///
/// ```
/// # use ps2cheat_compiler::{Library, select::search};
/// let list = b"\"Quay\"\n[Car]\n83=Taxi\n84=Stinger\n\nSpawn a Car\n20275FB4 2404$Car\n";
/// let found = search(&Library::from_file("list.txt", list)?, "quay sting");
/// assert_eq!(found[0].cheats[0].values, [(0, ps2cheat_list::Pick(1))]);
/// # Ok::<(), ps2cheat_compiler::LoadError>(())
/// ```
pub fn search(library: &Library, words: &str) -> Vec<FoundGame> {
    let mut query = Query::new(words);
    let mut found = Vec::new();
    for (index, game) in library.games.iter().enumerate() {
        let missing = query.missing(query.all(), &library.searched_text(&game.lineup));
        let mut lists = game.lineup.members.iter().map(|member| &library.lists[member.id.0]);
        // Opening every game would take longer than the search.
        if missing == 0 || lists.any(|list| !query.cheats(list, missing).is_empty()) {
            let game = found_in(library, index, &mut query, missing);
            found.extend((missing == 0 || !game.cheats.is_empty()).then_some(game));
        }
    }
    found
}

/// The cheats of game number `game` that have all of `words`.
pub fn search_game(library: &Library, game: usize, words: &str) -> FoundGame {
    let mut query = Query::new(words);
    let wanted = query.all();
    found_in(library, game, &mut query, wanted)
}

fn found_in(library: &Library, game: usize, query: &mut Query, wanted: WordSet) -> FoundGame {
    let lists = JoinedLists::of(&library.open(&library.games[game].lineup));
    let cheats = if wanted == 0 { Vec::new() } else { cheats_with(&lists.list, query, wanted) };
    FoundGame { game, lists, cheats }
}

fn cheats_with(game: &CheatList, query: &mut Query, wanted: WordSet) -> Vec<FoundCheat> {
    let mut cheats = Vec::new();
    for hit in query.cheats(game, wanted) {
        let mut values = Vec::new();
        if let Some((value, cheat)) = hit.value.zip(game.entries[hit.entry].cheat())
            && let map = cheat.parameters()[value.position]
            && let Values::Map(entries) = &game.parameters[map].values
        {
            for (entry, pick) in entries.iter().zip(0..) {
                if query.missing(value.words, &entry.label) == 0 {
                    values.push((map, Pick(pick)));
                }
            }
        }
        cheats.push(FoundCheat { entry: hit.entry, values });
    }
    cheats
}
