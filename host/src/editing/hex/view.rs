//! Drawing the hex editor.

use super::state::{HexState, KeyMode};
use ps2cheat_stat::{PrintedNumber, StatKind};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};

const KEYS: &str = "^F find  ^N next  ^G go to  ^Z undo  ^Y redo  Tab hex/text  ^S save  Esc quit";
/// The types in which the bytes at the cursor are shown.
const INSPECTED: [&str; 5] = ["U8", "INT", "U16", "I32", "FLOAT"];
/// The width of a row's offset, with the gap after it.
const MARGIN: usize = 10;

pub fn draw(frame: &mut Frame, state: &mut HexState) {
    let width = usize::from(frame.area().width).max(1);
    let prompt = match &state.mode {
        KeyMode::Edit if state.message.is_empty() => KEYS.into(),
        KeyMode::Edit => state.message.clone(),
        KeyMode::GoTo(text) => format!("Go to offset (hex): {text}"),
        KeyMode::Find(text) => format!("Find {} (Tab for another way): {text}", state.way.name()),
        KeyMode::Leaving => "Save before leaving? y/n, or any other key to stay ".into(),
    };
    let lines = prompt.chars().count().div_ceil(width).clamp(1, 4) as u16;
    let heights = [
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(1),
        Constraint::Length(lines),
    ];
    let [top, body, values, bottom] = Layout::vertical(heights).areas(frame.area());

    state.columns =
        [16, 8].into_iter().find(|columns| MARGIN + 4 * columns + 2 <= width).unwrap_or(4);
    state.rows = usize::from(body.height).max(1);
    let cursor_row = state.cursor / state.columns;
    let column = state.cursor % state.columns;
    state.top = state.top.clamp((cursor_row + 1).saturating_sub(state.rows), cursor_row);
    let starts = (state.top * state.columns..state.file.bytes.len()).step_by(state.columns);
    frame.render_widget(
        Text::from_iter(starts.take(state.rows).map(|start| row(state, start))),
        body,
    );
    frame.render_widget(Line::from(title(state)).reversed(), top);
    frame.render_widget(Line::from(inspector(state)).reversed(), values);

    let digits = 3 * column + column / 8 + usize::from(state.on_low_digit);
    let x = MARGIN
        + if state.in_text {
            3 * state.columns + state.columns.div_ceil(8) + column
        } else {
            digits
        };
    frame.set_cursor_position(match state.mode {
        KeyMode::Edit => (x as u16, body.y + (cursor_row - state.top) as u16),
        _ => ((prompt.chars().count() % width) as u16, bottom.bottom().saturating_sub(1)),
    });
    frame.render_widget(Paragraph::new(prompt).wrap(Wrap { trim: false }), bottom);
}

fn title(state: &HexState) -> String {
    let mut parts = vec![state.file.name.clone(), format!("{} bytes", state.file.bytes.len())];
    parts.extend(state.is_read_only.then(|| "read only".into()));
    parts.extend((!state.unsaved.is_empty()).then(|| format!("{} unsaved", state.unsaved.len())));
    if !state.checksums.is_empty() {
        let all = Vec::from_iter(state.checksums.iter().map(|checksum| checksum.summary()));
        let upkeep = if state.keeps_checksums { "kept" } else { "ignored" };
        parts.push(format!("{} {upkeep} (^K)", all.join(" and ")));
    }
    format!(" {}", parts.join(", "))
}

fn inspector(state: &HexState) -> String {
    let value = |name: &str| {
        let value = name.parse::<StatKind>().ok()?.read(&state.file.bytes, state.cursor)?;
        let is_tiny = value != 0.0 && value.abs() < 1e-4;
        Some(if is_tiny {
            format!("  {name} {value:.1e}")
        } else {
            format!("  {name} {}", PrintedNumber(value))
        })
    };
    format!(
        " 0x{:08X}{}",
        state.cursor,
        INSPECTED.into_iter().filter_map(value).collect::<String>()
    )
}

fn row(state: &HexState, start: usize) -> Line<'static> {
    let mut hex = vec![format!("{start:08X}  ").cyan()];
    let mut text = Vec::new();
    for offset in start..start + state.columns {
        let byte = state.file.bytes.get(offset).copied();
        let mut style = match byte {
            _ if state.unsaved.contains_key(&offset) => Style::new().yellow().bold(),
            Some(0) => Style::new().dim(),
            _ => Style::new(),
        };
        if offset == state.cursor {
            style = style.reversed();
        }
        let ends_group = (offset + 1) % state.columns.min(8) == 0;
        hex.push(Span::styled(byte.map_or("  ".into(), |byte| format!("{byte:02X}")), style));
        hex.push(Span::raw(if ends_group { "  " } else { " " }));
        let symbol = |byte: u8| if matches!(byte, b' '..=b'~') { char::from(byte) } else { '.' };
        text.extend(byte.map(|byte| Span::styled(symbol(byte).to_string(), style)));
    }
    Line::from_iter(hex.into_iter().chain(text))
}
