//! Cheat Device text with our extensions, and the ps2rd and OPL files that share its grammar.
//! `docs/list-syntax.md` describes it.

mod code_line;
mod directive;
mod list;
pub mod map;
mod token;

pub use super::lines::trim;
pub use code_line::{parse as code_line, word};
pub use token::{Token, classify};

use super::draft::{DraftEntry, DraftLine, EntryKind};
use super::lines::{Lines, SourceLine};
use super::naming::split_serial;
use super::reporter::Reporter;
use super::sink::Sink;
use crate::ReadError;
use directive::Directive;
use list::List;
use map::EntryLine;
use memchr::memmem;
use ps2cheat_blob::Identity;
use token::Tokens;

/// Bytes of text that are worth a core of their own.
const PART_LENGTH: usize = 256 << 10;

/// Reads each game of `text`. What the text leaves unsaid about a game is taken from `file`.
pub fn read(text: &str, file: &Identity, sink: &mut Sink) -> Result<(), ReadError> {
    match &parts(text)[..] {
        [whole] => read_part(whole, file, sink).map(drop),
        parts => sink.read_parts(parts, |part, sink| read_part(part, file, sink)),
    }
}

/// Cuts a long text before game titles, unless it has something whose effect can pass one.
fn parts(mut text: &str) -> Vec<&str> {
    let has = |mark: &str| memmem::find(text.as_bytes(), mark.as_bytes()).is_some();
    let mut parts = Vec::new();
    if text.len() > PART_LENGTH && !has("*/") && !has("//@cipher") {
        while let Some(later) = text.as_bytes().get(PART_LENGTH..) {
            let starts_game = |&at: &usize| {
                Lines::new(&text[at..])
                    .next()
                    .is_some_and(|line| matches!(classify(line.text), Token::Game(_)))
            };
            let mut quotes = memmem::find_iter(later, "\n\"").map(|at| PART_LENGTH + at + 1);
            let Some(at) = quotes.find(starts_game) else { break };
            parts.push(&text[..at]);
            text = &text[at..];
        }
    }
    parts.push(text);
    parts
}

/// Returns the number of lines.
fn read_part(text: &str, file: &Identity, sink: &mut Sink) -> Result<usize, ReadError> {
    let mut reader = Reader { tokens: Tokens::new(text), file, list: List::default() };
    let mut after_blank = false;
    while let Some((source, token)) = reader.tokens.next() {
        match token {
            Token::Blank => {
                after_blank = true;
                continue;
            }
            Token::Comment(comment) => {
                reader.list.comment(comment);
                continue;
            }
            Token::Game(line) => {
                let (title, serial) = split_serial(line);
                reader.start_game(title, sink)?;
                reader.list.game.identity.serial = serial;
            }
            Token::Directive(Ok(Directive::Game(title))) => reader.start_game(&title, sink)?,
            Token::Directive(Ok(directive)) => {
                reader.list.follow_directive(directive, source, &mut sink.reporter)
            }
            Token::Directive(Err(message)) => sink.reporter.warn(source, message),
            Token::Code(content) => reader.list.add_line(DraftLine { source, content }),
            Token::Text(text) => reader.text(text, source, after_blank, &mut sink.reporter),
        }
        after_blank = false;
        reader.list.count += 1;
        Sink::check_count(reader.list.count)?;
    }
    reader.start_game("", sink)?;
    Ok(reader.tokens.lines.number)
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    file: &'a Identity,
    list: List<'a>,
}

impl<'a> Reader<'a> {
    fn start_game(&mut self, title: &str, sink: &mut Sink) -> Result<(), ReadError> {
        let List { mut game, has_title, .. } = std::mem::take(&mut self.list);
        self.list.has_title = true;
        self.list.game.identity.title = title.into();
        if !has_title {
            if game.entries.iter().all(|entry| entry.lines.is_empty()) {
                sink.cipher = game.cipher.or(sink.cipher);
                return Ok(());
            }
            game.identity.title.clone_from(&self.file.title);
        }
        let identity = &mut game.identity;
        identity.serial = identity.serial.or(self.file.serial);
        if identity.serial.is_some() && identity.serial == self.file.serial {
            identity.checksum = identity.checksum.or(self.file.checksum);
        }
        sink.add(game)
    }

    fn text(
        &mut self,
        text: &'a str,
        source: SourceLine<'a>,
        after_blank: bool,
        reporter: &mut Reporter,
    ) {
        let is_code = |token| matches!(token, Some(Token::Code(_)));
        if let Some(map) = self.list.open_map
            && let Some(entry) = EntryLine::parse(text)
            && !(after_blank && entry.reads_as_words && !map.hyphenated)
            && !is_code(self.tokens.ahead().next())
        {
            return self.list.add_to_map(map, entry.entry());
        }
        if let Some(name) = map::header(text) {
            let mut ahead = self.tokens.ahead();
            match (ahead.next(), is_code(ahead.next())) {
                (Some(Token::Text(line)), false) if map::is_range(line) => {
                    let found = self.tokens.find(|(_, token)| matches!(token, Token::Text(_)));
                    if let Err(reason) = self.list.add_range(name, line) {
                        let message = format!("the range {name} is left out: {reason}");
                        reporter.warn(found.map(|(source, _)| source).unwrap_or_default(), message);
                    }
                    return;
                }
                (Some(Token::Text(line)), false) => {
                    if let Some(first) = EntryLine::parse(line)
                        && self.list.open_map(name, first.reads_as_words)
                    {
                        return;
                    }
                }
                (Some(Token::Directive(Ok(Directive::Entry(..)))), _)
                    if self.list.open_map(name, false) =>
                {
                    return;
                }
                _ => {}
            }
        }
        if let Some(doubt) = self.doubt(text) {
            reporter.warn(source, format!("this is read as a title{doubt}"));
        }
        self.list.add_entry(DraftEntry::new(EntryKind::Plain, text));
    }

    /// What to say of a title that seems to be meant as something else.
    fn doubt(&self, title: &str) -> Option<&'static str> {
        let splits_a_map = || {
            let mut ahead = self.tokens.ahead();
            let is_entry = |line| EntryLine::parse(line).is_some_and(|entry| !entry.reads_as_words);
            matches!(ahead.next(), Some(Token::Text(line)) if is_entry(line))
                && !matches!(ahead.next(), Some(Token::Code(_)))
        };
        if code_line::ends_in_code(title) {
            Some("; a code needs a line of its own")
        } else if code_line::starts_as_code(title) {
            Some("; a code line is two words of eight hex digits")
        } else {
            (self.list.open_map.is_some() && splits_a_map())
                .then_some(", which ends the map above; write an entry as 01=Label")
        }
    }
}
