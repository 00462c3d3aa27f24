//! The menu's rows, for random collections.

use fastrand::Rng;
use ps2cheat_blob::Blob;
use ps2cheat_compiler::Library;
use ps2cheat_list::{CheatList, remove_repeats};
use std::collections::BTreeSet;
use std::fmt::Write;

/// Lists that share titles, serials, checksums, master codes and cheats in every way.
fn collection(rng: &mut Rng) -> Library {
    let mut text = String::new();
    for _ in 0..rng.usize(1..14) {
        let title = rng.choice(["Quay", "Quay 2", "The Quay PAL", "Quay: Tides", "Anchor (USA)"]);
        let serial =
            rng.choice(["", "", " /ID SLES_500.01", " /ID SLES_500.02", " /ID SLUS_200.01"]);
        writeln!(text, "\"{}{}\"", title.unwrap(), serial.unwrap()).unwrap();
        if rng.u8(..3) == 0 {
            writeln!(text, "//ELF CRC 1111111{}", rng.u8(..3)).unwrap();
        }
        if rng.bool() {
            writeln!(text, "Master\n90100100 0C04000{}", rng.u8(..3)).unwrap();
        }
        for cheat in (0..6).filter(|_| rng.u8(..3) == 0) {
            writeln!(text, "Cheat {cheat}\n203000{cheat}0 00000001").unwrap();
        }
    }
    text += "\"Last\"\nCheat\n20300000 00000001\n";
    Library::from_file("list.txt", text.as_bytes()).unwrap()
}

fn lines_of(lists: &[CheatList]) -> BTreeSet<u32> {
    lists.iter().flat_map(CheatList::cheats).map(|(_, cheat)| cheat.lines[0].first).collect()
}

#[test]
fn every_cheat_is_in_a_row_and_each_row_counts_what_it_opens_with() {
    for seed in 0..300 {
        let bytes = collection(&mut Rng::with_seed(seed)).blob();
        let blob = Blob::open(&bytes).unwrap();
        let lists: Vec<_> = blob.lists().map(Result::unwrap).collect();
        let mut reached = BTreeSet::new();
        for release in blob.releases() {
            let named = &lists[release.list].identity;
            let is_own = |&number: &usize| {
                let own = &lists[number].identity;
                let is_revision =
                    own.checksum.zip(named.checksum).is_none_or(|(own, its)| own == its);
                number == release.list
                    || own.serial.is_some() && own.serial == named.serial && is_revision
            };
            let attributed = release.attributed.iter().map(|found| found.list);
            let numbers = Vec::from_iter((0..lists.len()).filter(is_own).chain(attributed));
            let mut opened = Vec::from_iter(numbers.iter().map(|&number| lists[number].clone()));
            reached.extend(numbers);

            let before = lines_of(&opened);
            remove_repeats(&mut Vec::from_iter(&mut opened), 0);
            assert_eq!(lines_of(&opened), before, "seed {seed}");
            assert!(release.cheats > 0, "seed {seed}");
            assert_eq!(
                opened.iter().flat_map(CheatList::cheats).count(),
                release.cheats,
                "seed {seed}"
            );
        }
        for (number, list) in lists.iter().enumerate() {
            assert!(list.cheats().next().is_none() || reached.contains(&number), "seed {seed}");
        }
    }
}
