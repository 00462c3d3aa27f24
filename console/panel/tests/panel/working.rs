//! Working the menu by presses.

use crate::launch::*;
use bytemuck::Zeroable;
use ps2cheat_abi::pad::Buttons as B;
use ps2cheat_handover::catalogue::{self, PackedSelection, Tick};
use ps2cheat_panel::input::Press;
use ps2cheat_panel::{Bookmark, COLUMNS, InGameMenu, LEAST_ROWS, PanelRow, ROWS, Switching};

struct Player {
    menu: InGameMenu<'static>,
    size: [usize; 2],
}

impl Player {
    fn new(list: &str) -> Self {
        let words = Installed::of(&launch(armed(&lists(list)))).catalogue().leak();
        let (catalogue, ledger) = catalogue::open(words).unwrap();
        let selection =
            PackedSelection::new(catalogue, vec![Tick::zeroed(); ledger.room()].leak(), &[]);
        Self {
            menu: InGameMenu::new(selection, &[], Switching::default(), Bookmark::default()),
            size: [COLUMNS, ROWS],
        }
    }

    /// The rows but the hints, with `>` before the cursor's.
    fn rows(&mut self) -> Vec<String> {
        let mut rows = vec![PanelRow::BLANK; self.size[1]];
        self.menu.draw(&mut rows, self.size[0]);
        rows.pop();
        let text = |row: PanelRow| {
            let letters = String::from_iter(row.text.map(char::from));
            let cursor = if row.is_current != 0 { ">" } else { "" };
            format!("{cursor}{}", Vec::from_iter(letters.split_whitespace()).join(" "))
        };
        rows.into_iter().map(text).filter(|row| !row.is_empty()).collect()
    }

    fn press(&mut self, buttons: &[B]) -> &mut Self {
        for &button in buttons {
            self.rows();
            self.menu.press(Press { button, is_repeat: false });
        }
        self
    }

    fn cursor(&mut self) -> String {
        self.rows().iter().find_map(|row| row.strip_prefix('>')).unwrap_or_default().into()
    }

    /// Turns to each of `letters`.
    #[track_caller]
    fn find(&mut self, letters: &str) -> &mut Self {
        for length in 1..=letters.len() {
            let heading = format!("Find: {} ", &letters[..length]);
            self.press(&[B::SQUARE]);
            let is_found = (0..36)
                .any(|turn| self.press(&[B::R2][..turn.min(1)]).rows()[0].starts_with(&heading));
            assert!(is_found, "no {heading:?} in {:?}", self.rows());
        }
        self
    }

    #[track_caller]
    fn choose(&mut self, text: &str) -> &mut Self {
        let is_found =
            (0..50).any(|_| self.cursor().contains(text) || self.press(&[B::DOWN]).size[0] == 0);
        assert!(is_found, "no {text:?} in {:?}", self.rows());
        self.press(&[B::CROSS])
    }
}

#[test]
fn groups_open_and_one_of_an_either_group_is_on() {
    let mut player = Player::new(SHOWCASE);
    player.choose("Vehicles").choose("Handling").choose("Arcade").choose("Ice");
    assert_eq!(player.rows(), ["Handling 3/3", "( ) Arcade", "( ) Simulation", ">(*) Ice"]);
    assert_eq!(player.press(&[B::CIRCLE; 2]).cursor(), "» Vehicles");
    assert_eq!(player.choose("active cheats").cursor(), "(*) Ice");
}

#[test]
fn letters_find_cheats_and_values_whatever_their_accents() {
    let mut player = Player::new(SHOWCASE);
    // The last first letter is W, and S comes three before that.
    player.press(&[B::L2, B::L2, B::L2, B::L2, B::SQUARE, B::SQUARE, B::R2]);
    assert_eq!(player.rows(), ["Find: SET 1/2", ">[ ] Set Money ...", "[ ] Set Gravity ..."]);
    player.press(&[B::CIRCLE; 3]).choose("Cargo").choose("Fill Every Slot");
    player.press(&[B::R2, B::SQUARE, B::SQUARE]);
    assert_eq!(player.rows(), ["Find: BRU 1/1", ">( ) Crème Brûlée"]);
    assert_eq!(player.press(&[B::CROSS, B::RIGHT]).cursor(), "[x] Fill Every Slot Nothing");
}

