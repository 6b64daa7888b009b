//! Effects, scripts and expressions in words: in full for a sentence, or in brief for a board.

use super::expression::{Expr, Name, Operator};
use super::step::{Change, DeedsMeant, Script, ScriptOption, ScriptStep, Whom};
use crate::ids::{CounterId, SquareId};
use crate::rules::{
    Alternative, ChoiceOption, Effect, EffectAction, Op, Payee, Rank, Rival, Rules, Surcharge,
};
use crate::text::{counted, printable};

/// The words speak to the player whom the effect hits.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    rules: &'a Rules,
    is_brief: bool,
    /// Whether they speak of another player, whom `who` has named.
    is_of_another: bool,
    /// What stands before each option of a choice.
    gap: char,
}

impl<'a> Wording<'a> {
    pub(crate) fn full(rules: &'a Rules) -> Self {
        Self { rules, is_brief: false, is_of_another: false, gap: ' ' }
    }

    /// In full, with a line for each option of a choice.
    pub(crate) fn in_lines(rules: &'a Rules) -> Self {
        Self { gap: '\n', ..Self::full(rules) }
    }

    fn choice(self, options: &[String]) -> String {
        format!("choose:{}{}", self.gap, options.join(&format!(";{}or ", self.gap)))
    }

    pub(crate) fn brief(rules: &'a Rules) -> Self {
        Self { is_brief: true, ..Self::full(rules) }
    }

    /// An amount, which may be a condition.
    pub(crate) fn expr(self, expr: &Expr) -> String {
        let words = self.within(expr, 0);
        if is_a_condition(expr) && !self.is_brief {
            format!("(1 if {words}, or else 0)")
        } else {
            words
        }
    }

    /// Turns words of our own, which hold none of the user's, to the player whom they are about.
    fn about(self, words: &str) -> String {
        if self.is_of_another {
            words.replace("your", "their").replace("you", "they")
        } else {
            words.to_owned()
        }
    }

    /// A condition, which may be a bare number.
    pub(crate) fn condition(self, expr: &Expr) -> String {
        self.condition_within(expr, 0)
    }

    fn condition_within(self, expr: &Expr, strength: u8) -> String {
        if self.is_brief || is_a_condition(expr) {
            self.within(expr, strength)
        } else {
            format!("{} is not 0", self.expr(expr))
        }
    }

    /// With brackets, if it holds together less tightly than what stands around it.
    fn within(self, expr: &Expr, strength: u8) -> String {
        use Operator::*;
        let (text, own) = match expr {
            Expr::Number(number) => return number.to_string(),
            Expr::Name(name) => return self.name(*name),
            Expr::Not(inner) if self.is_brief || is_a_condition(inner) => {
                let not = if self.is_brief { "not" } else { "it is not so that" };
                (format!("{not} {}", self.within(inner, Operator::NOT)), Operator::NOT)
            }
            Expr::Not(inner) => (format!("{} is 0", self.expr(inner)), Operator::COMPARISON),
            Expr::OverAll(operator, inner) => {
                let which = match operator {
                    Max => "highest",
                    Min => "lowest",
                    _ => "total",
                };
                let inner = Self { is_brief: true, ..self }.within(inner, u8::MAX);
                return match self.is_brief {
                    true => format!("{which} {inner}"),
                    false => format!("the {which} {inner} of all players"),
                };
            }
            Expr::Binary(operator @ (Min | Max), both) => {
                let [left, right] = [0, 1].map(|side| self.within(&both[side], u8::MAX));
                let which = if *operator == Min { "lower" } else { "higher" };
                (format!("the {which} of {left} and {right}"), Plus.strength())
            }
            Expr::Binary(Minus, both) if both[0] == Expr::Number(0) => {
                return format!("-{}", self.within(&both[1], u8::MAX));
            }
            Expr::Binary(operator, both) => {
                let own = operator.strength();
                let [left, right] = [(0, own), (1, own + 1)].map(|(side, strength)| match operator {
                    // Few readers know that `and` holds more tightly than `or`.
                    Or | And if !matches!(&both[side], Expr::Binary(it, _) if it == operator) => {
                        self.condition_within(&both[side], Operator::NOT)
                    }
                    Or | And => self.within(&both[side], 0),
                    _ if is_a_condition(&both[side]) && !self.is_brief => self.expr(&both[side]),
                    Remainder if !self.is_brief => self.within(&both[side], u8::MAX),
                    _ => self.within(&both[side], strength),
                });
                (self.joined(*operator, &left, &right), own)
            }
        };
        if own < strength { format!("({text})") } else { text }
    }

