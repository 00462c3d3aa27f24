//! What each key does in the hex editor.

use super::find::Way;
use ps2cheat_stat::checksum::SaveChecksum;
use ps2cheat_stat::{Certainty, ChecksumSurvey, ChecksumVerdict, SearchedFile};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use std::collections::BTreeMap;

/// What only the caller can do.
#[derive(Clone, Copy)]
pub enum FileAction {
    Save,
    SaveAndQuit,
    Quit,
}

/// Where keys go.
pub enum KeyMode {
    Edit,
    GoTo(String),
    Find(String),
    Leaving,
}

pub struct HexState {
    pub file: SearchedFile,
    pub is_read_only: bool,
    pub checksums: Vec<SaveChecksum>,
    pub keeps_checksums: bool,
    /// None for the console's memory.
    survey: Option<ChecksumSurvey>,
    /// Whether a doubt about a checksum has held up saving once.
    pub has_seen_doubt: bool,
    /// What the saved file has, wherever that differs.
    pub unsaved: BTreeMap<usize, u8>,
    pub cursor: usize,
    /// Whether the cursor is on a byte's second digit.
    pub on_low_digit: bool,
    pub in_text: bool,
    pub mode: KeyMode,
    pub way: Way,
    pub message: String,
    /// The first row on screen, and how many rows and bytes in a row fit there.
    pub top: usize,
    pub rows: usize,
    pub columns: usize,
    last_search: String,
    /// Offsets with the bytes to put back there.
    undo: Vec<(usize, u8)>,
    redo: Vec<(usize, u8)>,
}

