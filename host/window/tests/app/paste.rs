//! "Paste a code".

use crate::LISTS;
use crate::user::User;
use eframe::egui::{Key, Modifiers};

fn pasted(text: &str) -> User {
    let mut user = User::new();
    user.click("Paste a code");
    user.types(text);
    user
}

#[test]
fn an_enciphered_code_is_named_and_copied_out_raw_and_as_pnach() {
    let mut user = User::new();
    user.click("Paste a code");
    let raw = [(0x2027_6000, 99_999), (0x1027_6104, 999), (0x2027_6200, 1)];
    let mut text = String::from("Here you go!\r\n\r\n**Max Money**\r\n");
    for (address, value) in raw {
        let (first, second) = codebreaker::cb1::encrypt_code(address, value);
        text += &format!("{first:08X} {second:08X}\r\n");
    }
    user.types(&text);
    user.sees("1 cheat, decrypted as CodeBreaker");
    user.click("Copy raw codes");
    assert_eq!(
        user.clipboard,
        "Max Money\n20276000 0001869F\n10276104 000003E7\n20276200 00000001\n"
    );
    user.click("Copy as pnach");
    assert!(
        user.clipboard.contains("Max Money]\npatch=1,EE,20276000,extended,0001869F\n"),
        "{}",
        user.clipboard
    );
}

#[test]
fn a_fault_and_text_without_codes_are_explained() {
    pasted("hello there").sees("There is no code in this");
    let user = pasted("Money\n20276002 00000001\n");
    user.sees("1 cannot be used");
    user.sees("Line 2: 20276002 00000001");
}

#[test]
fn a_code_with_a_blank_is_added_to_a_game_with_its_values() {
    let mut user = pasted("Weather\n00276128 000000??\n00 = Clear\n01 = Fog\n02 = Storm\n");
    user.click("Weather");
    user.click("Storm");
    user.sees("00276128 00000002");
    user.drops(&[user.write("lists.txt", LISTS)]);
    user.click("Paste a code");
    user.click("Add to a game…");
    user.types("harbour");
    user.enter();

    user.restart();
    user.sees("Spawn a Car");
    user.click("Weather: Storm");
    user.click("Fog");
    user.sees("Weather: Fog");
    user.click("Files");
    user.click("Remove Harbour Run: Weather");
    assert!(!user.text().contains("Weather"));
}

#[test]
fn a_code_joins_a_game_that_is_known_only_by_its_master_code() {
    let mut user = pasted("Fly\n20300000 00000001\n");
    let list = "\"Quay\"\nMastercode\n90200000 0C040000\nSwim\n20300004 00000001\n";
    user.drops(&[user.write("quay.txt", list)]);
    user.click("Paste a code");
    user.click("Add to a game…");
    user.enter();
    user.click("My games");
    for text in ["1 game\n", "Swim", "Fly", "Only ticked (1)"] {
        user.sees(text);
    }
}

#[test]
fn typing_goes_on_when_a_message_comes_or_goes() {
    let mut user = pasted("Fuel\n20300000 00000064\n");
    user.click("Copy raw codes");
    user.fill("Codes", "Fly\n");
    user.press(Modifiers::COMMAND, Key::D);
    user.sees_no("Copied");
    user.types("20300200 00000001");
    user.sees("Fly\n20300200 00000001");
}
