//! Reads an expression, and marks a fault at its place within the text.

use std::ops::Range;

use winnow::ascii::multispace0;
use winnow::combinator::{alt, delimited, preceded, repeat};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_till, take_while};
use winnow::{LocatingSlice, Parser};

use crate::document::{Node, Sources};
use crate::ids::{CharacterId, CounterId, GroupId};
use crate::limits::{EXPRESSION_CHARACTERS, EXPRESSION_DEPTH, MONEY};
use crate::rules::{Expr, Name, Operator};
use crate::text::{grouped, nearest, quoted, suggestion};

/// The words that no counter can be called, beside the usual names.
pub(super) const KEYWORDS: [&str; 3] = ["and", "or", "not"];
/// A counter may have one of these names too, since it takes no brackets.
const FUNCTIONS: [&str; 7] = ["min", "max", "owned", "is", "highest", "lowest", "total"];

/// What people write for an operator, and what it is here.
const SLIPS: [(&str, &str); 14] = [
    ("=", "=="),
    ("=>", ">="),
    ("=<", "<="),
    ("≥", ">="),
    ("≤", "<="),
    ("<>", "!="),
    ("≠", "!="),
    ("&&", "and"),
    ("||", "or"),
    ("!", "not"),
    ("x", "*"),
    ("×", "*"),
    ("÷", "/"),
    ("mod", "%"),
];

/// The names that a file has given to things, in the order of their ids.
#[derive(Default)]
pub(super) struct Vocabulary<'a> {
    pub(super) counters: Vec<&'a str>,
    pub(super) groups: Vec<&'a str>,
    pub(super) characters: Vec<&'a str>,
}

/// Where an expression stands, which decides the names that it may read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Before the game, when so many counters have their start.
    Opening(usize),
    Game,
    Adjustment,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Quoted(&'a str),
    Sign(&'a str),
    End,
}

struct Failure {
    span: Range<usize>,
    message: String,
    help: String,
}

pub(super) fn is_part_of_a_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Every text has tokens, since any other character is a sign.
fn tokens(text: &str) -> Vec<(Token<'_>, Range<usize>)> {
    let in_quotes = |quote| delimited(quote, take_till(0.., quote), quote).map(Token::Quoted);
    let pair = (one_of(['<', '>', '=', '!', '&', '|']), one_of(['<', '>', '=', '&', '|']));
    let token = alt((
        take_while(1.., is_part_of_a_word).map(Token::Word),
        in_quotes('"'),
        in_quotes('\''),
        pair.take().map(Token::Sign),
        any.take().map(Token::Sign),
    ));
    let all: Result<Vec<_>, EmptyError> = repeat(0.., preceded(multispace0, token.with_span()))
        .parse_next(&mut LocatingSlice::new(text));
    let end = text.trim_end().len();
    all.unwrap_or_default().into_iter().chain([(Token::End, end..end)]).collect()
}

/// Where each number of an expression is written.
pub(super) fn numbers(text: &str) -> Vec<Range<usize>> {
    let is_number = |token| matches!(token, Token::Word(word) if word.parse::<u64>().is_ok());
    tokens(text).into_iter().filter(|it| is_number(it.0)).map(|it| it.1).collect()
}

impl Vocabulary<'_> {
    /// A number, or an expression in text. A fault is reported, and gives `None`.
    pub(super) fn read(&self, node: &Node, scope: Scope, sources: &mut Sources) -> Option<Expr> {
        let Some(text) = node.as_text() else { return node.as_integer().map(Expr::Number) };
        if text.chars().count() > EXPRESSION_CHARACTERS {
            let message =
                format!("the limit for an expression is {EXPRESSION_CHARACTERS} characters");
            sources.error(node.place, message, "work a part of it out first, in a counter");
            return None;
        }
        let mut reader = Reader {
            names: self,
            scope,
            tokens: tokens(text),
            next: 0,
            depth: 0,
            is_over_all: false,
        };
        let read = reader.binary(0).and_then(|expr| reader.close(Token::End).map(|()| expr));
        let report = |Failure { span, message, help }| {
            let place = sources.place_within(node.place, text, span);
            sources.error(place, message, help)
        };
        read.map_err(report).ok()
    }
}

struct Reader<'a> {
    names: &'a Vocabulary<'a>,
    scope: Scope,
    /// The last is `End`, which is never passed.
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
    is_over_all: bool,
}

