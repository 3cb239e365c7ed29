//! The standard nodes that have one child.

use super::Lowering;
use super::ports::{Count, Ports};
use super::skips::{Lowered, Skip, verb};
use crate::branch::Branch;
use crate::btcpp::keys::{Clue, Kind};
use crate::btcpp::project::node_id;
use crate::btcpp::script::Expr;
use crate::btcpp::xml::Attribute;
use crate::values::word;
use foeman_bt::Outcome::{self, Failure, Success};

/// `RetryUntilSuccesful` is how early releases spell it.
pub const DECORATORS: [&str; 15] = [
    "Inverter",
    "ForceSuccess",
    "ForceFailure",
    "Repeat",
    "RetryUntilSuccessful",
    "RetryUntilSuccesful",
    "KeepRunningUntilFailure",
    "Timeout",
    "Delay",
    "RunOnce",
    "Precondition",
    "BlackboardCheckInt",
    "BlackboardCheckDouble",
    "BlackboardCheckString",
    "BlackboardCheckBool",
];

/// Starts the keys that say whether a `RunOnce` has run: private, and with a space that no script can write.
pub const ONCE_KEY: &str = "_has run ";

impl<'p> Lowering<'p> {
    pub(super) fn decorator(&mut self, ports: &mut Ports<'p>, skip_as: Outcome) -> Option<Lowered> {
        self.expect_children(ports.element, 1, 1)?;
        let (span, child) = (&ports.element.span, &ports.element.children[0]);
        Some(match node_id(ports.element) {
            "Inverter" => {
                let opposite = if skip_as == Success { Failure } else { Success };
                self.node(child, opposite)?
                    .map(|child| child.under("invert", true))
            }
            id @ ("ForceSuccess" | "ForceFailure") => {
                let (name, forced) = if id == "ForceSuccess" {
                    ("force_success", Success)
                } else {
                    ("force_failure", Failure)
                };
                let node = self
                    .node(child, forced)?
                    .map(|child| child.under(name, true));
                self.skipping_as(node, forced, skip_as, span)
            }
            "Repeat" => self.counted_loop(ports, ("repeat", "num_cycles"), Failure, skip_as)?,
            "RetryUntilSuccessful" | "RetryUntilSuccesful" => {
                self.counted_loop(ports, ("retry", "num_attempts"), Success, skip_as)?
            }
            "KeepRunningUntilFailure" => self
                .node(child, Success)?
                .branch
                .under("repeat", "forever")
                .into(),
            "Timeout" => {
                let (limit, node) = (self.required(ports, "msec")?, self.node(child, skip_as)?);
                let seconds = match self.count(limit)? {
                    // No time is no limit.
                    Count::Fixed(0) => return Some(node),
                    Count::Fixed(_) => self.seconds(limit)?,
                    Count::Key(key) => {
                        word(&limit.span, format!("{key} > 0 ? {key} / 1000 : unset"))
                    }
                };
                node.map(|child| child.wrap("time_limit", seconds))
            }
            "Delay" => {
                let (length, node) = (
                    self.required(ports, "delay_msec")?,
                    self.node(child, skip_as)?,
                );
                let skip = Skip::any(std::slice::from_ref(&node));
                Lowered {
                    branch: node.branch.wrap("delay", self.seconds(length)?),
                    skip,
                }
            }
            "RunOnce" => self.run_once(ports, skip_as)?,
            "Precondition" => self.precondition(ports, skip_as)?,
            _ => self.blackboard_check(ports, skip_as)?,
        })
    }

    /// A skipped child ends the loop, as the result `ends_on` does.
    fn counted_loop(
        &mut self,
        ports: &mut Ports<'p>,
        (decorator, port): (&str, &str),
        ends_on: Outcome,
        skip_as: Outcome,
    ) -> Option<Lowered> {
        let count = self.required(ports, port)?;
        let rounds = match self.count(count)? {
            Count::Fixed(-1) => "forever".into(),
            Count::Fixed(rounds) => rounds.max(0).to_string(),
            Count::Key(key) => format!("{key} == -1 ? {} : {key}", u32::MAX),
        };
        let child = self.node(&ports.element.children[0], ends_on)?;
        let mut node = child.map(|child| child.wrap(decorator, word(&count.span, rounds)));
        if let Skip::When { later, .. } = &mut node.skip {
            *later = true;
        }
        Some(self.skipping_as(node, ends_on, skip_as, &ports.element.span))
    }

