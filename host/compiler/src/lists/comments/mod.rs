//! Cheats that only comments set apart: the parts of patches that have no title, and codes that their
//! author switched off.

mod untitled;
mod wording;

pub use wording::credit;

use super::draft::{Content, DraftEntry, DraftGame, DraftLine, EntryKind, Role};
use ps2cheat_cipher::{is_in_range, plausibility};
use ps2cheat_engine::{Action, Fault, Line, codes};
use ps2cheat_list::{Group, Origin, PatchKind};
use wording::Caption;

/// What patches are called when nothing names them.
pub const PATCHES: &str = "Patches";
/// Titles that say nothing, and stand for all of a list's untitled patches.
pub const STAND_INS: [&str; 4] = ["Mastercode", "Master Code", PATCHES, "Untitled"];
/// The group of a patch's parts.
const PATCH: EntryKind = EntryKind::Group(Group { exclusive: false, together: true });
/// Lines by which a condition may reach past the last line there is. One that goes further is a mistake.
const OVERREACH: usize = 4;
/// Bits of evidence for each line of a comment that is taken for a code. Notes often quote hex words.
const QUOTED_LINE: i32 = 8;

/// Whether OPL's name for its hook is all that a title says.
pub fn is_master_title(title: &str) -> bool {
    let bare = title.trim_end_matches(['s', ':']);
    STAND_INS[..2].iter().any(|name| name.eq_ignore_ascii_case(bare))
}

/// Gives each cheat that comments set apart an entry of its own. `theme` is what the file's folder says
/// that its patches are for.
pub fn split(list: &mut DraftGame, theme: Option<&str>) {
    let is_involved = |entry: &DraftEntry| {
        entry.lacks_title || entry.comments.iter().any(|comment| !comment.codes.is_empty())
    };
    if !list.entries.iter().any(is_involved) {
        return;
    }
    for entry in std::mem::take(&mut list.entries) {
        if !is_involved(&entry) {
            list.entries.push(entry);
            continue;
        }
        let mut switched_off = switched_off(&entry);
        let first_new = list.entries.len();
        if entry.lacks_title {
            untitled::add(entry, theme, &mut list.entries);
        } else if entry.lines.is_empty()
            && let Some(first) = switched_off.first_mut()
            && first.title == entry.title
        {
            first.note = entry.note;
            first.author = entry.author;
            first.pcsx2_settings = entry.pcsx2_settings;
        } else if !entry.lines.is_empty() || !entry.is_labelled || switched_off.is_empty() {
            list.entries.push(entry);
        }
        let mut added = list.entries.split_off(first_new);
        add_scraps(&mut added, switched_off);
        list.entries.append(&mut added);
    }
}

/// Adds the cheats that are commented out among `entries`. Those of a patch go inside it.
fn add_scraps<'a>(entries: &mut Vec<DraftEntry<'a>>, scraps: Vec<DraftEntry<'a>>) {
    if scraps.is_empty() {
        return;
    }
    let is_patch = |entry: &DraftEntry| PatchKind::named_by(&entry.title).is_some();
    let is_whole = |entry: &mut DraftEntry| !entry.lines.is_empty() && is_patch(entry);
    let has_one_cheat = entries.iter().filter(|entry| !untitled::is_only_hooks(entry)).count() == 1;
    if has_one_cheat && let Some(mut only) = entries.pop_if(is_whole) {
        let mut patch = DraftEntry::new(PATCH, only.title.clone());
        patch.note = std::mem::take(&mut only.note);
        patch.author = std::mem::take(&mut only.author);
        entries.extend([patch, only, DraftEntry::new(EntryKind::End, "")]);
    }
    let last_group = entries.iter().rfind(|entry| matches!(entry.kind, EntryKind::Group(_)));
    let is_inside = last_group.is_some_and(|group| group.kind == PATCH && is_patch(group));
    let end = entries.pop_if(|entry| is_inside && entry.kind == EntryKind::End);
    entries.extend(scraps.into_iter().chain(end));
}

/// Joins each cheat that a mere comment or label began to the one above, if a code of that reaches it.
/// That may show only once both are deciphered.
pub fn rejoin(list: &mut DraftGame) {
    if !list.entries.iter().any(|entry| entry.may_continue) {
        return;
    }
    let mut lines_left: usize = list.entries.iter().map(|entry| entry.lines.len()).sum();
    for mut entry in std::mem::take(&mut list.entries) {
        let later = lines_left;
        lines_left -= entry.lines.len();
        match list.entries.last_mut() {
            Some(above) if entry.may_continue && reaches(&above.lines, &entry.lines, later) => {
                above.lines.append(&mut entry.lines);
                above.fault = above.fault.take().or(entry.fault);
            }
            _ => list.entries.push(entry),
        }
    }
}

