//! Searching a library as the menu searches one game.

use ps2cheat_list::search::{Query, Words};
use ps2cheat_list::{CheatList, Pick, Values};

/// What a search found in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundGame {
    /// Its index among the games.
    pub game: usize,
    /// Its cheats that have the words which its title and serial lack. Empty if those lack none.
    pub cheats: Vec<FoundCheat>,
}

/// A cheat that a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundCheat {
    /// Its index among its game's entries.
    pub entry: usize,
    /// The values by which it was found, each with its map's index among the game's parameters.
    pub values: Vec<(usize, Pick)>,
}

/// Everything in `games` that has all of `words`, in a game's title and serial, a cheat's groups and
/// title, and one label.
///
/// ```
/// # use ps2cheat_compiler::{Library, select::search};
/// let list = b"\"Quay\"\n[Car]\n83=Taxi\n84=Stinger\n\nSpawn a Car\n20275FB4 2404$Car\n";
/// let found = search(&Library::from_file("list.txt", list)?.games, "quay sting");
/// assert_eq!(found[0].cheats[0].values, [(0, ps2cheat_list::Pick(1))]);
/// # Ok::<(), ps2cheat_compiler::LoadError>(())
/// ```
pub fn search(games: &[CheatList], words: &str) -> Vec<FoundGame> {
    let mut query = Query::new(words);
    let mut found = Vec::new();
    for (index, game) in games.iter().enumerate() {
        let serial = game.identity.serial.as_ref().map_or("", |serial| serial.symbols());
        let missing = query.missing(query.all(), &format!("{} {serial}", game.identity.title));
        let cheats = if missing == 0 { Vec::new() } else { cheats_with(game, &mut query, missing) };
        if missing == 0 || !cheats.is_empty() {
            found.push(FoundGame { game: index, cheats });
        }
    }
    found
}

/// The cheats of `game` that have all of `words`.
pub fn search_game(game: &CheatList, words: &str) -> Vec<FoundCheat> {
    let mut query = Query::new(words);
    let wanted = query.all();
    cheats_with(game, &mut query, wanted)
}

fn cheats_with(game: &CheatList, query: &mut Query, wanted: Words) -> Vec<FoundCheat> {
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
