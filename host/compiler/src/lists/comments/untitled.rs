//! Patches that have no title, as one cheat for each comment that can be one.

use super::wording::{Caption, remark_after_code};
use super::{PATCHES, STAND_INS, is_master_title, reaches};
use crate::lists::draft::{Comment, DraftEntry, DraftLine, EntryKind, append};
use ps2cheat_list::{Group, Origin};

/// The lines from one such comment to the next.
#[derive(Default)]
struct CommentedPart<'a> {
    caption: Caption,
    lines: Vec<DraftLine<'a>>,
    /// The comments after its first line, which may list the values for a blank.
    comments: Vec<Comment<'a>>,
}

/// Adds `whole` to `entries`: as one cheat, or as a group of its parts.
pub fn add<'a>(mut whole: DraftEntry<'a>, theme: Option<&str>, entries: &mut Vec<DraftEntry<'a>>) {
    let mut parts = parts(std::mem::take(&mut whole.lines), std::mem::take(&mut whole.comments));
    let mut heading = None;
    for hook in parts.extract_if(.., |part| part.lines.iter().all(is_hook)) {
        heading = heading.or(hook.caption.heading);
        entries
            .push(DraftEntry { lines: hook.lines, ..DraftEntry::new(EntryKind::Plain, PATCHES) });
    }
    let count = parts.len();
    let Some(first) = parts.first_mut() else {
        entries.extend((!whole.pcsx2_settings.is_empty()).then_some(whole));
        return;
    };
    let is_master = is_master_title(&whole.title);
    let is_named = !is_master && !STAND_INS.contains(&&*whole.title);
    if !is_named {
        // Above a pnach's first title there is more often a remark on the whole file than a name.
        let heading = first.caption.heading.take().or(heading).filter(|_| is_master);
        let own = if count == 1 { first.caption.title.clone() } else { None };
        let stand_in = if is_master || count > 1 { PATCHES } else { &whole.title };
        let stand_in = if is_master { theme.unwrap_or(stand_in) } else { stand_in }.to_owned();
        whole.title = heading.or(own).unwrap_or(stand_in).into();
    }
    if count == 1 && !(is_named && first.caption.title.is_some()) {
        entries.extend(parts.pop().map(|part| only_part(whole, part)));
        return;
    }
    let title = whole.title.clone();
    let mut pcsx2_settings = std::mem::take(&mut whole.pcsx2_settings);
    let group = Group { exclusive: false, together: true };
    entries.push(DraftEntry { kind: EntryKind::Group(group), ..whole });
    for CommentedPart { caption, lines, comments } in parts {
        let pcsx2_settings = std::mem::take(&mut pcsx2_settings);
        let cheat = caption.entry(lines, &title);
        entries.push(DraftEntry { comments, pcsx2_settings, may_continue: true, ..cheat });
    }
    entries.push(DraftEntry::new(EntryKind::End, ""));
}

fn is_hook(line: &DraftLine) -> bool {
    matches!(line.line_or_nothing().first >> 25, 0x48 | 0x78)
}

fn only_part<'a>(mut whole: DraftEntry<'a>, part: CommentedPart<'a>) -> DraftEntry<'a> {
    let cheat = part.caption.entry(part.lines, &whole.title);
    append(&mut whole.author, ", ", &cheat.author);
    if cheat.title != whole.title {
        append(&mut whole.note, " ", &cheat.title);
    }
    append(&mut whole.note, " ", &cheat.note);
    let origin = if whole.title == "Untitled" { Origin::Titled } else { Origin::Untitled };
    DraftEntry { lines: cheat.lines, comments: part.comments, origin, ..whole }
}

fn parts<'a>(lines: Vec<DraftLine<'a>>, comments: Vec<Comment<'a>>) -> Vec<CommentedPart<'a>> {
    let mut captions = Vec::with_capacity(lines.len());
    let mut rest = &comments[..];
    for position in 0..lines.len() {
        let count = rest.iter().take_while(|comment| comment.position <= position).count();
        let (before, later) = rest.split_at(count);
        let follows_blank = position > 0 && lines[position - 1].has_blank();
        captions.push(Caption::before_line(before, follows_blank));
        rest = later;
    }
    // Titles stand after their codes only where none stands above.
    let first_code = lines.iter().position(|line| !is_hook(line)).unwrap_or(0);
    let has_titles = captions.iter().skip(first_code).any(|caption| caption.title.is_some());
    if !has_titles && lines.get(first_code).and_then(remark_after_code).is_some() {
        let mut last = None;
        for (caption, line) in captions.iter_mut().zip(&lines) {
            let remark = remark_after_code(line);
            if remark.is_some() && remark != last {
                caption.title.clone_from(&remark);
                last = remark;
            }
        }
    }

    let mut parts: Vec<CommentedPart> = Vec::new();
    let mut comments = comments.into_iter().peekable();
    for (position, (line, caption)) in lines.into_iter().zip(captions).enumerate() {
        while comments.next_if(|comment| comment.position <= position).is_some() {}
        let is_first_code = position == first_code && caption.title.is_none();
        let starts_part = parts.last().is_none_or(|above| {
            let is_set_apart = caption.title.is_some() || is_first_code;
            is_set_apart && !reaches(&above.lines, std::slice::from_ref(&line))
        });
        if starts_part {
            parts.push(CommentedPart { caption, ..CommentedPart::default() });
        }
        let part = parts.last_mut().expect("one was added");
        part.lines.push(line);
        while let Some(comment) = comments.next_if(|comment| comment.position == position + 1) {
            part.comments.push(comment);
        }
    }
    parts
}
