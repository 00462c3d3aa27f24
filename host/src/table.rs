//! Tables on standard error.

/// A longer cell pushes the rest of its own row aside, and does not widen the others.
const WIDEST: usize = 56;

/// Shows `rows` in columns. That with the index `of_numbers` is aligned to the right.
pub fn show(rows: &[Vec<String>], of_numbers: Option<usize>) {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .filter(|&width| width <= WIDEST)
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for row in rows {
        let mut line = String::new();
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            line += &match of_numbers == Some(column) {
                true => format!("{cell:>width$}  "),
                false => format!("{cell:width$}  "),
            };
        }
        eprintln!("{}", line.trim_end());
    }
}
