//! PCSX2's pnach files, with labels or without.

mod labels;
mod misaligned;
mod order;
mod patch;

use super::comments::PATCHES;
use super::draft::{Comment, DraftEntry, DraftGame, DraftLine, Role, append};
use super::lines::{SourceLine, TextLines, trim};
use super::markup::{narrowed, plain};
use super::naming::{FileName, from_free_title};
use super::problem::Problem;
use super::reporter::Reporter;
use super::sink::Sink;
use super::text::{code_line, is_damaged};
use crate::ReadError;
use labels::{Label, Tree};
use patch::{Overlaps, no_equivalent};
use ps2cheat_list::{FoundIn, Identity};

/// Starts a label that emulators take for a comment, so that they run its patches without being told to.
pub const QUIET_LABEL: &str = "//@cheat ";
/// The longest `comment=` that serves as the title of unlabelled patches.
const TITLE_LENGTH: usize = 60;

/// `key=value`, with the key in lower case.
fn setting(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once('=')?;
    Some((key.trim().to_ascii_lowercase(), value.trim()))
}

/// Whether a line has the fields of a patch, whatever else has happened to it.
fn has_fields(line: &str) -> bool {
    let has =
        |field: &str| line.split(',').skip(1).any(|own| own.trim().eq_ignore_ascii_case(field));
    line.contains(',') && ["EE", "extended", "word", "short", "byte"].into_iter().any(has)
}

/// Whether a patch comes before any bare code line, or there is only a pnach's title.
pub fn is_pnach(text: &str) -> bool {
    let mut has_key = false;
    let mut has_comment_patch = false;
    for SourceLine { text: line, .. } in TextLines::new(text) {
        match setting(line).as_ref().map(|(key, _)| key.as_str()) {
            Some("patch" | "dpatch") => return true,
            Some("gametitle" | "gsaspectratio" | "gsinterlacemode") => has_key = true,
            Some(key) if key.ends_with("patch") && !key.starts_with("//@") => {
                has_comment_patch |= has_fields(line);
            }
            _ if !has_key && code_line(line).is_some() => return false,
            _ => {}
        }
    }
    has_key || has_comment_patch && !text.contains("//@")
}

#[derive(Default)]
struct PnachReader<'a> {
    list: DraftGame<'a>,
    label: Option<Label>,
    /// The lines under that label, or under consecutive copies of it.
    entry: DraftEntry<'a>,
    /// Its `comment=` lines, which are titles where they stand between unlabelled patches.
    remarks: Vec<Comment<'a>>,
    tree: Tree,
    overlaps: Overlaps<'a>,
    items: usize,
}

pub fn read(text: &str, file: &FileName, sink: &mut Sink) -> Result<(), ReadError> {
    let mut reader = PnachReader { tree: Tree::new(text), ..PnachReader::default() };
    for source in TextLines::new(text) {
        reader.line(source);
        Sink::check_count(reader.items + reader.list.entries.len())?;
    }
    reader.end_section();
    let mut list = reader.list;
    let named = std::mem::take(&mut list.identity);
    let own = &file.identity;
    // PCSX2 goes by the file's name alone, and titles are often copied from another region.
    let is_named_by_file = own.serial.is_some() || own.checksum.is_some();
    let serial = if file.has_several_serials { None } else { own.serial.or(named.serial) };
    let title_agrees = !is_named_by_file || own.serial == named.serial;
    let checksum = if title_agrees { own.checksum.or(named.checksum) } else { own.checksum };
    let title = if named.title.is_empty() { own.title.clone() } else { named.title };
    list.identity = Identity { title, serial, checksum, hooks: Vec::new() };
    list.is_pnach = true;
    list.found_in = FoundIn::PNACH;
    reader.overlaps.report(&list.identity, &mut sink.reporter);
    sink.add(list, file.theme)
}

/// Turns each cheat's patches into codes that do on a console what they do in PCSX2.
pub fn translate(list: &mut DraftGame, reporter: &mut Reporter) {
    for entry in &mut list.entries {
        order::arrange(entry);
        if entry.lines.is_empty() && !entry.pcsx2_settings.is_empty() {
            let setting = entry.pcsx2_settings.lines().next().unwrap_or_default();
            let what =
                format!("{setting} is a PCSX2 display setting, which has no effect on a console");
            let problem = Problem::new(what, "use this patch in PCSX2 itself").only_for_pcsx2();
            let problem = Problem { line: Some(setting.into()), ..problem };
            let is_setting =
                |comment: &&Comment| comment.source.text.to_lowercase().starts_with("gs");
            let source = entry.comments.iter().find(is_setting).map(|comment| comment.source);
            entry.lines.push(DraftLine::new(source.unwrap_or_default(), problem.into()));
        }
    }
    misaligned::align(list, reporter);
}

