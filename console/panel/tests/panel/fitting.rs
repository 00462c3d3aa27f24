//! What there is room for.

use crate::launch::*;
use ps2cheat_abi::map::{OVERLAY, OVERLAY_WORKSPACE};
use ps2cheat_compiler::Library;
use ps2cheat_handover::{Armed, Controls, NoMenu, Room, Route, catalogue};
use ps2cheat_list::Checklist;

/// A game of `count` cheats of one line each.
fn plain(count: u32) -> Vec<Checklist> {
    let cheat =
        |number: u32| format!("Cheat number {number}\n2{:07X} 00000001\n", 0x30_0000 + 8 * number);
    lists(&format!("\"Large /ID TEST_000.01\"\n{}", String::from_iter((0..count).map(cheat))))
}

#[test]
fn nearly_every_stock_game_fits_whole() {
    let Some(file) = testbed::shared("corpus/cheat-device/stock.txt") else { return };
    let mut library = Library::from_file("stock.txt", &std::fs::read(file).unwrap()).unwrap();
    for form in ["as it is", "folded"] {
        let mut whole = 0;
        for game in &library.lists {
            let mut list = Checklist::new(game.clone());
            let usable = game.cheats().filter(|(_, cheat)| cheat.fault.is_none());
            for (entry, _) in usable.take(10) {
                list.add(list.default_choice(entry));
            }
            let launch = launch(armed(&[list]));
            whole +=
                usize::from(launch.menus()[0].clone().unwrap().is_ok_and(|menu| menu.is_whole()));
            let setup = Installed::of(&launch).setup;
            let catalogues = setup.overlay.catalogues;
            assert!(catalogues == 0 || setup.games_end + OVERLAY_WORKSPACE <= catalogues);
        }
        println!("The stock list, {form}: {whole} of {} games fit whole", library.lists.len());
        assert!(100 * whole >= 95 * library.lists.len());
        library.fold();
    }
}

#[test]
fn what_is_on_goes_first_and_then_what_is_marked() {
    let mut lists = plain(4000);
    let last = lists[0].default_choice(3999);
    lists[0].add(last);
    let mut offer = offer(&lists);
    offer.lists[0].marked[3000..3500].fill(true);
    let menu = armed_with(&lists, offer).menu_alone(Room::WHOLE).unwrap().unwrap();
    assert!((950..1150).contains(&menu.cheats) && menu.of == 4000, "{}", menu.cheats);
    assert!([0, 400, 3000, 3499, 3999].into_iter().all(|entry| menu.has(0, entry)));
    assert!(!menu.has(0, 2999) && !menu.has(0, 3500));
}

#[test]
fn ten_thousand_lines_run_without_the_menu() {
    let mut lists = plain(10_000);
    lists[0].add_all();
    let launch = launch(armed(&lists));
    assert_eq!(launch.menus(), [Some(Err(NoMenu::NoRoom))]);
    let setup = Installed::of(&launch).setup;
    assert!(setup.overlay.catalogues == 0 && setup.games_end > OVERLAY);
}

#[test]
fn forty_games_each_get_at_least_what_they_have_on() {
    let mut lists = plain(200);
    for entry in 0..10 {
        let choice = lists[0].default_choice(entry);
        lists[0].add(choice);
    }
    let mut launch = launch(armed(&lists));
    assert!((1..40).all(|_| launch.arm_also(armed(&lists))));
    let counts =
        Vec::from_iter(launch.menus().into_iter().map(|menu| menu.unwrap().unwrap().cheats));
    assert_eq!([counts[0], counts[39]], [200, 10]);
    let setup = Installed::of(&launch).setup;
    assert!(setup.games_end + OVERLAY_WORKSPACE <= setup.overlay.catalogues);
}

#[test]
fn the_most_lines_that_can_be_on_are_as_the_docs_say() {
    let fits = |count| {
        let mut lists = plain(count);
        lists[0].add_all();
        armed(&lists).menu_alone(Room::WHOLE).unwrap().is_ok()
    };
    assert!(fits(320) && !fits(350));
}

#[test]
fn a_list_for_another_program_costs_the_cheats_that_are_on_no_gate() {
    let list =
        |name, word| format!("\"{name}\"\nMaster\n90100008 {word}\nLives\n20300000 00000001\n");
    let mut lists = lists(&(list("One", "0C040008") + &list("Two", "0C060008")));
    lists[1].add_all();
    let plain = Armed::new(&picked(&lists), Controls::default(), Route::Loader(None)).unwrap();
    let with_menu = armed(&lists);
    assert_eq!(with_menu.plan, plain.plan);
    assert_eq!(with_menu.rules.required_program, with_menu.signatures[1].programs);

    let mut words = Installed::of(&launch(with_menu)).catalogue();
    let gates = catalogue::open(&mut words).unwrap().0.lists.iter().map(|list| list.program != 0);
    assert_eq!(Vec::from_iter(gates), [true, false]);
}
