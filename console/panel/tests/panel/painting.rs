//! Finding pictures, and painting on them.

use fastrand::Rng;
use ps2cheat_panel::{Area, KEPT_OF_ROW, PanelPainter, PanelRow, Pictures, ROWS, VideoMemory};
use std::collections::BTreeMap;

/// DISPFB and DISPLAY for a picture that fills the TV.
fn registers(page: u32, [width, height, format]: [u32; 3]) -> [[u32; 2]; 2] {
    let dispfb = [page | width.div_ceil(64) << 9 | format << 15, 0];
    [dispfb, [636 | 50 << 12 | (2560 / width - 1) << 23, 2559 | (height - 1) << 12]]
}

fn pictures(structures: &[[[u32; 2]; 2]], is_half_height: bool) -> Pictures {
    let mut pictures = Pictures::default();
    pictures.scan(structures.as_flattened(), is_half_height);
    pictures
}

/// Random pixels, made as they are first read. Transfers fail once `left` is zero.
struct Noise {
    rng: Rng,
    first: BTreeMap<[u32; 2], Vec<u8>>,
    now: BTreeMap<[u32; 2], Vec<u8>>,
    buffer: Vec<u8>,
    left: u32,
}

impl VideoMemory for Noise {
    type Error = ();

    fn download(&mut self, area: Area) -> Result<&mut [u8], ()> {
        self.left = self.left.checked_sub(1).ok_or(())?;
        let key = [area.page, area.y];
        let first = self
            .first
            .entry(key)
            .or_insert_with(|| (0..area.bytes()).map(|_| self.rng.u8(..)).collect());
        self.buffer.clone_from(self.now.entry(key).or_insert_with(|| first.clone()));
        Ok(&mut self.buffer)
    }

    fn upload(&mut self, area: Area) -> Result<(), ()> {
        self.left = self.left.checked_sub(1).ok_or(())?;
        self.now.insert([area.page, area.y], self.buffer.clone());
        Ok(())
    }
}

#[test]
fn every_bit_comes_back_wherever_painting_is_cut_short() {
    let mut rng = Rng::with_seed(1);
    for round in 0..24 {
        let mode = [[640, 448, 0], [640, 512, 1], [512, 448, 2], [320, 448, 10]][round % 4];
        let pictures = pictures(&[registers(0, mode), registers(160, mode)], false);
        let left = if round < 4 { u32::MAX } else { rng.u32(2..300) };
        let mut memory = Noise {
            rng: rng.fork(),
            first: BTreeMap::new(),
            now: BTreeMap::new(),
            buffer: Vec::new(),
            left,
        };
        let mut shown = [PanelRow::BLANK; ROWS];
        let mut kept = vec![0; ROWS * KEPT_OF_ROW];
        let mut painter = PanelPainter::new(pictures.get(0).unwrap(), &mut shown, &mut kept);
        for _ in 0..2 {
            let row = |_| PanelRow {
                text: std::array::from_fn(|_| rng.u8(..)),
                style: rng.u8(..5),
                is_current: rng.u8(..2),
            };
            let _ = painter.show(&[(); ROWS].map(row), &mut memory);
        }
        assert!(memory.now != memory.first);
        memory.left = u32::MAX;
        painter.erase(&mut memory).unwrap();
        assert!(memory.now == memory.first, "round {round}");
    }
}

#[test]
fn the_panel_keeps_to_the_middle_nine_tenths_of_any_picture() {
    for width in [256, 320, 512, 640] {
        for (lines, height) in [(448, 448), (448, 224), (512, 256), (512, 512), (480, 480)] {
            let pictures = pictures(&[registers(0, [width, lines, 0])], lines != height);
            let area = pictures.get(0).unwrap().areas[0];
            for (start, length, side) in
                [(area.x, area.width, width), (area.y, area.height, height)]
            {
                assert!(
                    start >= side / 20 && start + length <= side - side / 20,
                    "{area:?} in {width}×{height}"
                );
            }
        }
    }
}

#[test]
fn buffers_that_share_memory_are_never_painted_together() {
    let mode = [640, 448, 0];
    let pages = [0, 0, 30, 140, 280].map(|page| registers(page, mode));
    let pictures = pictures(&[&[registers(400, [512, 448, 2])], &pages[..]].concat(), false);
    let pages =
        |number| Vec::from_iter(pictures.get(number).unwrap().areas.iter().map(|area| area.page));
    assert_eq!([0, 1, 2, 3].map(pages), [vec![0, 140], vec![400], vec![280], vec![0, 140]]);
}

#[test]
fn the_games_own_smode2_outweighs_a_forced_video_mode() {
    let pair = registers(0, [640, 448, 0]);
    let mode = |smode2| [[0xFF66, 0], [smode2, 0]];
    let [whole, half] = [false, true].map(|is_half| pictures(&[pair], is_half).get(0).cloned());
    assert!(whole.is_some() && half.is_some() && whole != half);
    assert_eq!(pictures(&[mode(3), pair], false).get(0), half.as_ref());
    assert_eq!(pictures(&[mode(1), pair], true).get(0), whole.as_ref());
    assert_eq!(pictures(&[[[1, 0], [3, 0]], pair], false).get(0), whole.as_ref());
}

#[test]
fn noise_and_small_numbers_describe_no_picture() {
    let mut rng = Rng::with_seed(2);
    let mut word = || rng.u32(..) >> (8 * rng.u32(..4));
    let memory = Vec::from_iter((0..1 << 20).map(|_| [word(), word()]));
    let mut pictures = Pictures::default();
    pictures.scan(&memory, false);
    assert_eq!(pictures.get(0), None);
}