    fn joined(self, operator: Operator, left: &str, right: &str) -> String {
        use Operator::*;
        let [brief, full] = match operator {
            Or => ["or"; 2],
            And => ["and"; 2],
            Equal => ["=", "is"],
            Unequal => ["≠", "is not"],
            Less => ["<", "is below"],
            AtMost => ["≤", "is at most"],
            More => [">", "is above"],
            AtLeast => ["≥", "is at least"],
            Plus => ["+", "plus"],
            Minus => ["-", "minus"],
            Times => ["×", "times"],
            Divide if !self.is_brief => return format!("{left} divided by {right} (rounded down)"),
            Remainder if !self.is_brief => {
                return format!("the remainder of {left} divided by {right}");
            }
            Divide => ["/"; 2],
            Remainder | Min | Max => ["%"; 2],
        };
        format!("{left} {} {right}", if self.is_brief { brief } else { full })
    }

    fn name(self, name: Name) -> String {
        let scripts = self.rules.scripts.as_ref();
        let full = match name {
            Name::Counter(counter) => return self.counter(counter),
            Name::Owned(group) => {
                let own = if self.is_brief { "" } else { "the number of your " };
                return format!(
                    "{}deeds in {}",
                    self.about(own),
                    printable(&self.rules.groups[group].name)
                );
            }
            Name::Is(character) => {
                let name = scripts.map_or("", |it| &it.characters[character].name);
                return format!("{} {}", self.about("you are"), printable(name));
            }
            _ if self.is_brief => Name::PLAIN.iter().find(|it| it.1 == name).map_or("", |it| it.0),
            Name::Cash => "your cash",
            Name::Worth => "your worth",
            Name::Square => "the number of your square",
            Name::Laps => "the number of your laps",
            Name::Double => "the throw is a double",
            Name::Throw => "the throw",
            Name::Round => "the number of the round",
            Name::Seat => "the number of your seat",
            Name::Players => "the number of players",
            Name::Deeds => "the number of your deeds",
            Name::Buildings => "the number of your buildings",
            Name::Hand => "the number of your kept cards",
            Name::ToGo => "the number of your steps to the finish",
            Name::Company => "the number of other players on your square",
            Name::Owner => "the seat of the deed's owner",
            Name::Price => "the deed's price",
            Name::Level => "the number of buildings on the deed",
            Name::Rent => "the rent",
            Name::Amount => "the usual amount",
        };
        self.about(full)
    }

    fn counter(self, counter: CounterId) -> String {
        let Some(scripts) = &self.rules.scripts else { return String::new() };
        let counter = &scripts.counters[counter];
        let whose = match counter.is_shared {
            _ if self.is_brief => "",
            true => "the shared count of ",
            false => "your count of ",
        };
        self.about(whose) + &counter.name
    }

    pub(crate) fn money(self, amount: &Expr) -> String {
        match amount.number() {
            Some(number) => self.rules.money_text(number),
            None => self.expr(amount),
        }
    }

    fn count(self, amount: &Expr, noun: &str) -> String {
        match amount.number() {
            Some(number) => counted(number.unsigned_abs(), noun),
            None => format!("as many {noun}s as {}", self.expr(amount)),
        }
    }

    fn square(self, square: SquareId) -> String {
        if self.is_brief { square.to_string() } else { self.rules.label(square) }
    }

