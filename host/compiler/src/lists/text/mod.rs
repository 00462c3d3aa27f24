//! Cheat Device text with our extensions, and the ps2rd and OPL files that share its grammar.
//! `docs/reference/list-syntax.md` describes it.

mod code_line;
mod damage;
mod directive;
mod list;
pub mod map;
mod parameters;
mod pasted;
mod rows;
mod titles;
mod token;

pub use super::lines::trim;
pub use code_line::{parse as code_line, word};
pub use damage::{find_code, is_damaged, quotes_digits};
pub use pasted::JOINERS;
pub use titles::depends_on_context;
pub use token::{Token, classify, without_comment};

use super::draft::{Content, DraftEntry, DraftLine};
use super::lines::{SourceLine, TextLines};
use super::naming::{FileName, HeaderField, from_free_title, split_serial};
use super::sink::Sink;
use crate::ReadError;
use directive::Directive;
use list::OpenList;
use memchr::memmem;
use ps2cheat_list::{Identity, Serial};
use titles::TitleStyle;
use token::Tokens;

/// Entries that few games have more of.
const USUAL_ENTRIES: usize = 256;
/// Bytes of text that are worth a core of their own.
const PART_LENGTH: usize = 256 << 10;

/// Reads each game of `text`. What the text leaves unsaid about a game is taken from `file`.
pub fn read(text: &str, file: &FileName, sink: &mut Sink) -> Result<(), ReadError> {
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
                TextLines::new(&text[at..])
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
fn read_part(text: &str, file: &FileName, sink: &mut Sink) -> Result<usize, ReadError> {
    let has = |mark: &str| memmem::find(text.as_bytes(), mark.as_bytes()).is_some();
    let mut reader = TextReader {
        tokens: Tokens::new(text),
        file,
        list: OpenList::default(),
        after_blank: false,
        style: TitleStyle::default(),
        is_export: text.starts_with('^') || has("\n!!") || has("\n^"),
    };
    loop {
        while let Some((source, line)) = reader.tokens.next_clean_code() {
            reader.list.add_line(DraftLine::new(source, line.into()));
            reader.after_blank = false;
            reader.list.count += 1;
            Sink::check_count(reader.list.count)?;
        }
        let Some((source, token)) = reader.tokens.next() else { break };
        match token {
            Token::Blank => {
                reader.list.blank_line();
                reader.after_blank = true;
            }
            Token::Comment(comment) => reader.list.comment(comment, source),
            // Where comments are the titles, such a line has lost a slash.
            _ if reader.list.has_comments_for_titles()
                && let Some(comment) = source.text.strip_prefix('/')
                && !comment.starts_with(['/', '*']) =>
            {
                reader.list.comment(comment, source);
            }
            token => {
                reader.follow(token, source, sink)?;
                reader.after_blank = false;
                reader.list.count += 1;
            }
        }
        Sink::check_count(reader.list.count)?;
    }
    reader.end_game(sink)?;
    Ok(reader.tokens.lines.number)
}

struct TextReader<'a> {
    tokens: Tokens<'a>,
    file: &'a FileName,
    list: OpenList<'a>,
    /// Whether a blank line stands between this line and the last that was no comment.
    after_blank: bool,
    style: TitleStyle,
    /// Whether it is a converter's `.cmp` file, in which `!`, `+` and `^` are marks.
    is_export: bool,
}

impl<'a> TextReader<'a> {
    fn follow(
        &mut self,
        token: Token<'a>,
        source: SourceLine<'a>,
        sink: &mut Sink,
    ) -> Result<(), ReadError> {
        if self.add_to_table(&token, source, &mut sink.reporter) {
            return Ok(());
        }
        match token {
            Token::Blank | Token::Comment(_) => {}
            Token::Code(content) => self.list.add_line(DraftLine::new(source, content)),
            Token::Text(text) => self.text(text, source, &mut sink.reporter),
            Token::Game(line) => self.start_game(split_serial(line), sink)?,
            Token::Directive(Ok(Directive::Game(title))) => {
                self.start_game((title.into(), None), sink)?
            }
            Token::Directive(Ok(directive)) => {
                self.list.follow_directive(directive, source, &mut sink.reporter);
            }
            Token::Directive(Err(message)) => sink.reporter.warn(source, message),
            Token::Heading(title) => self.heading(title, source),
            Token::TitledCode(title, content) => self.titled_code(title, content, source),
            Token::Row(lead, content) => self.row(&lead, content, source),
            Token::Credit(author) => self.credit(author, source),
            Token::Field(field) => self.field(field, sink)?,
            Token::LikelyGame { title, .. } if self.repeats_game(&title) => {}
            Token::LikelyGame { written, .. } if self.code_follows() => {
                self.title(written.into(), TitleStyle::OwnLine);
            }
            Token::LikelyGame { title, .. } => {
                let Identity { title, serial, checksum, .. } = from_free_title(&title);
                self.start_game((title, serial), sink)?;
                self.list.draft.identity.checksum = checksum;
            }
            Token::Damaged(text) if self.is_entry(&text) => {
                self.text(text, source, &mut sink.reporter)
            }
            Token::Damaged(text) if quotes_digits(&text) && self.code_follows() => {
                self.title(text, TitleStyle::OwnLine);
            }
            Token::Damaged(text) => {
                self.list.add_line(DraftLine::new(source, code_line::not_whole(&text)))
            }
        }
        Ok(())
    }

