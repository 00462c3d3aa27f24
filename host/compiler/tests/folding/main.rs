//! Whatever could be chosen in a list can be chosen once it is folded, and does the same.

mod names;

use fastrand::Rng;
use ps2cheat_blob::Blob;
use ps2cheat_compiler::{Library, export, fold};
use ps2cheat_engine::{Action, Line, Operation, codes};
use ps2cheat_list::{CheatList, Choice, Item, Pick};
use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

const NAMES: [&str; 6] = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"];
const STATS: [&str; 6] = ["Max Hull", "Max Speed", "Max Cargo", "Full Tank", "Level 9", "Max Crew"];

/// Every cheat or value of `game` that leaves nothing to pick, in order, with its lines.
fn options(game: &CheatList) -> Vec<(Choice, Vec<Line>)> {
    let mut options = Vec::new();
    for (entry, cheat) in game.cheats() {
        let last = match cheat.parameters()[..] {
            [only] if game.parameters[only].last_pick().0 < 5000 => {
                game.parameters[only].last_pick()
            }
            _ => Pick(0),
        };
        for pick in 0..=last.0 {
            let choice = Choice { picks: vec![Pick(pick)], ..Choice::new(entry) };
            let lines = game.fill(cheat, &choice.picks);
            options.push((choice, lines));
        }
    }
    options
}

/// The bytes that one pass of `choices` leaves. A word that nothing has written passes every test.
fn memory(game: &CheatList, choices: &[Choice]) -> BTreeMap<u32, u8> {
    let mut bytes = BTreeMap::<u32, u8>::new();
    for cheat in game.expand(choices) {
        let mut resumes_at = 0;
        for code in codes(&cheat.selected.lines).filter(|code| code.action.is_ok()) {
            match code.action.unwrap() {
                _ if code.lines.start < resumes_at => {}
                Action::Store { address, width, value } => {
                    bytes.extend((address..).zip(value.to_le_bytes()).take(width.bytes() as usize));
                }
                Action::Series(series) => {
                    bytes.extend(series.stores().map(|(at, v)| (at, v as u8)))
                }
                Action::Modify { address, operation: Operation::Or(mask), .. } => {
                    *bytes.entry(address).or_default() |= mask as u8;
                }
                Action::Modify { address, .. } => {
                    let byte = bytes.entry(address).or_default();
                    *byte = byte.wrapping_add(1);
                }
                Action::If { test, lines } if bytes.contains_key(&test.address) => {
                    resumes_at = code.lines.end + lines;
                }
                _ => {}
            }
        }
    }
    bytes
}

fn tests_its_store(game: &CheatList, entry: usize) -> bool {
    let lines = &game.entries[entry].cheat().unwrap().lines;
    match codes(lines).map(|code| code.action).collect::<Vec<_>>()[..] {
        [Ok(Action::If { test, .. }), Ok(Action::Store { address, .. })] => {
            test.address / 4 == address / 4
        }
        _ => false,
    }
}

fn without_needs(game: &CheatList) -> CheatList {
    let mut game = game.clone();
    for entry in &mut game.entries {
        if let Item::Cheat(cheat) = &mut entry.item {
            cheat.needs.clear();
        }
    }
    game
}

/// Checks `flat` against its folded form, and returns that.
fn check(flat: &CheatList, rng: &mut Rng, selections: usize) -> CheatList {
    let name = &flat.identity.title;
    let mut folded = flat.clone();
    fold(&mut folded);
    let mut counterparts = HashMap::<_, Vec<_>>::new();
    let key = |lines: &[Line]| Vec::from_iter(lines.iter().map(|line| (line.first, line.second)));
    for (choice, lines) in options(&folded).into_iter().rev() {
        counterparts.entry(key(&lines)).or_default().push(choice);
    }
    // Both lists are run without needs, since folding adds those for triggers.
    let (flat, bare) = (&without_needs(flat), without_needs(&folded));
    let mut pairs = Vec::new();
    for (choice, lines) in options(flat) {
        let counterpart = counterparts.get_mut(&key(&lines)).and_then(Vec::pop);
        let counterpart = counterpart.unwrap_or_else(|| panic!("{name} has lost {lines:?}"));
        let cheat = flat.entries[choice.entry].cheat().unwrap();
        if cheat.references.is_empty() && cheat.fault.is_none() {
            pairs.push((choice, counterpart));
        }
    }
    assert!(counterparts.values().all(Vec::is_empty), "{name} has gained a value");

    for round in 0..selections {
        let share = [1.0, 0.5, 0.1][round % 3];
        let mut before = Vec::new();
        let mut chosen = Vec::new();
        let mut after = Vec::<Choice>::new();
        for (choice, counterpart) in pairs.iter().filter(|_| rng.f32() < share) {
            // Of alternatives, only one ever took effect: the last, unless they test what they store.
            if folded.any_number_of(counterpart.entry).is_none()
                && let Some(earlier) = after.iter().rposition(|own| own.entry == counterpart.entry)
            {
                after.remove(earlier);
                let earlier = chosen.remove(earlier);
                if tests_its_store(flat, earlier) {
                    before.retain(|own: &Choice| own.entry != earlier);
                }
            }
            chosen.push(choice.entry);
            before.push(choice.clone());
            after.push(counterpart.clone());
        }
        assert!(memory(flat, &before) == memory(&bare, &after), "{name}, selection {round}");
    }
    folded
}

