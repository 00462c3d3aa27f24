//! Serials and checksums in titles, comments and file names.

use super::hex::hex;
use ps2cheat_list::{FoundIn, Identity, PatchKind, Serial};
use std::ops::Range;

/// Folders above a file that may say what it is for.
const FOLDERS_READ: usize = 3;

/// Splits `Title /ID SLUS_200.62` or `Title @ SLUS_200.62`. ps2rd may add the ELF's size. A
/// serial without such a mark stays in the title.
pub fn split_serial(title: &str) -> (String, Option<Serial>) {
    let marked = title.rmatch_indices(['/', '@']).find_map(|(at, _)| {
        let mut words = title[at + 1..].split([' ', '\t']).filter(|word| !word.is_empty());
        if title[at..].starts_with('/') {
            let is_mark =
                |mark: &&str| ["ID", "ID:", "D"].iter().any(|m| mark.eq_ignore_ascii_case(m));
            words.next().filter(is_mark)?;
        }
        let word = words.next()?;
        let inside = || serials(word).next().map(|(serial, _)| serial);
        let serial = Serial::parse(word.trim_end_matches(";1")).or_else(inside)?;
        let after: Vec<_> = words.filter(|size| size.parse::<u32>().is_err()).collect();
        let name = [title[..at].trim_end()].into_iter().chain(after).collect::<Vec<_>>().join(" ");
        Some((name, serial))
    });
    match marked {
        Some((title, serial)) => (title, Some(serial)),
        None => (title.into(), serials(title).next().map(|(serial, _)| serial)),
    }
}

