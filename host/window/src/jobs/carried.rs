//! Lists and games in a form that can cross from the page's worker.

use ps2cheat_blob::Blob;
use ps2cheat_game::{Game, GameList};
use ps2cheat_list::CheatList;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A list on its way from a job. It crosses from the worker as a blob.
#[derive(Clone)]
pub struct Carried(pub CheatList);

impl Serialize for Carried {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ps2cheat_blob::write(std::slice::from_ref(&self.0)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Carried {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = Vec::deserialize(deserializer)?;
        Blob::open(&bytes).and_then(|blob| blob.list(0)).map(Self).map_err(D::Error::custom)
    }
}

/// A game with nothing ticked.
#[derive(Serialize, Deserialize)]
pub struct CarriedGame {
    /// A list with no entries.
    identity: Carried,
    /// Each list, and whether it is unproven and whether contradicted.
    lists: Vec<(Carried, [bool; 2])>,
    has_other_revisions: bool,
    /// How any of the lists differ from the disc.
    pub misfits: Vec<String>,
}

impl CarriedGame {
    pub fn of(mut game: Game) -> Self {
        game.lists.retain(|list| list.id.is_some());
        let with_cheats = game.lists.iter().filter(|list| !list.entries.is_empty());
        let misfit = |list: &GameList| Some(format!("{}: {}", list.identity.title, list.misfit()?));
        let misfits = with_cheats.filter_map(misfit).collect();
        let carry = |list: &mut GameList| {
            (Carried(std::mem::take(&mut list.list)), [list.is_unproven, list.is_contradicted])
        };
        Self {
            lists: game.lists.iter_mut().map(carry).collect(),
            identity: Carried(CheatList { identity: game.identity, ..CheatList::default() }),
            has_other_revisions: game.has_other_revisions,
            misfits,
        }
    }

    pub fn into_game(self) -> Game {
        let mut lists = Vec::new();
        for (Carried(list), doubts) in self.lists {
            let list = lists.push_mut(GameList::new(list));
            [list.is_unproven, list.is_contradicted] = doubts;
        }
        let mut game = Game::new(self.identity.0.identity, lists);
        game.has_other_revisions = self.has_other_revisions;
        game
    }
}
