//! Discs whose boot program is not the game: it unpacks the game, or starts it from another file.

use super::*;
use ps2cheat_linker::ElfImage;
use std::collections::HashMap;
use testbed::disc::{BOOT_FILE, elf};
use testbed::emulator::Buttons;
use testbed::mailbox::launcher::{NAME, SHOW};
use testbed::mailbox::packed::INPUT;
use testbed::mailbox::request::{EXEC, LOAD_EXEC};

/// A table in the packed game's image. Each word of it is unpacked from the one before.
const TABLE: u32 = 0x12_0000;
const TABLE_WORDS: u32 = 0x1_0000;
const TABLE_WORD: u32 = 0x7AB1_E000;

/// `words` as the unpacker's tokens.
fn compress(words: &[u32]) -> Vec<u32> {
    let mut latest = HashMap::new();
    let mut tokens = Vec::new();
    let mut index = 0;
    while let Some(&word) = words.get(index) {
        let Some(earlier) = latest.insert(word, index) else {
            tokens.extend([0, word]);
            index += 1;
            continue;
        };
        let pairs = words[earlier..].iter().zip(&words[index..]);
        let count = pairs.take_while(|(old, new)| old == new).count();
        tokens.extend([count as u32, (index - earlier) as u32]);
        index += count;
    }
    tokens
}

/// A test program's address, its image and its entry point.
fn parts(name: &str) -> Result<(u32, Vec<u8>, u32)> {
    let file = test_program(name)?;
    let image = ElfImage::parse(&file)?;
    let (address, bytes) = image.segments().remove(0);
    Ok((address, bytes, image.symbol("_start").expect("each program has it")))
}

fn packed_game(uses_drive: bool) -> Result<Vec<u8>> {
    let (address, bytes, entry) = parts("game")?;
    let mut words: Vec<_> = bytes.as_chunks().0.iter().map(|&w| u32::from_le_bytes(w)).collect();
    assert!(bytes.len() as u32 <= TABLE - address);
    words.resize((TABLE - address) as usize / 4, 0);
    words.extend([TABLE_WORD].repeat(TABLE_WORDS as usize));
    let input =
        [vec![address, words.len() as u32, entry, uses_drive.into()], compress(&words)].concat();
    let (stub_address, stub, stub_entry) = parts("unpacker")?;
    Ok(elf(stub_entry, &[(INPUT, bytemuck::cast_slice(&input).to_vec()), (stub_address, stub)]))
}

fn booting(program: Vec<u8>, cheats: &str) -> Result<Console> {
    let mut console = with_loader(console(cheats)?)?;
    console.disc = console.disc.map(|disc| disc.with(BOOT_FILE, program));
    Ok(console)
}

#[test]
fn a_packed_game_unpacks_undisturbed_and_then_gets_its_cheats() -> Result<()> {
    // A store to the last word that a frame unpacks would be copied into all the rest.
    const PATCHED: u32 = 0xFFF;
    let patch = format!("Patch\n2{:07X} 00000001\n", TABLE + 4 * PATCHED);
    let mut expected = [TABLE_WORD].repeat(TABLE_WORDS as usize);
    expected[PATCHED as usize] = 1;
    let lists = [String::new(), master_code(HOOK)].map(|hook| hook + CAR_AND_MONEY + &patch);
    let [serial_only, with_master_code] = &lists;
    let cases = [
        (serial_only, false, false),
        (with_master_code, false, false),
        (serial_only, true, false),
        (serial_only, false, true),
    ];
    for (list, by_loader, uses_drive) in cases {
        let mut emulator = tick_all(&booting(packed_game(uses_drive)?, list)?)?;
        assert!(!emulator.text()?.contains("revision"));
        if by_loader {
            emulator.start_loader("host:LOADER.ELF")?;
            load_game(&mut emulator, 1)?;
        } else {
            emulator.press(Buttons::START)?;
            emulator.wait_for_game()?;
        }
        assert_applied(&mut emulator)?;
        assert!(emulator.read_words(TABLE, TABLE_WORDS)? == expected);
    }
    Ok(())
}

fn in_launcher(lists: &str) -> Result<Emulator> {
    let mut emulator = tick_all(&booting(test_program("launcher")?, lists)?)?;
    assert!(!emulator.text()?.contains("revision"));
    emulator.press(Buttons::START)?;
    emulator.wait_for_word(PROGRAM, NAME)?;
    Ok(emulator)
}

#[test]
fn a_list_with_only_a_serial_follows_a_launcher_each_time() -> Result<()> {
    let mut emulator = in_launcher(CAR_AND_MONEY)?;
    for request in [LOAD_EXEC, EXEC] {
        ask(&mut emulator, SHOW)?;
        go_to(&mut emulator, request, OTHER)?;
        assert_applied(&mut emulator)?;
        go_to(&mut emulator, LOAD_EXEC, NAME)?;
    }
    // The game is known by now, and the launcher is left alone.
    wait_frames(&mut emulator, 10)?;
    assert_eq!(emulator.read(MONEY)?, 0);
    Ok(())
}

#[test]
fn but_not_from_a_menu_into_the_program_of_another_list() -> Result<()> {
    const MARK: u32 = 0x27_9100;
    let hook = master_code(OTHERS_HOOK);
    let lists =
        format!("{CAR_AND_MONEY}\"Sequel /ID TEST_000.01\"\n{hook}Mark\n2{MARK:07X} 00000001\n");
    for has_menu in [true, false] {
        let mut emulator = in_launcher(&lists)?;
        if has_menu {
            ask(&mut emulator, SHOW)?;
        }
        go_to(&mut emulator, LOAD_EXEC, OTHER)?;
        emulator.wait_for_word(MARK, 1)?;
        if has_menu { assert_dormant(&mut emulator)? } else { assert_applied(&mut emulator)? }
    }
    Ok(())
}

#[test]
fn a_master_code_that_is_there_by_the_first_picture_counts_at_once() -> Result<()> {
    let [address, word] = [0x9040_0000, 0x2402_0001];
    let mut emulator = in_launcher(&(master_code([address, word]) + CAR_AND_MONEY))?;
    emulator.write(&[[address & 0x0FFF_FFFF, word]])?;
    let start = emulator.read(FRAMES)?;
    ask(&mut emulator, SHOW)?;
    emulator.wait_for_word(CAR, STINGER)?;
    assert!(emulator.read(FRAMES)? - start < 120);
    Ok(())
}

#[test]
fn a_game_that_starts_in_low_memory_gets_cheats_there_too() -> Result<()> {
    const MARK: u32 = LOW_GAME + 0x2_0000;
    let cheats = format!("{CAR_AND_MONEY}Mark\n2{MARK:07X} 00000001\n");
    for by_loader in [false, true] {
        let mut emulator = tick_all(&booting(test_program("low")?, &cheats)?)?;
        if by_loader {
            emulator.start_loader("host:LOADER.ELF")?;
            emulator.wait_for_text("needs more memory than usual")?;
            emulator.press(Buttons::CROSS)?;
            load_game(&mut emulator, 1)?;
        } else {
            emulator.press(Buttons::START)?;
            emulator.wait_for_game()?;
        }
        assert_applied(&mut emulator)?;
        assert_eq!(emulator.read(MARK)?, 1);
    }
    Ok(())
}
