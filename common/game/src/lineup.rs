//! Which lists make up a game. Every interface decides that with [`assemble`].

use crate::{Game, GameList, Hint, KnownDisc, ProgramFacts};
use alloc::{borrow::Cow, collections::BTreeMap, string::String, string::ToString, vec::Vec};
use ps2cheat_disc::{Fit, Misfit, Proof};
use ps2cheat_engine::Hook;
use ps2cheat_list::{CheatList, Identity, plain_letter, remove_repeats, repeats};

/// Master codes that a game takes from its lists. OPL uses only five.
const HOOK_LIMIT: usize = 32;

/// One of some [`Lists`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ListId(pub usize);

/// The lists that games are assembled from.
pub trait Lists {
    /// Why a list cannot be read.
    type Error;

    /// The lists that have the serial or the checksum of `disc`, or a master code that is in its program.
    fn naming(&self, disc: &KnownDisc) -> Vec<ListId>;
    /// What a list says of its disc.
    fn identity(&self, list: ListId) -> Cow<'_, Identity>;
    /// Whether a list has more than master codes.
    fn has_cheats(&self, list: ListId) -> bool;
    /// The whole of a list.
    fn read(&self, list: ListId) -> Result<Cow<'_, CheatList>, Self::Error>;
}

/// A game whose lists have not been read.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    /// Its disc, with the master codes of its proven lists. Those that are in its program come first.
    pub identity: Identity,
    /// Its lists, the proven ones first. The order does not depend on that of the files.
    pub members: Vec<Member>,
    /// The lists that are left out because they are for another revision of its disc.
    pub other_revisions: Vec<ListId>,
    /// Whether there are any such lists, or were before a library dropped them.
    has_other_revisions: bool,
}

/// How many cheats a game has. One that is in several lists counts once, and so does a patch in parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CheatCount {
    /// Those of its proven lists.
    pub proven: usize,
    /// Those of the others.
    pub unproven: usize,
}

impl CheatCount {
    /// Both kinds together.
    pub fn all(self) -> usize {
        self.proven + self.unproven
    }

    fn of_kind(&mut self, list: &Member) -> &mut usize {
        if list.is_unproven { &mut self.unproven } else { &mut self.proven }
    }
}

/// A list of a game.
#[derive(Clone, Debug)]
pub struct Member {
    /// Which list it is.
    pub id: ListId,
    /// Whether it is only offered: nothing in it is ticked or exported unasked.
    pub is_unproven: bool,
    /// How it compares with the disc.
    pub fit: Fit,
}

/// What a list is to a game.
enum Standing {
    Proven,
    Unproven,
    OtherRevision,
    Unrelated,
}

impl Standing {
    fn of(fit: &Fit, hint: Option<Hint>, disc: &KnownDisc) -> Self {
        let has_serial = fit.proofs.contains(&Proof::Serial);
        match (hint, fit.misfits.first()) {
            (Some(Hint::Removed), _) => Self::Unrelated,
            (Some(Hint::Added), _) => Self::Proven,
            (Some(Hint::Unproven), Some(_)) if has_serial => Self::Unproven,
            (_, Some(Misfit::Checksum { .. })) if has_serial => Self::OtherRevision,
            // The disc may have another program, which has that master code.
            (_, Some(Misfit::MasterCode { .. })) if has_serial => Self::Unproven,
            (_, Some(_)) => Self::Unrelated,
            (Some(Hint::Unproven), None) if disc.program.is_none() || !fit.is_proven() => {
                Self::Unproven
            }
            (None, None) if !fit.is_proven() => Self::Unrelated,
            _ => Self::Proven,
        }
    }
}

/// The game of `disc`: every one of `lists` that fits it, and those that may.
///
/// Lists for other revisions are offered, as unproven, only if the game has no cheats without them.
pub fn assemble(lists: &impl Lists, disc: &KnownDisc) -> Lineup {
    let mut candidates: BTreeMap<_, _> =
        lists.naming(disc).into_iter().map(|id| (id, None)).collect();
    for &(id, hint) in &disc.hints {
        let known = candidates.entry(id).or_default();
        *known = Some(hint).max(*known);
    }

    let mut members = Vec::new();
    let mut other_revisions = Vec::new();
    for (id, hint) in candidates {
        let fit = disc.hinted_fit(&lists.identity(id), hint);
        match Standing::of(&fit, hint, disc) {
            Standing::Proven => members.push(Member { id, is_unproven: false, fit }),
            Standing::Unproven => members.push(Member { id, is_unproven: true, fit }),
            Standing::OtherRevision => other_revisions.push(Member { id, is_unproven: true, fit }),
            Standing::Unrelated => {}
        }
    }
    if disc.program.is_some() && !members.iter().any(|member| lists.has_cheats(member.id)) {
        members.extend(other_revisions.extract_if(.., |member| lists.has_cheats(member.id)));
    }
    members.sort_by_cached_key(|member| {
        let list = lists.identity(member.id);
        let title: String = list.title.chars().map(plain_letter).collect();
        (member.is_unproven, !member.fit.misfits.is_empty(), list.serial.is_none(), title)
    });
    let other_revisions: Vec<_> = other_revisions.into_iter().map(|member| member.id).collect();
    Lineup {
        identity: identity_of(disc, &members, lists),
        members,
        has_other_revisions: !other_revisions.is_empty(),
        other_revisions,
    }
}

