//! BehaviorTree.CPP has a third result, "skipped", which a sequence passes over as it does a success and
//! a fallback as it does a failure. So each node is converted for the result that its parent passes over.

use super::Lowering;
use crate::branch::Branch;
use crate::btcpp::script::Expr;
use foeman_bt::Outcome;
use foeman_core::load::Span;

/// The most nodes whose conditions are combined into one.
const MAX_COMBINED: usize = 12;

/// When a node is skipped.
#[derive(Clone, PartialEq)]
pub enum Skip {
    Never,
    When {
        /// It is skipped if this holds on entry.
        entry: Expr,
        /// It may also be skipped after it has started.
        later: bool,
        /// How many nodes' conditions `entry` is made of.
        parts: usize,
    },
    /// It may be, but no expression says when.
    Unknown,
}

impl Skip {
    pub fn when(entry: Expr, later: bool) -> Self {
        Self::When {
            entry,
            later,
            parts: 1,
        }
    }

    /// For a node that is skipped if all its children are.
    pub fn all(children: &[Lowered]) -> Self {
        let skips = children.iter().map(|child| child.skip.clone());
        let both = |one, other| match (one, other) {
            (Self::Never, _) | (_, Self::Never) => Self::Never,
            (one, other) => one.combined("&&", other),
        };
        skips.reduce(both).unwrap_or(Self::Never)
    }

    /// For a node that is skipped if the one child that it picks is.
    pub fn any(children: &[Lowered]) -> Self {
        if children.iter().all(|child| child.skip == Self::Never) {
            Self::Never
        } else {
            Self::Unknown
        }
    }

    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Never, only) | (only, Self::Never) => only,
            (one, other) => one.combined("||", other),
        }
    }

    fn combined(self, operator: &'static str, other: Self) -> Self {
        match (self, other) {
            (
                Self::When {
                    entry,
                    later,
                    parts,
                },
                Self::When {
                    entry: second,
                    later: too,
                    parts: more,
                },
            ) if parts + more <= MAX_COMBINED => Self::When {
                entry: Expr::binary(operator, entry, second),
                later: later || too,
                parts: parts + more,
            },
            _ => Self::Unknown,
        }
    }
}

pub struct Lowered {
    pub branch: Branch,
    pub skip: Skip,
}

impl From<Branch> for Lowered {
    fn from(branch: Branch) -> Self {
        Self {
            branch,
            skip: Skip::Never,
        }
    }
}

impl Lowered {
    pub fn map(self, change: impl FnOnce(Branch) -> Branch) -> Self {
        Self {
            branch: change(self.branch),
            skip: self.skip,
        }
    }
}

pub fn verb(outcome: Outcome) -> &'static str {
    if outcome == Outcome::Success {
        "succeeds"
    } else {
        "fails"
    }
}

impl Lowering<'_> {
    /// Ends with `outcome`, without running the branch, if a condition holds on entry.
    pub(super) fn ends_if(
        &mut self,
        branch: Branch,
        condition: Expr,
        outcome: Outcome,
        span: &Span,
    ) -> Branch {
        match outcome {
            Outcome::Success => branch.wrap("succeed_if", self.condition(&condition, span)),
            Outcome::Failure => branch.wrap("if", self.condition(&condition.negated(), span)),
        }
    }

    /// For a node that by itself ends with `natural` when skipped, under a parent that wants `wanted`.
    pub(super) fn skipping_as(
        &mut self,
        node: Lowered,
        natural: Outcome,
        wanted: Outcome,
        span: &Span,
    ) -> Lowered {
        if natural == wanted {
            node
        } else {
            self.skipped_on_entry(node, wanted, span, &format!("it {}", verb(natural)))
        }
    }

    /// Moves the decision to skip outside the node. `otherwise` says what happens where that is too early.
    pub(super) fn skipped_on_entry(
        &mut self,
        node: Lowered,
        wanted: Outcome,
        span: &Span,
        otherwise: &str,
    ) -> Lowered {
        let when = match node.skip.clone() {
            Skip::Never => return node,
            Skip::Unknown => "",
            Skip::When { entry, later, .. } => {
                if later {
                    self.warn_of_skip(span, " after it has started", otherwise);
                }
                return node.map(|branch| self.ends_if(branch, entry, wanted, span));
            }
        };
        self.warn_of_skip(span, when, otherwise);
        node
    }

    fn warn_of_skip(&mut self, span: &Span, when: &str, otherwise: &str) {
        let message = format!(
            "Foeman has no result \"skipped\": if what this node runs is skipped{when}, {otherwise}"
        );
        self.report.warning(span, message);
    }
}
