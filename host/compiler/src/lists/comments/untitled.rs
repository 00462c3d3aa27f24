//! Codes that have no title. Their comments cut them into the cheats of a collection, or the parts of a patch.

use super::wording::{
    Caption, hinted_kind, remark_after_code, starts_as_cheats_do, starts_other_patch,
};
use super::{PATCH, PATCHES, STAND_INS, is_master_title, reaches};
use crate::lists::draft::{Comment, DraftEntry, DraftLine, EntryKind, append};
use ps2cheat_engine::Line;
use ps2cheat_list::{Group, Origin, PatchKind};

/// The lines from one such comment to the next.
#[derive(Default)]
struct CommentedPart<'a> {
    caption: Caption,
    lines: Vec<DraftLine<'a>>,
    /// The comments after its first line, which may list the values for a blank.
    comments: Vec<Comment<'a>>,
}

/// Adds `whole` to `entries`: as one cheat, as a patch in parts, or as several cheats.
pub fn add<'a>(mut whole: DraftEntry<'a>, theme: Option<&str>, entries: &mut Vec<DraftEntry<'a>>) {
    let first_code = whole.lines.iter().take_while(|line| is_hook(line)).count();
    let mut leading = whole.comments.iter().take_while(|comment| comment.position <= first_code);
    let theme = theme
        .or_else(|| leading.find_map(|comment| hinted_kind(comment.text)).map(PatchKind::title));
    let mut parts = parts(std::mem::take(&mut whole.lines), std::mem::take(&mut whole.comments));
    let mut heading = None;
    for hook in parts.extract_if(.., |part| part.lines.iter().all(is_hook)) {
        heading = heading.or(hook.caption.heading);
        entries
            .push(DraftEntry { lines: hook.lines, ..DraftEntry::new(EntryKind::Plain, PATCHES) });
    }
    if parts.is_empty() {
        return entries.extend((!whole.pcsx2_settings.is_empty()).then_some(whole));
    }
    let mut rest = add_first(whole, parts, heading, theme, entries);
    while !rest.is_empty() {
        rest = add_first(DraftEntry::new(EntryKind::Plain, PATCHES), rest, None, None, entries);
    }
}

/// Adds `parts`, except the patches of other kinds and the cheats that follow a patch, which it returns.
fn add_first<'a>(
    mut whole: DraftEntry<'a>,
    mut parts: Vec<CommentedPart<'a>>,
    heading: Option<String>,
    theme: Option<&str>,
    entries: &mut Vec<DraftEntry<'a>>,
) -> Vec<CommentedPart<'a>> {
    let heading = parts[0].caption.heading.take().or(heading);
    let first_title = parts[0].caption.title.clone();
    let evidence = [Some(&*whole.title), heading.as_deref(), first_title.as_deref(), theme];
    let kind = (evidence.into_iter().flatten().find_map(PatchKind::named_by))
        .or(PatchKind::named_by(&whole.pcsx2_settings));
    let mut rest = Vec::new();
    if let Some(kind) = kind {
        let title = |part: &CommentedPart| part.caption.title.clone().unwrap_or_default();
        let length =
            1 + parts[1..].iter().take_while(|part| !starts_as_cheats_do(&title(part))).count();
        let cheats = parts.split_off(length);
        rest.extend(
            parts.extract_if(1.., |part| starts_other_patch(&title(part), kind)).chain(cheats),
        );
    }
    let is_named = !is_master_title(&whole.title) && !STAND_INS.contains(&&*whole.title);
    let is_one_cheat = parts.len() == 1 && !(is_named && first_title.is_some());
    if !is_named {
        name(&mut whole, heading, first_title.filter(|_| is_one_cheat), kind);
    }
    if is_one_cheat {
        entries.extend(parts.pop().map(|part| only_part(whole, part)));
    } else if kind.is_some() || !whole.pcsx2_settings.is_empty() {
        add_patch(whole, parts, Origin::Titled, entries);
    } else {
        add_collection(whole, parts, entries);
    }
    rest
}

