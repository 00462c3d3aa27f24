//! Switching cheats on, and what the engine is then given.

use crate::player::{Buttons, Player, SHOWCASE, harbour};
use ps2cheat_abi::resident::Mode;

fn showcase() -> Player {
    Player::new(SHOWCASE, harbour())
}

fn game(cheats: &str) -> Player {
    Player::new(&format!("\"G /ID TEST_000.01\"\n{cheats}"), harbour())
}

#[test]
fn a_value_shows_beside_its_cheat_and_steps_with_left_and_right() {
    let mut player = showcase();
    player.choose(&["Spawn a Car", "Ferry Taxi"]).expect("Spawn a Car Ferry Taxi");
    player.press(&[Buttons::RIGHT]).expect("Spawn a Car Stinger");
    player.press(&[Buttons::TRIANGLE]).expect("20275FB4 24040084").expect("nearest quay");
    assert_eq!(
        player.expect("By ps2cheat").press(&[Buttons::CIRCLE]).words([0x27_5FB4]),
        [0x2404_0084]
    );
}

#[test]
fn numbers_are_stepped_or_typed_and_stay_in_range() {
    let mut player = showcase();
    player
        .choose(&["Set Gravity"])
        .expect("> 9.8")
        .press(&[Buttons::RIGHT, Buttons::R1, Buttons::RIGHT])
        .expect("> 10.9");
    player.press(&[Buttons::R2, Buttons::RIGHT]).expect("> 20.0").search("1.26");
    player.expect("from 0.0 to 20.0 in steps of 0.1").press(&[Buttons::CIRCLE]).number("1.3");
    player.choose(&["Set Money"]).search("1000000").expect("from 0 to 999999");
    player.press(&[Buttons::CIRCLE]).number("654321");
    assert_eq!(player.words([0x27_6120, 0x27_6000]), [1.3_f32.to_bits(), 654_321]);
}

#[test]
fn a_slot_cheat_is_on_several_times_and_each_copy_is_changed_or_removed() {
    let mut player = showcase();
    for (slot, item) in [("1", "Rope"), ("3", "Flare"), ("5", "Rope")] {
        player.choose(&["Slot Holds Item"]).number(slot).number("7").choose(&[item]);
    }
    player
        .choose(&["Slot 5 · Count 7 · Rope"])
        .go("Slot 1 · Count 7 · Rope")
        .press(&[Buttons::TRIANGLE]);
    player.choose(&["Item", "Crème Brûlée"]).press(&[Buttons::CIRCLE]);
    assert_eq!(player.words([0x27_7000, 0x27_7010, 0x27_7020]), [0x0710, 0x0702, 0]);
}

#[test]
fn backing_out_of_the_values_switches_nothing_on() {
    let mut player = showcase();
    player.choose(&["Slot Holds Item"]).number("4").press(&[Buttons::CIRCLE]).expect("> 4");
    player.press(&[Buttons::CIRCLE]).expect("0 on");
}

#[test]
fn one_of_an_either_or_group_is_on() {
    let mut player = showcase();
    assert_eq!(player.choose(&["Arcade", "Ice"]).ticked(), ["Ice"]);
    player.option("Switch all on").press(&[Buttons::CROSS]).expect("3 on");
    assert_eq!(player.words([0x27_6110]), [3]);
}

#[test]
fn an_unusable_cheat_says_why_and_stays_off() {
    let mut player = game("Odd\n20300001 00000001\n");
    player
        .expect("not a multiple of 4")
        .press(&[Buttons::CROSS, Buttons::CROSS, Buttons::CIRCLE])
        .expect("0 on");
}

#[test]
fn only_cheats_that_really_clash_are_flagged() {
    let mut player = game(
        "Word\n20300000 11223344\nSame Byte\n00300001 00000033\nOther Byte\n00300002 00000099\n\
         On\nD0200000 0000FBFF\n20300010 00000001\nOff\nD0200000 0000F7FF\n20300010 00000000\n",
    );
    player
        .choose(&["Word", "Same Byte"])
        .expect_no("Conflicts")
        .choose(&["On", "Off"])
        .expect_no("Conflicts");
    player
        .choose(&["Other Byte"])
        .expect("Conflicts with “Word”")
        .go("Word")
        .expect("with “Other Byte”");
}

#[test]
fn a_selection_that_does_not_fit_is_shown_and_refused() {
    let mut player = game("Small\n20300000 00000001\nVast\n50400000 00800000\n01000000 00000000\n");
    player.choose(&["Small"]).expect("Engine 1%").choose(&["Vast"]).expect("Too many cheats");
    assert!(player.press(&[Buttons::START]).expect("switch some off").launch.is_none());
}

