//! The standard nodes that have several children.

use super::ports::{Count, Ports, literal_kind};
use super::skips::{Lowered, Skip, verb};
use super::{Lowering, branches};
use crate::branch::Branch;
use crate::btcpp::keys::{Clue, Kind};
use crate::btcpp::project::node_id;
use crate::btcpp::script::Expr;
use crate::btcpp::xml::Attribute;
use crate::values::{list, map, word};
use foeman_bt::Outcome::{self, Failure, Success};
use foeman_core::load::Node;
use std::collections::BTreeSet;

pub const CONTROLS: [&str; 18] = [
    "Sequence",
    "AsyncSequence",
    "SequenceWithMemory",
    "SequenceStar",
    "ReactiveSequence",
    "Fallback",
    "AsyncFallback",
    "ReactiveFallback",
    "Parallel",
    "ParallelAll",
    "IfThenElse",
    "WhileDoElse",
    "TryCatch",
    "Switch2",
    "Switch3",
    "Switch4",
    "Switch5",
    "Switch6",
];

impl<'p> Lowering<'p> {
    pub(super) fn control(&mut self, ports: &mut Ports<'p>, skip_as: Outcome) -> Option<Lowered> {
        let (element, span) = (ports.element, &ports.element.span);
        let (kind, goes_on) = match node_id(element) {
            "Sequence" | "AsyncSequence" => ("sequence", Success),
            "SequenceWithMemory" | "SequenceStar" => ("resuming_sequence", Success),
            "ReactiveSequence" => ("reactive_sequence", Success),
            "Fallback" | "AsyncFallback" => ("selector", Failure),
            "ReactiveFallback" => ("reactive_selector", Failure),
            "Parallel" | "ParallelAll" => return self.parallel(ports, skip_as),
            "IfThenElse" | "WhileDoElse" => return self.if_else(ports, skip_as),
            "TryCatch" => return self.try_catch(ports, skip_as),
            _ => return self.switch_node(ports, skip_as),
        };
        self.expect_children(element, 1, usize::MAX)?;
        let children = self.nodes(&element.children, goes_on)?;
        let node = Lowered {
            skip: Skip::all(&children),
            branch: Branch::composite(span, kind, branches(children)),
        };
        Some(self.skipping_as(node, goes_on, skip_as, span))
    }

    fn if_else(&mut self, ports: &mut Ports<'p>, skip_as: Outcome) -> Option<Lowered> {
        let element = ports.element;
        self.expect_children(element, 2, 3)?;
        let (test, rest) = (
            self.node(&element.children[0], Failure),
            self.nodes(&element.children[1..], skip_as)?,
        );
        let (test, skip) = (test?, Skip::any(&rest));
        if test.skip != Skip::Never {
            self.report.warning(
                &element.children[0].span,
                "if this test is skipped, it counts as failed",
            );
        }
        let parts = [test.branch].into_iter().chain(branches(rest));
        Some(Lowered {
            branch: Branch::if_else(&element.span, parts, node_id(element) == "WhileDoElse"),
            skip,
        })
    }

    /// The last child runs if one of the others fails, and then the whole fails.
    fn try_catch(&mut self, ports: &mut Ports<'p>, skip_as: Outcome) -> Option<Lowered> {
        let (element, span) = (ports.element, &ports.element.span);
        self.expect_children(element, 2, usize::MAX)?;
        if self.switch(ports.take("catch_on_halt"), false)? {
            self.report.warning(
                span,
                "`catch_on_halt` is left out: an abort runs no node, but `on_abort` can set keys",
            );
        }
        let mut steps = self.nodes(&element.children, Success)?;
        let catch = steps.pop()?.branch.under("force_failure", true);
        let skip = Skip::all(&steps);
        let branch = Branch::composite(
            span,
            "selector",
            [Branch::composite(span, "sequence", branches(steps)), catch],
        );
        Some(self.skipping_as(Lowered { branch, skip }, Success, skip_as, span))
    }

