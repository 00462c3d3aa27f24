//! Hexadecimal numbers, of which lists mostly consist.

/// One to eight hex digits and nothing else.
#[inline]
pub fn hex(digits: &str) -> Option<u32> {
    /// Each byte's value as a digit, or a bit above that.
    const VALUES: [u8; 256] = {
        let mut values = [0x10; 256];
        let mut byte = 0;
        while byte < 0x80 {
            if let Some(digit) = (byte as u8 as char).to_digit(16) {
                values[byte] = digit as u8;
            }
            byte += 1;
        }
        values
    };
    if !(1..=8).contains(&digits.len()) {
        return None;
    }
    let digits = digits.bytes().map(|byte| u32::from(VALUES[usize::from(byte)]));
    let (value, all) = digits.fold((0, 0), |(value, all), digit| (value << 4 | digit, all | digit));
    (all < 0x10).then_some(value)
}