    fn run_once(&mut self, ports: &mut Ports<'p>, skip_as: Outcome) -> Option<Lowered> {
        let span = &ports.element.span;
        let then_skips = self.switch(ports.take("then_skip"), true)?;
        let mut node = self.node(&ports.element.children[0], skip_as)?;
        let counts = format!("it {}, and that counts as its one run", verb(skip_as));
        if !then_skips {
            node.skip = Skip::any(std::slice::from_ref(&node));
            return Some(self.skipped_on_entry(
                node.map(|child| child.under("once", true)),
                skip_as,
                span,
                &counts,
            ));
        }
        self.run_onces += 1;
        let has_run = format!("{ONCE_KEY}{}", self.run_onces);
        let mark = format!("{} = true", self.key(&has_run).name);
        let node = node.map(|child| child.under("on_failure", &mark).under("on_success", &mark));
        let node = self.skipped_on_entry(node, skip_as, span, &counts);
        Some(self.skipped_if(node, Expr::Key(has_run), skip_as, span))
    }

    fn precondition(&mut self, ports: &mut Ports<'p>, skip_as: Outcome) -> Option<Lowered> {
        let (span, script) = (&ports.element.span, self.required(ports, "if")?);
        let (holds, node) = (
            self.test(script),
            self.node(&ports.element.children[0], skip_as)?,
        );
        let (holds, otherwise) = (holds?, ports.take("else"));
        let outcome = match otherwise.map_or("FAILURE", |status| status.value.trim()) {
            "FAILURE" => Failure,
            "SUCCESS" => Success,
            "SKIPPED" => {
                return Some(self.skipped_if(node, holds.negated(), skip_as, &script.span));
            }
            "RUNNING" => {
                let wait = Branch::new(span, "wait_until", self.condition(&holds, &script.span));
                let skip = Skip::any(std::slice::from_ref(&node));
                return Some(Lowered {
                    branch: Branch::composite(span, "sequence", [wait, node.branch]),
                    skip,
                });
            }
            _ => {
                return self.fail(
                    &otherwise?.span,
                    "expected SUCCESS, FAILURE, RUNNING or SKIPPED",
                );
            }
        };
        let branch = self.ends_if(node.branch, holds.clone().negated(), outcome, &script.span);
        Some(Lowered {
            branch,
            skip: node.skip.only_unless(holds.negated()),
        })
    }

    /// Format 3's guard, which is checked on every tick.
    fn blackboard_check(&mut self, ports: &mut Ports<'p>, skip_as: Outcome) -> Option<Lowered> {
        let (span, id) = (&ports.element.span, node_id(ports.element));
        let kind = Kind::of_cpp(&id.trim_start_matches("BlackboardCheck").to_lowercase());
        let (left, right) = (
            self.required(ports, "value_A")?,
            self.required(ports, "value_B")?,
        );
        let equal = Expr::binary("==", self.operand(left, kind), self.operand(right, kind));
        let equal = self.condition(&equal, &left.span);
        let (child, otherwise) = (
            self.node(&ports.element.children[0], skip_as)?.branch,
            ports.take("return_on_mismatch"),
        );
        let guarded = match otherwise.map_or("FAILURE", |status| status.value.trim()) {
            "FAILURE" => child.only_while(equal),
            "SUCCESS" => child.wrap("skip_unless", equal),
            "RUNNING" => Branch::if_else(
                span,
                [
                    Branch::new(span, "condition", equal),
                    child,
                    Branch::bare(span, "idle"),
                ],
                true,
            ),
            _ => return self.fail(&otherwise?.span, "expected SUCCESS, FAILURE or RUNNING"),
        };
        Some(guarded.into())
    }

    /// A key or a constant that is compared as a `kind`.
    pub(super) fn operand(&mut self, port: &Attribute, kind: Kind) -> Expr {
        match port.key() {
            Some(key) => {
                let class = self.key(key).class;
                if kind != Kind::Any {
                    self.keys.learn(class, Clue::Holds(kind));
                }
                Expr::Key(key.into())
            }
            None if kind == Kind::Text => Expr::Text(port.value.clone()),
            None => Expr::literal(&port.value),
        }
    }
}
