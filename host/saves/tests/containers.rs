//! Saves in every container, whole and with seeded damage.

use fastrand::Rng;
use ps2cheat_saves::card::{CardFormat, CardRefusal, CardSize};
use ps2cheat_saves::{
    Container, Damage, EntryDetails, ForeignFile, GameSave, GameSaveFile, LARGEST_SAVE, SaveFormat,
    Stamp, card, folder_card, recognise,
};
use std::collections::BTreeMap;

const FORMATS: [SaveFormat; 5] = [
    SaveFormat::Psu,
    SaveFormat::Max,
    SaveFormat::CodeBreaker,
    SaveFormat::SharkPort,
    SaveFormat::Psv,
];

fn random_save(random: &mut Rng, largest: usize) -> GameSave {
    let details = |name: String| EntryDetails {
        name: name.into(),
        mode: 0,
        created: Stamp::default(),
        modified: Stamp::default(),
    };
    let mut files = Vec::new();
    for index in 0..random.usize(1..5) {
        let alphabet = random.u8(1..);
        let contents = (0..random.usize(..largest)).map(|_| random.u8(..alphabet)).collect();
        let name = if index == 0 { "icon.sys".into() } else { format!("file:{index}") };
        files.push(GameSaveFile { details: details(name), contents });
    }
    GameSave { folder: details(format!("GAME{}", random.u8(..6))), files }
        .complete(Stamp::at(1 << 30))
        .unwrap()
}

fn saves(image: &[u8]) -> Vec<GameSave> {
    let found = recognise(image).unwrap().saves(image).unwrap();
    found
        .into_iter()
        .map(|found| found.save.unwrap().complete(Stamp::at(1 << 30)).unwrap())
        .collect()
}

/// A formatted card of 1 MB without ECC, so that damage reaches the reader.
fn empty_card() -> Vec<u8> {
    card::blank(CardSize::ALL[0], CardFormat::PagesOnly, Stamp::at(0))
}

#[test]
fn a_save_comes_back_from_every_container() {
    let mut random = Rng::with_seed(1);
    let mut card = empty_card();
    for round in 0..40 {
        let save = random_save(&mut random, if round % 8 == 0 { 90_000 } else { 3000 });
        for format in FORMATS {
            let image = format.write(&save);
            assert!(
                saves(&image) == [save.clone()] && Container::Save(format).is_sealed(&image),
                "{format}"
            );
        }
        let (name, stored) = folder_card::write(&save).unwrap();
        assert!(folder_card::read(&name, &stored).unwrap() == save);

        let mut expected = saves(&card);
        match expected.iter_mut().find(|old| old.folder.name == save.folder.name) {
            Some(old) => *old = save.clone(),
            None => expected.push(save.clone()),
        }
        card = card::add(&card, &[save], true).unwrap();
        assert!(saves(&card) == expected);
        let used = expected.iter().map(GameSave::kilobytes).sum::<usize>()
            + (expected.len() + 2).div_ceil(2);
        assert_eq!(card::free_kilobytes(&card), Ok(995 - used));
    }
}

/// Whatever can be read of `image` can be edited, and written in every format.
fn use_in_every_way(image: &[u8], other: &GameSave) {
    let Some(container) = recognise(image) else { return };
    container.is_sealed(image);
    for (index, member) in
        container.unpack(image).unwrap_or_default().into_iter().enumerate().take(2)
    {
        if let Ok(contents) = member.contents {
            container.repack(image, index, &contents).unwrap();
        }
    }
    let found = container.saves(image).unwrap_or_default().into_iter();
    for save in found.filter_map(|found| found.save.ok()?.complete(Stamp::at(0)).ok()) {
        for format in FORMATS {
            assert_eq!(saves(&format.write(&save))[0].files.len(), save.files.len());
        }
    }
    if let Ok(card) = card::add(image, std::slice::from_ref(other), true) {
        assert!(Container::Card.unpack(&card).is_ok());
    }
}

#[test]
fn a_damaged_container_is_refused_or_harmless() {
    let mut random = Rng::with_seed(2);
    let save = random_save(&mut random, 600);
    let mut images = FORMATS.map(|format| format.write(&save)).to_vec();
    // Without its CRC, a `.max` is unpacked whatever is in it.
    images[1][12..16].fill(0);
    for whole in images {
        for _ in 0..600 {
            let mut image = whole.clone();
            for _ in 0..random.usize(1..4) {
                let reach = random.choice([128, 512, image.len()]).unwrap().min(image.len());
                let any = random.u8(..);
                image[random.usize(..reach)] = random.choice([0, 1, 0x7F, 0xFF, any]).unwrap();
            }
            if random.u8(..4) == 0 {
                image.truncate(random.usize(..image.len()));
            }
            use_in_every_way(&image, &save);
        }
    }
    let whole = card::add(&empty_card(), std::slice::from_ref(&save), false).unwrap();
    for _ in 0..600 {
        let mut image = whole.clone();
        for _ in 0..random.usize(1..6) {
            let page = if random.bool() {
                random.choice([0, 16, 18]).unwrap()
            } else {
                random.usize(26..42)
            };
            image[512 * page + random.usize(..0x58)] =
                random.choice([0, 1, 2, 0x80, 0xFF]).unwrap();
        }
        use_in_every_way(&image, &save);
    }
}