    fn parallel(&mut self, ports: &mut Ports<'p>, skip_as: Outcome) -> Option<Lowered> {
        let (element, span) = (ports.element, &ports.element.span);
        self.expect_children(element, 1, usize::MAX)?;
        let all = element.children.len() as i64;
        let mut port = |names: &[&str]| names.iter().find_map(|name| ports.take(name));
        let (mut fields, mut skipped) = (Vec::new(), Success);
        if node_id(element) == "ParallelAll" {
            let succeed = match self.threshold(port(&["max_failures"]), 1, all)? {
                Count::Fixed(failures) => (all - failures + 1).to_string(),
                Count::Key(failures) => format!("{} - ({failures})", all + 1),
            };
            fields.extend([
                ("wait_for_all", word(span, true)),
                ("succeed", word(span, succeed)),
            ]);
        } else {
            // The oldest form has one threshold, and fails only when that is out of reach.
            let oldest = port(&["threshold"]);
            let succeed = port(&["success_count", "success_threshold"]).or(oldest);
            let fail = port(&["failure_count", "failure_threshold"]);
            for (field, port, default) in [
                ("succeed", succeed, all),
                ("fail", fail, oldest.map_or(1, |_| all)),
            ] {
                match self.threshold(port, default, all)? {
                    Count::Fixed(count) if count == all => {}
                    Count::Fixed(_) if field == "fail" && fields.is_empty() => {}
                    Count::Fixed(count) => fields.push((field, word(span, count))),
                    Count::Key(count) => fields.push((field, word(span, count))),
                }
            }
            skipped = if fields.is_empty() { Success } else { Failure };
        }
        let children = self.nodes(&element.children, skipped)?;
        for (child, _) in element
            .children
            .iter()
            .zip(&children)
            .filter(|(_, child)| child.skip != Skip::Never)
        {
            let message = format!(
                "if this is skipped it {}, and the parallel does not try it again",
                verb(skipped)
            );
            self.report.warning(&child.span, message);
        }
        let (skip, children) = (Skip::all(&children), list(span, branches(children)));
        let parameters = if fields.is_empty() {
            children
        } else {
            map(span, fields.into_iter().chain([("children", children)]))
        };
        Some(self.skipping_as(
            Lowered {
                branch: Branch::new(span, "parallel", parameters),
                skip,
            },
            skipped,
            skip_as,
            span,
        ))
    }

    /// A number of children. A negative one counts back from all of them, which is -1.
    fn threshold(&mut self, port: Option<&Attribute>, default: i64, all: i64) -> Option<Count> {
        let Some(port) = port else {
            return Some(Count::Fixed(default));
        };
        match self.count(port)? {
            Count::Fixed(count) if (1..=all).contains(&count) => Some(Count::Fixed(count)),
            Count::Fixed(count) if (-all..0).contains(&count) => {
                Some(Count::Fixed(all + count + 1))
            }
            Count::Fixed(_) => self.fail(
                &port.span,
                format!(
                    "`{}` is out of range: the node has {all} children",
                    port.name
                ),
            ),
            Count::Key(key) => Some(Count::Key(format!(
                "{key} < 0 ? {} + {key} : {key}",
                all + 1
            ))),
        }
    }

    fn switch_node(&mut self, ports: &mut Ports<'p>, skip_as: Outcome) -> Option<Lowered> {
        let (element, span) = (ports.element, &ports.element.span);
        let count: usize = node_id(element).trim_start_matches("Switch").parse().ok()?;
        self.expect_children(element, count + 1, count + 1)?;
        let variable = self.required(ports, "variable")?;
        let cases: Vec<_> = (1..=count)
            .map(|case| self.required(ports, &format!("case_{case}")))
            .collect();
        let cases: Vec<_> = cases.into_iter().collect::<Option<_>>()?;
        let mut children = self.nodes(&element.children, skip_as)?;
        let (skip, default) = (Skip::any(&children), children.pop()?.branch);

        let key = variable.key().map(|key| self.key(key).clone());
        let mut kind = Kind::Any;
        if let Some(key) = &key {
            for case in cases.iter().filter(|case| case.key().is_none()) {
                self.keys
                    .learn(key.class, Clue::Looks(literal_kind(&case.value)));
            }
            kind = self.keys.kind(key.class);
        }
        let distinct: BTreeSet<_> = cases
            .iter()
            .filter(|case| case.key().is_none())
            .map(|case| &case.value)
            .collect();
        let cases = cases.iter().zip(branches(children));
        let branch =
            match key.filter(|_| distinct.len() == count) {
                Some(key) => {
                    let cases = map(
                        span,
                        cases.map(|(case, child)| (&case.value, Node::from(child))),
                    );
                    let fields = [
                        ("key", word(span, key.name)),
                        ("cases", cases),
                        ("default", default.into()),
                    ];
                    Branch::new(span, "switch", map(span, fields))
                }
                // The cases of a `switch` are different constants.
                None => cases.collect::<Vec<_>>().into_iter().rfold(
                    default,
                    |otherwise, (case, child)| {
                        let equal = Expr::binary(
                            "==",
                            self.operand(variable, Kind::Any),
                            self.operand(case, kind),
                        );
                        let test =
                            Branch::new(span, "condition", self.condition(&equal, &case.span));
                        Branch::if_else(span, [test, child, otherwise], true)
                    },
                ),
            };
        Some(Lowered { branch, skip })
    }
}
