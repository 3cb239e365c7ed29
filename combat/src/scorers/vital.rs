use crate::Whose;
use crate::situation::read_vital;
use foeman_core::Name;

super::band::banded_scorer! {
    /// Scores a vital as a share of its maximum, and gives 0 if there is none (but missing stamina
    /// is full). The band defaults to 0 / 0 / 1 / 1.
    struct Vital {
        /// The vital's name.
        name: Name,
        /// Whose vital.
        #[serde(default)]
        of: Whose,
    }
    band = [0.0, 0.0, 1.0, 1.0];
    fn value(&self, situation) {
        Some(read_vital(situation.subject(self.of)?, &self.name)?.share())
    }
}
