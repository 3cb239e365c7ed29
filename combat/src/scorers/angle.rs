use crate::Whose;

super::band::banded_scorer! {
    /// Scores how far off the agent's facing the target stands, in degrees from 0 to 180. The band
    /// defaults to -90 / -30 / 30 / 90.
    struct Angle {
        /// Tell left (negative) from right (positive).
        #[serde(default)]
        signed: bool,
        /// With `target`, how far off the target's facing the agent stands: 180 is at its back.
        #[serde(default)]
        of: Whose,
    }
    band = [-90.0, -30.0, 30.0, 90.0];
    fn value(&self, situation) {
        let angle = situation.angle(self.of)?;
        Some(if self.signed { angle } else { angle.abs() })
    }
}
