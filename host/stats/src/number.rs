//! Numbers as a player reads them off the screen.

use std::fmt;
use std::str::FromStr;
use thiserror::Error;

/// Text that is not a number.
#[derive(Debug, Error)]
#[error("\"{0}\" is not a number; write one such as 1250, -3, 87.5 or 0x4E2")]
pub struct NotANumber(String);

/// A number with the precision that it was shown in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shown {
    /// The number.
    pub value: f64,
    /// What its last digit is worth.
    pub unit: f64,
}

impl Shown {
    /// A number that was shown without decimals.
    pub fn whole(value: impl Into<f64>) -> Self {
        Self { value: value.into(), unit: 1.0 }
    }

    /// Whether a game could show `float` like this, by rounding up, down or to the nearest.
    pub fn rounds_from(self, float: f64) -> bool {
        (float - self.value).abs() < self.unit || float == f64::from(self.value as f32)
    }
}

impl FromStr for Shown {
    type Err = NotANumber;

    fn from_str(text: &str) -> Result<Self, NotANumber> {
        let signed = text.trim();
        let digits = signed.strip_prefix(['-', '+']).unwrap_or(signed);
        let sign = if signed.starts_with('-') { -1.0 } else { 1.0 };
        let shown = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
            Some(hex) => u32::from_str_radix(hex, 16).ok().map(Self::whole),
            None => decimal(digits),
        };
        let shown = shown.ok_or_else(|| NotANumber(text.into()))?;
        // Adding zero turns -0 into 0.
        Ok(Self { value: sign * shown.value + 0.0, ..shown })
    }
}

/// Commas may only separate thousands, so that `87,5` is never read as 875.
fn decimal(text: &str) -> Option<Shown> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let grouped = whole.split_once(',').is_none_or(|(first, rest)| {
        matches!(first.as_bytes(), [b'1'..=b'9', more @ ..] if more.len() < 3)
            && rest.split(',').all(|group| group.len() == 3)
    });
    let plain = text.replace(',', "");
    let digits = plain.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let value = plain.parse().ok().filter(|value: &f64| value.is_finite())?;
    (grouped && digits && !fraction.contains(','))
        .then(|| Shown { value, unit: 0.1f64.powi(fraction.len() as i32) })
}

/// Prints a stat's value: whole numbers in full, and floats in their fewest digits.
pub struct PrintedNumber(pub f64);

impl fmt::Display for PrintedNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.0 {
            value if value.abs() >= 1e15 => format!("{:.1e}", value as f32),
            value if value.fract() == 0.0 => value.to_string(),
            value => (value as f32).to_string(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_games_show_them() {
        for (text, value) in [
            ("1,250,000", 1_250_000.0),
            ("-3", -3.0),
            ("0x4E2", 1250.0),
            (" 007", 7.0),
            (".5", 0.5),
        ] {
            assert_eq!(text.parse::<Shown>().unwrap().value, value, "{text}");
        }
        for text in ["", "87,5", "0,500", "1234,567", "1.2.3", "1.2,3", "inf", "1e3", "--1", "0x"] {
            assert!(text.parse::<Shown>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_float_matches_within_the_last_digit_shown() {
        for (text, float, expected) in [
            ("100", 100.9, true),
            ("100", 99.2, true),
            ("100", 101.0, false),
            ("87.5", 87.46, true),
            ("87.5", 87.7, false),
            ("123456789", 123_456_792.0, true),
        ] {
            assert_eq!(
                text.parse::<Shown>().unwrap().rounds_from(float),
                expected,
                "{text} {float}"
            );
        }
    }
}
