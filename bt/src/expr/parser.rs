//! Tokens to a syntax tree.

use super::arithmetic::{Arithmetic, Comparison};
use super::lexer::{SyntaxError, Token, tokens};
use crate::Value;
use std::ops::Range;

const MAX_NESTING: usize = 32;

pub(super) struct Syntax<'t> {
    pub form: Form<'t>,
    pub bytes: Range<usize>,
}

pub(super) enum Form<'t> {
    Literal(Value),
    Text(&'t str),
    Word(&'t str),
    Key(&'t str),
    Me,
    Call(&'t str, Vec<Syntax<'t>>),
    Point(Box<[Syntax<'t>; 3]>),
    Not(Box<Syntax<'t>>),
    Binary(Operator, Box<[Syntax<'t>; 2]>),
    Choose(Box<[Syntax<'t>; 3]>),
    /// A list, an index, and the item to put there.
    Replace(Box<[Syntax<'t>; 3]>),
}

#[derive(Clone, Copy)]
pub(super) enum Operator {
    Or,
    And,
    Compare(Comparison),
    Compute(Arithmetic),
}

pub(super) struct Assignment<'t> {
    pub key: &'t str,
    pub bytes: Range<usize>,
    pub value: Syntax<'t>,
}

const NOT: u8 = 3;
const COMPARE: u8 = 4;
const TIGHTEST: u8 = 7;

fn operator(symbol: &str) -> Option<(Operator, u8)> {
    use Operator::{And, Compare, Compute, Or};
    Some(match symbol {
        "or" | "||" => (Or, 1),
        "and" | "&&" => (And, 2),
        "==" => (Compare(Comparison::Equal), COMPARE),
        "!=" => (Compare(Comparison::Unequal), COMPARE),
        "<" => (Compare(Comparison::Less), COMPARE),
        "<=" => (Compare(Comparison::AtMost), COMPARE),
        ">" => (Compare(Comparison::Greater), COMPARE),
        ">=" => (Compare(Comparison::AtLeast), COMPARE),
        "+" => (Compute(Arithmetic::Add), 5),
        "-" => (Compute(Arithmetic::Subtract), 5),
        "*" => (Compute(Arithmetic::Multiply), 6),
        "/" => (Compute(Arithmetic::Divide), 6),
        "%" => (Compute(Arithmetic::Remainder), 6),
        _ => return None,
    })
}

type Parsed<T> = Result<T, SyntaxError>;

struct Parser<'t> {
    text: &'t str,
    tokens: Vec<(Token<'t>, Range<usize>)>,
    next: usize,
    nesting: usize,
}

pub(super) fn expression(text: &str) -> Parsed<Syntax<'_>> {
    let mut parser = Parser::new(text)?;
    let syntax = parser.expression()?;
    match parser.peek() {
        Token::End => Ok(syntax),
        Token::Symbol("=") => Err(SyntaxError::new(parser.place(), "write `==` to compare")),
        _ => Err(parser.unexpected("an operator")),
    }
}

/// `a = 1; b += a`
pub(super) fn script(text: &str) -> Parsed<Vec<Assignment<'_>>> {
    let mut parser = Parser::new(text)?;
    let mut assignments = vec![parser.assignment()?];
    while parser.eat(";") && parser.peek() != Token::End {
        assignments.push(parser.assignment()?);
    }
    if parser.peek() == Token::End {
        Ok(assignments)
    } else {
        Err(parser.unexpected("`;`"))
    }
}

fn binary<'t>(operator: Operator, left: Syntax<'t>, right: Syntax<'t>) -> Syntax<'t> {
    let bytes = left.bytes.start..right.bytes.end;
    Syntax {
        form: Form::Binary(operator, Box::new([left, right])),
        bytes,
    }
}

impl<'t> Parser<'t> {
    fn new(text: &'t str) -> Parsed<Self> {
        Ok(Self {
            text,
            tokens: tokens(text)?,
            next: 0,
            nesting: 0,
        })
    }

    fn peek(&self) -> Token<'t> {
        self.tokens[self.next].0
    }

    fn place(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    fn eat(&mut self, symbol: &'static str) -> bool {
        let found = self.peek() == Token::Symbol(symbol);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, symbol: &'static str) -> Parsed<()> {
        if self.eat(symbol) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{symbol}`")))
        }
    }

    fn unexpected(&self, wanted: &str) -> SyntaxError {
        match &self.text[self.place()] {
            "" => SyntaxError::new(0..self.text.len(), format!("expected {wanted} at the end")),
            found => SyntaxError::new(self.place(), format!("expected {wanted}, found `{found}`")),
        }
    }

    fn since(&self, start: usize, form: Form<'t>) -> Syntax<'t> {
        Syntax {
            form,
            bytes: start..self.tokens[self.next - 1].1.end,
        }
    }

    fn assignment(&mut self) -> Parsed<Assignment<'t>> {
        let (Token::Word(key) | Token::Key(key)) = self.peek() else {
            return Err(self.unexpected("a key"));
        };
        let bytes = self.place();
        self.next += 1;
        let own = || Syntax {
            form: Form::Key(key),
            bytes: bytes.clone(),
        };
        if self.eat("[") {
            let index = self.expression()?;
            self.expect("]")?;
            self.expect("=")?;
            let parts = Box::new([own(), index, self.expression()?]);
            let value = self.since(bytes.start, Form::Replace(parts));
            return Ok(Assignment { key, bytes, value });
        }
        let Token::Symbol(symbol @ ("=" | ":=" | "+=" | "-=" | "*=" | "/=")) = self.peek() else {
            return Err(self.unexpected("`=`"));
        };
        self.next += 1;
        let mut value = self.expression()?;
        if let Some((operator, _)) = operator(&symbol[..1]) {
            value = binary(operator, own(), value);
        }
        Ok(Assignment { key, bytes, value })
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("an expression may nest at most {MAX_NESTING} deep");
            return Err(SyntaxError::new(self.place(), message));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn expression(&mut self) -> Parsed<Syntax<'t>> {
        self.nested(|parser| {
            let test = parser.operators(0)?;
            if !parser.eat("?") {
                return Ok(test);
            }
            let yes = parser.expression()?;
            parser.expect(":")?;
            let (start, no) = (test.bytes.start, parser.expression()?);
            Ok(parser.since(start, Form::Choose(Box::new([test, yes, no]))))
        })
    }

    fn operators(&mut self, weakest: u8) -> Parsed<Syntax<'t>> {
        let mut left = self.prefixed()?;
        let mut compared = false;
        while let Token::Symbol(symbol) = self.peek()
            && let Some((operator, strength)) = operator(symbol)
            && strength >= weakest
        {
            if compared && strength == COMPARE {
                let message = "comparisons do not chain: join them with `and`";
                return Err(SyntaxError::new(self.place(), message));
            }
            compared = strength == COMPARE;
            self.next += 1;
            left = binary(operator, left, self.operators(strength + 1)?);
        }
        Ok(left)
    }

    fn prefixed(&mut self) -> Parsed<Syntax<'t>> {
        let bytes = self.place();
        let Token::Symbol(symbol @ ("not" | "!" | "-")) = self.peek() else {
            return self.indexed();
        };
        self.next += 1;
        let reach = if symbol == "not" { NOT } else { TIGHTEST };
        let inner = self.nested(|parser| parser.operators(reach))?;
        if symbol == "-" {
            let minus_one = Syntax {
                form: Form::Literal(Value::Int(-1)),
                bytes,
            };
            return Ok(binary(
                Operator::Compute(Arithmetic::Multiply),
                minus_one,
                inner,
            ));
        }
        Ok(self.since(bytes.start, Form::Not(Box::new(inner))))
    }

    fn indexed(&mut self) -> Parsed<Syntax<'t>> {
        let list = self.primary()?;
        if !self.eat("[") {
            return Ok(list);
        }
        let (start, index) = (list.bytes.start, self.expression()?);
        self.expect("]")?;
        let operator = Operator::Compute(Arithmetic::Index);
        Ok(self.since(start, Form::Binary(operator, Box::new([list, index]))))
    }

    fn primary(&mut self) -> Parsed<Syntax<'t>> {
        let (token, start) = (self.peek(), self.place().start);
        let opens_value = |symbol| ["true", "false", "unset", "self", "(", "["].contains(&symbol);
        if token == Token::End || matches!(token, Token::Symbol(symbol) if !opens_value(symbol)) {
            return Err(self.unexpected("a value"));
        }
        self.next += 1;
        let form = match token {
            Token::Int(number) => Form::Literal(number.into()),
            Token::Float(number) => Form::Literal(number.into()),
            Token::Text(text) => Form::Text(text),
            Token::Key(key) => Form::Key(key),
            Token::Word(name) if self.eat("(") => Form::Call(name, self.list(")")?),
            Token::Word(word) => Form::Word(word),
            Token::Symbol("true") => Form::Literal(true.into()),
            Token::Symbol("false") => Form::Literal(false.into()),
            Token::Symbol("self") => Form::Me,
            Token::Symbol("(") => {
                let inner = self.expression()?;
                self.expect(")")?;
                inner.form
            }
            Token::Symbol("[") => Form::Point(self.list("]")?.try_into().map_err(|_| {
                SyntaxError::new(start..self.place().start, "a point has three numbers")
            })?),
            Token::Symbol(_) | Token::End => Form::Literal(Value::Unset),
        };
        Ok(self.since(start, form))
    }

    fn list(&mut self, closer: &'static str) -> Parsed<Vec<Syntax<'t>>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.unexpected(&format!("`,` or `{closer}`")));
            }
            items.push(self.expression()?);
        }
        Ok(items)
    }
}
