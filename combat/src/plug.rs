//! What the registries of gates, scorers and filters have in common.

use foeman_core::Name;
use foeman_core::load::{Diagnostics, Node, Registry};
use std::sync::Arc;

/// Builds one gate, scorer or filter from its parameters.
pub(crate) type Factory<T> = Arc<dyn Fn(&Node, &mut Diagnostics) -> Option<Box<T>> + Send + Sync>;

/// Builds the entry that `node` writes as `name` or as `name: parameters`.
pub(crate) fn build<T: ?Sized>(
    registry: &Registry<Factory<T>>,
    what: &str,
    node: &Node,
    diagnostics: &mut Diagnostics,
) -> Option<(Name, Box<T>)> {
    let Some((word, parameters)) = node.as_variant() else {
        let message = format!(
            "expected one {what}, as `name` or `name: {{ parameters }}`, found {}",
            node.describe()
        );
        diagnostics.error(node.span(), message);
        return None;
    };
    let name = word.as_str().unwrap_or_default();
    let factory = registry.lookup(name, word.span(), diagnostics)?;
    Some((Name::new(name), factory(&parameters, diagnostics)?))
}

/// Reads parameters, and reports what `check` finds wrong with them.
pub(crate) fn read_checked<P: serde::de::DeserializeOwned>(
    node: &Node,
    diagnostics: &mut Diagnostics,
    check: impl FnOnce(&mut P) -> Result<(), String>,
) -> Option<P> {
    let mut parameters = node.read(diagnostics)?;
    let checked = check(&mut parameters).map_err(|fault| diagnostics.error(node.span(), fault));
    checked.ok().map(|()| parameters)
}

/// Declares the authored form of a registry's entry: raw until the registry is at hand.
macro_rules! authored_entry {
    ($(#[$doc:meta])* $name:ident, $registry:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub foeman_core::load::Node);

        impl schemars::JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "x-registry": $registry })
            }
        }
    };
}
pub(crate) use authored_entry;
