//! Matching what the player typed, whatever its order, case and accents.

use crate::{CheatList, Pick, Values, plain_letter};
use alloc::vec::Vec;

/// The letter that `symbol` is listed under.
pub fn fold(symbol: char) -> u8 {
    let letter = plain_letter(symbol);
    if letter.is_ascii() { letter as u8 } else { b'?' }
}

/// Adds `text` as it is searched. That leaves out punctuation, so that `xmen` finds `X-Men` and
/// `slus20062` finds `SLUS-20062`.
pub fn append_folded(folded: &mut Vec<u8>, text: &str) {
    for letter in text.chars().map(plain_letter) {
        match letter {
            'a'..='z' | '0'..='9' | ' ' => folded.push(letter as u8),
            // Greek, Cyrillic, kana, kanji and hangul.
            '\u{370}'..='\u{52F}' | '\u{3040}'..='\u{D7AF}' => {
                folded.extend(letter.encode_utf8(&mut [0; 4]).bytes());
            }
            _ => {}
        }
    }
}

fn contains(folded: &[u8], word: &[u8]) -> bool {
    folded.windows(word.len()).any(|part| part[0] == word[0] && part.iter().eq(word))
}

/// A set of a query's words.
pub type WordSet = u32;

/// Words, all of which must be found.
pub struct Query {
    words: Vec<Vec<u8>>,
    scratch: Vec<u8>,
}

/// A cheat or a patch that has every word of a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Its index in [`CheatList::entries`].
    pub entry: usize,
    /// The first value whose label has the words that its title lacks, or those that its groups lack too.
    pub value: Option<FoundValue>,
}

/// A value of one of a cheat's maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoundValue {
    /// The map's place in [`Cheat::parameters`](crate::Cheat::parameters).
    pub position: usize,
    /// The value.
    pub pick: Pick,
    /// The words that its label had to have. [`Query::missing`] finds the other labels with them.
    pub words: WordSet,
}

impl Query {
    /// The words of `text`.
    pub fn new(text: &str) -> Self {
        let mut folded = Vec::new();
        append_folded(&mut folded, text);
        let words = folded.split(|&letter| letter == b' ').filter(|word| !word.is_empty());
        let words = words.map(Vec::from).take(WordSet::BITS as usize - 1);
        Self { words: words.collect(), scratch: Vec::new() }
    }

    /// Every word: what is missing before any text is looked at.
    pub fn all(&self) -> WordSet {
        (1 << self.words.len()) - 1
    }

    /// Those of the words in `wanted` that `text` does not have.
    pub fn missing(&mut self, mut wanted: WordSet, text: &str) -> WordSet {
        if wanted == 0 {
            return 0;
        }
        self.scratch.clear();
        append_folded(&mut self.scratch, text);
        for (index, word) in self.words.iter().enumerate() {
            if wanted >> index & 1 != 0 && contains(&self.scratch, word) {
                wanted &= !(1 << index);
            }
        }
        wanted
    }

    /// Whether text that is folded already has every word.
    pub fn is_in(&self, folded: &[u8]) -> bool {
        self.words.iter().all(|word| contains(folded, word))
    }

    /// Whether `text` has every word.
    pub fn matches(&mut self, text: &str) -> bool {
        self.missing(self.all(), text) == 0
    }

    /// The cheats of `list` that have the `wanted` words in their titles, the titles of their groups,
    /// and one label of a map. A patch is found in place of its parts.
    pub fn cheats(&mut self, list: &CheatList, wanted: WordSet) -> Vec<Hit> {
        let mut hits = Vec::new();
        // For each group around the entry, the words that are still missing inside it.
        let mut groups: Vec<WordSet> = Vec::new();
        // The latest patch in parts, with all that it holds.
        let mut patch = 0..0;
        for (index, entry) in list.entries.iter().enumerate() {
            if entry.item.goes_on_together() && !patch.contains(&index) {
                patch = list.span(index);
            }
            groups.truncate(entry.depth.into());
            let in_groups = groups.last().copied().unwrap_or(wanted);
            let missing = self.missing(in_groups, &entry.title);
            let Some(cheat) = entry.cheat() else {
                groups.push(missing);
                continue;
            };
            let mut value = None;
            if !cheat.references.is_empty() {
                // A heading such as "Ada, Bo and Cy" has the very words that tell the values apart.
                let words = if missing == 0 { self.missing(wanted, &entry.title) } else { missing };
                value = self.value(list, &cheat.parameters(), words);
            }
            if missing != 0 && value.is_none() {
                continue;
            }
            let hit = match patch.contains(&index) {
                true => Hit { entry: patch.start, value: None },
                false => Hit { entry: index, value },
            };
            if hits.last() != Some(&hit) {
                hits.push(hit);
            }
        }
        hits
    }

    fn value(
        &mut self,
        list: &CheatList,
        parameters: &[usize],
        words: WordSet,
    ) -> Option<FoundValue> {
        if words == 0 {
            return None;
        }
        for (position, &index) in parameters.iter().enumerate() {
            if let Values::Map(entries) = &list.parameters[index].values
                && let Some(row) = entries.iter().position(|e| self.missing(words, &e.label) == 0)
            {
                return Some(FoundValue { position, pick: Pick(row as u32), words });
            }
        }
        None
    }
}
