//! The commands that show what agents and queries did. The page's source is in `cli/inspector`.

mod page;
mod recording;
mod svg;
mod view;
mod why;
mod workbench;

pub use svg::svg;
pub use view::ViewArgs;
pub use why::WhyArgs;
pub use workbench::InspectArgs;
