//! A list cut down to what the user chose.

use crate::select::WantedCheat;
use ps2cheat_list::{CheatList, Entry, Item, Outline};
use std::collections::{HashMap, HashSet};

/// The requested cheats, with their groups, and their picks written into them.
pub fn excerpt(list: &CheatList, mut requests: Vec<WantedCheat>) -> CheatList {
    requests.sort_by_key(|request| request.place(list));
    let mut cut = CheatList { identity: list.identity.clone(), ..CheatList::default() };
    let mut kept_parameters = Vec::new();
    let outline = Outline::of(list);
    let requested: HashSet<_> = requests.iter().map(|request| request.entry).collect();
    let mut next = 0;
    let mut places = HashMap::new();
    for WantedCheat { entry, picks } in requests {
        let mut groups: Vec<_> = outline.groups(entry).take_while(|&group| group >= next).collect();
        groups.reverse();
        cut.entries.extend(groups.into_iter().map(|group| list.entries[group].clone()));
        next = entry;
        let Some(mut cheat) = list.entries[entry].cheat().cloned() else { continue };
        cheat.needs.retain(|needed| requested.contains(needed));
        let mut labels = Vec::new();
        for (index, pick) in cheat.parameters().into_iter().zip(picks) {
            let Some(pick) = pick else { continue };
            let parameter = &list.parameters[index];
            for reference in cheat.references.extract_if(.., |r| r.parameter == index) {
                reference.fill(&mut cheat.lines, parameter.value_in(reference.column, pick));
            }
            labels.push(parameter.label(pick));
        }
        for reference in &mut cheat.references {
            let known = kept_parameters.iter().position(|&index| index == reference.parameter);
            reference.parameter = known.unwrap_or_else(|| {
                kept_parameters.push(reference.parameter);
                kept_parameters.len() - 1
            });
        }
        places.entry(entry).or_insert(cut.entries.len());
        let original = &list.entries[entry];
        let title = super::titled(&original.title, &labels);
        cut.entries.push(Entry { title, item: Item::Cheat(cheat), ..original.clone() });
    }
    cut.renumber_needs(|needed| places[&needed]);
    cut.parameters =
        kept_parameters.into_iter().map(|index| list.parameters[index].clone()).collect();
    cut
}
