//! Numbers as text. A number with `decimals` digits after its point is counted in units of the last digit.

use alloc::{format, string::String};

/// The text of a number. It does without `core::fmt`, for which the in-game menu has no room.
pub fn spell(units: i64, decimals: usize) -> String {
    let mut text = String::new();
    let mut rest = units.unsigned_abs();
    while rest != 0 || text.len() <= decimals {
        text.insert(0, char::from(b'0' + (rest % 10) as u8));
        rest /= 10;
    }
    if decimals != 0 {
        text.insert(text.len() - decimals, '.');
    }
    if units < 0 {
        text.insert(0, '-');
    }
    text
}

/// The units in a decimal number, or in a hex one after `0x`, if they are whole.
pub fn read(text: &str, decimals: usize) -> Option<i64> {
    let digits = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(hex) => format!("{}{:0<decimals$}", u32::from_str_radix(hex, 16).ok()?, ""),
        None => {
            let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
            let has_digit = text.bytes().any(|symbol| symbol.is_ascii_digit());
            let is_plain = has_digit && fraction.bytes().all(|symbol| symbol.is_ascii_digit());
            let fraction = fraction.trim_end_matches('0');
            if !is_plain || fraction.len() > decimals {
                return None;
            }
            let zero = if matches!(whole, "" | "-") { "0" } else { "" };
            format!("{whole}{zero}{fraction:0<decimals$}")
        }
    };
    digits.parse().ok().filter(|units: &i64| units.unsigned_abs() < 1 << 61)
}
