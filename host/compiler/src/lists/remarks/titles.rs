//! Finding a cheat's title where other lines stand between it and the codes.

use super::prose::{self, is_no_title};
use crate::lists::draft::{DraftEntry, EntryKind, TitleSource, append};

/// Gives each cheat whose codes follow a remark the title above that remark.
pub fn find_titles(entries: &mut Vec<DraftEntry>) {
    let mut has_spent = false;
    // The last title that had a device's name under it.
    let mut for_devices = String::new();
    for index in 0..entries.len() {
        let cheat = &entries[index];
        if cheat.lines.is_empty() || cheat.title_source == TitleSource::Declared {
            continue;
        }
        let is_under_line = index > 0 && entries[index - 1].is_loose_line();
        let is_nameless = is_no_title(&cheat.title);
        if !is_nameless && (!is_under_line || entries[index - 1].title.ends_with(" Codes")) {
            continue;
        }
        let is_device = is_nameless && prose::is_device(&cheat.title);
        if let Some(title) = title_above(entries, index) {
            take_title(&mut entries[title..=index]);
            has_spent = true;
            if is_device {
                split_authors(&mut entries[index]);
                for_devices = entries[index].title.to_string();
            }
            continue;
        }
        if is_under_line && is_wrapped_title(&entries[index - 1], cheat) {
            let title = format!("{} {}", entries[index - 1].title, cheat.title);
            entries[index].title = title.into();
            entries[index - 1].kind = EntryKind::Spent;
            has_spent = true;
            continue;
        }
        let cheat = &mut entries[index];
        if is_device && !for_devices.is_empty() {
            cheat.title = format!("{for_devices} ({})", cheat.title).into();
        } else if is_nameless && !is_device {
            let chat = std::mem::replace(&mut cheat.title, "Untitled".into());
            if !prose::is_filler(&chat) {
                append(&mut cheat.note, " ", &chat);
            }
        }
    }
    if has_spent {
        entries.retain(|entry| entry.kind != EntryKind::Spent);
    }
}

/// Whether a cheat's title is only the end of a sentence that starts on the line `above`.
fn is_wrapped_title(above: &DraftEntry, cheat: &DraftEntry) -> bool {
    cheat.title_source == TitleSource::Line
        && prose::wraps(&above.title, &cheat.title)
        && prose::is_remark(&above.title)
        && !prose::is_instruction(&above.title)
}

/// The line that is the real title of the cheat at `index`, if its own is not.
fn title_above(entries: &[DraftEntry], index: usize) -> Option<usize> {
    let own = &entries[index].title;
    let is_nameless = is_no_title(own);
    let mut at = index.checked_sub(1).filter(|&above| entries[above].is_loose_line())?;
    let ends_remark = prose::wraps(&entries[at].title, own) && prose::is_remark(&entries[at].title);
    if !is_nameless {
        // Under one heading, `(Red)` and `(Blue)` are titles.
        let has_sibling = entries
            .get(index + 1)
            .is_some_and(|next| !next.lines.is_empty() && prose::is_never_a_name(&next.title));
        if !prose::is_never_a_name(own) && !ends_remark || has_sibling {
            return None;
        }
    }
    loop {
        let line = &entries[at].title;
        let below = &entries[at + 1];
        if below.title_source == TitleSource::LineAfterGap && !is_no_title(&below.title) {
            return None;
        }
        let above = at.checked_sub(1).filter(|&above| entries[above].is_loose_line());
        let is_wrapped = prose::wraps(line, &below.title) && !is_no_title(&below.title)
            || above.is_some_and(|above| prose::wraps(&entries[above].title, line));
        let names_cheat =
            is_nameless && prose::is_instruction(line) && !prose::is_never_a_name(line);
        if names_cheat || !is_wrapped && !prose::is_remark(line) && !is_no_title(line) {
            return (is_nameless || ends_remark || !prose::is_heading(line)).then_some(at);
        }
        match above {
            Some(above) => at = above,
            None => return (is_nameless && !is_no_title(line)).then_some(at),
        }
    }
}

/// Makes one cheat of a title, the remarks under it, and the last of these, which has the codes.
fn take_title(entries: &mut [DraftEntry]) {
    let Some((first, rest)) = entries.split_first_mut() else { return };
    let mut note = std::mem::take(&mut first.note);
    let mut author = std::mem::take(&mut first.author);
    for remark in rest.iter_mut() {
        if !prose::is_filler(&remark.title) && !prose::is_device(&remark.title) {
            append(&mut note, " ", &remark.title);
        }
        append(&mut note, " ", &remark.note);
        append(&mut author, ", ", &remark.author);
        remark.kind = EntryKind::Spent;
    }
    let Some(cheat) = rest.last_mut() else { return };
    first.kind = EntryKind::Spent;
    cheat.kind = EntryKind::Plain;
    cheat.title = std::mem::take(&mut first.title);
    cheat.title_source = first.title_source;
    cheat.note = note;
    cheat.author = author;
}

/// Sites that name the device write `Title by Author` above it.
fn split_authors(cheat: &mut DraftEntry) {
    let Some((title, authors)) = cheat.title.rsplit_once(" by ") else { return };
    if !prose::is_filler(authors) {
        append(&mut cheat.author, ", ", authors);
    }
    cheat.title = title.trim_end().to_owned().into();
}