/// A list with inventories, alternatives and blocks, which now and then overlap.
fn invented(rng: &mut Rng) -> String {
    let mut text = String::from("\"Quay\"\n");
    for part in 0..rng.u32(1..6) {
        let base = 0x30_0000 + 0x40 * rng.u32(..8);
        let kind = rng.u8(..6);
        let cheat = |rng: &mut Rng, title: String, place: u32| {
            let address = base + 4 * place;
            let value = if rng.u8(..3) == 0 { rng.u32(..200) } else { 99 };
            let lines = match kind {
                _ if rng.u8(..40) == 0 => format!("2{:07X} 00000001", address + 2),
                0 => format!("7{address:07X} {:08X}", 1 << rng.u8(..8)),
                1 => format!("D{base:07X} 00000001\n1{address:07X} {value:08X}"),
                2 => format!("30000001 {address:08X}\n2{:07X} {value:08X}", base + 0x100),
                _ => format!("2{address:07X} {value:08X}"),
            };
            format!("{title}\n{lines}\n")
        };
        if rng.bool() {
            let stride = [0, 3, 6, 8][rng.usize(..4)];
            for (name, block) in NAMES.iter().zip(0..rng.u32(2..7)) {
                writeln!(text, "{name} Codes").unwrap();
                for (stat, place) in STATS.iter().zip(0..) {
                    if rng.u8(..12) > 0 {
                        text += &cheat(rng, stat.to_string(), block * stride + place);
                    }
                }
            }
            continue;
        }
        if rng.bool() {
            writeln!(text, "Hold {part} Codes").unwrap();
        }
        let step = rng.u32(..3);
        for item in 0..rng.u32(1..20) {
            text += &cheat(rng, format!("Have Crate {part}.{item}"), item * step);
            if item > 0 && rng.u8(..30) == 0 {
                writeln!(text, "//@needs Have Crate {part}.0").unwrap();
            }
        }
    }
    text
}

fn assert_is_written_whole(game: &CheatList) {
    let mut text = String::new();
    export::text::write(&mut text, game);
    let read = Library::from_file("folded.txt", text.as_bytes()).unwrap().lists;
    assert!(read == [game.clone()], "as text:\n{text}");
    assert!(Blob::open(&ps2cheat_blob::write(&read)).unwrap().list(0).as_ref() == Ok(game));
}

#[test]
fn folding_keeps_every_selection_of_an_invented_list() {
    let mut rows = [0, 0];
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut flat = Library::from_file("list.txt", invented(&mut rng).as_bytes()).unwrap();
        let mut flat = flat.lists.remove(0);
        flat.identity.title = format!("Seed {seed}");
        let folded = check(&flat, &mut rng, 6);
        let needed = |game: &CheatList| {
            let needs = game.cheats().flat_map(|(_, cheat)| &cheat.needs);
            let mut lines: Vec<_> =
                needs.map(|&at| game.entries[at].cheat().unwrap().lines.clone()).collect();
            lines.dedup();
            lines
        };
        assert_eq!(needed(&flat), needed(&folded), "seed {seed}");
        if seed % 10 == 0 {
            assert_is_written_whole(&folded);
        }
        rows[0] += flat.entries.len();
        rows[1] += folded.entries.len();
    }
    assert!(10 * rows[1] < 7 * rows[0], "the lists hardly fold: {rows:?}");
}

#[test]
fn folded_real_lists_lose_most_of_their_rows_and_no_selection() {
    let Some(corpus) = testbed::shared("corpus") else { return };
    let mut rng = Rng::with_seed(1);
    for file in walkdir::WalkDir::new(corpus).into_iter().map(|entry| entry.unwrap().into_path()) {
        let name = file.file_name().unwrap().to_string_lossy();
        if !name.ends_with(".zip") && name != "stock.txt" {
            continue;
        }
        let library = Library::from_file(&name, &std::fs::read(&file).unwrap()).unwrap();
        let mut rows = [0, 0];
        for flat in &library.lists {
            rows[0] += flat.entries.len();
            rows[1] += check(flat, &mut rng, 3).entries.len();
        }
        eprintln!("{name}: {rows:?}");
        let percent = match &*name {
            "stock.txt" => 57,
            "pal-sample.zip" => 60,
            _ => 100,
        };
        assert!(100 * rows[1] <= percent * rows[0], "{name}: {rows:?}");
    }
}
