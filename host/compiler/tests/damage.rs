//! A cheat with one damaged line means the same as before, or is unusable.

use fastrand::Rng;
use ps2cheat_compiler::lists_in;
use ps2cheat_engine::Line;

const CHEATS: [&[&str]; 7] = [
    &["D04DC4C2 0000FEFE", "20300000 00000001"],
    &["E002FBFF 00276100", "20300200 00000063", "10300204 000003E7"],
    &["D0276100 0000F7FF", "2030A20C 3C0142C8"],
    &["4030ABCC 00100001", "FFFFFFFF 00000000", "0030FEDC 000000FF"],
    &["200C0220 24040003", "200C0224 03E00008", "200C0228 AC440030", "201E940C 0C030088"],
    &["60300010 05F5E0FF", "00020001 00000024"],
    &["10100000 00000001", "D1ABCDEE 0010BEEF", "21999998 99999999"],
];
const TEXTS: [&str; 12] = [
    "Max Money",
    "Note:",
    "or",
    "Add",
    "(new)",
    "thanks!",
    "P2",
    "Code",
    "é",
    "→",
    "x2",
    "Line 2:",
];
const MARKUP: [(&str, &str); 14] = [
    ("", "<br>"),
    ("", "<br />"),
    ("<b>", "</b>"),
    ("[b]", "[/b]"),
    ("[code]", ""),
    ("", "[/code]"),
    ("`", "`"),
    ("**", "**"),
    ("> ", ""),
    ("\"", "\""),
    ("<td>", "</td>"),
    ("", "."),
    ("(", ")"),
    ("<span class=\"c\">", "</span>"),
];

/// `line` as someone might pass it on. PCSX2 takes numbers of any length, so a patch `keeps_digits`.
fn damaged(line: &str, keeps_digits: bool, rng: &mut Rng) -> String {
    let at = rng.usize(1..line.len());
    let (before, after) = line.split_at(at);
    let text = TEXTS[rng.usize(..TEXTS.len())];
    let full_width = |c: char| char::from_u32(c as u32 + 0xFEE0).filter(|_| c.is_ascii_digit());
    match rng.u8(..10) {
        0 | 1 if !keeps_digits => format!("{before}{}", &after[rng.usize(1..6).min(after.len())..]),
        2 if !keeps_digits => line[..rng.usize(8..line.len())].into(),
        3 => format!("{text}{}{line}", ["", " "][rng.usize(..2)]),
        4 if text != "Add" || !keeps_digits => format!("{line}{}{text}", ["", " "][rng.usize(..2)]),
        5 => {
            line.replace([' ', ','], ["&nbsp;", "&#160;", "\u{3000}", "-", "_", ""][rng.usize(..6)])
        }
        6 => before.chars().map(|c| full_width(c).unwrap_or(c)).chain(after.chars()).collect(),
        7 => format!("{before}{}{after}", [" ", "\u{200B}", "<wbr>", "\u{AD}"][rng.usize(..4)]),
        8 => line.replacen('0', "O", rng.usize(1..5)),
        _ => {
            let (open, close) = MARKUP[rng.usize(..MARKUP.len())];
            format!("{open}{line}{close}")
        }
    }
}

/// The lines of each usable cheat.
fn usable(list: &str) -> Vec<Vec<Line>> {
    let games = lists_in("list", list.as_bytes()).unwrap();
    let cheats = games.iter().flat_map(|game| game.cheats());
    let usable = cheats.filter(|(_, cheat)| cheat.fault.is_none());
    usable.map(|(_, cheat)| cheat.lines.clone()).collect()
}

/// Damages one line of each of `cheats`, in text, in a pnach with labels and in one without.
fn assert_whole_or_unusable(cheats: impl Iterator<Item = Vec<String>>) {
    let mut rng = Rng::with_seed(1);
    let mut failures = Vec::new();
    for (round, cheat) in cheats.enumerate() {
        let (head, open, close) =
            [("\"G\"", "", ""), ("gametitle=G", "[", "]"), ("gametitle=G", "//", "")][round % 3];
        let is_pnach = !open.is_empty();
        let spell = |line: &str| match line.split_once(' ') {
            Some((first, second)) if is_pnach => format!("patch=1,EE,{first},extended,{second}"),
            _ => line.into(),
        };
        let other = spell("20400000 00000001");
        let list = |lines: &[String]| {
            let lines = lines.join("\n");
            format!(
                "{head}\n{open}Above{close}\n{other}\n\n{open}It{close}\n{lines}\n\n{open}Below{close}\n{other}\n"
            )
        };
        let mut lines: Vec<_> = cheat.iter().map(|line| spell(line)).collect();
        let sound = usable(&list(&lines));
        let at = rng.usize(..lines.len());
        lines[at] = damaged(&lines[at], is_pnach, &mut rng);
        let read = usable(&list(&lines));
        if sound.len() == 3 && read != sound && read != [sound[0].clone(), sound[2].clone()] {
            failures.push(format!("line {at} of {}: {}", lines.len(), lines[at]));
        }
    }
    assert!(
        failures.is_empty(),
        "{} fail: {:#?}",
        failures.len(),
        &failures[..failures.len().min(40)]
    );
}

#[test]
fn no_cheat_runs_in_part() {
    let cheats = CHEATS.iter().flat_map(|cheat| [cheat; 1500]);
    assert_whole_or_unusable(cheats.map(|cheat| cheat.iter().map(|&line| line.into()).collect()));
}

#[test]
fn no_real_cheat_runs_in_part() {
    let Some(stock) = testbed::shared("corpus/cheat-device/stock.txt") else { return };
    let games = lists_in("stock", &std::fs::read(stock).unwrap()).unwrap();
    let cheats = games.iter().flat_map(|game| game.cheats()).map(|(_, cheat)| cheat);
    let long = cheats.filter(|cheat| cheat.fault.is_none() && (2..20).contains(&cheat.lines.len()));
    assert_whole_or_unusable(long.map(|cheat| cheat.lines.iter().map(Line::to_string).collect()));
}