    /// Whether a line only names the open game's disc again, and cannot be a cheat's title.
    fn repeats_game(&self, title: &str) -> bool {
        let serial = self.list.draft.identity.serial;
        let is_title = self.code_follows() && !title.contains("gametitle=");
        serial.is_some() && from_free_title(title).serial == serial && !is_title
    }

    fn code_follows(&self) -> bool {
        matches!(self.tokens.ahead().next(), Some(Token::Code(_) | Token::Damaged(_)))
    }

    fn start_game(
        &mut self,
        (title, serial): (String, Option<Serial>),
        sink: &mut Sink,
    ) -> Result<(), ReadError> {
        // Lines that name the disc may come before the title.
        let is_heading = !self.list.has_title && !self.has_cheats();
        let earlier = self.list.draft.identity.clone();
        self.end_game(sink)?;
        self.list.has_title = true;
        let identity = &mut self.list.draft.identity;
        *identity = Identity { title, serial, ..Identity::default() };
        if is_heading && earlier.serial.is_some() && serial.is_none() {
            identity.serial = earlier.serial;
            identity.checksum = earlier.checksum;
        }
        Ok(())
    }

    fn has_cheats(&self) -> bool {
        self.list.draft.entries.iter().any(|entry| !entry.lines.is_empty())
    }

    fn end_game(&mut self, sink: &mut Sink) -> Result<(), ReadError> {
        self.list.end_comments();
        // Without a title or one whole code, what looks like a damaged one is prose.
        let is_code = |line: &DraftLine| {
            !matches!(line.content, Content::Broken(_))
                || damage::look_alike(line.source.text).is_some()
        };
        let is_empty = !self.list.draft.entries.iter().flat_map(|entry| &entry.lines).any(is_code);
        let OpenList { mut draft, has_title, commented_serial, .. } =
            std::mem::take(&mut self.list);
        // Growing this for each game anew would move every entry twice.
        if !self.tokens.lines.rest.is_empty() {
            self.list.draft.entries.reserve(USUAL_ENTRIES);
        }
        self.style = TitleStyle::default();
        let file = &self.file.identity;
        if !has_title {
            let has_comment_codes =
                |entry: &DraftEntry| entry.comments.iter().any(|c| !c.codes.is_empty());
            let is_all_off =
                self.tokens.lines.rest.is_empty() && draft.entries.iter().any(has_comment_codes);
            if is_empty && !is_all_off {
                sink.cipher = draft.cipher.or(sink.cipher);
                return Ok(());
            }
            if draft.identity.title.is_empty() {
                draft.identity.title.clone_from(&file.title);
            }
        }
        let identity = &mut draft.identity;
        identity.serial = identity.serial.or(file.serial).or(commented_serial);
        if identity.serial == file.serial && (identity.serial.is_some() || !has_title) {
            identity.checksum = identity.checksum.or(file.checksum);
        }
        draft.found_in = self.file.found_in;
        sink.add(draft, self.file.theme)
    }

    fn field(&mut self, field: HeaderField, sink: &mut Sink) -> Result<(), ReadError> {
        match field {
            HeaderField::Title(title) => self.start_game(split_serial(&title), sink)?,
            HeaderField::Name(_) if self.list.has_title => {}
            HeaderField::Name(name) => self.list.draft.identity = from_free_title(&name),
            HeaderField::Checksum(checksum) => {
                _ = self.list.draft.identity.checksum.get_or_insert(checksum)
            }
            HeaderField::Disc(serial, checksum) => {
                let is_another = self.has_cheats()
                    && self.list.draft.identity.serial.is_some_and(|own| own != serial);
                let lacks_title = is_another || !self.list.has_title && !self.has_cheats();
                // The line above is then the game's title.
                let above =
                    self.list.draft.entries.pop_if(|entry| lacks_title && entry.is_heading());
                if is_another {
                    self.end_game(sink)?;
                }
                let identity = &mut self.list.draft.identity;
                identity.serial.get_or_insert(serial);
                identity.checksum = identity.checksum.or(checksum);
                if let Some(above) = above {
                    identity.title = above.title.into();
                }
            }
        }
        Ok(())
    }
}
