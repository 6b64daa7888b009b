//! The sentences about deeds, buildings and debts.

use super::{Phrases, only};
use crate::rules::{GroupKind, Holder, HouseRules, Rules};
use crate::text::{counted, printable};

impl Rules {
    pub(super) fn of_deeds(&self) -> Phrases {
        if self.deeds.is_empty() {
            return Vec::new();
        }
        // Naming them all keeps a new house rule from going without a sentence.
        let HouseRules {
            no_auctions,
            no_buying_first_lap,
            must_buy,
            jackpot: _,
            double_go: _,
            no_rent_in_jail: _,
            uneven_building: _,
            unlimited_buildings: _,
            double_ones_bonus: _,
            no_trading: _,
            no_mortgages,
            build_on_landing: _,
        } = self.house_rules;
        let has = |kind| self.groups_with_deeds().any(|it| self.groups[it].kind == kind);
        let (may, one) = (if must_buy { "have to" } else { "may" }, self.money_text(1));
        let mut all = vec![
            Some(format!(
                "if you come to a deed that nobody owns, you {may} buy it from the bank for its price"
            )),
            only(
                no_buying_first_lap,
                "nobody gets a deed before they have reached or passed the first square",
            ),
            only(no_auctions && !must_buy, "a deed that is declined stays with the bank"),
            only(
                !no_auctions && !must_buy,
                "a deed that is declined is auctioned, and you may bid too. If all pass, it stays with the bank",
            ),
            only(
                !no_auctions,
                format!(
                    "in an auction, bid aloud in steps of the smallest note. Or else each player secretly bids the most that they would pay. The highest then pays {one} more than the next, but no more than their own bid. A lone bidder pays {one}, and equals draw lots"
                ),
            ),
            Some("if you come to another player's deed, pay them its rent".to_owned()),
            only(
                has(GroupKind::Street),
                format!(
                    "a whole group of streets in one hand doubles {}{}",
                    if self.highest_level() > 0 {
                        "the rent of those without buildings"
                    } else {
                        "their rents"
                    },
                    if no_mortgages { "" } else { ", even if another has a mortgage" },
                ),
            ),
            only(
                has(GroupKind::Railway) || has(GroupKind::Utility),
                "some rents go by how many deeds of the group the owner has, as the deeds say",
            ),
        ];
        for group in self.groups_with_deeds() {
            let name = printable(&self.groups[group].name);
            all.extend(
                self.adjustments_of(Holder::Group(group))
                    .iter()
                    .map(|it| Some(format!("in the group {name}, {it}"))),
            );
        }
        all.extend(self.adjustments_of(Holder::Game).into_iter().map(Some));
        all
    }

    pub(super) fn of_buildings(&self) -> Phrases {
        let (house_rules, supply) = (self.house_rules, self.supply());
        let has_hotels = self.highest_level() == self.hotel_level();
        if self.highest_level() == 0 {
            return Vec::new();
        }
        let (is_alone, is_limited) =
            (house_rules.build_on_landing, !house_rules.unlimited_buildings);
        let stock = match has_hotels {
            true => format!(
                "{} and {}",
                counted(supply.houses.into(), "house"),
                counted(supply.hotels.into(), "hotel")
            ),
            false => counted(supply.houses.into(), "house"),
        };
        let houses = counted(self.houses_per_hotel.into(), "house");
        let half = if self.adjusts_house_costs() {
            "half their listed cost, or half of what they cost you now if that is less"
        } else {
            "half their cost"
        };
        let if_mortgages = |words| if house_rules.no_mortgages { "" } else { words };
        vec![
            Some(match is_alone {
                true => format!("when you come to a street that is yours already{}, you may buy one building for it. You need not own its group, and can build in no other way", if_mortgages(" and has no mortgage")),
                false => format!("between any two turns, you may buy buildings for a whole group of streets that you own{}", if_mortgages(", if none of them has a mortgage")),
            }),
            only(!house_rules.uneven_building, "build and sell evenly: the streets of a group never differ by more than one building"),
            only(house_rules.uneven_building && !is_alone, "a group need not be built evenly"),
            Some("a street's rents are for no building, for one, and so on. It takes no building past its last rent".to_owned()),
            only(has_hotels, format!("the building after {houses} is a hotel, and those go back to the bank")),
            Some(format!("between any two turns, the bank buys buildings back for {half}")),
            only(is_limited, format!("the bank has {stock}")),
            only(
                is_limited && !is_alone && !self.has_uneven_costs(),
                "if the players want more than are left, each is auctioned, for at least its usual cost",
            ),
            only(!is_limited, "the bank never runs out of buildings"),
        ]
    }

