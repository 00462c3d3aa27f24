//! Folders, ZIPs and binary lists, merging, and the limits.

use crate::Folder;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::{Value, json};
use std::fs;
use std::io::Write;

const CHEAT: &str = "Money\n20100000 00000001\n";

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (name, contents) in members {
        let (mut entry, config) = archive.new_file(*name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(contents).unwrap();
        let descriptor = writer.finish().unwrap().1;
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// Each game's title, serial, checksum and number of cheats.
fn games(folder: &Folder, arguments: &str) -> Vec<String> {
    let games: Vec<Value> =
        serde_json::from_str(&folder.ok(&format!("list --json {arguments}"))).unwrap();
    let fields = |game: &Value| {
        ["title", "serial", "checksum", "cheat_count"].map(|key| game[key].to_string())
    };
    games.iter().map(|game| fields(game).join(" ").replace('"', "").replace(" null", "")).collect()
}

#[test]
fn formats_are_told_by_content_in_folders_and_zips() {
    let line = [0, 0, 0x10, 0x20, 1, 0, 0, 0];
    let cdb =
        [b"CDB\0\x02\0\x01\0\0\0\0\0\0\0\0\0\x04Old\0\x01\0\x01\0\x1D\0\0\0\x02M\0\x01", &line[..]]
            .concat();
    let card = [b"Card\0\x01\0M\0\0\x01\0", &line[..], b"\xFF\xFF"].concat();
    let folder = Folder::with_list("");
    folder.write("in/a.txt", compress_to_vec_zlib(&cdb, 6));
    folder
        .write("in/b/cheats", [&b"CFU\0\0\0\x01\0"[..], &compress_to_vec_zlib(&card, 6)].concat());
    let inner = zip(&[("CHT/slus_200.62.cht", CHEAT.as_bytes())]);
    let members: [(_, &[u8]); 4] = [
        ("README", b"\"Not a game\"\n"),
        ("__MACOSX/._x.cht", CHEAT.as_bytes()),
        ("inner.bin", &inner),
        ("7EA439F5.cht", b"gametitle=Patched\npatch=1,EE,100000,word,1\n"),
    ];
    folder.write("in/c.dat", zip(&members));
    folder.write("in/cover.png", b"\x89PNG\0\0\0\x0DIHDR");
    let expected = ["Old 1", "Card 1", "slus_200.62 SLUS-20062 1", "Patched 7EA439F5 1"];
    assert_eq!(games(&folder, "in"), expected);
    assert!(folder.run(&["check", "in"]).err.contains("cover.png: warning: skipped"));
    folder.fails("check in/cover.png", "not a cheat list");

    // The last result is not an input, and an input is not a place for results.
    let compile =
        || (folder.ok("compile in -o in/all.blob"), fs::read(folder.path("in/all.blob")).unwrap());
    assert_eq!(compile(), compile());
    folder.fails("convert in --to text -o in/a.txt", "also an input");
}

#[test]
fn lists_merge_on_serial_and_checksum_or_by_link_and_never_on_a_hook() {
    let list = |title: &str, checksum: &str| {
        format!(
            "\"{title}\"\n//ELF CRC {checksum}\nM\n90100100 0C040000\nOwn\n20300000 {:08X}\n",
            title.len()
        )
    };
    let lists = [
        list("A /ID SLUS_200.62", "11111111"),
        list("A again @ SLUS-20062", "11111111"),
        list("Revised /ID SLUS_200.62", "22222222"),
        list("Europe /ID SLES_500.00", "11111111"),
        list("Plain", ""),
    ];
    let folder = Folder::with_list(lists.concat());
    let apart = [
        "A SLUS-20062 11111111 2",
        "Revised SLUS-20062 22222222 1",
        "Europe SLES-50000 11111111 1",
        "Plain 1",
    ];
    assert_eq!(games(&folder, "list.txt"), apart);
    assert_eq!(games(&folder, "list.txt --link plain=Europe")[2], "Europe SLES-50000 11111111 2");
    assert_eq!(games(&folder, "list.txt --link Plain=SCUS_971.11")[3], "Plain SCUS-97111 1");
    let revisions = folder.ok("list list.txt --link Plain=SLUS-20062 --game SLUS-20062");
    assert_eq!(revisions.matches("List: Plain\n").count(), 2, "{revisions}");
    folder.fails("list list.txt --link Europe=SLUS-20062", "different discs or revisions");
    folder.fails("list list.txt --link Plain=Nothing", "no list has the title");
    folder.ok("list list.txt --game SLUS-20062_22222222");
}

#[test]
fn merged_lists_keep_their_own_maps_and_enable_codes() {
    let list = |body: &str| format!("\"G /ID SLUS_200.62\"\n//ELF CRC 11111111\n{body}");
    let maps = ["01", "02"].map(|value| list(&format!("[M]\n{value}=It\nC\n20100000 $M\n")));
    let folder = Folder::with_list(
        maps.concat()
            + &list(&format!("Enable Code\n90100100 0C040000\n200C0000 00000001\n{CHEAT}")),
    );
    let lines =
        ["20100000 00000001", "20100000 00000002", "200C0000 00000001"].map(|line| json!([line]));
    assert_eq!(folder.cheats("lines").as_array().unwrap()[..3], lines);
    assert_eq!(games(&folder, "list.txt").len(), 1);
    assert_eq!(folder.expand("@1", &["M=It"]), "20100000 00000001\n");
}

#[test]
fn a_damaged_container_is_an_error() {
    let folder = Folder::with_list("");
    let mut flipped = zip(&[("a.txt", CHEAT.as_bytes())]);
    let cut = flipped[..60].to_vec();
    flipped[40] ^= 1;
    for bytes in [flipped, cut, b"CFU\0\0\0\x01\0xyz".into(), b"CFU\x01 and no more".into()] {
        folder.write("bad", bytes);
        folder.fails("check bad", "damaged");
    }
}

#[cfg(unix)]
#[test]
fn in_a_folder_or_a_zip_a_file_that_cannot_be_read_costs_only_itself() {
    let folder = Folder::with_list("");
    let long = format!("\"Long\"\n{CHEAT}{}\n", "x".repeat(70_000));
    let mut half_good = zip(&[("a.txt", CHEAT.as_bytes()), ("b.txt", CHEAT.as_bytes())]);
    half_good[40] ^= 1;
    folder.write("in/cut.zip", &half_good[..60]);
    folder.write("in/good.txt", CHEAT);
    folder.write("in/half.zip", half_good);
    folder.write("in/long.txt", long);
    folder.write("in/vast.txt", format!("\"Small\"\n{CHEAT}\"Vast\"\n{}", "T\n".repeat(600_000)));
    std::os::unix::fs::symlink("nowhere", folder.path("in/link.txt")).unwrap();
    assert_eq!(games(&folder, "in"), ["good 1", "b 1"]);

    let report = folder.run(&["check", "in"]);
    assert_eq!(report.out, "2 games, 2 cheats, 0 unusable, 5 warnings\n");
    for file in ["cut.zip", "half.zip/a.txt", "link.txt", "long.txt", "vast.txt"] {
        assert!(report.err.contains(&format!("in/{file}: warning: left out")), "{}", report.err);
    }
    let built = folder.run(&["compile", "in"]);
    assert!(built.code == 0 && built.err.contains("5 files cannot be read"), "{}", built.err);
    folder.fails("compile in --strict", "5 files cannot be read");
    folder.fails("compile in/good.txt in/link.txt", "cannot read in/link.txt");
}

#[test]
fn input_past_a_limit_is_refused() {
    let folder = Folder::with_list(format!("\"G\"\n{}\n", "x".repeat(70_000)));
    folder.fails("check list.txt", "line 2 is longer than the limit");
    fs::File::options()
        .append(true)
        .open(folder.path("list.txt"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    folder.fails("check list.txt", "limit of 256 MB");

    let mut bomb = zip(&[("a.txt", CHEAT.as_bytes())]);
    let directory = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[directory + 27] = 0x7F;
    folder.write("bomb.zip", bomb);
    folder.fails("check bomb.zip", "limit of 256 MB");
    folder.write("deep.zip", (0..6).fold(CHEAT.into(), |inner: Vec<u8>, _| zip(&[("z", &inner)])));
    folder.fails("check deep.zip", "nested");
    folder.write("vast.txt", "T\n".repeat(600_000));
    folder.fails("check vast.txt", "limit for one game");
}

#[test]
fn a_long_list_is_read_in_parts_without_a_seam() {
    let games =
        (10_000..13_000).map(|n| format!("\"G{n}\"\r\n{}", CHEAT.repeat(9))).collect::<String>();
    let folder = Folder::with_list(format!("{games}Bad\n20100002 00000001\n"));
    let outcome = folder.run(&["check", "list.txt"]);
    assert!(outcome.err.starts_with("list.txt:57002: error"), "{}", outcome.err);
    assert_eq!(outcome.out, "3000 games, 27001 cheats, 1 unusable, 0 warnings\n");
}