/// What is known of `disc`, completed from its proven lists.
fn identity_of(disc: &KnownDisc, members: &[Member], lists: &impl Lists) -> Identity {
    let mut checksums = Vec::new();
    let mut hooks = Vec::new();
    for member in members.iter().filter(|member| !member.is_unproven) {
        let list = lists.identity(member.id);
        checksums.extend(list.checksum);
        hooks.extend_from_slice(&list.hooks);
    }
    checksums.dedup();
    let agreed_checksum = if let [only] = checksums[..] { Some(only) } else { None };
    let title = match (members.first(), disc.serial) {
        _ if !disc.title.is_empty() => disc.title.clone(),
        (Some(first), _) => lists.identity(first.id).title.clone(),
        (None, serial) => serial.map(|serial| serial.to_string()).unwrap_or_default(),
    };
    Identity {
        title,
        serial: disc.serial,
        checksum: disc.checksum.or(agreed_checksum),
        hooks: best_hooks(hooks, disc.program.as_ref()),
    }
}

/// `hooks` without repeats, after those that are known to be in `program`.
fn best_hooks(hooks: Vec<Hook>, program: Option<&ProgramFacts>) -> Vec<Hook> {
    let (mut sure, others): (Vec<_>, Vec<_>) =
        hooks.into_iter().partition(|hook| program.is_some_and(|program| program.has(hook)));
    if sure.is_empty() {
        sure.extend(program.and_then(|program| program.usual_hook));
    }
    let mut best = Vec::new();
    for hook in sure.into_iter().chain(others) {
        if best.len() < HOOK_LIMIT && !best.contains(&hook) {
            best.push(hook);
        }
    }
    best
}

impl Member {
    /// Whether a cheat that it shares with another list is shown only once. If it may be for another program,
    /// the same lines are another cheat.
    fn shares_cheats(&self) -> bool {
        self.fit.misfits.is_empty()
    }
}

impl Lineup {
    /// Reads its lists. A cheat that several have stays in one.
    pub fn read<L: Lists>(&self, lists: &L) -> Result<Vec<GameList>, L::Error> {
        let read = self.members.iter().map(|member| lists.read(member.id).map(Cow::into_owned));
        let mut read = read.collect::<Result<Vec<_>, _>>()?;
        let sharing = self.members.iter().zip(&mut read).filter(|(own, _)| own.shares_cheats());
        let mut sharing: Vec<_> = sharing.map(|(_, list)| list).collect();
        remove_repeats(&mut sharing, self.proven_sharers());
        let members = self.members.iter().zip(read);
        Ok(members.map(|(member, list)| GameList::of_member(member, list)).collect())
    }

    /// The cheats that [`Self::read`] would give.
    pub fn count<L: Lists>(&self, lists: &L) -> Result<CheatCount, L::Error> {
        let mut count = CheatCount::default();
        let mut sharing = Vec::new();
        for member in self.members.iter().filter(|member| lists.has_cheats(member.id)) {
            let list = lists.read(member.id)?;
            *count.of_kind(member) += list.wholes().count();
            if member.shares_cheats() {
                sharing.push((member, list));
            }
        }
        let proven = sharing.iter().filter(|(member, _)| !member.is_unproven).count();
        let read: Vec<_> = sharing.iter().map(|(_, list)| &**list).collect();
        for repeat in repeats(&read, proven) {
            *count.of_kind(sharing[repeat.list].0) -= 1;
        }
        Ok(count)
    }

    fn proven_sharers(&self) -> usize {
        self.members.iter().filter(|member| member.shares_cheats() && !member.is_unproven).count()
    }

    /// The game, with nothing ticked.
    pub fn open<L: Lists>(&self, lists: &L) -> Result<Game, L::Error> {
        let mut game = Game::new(self.identity.clone(), self.read(lists)?);
        game.has_other_revisions = self.has_other_revisions;
        Ok(game)
    }

    /// Whether any of its lists has more than master codes.
    pub fn has_cheats(&self, lists: &impl Lists) -> bool {
        self.members.iter().any(|member| lists.has_cheats(member.id))
    }

    /// All that shows its proven cheats to be for its disc.
    pub fn proofs(&self, lists: &impl Lists) -> Vec<Proof> {
        let mut proofs = Vec::from([Proof::Serial, Proof::Checksum, Proof::MasterCode]);
        proofs.retain(|proof| {
            let mut proven = self.members.iter().filter(|member| !member.is_unproven);
            proven.any(|member| member.fit.proofs.contains(proof) && lists.has_cheats(member.id))
        });
        proofs
    }
}
