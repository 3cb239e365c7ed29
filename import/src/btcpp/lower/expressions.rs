//! Scripts as Foeman's expressions. In a script true and false are 1 and 0, so where a number is used as
//! a condition, or a condition as a number, the conversion is written out.

use super::Lowering;
use crate::btcpp::keys::{Clue, Kind};
use crate::btcpp::script::{self, COMPARISONS, Expr, Statement};
use crate::btcpp::xml::Attribute;
use crate::values::word;
use foeman_core::load::{Diagnostic, Node, Span};

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Atom,
}

struct Printed {
    text: String,
    level: Level,
    kind: Kind,
}

impl Printed {
    fn new(text: impl ToString, level: Level, kind: Kind) -> Self {
        Self {
            text: text.to_string(),
            level,
            kind,
        }
    }

    /// Its text, to stand where at least `level` is needed.
    fn at(&self, level: Level) -> String {
        if self.level < level {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }

    fn into_number(self) -> Self {
        match (self.kind, self.text.as_str()) {
            (Kind::Bool, "true" | "false") => {
                Self::new(u8::from(self.text == "true"), Level::Atom, Kind::Int)
            }
            (Kind::Bool, _) => Self::new(
                format!("{} ? 1 : 0", self.at(Level::Or)),
                Level::Choice,
                Kind::Int,
            ),
            _ => self,
        }
    }

    fn into_truth(self) -> Self {
        let value = self.at(Level::Sum);
        match self.kind {
            Kind::Bool => self,
            Kind::Int | Kind::Float => {
                Self::new(format!("{value} != 0"), Level::Comparison, Kind::Bool)
            }
            Kind::Text => Self::new(format!("{value} == 'true'"), Level::Comparison, Kind::Bool),
            Kind::Any if self.level < Level::Atom => {
                Self::new(format!("{value} != 0"), Level::Comparison, Kind::Bool)
            }
            Kind::Any => Self::new(
                format!("{value} == true or abs({value}) > 0"),
                Level::Or,
                Kind::Bool,
            ),
        }
    }
}

fn is_number(kind: Kind) -> bool {
    matches!(kind, Kind::Int | Kind::Float)
}

/// The kind of a result that is computed from, or is one of, two values.
fn wider(one: Kind, other: Kind) -> Kind {
    match (one, other) {
        _ if one == other => one,
        _ if is_number(one) && is_number(other) => Kind::Float,
        _ => Kind::Any,
    }
}

impl Lowering<'_> {
    fn statements(&mut self, port: &Attribute) -> Option<Vec<Statement>> {
        if port.key().is_some_and(|_| port.value.contains('{')) {
            return self.fail(
                &port.span,
                "a script that is read from a key cannot be converted",
            );
        }
        let script = script::parse(&port.value)
            .map_err(|cause| self.report.error(&port.span, cause))
            .ok()?;
        if script.mixes_and_with_or {
            let warning = Diagnostic::warning(
                &port.span,
                "`a || b && c` is read as `(a || b) && c`, as BehaviorTree.CPP 4.8 does",
            );
            self.report
                .push(warning.with_help("add brackets to say what is meant"));
        }
        Some(script.statements)
    }

    /// A script that is a condition.
    pub(super) fn test(&mut self, port: &Attribute) -> Option<Expr> {
        match <[_; 1]>::try_from(self.statements(port)?) {
            Ok([Statement::Value(test)]) => Some(test),
            _ => self.fail(
                &port.span,
                "a condition must be one expression, and assign nothing",
            ),
        }
    }

    pub(super) fn condition(&mut self, test: &Expr, span: &Span) -> Node {
        word(span, self.truth(test, span).text)
    }

    /// A script that is run for its effects, as `key = value` steps.
    pub(super) fn assignments(&mut self, port: &Attribute) -> Option<Vec<String>> {
        let mut steps = Vec::new();
        for statement in self.statements(port)? {
            let Statement::Assign(target, value) = statement else {
                self.report.warning(
                    &port.span,
                    "a part of this script assigns nothing, and is left out",
                );
                continue;
            };
            self.key(&target).is_written = true;
            let [target, value] = self.alike(&Expr::Key(target), &value, &port.span);
            steps.push(format!("{} = {}", target.text, value.text));
        }
        Some(steps)
    }

    fn hint(&mut self, expr: &Expr, kind: Kind) {
        if let (Expr::Key(original), true) = (expr, kind != Kind::Any) {
            let class = self.key(original).class;
            self.keys.learn(class, Clue::Holds(kind));
        }
    }

    fn truth(&mut self, expr: &Expr, span: &Span) -> Printed {
        self.hint(expr, Kind::Bool);
        self.print(expr, span).into_truth()
    }

    fn number(&mut self, expr: &Expr, span: &Span) -> Printed {
        self.hint(expr, Kind::Int);
        self.print(expr, span).into_number()
    }

    /// Two values that are compared, or of which one is given to the other.
    fn alike(&mut self, left: &Expr, right: &Expr, span: &Span) -> [Printed; 2] {
        if let (Expr::Key(left), Expr::Key(right)) = (left, right) {
            let class = self.key(left).class;
            self.joined(right, class);
        }
        let (one, other) = (self.print(left, span), self.print(right, span));
        if !matches!((left, right), (Expr::Key(_), Expr::Key(_))) {
            self.hint(left, other.kind);
            self.hint(right, one.kind);
        }
        if is_number(one.kind) || is_number(other.kind) {
            [one.into_number(), other.into_number()]
        } else {
            [one, other]
        }
    }

