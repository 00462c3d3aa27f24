//! Saves in every container, whole and with seeded damage.

use fastrand::Rng;
use ps2cheat_saves::{
    Container, EntryDetails, GameSave, GameSaveFile, SaveFormat, Stamp, card, folder_card,
    recognise,
};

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
    let mut image = vec![0; 1024 << 10];
    let mut put = |offset: usize, word: usize| {
        image[offset..][..4].copy_from_slice(&(word as u32).to_le_bytes())
    };
    // Two pages a cluster, 1,024 clusters, data from cluster 8, and the tables in clusters 1 to 5.
    for (offset, word) in [(0x28, 0x2_0200), (0x30, 1024), (0x34, 8), (0x38, 1000), (0x50, 1)] {
        put(offset, word);
    }
    for table in 0..4 {
        put(1024 + 4 * table, 2 + table);
    }
    put(2 << 10, 0xFFFF_FFFF);
    put(8 << 10, 0x8427);
    put((8 << 10) + 4, 2);
    image[..28].copy_from_slice(b"Sony PS2 Memory Card Format ");
    image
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
        card = card::add(&card, &save, true).unwrap();
        assert!(saves(&card) == expected);
        let used = expected.iter().map(GameSave::kilobytes).sum::<usize>()
            + (expected.len() + 2).div_ceil(2);
        assert_eq!(card::free_kilobytes(&card), Ok(1000 - used));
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
    if let Ok(card) = card::add(image, other, true) {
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
    let whole = card::add(&empty_card(), &save, false).unwrap();
    for _ in 0..600 {
        let mut image = whole.clone();
        for _ in 0..random.usize(1..6) {
            let page = if random.bool() {
                random.choice([0, 2, 4]).unwrap()
            } else {
                random.usize(16..32)
            };
            image[512 * page + random.usize(..0x58)] =
                random.choice([0, 1, 2, 0x80, 0xFF]).unwrap();
        }
        use_in_every_way(&image, &save);
    }
}