    /// An effect in full, whether or not it stands for a script.
    pub(crate) fn effect(self, effect: &Effect) -> String {
        let op = |&op: &Op| {
            self.op(op, &Vec::from_iter(op.amounts().into_iter().map(|it| Expr::Number(it.1))))
        };
        let action = self.action(effect.action, None, effect.ends_chain);
        let (surcharges, others): (Vec<_>, Vec<_>) =
            effect.ops.iter().partition(|op| matches!(op, Op::Surcharge(_)));
        // A change to the rent reads best after the move that it is about.
        let rent = surcharges.into_iter().map(|it| format!(", and {}", op(it)));
        Self::in_turn(others.into_iter().map(op).chain(action).collect()) + &String::from_iter(rent)
    }

    pub(crate) fn script(self, script: Script) -> String {
        let steps = self.rules.scripts.as_ref().map_or(&[][..], |it| it.steps_of(script));
        let mut phrases = self.steps(script);
        // Brackets keep what follows a condition or a choice from reading as a part of it.
        for (phrase, step) in phrases.iter_mut().zip(steps).rev().skip(1) {
            if !step.scripts().is_empty() {
                *phrase = format!("({phrase})");
            }
        }
        Self::in_turn(phrases)
    }

    /// A phrase for each step.
    pub(crate) fn steps(self, script: Script) -> Vec<String> {
        let steps = self.rules.scripts.iter().flat_map(|it| it.steps_of(script));
        steps.map(|step| self.step(step)).collect()
    }

    fn in_turn(phrases: Vec<String>) -> String {
        if phrases.is_empty() { "do nothing".to_owned() } else { phrases.join(", then ") }
    }

    /// A script within another. Brackets show where it ends.
    fn inner(self, script: Script) -> String {
        let steps = self.rules.scripts.as_ref().map_or(&[][..], |it| it.steps_of(script));
        let is_simple = steps.len() < 2 && steps.iter().all(|step| step.scripts().is_empty());
        if is_simple { self.script(script) } else { format!("({})", self.script(script)) }
    }

    fn step(self, step: &ScriptStep) -> String {
        let branches = |test: String, then: Script, otherwise: Script| match otherwise.is_empty() {
            true => format!("{test}, {}", self.inner(then)),
            false => {
                format!("{test}, {}, and otherwise {}", self.inner(then), self.inner(otherwise))
            }
        };
        match step {
            ScriptStep::Op(op, amounts) => self.op(*op, amounts),
            ScriptStep::Transfer { amount, others, is_paid } => {
                let (verb, way) = if *is_paid { ("pay", "to") } else { ("collect", "from") };
                format!("{verb} {} {way} {}", self.money(amount), self.whom(others, "other "))
            }
            ScriptStep::Count(changes) => {
                Vec::from_iter(changes.iter().map(|change| self.change(change))).join(" and ")
            }
            ScriptStep::Random(Change { counter, amount, .. }) => {
                format!("throw 1d{} and set {} to it", self.expr(amount), self.counter(*counter))
            }
            ScriptStep::Act { action, by, ends_chain } => {
                self.action(*action, by.as_ref(), *ends_chain).unwrap_or_default()
            }
            ScriptStep::Swap(whom) => format!("change places with {}", self.whom(whom, "other ")),
            ScriptStep::If { condition, then, otherwise } => {
                branches(format!("if {}", self.condition(condition)), *then, *otherwise)
            }
            ScriptStep::Chance { wins, out_of, then, otherwise } => {
                let wins = self.within(wins, u8::MAX);
                branches(format!("with a chance of {wins} in {out_of}"), *then, *otherwise)
            }
            ScriptStep::For(whom, script) => {
                let what = Self { is_of_another: true, ..self }.inner(*script);
                let lead = if what.starts_with('(') { "do this: " } else { "" };
                format!("make {} {lead}{what}", self.whom(whom, ""))
            }
            ScriptStep::Choose(options) => {
                let all = Vec::from_iter(options.iter().map(|option| self.option(option)));
                if self.is_brief { all.join(" or ") } else { self.choice(&all) }
            }
            ScriptStep::UseDice(dice) => {
                let dice = self.rules.scripts.as_ref().map(|it| &it.dice[*dice]);
                let dice =
                    dice.map(|it| if self.is_brief { it.to_string() } else { it.in_words() });
                format!("throw {} {}", dice.unwrap_or_default(), self.about("for your next move"))
            }
            ScriptStep::AddToThrow(Expr::Number(less @ ..0)) => {
                format!("take {} from the throw", -less)
            }
            ScriptStep::AddToThrow(Expr::Binary(Operator::Minus, both))
                if both[1] == Expr::Name(Name::Throw) =>
            {
                format!("change the throw to {}", self.expr(&both[0]))
            }
            ScriptStep::AddToThrow(amount) => format!("add {} to the throw", self.expr(amount)),
            ScriptStep::ThrowAgain => "throw again in place of that throw".to_owned(),
            ScriptStep::RentTimes(Expr::Number(0)) => "pay no rent".to_owned(),
            ScriptStep::RentTimes(times) => format!("multiply the rent by {}", self.expr(times)),
            ScriptStep::TakeDeed(deeds) => format!("take {}", self.deeds(*deeds, "a free deed")),
            ScriptStep::GiveDeed(deeds) => format!("give up {}", self.deeds(*deeds, "a deed")),
            ScriptStep::Keep(deck, card) => {
                let kept = self.rules.scripts.as_ref().map(|it| &it.kept[&(*deck, *card)]);
                let Some(kept) = kept.filter(|_| !self.is_brief) else {
                    return "keep it".to_owned();
                };
                let (when, what) = (kept.moment.in_words(), self.script(kept.script));
                format!("keep it, and play it {when}{} to {what}", self.only_if(&kept.only_if))
            }
        }
    }

