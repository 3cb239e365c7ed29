use crate::Whose;

super::band::banded_scorer! {
    /// Scores speed, in metres a second. The band defaults to a plateau from 0 with no upper end.
    struct Speed {
        /// Whose speed.
        #[serde(default)]
        of: Whose,
    }
    band = [0.0, 0.0, f32::MAX, f32::MAX];
    fn value(&self, situation) {
        Some(situation.subject(self.of)?.velocity().length())
    }
}