/// The checksum in a comment such as `ELF CRC = 879CDA5E`.
fn checksum_in_comment(comment: &str) -> Option<u32> {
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
    let mut title = title.to_owned();
    if let Some((serial, place)) = serials(&title.clone()).next() {
        // It may be spelt with a space, or stuck to other text.
        let opens = title[..place.start].ends_with(['[', '(', '<', ' ']);
        let after = title[place.end..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let after = after.strip_prefix(['_', ';']).map_or(after.into(), |rest| format!(" {rest}"));
        title = format!("{}{}{serial}{after}", &title[..place.start], if opens { "" } else { " " });
    }
    let mut words = Vec::new();
    for word in title.split_whitespace() {
        let bare = word.trim_matches(['[', ']', '(', ')', '<', '>', ',']);
        let is_mixed =
            bare.len() == 8 && bare.parse::<u32>().is_err() || bare.len() + 2 == word.len();
        let inside = serials(bare).next().filter(|(_, place)| place.start == 0);
        if let Some(serial) = Serial::parse(bare).or(inside.map(|(serial, _)| serial)) {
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

/// Each serial that stands in `text`, with its place. Suffixes such as `GH` or `;1` are passed over.
pub fn serials(text: &str) -> impl Iterator<Item = (Serial, Range<usize>)> {
    let starts =
        text.bytes().enumerate().filter(|(_, byte)| matches!(byte | 0x20, b's' | b'p' | b't'));
    starts.filter_map(|(start, _)| {
        let maker = text.get(start..start + 4)?;
        if !is_maker(maker.as_bytes()) {
            return None;
        }
        (9..=12).find_map(|length| {
            let written = text.get(start..start + length)?;
            let is_whole = !text[start + length..].starts_with(|c: char| c.is_ascii_digit());
            let serial = Serial::parse(written).filter(|_| is_whole)?;
            Some((serial, start..start + length))
        })
    })
}

/// Whether four letters start PS2 serials, so that `Cash 99999` is none.
fn is_maker(letters: &[u8]) -> bool {
    const OTHERS: [&[u8]; 6] = [b"PBPX", b"PAPX", b"PCPX", b"TCPS", b"TCES", b"TLES"];
    const REGIONS: [&[u8]; 11] =
        [b"US", b"ES", b"ED", b"UD", b"PS", b"PM", b"KA", b"AJ", b"CS", b"PN", b"EM"];
    let is_sony = letters[0] | 0x20 == b's' && matches!(letters[1] | 0x20, b'l' | b'c');
    is_sony && REGIONS.iter().any(|region| region.eq_ignore_ascii_case(&letters[2..]))
        || OTHERS.iter().any(|other| other.eq_ignore_ascii_case(letters))
}

/// What a line such as `Elf: SLUS_200.62` says of its game.
pub enum HeaderField {
    /// The title of a new game, perhaps with its serial.
    Title(String),
    /// A title for the game, if it has none.
    Name(String),
    Disc(Serial, Option<u32>),
    Checksum(u32),
}

pub fn field(line: &str) -> Option<HeaderField> {
    const DISC_KEYS: [&str; 10] = [
        "elf",
        "id",
        "gameid",
        "serial",
        "serialnumber",
        "disc",
        "discid",
        "boot",
        "boot2",
        "gamecode",
    ];
    // The converters' `.cmp` files number their fields: `^3 = NAME: Title`.
    let numbered = line.strip_prefix('^').and_then(|rest| rest.split_once('='));
    let line = numbered.map_or(line, |(_, field)| field).trim();
    if let Some(checksum) = checksum_in_comment(line) {
        return Some(HeaderField::Checksum(checksum));
    }
    let serial = serials(line).next().map(|(serial, _)| serial);
    let Some((key, value)) = line.split_once([':', '=']) else {
        let serial = serial?;
        let own = from_free_title(line);
        let is_bare = own.title.is_empty()
            || DISC_KEYS.contains(&&*own.title.replace(['/', ' '], "").to_lowercase());
        return is_bare.then_some(HeaderField::Disc(serial, own.checksum));
    };
    let value = value.trim();
    match key.replace([' ', '_'], "").to_lowercase().as_str() {
        "name" if numbered.is_some() => Some(HeaderField::Title(value.into())),
        "game" | "title" | "gametitle" if serial.is_some() && key != "gametitle" => {
            Some(HeaderField::Title(value.into()))
        }
        "gametitle" => Some(HeaderField::Name(value.into())),
        "crc" | "gamecrc" | "checksum" => {
            let digits = value.trim_start_matches("0x");
            hex(digits).filter(|_| digits.len() == 8).map(HeaderField::Checksum)
        }
        key if DISC_KEYS.contains(&key) => Some(HeaderField::Disc(
            serial.or(Serial::parse(value))?,
            from_free_title(value).checksum,
        )),
        _ => None,
    }
}

/// What a file's path says of its lists.
pub struct FileName {
    pub identity: Identity,
    /// Whether it gives a checksum and several serials, so that it is unknown whose that is.
    pub has_several_serials: bool,
    /// What its folder says that its patches are for.
    pub theme: Option<&'static str>,
    /// What it is, unless it turns out to be a pnach.
    pub found_in: FoundIn,
}

impl FileName {
    pub fn of(path: &str) -> Self {
        let mut parts = path.rsplit(['/', '\\']);
        let name = parts.next().unwrap_or(path);
        let folders: Vec<_> = parts.take(FOLDERS_READ).collect();
        let mut identity = from_file_name(name);
        let free = from_free_title(&identity.title);
        let leading = identity.title.split([' ', '-', '_']).next().unwrap_or_default();
        // A checksum that leads a title may have lost its first zero.
        let short = hex(leading).filter(|_| leading.len() == 7 && free.serial.is_some());
        let title = if identity.checksum.or(short).is_some() && hex(leading).is_some() {
            from_free_title(identity.title[leading.len()..].trim_start_matches([' ', '-', '_']))
                .title
        } else {
            free.title
        };
        identity.checksum = identity.checksum.or(short).or(free.checksum);
        let first = serials(name).next().map(|(serial, _)| serial);
        let has_several_serials =
            identity.checksum.is_some() && serials(name).any(|(other, _)| Some(other) != first);
        let in_folder = folders.first().and_then(|folder| serials(folder).next());
        identity.serial = identity.serial.or(first).or(in_folder.map(|(serial, _)| serial));
        if has_several_serials {
            identity.serial = None;
        }
        // `SLUS-20062_7EA439F5` is all the title that there is.
        if title.contains(char::is_alphabetic) && !title.starts_with('_') {
            identity.title = title;
        }
        let theme = PatchKind::named_by(&folders.concat()).map(PatchKind::title);
        let is_opl = name.rsplit('.').next().is_some_and(|end| end.eq_ignore_ascii_case("cht"));
        let found_in = if is_opl { FoundIn::OPL } else { FoundIn::LIST };
        Self { identity, has_several_serials, theme, found_in }
    }
}
