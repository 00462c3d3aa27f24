//! `list --search`, names that are nearly right, and several games.

use crate::Folder;

const LISTS: &str = "\
\"Grand Harbour Run: Old Quay /ID SLUS_200.01\"\n//ELF CRC 11111111\n\
[Spawn_A_Car]\n82=Van\n84=Stinger GT\n85=Rhino (Tank)\n86=Van 2\n\n\
Vehicles\nSpawn a Car\n20275FB4 2404$Spawn_A_Car\n\
P1 Hold R1 to Fly\n20300000 00000001\nP1 Hold R2 to Fly\n20300000 00000002\nSlot 10 Full\n20300004 00000001\n\
\"Grand Harbour Run: Old Quay (Demo)\"\nLives\n20300000 00000009\n\
\"Grand Harbour Run II /ID SLES_500.02\"\n//ELF CRC 22222222\nRhino Ride\n20300000 00000002\n\
\"Astral Courier\"\nInfinite Fuel\n20300000 00000064\n";

fn expand(folder: &Folder, arguments: &[&str]) -> crate::Outcome {
    folder.run(&[&["expand", "list.txt"], arguments].concat())
}

#[test]
fn a_search_finds_games_cheats_and_labels() {
    let folder = Folder::with_list(LISTS);
    let search = |words| folder.out(&["list", "list.txt", "--search", words]);
    assert_eq!(search("courier"), "@3     Astral Courier (1 cheat)\n");
    assert!(search("sles50002").contains("Run II"));
    assert_eq!(
        search("RHINO"),
        "@1     Grand Harbour Run: Old Quay [SLUS-20001_11111111] (5 cheats, 1 of them unproven)\n  @2     Vehicles/Spawn a Car\n           \
         Spawn_A_Car=Rhino (Tank)\n@2     Grand Harbour Run II [SLES-50002_22222222] (1 cheat)\n  @1     Rhino Ride\n"
    );
    assert!(!search("rhino quay").contains("Ride"));
    let json = folder.ok("list list.txt --search van --game @1 --json");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json[0]["cheats"][0]["values"][1]["label"], "Van 2");
    folder.fails("list list.txt --search submarine", "no game, cheat or label");
    assert_eq!(folder.run(&["list", "list.txt", "--search", "?!"]).code, 2);
}

#[test]
fn a_unique_near_name_is_taken_and_said() {
    let folder = Folder::with_list(LISTS);
    let outcome = expand(
        &folder,
        &["--game", "ghr old quay", "--cheat", "car a spawn", "--pick", "Car=Rhino"],
    );
    assert_eq!(outcome.out, "20275FB4 24040085\n", "{}", outcome.err);
    for said in [
        "mean Grand Harbour Run: Old Quay [",
        "mean Vehicles/Spawn a Car",
        "mean 85 = Rhino (Tank)",
    ] {
        assert!(outcome.err.contains(said), "{}", outcome.err);
    }
    let lines = |game, cheat| expand(&folder, &["--game", game, "--cheat", cheat]).out;
    assert_eq!(lines("grand harbour run 2 pal", "ride rhino"), "20300000 00000002\n");
    assert_eq!(lines("old quay demo", "lives"), "20300000 00000009\n");
    assert_eq!(lines("@1", "p1 hold r1 to fly"), "20300000 00000001\n");
    assert_eq!(lines("@1", "stinger gt"), "20275FB4 24040084\n");
    assert_eq!(expand(&folder, &["--game", "Astral Courier", "--cheat", "Infinite Fuel"]).err, "");
}

#[test]
fn a_sequel_another_region_or_another_number_is_only_suggested() {
    let folder = Folder::with_list(LISTS);
    for (game, cheat, nearest) in [
        ("Astral Courier 2", "Infinite Fuel", "Astral Courier"),
        ("Grand Harbour Run 2 (USA)", "Rhino Ride", "Run II"),
        ("SLES-50003", "Rhino Ride", "Run II"),
        ("@1", "Slot 1 Full", "Slot 10 Full"),
        ("@1", "Spwan a Cra", "Spawn a Car"),
        ("@1", "hold fly", "to Fly"),
    ] {
        let outcome = expand(&folder, &["--game", game, "--cheat", cheat]);
        let first = outcome.err.lines().nth(1).unwrap_or_default();
        assert!(outcome.code == 1 && first.contains(nearest), "{}", outcome.err);
    }
}

#[test]
fn several_games_are_named_at_once() {
    let folder = Folder::with_list(LISTS);
    folder.ok("compile list.txt --game astral --game SLES-50002 --game @3 -o two.blob");
    assert_eq!(folder.ok("list two.blob").lines().count(), 2);
    assert!(folder.ok("check list.txt --game @1 --game @2").starts_with("2 games, 6 cheats"));
    let both = folder.ok("list list.txt --game @2 --game @3");
    assert!(both.contains("Rhino Ride") && both.contains("Infinite Fuel"));
    folder.ok("convert list.txt --game @1 --game @2 --to pnach -o out");
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 2);
    folder.fails("expand list.txt --game @1 --game @2 --cheat Lives", "several games");
}
