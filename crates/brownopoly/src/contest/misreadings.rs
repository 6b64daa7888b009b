//! Ways to misread the contest problem. Each wraps the turn code, and none copies it.

use std::sync::Arc;

use crate::random::Random;
use crate::rules::{Action, Leave, Rules, Throw};
use crate::text::listed;
use crate::turn::{Dealer, Event, Purse, Release, RunSlip, Sink, Token};

/// One roll as a misreading sees it.
struct Roll<'a> {
    rules: &'a Rules,
    dice: Throw,
    before: Token,
    token: Token,
    events: Vec<Event>,
    /// Kept for the player from roll to roll, for a misreading's own use.
    pending: &'a mut bool,
    /// The run of doubles that the previous roll, by whichever player, left behind.
    shared_run: &'a mut u16,
}

impl Roll<'_> {
    fn has(&self, test: impl Fn(&Event) -> bool) -> bool {
        self.events.iter().any(test)
    }

    fn hit_limit(&self) -> bool {
        self.has(|event| matches!(event, Event::TooManyDoubles(_)))
    }

    fn jailed_from(&self) -> Option<u32> {
        self.events.iter().find_map(|event| {
            if let Event::Jailed { from, .. } = event { Some(*from) } else { None }
        })
    }

    fn left_by(&self, how: Release) -> bool {
        self.events.contains(&Event::Released(how))
    }

    fn stay_in_jail(&mut self) {
        self.token = Token { rolls_again: false, ..self.before };
        self.events.clear();
    }

    fn pay_fine(&mut self) {
        self.events.insert(0, Event::Fined(self.rules.jail.fine));
    }
}

type Hook = Arc<dyn Fn(&mut Roll<'_>)>;
type Edit = Arc<dyn Fn(&mut Rules)>;

#[derive(Clone)]
pub(super) struct Misreading {
    pub(super) id: &'static str,
    pub(super) text: String,
    /// Whether it is common enough to be tried together with another.
    pub(super) pairs: bool,
    edit: Option<Edit>,
    before: Option<Hook>,
    after: Option<Hook>,
}

impl Misreading {
    fn new(id: &'static str, does: &str, should: &str) -> Self {
        let text = format!("The solution {does}. By the rules, {should}.");
        Self { id, text, pairs: true, edit: None, before: None, after: None }
    }

    fn edit(self, edit: impl Fn(&mut Rules) + 'static) -> Self {
        Self { edit: Some(Arc::new(edit)), ..self }
    }

    fn before(self, hook: impl Fn(&mut Roll<'_>) + 'static) -> Self {
        Self { before: Some(Arc::new(hook)), ..self }
    }

    fn after(self, hook: impl Fn(&mut Roll<'_>) + 'static) -> Self {
        Self { after: Some(Arc::new(hook)), ..self }
    }
}

/// A solution with some misreadings.
pub(super) struct Solution<'a> {
    rules: Rules,
    misreadings: &'a [&'a Misreading],
}

impl<'a> Solution<'a> {
    pub(super) fn new(rules: &Rules, misreadings: &'a [&'a Misreading]) -> Option<Self> {
        let mut rules = rules.clone();
        misreadings.iter().filter_map(|one| one.edit.as_ref()).for_each(|edit| edit(&mut rules));
        rules
            .endless_chains()
            .is_ok_and(|chains| chains.is_empty())
            .then_some(Self { rules, misreadings })
    }

    /// Whether it ends a game of these throws with this cash.
    pub(super) fn prints(&self, throws: &[Throw], mut random: Random, cash: &[i128]) -> bool {
        let rules = &self.rules;
        let mut dealer = Dealer::new(rules, &mut random);
        let mut players = vec![(Token::default(), Purse::new(&rules.money), false); rules.players];
        let (mut mover, mut shared_run) = (0, 0);
        for &dice in throws {
            let (token, purse, pending) = &mut players[mover];
            let mut roll = Roll {
                rules,
                dice,
                before: *token,
                token: *token,
                events: Vec::new(),
                pending,
                shared_run: &mut shared_run,
            };
            self.misreadings
                .iter()
                .filter_map(|one| one.before.as_ref())
                .for_each(|hook| hook(&mut roll));
            if dealer.roll(rules, &mut roll.token, dice, &mut roll.events).is_err() {
                return false;
            }
            self.misreadings
                .iter()
                .filter_map(|one| one.after.as_ref())
                .for_each(|hook| hook(&mut roll));
            roll.events.into_iter().for_each(|event| purse.tell(event));
            *token = roll.token;
            if token.has_finished(rules) {
                break;
            }
            mover = (mover + usize::from(!token.rolls_again)) % rules.players;
        }
        players.iter().map(|(_, purse, _)| &purse.cash).eq(cash)
    }
}

