mod def;
mod modifiers;
mod table;

pub use def::ThreatDef;
pub use modifiers::ThreatModifiers;
pub use table::ThreatRow;
pub(crate) use table::ThreatState;
