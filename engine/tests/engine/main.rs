//! The engine on a PC.

mod data;
mod guards;
mod limits;
mod model;
mod planning;
mod ram;
mod random;
mod switching;
mod types;

use ps2cheat_engine::{Line, Selected};

/// One cheat, from lines separated by `/`.
fn cheat(text: &str) -> Selected {
    let words: Vec<_> = (text.split([' ', '/']).filter(|word| !word.is_empty()))
        .map(|word| u32::from_str_radix(word, 16).unwrap())
        .collect();
    words.as_chunks().0.iter().map(|&[a, b]| Line::new(a, b)).collect::<Vec<_>>().into()
}
