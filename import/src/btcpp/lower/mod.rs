//! Elements to nodes.

mod conditions;
mod controls;
mod decorators;
mod expressions;
mod leaves;
mod own;
mod ports;
mod skips;
mod subtrees;

use super::keys::{Key, Keys};
use super::project::{Project, node_id};
use super::xml::Element;
use crate::branch::Branch;
use crate::declarations::Declarations;
use crate::imported::Draft;
use crate::names::Names;
use crate::values::{map, text, word};
use foeman_bt::Outcome;
use foeman_core::load::{Diagnostics, Span};
use ports::Ports;
use skips::{Lowered, Skip};
use std::collections::{BTreeMap, BTreeSet};

pub struct Lowering<'p> {
    project: &'p Project,
    keys: &'p mut Keys,
    report: Diagnostics,
    declarations: Declarations,
    /// The most children that any use of each node has.
    child_counts: BTreeMap<&'p str, usize>,
    tree_names: Names,
    top_trees: BTreeSet<&'p str>,
    /// The trees so far whose root can be skipped.
    skippable_trees: BTreeSet<&'p str>,
    /// The `ID` of the tree that is being converted.
    tree: &'p str,
    /// How many `RunOnce` nodes it has had.
    run_onces: usize,
}

impl<'p> Lowering<'p> {
    /// `order` has each tree after those that it uses.
    pub fn run(
        project: &'p Project,
        order: &[&'p str],
        prefix: &str,
        keys: &'p mut Keys,
    ) -> (Draft, Diagnostics) {
        let mut child_counts = BTreeMap::new();
        for element in project
            .trees
            .values()
            .flat_map(|tree| tree.element.descendants())
        {
            let most: &mut usize = child_counts.entry(node_id(element)).or_default();
            *most = element.children.len().max(*most);
        }
        let mut this = Self {
            project,
            keys,
            report: Diagnostics::default(),
            declarations: Declarations::new(prefix),
            child_counts,
            tree_names: Names::default(),
            top_trees: project.top_trees(),
            skippable_trees: BTreeSet::new(),
            tree: "",
            run_onces: 0,
        };
        let mut draft = Draft::default();
        this.declare_models();
        for id in order {
            this.add_tree(id, &mut draft);
        }
        let only = this
            .top_trees
            .first()
            .copied()
            .filter(|_| this.top_trees.len() == 1);
        let main = project
            .main
            .as_ref()
            .map(|main| main.value.as_str())
            .or(only);
        draft.main_tree = main.map(|id| this.tree_names.snake(id));
        this.declarations.add_to(&mut draft);
        (draft, this.report)
    }

    fn add_tree(&mut self, id: &'p str, draft: &mut Draft) {
        (self.tree, self.run_onces) = (id, 0);
        let element = &self.project.trees[id].element;
        let span = &element.span;
        let Some(root) = self.node(&element.children[0], Outcome::Success) else {
            return;
        };
        if root.skip != Skip::Never {
            self.skippable_trees.insert(id);
        }
        let (mut arguments, mut blackboard) = (Vec::new(), Vec::new());
        for (original, key) in self.keys.scopes.entry(id.into()).or_default().keys.clone() {
            let of = word(span, self.keys.kind(key.class).keyword());
            let mut fields = vec![("type", of.clone())];
            fields.extend(key.is_argument.then(|| ("default", word(span, "null"))));
            if key.name != original && !original.starts_with(decorators::ONCE_KEY) {
                fields.push((
                    "description",
                    text(span, &format!("`{original}` in the source.")),
                ));
            }
            let declared = if fields.len() == 1 {
                of
            } else {
                map(span, fields)
            };
            let section = if key.is_argument {
                &mut arguments
            } else {
                &mut blackboard
            };
            section.push((key.name, declared));
        }
        let body = vec![
            (
                "description",
                text(span, element.value("_description").unwrap_or_default()),
            ),
            ("arguments", map(span, arguments)),
            ("blackboard", map(span, blackboard)),
            ("root", root.branch.into()),
        ];
        draft.add("tree", &self.tree_names.snake(id), span, body);
    }

    /// `skip_as` is the result with which the parent would go on as it does after a skipped node.
    fn node(&mut self, element: &'p Element, skip_as: Outcome) -> Option<Lowered> {
        let mut ports = Ports::new(element);
        let id = node_id(element);
        let labels = [
            ports.take("name").filter(|name| name.value != id),
            ports.take("_description"),
        ];
        let conditions = conditions::Conditions::take(&mut ports);
        let inner = match id {
            "SubTree" | "SubTreePlus" => self.subtree(&mut ports, skip_as),
            _ if controls::CONTROLS.contains(&id) => self.control(&mut ports, skip_as),
            _ if decorators::DECORATORS.contains(&id) => self.decorator(&mut ports, skip_as),
            _ if leaves::LEAVES.contains(&id) => self.leaf(&mut ports).map(Lowered::from),
            _ => self.own(&mut ports, skip_as),
        }?;
        for unknown in ports.rest() {
            self.report.warning(
                &unknown.span,
                format!("`{id}` has no port `{}`, so it is left out", unknown.name),
            );
        }
        if !element.text.is_empty() {
            self.report.warning(
                &element.span,
                format!("the text inside `{id}` means nothing, and is left out"),
            );
        }
        let mut lowered = self.conditioned(inner, &conditions, &element.span, skip_as)?;
        let labels: Vec<_> = labels
            .into_iter()
            .flatten()
            .map(|label| label.value.as_str())
            .collect();
        if !labels.is_empty() {
            lowered.branch = lowered.branch.named(&labels.join(": "));
        }
        Some(lowered)
    }

    fn nodes(&mut self, elements: &'p [Element], skip_as: Outcome) -> Option<Vec<Lowered>> {
        let all: Vec<_> = elements
            .iter()
            .map(|element| self.node(element, skip_as))
            .collect();
        all.into_iter().collect()
    }

    fn expect_children(&mut self, element: &Element, least: usize, most: usize) -> Option<()> {
        let (id, found) = (node_id(element), element.children.len());
        let wanted = match most {
            _ if (least..=most).contains(&found) => return Some(()),
            0 => "no children".into(),
            1 => "one child".into(),
            usize::MAX => format!("{least} or more children"),
            _ if least == most => format!("{least} children"),
            _ => format!("{least} or {most} children"),
        };
        self.fail(
            &element.span,
            format!("`{id}` takes {wanted}, but has {found}"),
        )
    }

    /// A key of this tree. In a tree that no other uses, `@name` is `name`.
    fn key(&mut self, original: &str) -> &mut Key {
        let local = original
            .strip_prefix('@')
            .filter(|_| self.top_trees.contains(self.tree));
        self.keys.key(self.tree, local.unwrap_or(original))
    }

    fn fail<T>(&mut self, span: &Span, message: impl Into<String>) -> Option<T> {
        self.report.error(span, message);
        None
    }
}

fn branches(children: Vec<Lowered>) -> impl Iterator<Item = Branch> {
    children.into_iter().map(|child| child.branch)
}
