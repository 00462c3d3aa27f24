//! A choice belongs to its cheat, whichever game shows it.

use ps2cheat_compiler::Library;
use ps2cheat_game::{FoundChoices, Game, KnownDisc, ProgramFacts, Saved, SavedFile, decode};
use ps2cheat_list::{Choice, Pick, Serial};

const A: u32 = 0xAAAA_AAAA;
const B: u32 = 0xBBBB_BBBB;
const FOR_A: &str =
    "\"Quay /ID SLUS_200.62\"\n//ELF CRC AAAAAAAA\nM\n90100100 0C040001\nWide\n20300000 0000000A\n";
const FOR_B: &str = "\"Quay /ID SLUS_200.62\"\n//ELF CRC BBBBBBBB\nWide\n20300100 0000000B\n";
const FOR_BOTH: &str = "\"Quay Cheats /ID SLUS_200.62\"\nMoney\n20400000 00000063\n";

fn library(lists: &[&str]) -> Library {
    Library::from_file("list.txt", lists.concat().as_bytes()).unwrap()
}

/// The game of a disc that has been read, with its ticks. Only revision A has the master code.
fn open(library: &Library, serial: &str, checksum: u32, saved: &Saved) -> Game {
    let program = ProgramFacts {
        master_codes: Vec::from_iter((checksum == A).then_some([0x10_0100, 0x0C04_0001])),
        loaded: std::iter::once(0x10_0000..0x20_0000).collect(),
        usual_hook: None,
    };
    let disc = KnownDisc {
        serial: Serial::parse(serial),
        checksum: Some(checksum),
        program: Some(program),
        ..KnownDisc::default()
    };
    let mut game = library.open(&library.game_of(disc));
    game.recall(saved);
    game
}

fn quay(library: &Library, checksum: u32, saved: &Saved) -> Game {
    open(library, "SLUS-20062", checksum, saved)
}

fn tick(game: &mut Game, title: &str, picks: &[u32]) {
    game.change_all(|list| {
        if let Some(entry) = list.entries.iter().position(|entry| entry.title == title) {
            let picks = picks.iter().copied().map(Pick).collect();
            list.add(Choice { picks, ..Choice::new(entry) });
        }
    });
}

fn saved_with(mut game: Game, titles: &[&str]) -> Saved {
    for title in titles {
        tick(&mut game, title, &[]);
    }
    let mut saved = Saved::default();
    saved.remember(&mut game);
    saved
}

fn lines(game: &Game) -> Vec<String> {
    let cheats = game.lists.iter().flat_map(|list| list.expand(&list.choices));
    cheats.flat_map(|cheat| cheat.selected.lines).map(|line| line.to_string()).collect()
}

#[test]
fn a_list_that_is_offered_to_another_revision_has_ticks_of_its_own_there() {
    let library = library(&[FOR_A]);
    let none = Saved::default();
    for (own, other) in [(A, B), (B, A)] {
        let saved = saved_with(quay(&library, own, &none), &["Wide"]);
        assert_eq!(quay(&library, own, &saved).count_on(), 1);
        let other = quay(&library, other, &saved);
        assert_eq!((other.count_cheats(), other.count_on(), other.missing().count()), (1, 0, 0));
    }
}

#[test]
fn a_tick_in_a_list_that_only_one_revision_has_is_not_missing_in_the_other() {
    let by_master_code = "\"Quay Extras\"\nM\n90100100 0C040001\nLives\n20500000 00000009\n";
    let library = library(&[FOR_A, FOR_B, by_master_code]);
    let mut saved = saved_with(quay(&library, A, &Saved::default()), &["Lives"]);
    let before = saved.clone();
    let mut found = FoundChoices::default();
    for (checksum, count) in [(A, 1), (B, 0)] {
        let mut game = quay(&library, checksum, &saved);
        assert_eq!((game.count_on(), game.missing().count()), (count, 0));
        saved.renew(&mut game);
        found.add(&game);
    }
    assert_eq!(saved.note_missing(&found).games[0].choices, []);
    assert_eq!(saved, before);
}

#[test]
fn a_tick_follows_its_title_through_an_update_but_not_once_it_was_missing() {
    let mut saved = saved_with(quay(&library(&[FOR_A]), A, &Saved::default()), &["Wide"]);
    let later = library(&[&FOR_A.replace("20300000", "20300004")]);
    assert_eq!(quay(&later, A, &saved).updated, ["Wide"]);
    saved.note_missing(&FoundChoices::default());
    let game = quay(&later, A, &saved);
    assert_eq!((game.count_on(), game.missing().count()), (0, 1));
}

