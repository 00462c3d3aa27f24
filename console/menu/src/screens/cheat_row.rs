//! How a cheat or a group looks in the list, and what is said of it below.

use crate::draw::{Mark, Note, Row, atlas, text};
use alloc::{borrow::Cow, format, string::String, vec::Vec};
use ps2cheat_game::rows::{Node, has_headings};
use ps2cheat_game::{EntryId, Game, GameList};
use ps2cheat_list::{Choice, Entry, Item, Origin};

/// Where in its list's choices the one of a row is, if the row is on.
pub fn choice_of(game: &Game, node: Node) -> Option<usize> {
    let list = &game.lists[node.list];
    let is_parent = node.copy.is_none() && list.is_repeatable(node.entry?);
    if is_parent { None } else { list.chosen(node.entry?).nth(node.copy.unwrap_or(0)) }
}

/// How many cheats are on, if any are.
fn summary(count: usize) -> String {
    match count {
        0 => String::new(),
        count => format!("{count} on"),
    }
}

/// What is on of a cheat that takes any number of its `count` values.
fn some_of(list: &GameList, entry: usize, count: usize) -> String {
    match &list.choices[list.chosen(entry)] {
        [] => "Choose…".into(),
        [only] => list.labels(only),
        all if all.len() == count => format!("All {count}"),
        some => format!("{} of {count}", some.len()),
    }
}

pub fn with_switch(game: &Game, choice: &Choice, labels: &str) -> String {
    match text::spell(game.buttons(choice)) {
        buttons if buttons.is_empty() => labels.into(),
        buttons => format!("{labels}  {buttons}"),
    }
}

/// A row. `unfolded` says that groups show what they hold even if they are closed.
pub fn row(game: &Game, node: Node, unfolded: bool) -> Row<'_> {
    let list = &game.lists[node.list];
    let Some(place @ EntryId { entry: index, .. }) = node.place() else {
        let mark = Mark::Group(unfolded || !list.is_closed);
        let title = &list.identity.title;
        let is_namesake =
            |other: &&GameList| other.identity.title == *title && !other.entries.is_empty();
        let title: Cow<str> = match game.lists[..node.list].iter().filter(is_namesake).count() {
            0 => title.into(),
            earlier => format!("{title}, list {}", earlier + 1).into(),
        };
        let value = match list.count_on() {
            0 if list.is_unproven => "Unproven".into(),
            count => summary(count),
        };
        let has_warning = list.is_unproven || !list.fit.misfits.is_empty();
        return Row { is_lit: true, has_warning, ..Row::new(mark, title, value) };
    };
    let entry = game.entry(place);
    let choice = choice_of(game, node).map(|choice| &list.choices[choice]);
    let tick = if list.exclusive_group(index).is_some() { Mark::Radio } else { Mark::Check };
    let (row, is_lit) = match (&entry.item, choice) {
        (Item::Group(_), _) if list.members(index).is_empty() => {
            (Row::new(Mark::Label, &entry.title, ""), false)
        }
        _ if entry.is_tickable() && list.fault(index).is_some() => {
            (Row::new(Mark::Unusable, &entry.title, ""), false)
        }
        (Item::Group(group), _) if group.together => {
            let is_on = !list.chosen_among(list.members(index)).is_empty();
            let value = if list.is_partly_on(index) { "Partly on" } else { "" };
            (Row::new(tick(is_on), &entry.title, value), is_on)
        }
        (Item::Group(_), _) => {
            let on = summary(list.count_on_among(list.members(index)));
            (Row::new(Mark::Group(unfolded || !list.closed[index]), &entry.title, on), true)
        }
        (_, Some(choice)) if node.copy.is_some() => {
            (Row::new(tick(true), list.labels(choice), with_switch(game, choice, "")), true)
        }
        (_, Some(choice)) => (
            Row::new(tick(true), &entry.title, with_switch(game, choice, &list.labels(choice))),
            true,
        ),
        _ if let Some(values) = list.any_number_of(index) => {
            let is_on = !list.chosen(index).is_empty();
            (Row::new(tick(is_on), &entry.title, some_of(list, index, values.len())), is_on)
        }
        _ if list.is_repeatable(index) => (
            Row::new(Mark::Icon(atlas::PLUS), &entry.title, summary(list.chosen(index).len())),
            true,
        ),
        _ if list.is_implied(index) => (Row::new(tick(true), &entry.title, "Automatic"), false),
        (Item::Cheat(cheat), None) => {
            let value = if cheat.references.is_empty() { "" } else { "Choose…" };
            (Row::new(tick(false), &entry.title, value), false)
        }
    };
    let depth =
        entry.depth.saturating_add(u8::from(has_headings(game)) + u8::from(node.copy.is_some()));
    let can_clash = choice.is_some() || list.any_number_of(index).is_some();
    Row { depth, is_lit, has_warning: can_clash && game.rival(place).is_some(), ..row }
}

/// What is wrong with a cheat, if anything is.
pub fn problem(game: &Game, place: EntryId) -> Option<String> {
    let fault = game.lists[place.list].fault(place.entry);
    if let Some(fault) = fault.filter(|_| game.entry(place).is_tickable()) {
        return Some(format!("Cannot be used: {fault}."));
    }
    Some(match game.rival(place)? {
        rival if rival == place => {
            "Two of its choices write different values to one address.".into()
        }
        rival => format!(
            "Conflicts with “{}”, which writes another value to one of its addresses.",
            game.entry(rival).title
        ),
    })
}

/// Which cheats go on with the one at `entry`, if any do.
pub fn needs(list: &GameList, entry: usize) -> Option<String> {
    let titles = list.needed_by(entry).map(|at| format!("“{}”", list.entries[at].title));
    let titles: Vec<_> = titles.collect();
    (!titles.is_empty()).then(|| format!("Also switches on {}.", titles.join(" and ")))
}

/// What PCSX2 would have done to the picture, and a console cannot.
pub fn display_advice(entry: &Entry) -> Option<String> {
    let setting = entry.cheat()?.display_settings().next()?;
    Some(format!("Set the picture yourself: {setting}."))
}

/// The most useful thing to say of a row.
pub fn note(game: &Game, node: Node) -> Option<Note> {
    let list = &game.lists[node.list];
    let Some(place) = node.place() else {
        return list.doubt().map(Note::warning);
    };
    let entry = game.entry(place);
    let remark = match &entry.item {
        _ if !entry.note.is_empty() => &entry.note,
        Item::Group(group) if group.together => "{LEFT}{RIGHT} Hide or show its parts",
        Item::Cheat(cheat) if cheat.origin == Origin::SwitchedOff => {
            "Its list has this commented out."
        }
        Item::Group(group) if group.exclusive => "One of these can be on at a time.",
        _ if list.any_number_of(place.entry).is_some() => "Any number of its values can be on.",
        Item::Cheat(cheat) if !cheat.references.is_empty() && choice_of(game, node).is_some() => {
            "{LEFT}{RIGHT} Change the value"
        }
        _ if list.is_repeatable(place.entry) => "Can be on several times, with different values.",
        Item::Cheat(cheat) if cheat.enables => "Goes on with any other cheat of its list.",
        _ => "",
    };
    let remark = || (!remark.is_empty()).then(|| Note::plain(remark));
    let display = || display_advice(entry).map(Note::plain);
    let needs =
        || if entry.note.is_empty() { needs(list, place.entry).map(Note::plain) } else { None };
    problem(game, place).map(Note::warning).or_else(needs).or_else(remark).or_else(display)
}
