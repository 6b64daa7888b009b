//! What the cells of a column show about it, whatever its title says.

use std::collections::BTreeSet;

use super::columns::Column;
use super::kind::Kind;
use crate::rules::named_colour;
use crate::sheet::{Notation, Row, is_number};

/// Whether a cell holds what spreadsheets put where there is nothing to say.
pub(super) fn is_empty(text: &str) -> bool {
    ["", "-", "–", "—", "--", "n/a", "na", "nan", "null"]
        .iter()
        .any(|mark| text.eq_ignore_ascii_case(mark))
}

/// One column's cell in each of the first rows.
pub(super) struct Content<'a>(Vec<&'a str>);

impl<'a> Content<'a> {
    pub(super) fn of(rows: &'a [Row], column: usize) -> Self {
        let text = |row: &'a Row| row.cells.get(column).map(|cell| cell.text.as_str());
        Self(
            rows.iter().map(|row| text(row).filter(|text| !is_empty(text)).unwrap_or("")).collect(),
        )
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().copied().filter(|text| !text.is_empty())
    }

    /// Whether at least two in three of its filled cells pass a test.
    fn is_mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        3 * self.filled().filter(|text| test(text)).count() >= 2 * self.filled().count()
    }

    fn is_numeric(&self) -> bool {
        self.is_mostly(is_number)
    }

    fn distinct(&self) -> usize {
        self.filled().collect::<BTreeSet<_>>().len()
    }

    fn is_varied(&self) -> bool {
        3 * self.distinct() >= 2 * self.filled().count()
    }

    pub(super) fn has_amounts(&self) -> bool {
        self.is_numeric() && self.amounts().any(|amount| amount > 0)
    }

    pub(super) fn has_fractions(&self) -> bool {
        let notation = Notation::default().in_doubt(true);
        self.is_numeric()
            && self
                .filled()
                .any(|text| notation.number(text).is_ok_and(|it| it.value.fract() != 0.0))
    }

    fn has_colours(&self) -> bool {
        3 * self.filled().filter(|text| named_colour(text).is_some()).count() > self.0.len()
    }

    fn amounts(&self) -> impl Iterator<Item = i64> {
        self.0.iter().map(|text| Notation::default().in_doubt(true).whole(text).unwrap_or(0))
    }

    /// What the column is if its title says `titled`, or `None` if its cells cannot be that.
    pub(super) fn confirms(&self, titled: Column) -> Option<Column> {
        let is_list = |text: &str| {
            !is_number(text)
                && text.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty()).count() > 2
        };
        match titled {
            _ if self.filled().next().is_none() => Some(titled).filter(|&it| it != Column::Square),
            Column::Index | Column::Square if self.is_numeric() => {
                self.is_varied().then_some(Column::Index)
            }
            Column::Index => self.is_varied().then_some(Column::Name),
            Column::Square
                if self.is_mostly(|text| Kind::named(text).is_some()) && self.0.len() > 2 =>
            {
                Some(Column::Kind)
            }
            Column::Square => (2 * self.filled().count() >= self.0.len()).then_some(Column::Name),
            Column::Group if self.has_fractions() => None,
            Column::Kind if self.has_colours() => Some(Column::Group),
            Column::Rent(0) if self.filled().any(is_list) => Some(Column::Rents),
            // Such a column may count the buildings of a game that has not begun.
            Column::Rent(1..) | Column::HouseCost | Column::Mortgage
                if self.is_numeric() && !self.has_amounts() =>
            {
                None
            }
            _ if titled.is_money() => self
                .filled()
                .any(|text| text.contains(char::is_numeric) || text.starts_with('#'))
                .then_some(titled),
            _ => Some(titled),
        }
    }

    /// Whether some row has different things in the two.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        let is_filled = |text: &str| !["", "0"].contains(&text);
        self.0
            .iter()
            .zip(&other.0)
            .any(|(own, other)| is_filled(own) && is_filled(other) && own != other)
    }

    /// Whether `test` holds in most rows in which both have an amount.
    fn relates(&self, other: &Self, test: impl Fn(i64, i64) -> bool) -> bool {
        let pairs: Vec<_> =
            self.amounts().zip(other.amounts()).filter(|&(a, b)| a > 0 && b > 0).collect();
        5 * pairs.iter().filter(|&&(own, other)| test(own, other)).count() > 4 * pairs.len()
    }

    /// Its cells in the rows that have a price.
    fn of_deeds(&self, price: &Self) -> Self {
        Self(self.0.iter().zip(price.amounts()).filter(|it| it.1 > 0).map(|it| *it.0).collect())
    }
}

