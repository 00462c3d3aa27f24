//! The lines that a family has in common, and the numbers in which its cheats differ.

use ps2cheat_engine::{Line, Placement, Reference, Word};
use ps2cheat_list::{Cheat, MapEntry, Parameter, Values};

/// A cheat whose references are all to parameter 0, and that parameter, as yet without a name.
pub struct FoldedCheat {
    pub cheat: Cheat,
    pub parameter: Parameter,
}

/// The table whose values give each of `family`. `None` if they are all the same, or differ too widely.
///
/// Where `any_number` can be on, the differences are records, which is what makes a cheat repeatable.
pub fn tabulate(family: &[&[Line]], labels: Vec<String>, any_number: bool) -> Option<FoldedCheat> {
    let mut cheat = Cheat { lines: family[0].into(), ..Cheat::default() };
    let mut columns = Vec::new();
    for line in 0..cheat.lines.len() {
        for word in [Word::First, Word::Second] {
            let mut numbers: Vec<_> =
                family.iter().map(|lines| *word_of(&mut { lines[line] }, word)).collect();
            if numbers.iter().all(|&number| number == numbers[0]) {
                continue;
            }
            let (base, placement) =
                if any_number { as_records(&mut numbers) } else { as_low_bytes(&mut numbers) };
            *word_of(&mut cheat.lines[line], word) = base;
            let column =
                columns.iter().position(|known| *known == numbers).unwrap_or(columns.len());
            if column == Parameter::COLUMN_LIMIT {
                return None;
            }
            if column == columns.len() {
                columns.push(numbers);
            }
            let column = column as u8;
            cheat.references.push(Reference { line, word, parameter: 0, column, placement });
        }
    }
    let mut columns = columns.into_iter();
    let first = columns.next()?.into_iter().zip(labels);
    let values = Values::Map(first.map(|(value, label)| MapEntry { value, label }).collect());
    Some(FoldedCheat {
        cheat,
        parameter: Parameter { name: String::new(), values, columns: columns.collect() },
    })
}

fn word_of(line: &mut Line, word: Word) -> &mut u32 {
    if word == Word::First { &mut line.first } else { &mut line.second }
}

/// Takes from `numbers` the high bytes that they share, and returns those.
fn as_low_bytes(numbers: &mut [u32]) -> (u32, Placement) {
    let differing = numbers.iter().fold(0, |bits, number| bits | number ^ numbers[0]);
    let mask = u32::MAX >> (differing.leading_zeros() / 8 * 8);
    let shared = numbers[0] & !mask;
    for number in numbers {
        *number &= mask;
    }
    (shared, Placement::LowBytes)
}

/// Turns `numbers` into counts of equal steps from the lowest, and returns that.
fn as_records(numbers: &mut [u32]) -> (u32, Placement) {
    let lowest = numbers.iter().copied().min().unwrap_or_default();
    let stride = numbers.iter().fold(0, |stride, number| common_divisor(stride, number - lowest));
    for number in numbers {
        *number = (*number - lowest) / stride;
    }
    (lowest, Placement::Record { origin: 0, stride })
}

fn common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 { one } else { common_divisor(other, one % other) }
}
