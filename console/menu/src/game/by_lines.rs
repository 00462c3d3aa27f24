//! Finding saved choices by the lines of a value, which folding and unfolding leave as they are.

use super::List;
use super::print::{SEED, hash, only_map, value_lines};
use super::recall::{Candidate, Recalled};
use crate::save::SavedChoice;
use alloc::vec::Vec;
use ps2cheat_list::Pick;

/// A cheat without values, or a value of a cheat that has one map.
struct Form<'a> {
    lines: u32,
    candidate: &'a Candidate,
    value: Option<(Pick, &'a str)>,
}

/// The value of `candidate` that has the label and the lines of `saved`.
pub fn same_value(saved: &SavedChoice, candidate: &Candidate, lists: &[List]) -> Option<Pick> {
    let [pick] = saved.picks[..] else { return None };
    let game = &lists[candidate.id.list].list;
    let cheat = game.entries[candidate.id.entry].cheat()?;
    let mut values = only_map(game, cheat)?.iter().zip((0..).map(Pick));
    let found = values.find(|&(value, at)| {
        hash(SEED, &value.label) == pick.label && value_lines(game, cheat, at) == saved.print.lines
    });
    found.map(|(_, pick)| pick)
}

/// Takes from `saved` the cheats that are now values, and the values that are now anywhere else.
pub fn take_found(
    saved: &mut Vec<SavedChoice>,
    candidates: &[Candidate],
    lists: &[List],
) -> Vec<Recalled> {
    let forms = forms_like(saved, candidates, lists);
    let mut recalled = Vec::new();
    saved.retain(|choice| {
        let start = forms.partition_point(|form| form.lines < choice.print.lines);
        let end = forms.partition_point(|form| form.lines <= choice.print.lines);
        let Some(form) = likeliest(choice, &forms[start..end]) else { return true };
        let picks = Vec::from_iter(form.value.map(|(pick, _)| pick));
        recalled.push(Recalled { cheat: form.candidate.id, picks, switch: choice.switch });
        false
    });
    recalled
}

/// The forms whose lines some saved choice has, in order of those.
fn forms_like<'a>(
    saved: &[SavedChoice],
    candidates: &'a [Candidate],
    lists: &'a [List],
) -> Vec<Form<'a>> {
    let mut sought: Vec<_> = saved.iter().map(|choice| choice.print.lines).collect();
    sought.sort_unstable();
    let mut forms = Vec::new();
    let mut add = |form: Form<'a>| {
        if sought.binary_search(&form.lines).is_ok() {
            forms.push(form);
        }
    };
    for candidate in candidates {
        let game = &lists[candidate.id.list].list;
        let Some(cheat) = game.entries[candidate.id.entry].cheat() else { continue };
        if cheat.references.is_empty() {
            add(Form { lines: candidate.print.lines, candidate, value: None });
        }
        for (value, pick) in only_map(game, cheat).unwrap_or_default().iter().zip((0..).map(Pick)) {
            let lines = value_lines(game, cheat, pick);
            add(Form { lines, candidate, value: Some((pick, &value.label)) });
        }
    }
    forms.sort_by_key(|form| form.lines);
    forms
}

/// Of `forms` that all have the lines of `saved`, the one that has a name of it, or else the first.
/// Within one list they all do the same.
fn likeliest<'a>(saved: &SavedChoice, forms: &'a [Form<'a>]) -> Option<&'a Form<'a>> {
    let has_changed = |form: &&Form| match saved.picks.len() {
        0 => form.value.is_some(),
        count => count == 1,
    };
    let is_its_name =
        |name: u32| name == saved.print.title || saved.picks.iter().any(|p| p.label == name);
    let is_namesake = |form: &&Form| {
        is_its_name(form.candidate.print.title)
            || form.value.is_some_and(|(_, label)| is_its_name(hash(SEED, label)))
    };
    let possible = || forms.iter().filter(has_changed);
    let first = possible().next()?;
    let are_in_one_list = possible().all(|form| form.candidate.id.list == first.candidate.id.list);
    possible().find(is_namesake).or(are_in_one_list.then_some(first))
}
