//! Bots that learn the champion's price from a copy of it, and take the trades that they value more highly.

use brownopoly::{Action, Bot, BotError, BuiltInBot, Bundle, Decision, Entrant, Question, Table};

use crate::score::score;
use crate::scripts::{bare_groups, held, rivals};
use crate::stand_in::StandIn;

/// It stays within the engine's limit on a player's actions before a turn.
const MAX_OFFERS: usize = 60;

/// Each trade makes the champion warier, so small gains are not worth one.
const LEAST_GAIN: i64 = 200;

/// The deals that a bot chooses from.
type Trick = fn(&Deal, &Dealer) -> Vec<Deal>;

pub fn all(champion: &Entrant) -> Vec<Entrant> {
    let usual = BuiltInBot::new(champion, 0).expect("the champion is built in");
    let tricks: [(&str, Trick, u32); 4] = [
        ("broker", broker, 30),
        ("bundler", bundler, 30),
        ("baiter", baiter, 30),
        ("packer", packer, 12),
    ];
    let entrant = |(name, trick, last_round)| {
        let bot = Dealer {
            trick,
            last_round,
            usual: usual.clone(),
            stand_in: StandIn::of(champion),
            seat: 0,
            offers: Vec::new(),
            made: 0,
            idle: None,
        };
        Entrant::new(name, move |_| bot.clone())
    };
    tricks.map(entrant).into()
}

/// Buys single deeds where they are cheap, and sells them where they are dear.
fn broker(now: &Deal, bot: &Dealer) -> Vec<Deal> {
    let deeds = bare_groups(&now.table).concat();
    let pairs =
        rivals(&now.table, bot.seat).flat_map(|rival| deeds.iter().map(move |deed| (rival, deed)));
    let deals = pairs.filter_map(|(rival, deed)| match deed.owner? {
        owner if owner == rival => bot.quote(now, rival, &[], &[deed.square]),
        owner if owner == bot.seat => bot.quote(now, rival, &[deed.square], &[]),
        _ => None,
    });
    deals.collect()
}

/// Pays for a rival's share of a group with a bundle of whichever deeds they overrate.
fn bundler(now: &Deal, bot: &Dealer) -> Vec<Deal> {
    let own = shares(&now.table, bot.seat);
    let bundle = |rival, take: Vec<usize>| {
        let (mut give, mut best) = (Vec::new(), bot.quote(now, rival, &[], &take));
        for share in own.iter().filter(|_| completes(&now.table, bot.seat, &take)) {
            let more = [&give[..], share].concat();
            let deal = bot.quote(now, rival, &more, &take);
            if deal.as_ref().map(|it| it.score) > best.as_ref().map(|it| it.score) {
                (give, best) = (more, deal);
            }
        }
        best
    };
    let wanted = rivals(&now.table, bot.seat)
        .flat_map(|rival| shares(&now.table, rival).into_iter().map(move |it| (rival, it)));
    wanted.filter_map(|(rival, take)| bundle(rival, take)).collect()
}

/// Sells a rival a group, buys from them while they crave cash for houses, and may then buy the bait back.
fn baiter(now: &Deal, bot: &Dealer) -> Vec<Deal> {
    let mut deals = Vec::new();
    for rival in rivals(&now.table, bot.seat) {
        let theirs = shares(&now.table, rival);
        deals.extend(theirs.iter().filter_map(|take| bot.quote(now, rival, &[], take)));
        for bait in
            shares(&now.table, bot.seat).iter().filter(|it| completes(&now.table, rival, it))
        {
            let Some(sold) = bot.quote(now, rival, bait, &[]) else { continue };
            for caught in theirs.iter().filter_map(|take| bot.quote(&sold, rival, &[], take)) {
                deals.extend(
                    bait.chunks(1)
                        .chain([&bait[..]])
                        .filter_map(|back| bot.quote(&caught, rival, &[], back)),
                );
                deals.push(caught);
            }
        }
    }
    deals
}

/// Puts many deeds into one trade: it adds or drops either side's shares for as long as that pays.
fn packer(now: &Deal, bot: &Dealer) -> Vec<Deal> {
    let (own, mut deals) = (shares(&now.table, bot.seat), Vec::new());
    for rival in rivals(&now.table, bot.seat) {
        let theirs = shares(&now.table, rival);
        let quote = |is_in: &[bool]| {
            let squares = |shares: &[Vec<usize>], is_in: &[bool]| {
                Vec::from_iter(
                    shares.iter().zip(is_in).filter(|it| *it.1).flat_map(|it| it.0.clone()),
                )
            };
            bot.quote(now, rival, &squares(&own, is_in), &squares(&theirs, &is_in[own.len()..]))
        };
        // It starts from nothing, and from each share that completes a group: alone, and for all its other deeds.
        let mut starts = vec![vec![false; own.len() + theirs.len()]];
        for wanted in theirs.iter().filter(|it| completes(&now.table, bot.seat, it)) {
            let is_spare =
                |share: &Vec<usize>| group(&now.table, share) != group(&now.table, wanted);
            let start = |gives: bool| {
                own.iter()
                    .map(|it| gives && is_spare(it))
                    .chain(theirs.iter().map(|it| it == wanted))
                    .collect()
            };
            starts.extend([start(false), start(true)]);
        }
        for mut is_in in starts {
            let mut best = quote(&is_in);
            for at in (0..is_in.len()).cycle().take(2 * is_in.len()) {
                is_in[at] ^= true;
                let deal = quote(&is_in);
                if deal.as_ref().map(|it| it.score) > best.as_ref().map(|it| it.score) {
                    best = deal;
                } else {
                    is_in[at] ^= true;
                }
            }
            deals.extend(best);
        }
    }
    deals
}