#[test]
fn a_tick_leaves_a_guessed_serial_for_the_disc_that_proves_its_list() {
    let titled = "\"Quay (USA)\"\nM\n90100100 0C040001\nLives\n20500000 00000009\n";
    let library = library(&[FOR_B, titled]);
    let saved = saved_with(library.open(&library.games[0].lineup), &["Lives"]);
    assert_eq!(lines(&open(&library, "SLUS-20063", A, &saved)), ["20500000 00000009"]);
}

#[test]
fn a_needed_cheat_comes_back_with_its_own_values_only() {
    let library = library(&["\"Quay /ID SLUS_200.62\"\n[Slot]\nrange 0 to 9 default 1\n\
        Use\n//@needs Fill\n20300000 00000001\nFill\n20400000+${Slot}*8 00000063\n"]);
    let mut game = quay(&library, A, &Saved::default());
    tick(&mut game, "Use", &[]);
    game.change(0, |list| list.repick(1, &[Pick(3)]));
    let saved = saved_with(game, &[]);
    assert_eq!(lines(&quay(&library, A, &saved)), ["20300000 00000001", "20400018 00000063"]);
}

#[test]
fn a_number_does_not_become_a_value_that_writes_zero() {
    let head = "\"Quay /ID SLUS_200.62\"\n";
    let with_range = library(&[head, "[Money]\nrange 0 to 9999\nSet Money\n20276000 $Money\n"]);
    let mut game = quay(&with_range, A, &Saved::default());
    tick(&mut game, "Set Money", &[5000]);
    let saved = saved_with(game, &[]);
    for other in
        ["[Amount]\n00=None\n63=Much\nCash\n20276000 $Amount\n", "Broke\n20276000 00000000\n"]
    {
        assert_eq!(quay(&library(&[head, other]), A, &saved).count_on(), 0);
    }
}

#[test]
fn a_preset_is_for_the_revision_that_has_the_most_ticks() {
    let library = library(&[FOR_A, FOR_B, FOR_BOTH]);
    let saved = saved_with(quay(&library, B, &Saved::default()), &["Money", "Wide"]);
    let preset =
        Saved::preset([A, B].map(|checksum| quay(&library, checksum, &saved)), &Default::default());
    let SavedFile::Whole { saved, .. } = decode(&preset) else { panic!("it is damaged") };
    assert_eq!((saved.games[0].checksum, saved.games[0].choices.len()), (Some(B), 2));
}

#[test]
fn a_preset_that_release_0_2_0_may_have_taken_costs_no_tick() {
    let library = library(&[FOR_A, FOR_BOTH]);
    let mut game = quay(&library, A, &Saved::default());
    let mut on_card = saved_with(game.clone(), &["Money"]);
    // As a file of version 2 is read.
    on_card.presets.push(("SLUS-20062".into(), 0));
    tick(&mut game, "Wide", &[]);
    on_card.take_preset(&Saved::preset([game], &Default::default()));
    assert_eq!(quay(&library, A, &on_card).count_on(), 2);
}

#[test]
fn a_tick_does_not_follow_its_title_into_another_file_for_the_same_disc() {
    let saved = saved_with(quay(&library(&[FOR_A]), A, &Saved::default()), &["Wide"]);
    let moved = FOR_A.replace("20300000", "20300004");
    for other in [moved.replace("Quay", "Quay by another"), moved.replace("90100100", "90100140")] {
        assert_eq!(quay(&library(&[&other]), A, &saved).count_on(), 0);
    }
}

#[test]
fn a_list_keeps_its_ticks_when_it_is_given_a_serial() {
    let [bare, named] = ["\"Reef\"\n", "\"Reef /ID SLUS_200.62\"\n"]
        .map(|title| library(&[title, "Lives\n20100000 00000009\n"]));
    let saved = saved_with(bare.open(&bare.games[0].lineup), &["Lives"]);
    assert_eq!(quay(&named, A, &saved).count_on(), 1);
}

#[test]
fn of_two_ticks_that_fold_into_one_cheat_the_one_in_force_stays_on() {
    let mut library = library(&[include_str!("../../../examples/flat.txt")]);
    let mut game = library.open(&library.games[0].lineup);
    let mut saved = Saved::default();
    for title in ["Storm Weather", "Fog Weather"] {
        tick(&mut game, title, &[]);
        saved.remember(&mut game);
    }
    library.fold();
    let game = library.recall(&library.games[0].lineup, &saved).unwrap();
    assert_eq!(lines(&game), ["00276128 00000002"]);
}
