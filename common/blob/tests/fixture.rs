//! A blob of any earlier format must open whole in every later release. Never rewrite the files.

use ps2cheat_blob::*;
use ps2cheat_engine::{Hook, Line, Placement, Reference, Word};
use ps2cheat_list::*;

const FIXTURE: &[u8] = include_bytes!("format-1.blob");
const WORDS: [&str; 9] =
    ["Max", "Rope", "Flare", "Crème", "Pilot's", "(Hard)", "007", "{L1}+{R1}", "Tug-Boat"];

/// Repeatable noise that depends on no library.
fn noise(seed: u32) -> u32 {
    let mixed = seed.wrapping_mul(0x85EB_CA6B);
    (mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE35) >> 4
}

fn entry(list: u32, n: u32) -> Entry {
    let odd = if n.is_multiple_of(37) { noise(list << 16 | n) } else { 0 };
    let word = WORDS[((n + odd) % 9) as usize];
    if n.is_multiple_of(50) {
        let group = Item::Group(Group { exclusive: n == 100, together: false });
        return Entry::new(format!("{word} Codes G{list}"), u8::from(n == 100), group);
    }
    let head = Line::new(
        (odd % 16) << 28 | (0x20_0000 + 4 * n + odd % 0x8_0000),
        odd >> (odd % 29) | 0x63,
    );
    let mut cheat = Cheat { lines: vec![head; 1 + (odd % 3) as usize], ..Cheat::default() };
    let placements = [
        Placement::LowBytes,
        Placement::Field { shift: 8, bits: 16 },
        Placement::Record { origin: 1, stride: 28 },
    ];
    if let Some(&placement) = placements.get(n as usize - 1) {
        let word = if n == 3 { Word::First } else { Word::Second };
        cheat.references.push(Reference {
            line: 0,
            word,
            parameter: n as usize % 2,
            column: 0,
            placement,
        });
    }
    if n == 4 {
        cheat.unread.push(Unread { position: 1, text: "2010000 00000001".into() });
        cheat.fault = Some("a line is broken".into());
    }
    cheat.enables = n == 5;
    let [note, author] = ["Save first.", "Zoë"].map(|text| if n == 6 { text } else { "" }.into());
    Entry { note, author, ..Entry::new(format!("Slot {} {word}", n / 9), 1, Item::Cheat(cheat)) }
}

/// Enough games for several blocks, and so for a dictionary.
fn lists() -> Vec<CheatList> {
    let map =
        WORDS.iter().zip(0x82..).map(|(&label, value)| MapEntry { value, label: label.into() });
    let kind = NumberKind::Float { decimals: 1 };
    let range = NumberRange { kind, first: -50, step: 5, last: Pick(40), default: Some(Pick(10)) };
    let parameters = vec![
        Parameter::new("Car", Values::Map(map.collect())),
        Parameter::new("Gravity", Values::Range(range)),
    ];
    let list = |(list, entries): (u32, u32)| CheatList {
        identity: Identity {
            title: format!("Game {list}"),
            serial: Serial::parse("SLUS-20062").filter(|_| list % 2 == 0),
            checksum: (list % 3 == 0).then(|| noise(list)),
            hooks: vec![
                Hook::Checked { address: 0x10_0100, word: 0x0C04_0000 + list },
                Hook::Unchecked { address: 0x10_0008, mode: 0x10_0103 },
            ],
        },
        parameters: if entries == 0 { Vec::new() } else { parameters.clone() },
        entries: (0..entries).map(|n| entry(list, n)).collect(),
    };
    (0..).zip([2500, 0, 120, 2500, 2500, 7]).map(list).collect()
}

#[test]
fn format_1_still_opens() {
    let blob = Blob::open(FIXTURE).unwrap();
    let lists = lists();
    assert!(blob.lists().eq(lists.iter().cloned().map(Ok)));
    for (number, list) in lists.into_iter().enumerate() {
        assert!(blob.list(number) == Ok(list), "game {number}");
    }
}

/// A game with all that format 2 added.
fn later_game() -> CheatList {
    let mut list = lists().swap_remove(2);
    if let Values::Range(range) = &mut list.parameters[1].values {
        range.default = None;
    }
    list.entries[0].item = Item::Group(Group { exclusive: false, together: true });
    for (entry, origin) in list.entries[7..].iter_mut().zip([Origin::Untitled, Origin::SwitchedOff])
    {
        if let Item::Cheat(cheat) = &mut entry.item {
            cheat.origin = origin;
            cheat.pcsx2_lines = "gsaspectratio=16:9\n".into();
            cheat.needs = vec![20, 6];
        }
    }
    list.parameters[0].columns = vec![(0..9).map(noise).collect()];
    if let Item::Cheat(cheat) = &mut list.entries[2].item {
        cheat.references[0].column = 1;
    }
    list
}

#[test]
fn format_3_still_opens() {
    let mut list = later_game();
    list.entries[0].found_in = FoundIn::OPL.and(FoundIn::PNACH);
    let blob = Blob::open(include_bytes!("format-3.blob")).unwrap();
    assert!(blob.list(0) == Ok(list));
}

#[test]
fn format_2_still_opens() {
    let blob = Blob::open(include_bytes!("format-2.blob")).unwrap();
    assert!(blob.list(0) == Ok(later_game()));
}
