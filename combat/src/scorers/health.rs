use crate::Whose;
use foeman_core::Name;

fn health() -> Name {
    Name::new("health")
}

super::band::banded_scorer! {
    /// Scores health as a share of its maximum, and gives 0 if there is none. The band defaults to
    /// 0 / 0 / 1 / 1.
    struct Health {
        /// Whose health.
        #[serde(default)]
        of: Whose,
        #[serde(skip, default = "health")]
        vital: Name,
    }
    band = [0.0, 0.0, 1.0, 1.0];
    fn value(&self, situation) {
        Some(situation.subject(self.of)?.vital(&self.vital)?.share())
    }
}
