//! Expressions: whole numbers that are worked out from the state of a game.

use crate::ids::{CharacterId, CounterId, GroupId, Seat};
use crate::limits::GAME_CASH;

/// A condition is an expression too. It gives 1 or 0, and holds unless it is 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Number(i64),
    Name(Name),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    /// The values for all players who are in the game, combined by `Plus`, `Min` or `Max`.
    OverAll(Operator, Box<Self>),
}

/// Something that an expression reads, as it is for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Name {
    Counter(CounterId),
    Cash,
    Worth,
    Square,
    Laps,
    Throw,
    Double,
    Round,
    Seat,
    Players,
    Deeds,
    Buildings,
    Owned(GroupId),
    Is(CharacterId),
    Hand,
    /// The fewest steps that are left to the finish.
    ToGo,
    /// How many other players are on the player's square.
    Company,
    /// These three are about the deed that the player stands on, or that is being adjusted.
    Owner,
    Price,
    Level,
    /// The rent of the roll in progress.
    Rent,
    /// The figure that an adjustment starts from.
    Amount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    Plus,
    Minus,
    Times,
    Divide,
    Remainder,
    Min,
    Max,
}

/// What expressions are worked out from.
pub(crate) trait Facts {
    fn read(&self, name: Name, seat: Seat) -> i64;
    /// Calls `visit` with each player who is in the game.
    fn each_player(&self, visit: &mut dyn FnMut(Seat));
}

impl Name {
    /// How each that takes no brackets is written.
    pub(crate) const PLAIN: [(&str, Self); 19] = [
        ("cash", Self::Cash),
        ("worth", Self::Worth),
        ("square", Self::Square),
        ("laps", Self::Laps),
        ("throw", Self::Throw),
        ("double", Self::Double),
        ("round", Self::Round),
        ("seat", Self::Seat),
        ("players", Self::Players),
        ("deeds", Self::Deeds),
        ("buildings", Self::Buildings),
        ("hand", Self::Hand),
        ("to_go", Self::ToGo),
        ("company", Self::Company),
        ("owner", Self::Owner),
        ("price", Self::Price),
        ("level", Self::Level),
        ("rent", Self::Rent),
        ("amount", Self::Amount),
    ];

    /// Whether a counter may have its name, and so hide it.
    pub(crate) fn may_be_hidden(self) -> bool {
        use Name::*;
        matches!(self, Double | Hand | ToGo | Company | Owner | Price | Level | Rent | Amount)
    }
}

impl Operator {
    /// Those that stand between their operands, each with how it is written.
    pub(crate) const INFIX: [(&str, Self); 13] = [
        ("or", Self::Or),
        ("and", Self::And),
        ("==", Self::Equal),
        ("!=", Self::Unequal),
        ("<", Self::Less),
        ("<=", Self::AtMost),
        (">", Self::More),
        (">=", Self::AtLeast),
        ("+", Self::Plus),
        ("-", Self::Minus),
        ("*", Self::Times),
        ("/", Self::Divide),
        ("%", Self::Remainder),
    ];
    /// How tightly `not`, and then the comparisons, hold their operands.
    pub(crate) const NOT: u8 = 3;
    pub(crate) const COMPARISON: u8 = 4;

    /// The higher, the more tightly it holds its operands.
    pub(crate) fn strength(self) -> u8 {
        use Operator::*;
        match self {
            Or => 1,
            And => 2,
            Equal | Unequal | Less | AtMost | More | AtLeast => Self::COMPARISON,
            Plus | Minus => 5,
            Times | Divide | Remainder => 6,
            Min | Max => 7,
        }
    }

    /// Division rounds down, and by 0 gives 0. No result is further from 0 than [`GAME_CASH`].
    pub(crate) fn apply(self, left: i64, right: i64) -> i64 {
        let result = match self {
            Self::Or => i64::from(left != 0 || right != 0),
            Self::And => i64::from(left != 0 && right != 0),
            Self::Equal => i64::from(left == right),
            Self::Unequal => i64::from(left != right),
            Self::Less => i64::from(left < right),
            Self::AtMost => i64::from(left <= right),
            Self::More => i64::from(left > right),
            Self::AtLeast => i64::from(left >= right),
            Self::Plus => left.saturating_add(right),
            Self::Minus => left.saturating_sub(right),
            Self::Times => left.saturating_mul(right),
            Self::Divide | Self::Remainder if right == 0 => 0,
            Self::Divide => (left * right.signum()).div_euclid(right.abs()),
            Self::Remainder => (left * right.signum()).rem_euclid(right.abs()) * right.signum(),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        };
        result.clamp(-GAME_CASH, GAME_CASH)
    }
}

impl Expr {
    pub(crate) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub(crate) fn value(&self, facts: &dyn Facts, seat: Seat) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Name(name) => facts.read(*name, seat).clamp(-GAME_CASH, GAME_CASH),
            Self::Not(inner) => i64::from(inner.value(facts, seat) == 0),
            Self::Binary(operator, both) => {
                operator.apply(both[0].value(facts, seat), both[1].value(facts, seat))
            }
            Self::OverAll(operator, inner) => {
                let mut all = None;
                facts.each_player(&mut |seat| {
                    let own = inner.value(facts, seat);
                    all = Some(all.map_or(own, |others| operator.apply(others, own)));
                });
                all.unwrap_or(0)
            }
        }
    }

    /// How near a condition is to holding. It is 1 where it just holds, and 0 for a count of 0 that
    /// has to reach some number.
    pub(crate) fn nearness(&self, facts: &dyn Facts, seat: Seat) -> f64 {
        use Operator::*;
        let Self::Binary(operator, both) = self else {
            return f64::from(self.value(facts, seat) != 0);
        };
        let near = |side: usize| both[side].nearness(facts, seat);
        let [left, right] = [0, 1].map(|side| both[side].value(facts, seat) as f64);
        let lacking = match operator {
            Or => return near(0).max(near(1)),
            And => return (near(0).min(1.0) + near(1).min(1.0)) / 2.0,
            AtLeast => right - left,
            More => right + 1.0 - left,
            AtMost => left - right,
            Less => left + 1.0 - right,
            Equal => (left - right).abs(),
            _ => return f64::from(self.value(facts, seat) != 0),
        };
        1.0 - lacking / both.iter().find_map(Self::number).map_or(1.0, |it| it.abs().max(1) as f64)
    }

    pub(crate) fn number(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// Visits itself, and all expressions within it.
    pub(crate) fn visit(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        match self {
            Self::Number(_) | Self::Name(_) => {}
            Self::Not(inner) | Self::OverAll(_, inner) => inner.visit(visit),
            Self::Binary(_, both) => both.iter().for_each(|side| side.visit(visit)),
        }
    }

    pub(crate) fn names(&self) -> Vec<Name> {
        let mut names = Vec::new();
        self.visit(&mut |part| {
            if let Self::Name(name) = part {
                names.push(*name);
            }
        });
        names
    }

    /// The conditions that its outermost `or` joins, or else itself.
    pub(crate) fn alternatives(self) -> Vec<Self> {
        match self {
            Self::Binary(Operator::Or, both) => {
                both.into_iter().flat_map(Self::alternatives).collect()
            }
            other => vec![other],
        }
    }
}
