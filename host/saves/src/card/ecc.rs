//! The Hamming code of a card's pages. The spare bytes after a page start with three for each
//! 128 bytes of it.

use crate::Damage;
use crate::entry::PAGE;

/// The bytes after each page.
pub const SPARE: usize = 16;
const CHUNK: usize = 128;
/// The bits of a code that mean something.
const USED: [u8; 3] = [0x77, 0x7F, 0x7F];

/// Each set bit of the chunk contributes its position, and the complement of that. The code is the
/// inverted XOR of all: bit numbers in the first byte, byte numbers in the other two.
fn code(chunk: &[u8]) -> [u8; 3] {
    let columns = chunk.iter().fold(0, |all, byte| all ^ byte);
    let bit = (0..8).filter(|bit| columns >> bit & 1 != 0).fold(0, |all, bit| all ^ bit);
    let byte = chunk
        .iter()
        .zip(0..CHUNK as u8)
        .fold(0, |all, (byte, at)| all ^ (at * (byte.count_ones() as u8 & 1)));
    let odd = if columns.count_ones() % 2 == 1 { 0xFF } else { 0 };
    let sums = [bit << 4 | (bit ^ odd) & 7, byte ^ odd, byte];
    std::array::from_fn(|index| !sums[index] & USED[index])
}

/// The bytes that follow `page`.
pub fn spare(page: &[u8; PAGE]) -> [u8; SPARE] {
    let mut spare = [0; SPARE];
    for (chunk, stored) in page.chunks(CHUNK).zip(spare.chunks_mut(3)) {
        stored.copy_from_slice(&code(chunk));
    }
    spare
}

/// The page at `start`, corrected.
pub fn read(image: &[u8], start: usize) -> Result<[u8; PAGE], Damage> {
    let raw =
        image.get(start..start.saturating_add(PAGE + SPARE)).and_then(<[u8]>::split_first_chunk);
    let (&(mut page), spare) = raw.ok_or(Damage::CutShort)?;
    for (chunk, stored) in page.chunks_mut(CHUNK).zip(spare.chunks(3)) {
        let computed = code(chunk);
        let wrong: [u8; 3] = std::array::from_fn(|i| (computed[i] ^ stored[i]) & USED[i]);
        let [bits, complement, byte] = wrong;
        if complement ^ byte == 0x7F && (bits >> 4) ^ (bits & 7) == 7 {
            chunk[usize::from(byte)] ^= 1 << (bits >> 4);
        } else if wrong.iter().map(|byte| byte.count_ones()).sum::<u32>() > 1 {
            return Err(Damage::Ecc);
        }
    }
    Ok(page)
}

/// Replaces the parts of the page at `start` that differ from `new`, and their codes.
pub fn write(image: &mut [u8], start: usize, new: &[u8; PAGE]) -> Result<(), Damage> {
    let old = read(image, start)?;
    for (index, (old, new)) in old.chunks(CHUNK).zip(new.chunks(CHUNK)).enumerate() {
        if old != new {
            image[start + index * CHUNK..][..CHUNK].copy_from_slice(new);
            image[start + PAGE + 3 * index..][..3].copy_from_slice(&code(new));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_bit_is_corrected_and_two_are_noticed() {
        let mut random = fastrand::Rng::with_seed(1);
        let page = std::array::from_fn(|_| random.u8(..));
        let mut image = [0xFF; PAGE + SPARE];
        write(&mut image, 0, &page).unwrap();
        for bit in 0..8 * image.len() {
            let mut worn = image;
            worn[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(read(&worn, 0), Ok(page));
            if bit < 8 * PAGE {
                let other = bit ^ random.usize(1..8 * CHUNK);
                worn[other / 8] ^= 1 << (other % 8);
                assert_eq!(read(&worn, 0), Err(Damage::Ecc));
            }
        }
    }
}
