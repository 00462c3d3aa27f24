//! The checksum by which PCSX2 and its patch files tell a game's revisions apart.

/// What PCSX2 calls the CRC: the XOR of the whole words of a program's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum(pub u32);

impl Checksum {
    /// The checksum of a whole file.
    pub fn of(file: &[u8]) -> Self {
        let (words, _) = file.as_chunks();
        let mut checksum = Self::default();
        checksum.add(words.iter().map(|&word| u32::from_le_bytes(word)));
        checksum
    }

    /// Takes in more of the file's words.
    pub fn add(&mut self, words: impl IntoIterator<Item = u32>) {
        for word in words {
            self.0 ^= word;
        }
    }
}