impl HexState {
    pub fn new(file: SearchedFile, survey: Option<ChecksumSurvey>, is_read_only: bool) -> Self {
        let findings = survey.as_ref().map_or(&[][..], |survey| &survey.findings);
        Self {
            file,
            is_read_only,
            keeps_checksums: findings.iter().all(|found| !found.is_doubtful),
            checksums: survey.as_ref().map(ChecksumSurvey::rules).unwrap_or_default(),
            survey,
            has_seen_doubt: false,
            unsaved: BTreeMap::new(),
            cursor: 0,
            on_low_digit: false,
            in_text: false,
            mode: KeyMode::Edit,
            way: Way::Number,
            message: String::new(),
            top: 0,
            rows: 1,
            columns: 16,
            last_search: String::new(),
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    /// The bytes that differ from the saved file.
    pub fn changes(&self) -> impl Iterator<Item = (usize, u8)> {
        self.unsaved.keys().map(|&offset| (offset, self.file.bytes[offset]))
    }

    /// What saving would do to the file's checksums, if there is anything to save.
    pub fn verdict(&self) -> Option<ChecksumVerdict> {
        let edited: Vec<_> = self.unsaved.keys().map(|&offset| offset..offset + 1).collect();
        let mut verdict = self.survey.as_ref().filter(|_| !edited.is_empty())?.verdict(&edited);
        if !self.keeps_checksums && !verdict.kept.is_empty() {
            verdict.certainty = Certainty::Ignored;
        }
        Some(verdict)
    }

    pub fn saved(&mut self, bytes: &[u8]) {
        self.file.bytes.copy_from_slice(bytes);
        self.unsaved.clear();
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<FileAction> {
        self.message.clear();
        // AltGr arrives as Ctrl with Alt, and types a character.
        let is_command = key.modifiers.contains(KeyModifiers::CONTROL)
            != key.modifiers.contains(KeyModifiers::ALT);
        match (std::mem::replace(&mut self.mode, KeyMode::Edit), key.code) {
            (KeyMode::Edit, _) => return self.edit_key(key, is_command),
            (KeyMode::Leaving, KeyCode::Char('y' | 'Y')) if !is_command => {
                return Some(FileAction::SaveAndQuit);
            }
            (KeyMode::Leaving, KeyCode::Char('n' | 'N')) if !is_command => {
                return Some(FileAction::Quit);
            }
            (KeyMode::Leaving, _) | (_, KeyCode::Esc) => {}
            (_, KeyCode::Char(_)) if is_command => {}
            (KeyMode::GoTo(text), KeyCode::Enter) => self.go_to(&text),
            (KeyMode::Find(text), KeyCode::Enter) => {
                self.last_search = text;
                self.find(self.cursor);
            }
            (mut mode, code) => {
                match (&mut mode, code) {
                    (KeyMode::Find(_), KeyCode::Tab) => self.way = self.way.next(),
                    (KeyMode::GoTo(text) | KeyMode::Find(text), KeyCode::Char(c)) => text.push(c),
                    (KeyMode::GoTo(text) | KeyMode::Find(text), KeyCode::Backspace) => {
                        text.pop();
                    }
                    _ => {}
                }
                self.mode = mode;
            }
        }
        None
    }

    fn edit_key(&mut self, key: KeyEvent, is_command: bool) -> Option<FileAction> {
        use KeyCode::*;
        let cursor = self.cursor;
        let row = self.columns;
        let page = self.columns * self.rows;
        match (key.code, is_command) {
            (Esc, _) | (Char('q' | 'c'), true) if self.unsaved.is_empty() => {
                return Some(FileAction::Quit);
            }
            (Esc, _) | (Char('q' | 'c'), true) => self.mode = KeyMode::Leaving,
            // Alt-S is UGCS's key for a search.
            (Char('s'), true) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Some(FileAction::Save);
            }
            (Char('f' | 's'), true) => self.mode = KeyMode::Find(String::new()),
            (Char('n'), true) | (F(3), _) => self.find(cursor + 1),
            (Char('g'), true) => self.mode = KeyMode::GoTo(String::new()),
            (Char('k'), true) => self.keeps_checksums ^= true,
            (Char('z'), true) => {
                let undone = self.undo.pop().map(|step| self.swap(step));
                self.redo.extend(undone);
            }
            (Char('y'), true) => {
                let redone = self.redo.pop().map(|step| self.swap(step));
                self.undo.extend(redone);
            }
            (Char(c), false) => self.type_in(c),
            (Tab | BackTab, _) => {
                self.in_text = !self.in_text;
                self.on_low_digit = false;
            }
            (Left | Backspace, _) => {
                self.move_to(cursor.saturating_sub(usize::from(!self.on_low_digit)))
            }
            (Right, _) => self.move_to(cursor + 1),
            (Up, _) => self.move_to(cursor.checked_sub(row).unwrap_or(cursor)),
            (Down, _) => self.move_to(cursor + row),
            (PageUp, _) => self.move_to(cursor.checked_sub(page).unwrap_or(cursor % row)),
            (PageDown, _) => self.move_to(cursor + page),
            (Home, true) => self.move_to(0),
            (End, true) => self.move_to(usize::MAX),
            (Home, false) => self.move_to(cursor - cursor % row),
            (End, false) => self.move_to(cursor - cursor % row + row - 1),
            _ => {}
        }
        None
    }

    fn move_to(&mut self, offset: usize) {
        self.cursor = offset.min(self.file.bytes.len() - 1);
        self.on_low_digit = false;
    }

    fn type_in(&mut self, c: char) {
        let old = self.file.bytes[self.cursor];
        let is_second_digit = self.on_low_digit;
        let byte = match c.to_digit(16).map(|digit| digit as u8) {
            _ if self.is_read_only => return self.message = "a savestate is only read".into(),
            _ if self.in_text && c.is_ascii() => c as u8,
            _ if self.in_text => return self.message = "only ASCII can be typed here".into(),
            Some(digit) if is_second_digit => old & 0xF0 | digit,
            Some(digit) => digit << 4 | old & 0x0F,
            None => return self.message = "type hex digits, or Tab to type text".into(),
        };
        let step = self.swap((self.cursor, byte));
        self.redo.clear();
        // Both digits of a byte are one step.
        self.undo.extend((!is_second_digit).then_some(step));
        match self.in_text || is_second_digit {
            true => self.move_to(self.cursor + 1),
            false => self.on_low_digit = true,
        }
    }

    /// Puts a byte in place, and returns the step that takes that back.
    fn swap(&mut self, (offset, byte): (usize, u8)) -> (usize, u8) {
        let old = std::mem::replace(&mut self.file.bytes[offset], byte);
        if *self.unsaved.entry(offset).or_insert(old) == byte {
            self.unsaved.remove(&offset);
        }
        self.move_to(offset);
        (offset, old)
    }

    fn go_to(&mut self, text: &str) {
        match usize::from_str_radix(text.trim().to_lowercase().trim_start_matches("0x"), 16) {
            Ok(offset) if offset < self.file.bytes.len() => self.move_to(offset),
            _ => {
                self.message =
                    format!("an offset is a hex number from 0 to {:X}", self.file.bytes.len() - 1)
            }
        }
    }

    fn find(&mut self, start: usize) {
        if self.last_search.is_empty() {
            return self.mode = KeyMode::Find(String::new());
        }
        let found = self.way.find(&self.last_search, &self.file, start);
        for &(offset, _) in found.iter() {
            self.move_to(offset);
        }
        self.message = found.map_or_else(|absent| absent, |(_, message)| message);
    }
}
