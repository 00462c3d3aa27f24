//! Lines such as `//@note Save first`, which other programs take for comments.

use super::map::numbers;
use crate::Cipher;
use ps2cheat_list::{FoundIn, Group, Origin, Serial};
use std::borrow::Cow;

pub enum Directive<'a> {
    Game(Cow<'a, str>),
    Serial(Serial),
    Group(Cow<'a, str>, Group),
    End,
    Cheat(Cow<'a, str>),
    /// With at least one number.
    Entry(Vec<u32>, Cow<'a, str>),
    Cipher(Cipher),
    Note(Cow<'a, str>),
    Author(Cow<'a, str>),
    From(FoundIn),
    Needs(Cow<'a, str>),
    Enable,
    Together,
    Origin(Origin),
    Pcsx2(Cow<'a, str>),
    Unusable(Cow<'a, str>),
    Unread(Cow<'a, str>),
}

impl<'a> Directive<'a> {
    /// Reads what follows `//@`, or says what is wrong with it.
    pub fn parse(line: &'a str) -> Result<Self, String> {
        let (keyword, rest) = first_word(line);
        Ok(match keyword {
            "game" => Self::Game(text(rest)),
            "serial" => {
                Self::Serial(Serial::parse(rest).ok_or("//@serial takes one such as SLUS-20062")?)
            }
            "group" | "either" => {
                Self::Group(text(rest), Group { exclusive: keyword == "either", together: false })
            }
            "end" => Self::End,
            "cheat" => Self::Cheat(text(rest)),
            "entry" => {
                let (value, label) = first_word(rest);
                Self::Entry(
                    numbers(value).ok_or("//@entry takes a hex value and a label")?,
                    text(label),
                )
            }
            "cipher" => Self::Cipher(
                Cipher::named(first_word(rest).0)
                    .ok_or("//@cipher takes raw, cb1, cb7, ar1, ar2 or gs3")?,
            ),
            "note" => Self::Note(text(rest)),
            "author" => Self::Author(text(rest)),
            "from" => Self::From(FoundIn::parse(rest).ok_or("//@from takes opl, pnach or list")?),
            "needs" => Self::Needs(text(rest)),
            "enable" => Self::Enable,
            "together" => Self::Together,
            "untitled" => Self::Origin(Origin::Untitled),
            "off" => Self::Origin(Origin::SwitchedOff),
            "pcsx2" => Self::Pcsx2(text(rest)),
            "unusable" => Self::Unusable(text(rest)),
            "unread" => Self::Unread(text(rest)),
            _ => return Err(format!("//@{keyword} is not a directive, so it is only a comment")),
        })
    }

    /// Whether it adds to the title above it.
    pub fn describes_entry(&self) -> bool {
        matches!(
            self,
            Self::Note(_)
                | Self::Author(_)
                | Self::From(_)
                | Self::Needs(_)
                | Self::Enable
                | Self::Unusable(_)
                | Self::Together
                | Self::Origin(_)
                | Self::Pcsx2(_)
        )
    }
}

fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace)
        .map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Text as it stands, or a JSON string for what a line cannot hold.
fn text(written: &str) -> Cow<'_, str> {
    serde_json::from_str::<String>(written).map_or(written.into(), Cow::Owned)
}