    fn print(&mut self, expr: &Expr, span: &Span) -> Printed {
        match expr {
            Expr::Bool(value) => Printed::new(value, Level::Atom, Kind::Bool),
            Expr::Int(value) => Printed::new(value, Level::Atom, Kind::Int),
            Expr::Float(value) => Printed::new(format!("{value:?}"), Level::Atom, Kind::Float),
            Expr::Text(text) if text.contains('\'') => {
                Printed::new(format!("\"{text}\""), Level::Atom, Kind::Text)
            }
            Expr::Text(text) => Printed::new(format!("'{text}'"), Level::Atom, Kind::Text),
            Expr::Key(original) => self.read(original, span),
            Expr::Unary("!", inner) => Printed::new(
                format!("not {}", self.truth(inner, span).at(Level::Atom)),
                Level::Not,
                Kind::Bool,
            ),
            Expr::Unary("-", inner) => {
                let inner = self.number(inner, span);
                Printed::new(
                    format!("-{}", inner.at(Level::Atom)),
                    Level::Product,
                    inner.kind,
                )
            }
            Expr::Unary(operator, inner) => {
                let inner = self.number(inner, span);
                self.call(operator, "bit_not", &[inner], Kind::Int, span)
            }
            Expr::Binary(operator, sides) => self.binary(operator, &sides[0], &sides[1], span),
            Expr::Choose(parts) => {
                let test = self.truth(&parts[0], span).at(Level::Or);
                let [yes, no] = self.alike(&parts[1], &parts[2], span);
                let text = format!("{test} ? {} : {}", yes.at(Level::Or), no.at(Level::Or));
                Printed::new(text, Level::Choice, wider(yes.kind, no.kind))
            }
        }
    }

    fn read(&mut self, original: &str, span: &Span) -> Printed {
        let key = self.key(original).clone();
        let looks_like_enum =
            original.len() > 1 && original.chars().all(|c| c.is_ascii_uppercase() || c == '_');
        if looks_like_enum && !key.is_written {
            let warning = Diagnostic::warning(
                span,
                format!("`{original}` is taken as a key, which starts unset"),
            );
            self.report.push(warning.with_help("if it is an enum that the program registers, give the key its value as a `default`"));
        }
        Printed::new(key.name, Level::Atom, self.keys.kind(key.class))
    }

    fn binary(&mut self, operator: &str, left: &Expr, right: &Expr, span: &Span) -> Printed {
        match operator {
            "&&" | "||" => {
                let (word, level) = if operator == "&&" {
                    ("and", Level::And)
                } else {
                    ("or", Level::Or)
                };
                let [left, right] = [left, right].map(|side| self.truth(side, span).at(level));
                Printed::new(format!("{left} {word} {right}"), level, Kind::Bool)
            }
            _ if COMPARISONS.contains(&operator) => {
                let mut sides = self.alike(left, right, span);
                if operator.starts_with(['<', '>']) {
                    self.hint(left, Kind::Int);
                    self.hint(right, Kind::Int);
                    sides = sides.map(Printed::into_number);
                }
                let [left, right] = sides.map(|side| side.at(Level::Sum));
                Printed::new(
                    format!("{left} {operator} {right}"),
                    Level::Comparison,
                    Kind::Bool,
                )
            }
            "&" | "|" | "^" => {
                let name =
                    ["bit_and", "bit_or", "bit_xor"]["&|^".find(operator).unwrap_or_default()];
                let sides = [left, right].map(|side| self.number(side, span));
                self.call(operator, name, &sides, Kind::Int, span)
            }
            _ => self.arithmetic(operator, left, right, span),
        }
    }

    fn arithmetic(&mut self, operator: &str, left: &Expr, right: &Expr, span: &Span) -> Printed {
        let sides = [left, right].map(|side| self.print(side, span));
        if operator == ".." || (operator == "+" && sides.iter().any(|side| side.kind == Kind::Text))
        {
            return self.call(operator, "concatenate", &sides, Kind::Text, span);
        }
        // Two keys that are added could hold text.
        if operator != "+" || sides.iter().any(|side| side.kind != Kind::Any) {
            self.hint(left, Kind::Int);
            self.hint(right, Kind::Int);
        }
        let [left, right] = sides.map(Printed::into_number);
        let (level, tighter) = if "+-".contains(operator) {
            (Level::Sum, Level::Product)
        } else {
            (Level::Product, Level::Atom)
        };
        let kind = if operator == "/" {
            Kind::Float
        } else {
            wider(left.kind, right.kind)
        };
        Printed::new(
            format!("{} {operator} {}", left.at(level), right.at(tighter)),
            level,
            kind,
        )
    }

    /// An operator that Foeman lacks becomes a function of the game's.
    fn call(
        &mut self,
        operator: &str,
        name: &str,
        arguments: &[Printed],
        returns: Kind,
        span: &Span,
    ) -> Printed {
        let function = self
            .declarations
            .node(&format!("{name}()"), "function", span);
        function.description = format!("The operator `{operator}` of BehaviorTree.CPP's scripts.");
        function.returns = Some(returns.keyword());
        for parameter in &["a", "b"][..arguments.len()] {
            function.parameter(parameter, "any");
        }
        let name = function.name.clone();
        self.report.warning(
            span,
            format!("Foeman has no such `{operator}`: the game must add the function `{name}`"),
        );
        let arguments: Vec<_> = arguments
            .iter()
            .map(|argument| argument.text.as_str())
            .collect();
        Printed::new(
            format!("{name}({})", arguments.join(", ")),
            Level::Atom,
            returns,
        )
    }
}
