//! The game being read.

use super::code_line;
use super::directive::Directive;
use super::map::{self, MapHeader};
use crate::lists::comments::is_master_title;
use crate::lists::draft::{Comment, Content, DraftEntry, DraftGame, DraftLine, EntryKind, append};
use crate::lists::hex::hex;
use crate::lists::lines::SourceLine;
use crate::lists::naming::{HeaderField, field};
use crate::lists::problem::Problem;
use crate::lists::reporter::Reporter;
use ps2cheat_list::{MapEntry, Parameter, Serial, Values, counted};
use std::collections::HashMap;

#[derive(Default)]
pub struct OpenList<'a> {
    pub draft: DraftGame<'a>,
    pub has_title: bool,
    /// Lines so far, other than comments and blank ones.
    pub count: usize,
    /// The index of each parameter.
    names: HashMap<&'a str, usize>,
    pub open_map: Option<OpenMap>,
    /// Whether the last cheat has a blank, so that a table may follow.
    pub wants_legend: bool,
    /// The number of the last row of a table of cheats.
    pub last_row: u32,
    /// The serial that a comment gives, which anything else overrides.
    pub commented_serial: Option<Serial>,
    /// The comments that no entry has yet.
    pending: DraftEntry<'a>,
}

#[derive(Clone, Copy)]
pub struct OpenMap {
    index: usize,
    /// Whether its entries are written as `01-Label`.
    pub hyphenated: bool,
    pub is_decimal: bool,
    pub is_table: bool,
}

impl<'a> OpenList<'a> {
    pub fn add_entry(&mut self, entry: DraftEntry<'a>) {
        self.open_map = None;
        self.end_comments();
        self.draft.entries.push(entry);
    }

    /// Adds an entry whose title is a line of text. Under OPL's name for a hook, comments are titles.
    pub fn add_title(&mut self, mut entry: DraftEntry<'a>) {
        entry.lacks_title = is_master_title(&entry.title);
        if entry.lacks_title {
            entry.comments = std::mem::take(&mut self.pending.comments);
        }
        self.add_entry(entry);
    }

    pub fn mark_continuation(&mut self, may_continue: bool) {
        if let Some(entry) = self.draft.entries.last_mut() {
            entry.may_continue = may_continue;
        }
    }

    /// Gives the comments that no entry has one of their own, if there are codes among them.
    pub fn end_comments(&mut self) {
        if self.pending.comments.iter().any(|comment| !comment.codes.is_empty()) {
            self.start_untitled();
        }
        self.pending.comments.clear();
    }

    pub fn has_comments_for_titles(&self) -> bool {
        self.draft.entries.last().is_some_and(|entry| entry.lacks_title)
    }

    fn start_untitled(&mut self) {
        let comments = std::mem::take(&mut self.pending.comments);
        let entry = DraftEntry::new(EntryKind::Plain, "Untitled");
        self.draft.entries.push(DraftEntry { comments, lacks_title: true, ..entry });
    }

