//! All about one cheat: what can be done with it, what is said of it, and its lines.

use super::code::CodeEditor;
use super::combination::{Combination, Switched};
use super::message::MessageScreen;
use super::values::Picking;
use super::{Context, Screen, Transition, cheat_row, cheats};
use crate::draw::atlas::{self, SMALL, TITLE};
use crate::draw::theme::*;
use crate::draw::{Colour, Mark, Note, Painter, Rect, Row, text};
use crate::input::Press;
use crate::state::State;
use crate::widgets::Cursor;
use alloc::{format, string::String, vec, vec::Vec};
use core::cell::Cell;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::rows::Node;
use ps2cheat_game::{EntryId, Game};
use ps2cheat_list::Entry;
use ps2cheat_list::counted;

/// Where the column of lines starts.
const SPLIT: i32 = RIGHT - 196;
const TEXT_EDGES: [i32; 2] = [LEFT + 16, SPLIT - 20];
const LINE: i32 = 21;
const MOST_ACTIONS_SHOWN: usize = 5;

#[derive(Clone, Copy)]
enum DetailsAction {
    Toggle,
    /// By the parameter's place in the cheat.
    Value(usize),
    Switch,
    Edit,
    Delete,
}

pub struct DetailsScreen {
    node: Node,
    place: EntryId,
    actions: Vec<DetailsAction>,
    cursor: Cursor,
    remarks: Vec<(String, Colour)>,
    lines: Vec<String>,
    page: usize,
    /// How many pages the longer column took when it was last drawn.
    pages: Cell<usize>,
}

impl DetailsScreen {
    pub fn new(node: Node) -> Self {
        let place = EntryId { list: node.list, entry: node.entry.unwrap_or_default() };
        let cursor = Cursor::default();
        let pages = Cell::new(1);
        Self {
            node,
            place,
            actions: vec![],
            cursor,
            remarks: vec![],
            lines: vec![],
            page: 0,
            pages,
        }
    }

    fn refresh(&mut self, game: &Game) {
        let list = &game.lists[self.place.list];
        let entry = game.entry(self.place);
        let choice = cheat_row::choice_of(game, self.node).map(|choice| &list.choices[choice]);
        self.actions.clear();
        self.actions
            .extend(entry.cheat().filter(|c| c.fault.is_none()).map(|_| DetailsAction::Toggle));
        if let Some(choice) = choice {
            if list.any_number_of(choice.entry).is_none() {
                self.actions.extend((0..choice.picks.len()).map(DetailsAction::Value));
            }
            self.actions.push(DetailsAction::Switch);
        }
        if list.id.is_none() {
            self.actions.extend([DetailsAction::Edit, DetailsAction::Delete]);
        }

        let author = Some(&entry.author).filter(|name| !name.is_empty());
        // The heading has to scroll such a title, which is slow to read.
        let is_long = |title: &String| text::width(title, &TITLE) > RIGHT - LEFT;
        let paragraphs = [
            (Some(entry.title.clone()).filter(is_long), TEXT),
            (cheat_row::problem(game, self.place), CAUTION),
            (list.misfit(), CAUTION),
            (Some(entry.note.clone()), TEXT),
            (cheat_row::needs(list, self.place.entry), TEXT),
            (cheat_row::display_advice(entry), TEXT),
            (Some(game.patch_details(self.place).join(" ")), TEXT),
            (author.map(|name| format!("By {name}")), SOFT),
            (Some(format!("From {}", list.identity.title)), DIM),
        ];
        self.remarks.clear();
        for (paragraph, colour) in paragraphs {
            let paragraph = paragraph.unwrap_or_default();
            let lines = text::wrap(&paragraph, &SMALL, TEXT_EDGES[1] - TEXT_EDGES[0]);
            self.remarks.extend(lines.into_iter().map(|line| (line.into(), colour)));
        }

        if let Some(cheat) = entry.cheat() {
            let lines = list.fill(cheat, choice.map_or(&[], |choice| &choice.picks));
            self.lines = lines.iter().map(|line| format!("{line}")).collect();
            for unread in cheat.unread.iter().rev() {
                self.lines.insert(unread.position.min(lines.len()), format!("? {}", unread.text));
            }
        } else if entry.is_tickable() {
            let lines = list.parts(self.place.entry).flat_map(|(_, part)| &part.lines);
            self.lines = lines.map(|line| format!("{line}")).collect();
        }
    }

