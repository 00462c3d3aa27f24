//! Cheat Device text, with value maps. `docs/list-syntax.md` describes it.

mod code_line;
mod token;

use super::draft::{DraftEntry, DraftGame, DraftLine};
use ps2cheat_blob::{MapEntry, Parameter, Values};
use token::{EntryLine, Token, tokens};

/// Reads each game of `text`. Cheats before any game title are filed under `fallback_title`.
pub fn read<'a>(text: &'a str, fallback_title: &str, mut each: impl FnMut(DraftGame<'a>)) {
    let mut game = titled(fallback_title);
    let mut announced = false;
    // The map being defined, and how its first entry was written.
    let mut map: Option<(usize, EntryLine)> = None;
    let mut tokens = tokens(text).peekable();
    let mut finish = |game: DraftGame<'a>, announced: bool| {
        if announced || game.entries.iter().any(|entry| !entry.lines.is_empty()) {
            each(game);
        }
    };
    while let Some((source, token)) = tokens.next() {
        let next = tokens.peek().map(|(_, token)| token);
        let open_map = map.take();
        match token {
            Token::Game(title) => {
                finish(std::mem::replace(&mut game, titled(title)), announced);
                announced = true;
            }
            Token::Code(content) => {
                let line = DraftLine { source, content };
                match game.entries.last_mut() {
                    Some(entry) => entry.lines.push(line),
                    None => game.entries.push(DraftEntry { title: "Untitled", lines: vec![line] }),
                }
            }
            Token::Text { text, after_blank } => {
                let codes_follow = matches!(next, Some(Token::Code(_)));
                if let Some((index, first)) = open_map
                    && let Some(entry) = EntryLine::parse(text)
                    && !codes_follow
                    && !(after_blank && entry.reads_as_words() && !first.reads_as_words())
                {
                    if let Values::Map(entries) = &mut game.parameters[index].values {
                        entries.push(MapEntry { value: entry.value, label: entry.label.into() });
                    }
                    map = Some((index, first));
                } else if let Some(name) = token::map_name(text)
                    && let Some(&Token::Text { text, .. }) = next
                    && let Some(first) = EntryLine::parse(text)
                    && !matches!(tokens.clone().nth(1), Some((_, Token::Code(_))))
                {
                    map = Some((map_called(&mut game.parameters, name), first));
                } else {
                    game.entries.push(DraftEntry { title: text, lines: Vec::new() });
                }
            }
        }
    }
    finish(game, announced);
}

fn titled<'a>(title: &str) -> DraftGame<'a> {
    let mut game = DraftGame::default();
    game.identity.title = title.into();
    game
}

/// Repeating a map's name adds to it.
fn map_called(parameters: &mut Vec<Parameter>, name: &str) -> usize {
    parameters.iter().position(|parameter| parameter.name == name).unwrap_or_else(|| {
        parameters.push(Parameter { name: name.into(), values: Values::Map(Vec::new()) });
        parameters.len() - 1
    })
}
