//! Tables of values, in the shapes that people write them.

use crate::lists::hex::hex;
use ps2cheat_list::MapEntry;
use std::collections::HashSet;

/// What may stand between a value and its label, besides white space.
const SEPARATORS: [char; 9] = ['=', ':', '-', '–', '—', '>', ')', '|', '.'];

/// A value as written, and its label.
type Pair<'a> = (&'a str, &'a str);

/// How the rows of a table are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowShape {
    ValueFirst,
    LabelFirst,
    /// With nothing but white space between, so that only a value of the right length shows.
    SpacedValueFirst,
    SpacedLabelFirst,
    /// `01Ladle`.
    Joined,
}

pub struct ValueTable<'a> {
    pairs: Vec<Pair<'a>>,
    /// How many rows it was read from.
    pub rows: usize,
}

/// A table's entries, and what to tell of how they were read.
pub struct Entries {
    pub entries: Vec<MapEntry>,
    pub remark: Option<String>,
}

impl<'a> ValueTable<'a> {
    /// The table that `rows` start with, for a blank of `digits` if that is known.
    pub fn read(rows: &[&'a str], digits: Option<usize>) -> Option<Self> {
        use RowShape::*;
        let fills = |pair: &&Pair| Some(pair.0.len()) == digits;
        let mut best: Option<(usize, usize, Self)> = None;
        for shape in [ValueFirst, LabelFirst, SpacedValueFirst, SpacedLabelFirst, Joined] {
            let mut table = Self { pairs: Vec::new(), rows: 0 };
            for row in rows {
                let Some(pairs) = cells(row, shape, digits) else { break };
                // A heading such as `2-Player Codes` may follow the table.
                if table.rows > 0 && reads_as_words(row) && !reads_as_words(rows[0]) {
                    break;
                }
                table.pairs.extend(pairs);
                table.rows += 1;
            }
            let filling = table.pairs.iter().filter(fills).count();
            let is_sure = matches!(shape, ValueFirst | LabelFirst) && filling == 1;
            let is_table = table.pairs.len() > 1 || is_sure && !reads_as_words(rows[0]);
            let count = table.pairs.len();
            if is_table && best.as_ref().is_none_or(|best| (count, filling) > (best.0, best.1)) {
                best = Some((count, filling, table));
            }
        }
        best.map(|(_, _, table)| table)
    }

    /// Goes on past each subheading under which `rows`, which start with this table, have new values of
    /// the same width.
    pub fn with_sections(
        mut self,
        rows: &[&'a str],
        digits: Option<usize>,
        is_subheading: impl Fn(&str) -> bool,
    ) -> Self {
        let mut seen: HashSet<_> = self.pairs.iter().map(|pair| pair.0).collect();
        let width = self.digits();
        while let Some((heading, later)) = rows[self.rows..].split_first()
            && is_subheading(heading)
            && !is_caption(heading)
            && let Some(section) = Self::read(later, digits.or(Some(width)))
            && section.digits() == width
            && section.pairs.iter().all(|pair| !seen.contains(pair.0))
        {
            seen.extend(section.pairs.iter().map(|pair| pair.0));
            self.pairs.extend(section.pairs);
            self.rows += 1 + section.rows;
        }
        self
    }

    /// Digits in its longest value.
    pub fn digits(&self) -> usize {
        self.pairs.iter().map(|pair| pair.0.len()).max().unwrap_or(0)
    }

    /// Its entries that fit in `bits`. The `caption` may say which base they are in.
    pub fn entries(&self, caption: &str, bits: u8) -> Entries {
        let fits = |value: u32| u64::from(value) >> bits == 0;
        let caption = caption.to_lowercase();
        let says = |wanted: &[&str]| {
            caption.split(|c: char| !c.is_alphabetic()).any(|w| wanted.contains(&w))
        };
        let decimals: Option<Vec<u32>> =
            self.pairs.iter().map(|pair| pair.0.parse().ok()).collect();
        let decimals = decimals.filter(|_| !says(&["hex", "hexadecimal"])).unwrap_or_default();
        let fits_as_hex = self.pairs.iter().all(|pair| hex(pair.0).is_some_and(fits));
        // In hex, 0A would follow 09.
        let carries =
            decimals.windows(2).position(|pair| pair[0] % 10 == 9 && pair[1] == pair[0] + 1);
        let grows = carries.is_some_and(|at| self.pairs[at].0.len() < self.pairs[at + 1].0.len());
        let is_said = says(&["dec", "decimal"]);
        let is_proved = grows || !fits_as_hex && decimals.iter().all(|&value| fits(value));
        let is_decimal = !decimals.is_empty() && (is_said || is_proved);

        let mut entries = Vec::new();
        let mut too_wide = None;
        for (index, &(digits, label)) in self.pairs.iter().enumerate() {
            match if is_decimal { Some(decimals[index]) } else { hex(digits) } {
                Some(value) if fits(value) => entries.push(MapEntry { value, label: label.into() }),
                _ => too_wide = too_wide.or(Some(digits)),
            }
        }
        let remark = if let Some(digits) = too_wide {
            Some(format!("values such as {digits} do not fit its blank, and are left out"))
        } else if is_decimal && !is_said {
            Some("its table is read as decimal".into())
        } else if !is_decimal && carries.is_some() && !says(&["hex", "hexadecimal"]) {
            Some(
                "its table skips A to F, but is read as hex; if it is not, write Decimal above it"
                    .into(),
            )
        } else {
            None
        };
        Entries { entries, remark }
    }
}

/// Whether a line announces a table of its own.
fn is_caption(row: &str) -> bool {
    let row = row.to_lowercase();
    ["digits", "values", "modifier"].iter().any(|word| row.contains(word))
}

fn reads_as_words(row: &str) -> bool {
    !row.contains(['=', ':'])
        && row.split_once('-').is_some_and(|(left, right)| {
            !left.ends_with(char::is_whitespace) && !right.starts_with(char::is_whitespace)
        })
}

/// The pairs of a row: one for each of its columns.
fn cells(row: &str, shape: RowShape, digits: Option<usize>) -> Option<Vec<Pair<'_>>> {
    let row = row.trim_matches(['|', ' ', '\t']);
    for gap in ["\t", "  ", "|", ",", ";", " / "] {
        let cells = row.split(gap).map(str::trim).filter(|cell| !cell.is_empty());
        let pairs: Option<Vec<_>> = cells.map(|cell| pair(cell, shape, digits)).collect();
        if let Some(pairs) = pairs.filter(|pairs| pairs.len() > 1) {
            return Some(pairs);
        }
    }
    let first = pair(row, shape, digits)?;
    if !matches!(shape, RowShape::ValueFirst | RowShape::SpacedValueFirst) {
        return Some(vec![first]);
    }
    // A column also starts at each value that is written just as the row's first is.
    let mut pairs = vec![first];
    let mut searched = 0;
    while let Some((value, label)) = pairs.last().copied()
        && let Some(space) = label[searched..].find([' ', '\t']).map(|at| searched + at)
    {
        let is_later = |next: &Pair| next.0.len() == value.len() && hex(next.0) > hex(value);
        let is_marked =
            shape != RowShape::ValueFirst || starts_alike(row, first.0, &label[space + 1..]);
        match pair(&label[space + 1..], shape, digits).filter(|next| is_marked && is_later(next)) {
            Some(next)
                if shape == RowShape::ValueFirst || hex(next.0) == hex(value).map(|v| v + 1) =>
            {
                pairs.pop();
                pairs.extend([(value, label[..space].trim_end()), next]);
                searched = 0;
            }
            _ => searched = space + 1,
        }
    }
    Some(pairs)
}

/// Whether `cell` has the same separator after as many digits as `row` has after its `value`.
fn starts_alike(row: &str, value: &str, cell: &str) -> bool {
    let separator = |text: &str| text.get(value.len()..)?.trim_start().chars().next();
    separator(row) == separator(cell)
}

fn pair(cell: &str, shape: RowShape, digits: Option<usize>) -> Option<Pair<'_>> {
    let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    let (value, gap, label) = match shape {
        RowShape::Joined => {
            let (value, label) = cell.split_at_checked(digits?)?;
            let is_word = label.starts_with(char::is_alphabetic);
            (is_word && value.starts_with(|c: char| c.is_ascii_digit()))
                .then_some((value, "", label))?
        }
        RowShape::ValueFirst | RowShape::SpacedValueFirst => {
            let (value, rest) = cell.split_at(cell.find(is_gap)?);
            let spaced = rest.trim_start();
            let label = spaced
                .strip_prefix(SEPARATORS)
                .map_or(spaced, |after| after.trim_start_matches(['=', '>']).trim_start());
            (value, &rest[..rest.len() - label.len()], label)
        }
        RowShape::LabelFirst | RowShape::SpacedLabelFirst => {
            let cell = cell.strip_suffix(')').unwrap_or(cell);
            let rest = cell.trim_end_matches(|c: char| !is_gap(c) && c != '(');
            let label = rest.trim_end_matches(|c: char| is_gap(c) && c != ')' || c == '(');
            (&cell[rest.len()..], &rest[label.len()..], label)
        }
    };
    let value = value.trim_start_matches(['$', '(']).trim_start_matches("0x").trim_end_matches('h');
    let is_spaced = gap.trim().is_empty();
    let has_numeral = value.contains(|c: char| c.is_ascii_digit());
    let is_number = has_numeral
        || !value.contains(char::is_lowercase)
        || Some(value.len()) == digits && !is_spaced;
    let fills = digits.map_or(has_numeral, |digits| value.len() == digits);
    let is_shaped = match shape {
        RowShape::ValueFirst | RowShape::LabelFirst => !is_spaced && gap != ".",
        // In a column of numbers, a tab or a run of spaces is as good as a mark.
        RowShape::SpacedValueFirst => is_spaced && (fills || has_numeral),
        RowShape::SpacedLabelFirst => is_spaced && fills,
        RowShape::Joined => true,
    };
    (is_shaped && is_number && hex(value).is_some() && !label.is_empty()).then_some((value, label))
}
