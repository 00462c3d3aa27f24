//! Finding what a name means when it is not spelt exactly, and what it may have meant.

use super::{Candidates, Named, SelectError};
use ps2cheat_list::plain_letter;
use std::collections::{BTreeSet, HashSet};

/// Letters that a word must have before it stands for a longer one.
const SHORTEST_STEM: usize = 3;

/// A name that was not exact, and what it was taken for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    /// What the user wrote.
    pub wanted: String,
    /// What it was taken for.
    pub taken: String,
}

/// Something that can be named.
pub struct Nameable {
    /// Its index, which `@` names from 1.
    pub index: usize,
    /// What it is called, the fullest name last.
    pub names: Vec<String>,
    /// Of several that a name fits equally, only those of the lowest rank are meant.
    pub rank: u8,
}

impl Nameable {
    /// Things of one rank that have these `names`, numbered in order.
    pub fn each(names: impl Iterator<Item = Vec<String>>) -> Vec<Self> {
        names.enumerate().map(|(index, names)| Self { index, names, rank: 0 }).collect()
    }
}

/// How closely a name must agree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closeness {
    Number,
    Exact,
    AnyCase,
    /// It has the same words, whatever their order, accents and punctuation.
    SameWords,
    /// It has these words, or longer forms of them, and no more.
    Stems,
    /// It has these words among others.
    HasWords,
}

impl Closeness {
    /// The indices of those `things` that are called `wanted` beyond doubt.
    pub fn surely(things: &[Nameable], wanted: &str) -> Vec<usize> {
        let tiers = [Self::Number, Self::Exact, Self::AnyCase].into_iter();
        let mut found = tiers.map(|closeness| closeness.among(things, wanted));
        found.find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The indices of those `things` that are called `wanted`.
    pub fn among(self, things: &[Nameable], wanted: &str) -> Vec<usize> {
        let lower = wanted.to_lowercase();
        let number = wanted.strip_prefix('@').and_then(|digits| digits.parse::<usize>().ok());
        let sought = if wanted.starts_with('@') { Vec::new() } else { words(wanted) };
        let agrees = |name: &String| match self {
            Self::Number => false,
            Self::Exact => name == wanted,
            Self::AnyCase => name.to_lowercase() == lower,
            _ if sought.is_empty() => false,
            Self::SameWords => are_same(&sought, &words(name)),
            Self::Stems if words(name).len() > sought.len() => false,
            Self::Stems | Self::HasWords => count_found(&sought, &words(name)) == sought.len(),
        };
        let is_meant = |thing: &&Nameable| match self {
            Self::Number => number == Some(thing.index + 1),
            _ => thing.names.iter().any(agrees),
        };
        let meant: Vec<_> = things.iter().filter(is_meant).collect();
        let best = meant.iter().map(|thing| thing.rank).min();
        let meant = meant.into_iter().filter(|thing| Some(thing.rank) == best);
        meant.map(|thing| thing.index).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// The words of `text`, in lower case and without accents.
fn words(text: &str) -> Vec<String> {
    let letters = text.chars().filter(|symbol| !matches!(symbol, '\'' | '’'));
    let letters: Vec<_> = letters.flat_map(char::to_lowercase).map(plain_letter).collect();
    let runs = letters.split(|letter| !letter.is_alphanumeric());
    runs.filter(|run| !run.is_empty()).map(String::from_iter).collect()
}

fn are_same(one: &[String], other: &[String]) -> bool {
    // Without the spaces, "1 23" would be "12 3".
    let numbers = |words: &[String]| words.iter().filter(|w| w.contains(char::is_numeric)).count();
    let is_reordered = one.len() == other.len()
        && numbers(one) < 2
        && one.iter().all(|word| other.contains(word))
        && other.iter().all(|word| one.contains(word));
    is_reordered
        || one == other
        || numbers(one) < 2 && numbers(other) < 2 && one.concat() == other.concat()
}

/// How many of the `sought` words are in `name`, or start one of its words. A number must be whole.
fn count_found(sought: &[String], name: &[String]) -> usize {
    let is_found = |word: &&String| {
        let is_stem = word.len() >= SHORTEST_STEM && !word.contains(char::is_numeric);
        name.iter().any(|own| own == *word || is_stem && own.starts_with(*word))
    };
    sought.iter().filter(is_found).count()
}

/// A look-up of one name.
pub struct Lookup<'a> {
    pub what: Named,
    pub wanted: &'a str,
    pub things: &'a [Nameable],
    pub describe: &'a dyn Fn(usize) -> String,
}

impl Lookup<'_> {
    /// The one thing that has the name surely, or else nearly. The latter adds to `guesses`.
    pub fn find(&self, guesses: &mut Vec<Guess>) -> Result<usize, SelectError> {
        if let Some(index) = self.surely()? {
            return Ok(index);
        }
        for closeness in [Closeness::SameWords, Closeness::HasWords] {
            if let Some(index) = self.guess(closeness.among(self.things, self.wanted), guesses)? {
                return Ok(index);
            }
        }
        Err(self.unknown())
    }

    pub fn surely(&self) -> Result<Option<usize>, SelectError> {
        self.only(Closeness::surely(self.things, self.wanted))
    }

    /// The only one of `found`, if there is any, as a guess.
    pub fn guess(
        &self,
        found: Vec<usize>,
        guesses: &mut Vec<Guess>,
    ) -> Result<Option<usize>, SelectError> {
        let index = self.only(found)?;
        guesses.extend(
            index.map(|index| Guess { wanted: self.wanted.into(), taken: (self.describe)(index) }),
        );
        Ok(index)
    }

    fn only(&self, found: Vec<usize>) -> Result<Option<usize>, SelectError> {
        if found.len() > 1 { Err(self.ambiguous(&found)) } else { Ok(found.first().copied()) }
    }

    /// The error for a name that fits all of `found`, which are in order.
    pub fn ambiguous(&self, found: &[usize]) -> SelectError {
        let things = self.things.iter().filter(|thing| found.binary_search(&thing.index).is_ok());
        let candidates = self.nearest_first(things);
        SelectError::Ambiguous { what: self.what.clone(), name: self.wanted.into(), candidates }
    }

    pub fn unknown(&self) -> SelectError {
        let candidates = self.nearest_first(self.things.iter());
        SelectError::Unknown { what: self.what.clone(), name: self.wanted.into(), candidates }
    }

    fn nearest_first<'t>(&self, things: impl Iterator<Item = &'t Nameable>) -> Candidates {
        let sought = words(self.wanted);
        let nearness = |name: &String| {
            let own = words(name);
            let of_word = |word: &String| {
                let likeness =
                    own.iter().map(|other| strsim::normalized_damerau_levenshtein(word, other));
                likeness.fold(0.0, f64::max).powi(2)
            };
            let of_whole = strsim::sorensen_dice(&sought.concat(), &own.concat());
            sought.iter().map(of_word).sum::<f64>() + of_whole
        };
        let best = |thing: &Nameable| thing.names.iter().map(nearness).fold(0.0, f64::max);
        let mut ranked: Vec<_> = things.map(|thing| (best(thing), thing.index)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut seen = HashSet::new();
        ranked.retain(|&(_, index)| seen.insert(index));
        Candidates::new(ranked.into_iter().map(|(_, index)| index), self.describe)
    }
}
