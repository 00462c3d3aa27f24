//! Why a stat is not found, shown, changed or kept. A `listing` has a line for each item, after a
//! line feed.

#![expect(missing_docs, reason = "each message says it")]

use crate::editor::NotAmended;
use crate::{BadPattern, ChecksumVerdict, Misfit, NotANumber, StatKind};
use ps2cheat_compiler::LoadError;
use ps2cheat_files::Cancelled;
use ps2cheat_files::output::OutputError;
use ps2cheat_saves::{Damage, ForeignFile, savestate};
use std::io;
use std::path::{Path, PathBuf};
use thiserror::Error;

/// What most functions here return.
pub type Result<T, E = StatError> = std::result::Result<T, E>;

/// Any failure of this library.
#[derive(Debug, Error)]
pub enum StatError {
    /// `action` is a verb, such as `read`.
    #[error("cannot {action} {}: {cause}", path.display())]
    Cannot { action: &'static str, path: PathBuf, cause: Box<Self> },
    #[error(transparent)]
    Files(#[from] ps2cheat_files::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Pine(#[from] ps2cheat_pine::PineError),
    #[error(transparent)]
    Damage(#[from] Damage),
    #[error(transparent)]
    Savestate(#[from] savestate::Unreadable),
    #[error(transparent)]
    Pattern(#[from] BadPattern),
    #[error(transparent)]
    Number(#[from] NotANumber),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Target(#[from] TargetError),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Form(#[from] FormError),
    #[error(transparent)]
    Keep(#[from] KeepError),
}

impl StatError {
    /// Whether a file has changed since it was read, so that trying again may help.
    pub fn is_stale(&self) -> bool {
        match self {
            Self::Cannot { cause, .. } => cause.is_stale(),
            Self::Files(error) => error.is_stale(),
            _ => matches!(self, Self::Output(OutputError::Stale)),
        }
    }
}

/// Says what was being done to which file.
pub(crate) trait Explain<T> {
    fn or_cannot(self, action: &'static str, path: &Path) -> Result<T>;
}

impl<T, E: Into<StatError>> Explain<T> for Result<T, E> {
    fn or_cannot(self, action: &'static str, path: &Path) -> Result<T> {
        self.map_err(|cause| StatError::Cannot {
            action,
            path: path.into(),
            cause: Box::new(cause.into()),
        })
    }
}

/// Why a save or a game cannot be read or changed.
#[derive(Debug, Error)]
pub enum TargetError {
    #[error("{name} is not edited: {what}")]
    Foreign { name: String, what: ForeignFile },
    #[error("{0} is for the console's browser, and is not the file that the editor is for")]
    Icon(String),
    #[error("{} is the editor; name the save after it", .0.display())]
    TheEditor(PathBuf),
    #[error("{found} is of another game than {wanted}")]
    OtherGame { wanted: String, found: String },
    #[error("the editor is for {wanted}, and this holds no save of that game, but only:{listing}")]
    GameMissing { wanted: String, listing: String },
    #[error("{} is not a memory card or a save in a known format", .0.display())]
    NoContainer(PathBuf),
    #[error("{} has no {inner}; it holds:\n  {names}", path.display())]
    NoMember { path: PathBuf, inner: String, names: String },
    #[error("it is still being written, or is not a plain file")]
    Growing,
    #[error("it is larger than the limit of {} MB", .0 >> 20)]
    TooLarge(u64),
    #[error("it has more than the limit of {0} files")]
    TooManyFiles(usize),
    #[error("it holds no files")]
    Empty,
    #[error("it is not a whole savestate of PCSX2's")]
    BrokenSavestate,
    #[error("a savestate is searched on its own")]
    SavestateInFolder,
    #[error("a savestate is only read")]
    ReadOnly,
    #[error("PCSX2's reply is cut short")]
    ShortReply,
    #[error("the editor is for {name}; name that file, or a copy:{listing}")]
    OtherFile { name: String, listing: String },
    #[error("this holds several files; name one of them:{listing}")]
    SeveralFiles { listing: String },
    #[error("the editor's checksum needs the file {0} of the same save")]
    NoNeighbour(String),
    #[error("0x{0:X} is in the console's kernel")]
    InKernel(usize),
    #[error("the edit lies past the end of the file")]
    PastTheEnd,
}

/// Why a search or a trial does not go on.
#[derive(Debug, Error)]
pub enum SearchError {
    #[error("there is no search yet")]
    NotStarted,
    #[error("there is no step to undo")]
    NothingToUndo,
    #[error("no candidates, so no search was started")]
    NothingFound,
    #[error("no candidates fit, so the search stays as it was")]
    NothingFits,
    #[error("{stat} is nowhere here as {kind}; start a new search")]
    Nowhere { stat: String, kind: StatKind },
    #[error("this is a search for text or bytes")]
    ForPattern,
    #[error("this is a search for a number")]
    ForNumber,
    #[error("that takes a search for a number")]
    NeedsNumber,
    #[error("the search is of {earlier}, but this is {later}")]
    OtherTarget { earlier: String, later: String },
    #[error("this has none of the files that hold candidates; name the one to compare:{listing}")]
    NoCounterpart { listing: String },
    #[error("several files with candidates have this file's name; name their whole card or folder")]
    SeveralCounterparts,
    #[error("{purpose} takes at most {limit} candidates; narrow the search first")]
    TooMany { purpose: &'static str, limit: usize },
    #[error("a trial is under way")]
    InTrial,
    #[error("no trial is under way")]
    NoTrial,
    #[error("no candidate can be tried: each is a checksum, or in the kernel")]
    NothingToTry,
    #[error(
        "no candidate was given that number. If the game shows its old one, none of them is the stat"
    )]
    NotGiven,
    #[error(
        "{cause}\nThe trial goes on. Try again, or delete {} to leave its numbers in",
        folder.display()
    )]
    NotRestored { cause: Box<StatError>, folder: PathBuf },
}

/// Why an editor does not work on a save.
#[derive(Debug, Error)]
pub enum FormError {
    #[error("{} is not an editor: it is not text, or is UTF-16 with no byte-order mark", .0.display())]
    NotText(PathBuf),
    #[error("{}:{line}: {message}\n    {text}", path.display())]
    Syntax { path: PathBuf, line: usize, message: String, text: String },
    #[error("{} has no stats, which are lines such as INT:100:Gold; is it a cheat list?", .0.display())]
    NoStats(PathBuf),
    #[error("{stat} needs a record: {question}")]
    RecordNeeded { stat: String, question: String },
    #[error("the editor has fewer RECORD lines than that")]
    TooManyRecords,
    #[error("records count from 1")]
    RecordZero,
    #[error("there is no record {number}: {question}")]
    NoRecord { number: usize, question: String },
    #[error("record {number} lies past the end of {file}")]
    RecordPastTheEnd { number: usize, file: String },
    #[error("{stat} lies past the end of {file}, which has {size} bytes; is this the right save?")]
    StatPastTheEnd { stat: String, file: String, size: usize },
    /// The text says what the stat takes instead.
    #[error("{0}")]
    BadValue(String),
    #[error("{0} and {1} share bytes; set one at a time")]
    SharedBytes(String, String),
    #[error("{0}")]
    Checksum(ChecksumVerdict),
    #[error("{0}")]
    Misfit(Misfit),
    #[error("the editor's {checksum} lies past the end of {file}; is this the right save?")]
    ChecksumPastTheEnd { file: String, checksum: String },
    #[error(
        "the editor's {checksum} does not fit {file}, which may be of another version, or damaged"
    )]
    WrongChecksum { file: String, checksum: String },
}

/// Why a find is not kept.
#[derive(Debug, Error)]
pub enum KeepError {
    #[error("a name is one line of text")]
    BadName,
    #[error("several candidates are left")]
    SeveralLeft,
    #[error("give at most two candidates")]
    TooManyGiven,
    #[error("there is no candidate {0}")]
    NoCandidate(usize),
    #[error("those are in different files")]
    DifferentFiles,
    #[error("that fits none of the candidate's types: {0}")]
    NoTypeFits(String),
    #[error("the least value is above the greatest")]
    LimitsCrossed,
    #[error("a pnach cannot hold a range; keep the find in a .txt list")]
    Pnach,
    #[error("{} is not an editor or a text list, so it is left as it is", .0.display())]
    OtherFile(PathBuf),
    #[error("{} is not valid {encoding}, so it is left as it is", path.display())]
    Damaged { path: PathBuf, encoding: &'static str },
    #[error("{} is in {encoding}, which lacks a letter of that name; save it as UTF-8", path.display())]
    NoSuchLetter { path: PathBuf, encoding: &'static str },
    #[error("cannot add to {}: {refusal}", path.display())]
    Editor { path: PathBuf, refusal: NotAmended },
    #[error("a cheat needs a find in memory; keep a save's stat in a .CHT editor")]
    NotInMemory,
    #[error("that place is in the console's kernel, where no cheat may write")]
    InKernel,
    #[error("a code cannot fill in {0} here; keep it in a .CHT editor")]
    NoCode(StatKind),
    #[error("only the first character's place can be moved")]
    MovesLaterRecord,
    #[error("keep this stat of the first character first")]
    FirstRecordMissing,
    #[error("this place cannot be in record {0}")]
    NotInRecord(usize),
    #[error("the list has a cheat \"{0}\" already")]
    Taken(String),
    #[error(
        "the list has a cheat \"{0}\" already; for more characters, widen its range in the list"
    )]
    RecordsTaken(String),
    #[error("\"{name}\" writes another type than {kind}; keep the find under another name")]
    OtherType { name: String, kind: StatKind },
    #[error("\"{0}\" is not as it would have been kept; keep the find under another name")]
    Rewritten(String),
    #[error("this would not be a usable cheat in {}:{listing}", path.display())]
    Unusable { path: PathBuf, listing: String },
    #[error("the list has several games")]
    GameNeeded,
    #[error("the list has this title for several discs; rename one, or search the running game")]
    SeveralDiscs,
    #[error("the game has no map [{0}]")]
    NoMap(String),
    #[error("{} has no map [{name}], or has one for several games", path.display())]
    NoMapToCopy { path: PathBuf, name: String },
}
