//! A catalogue means what its lists do.

use crate::launch::*;
use bytemuck::Zeroable;
use fastrand::Rng;
use ps2cheat_compiler::Library;
use ps2cheat_engine::Selected;
use ps2cheat_game::{Game, GameList};
use ps2cheat_handover::catalogue::{self, PackedKind, PackedSelection, Tick};
use ps2cheat_list::{Checklist, Choice, Pick};

const MORE: &str = "
\"Harbour Run Extras /ID TEST_000.01\"
[Cargo]\n0=Rope\n1=Flare\n2=Anchor\n
[Paint] table\n04,FE=Red\n05,1FF=Too wide\n06,01=Blue\n
Master Code\nB0000000 00000009\n90100008 0C040008\n20300000 00000001
Trigger\n20300004 00000001
Have Cargo\n//@needs Trigger\n2027C000+${Cargo}*4 00000001
Paint\n//@needs Have Cargo\n20300008 $Paint\n0030000C ${Paint.2}
";

/// What a launch would plan.
fn expanded(lists: &[Checklist]) -> Vec<Selected> {
    let mut cheats = Vec::new();
    for list in picked(lists) {
        let mut choices = list.choices.to_vec();
        choices.extend(list.implied_entry().map(Choice::new));
        let selected = list.expand(&choices).into_iter().map(|cheat| cheat.selected);
        cheats.extend(selected.map(|cheat| Selected { beside_loader: true, ..cheat }));
    }
    cheats
}

/// Makes the same random changes in `lists` and in their catalogue, which must keep giving the same lines.
fn compare(mut lists: Vec<Checklist>, rng: &mut Rng, changes: usize) {
    let mut words = Installed::of(&launch(armed(&lists))).catalogue();
    let (catalogue, ledger) = catalogue::open(&mut words).unwrap();
    let mut room = vec![Tick::zeroed(); ledger.room()];
    let mut selection = PackedSelection::new(catalogue, &mut room, ledger.ticks());
    for _ in 0..changes.min(8 * catalogue.entries.len()) {
        let entry = rng.u16(catalogue.all());
        let record = catalogue.entry(entry);
        let list = &mut lists[record.key as usize >> 16];
        let index = record.key as usize & 0xFFFF;
        let pick = (record.picks > 0).then(|| rng.u32(..=catalogue.parameter(entry, 0).last));
        let mut choice = list.default_choice(index);
        if let Some(pick) = pick {
            choice.picks[0] = Pick(pick);
            let fits =
                list.too_wide(list.entries[index].cheat().unwrap(), &choice.picks) != Some(0);
            assert_eq!(catalogue.fits(entry, 0, pick), fits);
        }
        match record.kind() {
            PackedKind::Group => {}
            PackedKind::Together => {
                selection.toggle_group(entry).unwrap();
                list.toggle_group(index);
            }
            _ if selection.is_on(entry) && (record.kind() == PackedKind::Single || rng.bool()) => {
                selection.remove(selection.chosen(entry));
                list.remove(list.chosen(index));
            }
            PackedKind::AnyNumber => {
                selection.add_value(entry, pick.unwrap()).unwrap();
                list.add_values(index, choice.picks);
            }
            _ if list.choices.contains(&choice) || selection.add(entry, pick).is_err() => {}
            _ => list.add(choice),
        }
        let mut ours = catalogue.expand(selection.ticks());
        for cheat in &mut ours {
            cheat.program = None;
        }
        assert_eq!(ours, expanded(&lists), "{}", lists[0].identity.title);
    }
}

#[test]
fn any_changes_give_the_lines_that_the_main_menu_would() {
    for seed in 0..40 {
        let mut lists = lists(&format!("{SHOWCASE}{MORE}"));
        if seed % 2 == 1 {
            lists.iter_mut().for_each(Checklist::add_all);
        }
        compare(lists, &mut Rng::with_seed(seed), 100);
    }
}

#[test]
fn so_do_changes_in_real_lists_that_are_folded() {
    let mut rng = Rng::with_seed(1);
    for name in ["cheat-device/stock.txt", "pnach/unlabelled-sample.zip"] {
        let Some(file) = testbed::shared(&format!("corpus/{name}")) else { return };
        let mut library = Library::from_file(name, &std::fs::read(file).unwrap()).unwrap();
        library.lists = library.lists.into_iter().step_by(8).collect();
        library.fold();
        for game in library.lists {
            compare(vec![Checklist::new(game)], &mut rng, 20);
        }
    }
}

#[test]
fn a_catalogue_that_has_been_overwritten_is_not_opened() {
    let mut lists = lists(SHOWCASE);
    lists[0].add_all();
    let words = Installed::of(&launch(armed(&lists))).catalogue();
    for index in [0, 1, 12, words.len() / 2 + 50, words.len() - 1] {
        let mut damaged = words.clone();
        damaged[index] ^= 0x10;
        assert!(catalogue::open(&mut damaged).is_none(), "word {index}");
    }
}

#[test]
fn a_variant_puts_the_whole_of_another_off() {
    let text = "\"Q /ID TEST_000.01\"\n//@group Widescreen\n//@together\nZoom\n20300010 00000169\n\
                Films\n20300014 00000169\n//@end\n21:9\n20300010 00000219\n60 FPS\n20300020 00000060\n";
    let lists = lists(text);
    let game = Game::new(Default::default(), vec![GameList::new(lists[0].list.clone())]);
    let mut offer = offer(&lists);
    offer.lists[0].variants = game.variant_sets().remove(0);
    let mut words = Installed::of(&launch(armed_with(&lists, offer))).catalogue();
    let (catalogue, ledger) = catalogue::open(&mut words).unwrap();
    let mut room = vec![Tick::zeroed(); ledger.room()];
    let mut selection = PackedSelection::new(catalogue, &mut room, ledger.ticks());
    let on = |selection: &PackedSelection| {
        selection.ticks().iter().map(|tick| tick.entry).collect::<Vec<_>>()
    };
    selection.add(4, None).unwrap();
    selection.add(3, None).unwrap();
    selection.toggle_group(0).unwrap();
    assert_eq!(on(&selection), [1, 2, 4]);
    selection.add(3, None).unwrap();
    assert_eq!(on(&selection), [3, 4]);
}
