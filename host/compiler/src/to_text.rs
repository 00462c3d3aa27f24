//! Writing whole libraries, or what the user chose of them, in our own syntax.

use crate::export::{excerpt, text};
use crate::lists::distinct;
use crate::{ChosenGame, Library, SelectError, Selection};
use ps2cheat_list::{CheatList, Identity};
use std::collections::{BTreeSet, HashSet};

/// Games in our own syntax, which loses nothing.
///
/// ```
/// # use ps2cheat_compiler::{ConvertedText, Library, Selection};
/// let list = b"\"Quay /ID SLUS_200.62\"\n//ELF CRC 7EA439F5\nMoney\n20300000 00000063\n";
/// let converted = ConvertedText::of(&Library::from_file("list.txt", list)?, &[Selection::default()])?;
/// assert_eq!(converted.text.as_bytes(), list);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct ConvertedText {
    /// The lists.
    pub text: String,
    /// How many games they make.
    pub games: usize,
    /// The list and the title of each cheat among them that cannot be used.
    pub unusable: Vec<(Identity, String)>,
    /// The text of each list. Revisions of a disc may share one.
    written: HashSet<String>,
}

impl ConvertedText {
    /// What `selections` choose of `library`.
    pub fn of(library: &Library, selections: &[Selection]) -> Result<Self, SelectError> {
        let mut converted = Self::default();
        let has_discs = library.games.iter().any(|game| game.copy.is_some());
        for selection in selections {
            if selection.chooses_cheats() || has_discs {
                for chosen in selection.choose(library)? {
                    converted.add_chosen(&chosen, selection.chooses_cheats());
                }
            } else {
                converted.add_whole_lists(library, selection)?;
            }
        }
        Ok(converted)
    }

    fn add_whole_lists(
        &mut self,
        library: &Library,
        selection: &Selection,
    ) -> Result<(), SelectError> {
        let games = selection.games(library)?;
        self.games += games.len();
        let members = games.into_iter().flat_map(|game| &library.games[game].lineup.members);
        let wanted: BTreeSet<_> = members.map(|member| member.id.0).collect();
        for (number, list) in library.lists.iter().enumerate() {
            if selection.games.is_empty() || wanted.contains(&number) {
                self.note_faults(list);
                text::write(&mut self.text, list);
            }
        }
        Ok(())
    }

    /// Each list that something is wanted of, whole unless it `is_cut`. It takes on what the user's disc says.
    fn add_chosen(&mut self, chosen: &ChosenGame, is_cut: bool) {
        self.games += usize::from(chosen.is_anything_wanted());
        for (number, list) in chosen.game.lists.iter().enumerate() {
            let requests = chosen.requests(number);
            if requests.is_empty() {
                continue;
            }
            let mut cut = if is_cut { excerpt(list, requests) } else { list.list.clone() };
            self.note_faults(&cut);
            if chosen.copy.is_some() {
                let disc = chosen.game.identity.clone();
                let hooks = distinct([disc.hooks.as_slice(), &cut.identity.hooks].concat());
                cut.identity = Identity { hooks, ..disc };
            }
            let mut own = String::new();
            text::write(&mut own, &cut);
            if self.written.insert(own) {
                text::write(&mut self.text, &cut);
            }
        }
    }

    fn note_faults(&mut self, list: &CheatList) {
        for (entry, _) in list.cheats().filter(|(_, cheat)| cheat.fault.is_some()) {
            self.unusable.push((list.identity.clone(), list.entries[entry].title.clone()));
        }
    }
}
