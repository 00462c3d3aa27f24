//! Making one game of the lists for it.

use super::List;
use crate::library::ListId;
use alloc::vec::Vec;
use ps2cheat_list::{CheatList, remove_repeats};

/// How sure it is that a list is for the game, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Proven,
    /// It has only the game's title.
    Unproven,
    /// It differs from the disc, and may be for another of its programs.
    Foreign,
}

/// A list of the game, read.
pub struct Found {
    pub standing: Standing,
    pub id: ListId,
    pub game: CheatList,
}

/// The lists, the surest first, with each cheat in only one of those for the same program.
pub fn one_game(mut lists: Vec<Found>) -> Vec<List> {
    lists.sort_by_key(|list| list.standing);
    let proven = lists.partition_point(|list| list.standing == Standing::Proven);
    let alike = lists.iter_mut().filter(|list| list.standing != Standing::Foreign);
    remove_repeats(&mut Vec::from_iter(alike.map(|list| &mut list.game)), proven);
    let list = |Found { standing, id, game }| {
        let mut list = List::new(Some(id), game);
        list.is_unproven = standing == Standing::Unproven;
        list
    };
    lists.into_iter().map(list).collect()
}
