//! The file that configures a bot.

use crate::document::Shape::{self, Flag, Integer, Table, Text, Word};
use crate::document::{Key, Sources};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MONEY;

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
}

impl Parameters {
    /// The parameters, and the bot's name if the file gives one.
    pub(super) fn read(source: &str, text: &str) -> Result<(Self, Option<String>)> {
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
        };
        Ok((parameters, root.text("name").map(str::to_owned)))
    }
}
