//! Turning families of cheats into single cheats with maps. `docs/internals/folding.md` has the rules.
//!
//! A list is cut into [`Section`]s. `alternatives` finds the cheats that overwrite one another, `blocks`
//! joins the sections that repeat for each character, `runs` finds inventories, and `strays` adds their
//! siblings. `title` names each family or leaves it unfolded, and `emit` writes the list back.

mod alternatives;
mod blocks;
mod emit;
mod footprint;
mod naming;
mod runs;
mod source;
mod strays;
mod table;
mod title;
mod words;

use ps2cheat_list::CheatList;
use source::Source;

/// Cheats that follow one another at one depth, with the heading above them if there is one.
struct Section {
    heading: Option<Heading>,
    rows: Vec<FoldedRow>,
}

struct Heading {
    /// The group that it is, or that it takes the place of.
    entry: usize,
    title: String,
    /// Whether it is a mere title over the rows of its section, and nothing else.
    is_plain: bool,
}

/// What becomes one entry.
#[derive(Clone)]
struct FoldedRow {
    kind: FoldKind,
    /// The cheats that it stands for, in the order that they run. There is at least one.
    members: Vec<usize>,
    /// The block that it was taken out of.
    owner: Option<String>,
}

#[derive(Clone, PartialEq)]
enum FoldKind {
    Single,
    /// Cheats that write different values to the same places.
    OneOf,
    /// Neighbours, any number of which can be on.
    AnyOf,
    /// The same cheat out of several blocks, with the names of those.
    Across(Vec<String>),
}

impl FoldedRow {
    fn new(kind: FoldKind, members: impl IntoIterator<Item = usize>) -> Self {
        Self { kind, members: members.into_iter().collect(), owner: None }
    }

    fn first(&self) -> usize {
        self.members[0]
    }
}

impl Section {
    /// What its heading says that its cheats are, if it says anything.
    fn subject(&self) -> Option<&str> {
        let subject = naming::subject(&self.heading.as_ref()?.title);
        let is_player = words::words(subject).count() == 2 && subject.starts_with("Player ");
        (is_player || words::meaning(subject) > words::Meaning::Nothing).then_some(subject)
    }

    /// How many cheats it has, without those such as "All Holes".
    fn count_without_totals(&self, source: &Source) -> usize {
        self.rows.iter().map(|row| source.count_without_totals(&row.members)).sum()
    }
}

/// Folds every family of `list`, and returns how many cheats were in them.
///
/// Each value gives the lines of the cheat that it was. Any number of a family can be on, unless they
/// overwrite one another, so that only one could ever take effect. Cheats change places only where they
/// touch different memory.
///
/// ```
/// # use ps2cheat_compiler::{Library, fold};
/// let list = b"\"Quay\"\nCargo Codes\nRope\n00300000 00000063\nFlare\n00300001 00000063\n\
///              Oar\n00300002 00000063\nNet\n00300003 00000063\n";
/// let mut game = Library::from_file("list.txt", list)?.lists.remove(0);
/// assert_eq!(fold(&mut game), 4);
/// assert_eq!(game.entries[0].title, "Cargo");
/// assert_eq!(game.any_number_of(0).unwrap()[1].label, "Flare");
/// # Ok::<(), ps2cheat_compiler::LoadError>(())
/// ```
pub fn fold(list: &mut CheatList) -> usize {
    let source = Source::new(list);
    let mut sections = blocks::join(&source, sections(&source));
    for section in &mut sections {
        section.rows = runs::find(&source, section);
        strays::take_in(&source, &mut section.rows);
    }
    let plan = emit::plan(&source, &sections);
    emit::apply(list, plan)
}

/// Every entry, with the alternatives among them found.
fn sections(source: &Source) -> Vec<Section> {
    let entries = &source.list.entries;
    let mut sections = Vec::new();
    let mut at = 0;
    while let Some(first) = entries.get(at) {
        let is_group = first.cheat().is_none();
        let start = at + usize::from(is_group);
        let depth = first.depth.saturating_add(is_group.into());
        let cheats =
            entries[start..].iter().take_while(|e| e.depth == depth && e.cheat().is_some());
        let cheats = start..start + cheats.count();
        let heading = is_group.then(|| Heading {
            entry: at,
            title: first.title.clone(),
            is_plain: source.is_plain_heading(at, &cheats),
        });
        at = cheats.end;
        sections.push(Section { heading, rows: alternatives::find(source, cheats) });
    }
    sections
}