    fn only_if(self, condition: &Option<Expr>) -> String {
        condition
            .as_ref()
            .map(|it| format!(" (only if {})", self.condition(it)))
            .unwrap_or_default()
    }

    /// In brief it is the option's own text, if it has one.
    pub(crate) fn option(self, option: &ScriptOption) -> String {
        let (text, what) = (printable(&option.text), self.inner(option.script));
        match (self.is_brief, text.is_empty()) {
            (true, true) => self.script(option.script),
            (true, false) => text.into_owned(),
            (false, true) => what + &self.only_if(&option.only_if),
            (false, false) => format!("\"{text}\"{}, to {what}", self.only_if(&option.only_if)),
        }
    }

    fn change(self, Change { counter, amount, is_added }: &Change) -> String {
        let counter = self.counter(*counter);
        match (is_added, amount.number()) {
            (true, Some(number)) if self.is_brief => format!("{counter} {number:+}"),
            (true, Some(less @ ..0)) => format!("lower {counter} by {}", -less),
            (true, _) => match amount {
                Expr::Binary(Operator::Minus, both) if both[0] == Expr::Number(0) => {
                    format!("lower {counter} by {}", self.expr(&both[1]))
                }
                _ => format!("add {} to {counter}", self.expr(amount)),
            },
            (false, _) => format!("set {counter} to {}", self.expr(amount)),
        }
    }

    fn whom(self, whom: &Whom, other: &str) -> String {
        let measure = |expr| Self { is_brief: true, ..self }.within(expr, u8::MAX);
        match whom {
            Whom::Others => "each other player".to_owned(),
            Whom::All => format!("each {other}player"),
            Whom::Company => self.about("each other player on your square"),
            Whom::Next => "the next player".to_owned(),
            Whom::Leader => format!("the {other}player who is furthest ahead"),
            Whom::Last => format!("the {other}player who is furthest behind"),
            Whom::Richest => format!("the richest {other}player"),
            Whom::Poorest => format!("the poorest {other}player"),
            Whom::Chosen => self.about("another player of your choice"),
            Whom::Mover => "the player whose turn it is".to_owned(),
            Whom::Owner => "the deed's owner".to_owned(),
            Whom::Most(it) => format!("the {other}player with the highest {}", measure(it)),
            Whom::Least(it) => format!("the {other}player with the lowest {}", measure(it)),
        }
    }

    fn deeds(self, deeds: DeedsMeant, one: &str) -> String {
        match deeds {
            DeedsMeant::Here => self.about("the deed that you stand on"),
            DeedsMeant::Any => format!("{one} {}", self.about("of your choice")),
            DeedsMeant::Of(group) => {
                format!("{one} of {}", printable(&self.rules.groups[group].name))
            }
        }
    }

