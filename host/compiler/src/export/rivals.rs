//! Of cheats that cannot be on together, keeping the first.

use super::filled::FilledCheat;
use super::opl::TITLE_LIMIT;
use super::piece::{ListExport, Piece};
use super::{Obstacle, Recipient};
use ps2cheat_game::{EntryId, WrittenValues};
use std::collections::{HashMap, HashSet};

/// What the cheats that are in a file so far write.
#[derive(Default)]
pub struct Rivals(Vec<KeptCheat>);

struct KeptCheat {
    place: EntryId,
    title: String,
    written: WrittenValues,
}

impl Rivals {
    /// Leaves out each of `pieces` that cannot be on with an earlier one. The parts of a patch stay or go together.
    pub fn keep_first(
        &mut self,
        export: &ListExport,
        pieces: &mut [Piece<FilledCheat>],
        by: Recipient,
    ) {
        let list = export.list;
        let whole = |entry: usize| list.whole_of(entry);
        let mut first_alternatives = HashMap::new();
        for piece in pieces.iter_mut().filter(|piece| piece.form.is_ok()) {
            if let Some(group) = list.exclusive_group(piece.entry)
                && *first_alternatives.entry(group).or_insert(piece.entry) != piece.entry
            {
                piece.form = Err(Obstacle::Alternative { by });
            }
        }
        let is_one_patch = |first: &Piece<_>, next: &Piece<_>| {
            whole(first.entry) == whole(next.entry) && whole(next.entry) != next.entry
        };
        let mut lost = HashSet::new();
        for parts in pieces.chunk_by_mut(is_one_patch) {
            let entry = parts[0].entry;
            let forms = parts.iter().filter_map(|part| part.form.as_ref().ok());
            let lines: Vec<_> = forms.flat_map(|form| &form.original).copied().collect();
            let needed: Vec<_> = list.needed_by(entry).map(whole).collect();
            if lines.is_empty()
                || export.cheat(entry).enables
                || needed.iter().any(|other| lost.contains(other))
            {
                continue;
            }
            let written = WrittenValues::of(&lines);
            // A cheat may be meant to change what one that it needs writes.
            let is_needed =
                |place: &EntryId| place.list == export.number && needed.contains(&place.entry);
            let mut others = self.0.iter().filter(|kept| !is_needed(&kept.place));
            if let Some(rival) = others.find(|kept| kept.written.clash_with(&written)) {
                lost.insert(whole(entry));
                for part in parts.iter_mut().filter(|part| part.form.is_ok()) {
                    part.form = Err(Obstacle::Rival { by, rival: rival.title.clone() });
                }
            } else if self.0.len() <= TITLE_LIMIT {
                let place = EntryId { list: export.number, entry: whole(entry) };
                self.0.push(KeptCheat { place, title: export.title(place.entry), written });
            }
        }
    }
}
