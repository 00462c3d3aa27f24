//! Taking in the members of a ZIP.

use super::{Contents, LibraryReader, Provenance, is_clutter};
use crate::lists::format::Format;
use crate::lists::lines::decode;
use crate::{LoadError, ReadError};
use ps2cheat_archive::{Zip, ZipMember};
use rayon::prelude::*;

/// ZIPs inside one another.
const NESTING_LIMIT: usize = 3;
/// Members of a ZIP that are read side by side.
const BATCH: usize = 512;

/// What a member turned out to be.
enum Unpacked {
    List(Result<Contents, ReadError>),
    /// Its members must wait for their turn to be counted against the limits.
    Zip(Vec<u8>),
}

impl LibraryReader<'_> {
    /// Reads a ZIP's directory, and makes room for all that it holds before any is unpacked.
    pub(super) fn open_zip<'z>(
        &mut self,
        bytes: &'z [u8],
        depth: usize,
    ) -> Result<Zip<'z>, ReadError> {
        if depth > NESTING_LIMIT {
            return Err(ReadError::NestedTooDeep { limit: NESTING_LIMIT });
        }
        let mut zip = Zip::open(bytes)?;
        zip.members.retain(|member| !decode(&member.name).split(['/', '\\']).any(is_clutter));
        self.spend(zip.members.iter().map(|member| member.size).fold(0, u64::saturating_add))?;
        Ok(zip)
    }

    pub(super) fn add_members(
        &mut self,
        name: &str,
        zip: &Zip,
        depth: usize,
    ) -> Result<(), LoadError> {
        for batch in zip.members.chunks(BATCH) {
            let read = |member: &ZipMember| {
                let path = decode(&member.name).replace('\\', "/");
                let name = format!("{name}/{}", path.trim_start_matches('/'));
                let contents = self.read_member(&name, zip, member);
                (name, contents)
            };
            let outcomes: Vec<_> = batch.par_iter().map(read).collect();
            for (name, outcome) in outcomes {
                match outcome {
                    Unpacked::Zip(bytes) => {
                        self.add_at(&name, &bytes, Provenance::Found, depth + 1)?
                    }
                    Unpacked::List(read) => {
                        self.count_file(&name, Provenance::Found)?;
                        self.take(&name, read, Provenance::Found)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn read_member(&self, name: &str, zip: &Zip, member: &ZipMember) -> Unpacked {
        let bytes = match zip.read(member) {
            Ok(bytes) => bytes,
            Err(error) => return Unpacked::List(Err(error.into())),
        };
        match Format::of(&bytes) {
            Ok(Format::Zip) => Unpacked::Zip(bytes.into_owned()),
            Ok(Format::List(format)) => Unpacked::List(self.read_list(name, &bytes, format)),
            Err(error) => Unpacked::List(Err(error)),
        }
    }
}