    fn row<'a>(&self, action: DetailsAction, game: &'a Game) -> Row<'a> {
        let list = &game.lists[self.place.list];
        let choice = cheat_row::choice_of(game, self.node).map(|choice| &list.choices[choice]);
        let takes_several = list.any_number_of(self.place.entry).is_some();
        match (action, choice) {
            (DetailsAction::Toggle, None) if takes_several => {
                Row::new(Mark::Icon(atlas::SLIDERS), "Choose values", "")
            }
            (DetailsAction::Toggle, Some(choice)) if takes_several => {
                Row::new(Mark::Check(true), list.labels(choice), "")
            }
            (DetailsAction::Toggle, None) if list.is_repeatable(self.place.entry) => {
                Row::new(Mark::Icon(atlas::PLUS), "Add a copy", "")
            }
            (DetailsAction::Toggle, None) => Row::new(Mark::Check(false), "Switch on", ""),
            (DetailsAction::Toggle, Some(_)) => Row::new(Mark::Check(true), "Switched on", ""),
            (DetailsAction::Value(index), Some(choice)) => {
                let parameter = list.parameters(choice.entry)[index];
                let row = Row::new(
                    Mark::Icon(atlas::SLIDERS),
                    &parameter.name,
                    parameter.label(choice.picks[index]),
                );
                Row { is_lit: true, ..row }
            }
            (DetailsAction::Edit, _) => Row::new(Mark::Icon(atlas::PENCIL), "Edit this code", ""),
            (DetailsAction::Delete, _) => {
                Row::new(Mark::Icon(atlas::BARRED), "Delete this code", "")
            }
            _ => {
                let buttons = choice.map_or(Buttons::empty(), |choice| game.buttons(choice));
                Row::new(Mark::Icon(atlas::POWER), "In-game switch", Combination::spell(buttons))
            }
        }
    }

    fn act(&mut self, action: DetailsAction, game: &mut Game) -> Transition {
        let place = self.place;
        let choice = cheat_row::choice_of(game, self.node);
        match (action, choice) {
            (DetailsAction::Toggle, _) => {
                let step = cheats::toggle(game, self.node, place);
                if self.node.copy.is_some() {
                    return Transition::BACK;
                }
                self.refresh(game);
                step
            }
            (DetailsAction::Value(index), Some(choice)) => {
                Picking::again(game, place, choice, index)
                    .next(game)
                    .map_or(Transition::Stay, Transition::Push)
            }
            (DetailsAction::Switch, Some(choice)) => {
                Transition::push(Combination::new(Switched::Cheat { list: place.list, choice }))
            }
            (DetailsAction::Edit, _) => Transition::push(CodeEditor::new(game, place.entry)),
            (DetailsAction::Delete, _) => {
                let text = format!("“{}” will be gone for good.", game.entry(place).title);
                Transition::push(MessageScreen::new("Delete this code?", text).offering(
                    "Delete",
                    move |context| {
                        context.state.game.set_typed(place.entry, None);
                        context.state.save(context.machine);
                        Transition::Home
                    },
                ))
            }
            _ => Transition::Stay,
        }
    }

    /// The current page of a column of `items` that starts at `top`, each with its baseline.
    fn paged<'a, T>(
        &self,
        items: &'a [T],
        top: i32,
        area: Rect,
    ) -> impl Iterator<Item = (&'a T, i32)> {
        let pages = items.chunks(((area.bottom() - 6 - top) / LINE).max(1) as usize);
        self.pages.set(self.pages.get().max(pages.len()));
        let page = pages.take(self.page + 1).next_back().unwrap_or_default();
        page.iter().zip((top + LINE - 5..).step_by(LINE as usize))
    }
}

impl Screen for DetailsScreen {
    fn show(&mut self, context: &mut Context) {
        self.refresh(&context.state.game);
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        match (press.button, self.actions.get(self.cursor.index)) {
            (Buttons::CIRCLE | Buttons::TRIANGLE, _) => return Transition::BACK,
            (Buttons::CROSS, Some(&action)) => return self.act(action, &mut context.state.game),
            (Buttons::L1, _) => self.page = self.page.saturating_sub(1),
            (Buttons::R1, _) => self.page = (self.page + 1).min(self.pages.get() - 1),
            _ => self.cursor.press(press, self.actions.len()),
        }
        Transition::Stay
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let game = &state.game;
        let list = &game.lists[self.place.list];
        let groups = list.groups(self.place.entry).map(|g| list.entries[g].title.as_str());
        let mut path: Vec<_> = groups.chain([game.profile.title.as_str()]).collect();
        path.reverse();
        painter.heading(&game.entry(self.place).title, &Note::plain(path.join("  ·  ")), "");

        let body = painter.body();
        let left = Rect { width: SPLIT - 8 - LEFT, ..body };
        painter.rounded(left, PANEL);
        let count = self.actions.len();
        let mut top = body.y + 10;
        if count > 0 {
            let area = Rect { height: count.min(MOST_ACTIONS_SHOWN) as i32 * ROW + 12, ..left };
            self.cursor.draw(painter, area, [count, self.cursor.index], |i| {
                self.row(self.actions[i], game)
            });
            painter.fill(Rect::between(TEXT_EDGES, area.bottom(), 2), FAINT);
            top = area.bottom() + 8;
        }
        for ((line, colour), y) in self.paged(&self.remarks, top, body) {
            painter.text(line, (&SMALL, *colour), [TEXT_EDGES[0], y]);
        }

        painter.rounded(Rect::between([SPLIT, RIGHT], body.y, body.height), PANEL);
        let members = list.entries[list.members(self.place.entry)].iter();
        let contents = match game.entry(self.place).cheat() {
            Some(_) => counted(self.lines.len(), "line"),
            None if game.entry(self.place).is_tickable() => {
                counted(list.parts(self.place.entry).count(), "part")
            }
            None => counted(members.filter_map(Entry::cheat).count(), "cheat"),
        };
        painter.text(&contents, (&SMALL, ACCENT), [SPLIT + 13, body.y + 24]);
        for (line, y) in self.paged(&self.lines, body.y + 32, body) {
            match line.strip_prefix("? ") {
                Some(unread) => {
                    painter.shortened(unread, (&SMALL, CAUTION), [SPLIT + 13, RIGHT - 8], y)
                }
                None => painter.columns(line, (&SMALL, SOFT), [SPLIT + 13, y], 10),
            }
        }

        let pages = self.pages.get();
        let more = if pages > 1 {
            format!("{{L1}}{{R1}} Page {} of {pages}", self.page + 1)
        } else {
            String::new()
        };
        painter.status(&Note::default(), RIGHT);
        painter
            .hints([&[if count > 0 { "{CROSS} Change" } else { "" }, "{CIRCLE} Back"], &[&more]]);
    }
}
