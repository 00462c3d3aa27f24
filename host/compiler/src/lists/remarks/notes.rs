//! Making notes of the remarks between cheats, which would otherwise be headings.

use super::prose;
use crate::lists::draft::{DraftEntry, EntryKind, TitleSource, append};
use std::ops::Range;

/// Lines that belong together, and the entries that they may be about.
struct Remark {
    lines: Range<usize>,
    text: String,
    above: Option<usize>,
    below: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Above,
    Below,
}

/// Moves each remark into the note of the cheat or heading that it is about.
pub fn make_notes(entries: &mut Vec<DraftEntry>) {
    let remarks = remarks(entries);
    if remarks.is_empty() {
        return;
    }
    let sides: Vec<_> = remarks.iter().map(|remark| remark.evident_side(entries)).collect();
    // Where nothing shows the side, a remark is like the list's others of its form.
    let [of_sentences, of_asides] = [false, true].map(|is_aside| {
        let alike = remarks.iter().zip(&sides).filter(|(remark, _)| {
            prose::is_aside(&remark.text) == is_aside && prose::names_button(&remark.text)
        });
        let count = |side| alike.clone().filter(|(_, own)| **own == Some(side)).count();
        let is_below = count(Side::Below) + usize::from(is_aside) > count(Side::Above);
        if is_below { Side::Below } else { Side::Above }
    });
    for (remark, side) in remarks.iter().zip(sides) {
        let usual = if prose::is_aside(&remark.text) { of_asides } else { of_sentences };
        let owner = match side.unwrap_or(usual) {
            Side::Above => remark.above,
            Side::Below => remark.below,
        };
        if let Some(owner) = owner {
            append(&mut entries[owner].note, " ", &remark.text);
        }
        for line in &mut entries[remark.lines.clone()] {
            line.kind = EntryKind::Spent;
        }
    }
    entries.retain(|entry| entry.kind != EntryKind::Spent);
}

fn remarks(entries: &[DraftEntry]) -> Vec<Remark> {
    let mut remarks: Vec<Remark> = Vec::new();
    for index in (0..entries.len()).filter(|&index| is_remark(entries, index)) {
        let line = &entries[index];
        let joins = remarks.last().is_some_and(|remark| {
            remark.lines.end == index && line.title_source != TitleSource::LineAfterGap
        });
        if !joins {
            let earlier = remarks.last().filter(|remark| remark.lines.end == index);
            let above = earlier.map_or(index.checked_sub(1), |earlier| earlier.above);
            remarks.push(Remark { lines: index..index, text: String::new(), above, below: None });
        }
        let remark = remarks.last_mut().expect("one was added");
        remark.lines.end = index + 1;
        let says_nothing = [prose::is_filler, prose::is_chat, prose::is_greeting];
        if !says_nothing.iter().any(|test| test(&line.title)) {
            append(&mut remark.text, " ", &line.title);
        }
        append(&mut remark.text, " ", &line.note);
    }
    let can_have_note =
        |&index: &usize| entries.get(index).is_some_and(|e| e.kind != EntryKind::End);
    let mut later: Option<(usize, Option<usize>)> = None;
    for remark in remarks.iter_mut().rev() {
        let adjoining = later.filter(|&(start, _)| start == remark.lines.end);
        remark.below = adjoining.map_or(Some(remark.lines.end), |(_, below)| below);
        remark.below = remark.below.filter(can_have_note);
        remark.above = remark.above.filter(can_have_note);
        later = Some((remark.lines.start, remark.below));
    }
    remarks
}

fn is_remark(entries: &[DraftEntry], index: usize) -> bool {
    let line = &entries[index];
    if !line.is_loose_line() {
        return false;
    }
    let wraps = |above: &DraftEntry, below: &DraftEntry| {
        above.is_loose_line()
            && below.is_loose_line()
            && below.title_source != TitleSource::LineAfterGap
            && prose::wraps(&above.title, &below.title)
    };
    prose::is_remark(&line.title)
        || prose::is_filler(&line.title)
        || index > 0 && wraps(&entries[index - 1], line)
        || entries.get(index + 1).is_some_and(|below| wraps(line, below))
}

impl Remark {
    /// Which of its neighbours it is about, if its place or its words show that.
    fn evident_side(&self, entries: &[DraftEntry]) -> Option<Side> {
        let Some(above) = self.above.map(|index| &entries[index]) else { return Some(Side::Below) };
        let Some(below) = self.below.map(|index| &entries[index]) else { return Some(Side::Above) };
        let names_button = prose::names_button(&self.text);
        if above.lines.is_empty() {
            let is_for_one = names_button
                && (has_test(below) || prose::is_aside(&self.text))
                && !prose::looks_ahead(&self.text);
            return Some(if is_for_one { Side::Below } else { Side::Above });
        }
        let follows_gap = |index: usize| entries[index].title_source == TitleSource::LineAfterGap;
        match (follows_gap(self.lines.start), follows_gap(self.lines.end)) {
            (true, false) => Some(Side::Below),
            (false, true) => Some(Side::Above),
            _ if prose::looks_ahead(&self.text) => Some(Side::Below),
            _ if below.lines.is_empty() => Some(Side::Above),
            _ if !names_button || has_test(above) == has_test(below) => None,
            _ if has_test(above) => Some(Side::Above),
            _ => Some(Side::Below),
        }
    }
}

/// Whether a cheat could be waiting for a button.
fn has_test(cheat: &DraftEntry) -> bool {
    cheat.codes().any(|line| matches!(line.first >> 28, 0xD | 0xE))
}
