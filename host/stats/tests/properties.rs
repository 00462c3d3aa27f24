//! Searches and trials on seeded random files, against plain models.

use fastrand::Rng;
use ps2cheat_stat::{
    Bounds, Clue, Encoding, Search, SearchOrigin, SearchedFile, Shown, StatKind, StatReading,
    TargetSource, Trial,
};

fn origin(is_memory: bool) -> SearchOrigin {
    SearchOrigin { is_memory, checksum: Some(7), ..SearchOrigin::new(TargetSource::Pcsx2(1)) }
}

fn file(bytes: &[u8]) -> SearchedFile {
    SearchedFile { name: "save".into(), bytes: bytes.to_vec().into() }
}

/// Writes `value` in random types, and noise that resembles it, into a part of `bytes`.
fn scatter(random: &mut Rng, bytes: &mut [u8], value: f64) {
    let kinds: Vec<_> = StatKind::all().collect();
    let part = random.usize(..=bytes.len())..bytes.len();
    for _ in 0..part.len() / 12 {
        let kind = random.choice(&kinds).unwrap();
        let blur = if kind.encoding() == Encoding::Float { 2.4 * random.f64() - 1.2 } else { 0.0 };
        let piece =
            kind.encode(value + blur).filter(|_| random.bool()).unwrap_or(vec![random.u8(..)]);
        for (to, from) in bytes[random.usize(part.clone())..].iter_mut().zip(piece) {
            *to = from;
        }
    }
}

fn number(random: &mut Rng) -> Shown {
    let numbers =
        ["0", "1", "7", "-1", "-300", "99", "128", "256", "1234", "70000", "12.5", "3000000000"];
    random.choice(numbers).unwrap().parse().unwrap()
}

fn sorted(search: &Search) -> Vec<StatReading> {
    let mut readings: Vec<_> = search.readings().into_iter().map(|(_, reading)| reading).collect();
    readings.sort();
    readings
}

fn reloaded(search: &Search) -> Search {
    let mut saved = Vec::new();
    search.save(&mut saved).unwrap();
    Search::load(&mut &saved[..]).unwrap()
}

#[test]
fn a_saved_search_keeps_exactly_the_places_that_pass_each_test() {
    for seed in 0..250 {
        let mut random = Rng::with_seed(seed);
        let mut old = vec![0; random.usize(..4000)];
        let is_memory = random.bool();
        let first = number(&mut random);
        scatter(&mut random, &mut old, first.value);
        let known = random.bool().then_some(first);
        let mut search = Search::start(origin(is_memory), vec![file(&old)], known, &[]);

        let everywhere = (0..old.len())
            .flat_map(|offset| StatKind::all().map(move |kind| StatReading { offset, kind }));
        let mut model: Vec<_> = everywhere.collect();
        model.retain(|&StatReading { offset, kind }| {
            let aligned =
                (!is_memory || offset % kind.size() == 0) && offset + kind.size() <= old.len();
            // BCD joins a search for an unknown value, in the sizes of the integers.
            let integer = StatKind::new(Encoding::Unsigned, kind.order(), kind.size());
            match (known, kind.encoding()) {
                (Some(shown), _) => Clue::Is(shown).holds(kind, &old, &old, offset),
                (None, Encoding::Ascii) => false,
                (None, Encoding::Bcd) => aligned && integer.is_some(),
                (None, _) => aligned && Clue::Unchanged.holds(kind, &old, &old, offset),
            }
        });
        let mut has_number = known.is_some();
        for _ in 0..3 {
            let shown = model.iter().filter(|reading| has_number || reading.kind.is_binary());
            let mut expected: Vec<_> = shown.copied().collect();
            expected.sort();
            assert!(sorted(&search) == expected, "seed {seed}");

            let mut new = old.clone();
            let next = number(&mut random);
            new.resize((old.len() + random.usize(..20)).saturating_sub(10), 0);
            scatter(&mut random, &mut new, next.value);
            use Clue::*;
            let bounds = Bounds { least: next.value - 2.0, most: next.value + 50.0 };
            let numeric = [Within(bounds), MovedBy(next), ChangedBy(next)];
            let others = [Is(next), Is(next), Changed, Unchanged, Increased, Decreased];
            let test = random.choice([&numeric[..], &others].concat()).unwrap();
            // An amount of zero is `Unchanged`.
            let test =
                if next.value == 0.0 && numeric[1..].contains(&test) { Unchanged } else { test };
            has_number |= test == Is(next) || !is_memory && numeric.contains(&test);
            model.retain(|&StatReading { offset, kind }| {
                let stand_in = StatKind::new(Encoding::Unsigned, kind.order(), kind.size());
                let kind = stand_in.filter(|_| !has_number && !kind.is_binary()).unwrap_or(kind);
                test.holds(kind, &old, &new, offset)
            });
            search =
                reloaded(&search).narrow(Some(test), origin(is_memory), vec![Some(file(&new))]);
            old = new;
        }
    }
}

