//! Games' titles, reduced to what stays the same from one writer to the next.

use ps2cheat_list::Serial;

/// Words that writers put in or leave out at will.
const FILLERS: [&str; 9] = ["the", "a", "an", "of", "and", "vol", "volume", "ps2", "videogame"];
/// Studios whose names stand before some spellings of a title.
const BRANDS: [&str; 6] = ["walt", "disney", "disneys", "pixar", "dreamworks", "nickelodeon"];
const NUMERALS: [&str; 16] = [
    "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv",
    "xvi",
];
const NUMBER_WORDS: [&str; 5] = ["one", "two", "three", "four", "five"];
/// Words that start a remark on the release when a number follows them.
const REMARKS: [&str; 6] = ["v", "ver", "version", "disc", "disk", "rev"];

/// Where a disc was sold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Region {
    America,
    Europe,
    Japan,
    Korea,
    Asia,
}

impl Region {
    pub fn of_serial(serial: Serial) -> Option<Self> {
        ps2cheat_disc::territory(serial).and_then(|name| Self::named(&name.to_lowercase(), true))
    }

    /// A word outside brackets may be part of a title, as in "Pinball USA", so few count there.
    fn named(word: &str, is_in_brackets: bool) -> Option<Self> {
        Some(match word {
            "pal" | "uk" => Self::Europe,
            "ntscu" => Self::America,
            "jap" | "jpn" | "ntscj" => Self::Japan,
            "ntsck" => Self::Korea,
            _ if !is_in_brackets => return None,
            "u" | "us" | "usa" | "america" | "canada" => Self::America,
            "e" | "eu" | "eur" | "europe" | "australia" | "france" | "germany" | "italy"
            | "spain" => Self::Europe,
            "j" | "jp" | "japan" => Self::Japan,
            "k" | "kor" | "korea" => Self::Korea,
            "asia" => Self::Asia,
            _ => return None,
        })
    }
}

/// A title's words, in lower case and with numbers in digits, and the regions that it names.
#[derive(Clone, Debug, Default)]
pub struct Title {
    pub(super) words: Vec<String>,
    /// The words joined, which is what two spellings of one title have in common.
    pub(super) key: String,
    /// A bit for each byte of the key, by which most titles are told apart at once.
    pub(super) letters: u64,
    /// How many of the words come before a subtitle, for each place where one may start.
    pub(super) breaks: Vec<usize>,
    /// How many of them lead up to the number of a volume, which alone tells the volumes of a series apart.
    pub(super) volume: Option<usize>,
    pub regions: Vec<Region>,
}

impl Title {
    pub fn parse(text: &str) -> Self {
        let text = text.to_lowercase().replace(['\'', '’'], "").replace("pal/us", "pal ntscu");
        let text = text.replace("ntsc-", "ntsc").replace("ntsc/", "ntsc");
        let text =
            text.replace("series vol", "vol").replace("all regions", "").replace(" the game", "");
        let mut title = Self::default();
        let mut depth = 0_usize;
        for piece in text.split_inclusive(['(', ')', '[', ']', '*']) {
            if depth == 0 {
                title.add_words(piece);
            } else {
                title.regions.extend(words_of(piece).filter_map(|word| Region::named(word, true)));
            }
            match piece.chars().last() {
                Some('(' | '[' | '*') => depth += 1,
                Some(')' | ']') => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        title.key = title.words.concat();
        title.letters = title.key.bytes().fold(0, |bits, byte| bits | 1 << (byte % 64));
        title
    }

    fn add_words(&mut self, text: &str) {
        for part in without_remark(&without_serials(text)).split([':', '-', '–']) {
            let mut is_volume = false;
            for word in words_of(part) {
                let is_checksum = word.len() == 8
                    && word.bytes().all(|digit| digit.is_ascii_hexdigit())
                    && word.bytes().any(|digit| digit.is_ascii_digit());
                let is_brand = self.words.is_empty() && BRANDS.contains(&word);
                let is_word =
                    !is_checksum && !is_brand && word != "ntsc" && !FILLERS.contains(&word);
                // What follows the region is a remark, such as a language or a version.
                let is_remark = !self.regions.is_empty() && !self.words.is_empty();
                if let Some(region) = Region::named(word, false) {
                    self.regions.push(region);
                } else if is_word && !is_remark {
                    self.add_word(word);
                    if is_volume {
                        self.volume = Some(self.words.len());
                    }
                }
                is_volume = word == "vol" || word == "volume";
            }
            self.breaks.push(self.words.len());
        }
    }

    fn add_word(&mut self, word: &str) {
        let named = |names: &[&str]| names.iter().position(|&name| name == word);
        if let Some(index) = named(&NUMERALS).or(named(&NUMBER_WORDS)) {
            self.words.push((index + 1).to_string());
            return;
        }
        let letters: Vec<char> = word.chars().map(without_accent).collect();
        for run in letters.chunk_by(|first, second| first.is_numeric() == second.is_numeric()) {
            // A year has two digits as often as four.
            let run = match run {
                ['2', '0', '0', digit] | ['0', digit] => core::slice::from_ref(digit),
                ['2', '0', year @ ..] if year.len() == 2 => year,
                _ => run,
            };
            self.words.push(run.iter().collect());
        }
    }

    /// Whether it has no words.
    pub fn is_empty(&self) -> bool {
        self.key.is_empty()
    }

    /// The numbers in it, in which a sequel differs.
    pub fn numbers(&self) -> String {
        let numbers = self.words.iter().filter(|word| word.starts_with(char::is_numeric));
        numbers.map(String::as_str).collect::<Vec<_>>().join(" ")
    }
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// `text` up to any remark such as "v2.00" or "Disc 1", or up to a second title after a slash.
fn without_remark(text: &str) -> &str {
    let text = text.split(" / ").next().unwrap_or(text);
    let is_remark = |start: &usize| {
        REMARKS.iter().filter_map(|word| text[start + 1..].strip_prefix(word)).any(|rest| {
            let number = rest.trim_start_matches([' ', '.', '=']);
            // A lone V is a numeral, unless the number is joined to it.
            let is_numeral = text[start + 1..].starts_with("v ");
            number.starts_with(char::is_numeric) && !is_numeral
        })
    };
    let remark = text.match_indices(' ').map(|(start, _)| start).find(is_remark);
    &text[..remark.unwrap_or(text.len())]
}

/// `text` without any serial, which is four letters and five digits in ten or eleven characters.
fn without_serials(text: &str) -> String {
    let mut rest = text;
    let mut kept = String::new();
    while let Some(first) = rest.chars().next() {
        let is_serial = |length: &usize| {
            rest.starts_with(['s', 't'])
                && !kept.ends_with(char::is_alphanumeric)
                && rest.get(..*length).and_then(Serial::parse).is_some()
        };
        let length = [11, 10].into_iter().find(is_serial).unwrap_or_else(|| {
            kept.push(first);
            first.len_utf8()
        });
        rest = &rest[length..];
    }
    kept
}

fn without_accent(letter: char) -> char {
    unicode_normalization::UnicodeNormalization::nfkd(letter).next().unwrap_or(letter)
}
