//! What is ticked in a game's lists, as a list of its own.

use crate::export::excerpt;
use crate::select::Request;
use ps2cheat_handover::Picked;
use ps2cheat_list::{CheatList, Choice, Identity, Item, Origin};

/// The chosen cheats of `lists` as one game called `identity`, with their values written into them.
/// A [`Conversion`](crate::Conversion) of it exports exactly those.
///
/// ```
/// # use ps2cheat_list::{Choice, Pick};
/// # use ps2cheat_compiler::{Library, settled};
/// # use ps2cheat_handover::Picked;
/// let list = b"\"Quay\"\n[Car]\n83=Taxi\n84=Stinger\n\nSpawn\n20275FB4 2404$Car\nRich\n20300000 00000063\n";
/// let game = &Library::from_file("list.txt", list)?.games[0];
/// let choices = &[Choice { picks: vec![Pick(1)], ..Choice::new(0) }];
///
/// let settled = settled(game.identity.clone(), &[Picked { list: game, choices }]);
/// let [only] = &settled.entries[..] else { panic!() };
/// assert_eq!(only.title, "Spawn (Stinger)");
/// assert_eq!(only.cheat().unwrap().lines[0].to_string(), "20275FB4 24040084");
/// # Ok::<(), ps2cheat_compiler::LoadError>(())
/// ```
pub fn settled(identity: Identity, lists: &[Picked]) -> CheatList {
    let request = |choice: &Choice| Request {
        entry: choice.entry,
        picks: choice.picks.iter().copied().map(Some).collect(),
    };
    let mut settled = CheatList { identity, ..CheatList::default() };
    for list in lists {
        let has_enable_code = settled.enable_code().is_some();
        let mut entries = excerpt(list.list, list.choices.iter().map(request).collect()).entries;
        for entry in &mut entries {
            match &mut entry.item {
                // The choice among its cheats has been made.
                Item::Group(group) => group.exclusive = false,
                Item::Cheat(cheat) => {
                    cheat.needs.clear();
                    // A game has one enable code. Another goes on as an ordinary cheat.
                    cheat.enables &= !has_enable_code;
                    if cheat.origin == Origin::SwitchedOff {
                        cheat.origin = Origin::Titled;
                    }
                }
            }
        }
        settled.entries.append(&mut entries);
    }
    settled
}
