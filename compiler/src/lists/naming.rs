//! Serials and checksums in titles, comments and file names.

use super::hex::hex;
use ps2cheat_blob::{Identity, Serial};

/// Splits `Title /ID SLUS_200.62` or `Title @ SLUS_200.62`. ps2rd may add the ELF's size.
pub fn split_serial(title: &str) -> (&str, Option<Serial>) {
    let marked = title.rfind(['/', '@']).and_then(|at| {
        let mut words = title[at + 1..].split_whitespace();
        if title[at..].starts_with('/') {
            words.next().filter(|mark| ["ID", "D"].iter().any(|m| mark.eq_ignore_ascii_case(m)))?;
        }
        let serial = Serial::parse(words.next()?.trim_end_matches(";1"))?;
        words.all(|size| size.parse::<u32>().is_ok()).then(|| (title[..at].trim_end(), serial))
    });
    marked.map_or((title, None), |(title, serial)| (title, Some(serial)))
}

/// The checksum in a comment such as `ELF CRC = 879CDA5E`.
pub fn checksum_in_comment(comment: &str) -> Option<u32> {
    let mut words = comment.split([' ', '\t', '_', '=', ':']).filter(|word| !word.is_empty());
    let mut expect = |wanted| words.next().filter(|word| word.eq_ignore_ascii_case(wanted));
    expect("ELF").and_then(|_| expect("CRC"))?;
    words.next().filter(|digits| digits.len() == 8).and_then(hex)
}

/// The serial that `text` starts with, and what follows it.
fn leading_serial(text: &str) -> Option<(Serial, &str)> {
    (9..=11).find_map(|length| {
        let (serial, rest) = text.split_at_checked(length)?;
        let ends = !rest.starts_with(char::is_alphanumeric) && !serial.contains(' ');
        if ends { Some((Serial::parse(serial)?, rest)) } else { None }
    })
}

/// What a name such as `SLUS_200.62.cht` or `SLUS-20062_7EA439F5.pnach` says.
pub fn from_file_name(name: &str) -> Identity {
    let (serial, rest) = leading_serial(name).map_or((None, name), |(s, rest)| (Some(s), rest));
    let digits = rest.trim_start_matches('_').split(|c: char| !c.is_alphanumeric()).next();
    let shortest = if serial.is_some() && rest.starts_with('_') { 7 } else { 8 };
    let stem = name.rsplit_once('.').filter(|(_, suffix)| suffix.parse::<u32>().is_err());
    Identity {
        title: stem.map_or(name, |(stem, _)| stem).into(),
        serial,
        checksum: digits.filter(|digits| digits.len() >= shortest).and_then(hex),
        hooks: Vec::new(),
    }
}

/// Takes the serial and the checksum out of a pnach's title, such as `Name [SLUS-20062] [7EA439F5]`.
pub fn from_free_title(title: &str) -> Identity {
    let mut identity = Identity::default();
    let mut words = Vec::new();
    for word in title.split_whitespace() {
        let bare = word.trim_matches(['[', ']', '(', ')', ',']);
        let is_mixed =
            bare.len() == 8 && bare.parse::<u32>().is_err() || bare.len() + 2 == word.len();
        if let Some(serial) = Serial::parse(bare) {
            identity.serial.get_or_insert(serial);
        } else if bare.len() == 8
            && let Some(checksum) = hex(bare)
            && (is_mixed || identity.serial.is_some())
        {
            identity.checksum.get_or_insert(checksum);
        } else {
            words.push(word);
        }
    }
    identity.title = words.join(" ").trim_end_matches([' ', '-', ',']).into();
    identity
}