#[test]
fn a_large_file_gives_the_same_finds_wherever_they_lie() {
    let mut random = Rng::with_seed(4);
    for _ in 0..20 {
        let mut piece = vec![0; 256];
        let shown = number(&mut random);
        scatter(&mut random, &mut piece[16..240], shown.value);
        piece[..16].fill(0xEE);
        piece[240..].fill(0xEE);
        let find = |bytes: &[u8]| {
            sorted(&Search::start(origin(false), vec![file(bytes)], Some(shown), &[]))
        };
        // Work is divided at multiples of large powers of two.
        let starts = Vec::from_iter((1..16).map(|n| (n << 17) - random.usize(..256)));
        let mut large = vec![0xEE; 2 << 20];
        let alone = find(&piece);
        for &start in starts.iter() {
            large[start..][..256].copy_from_slice(&piece);
        }
        let moved =
            |&start| alone.iter().map(move |&r| StatReading { offset: start + r.offset, ..r });
        assert!(find(&large).into_iter().eq(starts.iter().flat_map(moved)), "{shown:?}");
    }
}

#[test]
fn trials_lead_to_the_real_stat_however_the_candidates_overlap() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let mut save = vec![0; 90];
        let shown = number(&mut random);
        scatter(&mut random, &mut save, shown.value);
        let mut search = Search::start(origin(false), vec![file(&save)], Some(shown), &[]);
        let Some((_, real)) = random.choice(search.readings()) else { continue };
        for round in 0.. {
            let candidates = search.candidates().unwrap();
            if candidates.len() == 1 {
                break;
            }
            assert!(round < 12, "seed {seed} makes no progress");
            let mut saved = Vec::new();
            Trial::plan(&search, &candidates, &[Vec::new()], 0..save.len())
                .save(&mut saved)
                .unwrap();
            let trial = Trial::load(&mut &saved[..]).unwrap();
            let mut tried = save.clone();
            let mut put = |offset: usize, bytes: &[u8]| {
                tried[offset..][..bytes.len()].copy_from_slice(bytes);
                tried.clone()
            };
            let during = trial.patches.iter().map(|p| put(p.offset, &p.after)).last().unwrap();
            let after = trial.patches.iter().rev().map(|p| put(p.offset, &p.before)).last();
            assert_eq!(after.unwrap(), save, "seed {seed}");

            let seen = Shown::whole(real.value(&during).unwrap_or(f64::MAX).round());
            let kept = trial.verdict(seen);
            let has_number = |c: &&ps2cheat_stat::StatCandidate| {
                let own = |reading| c.readings.contains(&reading) && kept.contains(&(0, reading));
                trial.marks.iter().any(|mark| mark.is_tried && own(mark.reading))
            };
            assert!(candidates.iter().filter(has_number).count() <= 1, "seed {seed}");
            search.retain(&kept);
        }
        assert!(sorted(&search).contains(&real), "seed {seed} lost {real:?}");
    }
}

#[test]
fn a_damaged_search_is_refused_or_harmless() {
    let mut random = Rng::with_seed(3);
    let mut save = vec![0; 300];
    scatter(&mut random, &mut save, 7.0);
    let mut saved = Vec::new();
    let search = Search::start(origin(false), vec![file(&save)], Some(Shown::whole(7)), &[]);
    search.save(&mut saved).unwrap();
    for at in 0..saved.len() {
        assert!(Search::load(&mut &saved[..at]).is_err());
        let mut damaged = saved.clone();
        damaged[at] ^= 1 << random.u8(..8);
        if let Ok(search) = Search::load(&mut &damaged[..]) {
            let later = vec![Some(file(&save))];
            let _ = search.narrow(Some(Clue::Unchanged), origin(false), later).candidates();
        }
    }
}
