//! Loading an IRX: an ELF whose first segment describes the module, and whose second is its code
//! and data, linked for address zero.

/// The size of the record that the kernel keeps before each module.
const RECORD_SIZE: u32 = 0x30;
const PROGRAM_HEADER_SIZE: u32 = 32;
const SECTION_HEADER_SIZE: u32 = 40;
/// The type of a section of relocations.
const SHT_REL: u32 = 9;
const R_MIPS_32: u8 = 2;
const R_MIPS_26: u8 = 4;
const R_MIPS_HI16: u8 = 5;
const R_MIPS_LO16: u8 = 6;

/// A module in RAM.
pub struct LoadedModule {
    pub code: u32,
    pub entry: u32,
}

#[derive(Clone, Copy)]
struct ModuleFile<'a>(&'a [u8]);

impl ModuleFile<'_> {
    fn word(self, offset: u32) -> u32 {
        u32::from_le_bytes(*self.0[offset as usize..].first_chunk().expect("a module is cut off"))
    }

    fn words<const COUNT: usize>(self, offset: u32) -> [u32; COUNT] {
        core::array::from_fn(|index| self.word(offset + 4 * index as u32))
    }
}

/// Puts the module's record at `address`, and the module after it.
pub fn load(file: &[u8], address: u32) -> LoadedModule {
    let file = ModuleFile(file);
    let code = address + RECORD_SIZE;
    let [segments, sections] = file.words(28);
    let [_, offset, _, _, file_size, memory_size] = file.words(segments + PROGRAM_HEADER_SIZE);
    for at in (0..memory_size).step_by(4) {
        write(code + at, if at < file_size { file.word(offset + at) } else { 0 });
    }
    for index in 0..file.word(48) & 0xFFFF {
        let [_, kind, _, _, offset, size] = file.words(sections + index * SECTION_HEADER_SIZE);
        if kind == SHT_REL {
            for relocation in (offset..offset + size).step_by(8) {
                relocate(file, relocation, code);
            }
        }
    }

    let [identity, entry, gp, text_size, data_size, bss_size] = file.words(file.word(segments + 4));
    let name = read(code + identity);
    let version = read(code + identity + 4) & 0xFFFF;
    let record =
        [0, name, version, 0, code + entry, code + gp, code, text_size, data_size, bss_size];
    for (at, word) in (address..).step_by(4).zip(record) {
        write(at, word);
    }
    LoadedModule { code, entry: code + entry }
}

fn relocate(file: ModuleFile, relocation: u32, code: u32) {
    let [offset, kind] = file.words(relocation);
    let word = read(code + offset);
    let (mask, value) = match kind as u8 {
        R_MIPS_32 => (u32::MAX, word.wrapping_add(code)),
        R_MIPS_26 => (0x03FF_FFFF, word.wrapping_add(code >> 2)),
        R_MIPS_LO16 => (0xFFFF, word.wrapping_add(code)),
        R_MIPS_HI16 => {
            // The next relocation is of the lower half, which is signed.
            let lower = read(code + file.word(relocation + 8)) as i16;
            let target = (word << 16).wrapping_add_signed(lower.into()).wrapping_add(code);
            (0xFFFF, target.wrapping_add(0x8000) >> 16)
        }
        other => panic!("a relocation of type {other}"),
    };
    write(code + offset, word & !mask | value & mask);
}

fn read(address: u32) -> u32 {
    // SAFETY: the address is in the module that is being loaded.
    unsafe { (address as *const u32).read_volatile() }
}

fn write(address: u32, word: u32) {
    // SAFETY: the address is in the module that is being loaded, and nothing else runs yet.
    unsafe { (address as *mut u32).write_volatile(word) }
}
