//! Whatever is written is read back, and damage is noticed.

use fastrand::Rng;
use ps2cheat_blob::*;
use ps2cheat_engine::{Hook, Line, Placement, Reference, Word};
use ps2cheat_list::*;

fn several<T>(rng: &mut Rng, most: usize, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    (0..rng.usize(..=most)).map(|_| make(rng)).collect()
}

fn text(rng: &mut Rng) -> String {
    several(rng, 12, |rng| rng.choice("aZ 09é{\"/\n\0日".chars().collect::<Vec<_>>()).unwrap())
        .into_iter()
        .collect()
}

fn parameter(rng: &mut Rng) -> Parameter {
    let entry = |rng: &mut Rng| MapEntry { value: rng.u32(..), label: text(rng) };
    let range = NumberRange {
        kind: if rng.bool() {
            NumberKind::Integer
        } else {
            NumberKind::Float { decimals: rng.u8(..9) }
        },
        first: rng.i32(..).into(),
        step: rng.i64(1..1000),
        last: Pick(rng.u32(10..)),
        default: rng.bool().then(|| Pick(rng.u32(..10))),
    };
    let map = [vec![entry(rng)], several(rng, 5, entry)].concat();
    if rng.bool() {
        return Parameter::new(text(rng), Values::Range(range));
    }
    let columns = several(rng, 2, |rng| map.iter().map(|_| rng.u32(..)).collect());
    Parameter { name: text(rng), values: Values::Map(map), columns }
}

fn cheat(rng: &mut Rng, parameters: usize) -> Cheat {
    let lines = several(rng, 5, |rng| Line::new(rng.u32(..), rng.u32(..)));
    let placements = [
        Placement::LowBytes,
        Placement::Field { shift: 8, bits: 16 },
        Placement::Record { origin: 1, stride: 12 },
    ];
    let references = (0..lines.len().min(parameters)).map(|line| Reference {
        line,
        word: if rng.bool() { Word::First } else { Word::Second },
        parameter: rng.usize(..parameters),
        column: rng.u8(..3),
        placement: placements[rng.usize(..3)],
    });
    Cheat {
        references: references.collect(),
        unread: several(rng, 1, |rng| Unread {
            position: rng.usize(..=lines.len()),
            text: text(rng),
        }),
        needs: Vec::new(),
        fault: rng.bool().then(|| text(rng)),
        enables: rng.bool(),
        origin: [Origin::Titled, Origin::Untitled, Origin::SwitchedOff][rng.usize(..3)],
        pcsx2_lines: text(rng),
        lines,
    }
}

fn list(rng: &mut Rng) -> CheatList {
    let parameters = several(rng, 3, parameter);
    let mut entries = several(rng, 20, |rng| Entry {
        title: text(rng),
        depth: rng.u8(..3),
        note: text(rng),
        author: text(rng),
        found_in: ps2cheat_list::FoundIn::from_bits(rng.u32(1..16)).unwrap_or_default(),
        item: match rng.u8(..4) {
            0 => Item::Group(Group { exclusive: rng.bool(), together: rng.bool() }),
            _ => Item::Cheat(cheat(rng, parameters.len())),
        },
    });
    let cheats: Vec<_> = (0..entries.len()).filter(|&at| entries[at].cheat().is_some()).collect();
    for entry in &mut entries {
        if let Item::Cheat(cheat) = &mut entry.item {
            cheat.needs = several(rng, 2, |rng| cheats[rng.usize(..cheats.len())]);
        }
    }
    let hook = |rng: &mut Rng| Hook::Checked {
        address: rng.u32(0x4_0000..0x80_0000) * 4,
        word: rng.u32(..),
    };
    let identity = Identity {
        title: text(rng),
        serial: Serial::parse("SLUS_200.62").filter(|_| rng.bool()),
        checksum: rng.bool().then(|| rng.u32(..)),
        hooks: several(rng, 2, hook),
    };
    CheatList { identity, parameters, entries }
}

fn read_all(bytes: &[u8]) -> Result<Vec<CheatList>, BlobError> {
    let blob = Blob::open(bytes)?;
    (0..blob.list_count()).map(|number| blob.list(number)).collect()
}

#[test]
fn games_come_back_unchanged_in_order_of_title() {
    for seed in 0..200 {
        let mut lists = several(&mut Rng::with_seed(seed), 6, list);
        let bytes = write(&lists);
        lists.sort_by_key(|list| String::from_iter(list.identity.title.chars().map(plain_letter)));
        assert_eq!(read_all(&bytes), Ok(lists), "seed {seed}");
    }
}

#[test]
fn packed_games_open_unchanged_and_give_the_same_blob() {
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let mut lists = several(&mut rng, 6, list);
        for entry in lists.iter_mut().flat_map(|list| &mut list.entries).filter(|_| rng.bool()) {
            let item = match entry.cheat() {
                Some(cheat) => {
                    Item::Cheat(Cheat { lines: cheat.lines.clone(), ..Cheat::default() })
                }
                None => Item::Group(Group::default()),
            };
            *entry = Entry::new(entry.title.clone(), entry.depth, item);
        }
        let packed: Vec<_> = lists.iter().cloned().map(Stored::pack).collect();
        assert!(write(&packed) == write(&lists), "seed {seed}");
        assert_eq!(Vec::from_iter(packed.into_iter().map(CheatList::from)), lists, "seed {seed}");
    }
}

#[test]
fn any_flipped_bit_or_lost_tail_is_an_error() {
    let mut rng = Rng::with_seed(1);
    let bytes = write(&[list(&mut rng), list(&mut rng)]);
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << rng.u8(..8);
        assert!(read_all(&damaged).is_err(), "byte {place}");
        assert!(read_all(&bytes[..place]).is_err(), "cut at {place}");
    }
}

#[test]
fn a_later_version_is_named() {
    let mut bytes = write::<CheatList>(&[]);
    bytes[8] = 4;
    assert_eq!(read_all(&bytes), Err(BlobError::UnknownVersion(4)));
}
