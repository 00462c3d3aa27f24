//! Games' titles, reduced to what stays the same from one writer to the next.

use ps2cheat_blob::Serial;

/// Words that writers put in or leave out at will.
const FILLERS: [&str; 9] = ["the", "a", "an", "of", "and", "vol", "volume", "series", "ps2"];
/// Studios whose names stand before some spellings of a title.
const BRANDS: [&str; 6] = ["walt", "disney", "disneys", "pixar", "dreamworks", "nickelodeon"];
const NUMERALS: [&str; 16] = [
    "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv",
    "xvi",
];
const NUMBER_WORDS: [&str; 5] = ["one", "two", "three", "four", "five"];
/// A title must have this many letters before one of them may be wrong.
const TYPO_LENGTH: usize = 12;

/// Where a disc was sold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Region {
    America,
    Europe,
    Japan,
    Korea,
    Asia,
}

impl Region {
    pub fn of_serial(serial: Serial) -> Option<Self> {
        // Korea had a range of Japan's serials before it had letters of its own.
        if serial.symbols().starts_with("SLPM675") {
            return Some(Self::Korea);
        }
        ps2cheat_disc::territory(serial).and_then(|name| Self::named(&name.to_lowercase(), true))
    }

    /// A word outside brackets may be part of a title, as in "Pinball USA", so few count there.
    fn named(word: &str, is_in_brackets: bool) -> Option<Self> {
        Some(match word {
            "pal" => Self::Europe,
            "ntscu" => Self::America,
            "jap" | "jpn" | "ntscj" => Self::Japan,
            "ntsck" => Self::Korea,
            _ if !is_in_brackets => return None,
            "u" | "us" | "usa" | "america" | "canada" => Self::America,
            "e" | "eu" | "eur" | "europe" | "uk" | "australia" | "france" | "germany" | "italy"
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
    words: Vec<String>,
    /// How many of the words come before a subtitle, for each place where one may start.
    breaks: Vec<usize>,
    pub regions: Vec<Region>,
}

impl Title {
    pub fn parse(text: &str) -> Self {
        let text = text.to_lowercase().replace(['\'', '’'], "").replace("pal/us", "pal ntscu");
        let text = text.replace("ntsc-", "ntsc").replace("ntsc/", "ntsc");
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
        title
    }

    fn add_words(&mut self, text: &str) {
        for part in without_serials(text).split([':', '-', '–']) {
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
                }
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

    /// What two spellings of one title have in common.
    pub fn key(&self) -> String {
        self.words.concat()
    }

    /// The numbers in it, in which a sequel differs.
    pub fn numbers(&self) -> String {
        let numbers = self.words.iter().filter(|word| word.starts_with(char::is_numeric));
        numbers.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    /// Whether this, which has the same numbers as `other`, may be the same title, written more freely.
    pub fn resembles(&self, other: &Self) -> bool {
        self.is_short_for(other) || other.is_short_for(self) || self.is_misspelt(other)
    }

    /// Whether it is `longer` with words as initials, without its subtitle, or without a name before it.
    fn is_short_for(&self, longer: &Self) -> bool {
        let count = self.words.len();
        if count == 0 || count >= longer.words.len() {
            return false;
        }
        let lacks_subtitle =
            longer.breaks.contains(&count) && longer.words.starts_with(&self.words);
        let before = &longer.words[..longer.words.len() - count];
        let lacks_owner = longer.words.ends_with(&self.words)
            && before.len() <= 2
            && before.last().is_some_and(|owner| owner.ends_with('s'));
        lacks_subtitle || lacks_owner || abbreviates(&self.words, &longer.words)
    }

    /// Whether it is `other` but for one letter.
    fn is_misspelt(&self, other: &Self) -> bool {
        let mut pairs = self.words.iter().zip(&other.words).filter(|(own, theirs)| own != theirs);
        let (Some((own, theirs)), None) = (pairs.next(), pairs.next()) else { return false };
        self.words.len() == other.words.len()
            && own.len().min(theirs.len()) >= 4
            && self.words.iter().map(String::len).sum::<usize>() >= TYPO_LENGTH
            && strsim::osa_distance(own, theirs) == 1
    }
}

/// Whether `short` is `long` with some runs of words as their initials: "gta 3" for "grand theft auto 3".
fn abbreviates(short: &[String], mut long: &[String]) -> bool {
    for word in short {
        let is_initials = word.len() > 1
            && word.len() <= long.len()
            && word.chars().zip(long).all(|(initial, full)| full.starts_with(initial));
        long = match long.first() {
            Some(first) if first == word => &long[1..],
            _ if is_initials => &long[word.len()..],
            _ => return false,
        };
    }
    long.is_empty()
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty())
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
