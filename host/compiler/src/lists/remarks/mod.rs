//! Lines that stand where titles and headings do, and are neither: instructions, prose, and what sites
//! put around their codes.

mod notes;
mod prose;
mod titles;

pub use notes::make_notes;
pub use prose::is_no_title;
pub use titles::find_titles;

/// Whether a cheat keeps the title that a plain line gives it, which may follow a plain `heading`.
pub fn stays_title(title: &str, heading: Option<&str>) -> bool {
    let may_be_title = heading.is_some_and(|heading| !prose::is_heading(heading));
    !(is_no_title(title) || may_be_title && prose::is_never_a_name(title))
}

/// Whether a plain line stays a heading, with `next` on the line below.
pub fn stays_heading(title: &str, next: &str) -> bool {
    !prose::is_remark(title) && !prose::is_filler(title) && !prose::wraps(title, next)
}