#[test]
fn a_card_holds_what_has_been_added_and_not_deleted_and_loses_no_room() {
    let mut random = Rng::with_seed(3);
    for format in [CardFormat::WithEcc, CardFormat::PagesOnly] {
        let mut image = card::blank(CardSize::ALL[0], format, Stamp::at(0));
        assert_eq!(card::free_kilobytes(&image), Ok(994));
        let mut expected = BTreeMap::new();
        let mut refusals = 0;
        for _ in 0..60 {
            let batch = (0..random.usize(1..5)).map(|_| random_save(&mut random, 150_000));
            let batch: BTreeMap<_, _> =
                batch.map(|save| (save.folder.shown_name(), save)).collect();
            match card::add(&image, &batch.values().cloned().collect::<Vec<_>>(), true) {
                Ok(fuller) => {
                    image = fuller;
                    expected.extend(batch);
                }
                Err(refusal) => {
                    assert!(matches!(refusal, CardRefusal::Full { needed, free } if needed > free));
                    refusals += 1;
                }
            }
            let doomed: Vec<_> = expected.keys().filter(|_| random.u8(..3) == 0).cloned().collect();
            image = card::delete(&image, &doomed).unwrap();
            expected.retain(|name, _| !doomed.contains(name));
            let mut found = saves(&image);
            found.sort_by_key(|save| save.folder.shown_name());
            assert!(found.iter().eq(expected.values()));
        }
        assert!((1..50).contains(&refusals), "{refusals}");
        image = card::delete(&image, &expected.into_keys().collect::<Vec<_>>()).unwrap();
        // The root has grown to hold six saves.
        assert_eq!(card::free_kilobytes(&image), Ok(991));
    }
}

#[test]
fn a_max_is_read_whole_from_wherever_its_writer_counted_the_packed_size() {
    let mut random = Rng::with_seed(4);
    for round in 0..60 {
        let save = random_save(&mut random, 300);
        let mut image = SaveFormat::Max.write(&save);
        let packed = image.len() as u32 - [0x58, 0x5C][round % 2];
        image[0x50..0x54].copy_from_slice(&packed.to_le_bytes());
        image[12..16].fill(0);
        if round % 3 > 0 {
            let crc = crc32fast::hash(&image);
            image[12..16].copy_from_slice(&crc.to_le_bytes());
        }
        image.extend((0..random.usize(..3) * 7).map(|_| random.u8(..)));
        assert!(saves(&image) == [save], "round {round}");
    }
}

#[test]
fn the_largest_save_that_can_be_written_can_be_read() {
    let mut save = random_save(&mut Rng::with_seed(5), 10);
    save.files.truncate(1);
    save.files[0].contents = vec![0; LARGEST_SAVE - 2048];
    let mut save = save.complete(Stamp::at(0)).unwrap();
    for format in [SaveFormat::Max, SaveFormat::CodeBreaker] {
        assert!(saves(&format.write(&save)) == [save.clone()], "{format}");
    }
    save.files[0].contents.push(0);
    assert_eq!(save.complete(Stamp::at(0)).err(), Some(Damage::TooLarge));
}

#[test]
fn a_card_that_has_lost_its_first_page_is_not_taken_for_a_blank_one_or_for_a_save() {
    for size in [CardSize::ALL[0], CardSize::USUAL] {
        for format in [CardFormat::WithEcc, CardFormat::PagesOnly] {
            for (length, byte) in [(4, b'X'), (528, 0), (528, 0xFF)] {
                let mut image = card::blank(size, format, Stamp::at(0));
                image[..length].fill(byte);
                assert_eq!(recognise(&image), None);
                assert_eq!(ForeignFile::of(&image), Some(ForeignFile::DamagedCard));
            }
        }
    }
}

#[test]
fn a_folder_of_many_files_keeps_their_order() {
    let mut save = random_save(&mut Rng::with_seed(6), 10);
    let model = save.files[0].clone();
    let names = (0..20_000).rev().map(|number: u32| number.to_string()).chain(["order".into()]);
    let named = |name: String| GameSaveFile {
        details: EntryDetails { name: name.into(), ..model.details.clone() },
        contents: Vec::new(),
    };
    save.files = names.map(named).collect();
    let (name, mut stored) = folder_card::write(&save).unwrap();
    stored.sort_by_key(|file| file.path.clone());
    assert!(folder_card::read(&name, &stored).unwrap() == save);
}