/// Fills in the columns that have no role yet from their cells alone, for the user to confirm.
pub(super) fn guess(all: &[Content<'_>], roles: &mut [Option<Column>]) {
    // Gives a role that is still open to the free column that scores most, and says which has it.
    let give = |roles: &mut [Option<Column>], role, score: &dyn Fn(&Content<'_>) -> Option<i64>| {
        let free = (0..all.len()).rev().filter(|&at| roles[at].is_none() && all[at].distinct() > 0);
        let best = free.filter_map(|at| Some((score(&all[at])?, at))).max_by_key(|it| it.0);
        let at = roles.iter().position(|it| *it == Some(role)).or(best.map(|it| it.1))?;
        roles[at] = Some(role);
        Some(&all[at])
    };
    let is_place = |it: &Content<'_>| {
        it.is_numeric()
            && it.distinct() == it.0.len()
            && it.amounts().all(|at| at <= 100.max(3 * it.0.len() as i64))
    };
    give(roles, Column::Index, &|it| is_place(it).then(|| -it.amounts().min().unwrap_or(0).min(1)));
    let kinds =
        |it: &Content<'_>| it.filled().filter(|text| Kind::named(text).is_some()).count() as i64;
    give(roles, Column::Kind, &|it| {
        let share = 100 * kinds(it) / it.filled().count() as i64;
        (share == 100 || (share >= 10 && !it.is_varied() && !it.has_colours())).then_some(share)
    });
    let name = give(roles, Column::Name, &|it| {
        (!it.is_numeric() && it.is_varied()).then_some(it.distinct() as i64)
    });
    if name.is_none() && all.iter().filter(|it| it.is_numeric()).count() == 2 {
        give(roles, Column::Key("jump_to"), &|it| (it.is_numeric() && it.is_varied()).then_some(0));
    }
    let rises = |at: usize| roles[at].is_none() && all[at].has_amounts();
    let columns: Vec<usize> = (0..all.len()).collect();
    let runs = columns
        .chunk_by(|&a, &b| rises(a) && rises(b) && all[a].relates(&all[b], |low, high| low < high));
    let ladder = runs
        .max_by_key(|run| run.len())
        .filter(|run| run.len() > 2 && !roles.iter().flatten().any(|it| it.is_rent()));
    for (level, &at) in ladder.unwrap_or_default().iter().take(6).enumerate() {
        roles[at] = Some(Column::Rent(level));
    }
    let size = |it: &Content<'_>| it.amounts().fold(0, i64::saturating_add);
    let Some(price) = give(roles, Column::Price, &|it| {
        (it.has_amounts() && !is_place(it) && it.amounts().max() > Some(10)).then(|| size(it))
    }) else {
        return;
    };
    give(roles, Column::Mortgage, &|it| {
        it.relates(price, |own, price| own == price / 2).then_some(0)
    });
    let is_group = |it: &Content<'_>| {
        (it.distinct() > 1.max(it.0.len() / 6) && !it.is_varied() || it.has_colours())
            && it.amounts().all(|id| !it.is_numeric() || id < 20)
    };
    let of_text = |it: &Content<'_>| i64::from(!it.is_numeric()) * 1000 + it.distinct() as i64;
    give(roles, Column::Group, &|it| {
        Some(it.of_deeds(price)).filter(is_group).map(|it| of_text(&it))
    });
    give(roles, Column::Rent(0), &|it| {
        (!is_place(it) && it.relates(price, |rent, price| rent < price)).then(|| size(it))
    });
    if roles.contains(&Some(Column::Rent(1))) {
        give(roles, Column::HouseCost, &|it| it.of_deeds(price).has_amounts().then(|| size(it)));
    }
    give(roles, Column::Tax, &|it| {
        (it.has_amounts() && !it.of_deeds(price).has_amounts()).then_some(0)
    });
}
