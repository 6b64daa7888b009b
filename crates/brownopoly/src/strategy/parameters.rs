//! The file that configures a bot.

use crate::document::Shape::{self, Flag, Integer, Table, Text, Word};
use crate::document::{Key, Node, Sources};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MONEY;
use crate::valuation::Temper;

const FORMAT: i64 = 1;

#[rustfmt::skip]
const STRATEGY: Shape = Table(&[&[
    Key::new("format", Integer(1, FORMAT), "the version of this file format"),
    Key::new("name", Text, "the bot's name in output; by default the file's path"),
    Key::new("reserve", Integer(0, MONEY), "the cash that it keeps in hand"),
    Key::new("reserve_percent", Integer(0, 10_000), "the cash that it keeps in hand, as a percentage of the opening cash, if that is more than `reserve`"),
    Key::new("reserve_for_rent", Flag, "whether it also keeps the highest rent that it could owe"),
    Key::new("buy_from_reserve", Flag, "whether it spends its reserve on deeds"),
    Key::new("bid_percent", Integer(0, 1000), "its bid, as a percentage of what a deed is worth to it"),
    Key::new("build_up_to", Integer(0, 5), "the houses that it builds on a street, where 5 is a hotel"),
    Key::new("jail", Word(&["leave", "stay", "adaptive"]), "\"leave\" leaves jail at once, \"stay\" stays, and \"adaptive\" leaves while deeds are for sale"),
    Key::new("trade", Flag, "whether it makes and weighs trades"),
    Key::new("horizon", Integer(1, 1000), "the rolls of each opponent over which it values a group's rent"),
    Key::new("fair_percent", Integer(0, 1000), "the least gain that it accepts in a trade, as a percentage of the other side's"),
    Key::new("group_percent", Integer(0, 1000), "what a whole group is worth to it beyond the list prices, as a percentage of them; with 0 it goes by the odds of the board"),
    Key::new("overpay_percent", Integer(0, 50), "what it offers above an even split, as a percentage of what both sides gain together"),
    Key::new("gives_groups", Flag, "whether it lets a rival complete a group without getting one too"),
    Key::new("offer_chance", Integer(0, 100), "the percentage of its turns in which it makes one offer, if it has any; left out, it makes each offer once and at once"),
    Key::new("bid_chance", Integer(0, 100), "the percentage of the auctions of deeds in which it bids"),
    Key::new("build_chance", Integer(0, 100), "the percentage of rounds in which it builds, if it can"),
    Key::new("mortgage_to_build", Flag, "whether it mortgages other deeds to pay for buildings"),
    Key::new("choices", Word(&["best", "safe", "bold"]), "at any other choice, \"best\" takes the best average, \"safe\" shuns a risk, and \"bold\" takes the long shot and captures when it can"),
    Key::new("slip_chance", Integer(0, 100), "the percentage of such choices at which it takes any option at all"),
]]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JailPolicy {
    Leave,
    Stay,
    Adaptive,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Parameters {
    pub(super) reserve: i64,
    pub(super) reserve_percent: i64,
    pub(super) reserve_for_rent: bool,
    pub(super) buy_from_reserve: bool,
    pub(super) bid_percent: i64,
    pub(super) build_up_to: u8,
    pub(super) jail: JailPolicy,
    pub(super) trade: bool,
    pub(super) horizon: i64,
    pub(super) fair_percent: i64,
    pub(super) group_percent: i64,
    pub(super) overpay_percent: i64,
}

/// The keys that make the bot play like a person. Chances are in percent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Habits {
    pub(super) gives_groups: bool,
    pub(super) offer_chance: Option<u32>,
    pub(super) bid_chance: u32,
    pub(super) build_chance: u32,
    pub(super) mortgage_to_build: bool,
    pub(super) temper: Temper,
    pub(super) slip_chance: u32,
}

impl Habits {
    /// Those of a file that has none of their keys.
    pub(super) const NONE: Self = Self {
        gives_groups: true,
        offer_chance: None,
        bid_chance: 100,
        build_chance: 100,
        mortgage_to_build: false,
        temper: Temper::Even,
        slip_chance: 0,
    };

    fn read(root: &Node) -> Self {
        let (usual, chance) = (Self::NONE, |key| root.integer(key).map(|percent| percent as u32));
        let gives_groups = root.flag("gives_groups").unwrap_or(usual.gives_groups);
        Self {
            gives_groups,
            // Only the offers that are made one at a time are checked against its habits.
            offer_chance: chance("offer_chance").or((!gives_groups).then_some(100)),
            bid_chance: chance("bid_chance").unwrap_or(usual.bid_chance),
            build_chance: chance("build_chance").unwrap_or(usual.build_chance),
            mortgage_to_build: root.flag("mortgage_to_build").unwrap_or(usual.mortgage_to_build),
            temper: match root.text("choices") {
                Some("safe") => Temper::Safe,
                Some("bold") => Temper::Bold,
                _ => usual.temper,
            },
            slip_chance: chance("slip_chance").unwrap_or(usual.slip_chance),
        }
    }
}

impl Parameters {
    /// The parameters, the habits, and the bot's name if the file gives one.
    pub(super) fn read(source: &str, text: &str) -> Result<(Self, Habits, Option<String>)> {
        let mut sources = Sources::default();
        let root = STRATEGY.read(source, text, FORMAT, &mut sources);
        let (root, _) = sources.finish(root, ErrorKind::Input)?;
        if root.entries().is_empty() {
            return Err(Error::input(format!(
                "{source} is empty. For the defaults, choose the bot `builder`"
            )));
        }
        let parameters = Self {
            reserve: root.integer("reserve").unwrap_or(0),
            reserve_percent: root.integer("reserve_percent").unwrap_or(10),
            reserve_for_rent: root.flag("reserve_for_rent").unwrap_or(false),
            buy_from_reserve: root.flag("buy_from_reserve").unwrap_or(true),
            bid_percent: root.integer("bid_percent").unwrap_or(100),
            build_up_to: root.integer("build_up_to").unwrap_or(5) as u8,
            jail: match root.text("jail") {
                Some("leave") => JailPolicy::Leave,
                Some("stay") => JailPolicy::Stay,
                _ => JailPolicy::Adaptive,
            },
            trade: root.flag("trade").unwrap_or(false),
            horizon: root.integer("horizon").unwrap_or(15),
            fair_percent: root.integer("fair_percent").unwrap_or(70),
            group_percent: root.integer("group_percent").unwrap_or(0),
            overpay_percent: root.integer("overpay_percent").unwrap_or(0),
        };
        Ok((parameters, Habits::read(&root), root.text("name").map(str::to_owned)))
    }
}
