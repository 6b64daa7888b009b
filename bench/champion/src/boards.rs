//! The boards that the weights are fitted on. None of them is one that the league measures, but `classic`.

use brownopoly::{Loader, Result, Rules};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const RENT_FACTORS: [u64; 6] = [1, 5, 15, 40, 55, 70];

/// A ring with its own size, dice, prices, rents and cash, and perhaps a house rule or an ending.
pub(crate) fn generated(seed: u64) -> Result<Rules> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut between = |low: u64, high: u64| low + random.next_u64() % (high - low + 1);
    let count = between(3, 10);
    let (mut squares, mut groups) = (vec!["{}".to_owned()], String::new());
    let mut prices = 0;
    for group in 0..count {
        let price = 60 + 320 * group / count + between(0, 40);
        let rent = price * between(55, 130) / 1000;
        let rents = RENT_FACTORS.map(|factor| rent * factor);
        for _ in 0..between(2, 3) {
            squares.push(format!("{{ group = 'g{group}', price = {price}, rents = {rents:?} }}"));
            prices += price;
        }
        groups += &format!("groups.g{group}.house_cost = {}\n", price * between(45, 75) / 100);
        squares.push(match group % 3 {
            0 => "{ group = 'rail', price = 200 }".to_owned(),
            1 => format!("{{ pay = {} }}", between(0, 120)),
            _ => "{}".to_owned(),
        });
    }
    let jail = squares.len() / 4;
    squares.insert(jail, "{}".to_owned());
    squares.insert(3 * jail, "{ go_to_jail = true }".to_owned());
    let fares: Vec<u64> = (0..count.div_ceil(3)).map(|owned| 25 << owned).collect();
    let dice = ["2d6", "2d6", "2d4", "1d8"][between(0, 3) as usize];
    let extras = [
        "",
        "",
        "",
        "ending.rounds = 25",
        "ending.rounds = 40",
        "ending.bankruptcies = 1",
        "ending = { rounds = 30, richest_by = 'cash' }",
        "house_rules.no_auctions = true",
        "house_rules.no_rent_in_jail = true",
        "buildings.houses = 20",
    ];
    let text = format!(
        "dice = '{dice}'\nsquares = [{}]\n{groups}groups.rail = {{ kind = 'railway', rents = {fares:?} }}\n\
         doubles.roll_again = true\njail = {{ square = {jail}, fine = 50 }}\n\
         money = {{ start = {}, salary = {} }}\n{}",
        squares.join(", "),
        prices * between(22, 90) / 100,
        squares.len() as u64 * between(30, 100) / 10,
        extras[between(0, 9) as usize],
    );
    Loader::text("generated", &text).load()
}
