use super::bounds::Bounds;
use crate::situation::read_vital;
use crate::{Gate, Situation, Whose};
use foeman_core::Name;
use foeman_core::load::Share;
use schemars::JsonSchema;
use serde::Deserialize;

macro_rules! vital_gate {
    ($(#[$doc:meta])* $gate:ident { $(#[$name:meta])* name }) => {
        $(#[$doc])*
        #[derive(Deserialize, JsonSchema)]
        pub(super) struct $gate {
            $(#[$name])*
            name: Name,
            /// The least amount.
            min: Option<f32>,
            /// The greatest amount.
            max: Option<f32>,
            /// The least share of the maximum.
            min_share: Option<Share>,
            /// The greatest share of the maximum.
            max_share: Option<Share>,
            /// Whose.
            #[serde(default)]
            of: Whose,
        }

        impl Gate for $gate {
            fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
                let vital = read_vital(situation.subject(self.of)?, &self.name)?;
                let by_share = shares(self.min_share, self.max_share).contain(vital.share());
                Some(by_share && Bounds(self.min, self.max).contain(vital.current))
            }

            fn prepare(&mut self) -> Result<(), String> {
                Bounds(self.min, self.max).check()?;
                shares(self.min_share, self.max_share).check()
            }
        }
    };
}

fn shares(min: Option<Share>, max: Option<Share>) -> Bounds {
    Bounds(min.map(Share::get), max.map(Share::get))
}

fn health() -> Name {
    Name::new("health")
}

fn stamina() -> Name {
    Name::new("stamina")
}

vital_gate! {
    /// Passes while a vital is within a range, and vetoes if there is none.
    Vital {
        /// The vital's name.
        name
    }
}

vital_gate! {
    /// Passes while health is within a range, and vetoes if there is none.
    Health {
        #[serde(skip, default = "health")]
        name
    }
}

vital_gate! {
    /// Passes while stamina is within a range. An actor that has none reads as 100 of 100.
    Stamina {
        #[serde(skip, default = "stamina")]
        name
    }
}
