//! The client against a small server with PCSX2's limits, over TCP as on Windows.

use ps2cheat_pine::{Batch, Pine, PineError, RunningDisc, Status};
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

const MEMORY: usize = 1 << 21;

fn answer(mut commands: &[u8], memory: &mut [u8]) -> Option<Vec<u8>> {
    let mut reply = Vec::new();
    while let Some(&opcode) = commands.split_off_first() {
        match opcode {
            0..8 => {
                let address =
                    u32::from_le_bytes(commands.split_off(..4)?.try_into().ok()?) as usize;
                let size = 1 << (opcode & 3);
                assert_eq!(address % size, 0, "an access is misaligned");
                match opcode {
                    0..4 => reply.extend(&memory[address..][..size]),
                    _ => memory[address..][..size].copy_from_slice(commands.split_off(..size)?),
                }
            }
            0xC => reply.extend(b"\x0B\0\0\0SLUS-20062\0"),
            0xD => reply.extend(b"\x09\0\0\x005e115fb6\0"),
            0xF => reply.extend([1, 0, 0, 0]),
            _ => return None,
        }
    }
    Some(reply)
}

fn serve(mut client: TcpStream) {
    let mut memory = vec![0; MEMORY];
    let mut length = [0; 4];
    while client.read_exact(&mut length).is_ok() {
        let mut message = vec![0; u32::from_le_bytes(length) as usize - 4];
        client.read_exact(&mut message).unwrap();
        assert!(message.len() + 4 <= 650_000, "a message is too long");
        let reply = answer(&message, &mut memory).filter(|reply| reply.len() + 5 < 450_000);
        let (status, reply) = reply.map_or((0xFF, Vec::new()), |reply| (0, reply));
        let length = (reply.len() as u32 + 5).to_le_bytes();
        client.write_all(&[&length[..], &[status], &reply].concat()).unwrap();
    }
}

fn connect() -> Pine {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || serve(listener.accept().unwrap().0));
    Pine::connect_tcp(address).unwrap()
}

#[test]
fn bytes_of_any_length_and_alignment_come_back_as_written() {
    let mut pine = connect();
    let mut random = fastrand::Rng::with_seed(1);
    for length in (0..40).chain([1 << 20]) {
        let address = random.u32(1..1000);
        let bytes: Vec<_> = (0..length).map(|_| random.u8(..)).collect();
        let mut batch = Batch::default();
        batch.write_bytes(address - 1, &vec![0x55; length + 2]);
        batch.write_bytes(address, &bytes);
        batch.read_bytes(address - 1, length + 2);
        assert!(pine.send(batch).unwrap() == [&[0x55], &bytes[..], &[0x55]].concat());
    }
}

#[test]
fn the_game_and_its_status_are_read_and_a_refusal_is_an_error() {
    let mut pine = connect();
    assert!(matches!(pine.title(), Err(PineError::Refused)));
    assert_eq!(pine.status().unwrap(), Status::Paused);
    assert_eq!(
        pine.game().unwrap(),
        RunningDisc { serial: "SLUS-20062".into(), checksum: 0x5E11_5FB6 }
    );
}