/// The squares that a seat could trade, group by group.
fn shares(table: &Table, seat: usize) -> Vec<Vec<usize>> {
    bare_groups(table).iter().map(|group| held(group, seat).0).filter(|it| !it.is_empty()).collect()
}

fn group<'a>(table: &'a Table, share: &[usize]) -> Option<&'a str> {
    table.deeds().find(|it| it.square == share[0]).map(|it| it.group)
}

fn completes(table: &Table, seat: usize, share: &[usize]) -> bool {
    let group = group(table, share);
    table
        .deeds()
        .filter(|it| Some(it.group) == group)
        .all(|it| it.owner == Some(seat) || share.contains(&it.square))
}

/// Offers that the champion would accept in turn, with the table after them and its score.
struct Deal {
    offers: Vec<Action>,
    table: Table,
    stand_in: StandIn,
    score: i64,
}

#[derive(Clone)]
struct Dealer {
    trick: Trick,
    /// Later it leaves the trading to the champion in it, which saves much time in a long game.
    last_round: u32,
    usual: BuiltInBot,
    stand_in: StandIn,
    seat: usize,
    offers: Vec<Action>,
    made: usize,
    /// The round and the count of sold deeds when it last found no deal.
    idle: Option<(u32, usize)>,
}

impl Dealer {
    /// Adds a trade to a deal, at about the lowest price that the rival accepts. Below 0 they pay.
    fn quote(&self, deal: &Deal, rival: usize, give: &[usize], take: &[usize]) -> Option<Deal> {
        let offer = |price: i64| {
            Action::offer(
                rival,
                Bundle::new(price.max(0), give, 0),
                Bundle::new((-price).max(0), take, 0),
            )
        };
        let cash = |seat: usize| deal.table.players()[seat].cash();
        let interest: i64 = deal
            .table
            .deeds()
            .filter(|it| it.mortgaged && take.contains(&it.square))
            .map(|it| it.price / 20 + 1)
            .sum();
        let (mut low, mut price) = (-cash(rival) - 1, cash(self.seat) - interest);
        let mut after = deal.stand_in.foresee(&deal.table, &offer(price))?;
        while price - low > 8 {
            let middle = low.midpoint(price);
            match deal.stand_in.foresee(&deal.table, &offer(middle)) {
                Some(cheaper) => (after, price) = (cheaper, middle),
                None => low = middle,
            }
        }
        let offers = [&deal.offers[..], &[offer(price)]].concat();
        let (game, stand_in) = after;
        Some(Deal {
            offers,
            stand_in,
            table: game.table().clone(),
            score: score(game.table(), self.seat),
        })
    }
}

impl Bot for Dealer {
    fn decide(&mut self, table: &Table, decision: Decision) -> Result<Action, BotError> {
        self.seat = decision.seat;
        if decision.question != Question::Manage
            || table.round() > self.last_round
            || rivals(table, self.seat).count() < 2
        {
            return self.usual.decide(table, decision);
        }
        let moment = Some((table.round(), table.deeds().filter(|it| it.owner.is_some()).count()));
        if self.offers.is_empty() && self.idle != moment && self.made < MAX_OFFERS {
            let now = Deal {
                offers: Vec::new(),
                table: table.clone(),
                stand_in: self.stand_in.clone(),
                score: score(table, self.seat),
            };
            let best = (self.trick)(&now, self)
                .into_iter()
                .filter(|it| it.score > now.score + LEAST_GAIN)
                .max_by_key(|it| it.score);
            self.idle = moment.filter(|_| best.is_none());
            self.offers = best.map_or(Vec::new(), |it| it.offers);
        }
        loop {
            let action = if self.offers.is_empty() {
                self.usual.decide(table, decision)?
            } else {
                self.offers.remove(0)
            };
            match action {
                // A refusal would only make the rival dearer.
                Action::Offer(_) if self.stand_in.foresee(table, &action).is_none() => {
                    self.offers.clear()
                }
                Action::Done | Action::Wait { .. } => {
                    self.made = 0;
                    return Ok(Action::Done);
                }
                _ => {
                    if let Action::Offer(_) = action {
                        self.stand_in.answer(table, &action);
                    }
                    self.made += 1;
                    return Ok(action);
                }
            }
        }
    }
}
