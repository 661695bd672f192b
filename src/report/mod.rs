//! The survey report: one page, and a spreadsheet, of what a mission's inspections covered and found.

mod drawing;
mod findings;
mod page;
mod pipe_runs;
mod plan;
mod spreadsheet;
mod survey;
mod unfolding;
mod wall_sheets;

pub use findings::findings;
pub use page::{Heading, page};
pub use spreadsheet::spreadsheet;
pub use survey::Survey;
