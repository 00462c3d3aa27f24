//! The lines that ticks come to.

use super::SelectError;
use ps2cheat_engine::Line;
use ps2cheat_game::Game;

/// The lines of what is ticked in a game.
#[derive(PartialEq, Eq)]
pub struct Expansion {
    /// In list order, with their values filled in.
    pub lines: Vec<Line>,
    /// The title and the fault of each cheat among them that cannot be run.
    pub unusable: Vec<(String, String)>,
}

impl Expansion {
    /// Fills in the values, and does no more: even a faulty cheat expands, if its lines can be formed.
    ///
    /// ```
    /// # use ps2cheat_compiler::{Library, Selection, select::Expansion};
    /// let list = b"\"Quay\"\n[Car]\n83=Taxi\n84=Stinger\n\nSpawn a Car\n20275FB4 2404$Car\n";
    /// let library = Library::from_file("list.txt", list)?;
    /// let selection = Selection {
    ///     cheats: vec!["Spawn a Car".into()],
    ///     picks: vec![("Car".into(), "Stinger".into())],
    ///     ..Selection::default()
    /// };
    /// let game = selection.choose_one(&library)?.into_game()?;
    /// assert_eq!(Expansion::of(&game)?.lines[0].to_string(), "20275FB4 24040084");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of(game: &Game) -> Result<Self, SelectError> {
        let mut expansion = Self { lines: Vec::new(), unusable: Vec::new() };
        for list in &game.lists {
            let mut cheats = list.expand(&list.choices);
            cheats.sort_by_key(|cheat| cheat.entry);
            for expanded in cheats {
                let entry = &list.entries[expanded.entry];
                if let Some(cheat) = entry.cheat()
                    && let Some(fault) = cheat.fault.clone()
                {
                    let title = entry.title.clone();
                    if !cheat.unread.is_empty() {
                        return Err(SelectError::Unread { title, fault });
                    }
                    expansion.unusable.push((title, fault));
                }
                expansion.lines.extend(expanded.selected.lines);
            }
        }
        Ok(expansion)
    }
}