    pub(super) fn of_dealing(&self) -> Phrases {
        if self.deeds.is_empty() {
            return Vec::new();
        }
        let HouseRules { no_trading, no_mortgages, build_on_landing, .. } = self.house_rules;
        let site = if build_on_landing { "it" } else { "its group" };
        vec![
            only(no_mortgages, "deeds cannot be mortgaged"),
            only(
                !no_mortgages,
                format!(
                    "between any two turns you may mortgage a deed, if {site} has no buildings. The bank lends you half its listed price, rounded down, and the deed earns no rent"
                ),
            ),
            only(
                !no_mortgages,
                "to lift a mortgage, pay back the loan and a tenth more, rounded up. A new owner does that at once, or pays the tenth now and the full cost later",
            ),
            only(no_trading, "players cannot trade"),
            only(
                !no_trading,
                format!(
                    "between any two turns, two players may trade any mix of cash, cards that free from jail, and deeds. A deed can be traded if {site} has no buildings"
                ),
            ),
        ]
    }

    fn of_debts(&self) -> String {
        let ways = match (self.highest_level() > 0, !self.house_rules.no_mortgages) {
            (true, true) => "sell and mortgage",
            (true, false) => "sell buildings",
            (false, true) => "mortgage deeds",
            (false, false) => {
                return "if your cash cannot cover a debt, you are bankrupt, and leave the game"
                    .to_owned();
            }
        };
        format!(
            "to pay a debt, a price or a bid, you may first {ways} as these rules allow, but not trade. If even that cannot cover a debt, you are bankrupt, and leave the game"
        )
    }

    fn of_bankruptcy(&self) -> String {
        let HouseRules { no_auctions, no_mortgages, .. } = self.house_rules;
        let heir = match self.highest_level() {
            0 => "a player whom a bankrupt player owes takes all that they have",
            _ => {
                "a bankrupt player's buildings are sold. A player whom they owe takes all the rest"
            }
        };
        let (with, without) =
            if no_mortgages { ("", "") } else { (", with its mortgages", ", free of mortgages") };
        let bank = if no_auctions { "keeps" } else { "auctions" };
        format!("{heir}{with}. If they owe the bank, it {bank} the deeds{without}")
    }

    pub(super) fn of_money(&self) -> Phrases {
        if !self.has_money() {
            return Vec::new();
        }
        let (has_deeds, money) = (!self.deeds.is_empty(), |amount| self.money_text(amount));
        vec![
            Some("you pay to the bank and collect from it, unless a rule names a player".to_owned()),
            only(self.house_rules.jackpot, "fines, and what squares and cards make you pay to the bank, go into a jackpot"),
            self.money.min.map(|min| format!("cash never falls below {}. What you cannot pay is not owed, so nobody goes bankrupt", money(min))),
            self.money.max.map(|max| format!("cash never rises above {}", money(max))),
            only(self.has_bankruptcies() && !has_deeds, "a player who cannot pay is bankrupt, and leaves the game"),
            only(self.has_bankruptcies() && has_deeds, self.of_debts()),
            only(self.has_bankruptcies() && has_deeds, self.of_bankruptcy()),
        ]
    }
}