impl<'a> Reader<'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    fn takes(&mut self, token: Token<'_>) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next && token != Token::End);
        is_next
    }

    fn fail<T>(
        &self,
        at: usize,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Result<T, Failure> {
        Err(Failure { span: self.tokens[at].1.clone(), message: message.into(), help: help.into() })
    }

    /// The operands and operators from here on, as far as those hold at least so tightly.
    fn binary(&mut self, least: u8) -> Result<Expr, Failure> {
        let (mut left, mut has_compared) = (self.operand()?, false);
        while let Token::Word(text) | Token::Sign(text) = self.peek()
            && let Some(&(_, operator)) = Operator::INFIX.iter().find(|it| it.0 == text)
            && operator.strength() >= least
        {
            let (at, compares) = (self.next, operator.strength() == Operator::COMPARISON);
            if compares && std::mem::replace(&mut has_compared, true) {
                let help = "join them with `and`, as in `1 < stars and stars < 5`";
                return self.fail(at, "one comparison cannot follow another", help);
            }
            self.next += 1;
            let right = self.binary(operator.strength() + 1)?;
            if matches!(operator, Operator::Divide | Operator::Remainder)
                && right == Expr::Number(0)
            {
                return self.fail(at, "this divides by 0", "divide by another number");
            }
            left = match left.number().zip(right.number()) {
                Some((left, right)) => Expr::Number(operator.apply(left, right)),
                None => Expr::binary(operator, left, right),
            };
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expr, Failure> {
        let at = self.next;
        self.depth += 1;
        if self.depth > EXPRESSION_DEPTH + 1 {
            let message = format!(
                "the limit for an expression is {EXPRESSION_DEPTH} levels of brackets and signs"
            );
            return self.fail(at, message, "work a part of it out first, in a counter");
        }
        let token = self.peek();
        self.takes(token);
        let expr = match token {
            Token::Sign("(") => {
                self.binary(0).and_then(|it| self.close(Token::Sign(")")).map(|()| it))
            }
            Token::Sign("+") => self.operand(),
            Token::Sign("-") => self.operand().map(|it| match it.number() {
                Some(number) => Expr::Number(-number),
                None => Expr::binary(Operator::Minus, Expr::Number(0), it),
            }),
            Token::Word("not") => self.binary(Operator::NOT).map(|it| Expr::Not(Box::new(it))),
            Token::Word(word) if word.starts_with(|c: char| c.is_ascii_digit()) => {
                self.number(word, at)
            }
            Token::Word(word)
                if FUNCTIONS.contains(&word)
                    && (self.peek() == Token::Sign("(")
                        || !self.names.counters.contains(&word)) =>
            {
                self.call(word, at)
            }
            Token::Word(word) => self.name(word, at),
            Token::Quoted(_) => self.fail(
                at,
                "only a group or a character stands in quotes",
                "write a counter's name without them",
            ),
            Token::Sign("!") => self.fail(at, "there is no sign `!`", "did you mean `not`?"),
            Token::Sign(sign) => self.fail(
                at,
                format!("a number or a name has to come here, and not {}", quoted(sign)),
                "write amounts without a currency, as in `20 + stars`",
            ),
            Token::End => self.fail(at, "the expression stops short", "add a number or a name"),
        };
        self.depth -= 1;
        expr
    }

    /// Takes the token that has to come after a whole operand.
    fn close(&mut self, closing: Token<'_>) -> Result<(), Failure> {
        if self.takes(closing) {
            return Ok(());
        }
        let (Token::Word(text) | Token::Sign(text) | Token::Quoted(text)) = self.peek() else {
            return self.fail(self.next, "a bracket is still open", "add `)`");
        };
        let lower = text.to_lowercase();
        let operators = Operator::INFIX.iter().map(|it| (it.0, it.0));
        let help = match SLIPS.into_iter().chain(operators).find(|it| it.0 == lower) {
            Some((_, meant)) => format!("did you mean `{meant}`?"),
            None if text == ")" => "no bracket is open, so remove it".to_owned(),
            None if text == "." || text == "," => {
                "numbers are whole, and have no separators. For a half, write `/ 2`".to_owned()
            }
            None => "put an operator such as `+`, `*`, `>=` or `and` before it".to_owned(),
        };
        self.fail(self.next, format!("{} cannot come here", quoted(text)), help)
    }

    fn number(&self, word: &str, at: usize) -> Result<Expr, Failure> {
        match word.parse() {
            Ok(number) if number <= MONEY => Ok(Expr::Number(number)),
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => self.fail(
                at,
                format!("the limit for a number is {}", grouped(MONEY as u64)),
                "lower it",
            ),
            _ => self.fail(
                at,
                format!("{} is no number", quoted(word)),
                "to multiply, write `*`, as in `2 * stars`",
            ),
        }
    }

    fn name(&self, word: &str, at: usize) -> Result<Expr, Failure> {
        let counter = self.names.counters.iter().position(|&it| it == word);
        let plain = Name::PLAIN.iter().find(|it| it.0 == word).map(|it| it.1);
        let Some(name) = counter.map(|it| Name::Counter(CounterId::new(it))).or(plain) else {
            let known = self.names.counters.iter().copied().chain(Name::PLAIN.map(|it| it.0));
            let help = match nearest(word, known.chain(KEYWORDS).chain(FUNCTIONS)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("add it under [counters], as in `{word} = {{ max = 10 }}`"),
            };
            return self.fail(at, format!("there is no counter or name {}", quoted(word)), help);
        };
        self.allowed(name, at)
    }

    fn allowed(&self, name: Name, at: usize) -> Result<Expr, Failure> {
        match (self.scope, name) {
            (Scope::Opening(_), Name::Seat | Name::Players) | (Scope::Adjustment, _) => {}
            (Scope::Opening(known), Name::Counter(counter)) if counter.index() < known => {}
            (Scope::Opening(_), _) => {
                let help = "a start can read `seat`, `players` and earlier counters. `on_start` can read all";
                return self.fail(at, "this is not known before the game begins", help);
            }
            (Scope::Game, Name::Amount) => {
                return self.fail(
                    at,
                    "`amount` has a meaning only under `adjust`",
                    "write a number",
                );
            }
            (Scope::Game, _) => {}
        }
        Ok(Expr::Name(name))
    }

    /// A function, whose name has been taken.
    fn call(&mut self, function: &str, at: usize) -> Result<Expr, Failure> {
        let example = match function {
            "owned" => "owned('red')".to_owned(),
            "is" => "is('Chef')".to_owned(),
            "min" | "max" => format!("{function}(stars, 3)"),
            _ => format!("{function}(stars)"),
        };
        let help = format!("write it as in `{example}`");
        if !self.takes(Token::Sign("(")) {
            return self.fail(at, format!("`{function}` needs brackets"), help);
        }
        let operator = match function {
            "min" | "lowest" => Operator::Min,
            "max" | "highest" => Operator::Max,
            _ => Operator::Plus,
        };
        let expr = match function {
            "owned" | "is" => {
                self.named(function == "owned", help).and_then(|it| self.allowed(it, at))?
            }
            "min" | "max" => {
                let mut all = self.binary(0)?;
                if self.peek() != Token::Sign(",") {
                    return self.fail(at, format!("`{function}` needs two numbers or more"), help);
                }
                while self.takes(Token::Sign(",")) {
                    all = Expr::binary(operator, all, self.binary(0)?);
                }
                all
            }
            _ if self.is_over_all || matches!(self.scope, Scope::Opening(_)) => {
                let message = format!("`{function}` cannot stand in a start, or within its like");
                return self.fail(at, message, "work it out first, in a counter");
            }
            _ => {
                self.is_over_all = true;
                let inner = self.binary(0)?;
                self.is_over_all = false;
                Expr::OverAll(operator, Box::new(inner))
            }
        };
        self.close(Token::Sign(")")).map(|()| expr)
    }

    /// The group, or else the character, that is named next.
    fn named(&mut self, is_a_group: bool, help: String) -> Result<Name, Failure> {
        let (noun, names) = if is_a_group {
            ("group", &self.names.groups)
        } else {
            ("character", &self.names.characters)
        };
        let (Token::Quoted(name) | Token::Word(name)) = self.peek() else {
            return self.fail(self.next, format!("the name of a {noun} has to come here"), help);
        };
        let Some(place) = names.iter().position(|&it| it == name) else {
            let help = suggestion(name, names.iter().copied());
            return self.fail(self.next, format!("there is no {noun} {}", quoted(name)), help);
        };
        self.next += 1;
        Ok(if is_a_group {
            Name::Owned(GroupId::new(place))
        } else {
            Name::Is(CharacterId::new(place))
        })
    }
}
