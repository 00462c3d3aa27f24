//! The window and the page, timed through their interfaces. `cargo xtask bench app` runs this.

#[path = "../tests/app/browser.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod browser;
#[path = "../tests/app/user.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod user;

use anyhow::Result;
use browser::{Browser, built_page};
use cpu_time::ProcessTime;
use eframe::egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, pos2, vec2,
};
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use testbed::shared;
use user::User;

const RUNS: usize = 5;
const CHEATS: u32 = 7000;
const SCROLLED_FRAMES: usize = 300;

fn main() -> Result<()> {
    let Some(corpus) = shared("corpus") else { return Ok(()) };
    let corpus = corpus.canonicalize()?;
    println!("| What | Median | Slowest |\n|---|---|---|");
    window_with_corpus(&corpus);
    window_with_long_list();
    page(&corpus.join("cheat-device/stock.txt"))
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    println!("| {what} | {:.1?} | {:.1?} |", times[times.len() / 2], times[times.len() - 1]);
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// The time from `event` to the triangles of the next frame.
fn frame(user: &mut User, event: Event) -> Duration {
    user.harness.event(event);
    timed(|| {
        user.harness.step();
        user.harness.ctx.tessellate(user.harness.output().shapes.clone(), 1.0);
    })
}

fn keystrokes(user: &mut User, text: &str) -> Vec<Duration> {
    text.chars().map(|letter| frame(user, Event::Text(letter.into()))).collect()
}

fn window_with_corpus(corpus: &Path) {
    let mut user = User::new();
    user.drops(&[corpus.into()]);
    let mut times = Vec::new();
    let mut cpu_times = Vec::new();
    for _ in 0..RUNS {
        *user.harness.state_mut() = None;
        let cpu = ProcessTime::now();
        times.push(timed(|| user.settle()));
        cpu_times.push(cpu.elapsed());
    }
    report("Start, until the games of all the lists are shown", times);
    report("The CPU time of that, on all cores", cpu_times);
    user.press(Modifiers::COMMAND, Key::G);
    report(
        "A keystroke in the search for a game",
        keystrokes(&mut user, "grand theft auto san andreas slus"),
    );
    report("Opening that game", vec![timed(|| user.enter())]);
    report(
        "A keystroke in its search for a cheat or a value",
        keystrokes(&mut user, "spawn rhino"),
    );
    report("Writing the menu of all the lists", vec![timed(|| drop(user.write_menu()))]);
}

fn window_with_long_list() {
    let mut list = String::from("\"Long\"\n");
    let mut random = fastrand::Rng::with_seed(1);
    for number in 0..CHEATS {
        let word = String::from_iter((0..8).map(|_| random.lowercase()));
        let address = 0x2010_0000 + 4 * random.u32(..0x10_0000);
        writeln!(list, "Have {word} in chapter {number}\n{address:08X} {:08X}", random.u16(..))
            .unwrap();
    }
    let mut user = User::new();
    user.click("Files");
    user.click("Combine similar cheats into one list");
    user.click("Close");
    user.drops(&[user.write("long.txt", list)]);
    user.sees("7000 cheats");
    user.harness.hover_at(pos2(700.0, 300.0));
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, -500.0),
        phase: TouchPhase::Move,
        source: MouseWheelSource::Trackpad,
        modifiers: Modifiers::NONE,
    };
    let times = (0..SCROLLED_FRAMES).map(|_| frame(&mut user, wheel.clone())).collect();
    assert!(!user.text().contains("chapter 3\n"), "the list has not scrolled");
    report("A frame while 7,000 cheats scroll by, a screen at a time", times);
    user.press(Modifiers::COMMAND, Key::F);
    report("A keystroke in a search of those", keystrokes(&mut user, "have chapter 69"));
}

fn page(stock: &Path) -> Result<()> {
    let browser = Browser::start()?;
    let mut reading = Vec::new();
    let mut building = Vec::new();
    for _ in 0..RUNS {
        browser.open_page()?;
        let start = Instant::now();
        browser.drops(&[stock])?;
        browser.hears(" games.")?;
        reading.push(start.elapsed());
        let start = Instant::now();
        browser.download_menu()?;
        building.push(start.elapsed());
    }
    report("The page: from dropping `stock.txt` to its games", reading);
    report("The page: from asking for its menu to the download", building);

    let files = Vec::from_iter(fs::read_dir(built_page())?.flatten().map(|file| file.path()));
    let packed = Command::new("gzip").args(["-9", "--stdout"]).args(files).output()?.stdout;
    println!("\nThe page has {} bytes, packed by `gzip -9`.", packed.len());
    Ok(())
}
