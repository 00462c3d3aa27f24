//! The game being read.

use super::directive::Directive;
use super::map::{self, EntryLine};
use crate::lists::draft::{Content, DraftEntry, DraftGame, DraftLine, EntryKind, append};
use crate::lists::lines::SourceLine;
use crate::lists::naming::checksum_in_comment;
use crate::lists::problem::Problem;
use crate::lists::reporter::Reporter;
use ps2cheat_blob::{MapEntry, Parameter, Values};
use std::collections::HashMap;

#[derive(Default)]
pub struct List<'a> {
    pub game: DraftGame<'a>,
    pub has_title: bool,
    /// Lines so far, other than comments and blank ones.
    pub count: usize,
    /// The index of each parameter.
    names: HashMap<&'a str, usize>,
    pub open_map: Option<OpenMap>,
    /// Whether the last cheat has a blank, which comments may give values for.
    wants_legend: bool,
}

#[derive(Clone, Copy)]
pub struct OpenMap {
    index: usize,
    /// Whether its entries are written as `01-Label`.
    pub hyphenated: bool,
}

impl<'a> List<'a> {
    pub fn add_entry(&mut self, entry: DraftEntry<'a>) {
        self.open_map = None;
        self.wants_legend = false;
        self.game.entries.push(entry);
    }

    pub fn add_line(&mut self, line: DraftLine<'a>) {
        if self.game.entries.last().is_none_or(|entry| entry.kind != EntryKind::Plain) {
            self.add_entry(DraftEntry::new(EntryKind::Plain, "Untitled"));
        }
        self.open_map = None;
        self.wants_legend |= line.has_blank();
        let lines = &mut self.game.entries.last_mut().expect("one was added").lines;
        // Most cheats have one line, and small blocks are the quickest to allocate.
        lines.reserve_exact(usize::from(lines.is_empty()));
        lines.push(line);
    }

    pub fn comment(&mut self, comment: &str) {
        if self.game.identity.checksum.is_none() {
            self.game.identity.checksum = checksum_in_comment(comment);
        }
        if self.wants_legend
            && let Some(cheat) = self.game.entries.last_mut()
        {
            self.count += 1;
            cheat.legend.extend(EntryLine::parse(comment).map(|line| line.entry()));
        }
    }

    /// Repeating a map's name adds to it. False if a range has the name.
    pub fn open_map(&mut self, name: &'a str, hyphenated: bool) -> bool {
        let parameters = &mut self.game.parameters;
        let index = *self.names.entry(name).or_insert_with(|| {
            parameters.push(Parameter { name: name.into(), values: Values::Map(Vec::new()) });
            parameters.len() - 1
        });
        let is_map = matches!(parameters[index].values, Values::Map(_));
        self.open_map = is_map.then_some(OpenMap { index, hyphenated });
        is_map
    }

    pub fn add_to_map(&mut self, map: OpenMap, entry: MapEntry) {
        if let Values::Map(entries) = &mut self.game.parameters[map.index].values {
            entries.push(entry);
        }
    }

    pub fn add_range(&mut self, name: &'a str, line: &str) -> Result<(), String> {
        self.open_map = None;
        let values = Values::Range(map::range(line)?);
        let parameters = &mut self.game.parameters;
        match self.names.get(name) {
            Some(&index) if parameters[index].values == values => {}
            Some(_) => return Err("this game already has a map or range of that name".into()),
            None => {
                self.names.insert(name, parameters.len());
                parameters.push(Parameter { name: name.into(), values });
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
        let last = self.game.entries.last_mut().filter(|entry| entry.kind != EntryKind::End);
        match (directive, last, self.open_map) {
            (Directive::Group { title, exclusive }, ..) => {
                self.add_entry(DraftEntry::new(EntryKind::Group { exclusive }, title));
            }
            (Directive::End, ..) => self.add_entry(DraftEntry::new(EntryKind::End, "")),
            (Directive::Cheat(title), ..) => {
                self.add_entry(DraftEntry::new(EntryKind::Plain, title))
            }
            (Directive::Serial(serial), ..) => self.game.identity.serial = Some(serial),
            (Directive::Cipher(cipher), ..) => self.game.cipher = Some(cipher),
            (Directive::Entry(value, label), _, Some(map)) => {
                self.add_to_map(map, MapEntry { value, label: label.into() });
            }
            (Directive::Unread(text), ..) => {
                let advice = "write it as a code line, without //@unread";
                let problem = Problem::new("one of its lines was not read", advice);
                let content = Content::from(Problem { line: Some(text.into()), ..problem });
                self.add_line(DraftLine { source, content });
            }
            (Directive::Note(note), Some(entry), _) => append(&mut entry.note, " ", &note),
            (Directive::Author(name), Some(entry), _) => append(&mut entry.author, ", ", &name),
            (Directive::Enable, Some(entry), _) => entry.enables = true,
            (Directive::Unusable(reason), Some(entry), _) => entry.refuse(source, stored(&reason)),
            _ => reporter.warn(source, "this is ignored: it has no title or map above it".into()),
        }
    }
}
