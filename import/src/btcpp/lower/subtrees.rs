//! Subtrees, whose remapped ports become arguments.

use super::Lowering;
use super::ports::Ports;
use super::skips::{Lowered, Skip};
use crate::branch::Branch;
use crate::btcpp::xml::Attribute;
use crate::values::{map, word};
use foeman_bt::Outcome;
use foeman_core::load::{Diagnostic, nearest};

impl<'p> Lowering<'p> {
    pub(super) fn subtree(&mut self, ports: &mut Ports<'p>, skip_as: Outcome) -> Option<Lowered> {
        let (element, span) = (ports.element, &ports.element.span);
        self.expect_children(element, 0, 0)?;
        let id = self.required(ports, "ID")?;
        let inner = id.value.as_str();
        let flags =
            ["_autoremap", "__autoremap", "__shared_blackboard"].map(|flag| ports.take(flag));
        let [auto, auto_in_3, shared] = flags.map(|flag| self.switch(flag, false));
        let (remaps_all, shares_private) = (auto? || auto_in_3? || shared?, auto_in_3? || shared?);
        // In format 3, a plain `SubTree` names keys without braces, and takes no constants.
        let names_keys = element.tag == "SubTree"
            && !self.project.trees[self.tree].is_format_4
            && flags[0].is_none();

        let mut given: Vec<Attribute> = ports.rest().into_iter().cloned().collect();
        if !remaps_all {
            given.extend(self.model_defaults(inner, element).collect::<Vec<_>>());
        }
        let implied = self
            .keys
            .scopes
            .get(inner)
            .into_iter()
            .flat_map(|scope| scope.keys.keys());
        let implied = implied.filter(|key| {
            let is_private = key.starts_with('_')
                && (!shares_private || key.starts_with(super::decorators::ONCE_KEY));
            (key.starts_with('@') || (remaps_all && !is_private))
                && given.iter().all(|port| port.name != **key)
        });
        let implied: Vec<_> = implied.cloned().collect();

        let mut with = Vec::new();
        for port in &given {
            let argument = self.keys.key(inner, &port.name);
            argument.is_argument = true;
            let argument = argument.clone();
            let value = match port.key().or(names_keys.then(|| port.key_or_name())) {
                Some(key) => word(&port.span, format!("${}", self.joined(key, argument.class))),
                None => self.value_for(port, argument.class)?,
            };
            with.push((argument.name, value));
        }
        for key in implied {
            let argument = self.keys.key(inner, &key);
            argument.is_argument = true;
            let argument = argument.clone();
            with.push((
                argument.name,
                word(span, format!("${}", self.joined(&key, argument.class))),
            ));
        }

        let is_known = self.project.trees.contains_key(inner);
        let name = self.tree_names.snake(inner);
        if !is_known {
            let message = format!(
                "no file here has the tree `{inner}`: it becomes the slot `{name}`, which fails until it is filled"
            );
            let help = match nearest(inner, self.project.trees.keys()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "add an `<include>` for its file".into(),
            };
            self.report
                .push(Diagnostic::warning(&id.span, message).with_help(help));
        }
        let mut branch = Branch::with(span, if is_known { "subtree" } else { "slot" }, name);
        if !with.is_empty() {
            branch = branch.and("with", map(span, with));
        }
        let skip = if self.skippable_trees.contains(inner) {
            Skip::Unknown
        } else {
            Skip::Never
        };
        Some(self.skipping_as(Lowered { branch, skip }, Outcome::Success, skip_as, span))
    }
}
