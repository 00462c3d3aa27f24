//! Where a title, a heading or an author goes, which depends on the lines around it.

use super::pasted::exported_title;
use super::{TextReader, Token, rows};
use crate::lists::draft::{Content, DraftEntry, DraftLine, EntryKind, TitleSource, append};
use crate::lists::lines::SourceLine;
use crate::lists::problem::Problem;
use ps2cheat_list::Group;
use std::borrow::Cow;

/// How the last title was written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum TitleStyle {
    #[default]
    OwnLine,
    Markdown,
    BeforeItsCode,
}

impl<'a> TextReader<'a> {
    pub(super) fn title(&mut self, text: Cow<'a, str>, style: TitleStyle) {
        if self.is_export && self.follow_export_mark(&text) {
            return;
        }
        if let Some(note) = note(&text)
            && let Some(entry) = self.title_just_above()
        {
            return append(&mut entry.note, " ", note);
        }
        let (title, author) = if self.is_export || memchr::memchr(b'_', text.as_bytes()).is_some() {
            exported_title(text, self.is_export)
        } else {
            (text, String::new())
        };
        let title_source = match style {
            TitleStyle::Markdown | TitleStyle::BeforeItsCode => TitleSource::Declared,
            TitleStyle::OwnLine if self.after_blank => TitleSource::LineAfterGap,
            TitleStyle::OwnLine => TitleSource::Line,
        };
        let entry = DraftEntry::new(EntryKind::Plain, title);
        self.list.add_title(DraftEntry { author, title_source, ..entry });
        self.style = style;
    }

    /// A row of a table of cheats always starts one.
    pub(super) fn row(&mut self, lead: &str, content: Content<'a>, source: SourceLine<'a>) {
        let (number, title) = rows::split(lead, self.list.last_row);
        self.list.last_row = number;
        self.title(title.to_owned().into(), TitleStyle::BeforeItsCode);
        self.list.add_line(DraftLine::new(source, content));
    }

    /// The entry of the line above, if that was a title.
    fn title_just_above(&mut self) -> Option<&mut DraftEntry<'a>> {
        let last = self.list.draft.entries.last_mut()?;
        (last.is_heading() && !self.after_blank).then_some(last)
    }

    /// Groups, credits and notes as a `.cmp` file marks them.
    fn follow_export_mark(&mut self, text: &str) -> bool {
        let last = self.list.draft.entries.last_mut();
        if text == "!!" {
            self.list.add_entry(DraftEntry::new(EntryKind::End, ""));
        } else if let Some(title) = text.strip_prefix('!') {
            let title = title.trim_end_matches(':').trim().to_owned();
            self.list.add_entry(DraftEntry::new(EntryKind::Group(Group::default()), title));
        } else if let Some(note) = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'))
            && let Some(entry) = last
        {
            append(&mut entry.note, " ", note);
        } else {
            return text.starts_with('^');
        }
        true
    }

    /// A Markdown heading is a title, except in the midst of a cheat that has a plain one.
    pub(super) fn heading(&mut self, title: String, source: SourceLine<'a>) {
        if self.after_blank
            || self.style == TitleStyle::Markdown
            || self.list.draft.entries.is_empty()
        {
            self.title(title.into(), TitleStyle::Markdown);
        } else {
            self.list.comment(source.text.trim_matches('#'), source);
        }
    }

    /// `by Somebody` belongs to the entry above, unless it can only be a title, as `By Sea` can.
    pub(super) fn credit(&mut self, author: String, source: SourceLine<'a>) {
        let precedes_code = self.code_follows();
        let is_title_case = source.text.starts_with("By ");
        match self.list.draft.entries.last_mut() {
            Some(entry) if entry.is_heading() || !(precedes_code && is_title_case) => {
                append(&mut entry.author, ", ", &author);
            }
            _ if precedes_code && is_title_case => {
                self.title(source.text.into(), TitleStyle::OwnLine)
            }
            _ => {}
        }
    }

    /// Text before a code is its title, unless that could cut the cheat above in two.
    pub(super) fn titled_code(
        &mut self,
        title: String,
        mut content: Content<'a>,
        source: SourceLine<'a>,
    ) {
        let last = self.list.draft.entries.last().filter(|entry| entry.kind == EntryKind::Plain);
        let has_own_title = last.is_some() && self.style != TitleStyle::BeforeItsCode;
        let is_followed = matches!(self.tokens.ahead().next(), Some(Token::TitledCode(..)));
        let repeats = last.is_some_and(|entry| entry.title == title) && !self.after_blank;
        match last {
            _ if repeats => {}
            // The text is a label such as `Code:`.
            Some(entry) if entry.is_heading() && !self.after_blank && !is_followed => {}
            Some(entry) if !entry.lines.is_empty() && has_own_title && !self.after_blank => {
                let reason = format!("\"{title}\" stands before one of its codes");
                let advice = "if that is a title, give it a line of its own; otherwise delete it";
                content = Problem::new(reason, advice).into();
            }
            _ => {
                let is_only_line = self.title_just_above().is_some();
                let is_label = title.eq_ignore_ascii_case("code");
                let title = if is_label { "Untitled".into() } else { title };
                self.title(title.into(), TitleStyle::BeforeItsCode);
                // The lines under a title may each have a label, and yet be one code.
                self.list.mark_continuation(!self.after_blank && !is_only_line);
            }
        }
        self.list.add_line(DraftLine::new(source, content));
    }
}

fn note(text: &str) -> Option<&str> {
    ["note:", "notes:", "description:"].iter().find_map(|key| {
        let (start, note) = text.split_at_checked(key.len())?;
        (start.ends_with(':') && start.eq_ignore_ascii_case(key)).then(|| note.trim())
    })
}

/// Whether a title would be changed or moved by what stands around it.
pub fn depends_on_context(title: &str) -> bool {
    note(title).is_some()
        || title.contains("CRYPT_")
        || title.starts_with("!!")
        || title.starts_with('^')
}
