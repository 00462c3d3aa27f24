//! Cheats that have a family's words, but do not stand in its run.

use super::alternatives::differ_only_in_values;
use super::source::Source;
use super::words::{self, End, has_words};
use super::{FoldKind, FoldedRow, footprint, naming};

/// How many rows above and below a family its siblings are looked for.
const REACH: usize = 32;

/// The words that all the titles of a family start and end with.
struct SharedWords<'a> {
    start: &'a str,
    end: &'a str,
    has_buttons: bool,
}

impl<'a> SharedWords<'a> {
    fn of(source: &Source<'a>, family: &FoldedRow) -> Option<Self> {
        let (start, _, end) = naming::split(&source.titles(&family.members));
        let has_buttons = words::names_buttons(source.title(family.first()));
        (!start.is_empty() || !end.is_empty()).then_some(Self { start, end, has_buttons })
    }

    /// Whether `title` is a sibling's. "Unlock All Cars" is no sibling of the cars.
    fn fit(&self, title: &str) -> bool {
        (self.start.is_empty() || has_words(title, End::Start, self.start))
            && (self.end.is_empty() || has_words(title, End::End, self.end))
            && words::names_buttons(title) == self.has_buttons
            && title
                .get(self.start.len()..title.len() - self.end.len())
                .is_some_and(|label| !words::is_total(label))
    }
}

/// Moves into each family of `rows` the siblings that can be values of it.
pub fn take_in(source: &Source, rows: &mut Vec<FoldedRow>) {
    for index in 0..rows.len() {
        let family = &rows[index];
        let is_family = matches!(family.kind, FoldKind::OneOf | FoldKind::AnyOf);
        if !is_family || family.owner.is_some() || family.members.is_empty() {
            continue;
        }
        let above = (index.saturating_sub(REACH)..index).rev();
        let below = (index + 1..rows.len()).take(REACH);
        let is_candidate = |&other: &usize| is_compatible_single(source, family, &rows[other]);
        let candidates: Vec<_> = above.chain(below).filter(is_candidate).collect();
        let Some(shared) = candidates.first().and_then(|_| SharedWords::of(source, family)) else {
            continue;
        };
        for other in candidates {
            if can_join(source, &shared, &rows[index], rows[other].first())
                && can_move(source, rows, other, index)
            {
                let strays = std::mem::take(&mut rows[other].members);
                let members = &mut rows[index].members;
                let at = if other < index { 0 } else { members.len() };
                members.splice(at..at, strays);
            }
        }
    }
    rows.retain(|row| !row.members.is_empty());
}

fn is_compatible_single(source: &Source, family: &FoldedRow, other: &FoldedRow) -> bool {
    let (FoldKind::Single, None, &[cheat]) = (&other.kind, &other.owner, &other.members[..]) else {
        return false;
    };
    let trigger = |entry| source.trigger(entry, family.kind == FoldKind::OneOf);
    source.are_compatible(family.first(), cheat) && trigger(family.first()) == trigger(cheat)
}

/// Whether `stray` has the words of `family`, and is a rival of its values just if they are rivals.
fn can_join(source: &Source, shared: &SharedWords, family: &FoldedRow, stray: usize) -> bool {
    let title = source.title(stray);
    let is_rival =
        |&member: &usize| differ_only_in_values(source.lines(member), source.lines(stray));
    shared.fit(title)
        && family.members.iter().all(|&member| source.title(member) != title)
        && family.members.iter().any(is_rival) == (family.kind == FoldKind::OneOf)
}

/// Whether row `from` can stand next to row `to`, and everything still does what it did.
fn can_move(source: &Source, rows: &[FoldedRow], from: usize, to: usize) -> bool {
    let between = &rows[from.min(to) + 1..from.max(to)];
    let mut order: Vec<_> = between.iter().flat_map(|row| &row.members).copied().collect();
    let at = if from < to { order.len() } else { 0 };
    order.insert(at, rows[from].first());
    order.len() == 1 || footprint::may_run_in(source, &order)
}

/// Whether a sibling still stands outside the family at `index`.
pub fn remain(source: &Source, rows: &[FoldedRow], index: usize) -> bool {
    let family = &rows[index];
    let Some(shared) = SharedWords::of(source, family) else { return false };
    let near = &rows[index.saturating_sub(REACH)..rows.len().min(index + REACH + 1)];
    let is_single = |row: &&FoldedRow| row.kind == FoldKind::Single && row.owner == family.owner;
    near.iter().filter(is_single).any(|row| shared.fit(source.title(row.first())))
}
