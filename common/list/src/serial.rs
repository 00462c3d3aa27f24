//! A disc's serial number.

use core::fmt;

/// Four letters and five digits, such as `SLUS-20062`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Serial([u8; 9]);

impl Serial {
    /// Reads any usual spelling: `SLUS-20062`, `slus_200.62`, `SLUS20062`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut symbols = text.bytes().filter(|byte| !b"-_. ".contains(byte));
        let mut serial = [0; 9];
        for (place, slot) in serial.iter_mut().enumerate() {
            let fits = if place < 4 { u8::is_ascii_alphabetic } else { u8::is_ascii_digit };
            *slot = symbols.next().filter(fits)?.to_ascii_uppercase();
        }
        symbols.next().is_none().then_some(Self(serial))
    }

    /// The serial whose [`Self::symbols`] these are.
    pub fn from_symbols(symbols: [u8; 9]) -> Option<Self> {
        let (letters, digits) = symbols.split_at(4);
        let valid =
            letters.iter().all(u8::is_ascii_uppercase) && digits.iter().all(u8::is_ascii_digit);
        valid.then_some(Self(symbols))
    }

    /// The nine symbols without punctuation.
    pub fn symbols(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }

    /// The name of the disc's boot file, such as `SLUS_200.62`.
    pub fn file_name(&self) -> alloc::string::String {
        let symbols = self.symbols();
        alloc::format!("{}_{}.{}", &symbols[..4], &symbols[4..7], &symbols[7..])
    }
}

impl fmt::Display for Serial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letters, digits) = self.symbols().split_at(4);
        write!(f, "{letters}-{digits}")
    }
}
