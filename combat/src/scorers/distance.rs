super::band::banded_scorer! {
    /// Scores the distance to the target, in metres. The band defaults to 0 / 1 / 2.5 / 5.
    struct Distance {
        /// Measure between the two bodies' edges, not their centres.
        #[serde(default)]
        edges: bool,
    }
    band = [0.0, 1.0, 2.5, 5.0];
    fn value(&self, situation) {
        situation.distance(self.edges)
    }
}
