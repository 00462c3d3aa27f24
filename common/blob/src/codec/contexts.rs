//! The tables of probabilities, laid end to end.

use super::coder::NUMBER;

macro_rules! tables {
    ($start:expr;) => {
        /// How many probabilities there are.
        pub const COUNT: usize = $start;
    };
    ($start:expr; $name:ident: $size:expr, $($rest:tt)*) => {
        pub const $name: usize = $start;
        tables!($name + $size; $($rest)*);
    };
}

tables! {
    // Context 0 stands for a bit that is not modelled.
    1;
    TEXT_REPEATS: 2 * 2 * 8 * 4,
    TOKEN_GUESS: 8 * 6 * 6 * 4 * 2 * 2,
    TOKEN_ESCAPE: 8 * 4 * 6,
    IS_GROUP: 3 * 2 * 64,
    DEPTH_KEPT: 2,
    HAS_EXTRAS: 4,
    EXTRA: 16,
    LINE_COUNT_GUESS: 2 * 8,
    FIRST_GUESS: 8 * 8 * 3 * 2 * 2,
    SECOND_GUESS: 8 * 8 * 8 * 4,
    VALUE_ESCAPE: 4 * 18,
    SLOW: 0,
    CODE_TYPE: 16 * 16,
    BASE: 8 * 2,
    SIGN: 9,
    ALIGNMENT: 8 * 9 * 4,
    DISTANCE: NUMBER * 9,
    RECENT_VALUE: NUMBER,
    COMMON_VALUE: NUMBER * 3,
    VALUE_SIZE: 4 * 18,
    VALUE_BYTE: 256 * 20,
    RECENT_WORD: NUMBER * 2,
    COMMON_WORD: NUMBER * 2,
    DIGITS: 8,
    NUMERAL: NUMBER,
    LINE_COUNT: NUMBER,
    OTHER: NUMBER * 8,
    WORD_END: 32 * 8,
    SPELLING: 256 * 32,
}
