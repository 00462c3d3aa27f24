//! Writing a blob.

use crate::format::{MAGIC, VERSION, flag};
use crate::{Cheat, Entry, Game, Identity, Item, NumberKind, Parameter, Values};
use alloc::vec::Vec;
use ps2cheat_engine::{Line, Placement, Reference, Word};

/// The blob of `games`, sorted by title. The same games always give the same bytes.
pub fn write(games: &[Game]) -> Vec<u8> {
    let mut games: Vec<_> = games.iter().collect();
    games.sort_by_cached_key(|game| game.identity.title.to_lowercase());
    let (mut index, mut sections) = (Encoder::default(), Vec::new());
    index.list(&games, |index, game| {
        let mut body = Encoder::default();
        body.list(&game.parameters, Encoder::parameter);
        body.list(&game.entries, Encoder::entry);
        index.identity(&game.identity);
        index.number(sections.len() as u64);
        body.pack_onto(&mut sections);
    });
    let mut blob = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    index.pack_onto(&mut blob);
    blob.extend(sections);
    blob
}

#[derive(Default)]
struct Encoder(Vec<u8>);

impl Encoder {
    /// Appends a section: length, checksum, deflated bytes.
    fn pack_onto(self, out: &mut Vec<u8>) {
        let packed = miniz_oxide::deflate::compress_to_vec(&self.0, 6);
        out.extend((packed.len() as u32).to_le_bytes());
        out.extend(crc32fast::hash(&packed).to_le_bytes());
        out.extend(packed);
    }

    fn number(&mut self, number: impl Into<u64>) {
        let mut number = number.into();
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.0.extend(text.bytes());
    }

    fn list<T>(&mut self, items: &[T], mut each: impl FnMut(&mut Self, &T)) {
        self.number(items.len() as u64);
        items.iter().for_each(|item| each(self, item));
    }

    fn line(&mut self, line: &Line) {
        self.0.extend(line.first.to_le_bytes());
        self.0.extend(line.second.to_le_bytes());
    }

    fn identity(&mut self, identity: &Identity) {
        self.text(&identity.title);
        self.text(identity.serial.as_ref().map_or("", |serial| serial.symbols()));
        self.list(identity.checksum.as_slice(), |out, &checksum| out.number(checksum));
        self.list(&identity.hooks, |out, hook| out.line(&hook.line()));
    }

    fn parameter(&mut self, parameter: &Parameter) {
        self.text(&parameter.name);
        match &parameter.values {
            Values::Map(entries) => {
                self.number(0_u8);
                self.list(entries, |out, entry| {
                    out.number(entry.value);
                    out.text(&entry.label);
                });
            }
            Values::Range(range) => {
                self.number(match range.kind {
                    NumberKind::Integer => 1,
                    NumberKind::Float { decimals } => 2 + decimals,
                });
                self.number(range.first as u64);
                self.number(range.step as u64);
                self.number(range.last.0);
                self.number(range.default.0);
            }
        }
    }

    fn entry(&mut self, entry: &Entry) {
        self.text(&entry.title);
        self.number(entry.depth);
        self.text(&entry.note);
        self.text(&entry.author);
        match &entry.item {
            Item::Group(group) => self.number(flag::MARKED * u64::from(group.exclusive)),
            Item::Cheat(cheat) => self.cheat(cheat),
        }
    }

    fn cheat(&mut self, cheat: &Cheat) {
        let faulty = flag::FAULTY * u64::from(cheat.fault.is_some());
        self.number(flag::CHEAT | (flag::MARKED * u64::from(cheat.enables)) | faulty);
        self.list(&cheat.lines, Self::line);
        self.list(&cheat.references, Self::reference);
        self.list(&cheat.unread, |out, unread| {
            out.number(unread.position as u64);
            out.text(&unread.text);
        });
        cheat.fault.iter().for_each(|fault| self.text(fault));
    }

    fn reference(&mut self, reference: &Reference) {
        self.number(2 * reference.line as u64 + u64::from(reference.word == Word::Second));
        self.number(reference.parameter as u64);
        let numbers = match reference.placement {
            Placement::LowBytes => [0, 0, 0],
            Placement::Field { shift, bits } => [1, shift.into(), bits.into()],
            Placement::Record { origin, stride } => [2, origin, stride],
        };
        numbers.into_iter().for_each(|number| self.number(number));
    }
}
