//! Cheats that several lists of one game hold.

use ps2cheat_blob::{Cheat, Game, Group, Item, Origin};
use ps2cheat_engine::Line;
use std::collections::HashSet;

/// Removes from each list the cheats that an earlier one has, and the groups that this leaves empty.
///
/// A cheat stays if its list gives it a meaning beyond its lines: a value map, an enable code, a line for
/// PCSX2, a need, a group with a rule, or being switched off.
pub fn remove(lists: &mut [Game]) {
    let mut known = HashSet::<(Vec<Line>, Vec<Line>)>::new();
    for list in lists {
        let enable_code = list.enable_code().and_then(|index| list.entries[index].cheat());
        let needs = enable_code.map(|cheat| cheat.lines.clone()).unwrap_or_default();
        let mut keys = Vec::new();
        let mut is_kept = vec![true; list.entries.len()];
        let is_bound = list.bound_by_needs();
        let free = list.cheats().filter(|&(index, _)| !is_bound[index]);
        for (index, cheat) in free.filter(|&(index, cheat)| is_plain(list, index, cheat)) {
            let key = (needs.clone(), cheat.lines.clone());
            is_kept[index] = !known.contains(&key);
            keys.push(key);
        }
        known.extend(keys);
        for index in (0..list.entries.len()).rev() {
            let members = &is_kept[list.members(index)];
            if !members.is_empty() && !members.contains(&true) {
                is_kept[index] = false;
            }
        }
        list.retain_entries(&is_kept);
    }
}

fn is_plain(list: &Game, index: usize, cheat: &Cheat) -> bool {
    let has_no_rule = |group: usize| list.entries[group].item == Item::Group(Group::default());
    !cheat.lines.is_empty()
        && !cheat.enables
        && cheat.fault.is_none()
        && cheat.origin != Origin::SwitchedOff
        && cheat.pcsx2_lines.is_empty()
        && cheat.references.is_empty()
        && list.groups_of(index).all(has_no_rule)
}