#[test]
fn switches_and_the_mode_reach_the_engine() {
    let cheats: String = (0..9).map(|n| format!("C{n}\n2030{n}000 00000001\n")).collect();
    let combination = |n: usize| {
        Buttons::SELECT
            | Buttons::from_bits_retain(0x100 << (n % 8))
            | [Buttons::UP, Buttons::DOWN][n / 8]
    };
    let mut player = game(&cheats);
    for n in 0..8 {
        player.choose(&[&format!("C{n}")]).assign(combination(n)).press(&[Buttons::CIRCLE]);
    }
    player.choose(&["C8"]).assign(combination(8)).expect("All 8 switches are taken");
    player
        .press(&[ps2cheat_handover::Controls::default().master_switch])
        .expect("already switch all");
    player.press(&[combination(2), Buttons::CIRCLE]).option("Cheats run");
    player.choose(&["In-game switch for all"]).press(&[Buttons::L3 | Buttons::R3, Buttons::CIRCLE]);
    let rules = player.play().rules;
    assert_eq!(rules.switches, std::array::from_fn(combination));
    assert_eq!((rules.mode, rules.master_switch), (Mode::Vsync as u32, Buttons::L3 | Buttons::R3));
}

#[test]
fn a_code_is_typed_checked_named_edited_and_deleted() {
    let mut player = game("A\n20300000 00000001\n");
    player
        .option("Type in a code")
        .type_in("20300011000000")
        .press(&[Buttons::START])
        .expect("all 16 digits");
    player.type_in("63").press(&[Buttons::START]).expect("not a multiple of 4");
    player.press(&[Buttons::L1; 8]).press(&[Buttons::SQUARE]).type_in("0").press(&[Buttons::START]);
    player.type_in("max fish").press(&[Buttons::START]).type_code("2030002000000005", "");
    assert_eq!(player.ticked(), ["Max Fish", "Code 2"]);
    player.go("Max Fish").press(&[Buttons::TRIANGLE]).expect("20300010 00000063");
    player
        .choose(&["Delete this code"])
        .press(&[Buttons::CROSS])
        .go("Code 2")
        .press(&[Buttons::TRIANGLE]);
    player
        .choose(&["Edit this code"])
        .press(&[Buttons::SQUARE])
        .type_in("6")
        .press(&[Buttons::START; 2]);
    assert_eq!(player.words([0x30_0010, 0x30_0020]), [0, 6]);
}

#[test]
fn a_groups_details_count_its_cheats_and_spell_out_a_long_title() {
    let title = "Hold Both Sticks In While the Level Loads, or These Do Nothing";
    let mut player = game(&format!("{title}\nA\n20300000 00000001\nB\n20300004 00000001\n"));
    player.go(title).press(&[Buttons::TRIANGLE]).expect("2 cheats").expect_no("0 lines");
    assert_eq!(player.picture().text.join(" ").matches(title).count(), 2);
}

#[test]
fn a_typed_code_is_deciphered_or_shown_as_unsure() {
    let mut player = game("A\n20300000 00000001\n");
    player.type_code("1CA78338144F25CC", "").type_code("1A11330E000003E7", "");
    assert_eq!(player.words([0x30_0010, 0x23_CED8]), [999_999, 999]);

    let mut player = game("A\n20300000 00000001\n");
    player.option("Type in a code").type_in("1305DBC90000270F").press(&[Buttons::START]);
    player.expect("As GameShark 3, it starts 10359AC8 0000270F");
}

#[test]
fn one_tick_turns_on_all_the_parts_of_a_patch() {
    let mut player =
        game("Mastercode\n//[Widescreen]\n\n//X\n20300000 00000001\n//Y\n20300004 00000002\n");
    assert_eq!(player.choose(&["Widescreen"]).ticked(), ["Widescreen"]);
    assert_eq!(player.press(&[Buttons::RIGHT]).ticked(), ["Widescreen", "X", "Y"]);
    assert_eq!(player.choose(&["X"]).expect("Partly on").ticked(), ["Widescreen", "Y"]);
    assert!(player.choose(&["Widescreen"]).ticked().is_empty());
}

#[test]
fn a_choice_is_found_again_after_its_cheat_is_split_or_renamed() {
    let lines = "//X\n20300000 00000001\n//Y\n20300004 00000002\n";
    for (later, ticked) in [(lines, &["X", "Y"][..]), (&lines.replace("//Y\n", ""), &["X"])] {
        let mut player = game(&format!("//@cheat Mastercode\n{lines}"));
        player.choose(&["Mastercode"]).play();
        let list = format!("\"G /ID TEST_000.01\"\nMastercode\n{later}");
        assert_eq!(Player::new(&list, player.console).ticked(), ticked);
    }
}

#[test]
fn a_value_that_its_cheat_would_cut_short_cannot_be_picked() {
    let mut player = game("[Gold]\nrange 0 to 999\nSet\n00300000 $Gold\n");
    player.choose(&["Set"]).number("256").expect("too large");
    player.number("255").press(&[Buttons::RIGHT]);
    assert_eq!(player.words([0x30_0000]), [255]);
}

#[test]
fn a_digital_pad_can_show_only_what_is_on() {
    let mut player = showcase();
    player.choose(&["Ice"]).press(&[Buttons::L2 | Buttons::R2]).expect("Showing only these");
}
