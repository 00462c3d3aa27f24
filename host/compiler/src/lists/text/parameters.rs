//! Telling the lines of maps and ranges from titles, which depends on the lines around them.

use super::damage::has_word_for_value;
use super::directive::Directive;
use super::map::{self, EntryLine, MapHeader};
use super::titles::TitleStyle;
use super::token::without_comment;
use super::{TextReader, Token};
use crate::lists::lines::SourceLine;
use crate::lists::reporter::Reporter;
use std::borrow::Cow;

impl<'a> TextReader<'a> {
    /// Whether what looks like a damaged code is an entry of a map or a legend.
    pub(super) fn is_entry(&self, text: &str) -> bool {
        let is_expected = match EntryLine::parse(text) {
            Some(entry) => {
                self.list.open_map.is_some() || self.list.wants_legend && entry.label.len() < 7
            }
            None => self.list.wants_legend && has_word_for_value(text),
        };
        is_expected && !matches!(self.tokens.ahead().next(), Some(Token::Code(_)))
    }

    /// Adds a line to the open table, if it is a row. A long row may have been taken for a broken code.
    pub(super) fn add_to_table(
        &mut self,
        token: &Token,
        source: SourceLine,
        reporter: &mut Reporter,
    ) -> bool {
        let Some(table) = self.list.open_map.filter(|map| map.is_table) else { return false };
        let line = match token {
            Token::Text(text) => text,
            _ => without_comment(source.text),
        };
        let Some((entry, further)) = map::table_row(line) else { return false };
        // With one number it may be a title such as `1-Hit Kills`.
        if further.is_empty() {
            return false;
        }
        if let Err(message) = self.list.add_to_map(table, entry, &further) {
            reporter.warn(source, message);
        }
        true
    }

    /// An entry of the open map, a map's header, or a title.
    pub(super) fn text(
        &mut self,
        text: Cow<'a, str>,
        source: SourceLine<'a>,
        reporter: &mut Reporter,
    ) {
        if let Some(map) = self.list.open_map
            && let Some(line) = EntryLine::parse(&text)
            && !(self.after_blank && line.reads_as_words && !map.hyphenated)
            && !matches!(self.tokens.ahead().next(), Some(Token::Code(_)))
        {
            let entry = if map.is_decimal { line.decimal_entry(&text) } else { Some(line.entry()) };
            let entry = entry.ok_or_else(|| "this is left out: its map is decimal".into());
            if let Err(message) = entry.and_then(|entry| self.list.add_to_map(map, entry, &[])) {
                reporter.warn(source, message);
            }
            return;
        }
        if let Cow::Borrowed(text) = text
            && let Some(header) = map::header(text)
            && self.open_parameter(header, reporter)
        {
            return;
        }
        if self.list.open_map.is_some() && self.entry_follows() {
            let message =
                "this is read as a title, which ends the map above; write an entry as 01=Label";
            reporter.warn(source, message.into());
        }
        self.title(text, TitleStyle::OwnLine);
    }

    /// False if no range or entry follows the header, which is then a title.
    fn open_parameter(&mut self, header: MapHeader<'a>, reporter: &mut Reporter) -> bool {
        if header.is_table && self.row_follows() {
            return self.list.open_map(header, false);
        }
        let mut ahead = self.tokens.ahead();
        match (ahead.next(), matches!(ahead.next(), Some(Token::Code(_)))) {
            (Some(Token::Text(line) | Token::Damaged(line)), false) if map::is_range(&line) => {
                let is_it = |token: &Token| matches!(token, Token::Text(_) | Token::Damaged(_));
                let found = self.tokens.find(|(_, token)| is_it(token));
                if let Err(reason) = self.list.add_range(header.name, &line) {
                    let message = format!("the range {} is left out: {reason}", header.name);
                    reporter.warn(found.map(|(source, _)| source).unwrap_or_default(), message);
                }
                true
            }
            (Some(Token::Text(line) | Token::Damaged(line)), false) => {
                let first = EntryLine::parse(&line);
                let is_sound =
                    |first: &EntryLine| !header.is_decimal || first.decimal_entry(&line).is_some();
                first
                    .filter(is_sound)
                    .is_some_and(|first| self.list.open_map(header, first.reads_as_words))
            }
            (Some(Token::Directive(Ok(Directive::Entry(..)))), _) => {
                self.list.open_map(header, false)
            }
            _ => false,
        }
    }

    fn row_follows(&self) -> bool {
        let is_remark = |token: &Token| matches!(token, Token::Blank | Token::Comment(_));
        let next = self.tokens.clone().find(|(_, token)| !is_remark(token));
        let row = next.and_then(|(source, _)| map::table_row(source.text));
        row.is_some_and(|(_, further)| !further.is_empty())
    }

    fn entry_follows(&self) -> bool {
        let mut ahead = self.tokens.ahead();
        let is_entry =
            |line: &str| EntryLine::parse(line).is_some_and(|entry| !entry.reads_as_words);
        matches!(ahead.next(), Some(Token::Text(line)) if is_entry(&line))
            && !matches!(ahead.next(), Some(Token::Code(_)))
    }
}
