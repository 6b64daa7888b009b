//! Decides each row's kind: by the user's word, its own, its name, or the rows that are like it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::Column::{self, Group, HouseCost, Key, Name, Price, Rent};
use super::columns::key;
use super::kind::Kind::{self, *};
use super::record::Record;
use crate::document::Sources;
use crate::error::Hint;
use crate::sheet::{has, words};
use crate::text::{choices, quoted};

/// Kinds by the [`key`] of a word.
pub(super) type Kinds = FxHashMap<String, Kind>;

/// `given` are the user's kinds, and `of_groups` those of a base.
pub(super) fn classify(rows: &mut [Record], given: &Kinds, of_groups: &Kinds) {
    // For each family of deeds, how many are streets, railways and utilities.
    let mut families = FxHashMap::<String, [usize; 3]>::default();
    let mut open = Vec::new();
    for (at, row) in rows.iter_mut().enumerate() {
        let set = row.labels().find_map(|word| given.get(&key(word))).copied();
        let word = row.text(Column::Kind).unwrap_or_default();
        let own = match (Kind::of_name(word), row.text(Name).and_then(Kind::named)) {
            // Some sheets have one word for all that is about jail, or for all cards.
            (Some(Jail | GoToJail), named @ Some(Jail | GoToJail)) => named,
            (Some(Cards(_)), named @ Some(Cards(_))) => named,
            (own, _) => own.filter(|&it| it != Vague),
        };
        // "Property" is said of railways too.
        let firm = set.or(own.filter(|&it| it != Street || has(&words(word), "street")));
        let group = row.text(Group);
        let of_group = group.and_then(|it| Kind::named(it).or(of_groups.get(&key(it)).copied()));
        row.is_stated = set.or(own).is_some();
        row.kind = firm.unwrap_or_else(|| suggested(row, of_group));
        if let Some((deed, family)) = DEEDS.iter().position(|&it| it == row.kind).zip(family(row)) {
            families.entry(family.clone()).or_default()[deed] += 1;
            open.extend((firm.is_none() && of_group.is_none()).then_some((at, family)));
        }
    }
    // A `Fire Station` among streets is a street, and a `Short Line` among railways a railway.
    for (at, family) in open {
        let counts = families[&family];
        if counts[0] >= counts[1] + counts[2] + usize::from(rows[at].get(Group).is_none()) {
            rows[at].kind = Street;
        } else if rows[at].kind == Street && !has_buildings(&rows[at]) {
            rows[at].kind = if counts[1] >= counts[2] { Railway } else { Utility };
        }
    }
    // A last row called `Finish` is one, unless the board has deeds and so is likely a loop.
    let is_open = !rows.iter().any(|row| row.kind.is_deed());
    let last = rows.last_mut().filter(|row| is_open && !row.is_stated);
    if let Some(row) = last.filter(|it| it.text(Name).and_then(Kind::named) == Some(Finish)) {
        row.kind = Finish;
    }
}

const DEEDS: [Kind; 3] = [Street, Railway, Utility];

/// What deeds of one kind have in common: their group, or else their price with their rent or code.
fn family(row: &Record) -> Option<String> {
    let code = row.text(Column::Kind).filter(|word| Kind::of_name(word).is_none());
    let (price, rent) = (row.integer(Price), row.integer(Rent(0)));
    let terms = (code.is_some() || rent > Some(0)).then(|| format!("{:?}", (code, price, rent)));
    row.text(Group).map(key).or(terms)
}

fn has_buildings(row: &Record) -> bool {
    row.amount(HouseCost).is_some() || row.amounts(Column::is_rent).count() > 4
}

fn suggested(row: &Record, of_group: Option<Kind>) -> Kind {
    let of_name = row.text(Name).and_then(Kind::of_name).filter(|_| !has_buildings(row));
    let rents = row.amounts(Column::is_rent).count();
    let has_effect = row.amounts(|it| matches!(it, Key(_) | Column::Tax)).next().is_some();
    let has_price = row.amount(Price).is_some();
    let is_street = has_price && rents > 0 && row.get(Group).is_some() && of_group.is_none();
    let shared = [of_group, of_name].into_iter().flatten().find(|it| it.of_group().is_some());
    match of_name.or(of_group) {
        Some(Tax) if row.amounts(Column::is_money).next().is_some() || has_effect => Tax,
        Some(kind @ (Jail | Parking | Start)) if !is_street => kind,
        Some(kind @ (Cards(_) | GoToJail)) if !is_street && !has_effect => kind,
        _ if has_price || rents > 1 || row.is_stated => shared.unwrap_or(Street),
        _ => Plain,
    }
}

/// An unknown kind is an error, unless the row's other cells leave no doubt.
pub(super) fn report_unknown_words(rows: &[Record], sources: &mut Sources) {
    let words = rows.iter().filter_map(|row| Some((row, row.text(Column::Kind)?)));
    let unknown =
        Vec::from_iter(words.filter(|it| !it.0.is_stated && Kind::of_name(it.1).is_none()));
    let help = format!("a word can be given its kind: {}", choices(Kind::names()));
    let (mut unclear, price) = (Vec::new(), |row: &Record| row.integer(Price));
    let is_named = |row: &Record| row.text(Name).and_then(Kind::of_name).is_some();
    let named = FxHashSet::from_iter(unknown.iter().filter(|it| is_named(it.0)).map(|it| it.1));
    for &(row, word) in &unknown {
        let mut alike = unknown.iter().take(200).filter(|it| it.1 == word).map(|it| it.0);
        let is_clear = match row.kind {
            // Railways and utilities would all cost the same.
            Street => has_buildings(row) || alike.any(|it| price(it) != price(row)),
            Plain => is_named(row) || row.cells.iter().any(|it| matches!(it.0, Key(_))),
            _ => true,
        };
        let (place, shown) = (row.get(Column::Kind).map_or(row.place, |it| it.place), quoted(word));
        if is_clear {
            let message = format!("where the kind is {shown}, the other cells decide");
            sources.warn(place, message, &help);
        } else if unclear.len() < 100 {
            let message = format!("it is unclear what kind of square is meant by {shown}");
            sources.error(place, message, &help);
            // A kind for a word that other rows have too would overrule their names.
            let label = row.text(Name).filter(|_| named.contains(word)).unwrap_or(word);
            unclear.extend((!unclear.iter().any(|it| it == label)).then(|| label.to_owned()));
        }
    }
    sources.hint = (!unclear.is_empty()).then_some(Hint::Define("kind", unclear));
}