impl<'a> PnachReader<'a> {
    fn line(&mut self, source: SourceLine<'a>) {
        if source.text.is_empty() {
            return self.entry.note_gap();
        }
        self.items += 1 + source.text.len() / 80;
        if let Some(title) = source.text.strip_prefix(QUIET_LABEL) {
            self.end_section();
            self.label = Some(Label::exact(title));
            return;
        }
        if source.text.starts_with(['/', '#', ';']) {
            return self
                .comment(source.text.trim_start_matches(['/', '#', ';', ' ', '\t']), source);
        }
        let written = trim(source.text.split("//").next().unwrap_or_default());
        let line = if is_clean(written) { written.into() } else { plain(written) };
        let narrow = narrowed(&line);
        let (key, value) = setting(&narrow).unwrap_or_default();
        let text = line.split_once('=').map_or(value, |(_, text)| text.trim());
        let entry = &mut self.entry;
        match key.as_str() {
            "patch" => {
                self.overlaps.add(value, source);
                entry.lines.extend(patch::parse(value, source));
            }
            "dpatch" => {
                let problem = no_equivalent("a dpatch acts inside PCSX2's recompiler");
                entry.lines.push(DraftLine::new(source, problem.into()));
            }
            "gametitle" if self.list.identity.title.is_empty() => {
                self.list.identity = from_free_title(text);
            }
            "gametitle" => {}
            "author" if !entry.author.ends_with(text) => append(&mut entry.author, ", ", text),
            "comment" | "description" => {
                let text = written.split_once('=').map_or("", |(_, text)| text.trim());
                self.remarks.push(Comment::new(text, source, entry.lines.len()));
            }
            "gsaspectratio" | "gsinterlacemode" => {
                entry.pcsx2_settings += &format!("{key}={value}\n");
                if entry.lines.is_empty() {
                    entry.comments.push(Comment::new(written, source, 0));
                }
            }
            "author" => {}
            _ => self.other(&line, &narrow, source),
        }
    }

    /// A label, a damaged patch or free text.
    fn other(&mut self, line: &str, narrow: &str, source: SourceLine<'a>) {
        let is_patch = has_fields(narrow) || narrow.to_ascii_lowercase().contains("patch=");
        let label = Label::parse(line);
        let is_exact = line.starts_with('[') && line.ends_with(']');
        let is_code = !is_exact && (is_patch || code_line(narrow).is_some() || is_damaged(narrow));
        if let Some(label) = label {
            if self.label.as_ref() != Some(&label) {
                self.end_section();
                self.label = Some(label);
            }
        } else if !is_code && self.label.is_none() {
            self.comment(source.text, source);
        }
        if is_code {
            let reason = "PCSX2 would pass over this line, and run the rest without it";
            let advice = "write it as patch=1,EE,20123456,extended,00000063, or put // before it";
            let line = DraftLine::new(source, Problem::new(reason, advice).into());
            self.entry.lines.push(DraftLine { role: Role::Extended, ..line });
        }
    }

    fn comment(&mut self, text: &'a str, source: SourceLine<'a>) {
        let mut comment = Comment::new(text, source, self.entry.lines.len());
        let line = text.split("//").next().unwrap_or_default();
        if has_fields(line) {
            let fields = setting(line).filter(|(key, _)| key == "patch").map(|(_, fields)| fields);
            comment.codes = patch::parse(fields.unwrap_or_default(), source);
        }
        self.entry.comments.push(comment);
    }

    fn end_section(&mut self) {
        let mut entry = std::mem::take(&mut self.entry);
        let remarks = std::mem::take(&mut self.remarks);
        let label = self.label.take();
        let is_between = |remark: &Comment| (1..entry.lines.len()).contains(&remark.position);
        if label.is_none() && remarks.iter().any(is_between) {
            entry.comments.extend(remarks);
            entry.comments.sort_by_key(|comment| comment.source.number);
        } else {
            for Comment { text, .. } in remarks {
                if !entry.note.ends_with(text) && label.as_ref().is_none_or(|label| !label.is(text))
                {
                    append(&mut entry.note, " ", text);
                }
            }
        }
        let Some(label) = label else {
            let is_title = (1..=TITLE_LENGTH).contains(&entry.note.len());
            entry.title =
                if is_title { std::mem::take(&mut entry.note).into() } else { PATCHES.into() };
            return self.list.entries.push(DraftEntry { lacks_title: true, ..entry });
        };
        if let Some(name) = combined_with(&entry.note)
            && self.list.entries.iter().any(|earlier| earlier.title == name)
        {
            let source = entry.lines.first().map(|line| line.source).unwrap_or_default();
            entry.needs.push((source, name.to_owned().into()));
        }
        self.tree.add(&label, entry, &mut self.list.entries);
    }
}

/// The label in a description such as `Combine with 'Widescreen 16:9'`.
fn combined_with(description: &str) -> Option<&str> {
    description.split_once("Combine with '")?.1.split_once('\'').map(|(label, _)| label)
}

/// A quick test that a line has no markup.
fn is_clean(line: &str) -> bool {
    let is_label = line.starts_with('[') && line.ends_with(']') && !line.contains("[/");
    is_label && line.len() > "[code]".len()
        || line.starts_with("patch=") && !line.contains(['<', '[', '&', '*', '`'])
}