/// Whether `lines` end inside a code or a condition, so that `next` belong to them. There are `later` lines after them
/// in all.
fn reaches(lines: &[DraftLine], next: &[DraftLine], later: usize) -> bool {
    let Some(following) = next.first() else { return false };
    // A line that cannot be read may have been a condition.
    let is_broken = |line: &&DraftLine| matches!(line.content, Content::Broken(_));
    if let (Some(broken), Some(last)) = (lines.iter().rfind(is_broken), lines.last()) {
        let adjoins = following.source.number <= last.source.number + 2;
        return adjoins && wording::may_be_test(broken.source.text);
    }
    // PCSX2's conditions neither count nor skip a plain write.
    let counted = lines.iter().filter(|line| line.role.is_counted());
    let raw: Vec<_> = counted.map(DraftLine::line_or_nothing).collect();
    let reaches_end = |code: ps2cheat_engine::Code| {
        let head = raw[code.lines.start];
        match code.action {
            Ok(Action::If { lines, .. }) => {
                (raw.len() + 1..=raw.len() + later + OVERREACH).contains(&(code.lines.end + lines))
            }
            Err(Fault::Misaligned { .. }) if head.first >> 28 >= 0xD => code.lines.end == raw.len(),
            Ok(Action::Require(_) | Action::Delay { .. }) => following.role == Role::Listed,
            Err(Fault::CutOff { .. }) => head.first & Line::SPARE_BITS == 0,
            _ => false,
        }
    };
    codes(&raw).any(reaches_end)
}

/// The cheats among the comments of `entry`: each run of codes that has a title of its own and does not
/// adjoin the lines that are on.
fn switched_off<'a>(entry: &DraftEntry<'a>) -> Vec<DraftEntry<'a>> {
    let mut cheats: Vec<DraftEntry> = Vec::new();
    for between_lines in entry.comments.chunk_by(|one, other| one.position == other.position) {
        let next_line = entry.lines.get(between_lines[0].position).map(|line| line.source.number);
        let mut caption = Caption::default();
        let mut is_open = false;
        for run in
            between_lines.chunk_by(|one, other| one.codes.is_empty() == other.codes.is_empty())
        {
            if run[0].codes.is_empty() {
                caption = Caption::of(run);
                continue;
            }
            let lines: Vec<_> = run.iter().flat_map(|comment| comment.codes.clone()).collect();
            let adjoins = next_line == Some(run[run.len() - 1].source.number + 1);
            let caption = std::mem::take(&mut caption);
            let is_all =
                entry.lines.is_empty() && cheats.is_empty() && lines[0].role != Role::Listed;
            match cheats.last_mut() {
                Some(above)
                    if is_open
                        && (caption.title.is_none()
                            || reaches(&above.lines, &lines, lines.len())) =>
                {
                    above.lines.extend(lines);
                    if adjoins {
                        cheats.pop();
                        is_open = false;
                    }
                }
                _ if !adjoins && (caption.title.is_some() || is_all) => {
                    let mut cheat = caption.entry(
                        lines,
                        if is_master_title(&entry.title) { PATCHES } else { &entry.title },
                    );
                    if entry.is_labelled && cheat.title != entry.title {
                        cheat.title = format!("{}: {}", entry.title, cheat.title).into();
                    }
                    cheats.push(DraftEntry { origin: Origin::SwitchedOff, ..cheat });
                    is_open = true;
                }
                _ => is_open = false,
            }
        }
    }
    cheats.retain(is_believable);
    cheats
}

fn is_believable(cheat: &DraftEntry) -> bool {
    let lines: Vec<_> = cheat.codes().collect();
    let is_patch = cheat.lines[0].role != Role::Listed;
    let is_hook = |code: ps2cheat_engine::Code| matches!(code.action, Ok(Action::Hook(_)));
    lines.len() == cheat.lines.len()
        && is_in_range(&lines)
        && !codes(&lines).any(is_hook)
        && (is_patch || plausibility(&lines) >= QUOTED_LINE * lines.len() as i32)
}