/// Gives `whole` a title: the `heading` above all of it, that of its `only` cheat, or its `kind`.
fn name(
    whole: &mut DraftEntry,
    heading: Option<String>,
    only: Option<String>,
    kind: Option<PatchKind>,
) {
    // Above a pnach's first title there is more often a remark on the whole file than a name.
    let is_master = is_master_title(&whole.title);
    let says_kind = |title: &String| kind.is_none() || PatchKind::named_by(title) == kind;
    let (name, remark) = match heading {
        Some(heading) if says_kind(&heading) && (is_master || kind.is_some()) => {
            (Some(heading), None)
        }
        heading => (None, heading.filter(|_| is_master)),
    };
    append(&mut whole.note, " ", &remark.unwrap_or_default());
    let title = name.or(only.filter(says_kind)).or(kind.map(|kind| kind.title().into()));
    if let Some(title) = title.or(is_master.then(|| PATCHES.into())) {
        whole.title = title.into();
    }
}

fn add_patch<'a>(
    mut whole: DraftEntry<'a>,
    parts: impl IntoIterator<Item = CommentedPart<'a>>,
    origin: Origin,
    entries: &mut Vec<DraftEntry<'a>>,
) {
    let title = whole.title.clone();
    let mut pcsx2_settings = std::mem::take(&mut whole.pcsx2_settings);
    entries.push(DraftEntry { kind: PATCH, ..whole });
    for part in parts {
        let pcsx2_settings = std::mem::take(&mut pcsx2_settings);
        entries.push(DraftEntry { pcsx2_settings, origin, ..part.entry(&title) });
    }
    entries.push(DraftEntry::new(EntryKind::End, ""));
}

/// Each part is a cheat, except that neighbours of which one jumps into the other are a patch. They have a heading
/// if `whole` has a name of its own, or says anything of them.
fn add_collection<'a>(
    whole: DraftEntry<'a>,
    parts: Vec<CommentedPart<'a>>,
    entries: &mut Vec<DraftEntry<'a>>,
) {
    let title = whole.title.clone();
    let has_heading =
        !STAND_INS.contains(&&*title) || !whole.note.is_empty() || !whole.author.is_empty();
    if has_heading {
        entries.push(DraftEntry { kind: EntryKind::Group(Group::default()), ..whole });
    }
    let are_joined =
        |one: &CommentedPart, next: &CommentedPart| one.leads_into(next) || next.leads_into(one);
    let lengths: Vec<_> = parts.chunk_by(are_joined).map(<[_]>::len).collect();
    let mut parts = parts.into_iter().peekable();
    for length in lengths {
        let name = parts.peek().and_then(|first| first.caption.title.clone());
        let mut run = parts.by_ref().take(length);
        if length > 1 {
            let patch = DraftEntry::new(PATCH, name.map_or(title.clone(), Into::into));
            add_patch(patch, run, Origin::Untitled, entries);
        } else if let Some(only) = run.next() {
            entries.push(DraftEntry { origin: Origin::Untitled, ..only.entry(&title) });
        }
    }
    entries.extend(has_heading.then(|| DraftEntry::new(EntryKind::End, "")));
}

impl<'a> CommentedPart<'a> {
    /// Its cheat, which is called `stand_in` if no comment gives it a title.
    fn entry(self, stand_in: &str) -> DraftEntry<'a> {
        let cheat = self.caption.entry(self.lines, stand_in);
        DraftEntry { comments: self.comments, may_continue: true, ..cheat }
    }

    fn words(&self) -> impl Iterator<Item = Line> {
        self.lines.iter().map(DraftLine::line_or_nothing).filter(|line| line.first >> 28 == 2)
    }

    fn writes(&self, address: u32) -> bool {
        self.words().any(|line| line.first & 0x0FFF_FFFF == address)
    }

    /// Whether it writes a jump or a call to code that only `other` writes.
    fn leads_into(&self, other: &Self) -> bool {
        let jumps = self.words().filter(|line| matches!(line.second >> 26, 2 | 3));
        let mut targets = jumps.map(|line| (line.second & 0x03FF_FFFF) << 2);
        targets.any(|target| other.writes(target) && !self.writes(target))
    }
}

pub fn is_only_hooks(entry: &DraftEntry) -> bool {
    !entry.lines.is_empty() && entry.lines.iter().all(is_hook)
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
    let count = lines.len();
    for (position, (line, caption)) in lines.into_iter().zip(captions).enumerate() {
        while comments.next_if(|comment| comment.position <= position).is_some() {}
        let is_first_code = position == first_code && caption.title.is_none();
        let starts_part = parts.last().is_none_or(|above| {
            let is_set_apart = caption.title.is_some() || is_first_code;
            is_set_apart && !reaches(&above.lines, std::slice::from_ref(&line), count - position)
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