#[test]
fn letters_find_a_cheat_by_a_value_and_open_it_on_that() {
    let mut player = Player::new(SHOWCASE);
    assert_eq!(
        player.find("STI").rows()[1..],
        [">[ ] Spawn a Car Stinger...", "[ ] Hold a Button to ~awn a Car Stinger..."]
    );
    assert_eq!(player.press(&[B::CROSS]).cursor(), "( ) Stinger");
    assert_eq!(player.press(&[B::CROSS]).cursor(), "[x] Spawn a Car Stinger");
    // A cheat with several values shows them all.
    assert_eq!(player.choose("Hold a Button").cursor(), "Car Stinger");
}

#[test]
fn a_value_that_is_found_is_added_once_to_a_cheat_that_can_be_on_several_times() {
    let mut player = Player::new(SHOWCASE);
    assert_eq!(player.find("FLA").choose("Slot Holds Item").cursor(), "Item Flare");
    player.press(&[B::CIRCLE, B::CROSS, B::CIRCLE]);
    assert_eq!(player.cursor(), "[x] Slot Holds Item 1, 99, Flare");
}

#[test]
fn a_value_finds_only_the_cheats_that_have_room_for_it() {
    let mut player = Player::new(
        "\"Quay /ID TEST_000.01\"\n[Cargo]\n1=Rope\n100=Zinc\n\nByte\n00300000 $Cargo\nWord\n20300004 $Cargo\n",
    );
    assert_eq!(player.find("Z").rows(), ["Find: Z 1/1", ">[ ] Word Zinc..."]);
}

#[test]
fn a_number_is_set_by_steps_of_any_size_and_stays_in_its_range() {
    let mut player = Player::new(SHOWCASE);
    player.choose("World").choose("Set Gravity").press(&[B::DOWN, B::R1, B::UP]);
    assert_eq!(player.rows()[1..3], [">Gravity 10.7", "L1 R1: step size 1.0"]);
    player.press(&[B::R1, B::R1, B::UP, B::CROSS, B::RIGHT, B::LEFT]);
    assert_eq!(player.cursor(), "[x] Set Gravity 19.9");
}

#[test]
fn a_cheat_can_be_on_several_times() {
    let mut player = Player::new(SHOWCASE);
    player.choose("Cargo").choose("Slot Holds Item").choose("Add another").press(&[B::RIGHT]);
    let copy = |slot| [format!("[x] Slot {slot}"), "Count 99".into(), "Item Nothing".into()];
    assert_eq!(
        player.rows()[1..].join("|").replace('>', ""),
        [copy(1), copy(2)].concat().join("|")
    );
    player.press(&[B::UP, B::TRIANGLE, B::CIRCLE]);
    assert_eq!(player.cursor(), "[x] Slot Holds Item 2, 99, Nothing");
}

#[test]
fn all_or_none_of_a_folded_cheat_go_on_with_what_it_needs() {
    let mut player = Player::new(
        "\"Quay /ID TEST_000.01\"\n[Cargo]\n0=Rope\n1=Flare\n\nTrigger\n20300004 00000001\n\
         Have Cargo\n//@needs Trigger\n2027C000+${Cargo}*4 00000001\n",
    );
    player.choose("Have Cargo").choose("All").press(&[B::CIRCLE]);
    assert_eq!(player.rows()[3..], ["[x] Trigger", ">[x] Have Cargo 2 of 2"]);
    assert_eq!(player.choose("Trigger").rows()[3..], [">[ ] Trigger", "[ ] Have Cargo 0 of 2"]);
}

#[test]
fn no_presses_make_it_fail_at_any_size() {
    let buttons = Vec::from_iter(B::all().iter().chain([B::CROSS, B::CROSS, B::DOWN, B::DOWN]));
    let long = format!("\"Long /ID TEST_000.01\"\n{}\n20300000 00000001\n", "Wörd ".repeat(40));
    for seed in 0..30 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let list = [SHOWCASE, &format!("{SHOWCASE}{long}"), &long][seed as usize % 3].to_owned();
        let mut player = Player::new(&list);
        player.size = [rng.usize(21..=COLUMNS), rng.usize(LEAST_ROWS..=ROWS)];
        for _ in 0..1500 {
            player.press(&[*rng.choice(&buttons).unwrap()]);
            assert!(player.menu.ticks().is_sorted_by_key(|tick| tick.entry));
        }
    }
}