    fn op(self, op: Op, amounts: &[Expr]) -> String {
        let cash = |at: usize| self.money(&amounts[at]);
        let payee = |payee, way: &str| match payee {
            Payee::Bank => String::new(),
            Payee::EachPlayer => format!(" {way} each other player"),
            Payee::Player(Rank::Richest) => format!(" {way} the richest other player"),
            Payee::Player(Rank::Poorest) => format!(" {way} the poorest other player"),
        };
        match op {
            Op::Pay { to, .. } => format!("pay {}{}", cash(0), payee(to, "to")),
            Op::Collect { from, .. } => format!("collect {}{}", cash(0), payee(from, "from")),
            Op::PayOr { instead: Alternative::Draw(deck), .. } => {
                format!("pay {} or draw from {}", cash(0), self.rules.decks[deck].title())
            }
            Op::PayOr { .. } => {
                let percent = amounts.get(1).map(|it| self.within(it, u8::MAX)).unwrap_or_default();
                format!("pay {} or {percent}% of all that you own", cash(0))
            }
            Op::Repairs { .. } => {
                format!("pay {} for each house and {} for each hotel", cash(0), cash(1))
            }
            Op::KeepJailCard => "keep it to get out of jail".to_owned(),
            Op::Surcharge(Surcharge::Times(_)) => {
                format!("pay {} times any rent of this roll", self.within(&amounts[0], u8::MAX))
            }
            Op::Surcharge(Surcharge::Throw(_)) => {
                let times = self.within(&amounts[0], u8::MAX);
                format!("pay {times} times a fresh throw in place of any rent of this roll")
            }
            Op::MissTurns(_) => format!("miss {}", self.count(&amounts[0], "turn")),
            Op::RollAgain => "roll again".to_owned(),
            Op::ReverseOrder => "reverse the order of play".to_owned(),
        }
    }

    fn action(self, action: EffectAction, by: Option<&Expr>, ends_chain: bool) -> Option<String> {
        let rules = self.rules;
        let phrase = match action {
            EffectAction::Stay => return None,
            EffectAction::AdvanceTo(to) => format!("advance to {}", self.square(to)),
            EffectAction::AdvanceToNext(group) => {
                format!("advance to the next square of {}", printable(&rules.groups[group].name))
            }
            EffectAction::MoveBy(_) if let Some(by) = by => format!("move by {}", self.expr(by)),
            EffectAction::MoveBy(steps) => {
                let way = if steps < 0 { "back" } else { "on" };
                format!("move {way} {}", counted(steps.unsigned_abs().into(), "square"))
            }
            EffectAction::RepeatThrow => "move by the throw again".to_owned(),
            EffectAction::JumpTo(to) => format!("jump to {}", self.square(to)),
            EffectAction::GoToJail => "go to jail".to_owned(),
            EffectAction::Draw(deck) => format!("draw from {}", rules.decks[deck].title()),
            EffectAction::Choose(choice) if let Some(scripts) = &rules.scripts => {
                self.script(scripts.of_choices[choice])
            }
            EffectAction::Choose(choice) => {
                let option = |ChoiceOption { text, effect }: &ChoiceOption| match text.is_empty() {
                    true => self.effect(effect),
                    false => format!("\"{}\", to {}", printable(text), self.effect(effect)),
                };
                let all = Vec::from_iter(rules.choices[choice].iter().map(option));
                self.choice(&all)
            }
            EffectAction::SwapWith(rival) => {
                let whom = if rival == Rival::Leader { Whom::Leader } else { Whom::Last };
                self.step(&ScriptStep::Swap(whom))
            }
        };
        Some(if ends_chain { phrase + ", where nothing more happens" } else { phrase })
    }
}

fn is_a_condition(expr: &Expr) -> bool {
    match expr {
        Expr::Not(_) | Expr::Name(Name::Is(_) | Name::Double) => true,
        Expr::Binary(operator, _) => operator.strength() <= Operator::COMPARISON,
        _ => false,
    }
}
