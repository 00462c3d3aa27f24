//! A selection runs whole or is refused.

use crate::cheat;
use crate::ram::SparseRam;
use ps2cheat_engine::{Line, PlanError, Selected, plan};

/// `count` cheats of one store each, `stride` bytes apart.
fn stores(count: u32, stride: u32) -> Vec<Selected> {
    let line = |n: u32| Line::new((n % 3) << 28 | (0x20_0000 + n * stride), 1 + n % 255);
    (0..count).map(|n| vec![line(n)].into()).collect()
}

#[test]
fn ten_thousand_lines_fit_even_if_each_misses_the_cache() {
    let mut plan = plan(&stores(10_000, 2048)).unwrap();
    let mut ram = SparseRam::default();
    ram.pass(&mut plan);
    assert_eq!(ram, SparseRam::with((0..10_000).map(|n| (0x20_0000 + n * 2048, 1 + n % 255))));
}

#[test]
fn so_do_ten_thousand_lines_of_any_one_type() {
    for code in [
        "30000001 AAAAAAAA",
        "4AAAAAAA 00020001 / 00000001 00000001",
        "5AAAAAAA 00000004 / 00100000 00000000",
        "6AAAAAAA 00000001 / 00020001 00000010",
        "7AAAAAAA 00000001",
        "AAAAAAAA 00000001",
        "DAAAAAAA 00000001 / 2AAAAAAA 00000002",
    ] {
        let count = 10_000 / code.split('/').count() as u32;
        let at = |n: u32| format!("{:07X}", 0x20_0000 + 8 * n);
        let fill = |n| {
            code.replace(" AAAAAAAA", &format!(" 0{}", at(n))).replace("AAAAAAA ", &(at(n) + " "))
        };
        let cheats: Vec<_> = (0..count).map(|n| cheat(&fill(n))).collect();
        assert_eq!(plan(&cheats).err(), None, "{code}");
    }
}

#[test]
fn too_many_lines_are_refused_with_the_reason() {
    let error = plan(&stores(30_000, 4)).unwrap_err();
    assert!(matches!(error, PlanError::TooLarge(_)));
    assert!(error.to_string().contains("% of the engine's memory"));
}

#[test]
fn a_pass_is_charged_for_each_cache_line_that_it_touches() {
    let series = |stride: u32| plan(&[cheat(&format!("40100000 6000{stride:04X} / 1 0"))]);
    assert!(series(1).is_ok());
    assert!(matches!(series(16), Err(PlanError::TooSlow(_))));
    let copy = plan(&[cheat("50100000 00E00000 / 01000000 00000000")]);
    assert!(copy.unwrap_err().to_string().contains("a quarter of each frame"));
}
