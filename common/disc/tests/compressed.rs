//! CSO and ZSO images, in every shape that their formats allow.

use ps2cheat_disc::{ReadAt, UnpackedImage, pcsx2_serial, serial_of};
use std::io::Cursor;

#[derive(Clone, Copy, Debug)]
struct CsoShape {
    is_zso: bool,
    block_size: usize,
    alignment_shift: u8,
}

fn pack(image: &[u8], CsoShape { is_zso, block_size, alignment_shift }: CsoShape) -> Vec<u8> {
    let mut file = if is_zso { b"ZISO".to_vec() } else { b"CISO".to_vec() };
    file.extend(24_u32.to_le_bytes());
    file.extend((image.len() as u64).to_le_bytes());
    file.extend((block_size as u32).to_le_bytes());
    file.extend([1, alignment_shift, 0, 0]);
    file.resize(24 + 4 * (image.len().div_ceil(block_size) + 1), 0);
    let mut index = Vec::new();
    for block in image.chunks(block_size) {
        file.resize(file.len().next_multiple_of(1 << alignment_shift), b'X');
        let packed = match is_zso {
            true => lz4_flex::block::compress(block),
            false => miniz_oxide::deflate::compress_to_vec(block, 1),
        };
        let is_plain = packed.len() >= block.len();
        index.push((file.len() >> alignment_shift) as u32 | u32::from(is_plain) << 31);
        file.extend(if is_plain { block } else { &packed });
    }
    // As OPL's tool does, this rounds the end down.
    index.push((file.len() >> alignment_shift) as u32);
    file.splice(24..24 + 4 * index.len(), index.iter().flat_map(|entry| entry.to_le_bytes()));
    file
}

/// An image whose sectors pack well or not at all, and a shape for it.
fn sample(random: &mut fastrand::Rng) -> (Vec<u8>, CsoShape) {
    let mut image = Vec::new();
    for _ in 0..random.usize(1..12) {
        let largest = random.choice([0, 3, 255]).unwrap();
        image.extend((0..2048).map(|_| random.u8(..=largest)));
    }
    let block_size = 2048 << random.u8(..3);
    (image, CsoShape { is_zso: random.bool(), block_size, alignment_shift: random.u8(..5) })
}

#[test]
fn any_part_of_a_packed_image_reads_as_the_plain_one() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let (image, shape) = sample(&mut random);
        let mut unpacked = UnpackedImage::open(Cursor::new(pack(&image, shape))).unwrap().unwrap();
        for _ in 0..10 {
            let start = random.usize(..=image.len());
            let mut buffer = vec![0; random.usize(..9000)];
            let count = unpacked.read_at(start as u64, &mut buffer).unwrap();
            assert!(
                buffer[..count] == image[start..image.len().min(start + buffer.len())],
                "{shape:?}"
            );
        }
    }
}

#[test]
fn a_damaged_image_is_an_error_or_some_bytes_and_never_a_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut refused = 0;
    for _ in 0..300 {
        let (image, shape) = sample(&mut random);
        let mut file = pack(&image, shape);
        let place = random.usize(4..file.len().min(60));
        file[place] = random.u8(..);
        let read = UnpackedImage::open(Cursor::new(file))
            .and_then(|unpacked| unpacked.unwrap().read_at(0, &mut vec![0; image.len()]));
        refused += usize::from(read.is_err());
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn a_serial_with_a_letter_is_one_serial_to_lists_and_another_to_pcsx2() {
    let path = "cdrom0:\\slus_217.82b;1";
    assert_eq!(pcsx2_serial(path).unwrap(), "SLUS-21782B");
    assert_eq!(pcsx2_serial("cdrom0:\\MAIN.ELF;1"), None);
    for spelling in [path, "SLUS-21782B", "SLUS-21782", "SLUS_217.82.ELF"] {
        assert_eq!(serial_of(spelling).unwrap().to_string(), "SLUS-21782");
    }
}