    /// The entry that lines and comments go to.
    fn current(&mut self) -> &mut DraftEntry<'a> {
        let last = self.draft.entries.last_mut().filter(|entry| entry.kind == EntryKind::Plain);
        last.unwrap_or(&mut self.pending)
    }

    pub fn add_line(&mut self, line: DraftLine<'a>) {
        if self.draft.entries.last().is_none_or(|entry| entry.kind != EntryKind::Plain) {
            self.start_untitled();
        }
        self.open_map = None;
        let is_first = self.current().lines.is_empty();
        self.wants_legend = line.has_blank() || self.wants_legend && !is_first;
        let lines = &mut self.current().lines;
        // Most cheats have one line, and small blocks are the quickest to allocate.
        if is_first {
            *lines = vec![line];
            return;
        }
        lines.push(line);
    }

    pub fn blank_line(&mut self) {
        self.current().note_gap();
    }

    pub fn comment(&mut self, text: &'a str, source: SourceLine<'a>) {
        let bare = text.trim_start_matches(['/', ' ', '\t']);
        let identity = &mut self.draft.identity;
        match field(bare) {
            Some(HeaderField::Checksum(checksum)) => _ = identity.checksum.get_or_insert(checksum),
            Some(HeaderField::Disc(serial, _))
                if !self.draft.entries.iter().any(|e| !e.lines.is_empty()) =>
            {
                self.commented_serial.get_or_insert(serial);
            }
            _ => {}
        }
        self.count += 1;
        let entry = self.current();
        let mut comment = Comment::new(text, source, entry.lines.len());
        // Three words are a dump of the game's bytes.
        let is_dump =
            bare.split_whitespace().nth(2).is_some_and(|w| w.len() == 8 && hex(w).is_some());
        if !is_dump {
            comment
                .codes
                .extend(code_line::parse(bare).map(|content| DraftLine::new(source, content)));
        }
        entry.comments.push(comment);
    }

    /// Repeating a map's name adds to it. False if a range has the name.
    pub fn open_map(&mut self, header: MapHeader<'a>, hyphenated: bool) -> bool {
        let MapHeader { name, is_decimal, is_table } = header;
        let parameters = &mut self.draft.parameters;
        let index = *self.names.entry(name).or_insert_with(|| {
            parameters.push(Parameter::new(name, Values::Map(Vec::new())));
            parameters.len() - 1
        });
        let is_map = matches!(parameters[index].values, Values::Map(_));
        self.open_map = is_map.then_some(OpenMap { index, hyphenated, is_decimal, is_table });
        is_map
    }

    /// Adds `entry`, which has `further` numbers in a table. The first entry says how many all have.
    pub fn add_to_map(
        &mut self,
        map: OpenMap,
        entry: MapEntry,
        further: &[u32],
    ) -> Result<(), String> {
        let Parameter { values, columns, .. } = &mut self.draft.parameters[map.index];
        let Values::Map(entries) = values else { return Ok(()) };
        if entries.is_empty() {
            columns.resize(further.len(), Vec::new());
        }
        if further.len() != columns.len() {
            let wanted = counted(columns.len() + 1, "number");
            return Err(format!("this is left out: the rows of its map have {wanted}"));
        }
        entries.push(entry);
        for (column, &number) in columns.iter_mut().zip(further) {
            column.push(number);
        }
        Ok(())
    }

    pub fn add_range(&mut self, name: &'a str, line: &str) -> Result<(), String> {
        self.open_map = None;
        let values = Values::Range(map::range(line)?);
        let parameters = &mut self.draft.parameters;
        match self.names.get(name) {
            Some(&index) if parameters[index].values == values => {}
            Some(_) => return Err("this game already has a map or range of that name".into()),
            None => {
                self.names.insert(name, parameters.len());
                parameters.push(Parameter::new(name, values));
            }
        }
        Ok(())
    }

    pub fn follow_directive(
        &mut self,
        directive: Directive<'a>,
        source: SourceLine<'a>,
        reporter: &mut Reporter,
    ) {
        let stored = |reason: &str| Problem::new(reason, "repair it, then delete //@unusable");
        let last = self.draft.entries.last_mut().filter(|entry| entry.kind != EntryKind::End);
        match (directive, last, self.open_map) {
            (Directive::Group(title, group), ..) => {
                self.add_entry(DraftEntry::new(EntryKind::Group(group), title));
            }
            (Directive::End, ..) => self.add_entry(DraftEntry::new(EntryKind::End, "")),
            (Directive::Cheat(title), ..) => {
                self.add_entry(DraftEntry::new(EntryKind::Plain, title))
            }
            (Directive::Serial(serial), ..) => self.draft.identity.serial = Some(serial),
            (Directive::Cipher(cipher), ..) => self.draft.cipher = Some(cipher),
            (Directive::Entry(numbers, label), _, Some(map)) => {
                let entry = MapEntry { value: numbers[0], label: label.into() };
                if let Err(message) = self.add_to_map(map, entry, &numbers[1..]) {
                    reporter.warn(source, message);
                }
            }
            (Directive::Unread(text), ..) => {
                let advice = "write it as a code line, without //@unread";
                let problem = Problem::new("one of its lines was not read", advice);
                let content = Content::from(Problem { line: Some(text.into()), ..problem });
                self.add_line(DraftLine::new(source, content));
            }
            (Directive::Together, Some(DraftEntry { kind: EntryKind::Group(group), .. }), _) => {
                group.together = true;
            }
            (Directive::Origin(origin), Some(entry), _) => entry.origin = origin,
            (Directive::Pcsx2(line), Some(entry), _) => {
                entry.pcsx2_settings.extend([&line.replace(['\r', '\n'], " "), "\n"]);
            }
            (Directive::Note(note), Some(entry), _) => append(&mut entry.note, " ", &note),
            (Directive::Author(name), Some(entry), _) => append(&mut entry.author, ", ", &name),
            (Directive::From(kinds), Some(entry), _) => entry.found_in = Some(kinds),
            (Directive::Needs(name), Some(entry), _) => entry.needs.push((source, name)),
            (Directive::Enable, Some(entry), _) => entry.enables = true,
            (Directive::Unusable(reason), Some(entry), _) => entry.refuse(source, stored(&reason)),
            _ => reporter.warn(source, "this is ignored: it has no title or map above it".into()),
        }
    }
}