/// Every misreading of these rules, likeliest first.
pub(super) fn all(rules: &Rules) -> Vec<Misreading> {
    let mut all = Vec::new();
    if let Some(jail) = rules.jail.square {
        jail_turns(rules, &mut all);
        jail_money(rules, jail, &mut all);
    }
    runs(&mut all);
    let only_passing = Misreading::new(
        "salary-only-passing",
        "pays no salary for landing on square 0",
        "reaching it earns one too",
    );
    all.push(only_passing.after(|roll| {
        let lands = roll.token.square == 0;
        roll.events.retain(|event| !(lands && matches!(event, Event::Salary { .. })));
    }));
    layouts(rules, &mut all);
    all
}

fn jail_turns(rules: &Rules, all: &mut Vec<Misreading>) {
    for (run, counted) in [(0, ""), (1, ", and counts it towards a run")] {
        let does = format!("gives another roll after a double out of jail{counted}");
        all.push(
            Misreading::new("roll-after-jail-double", &does, "the turn ends with that roll").after(
                move |roll| {
                    if roll.left_by(Release::Double) && !roll.token.is_jailed() {
                        (roll.token.rolls_again, roll.token.run) = (true, run);
                    }
                },
            ),
        );
    }
    if rules.jail.ends_turn {
        let does = "gives another roll to a player whom a double takes to a square that jails them";
        all.push(Misreading::new("roll-after-jailed", does, "being jailed ends the turn").after(
            |roll| {
                roll.token.rolls_again |= roll.dice.double
                    && roll.jailed_from().is_some()
                    && !roll.hit_limit()
                    && !roll.before.is_jailed();
            },
        ));
    }
}

fn jail_money(rules: &Rules, jail: u32, all: &mut Vec<Misreading>) {
    let ways = [
        (false, true, "a square sends there"),
        (true, true, "goes there from a later square"),
        (true, false, "goes there in any way"),
    ];
    for (for_doubles, only_round, who) in ways {
        let does = format!(
            "pays a salary on the way to jail to a player who{} {who}",
            if for_doubles { "" } else { "m" }
        );
        all.push(
            Misreading::new("salary-to-jail", &does, "a player goes to jail without salary").after(
                move |roll| {
                    if roll.jailed_from().is_some_and(|from| {
                        (from > jail || !only_round) && (for_doubles || !roll.hit_limit())
                    }) {
                        roll.events.push(Event::Salary { laps: 1, each: roll.rules.money.salary });
                    }
                },
            ),
        );
    }
    let should = match rules.jail.leave {
        Leave::Pay => format!("a prisoner pays ${} before the next roll", rules.jail.fine),
        Leave::Roll => format!(
            "a prisoner who misses throw {} pays ${} and moves by that throw",
            rules.jail.attempts, rules.jail.fine
        ),
    };
    let late = |does: &str| Misreading::new("fine-late", does, &should);
    all.push(
        Misreading::new("fine-forgotten", "never charges the fine for leaving jail", &should)
            .edit(|rules| rules.jail.fine = 0),
    );
    all.push(
        late("allows one throw too many before the fine").edit(|rules| rules.jail.attempts += 1),
    );
    for pays_at_once in [false, true] {
        let does = if pays_at_once {
            "charges the fine after the last miss, but lets the player move only on their next turn"
        } else {
            "keeps a player in jail after the last miss, and charges the fine on their next turn"
        };
        let misreading = late(does).before(move |roll| {
            if *roll.pending {
                roll.token.attempt = 0;
            }
        });
        let after = move |roll: &mut Roll<'_>, rolls_again: bool| {
            if std::mem::take(roll.pending) {
                roll.token.rolls_again &= rolls_again;
                roll.token.run *= u16::from(rolls_again);
                (!pays_at_once).then(|| roll.pay_fine());
            } else if roll.left_by(Release::Fine) {
                roll.stay_in_jail();
                pays_at_once.then(|| roll.pay_fine());
                *roll.pending = true;
            }
        };
        all.extend(
            [true, false]
                .map(|rolls_again| misreading.clone().after(move |roll| after(roll, rolls_again))),
        );
    }
    all.push(
        late("moves a player by the last miss, but charges the fine only on their next turn")
            .after(|roll| {
                let (owed, owes) = (*roll.pending, roll.left_by(Release::Fine));
                roll.events.retain(|event| !matches!(event, Event::Fined(_)));
                owed.then(|| roll.pay_fine());
                *roll.pending = owes;
            }),
    );
    if rules.jail.attempts > 1 {
        all.push(
            Misreading::new("fine-early", "allows one throw too few before the fine", &should)
                .edit(|rules| rules.jail.attempts -= 1),
        );
    }
}

