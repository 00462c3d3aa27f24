//! PCSX2's pnach files, with labels or without.

mod order;
mod patch;

use super::draft::{DraftEntry, DraftGame, DraftLine, EntryKind, append};
use super::lines::{Lines, SourceLine, trim};
use super::naming::from_free_title;
use super::problem::Problem;
use super::sink::Sink;
use super::text::{code_line, map::EntryLine};
use crate::ReadError;
use patch::Patch;
use ps2cheat_blob::Identity;

/// The longest `comment=` that serves as the title of unlabelled patches.
const TITLE_LENGTH: usize = 60;

/// `key=value`, with the key in lower case.
fn setting(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once('=')?;
    Some((key.trim().to_ascii_lowercase(), value.trim()))
}

/// Whether a patch comes before any bare code line, or there is only a pnach's title.
pub fn is_pnach(text: &str) -> bool {
    let mut has_key = false;
    for SourceLine { text: line, .. } in Lines::new(text) {
        match setting(line).as_ref().map(|(key, _)| key.as_str()) {
            Some("patch" | "dpatch") => return true,
            Some("gametitle" | "gsaspectratio" | "gsinterlacemode") => has_key = true,
            _ if !has_key && code_line(line).is_some() => return false,
            _ => {}
        }
    }
    has_key
}

/// The lines under one label, or under consecutive copies of it.
#[derive(Default)]
struct Section<'a> {
    label: Option<&'a str>,
    entry: DraftEntry<'a>,
    patches: Vec<Patch<'a>>,
    /// Settings of the emulator's display.
    display: Vec<SourceLine<'a>>,
}

#[derive(Default)]
struct Reader<'a> {
    game: DraftGame<'a>,
    section: Section<'a>,
    open_groups: Vec<&'a str>,
    items: usize,
}

pub fn read(text: &str, file: &Identity, sink: &mut Sink) -> Result<(), ReadError> {
    let mut reader = Reader::default();
    for source in Lines::new(text) {
        let (line, comment) = source.text.split_once("//").unwrap_or((source.text, ""));
        reader.line(trim(line), source, sink);
        if reader.section.patches.last().is_some_and(Patch::has_blank) && line.is_empty() {
            reader.section.entry.legend.extend(EntryLine::parse(comment).map(|line| line.entry()));
        }
        Sink::check_count(reader.items + reader.game.entries.len())?;
    }
    reader.end_section(sink);
    let mut game = reader.game;
    let named = std::mem::take(&mut game.identity);
    // PCSX2 goes by the file's name alone, and titles are often copied from another region.
    let is_named_by_file = file.serial.is_some() || file.checksum.is_some();
    let serial = file.serial.or(named.serial);
    let title_agrees = !is_named_by_file || file.serial == named.serial;
    let checksum = if title_agrees { file.checksum.or(named.checksum) } else { file.checksum };
    let title = if named.title.is_empty() { file.title.clone() } else { named.title };
    game.identity = Identity { title, serial, checksum, hooks: Vec::new() };
    sink.add(game)
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str, source: SourceLine<'a>, sink: &mut Sink) {
        if let Some(label) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            if self.section.label != Some(label) {
                self.end_section(sink);
                self.section.label = Some(label);
            }
            return;
        }
        let Section { entry, patches, display, label } = &mut self.section;
        let (key, value) = setting(line).unwrap_or_default();
        let add = |text: &mut String, separator| {
            if !text.ends_with(value) && Some(value) != *label {
                append(text, separator, value);
            }
        };
        match key.as_str() {
            "gametitle" if self.game.identity.title.is_empty() => {
                self.game.identity = from_free_title(value)
            }
            "author" => add(&mut entry.author, ", "),
            "description" | "comment" => add(&mut entry.note, " "),
            "gsaspectratio" | "gsinterlacemode" => {
                display.push(SourceLine { text: line, ..source })
            }
            "patch" => patches.push(Patch::parse(value, source)),
            "dpatch" => {
                patches.push(Patch::foreign("a dpatch acts inside PCSX2's recompiler", source))
            }
            _ if !line.is_empty() && (code_line(line).is_some() || is_mistyped_patch(line)) => {
                sink.reporter
                    .warn(source, "this is ignored, as in PCSX2: it is no patch= line".into());
            }
            _ if line.starts_with('[') => {
                let message = "this is ignored, as in PCSX2: a label's line ends with ]";
                sink.reporter.warn(source, message.into());
            }
            _ => {}
        }
        self.items +=
            if key == "patch" { 1 + value.len() / 40 } else { usize::from(!key.is_empty()) };
    }

    fn end_section(&mut self, sink: &mut Sink) {
        let Section { label, mut entry, patches, display } = std::mem::take(&mut self.section);
        entry.lines = order::arrange(patches);
        let title = match label {
            Some(label) => label.rsplit('\\').next().unwrap_or(label).trim().into(),
            None if entry.lines.is_empty() && display.is_empty() => return,
            None if (1..=TITLE_LENGTH).contains(&entry.note.len()) => {
                std::mem::take(&mut entry.note).into()
            }
            None => "Patches".into(),
        };
        entry.title = title;
        let only_display = entry.lines.is_empty();
        for source in display {
            let what =
                format!("{} is a setting of PCSX2's display, which a console lacks", source.text);
            if only_display {
                let problem = Problem::new(what, "use this patch in PCSX2 itself");
                entry.lines.push(DraftLine { source, content: problem.into() });
            } else {
                sink.reporter.warn_of_cheat(source, "", &entry.title, &what);
                append(
                    &mut entry.note,
                    " ",
                    &format!("Set the picture yourself: {}.", source.text),
                );
            }
        }
        let mut groups: Vec<_> = label.unwrap_or_default().split('\\').map(str::trim).collect();
        groups.pop();
        let kept = groups.iter().zip(&self.open_groups).take_while(|(a, b)| a == b).count();
        let entries = &mut self.game.entries;
        entries.extend(self.open_groups.drain(kept..).map(|_| DraftEntry::new(EntryKind::End, "")));
        let group = EntryKind::Group { exclusive: false };
        entries.extend(groups[kept..].iter().map(|&title| DraftEntry::new(group, title)));
        self.open_groups = groups;
        if entry.lines.is_empty() {
            entry.kind = group;
            self.open_groups
                .extend(label.and_then(|label| label.rsplit('\\').next()).map(str::trim));
        }
        entries.push(entry);
    }
}

/// Such as `atch=1,EE,…`, but not a line switched off with `#` or `;`.
fn is_mistyped_patch(line: &str) -> bool {
    line.contains(",EE,") && !line.starts_with(['#', ';'])
}
