//! The order of titles.

/// The plain letter for each of U+00C0 to U+00FF.
const UNACCENTED: &[u8; 64] = b"aaaaaaaceeeeiiiidnoooooxouuuuypsaaaaaaaceeeeiiiidnooooo/ouuuuypy";

/// What `symbol` is sorted and found under: a Latin letter loses its case and its accent.
#[inline]
pub fn plain_letter(symbol: char) -> char {
    match symbol {
        'À'..='ÿ' => UNACCENTED[symbol as usize - 0xC0].into(),
        'Ō' | 'ō' => 'o',
        'Ū' | 'ū' => 'u',
        _ => symbol.to_ascii_lowercase(),
    }
}