fn runs(all: &mut Vec<Misreading>) {
    let should = "any other throw, or going to jail, ends a run of doubles";
    let not_reset = |does: &str| Misreading::new("doubles-not-reset", does, should);
    for slip in RunSlip::ALL {
        // Throws in jail may or may not reach the code that resets the count.
        for jail_resets in [false, true] {
            all.push(
                not_reset(slip.described())
                    .before(move |roll| slip.before_throw(roll.rules, &mut roll.token))
                    .after(move |roll| {
                        let hit_limit = roll.hit_limit();
                        if !roll.before.is_jailed() {
                            slip.after_throw(
                                roll.rules,
                                &roll.before,
                                &mut roll.token,
                                roll.dice,
                                hit_limit,
                            );
                        } else if roll.jailed_from().is_none() {
                            roll.token.run =
                                if jail_resets && !roll.dice.double { 0 } else { roll.before.run };
                        }
                        if jail_resets && slip == RunSlip::SurvivesMisses && roll.token.is_jailed()
                        {
                            roll.token.run = 0;
                        }
                    }),
            );
        }
    }
    let run_so_far = |roll: &Roll<'_>, run: u16| {
        if roll.before.is_jailed() { run } else { (run + 1) * u16::from(roll.dice.double) }
    };
    for (after_limit, how) in [(false, "a square jails the player"), (true, "the player is jailed")]
    {
        for jail_resets in [false, true] {
            all.push(not_reset(&format!("keeps its count of doubles when {how}")).after(
                move |roll| {
                    if roll.before.is_jailed() && jail_resets && !roll.dice.double {
                        roll.token.run = 0;
                    } else if roll.jailed_from().is_some() && (after_limit || !roll.hit_limit()) {
                        roll.token.run = run_so_far(roll, roll.before.run).min(1000);
                    }
                },
            ));
        }
        let does = format!("has one count of doubles for all players, and keeps it when {how}");
        all.push(not_reset(&does).before(|roll| roll.token.run = *roll.shared_run).after(
            move |roll| {
                let is_reset = roll.hit_limit() && !after_limit;
                *roll.shared_run =
                    if is_reset { 0 } else { run_so_far(roll, *roll.shared_run).min(1000) };
            },
        ));
    }
    let ignored = Misreading::new(
        "doubles-ignored",
        "never jails a player for doubles",
        "a run of doubles does",
    );
    all.push(ignored.edit(|rules| rules.doubles.jail_after = None));
    let no_roll = Misreading::new(
        "no-second-roll",
        "gives no further roll after a double",
        "a double earns one",
    );
    all.push(no_roll.edit(|rules| rules.doubles.roll_again = false));
}

/// Other sizes and places for the few special squares of a small board.
fn layouts(rules: &Rules, all: &mut Vec<Misreading>) {
    let is_special = |&square: &u32| {
        !rules.effects[square as usize].is_blank() || rules.jail.square == Some(square)
    };
    let specials: Vec<u32> = (1..=rules.last_square()).filter(is_special).collect();
    let is_simple = |action| matches!(action, Action::Stay | Action::GoToJail);
    if specials.len() > 4
        || rules.size() > 64
        || !rules.all_effects().all(|effect| is_simple(effect.action))
    {
        return;
    }
    let own_size = rules.size() as u32;
    let mut bases = vec![(own_size, specials.clone())];
    for size in 4..=64 {
        bases.push((size, specials.iter().map(|square| square * size / own_size).collect()));
    }
    let mut layouts: Vec<(bool, u32, Vec<u32>)> =
        bases.iter().map(|(size, places)| (size % 4 == 0, *size, places.clone())).collect();
    layouts.extend((4..=64).map(|size| (false, size, specials.clone())));
    for (size, places) in bases.iter().filter(|(size, _)| *size == own_size || size % 4 == 0) {
        for (which, to) in (0..places.len()).flat_map(|which| (1..*size).map(move |to| (which, to)))
        {
            let moved = places.iter().enumerate().map(|(at, &place)| match place {
                _ if at == which => to,
                _ if place == to => places[which],
                _ => place,
            });
            layouts.push((*size == 40 && to == 12, *size, moved.collect()));
        }
        layouts.extend([-1, 1].map(|shift| {
            (false, *size, places.iter().map(|place| place.saturating_add_signed(shift)).collect())
        }));
    }
    for (pairs, size, places) in layouts {
        let is_valid = places
            .iter()
            .enumerate()
            .all(|(at, place)| (1..size).contains(place) && !places[..at].contains(place));
        if !is_valid || (size, &places) == (own_size, &specials) {
            continue;
        }
        let described = |places: &[u32]| {
            listed(
                specials.iter().zip(places).map(|(&own, place)| {
                    format!("{} on {place}", rules.squares[own as usize].name)
                }),
                "and",
            )
        };
        let does = format!("plays on a board of {size} squares, with {}", described(&places));
        let should = format!("there are {own_size}, with {}", described(&specials));
        let specials = specials.clone();
        let misreading = Misreading::new("board-layout", &does, &should).edit(move |rules| {
            let old =
                std::mem::replace(&mut rules.effects, vec![Default::default(); size as usize]);
            let jail = rules.jail.square;
            for (&from, &to) in specials.iter().zip(&places).chain([(&0, &0)]) {
                rules.effects[to as usize] = old[from as usize].clone();
                if jail == Some(from) {
                    rules.jail.square = Some(to);
                }
            }
        });
        all.push(Misreading { pairs, ..misreading });
    }
}
