use crate::Whose;
use foeman_core::Name;

super::band::banded_scorer! {
    /// Scores an attribute, and gives 0 if there is none. The band defaults to a plateau from 0
    /// with no upper end.
    struct Attribute {
        /// The attribute's name.
        name: Name,
        /// Whose attribute.
        #[serde(default)]
        of: Whose,
    }
    band = [0.0, 0.0, f32::MAX, f32::MAX];
    fn value(&self, situation) {
        situation.subject(self.of)?.attribute(&self.name)
    }
}
