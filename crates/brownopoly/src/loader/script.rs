//! Turns the effects that need the whole table into scripts.

use super::dice::written_dice;
use super::expression::Scope;
use super::format::{SCRIPT_KEYS, is_an_amount};
use super::names::Names;
use crate::document::{Node, Sources, Value};
use crate::ids::{CounterId, DeckId};
use crate::limits;
use crate::rules::{
    Change, ChoiceOption, DeedsMeant, Effect, EffectAction, Expr, KeptCard, Moment, Op, Payee,
    Script, ScriptOption, ScriptStep, Whom,
};
use crate::text::{grouped, quoted, suggestion};

/// The keys with which an effect may end. It can have only one of them, or of those that move it on.
const ENDINGS: [&str; 4] = ["if", "chance", "do", "choose"];
const MOVES: [&str; 8] = [
    "advance_to",
    "advance_to_next",
    "move_by",
    "jump_to",
    "go_to_jail",
    "swap_with",
    "draw",
    "or_draw",
];

/// Why an effect may not do something where it stands, and what to do about it.
type Ban = Option<(&'static str, &'static str)>;

/// Where an effect stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    moment: Option<Moment>,
    /// Whether it stands under `who`, or at a moment that is nobody's roll.
    is_aside: bool,
    on_own_moves: Ban,
    on_all_moves: Ban,
    on_choices: Ban,
}

impl Setting {
    pub(super) fn at(moment: Moment) -> Self {
        let ban =
            ("cannot happen while rent is due", "use `on_rest`, where `rent` is what was paid");
        Self {
            moment: Some(moment),
            is_aside: matches!(moment, Moment::Start | Moment::Round),
            on_all_moves: (moment == Moment::BeforeRent).then_some(ban),
            ..Self::default()
        }
    }

    pub(super) fn in_passing() -> Self {
        let ban =
            Some(("cannot happen in passing", "give the square `stop = true`, and this effect"));
        Self { on_all_moves: ban, on_choices: ban, ..Self::default() }
    }
}

/// Whether an effect is more than the interpreter can follow by itself.
pub(super) fn needs_a_script(table: &Node) -> bool {
    table.entries().iter().any(|entry| match (entry.key.as_str(), &entry.node) {
        (_, node) if node.is_rejected() => false,
        ("choose", options) => options.items().iter().any(|option| {
            needs_a_script(option) || option.get("only_if").or(option.get("choose")).is_some()
        }),
        ("repairs", bills) => bills.entries().iter().any(|bill| bill.node.as_text().is_some()),
        ("pay_to" | "collect_from", node) => !matches!(node.as_text(), Some("richest" | "poorest")),
        ("swap_with", node) => !matches!(node.as_text(), Some("leader" | "last")),
        ("move_by", node) => node.as_text().is_some_and(|text| text.trim() != "throw"),
        ("keep", _) => true,
        (key, node) if is_an_amount(key) => node.as_text().is_some(),
        (key, _) => SCRIPT_KEYS.iter().any(|it| it.name == key),
    })
}

/// A copy with the keys that the interpreter knows, and made-up values where those are worked out.
fn stand_in(table: &Node) -> Node {
    let mut copy = Node::table(table.place);
    let Value::Table(entries) = &mut copy.value else { return copy };
    for entry in
        table.entries().iter().filter(|it| !SCRIPT_KEYS.iter().any(|key| key.name == it.key))
    {
        let mut entry = entry.clone();
        let is_worked_out = entry.node.as_text().is_some_and(|text| text.trim() != "throw");
        entry.node.value = match entry.key.as_str() {
            _ if entry.node.is_rejected() => Value::Rejected,
            "choose" | "on_pass" | "on_throw" => continue,
            "repairs" => entry.node.value,
            "pay_to" | "collect_from" => Value::Text("richest".to_owned()),
            "swap_with" => Value::Text("leader".to_owned()),
            "move_by" if is_worked_out => Value::Integer(1),
            "move_by" => entry.node.value,
            "miss_turns" if entry.node.as_text().is_some() => Value::Integer(limits::REPEATS),
            key if is_an_amount(key) && entry.node.as_text().is_some() => Value::Integer(1),
            _ => entry.node.value,
        };
        entries.push(entry);
    }
    copy
}

impl Names<'_> {
    /// The effect that stands for the script of a square or a card.
    pub(super) fn scripted_effect(&self, table: &Node, sources: &mut Sources) -> Effect {
        let ban = (
            "cannot happen on a deed",
            "a token must rest on a deed: use `on_rest`, or another square",
        );
        let on_a_deed = table.get("price").map(|_| ban);
        let setting =
            Setting { on_own_moves: on_a_deed, on_choices: on_a_deed, ..Setting::default() };
        let steps = self.steps(table, setting, sources);
        let mut fixed = Effect::default();
        let mut ops = Vec::new();
        for step in &steps {
            match step {
                ScriptStep::Op(Op::KeepJailCard, _) => {}
                ScriptStep::Op(op, amounts) if amounts.iter().all(|it| it.number().is_some()) => {
                    ops.push(*op)
                }
                &ScriptStep::Act { action, by: None, ends_chain } => {
                    (fixed.action, fixed.ends_chain) = (action, ends_chain)
                }
                other => self.scripts.borrow_mut().steers |= other.steers(),
            }
        }
        fixed.ops = ops.into();
        let effect = self.standing_for(self.stored(steps, table, sources), fixed);
        // The game takes such a card out of its deck as it is drawn.
        let is_jail_card = table.flag("get_out_of_jail") == Some(true);
        Effect { ops: is_jail_card.then_some(Op::KeepJailCard).into_iter().collect(), ..effect }
    }

    /// The effect of drawing a card that is kept, whose own effect waits until it is played.
    pub(super) fn kept_effect(
        &self,
        table: &Node,
        (deck, card): (DeckId, u32),
        sources: &mut Sources,
    ) -> Effect {
        let keep = table.text("keep");
        let moment =
            Moment::ALL.into_iter().find(|it| Some(it.1) == keep).map_or(Moment::Rest, |it| it.0);
        if table.flag("get_out_of_jail") == Some(true) {
            let help = "such a card is kept anyway, so remove `keep`";
            sources.error(
                table.place_of("keep"),
                "`keep` cannot stand beside `get_out_of_jail`",
                help,
            );
        }
        let only_if = table.get("only_if").and_then(|it| self.condition(it, sources));
        let script = self.script(table, Setting::at(moment), sources);
        self.scripts.borrow_mut().kept.insert((deck, card), KeptCard { moment, only_if, script });
        self.scripts.borrow_mut().steers = true;
        self.standing_for(
            self.stored(vec![ScriptStep::Keep(deck, card)], table, sources),
            Effect::default(),
        )
    }

    fn standing_for(&self, script: Script, fixed: Effect) -> Effect {
        self.scripts.borrow_mut().of_choices.push(script);
        let only = ChoiceOption { text: String::new(), effect: fixed };
        let choice = self.choices.borrow_mut().push_and_get_key(vec![only]);
        Effect { action: EffectAction::Choose(choice), ..Effect::default() }
    }

    /// The script of an effect, or of a list of them.
    pub(super) fn script(&self, node: &Node, setting: Setting, sources: &mut Sources) -> Script {
        let steps = self.listed_steps(node, setting, sources);
        self.scripts.borrow_mut().steers |= steps.iter().any(ScriptStep::steers);
        self.stored(steps, node, sources)
    }

    fn stored(&self, steps: Vec<ScriptStep>, node: &Node, sources: &mut Sources) -> Script {
        let all = &mut self.scripts.borrow_mut().steps;
        let first = all.len();
        all.extend(steps);
        if (first..all.len()).contains(&limits::SCRIPT_STEPS) {
            let message = format!(
                "the limit is {} effects that use counters or conditions",
                grouped(limits::SCRIPT_STEPS as u64)
            );
            sources.error(
                node.place,
                message,
                "use `on_rest`, or a deck, for what many squares do",
            );
        }
        Script { first: first as u32, end: all.len() as u32 }
    }

    fn listed_steps(
        &self,
        node: &Node,
        setting: Setting,
        sources: &mut Sources,
    ) -> Vec<ScriptStep> {
        let Value::List(items) = &node.value else { return self.steps(node, setting, sources) };
        let ban = Some((
            "can stand only in the last effect of a list",
            "put it last, and what has to follow within it",
        ));
        let early = match setting.is_aside {
            true => setting,
            false => Setting {
                on_own_moves: setting.on_own_moves.or(ban),
                // A moment has no roll to go on with, so one choice may follow another.
                on_choices: setting.on_choices.or(ban.filter(|_| setting.moment.is_none())),
                ..setting
            },
        };
        let settings = std::iter::repeat_n(early, items.len().saturating_sub(1)).chain([setting]);
        items
            .iter()
            .zip(settings)
            .flat_map(|(item, setting)| self.steps(item, setting, sources))
            .collect()
    }

    /// The steps of one table of effects.
    fn steps(&self, table: &Node, setting: Setting, sources: &mut Sources) -> Vec<ScriptStep> {
        let Some(whom) = table.get("who").and_then(|it| self.whom(it, sources)) else {
            return self.own_steps(table, setting, sources);
        };
        let aside = Setting { is_aside: true, on_own_moves: None, ..setting };
        let steps = self.own_steps(table, aside, sources);
        if steps.is_empty() && !sources.has_errors() {
            let help = "put it in one table with the effect that is to hit those players";
            sources.warn(table.place_of("who"), "`who` has no effect", help);
        }
        self.scripts.borrow_mut().steers |= steps.iter().any(ScriptStep::steers);
        vec![ScriptStep::For(whom, self.stored(steps, table, sources))]
    }

    fn own_steps(&self, table: &Node, setting: Setting, sources: &mut Sources) -> Vec<ScriptStep> {
        self.check_keys(table, setting, sources);
        let mut copy = stand_in(table);
        copy.remove("price");
        let multiplier = (setting.moment == Some(Moment::BeforeRent))
            .then(|| copy.remove("rent_times"))
            .flatten();
        let plain = self.plain_effect(&copy, sources);
        let expr = |key: &str, sources: &mut Sources| {
            self.words.read(table.get(key)?, Scope::Game, sources)
        };
        let (mut steps, mut later) = (Vec::new(), Vec::new());
        for &op in &plain.ops {
            let amount = |(key, fixed)| expr(key, sources).unwrap_or(Expr::Number(fixed));
            let amounts = Vec::from_iter(op.amounts().into_iter().map(amount));
            let mut transfer = |key, is_paid| {
                let others = table.get(key).and_then(|it| self.whom(it, sources));
                ScriptStep::Transfer {
                    amount: amounts[0].clone(),
                    others: others.unwrap_or(Whom::Next),
                    is_paid,
                }
            };
            match op {
                Op::Pay { to: Payee::Player(_), .. } => steps.push(transfer("pay_to", true)),
                Op::Collect { from: Payee::Player(_), .. } => {
                    steps.push(transfer("collect_from", false))
                }
                Op::MissTurns(_) | Op::RollAgain | Op::ReverseOrder | Op::Surcharge(_) => {
                    later.push(ScriptStep::Op(op, amounts))
                }
                _ => steps.push(ScriptStep::Op(op, amounts)),
            }
        }
        steps.extend(self.changes(table, &["random"], sources).into_iter().map(ScriptStep::Random));
        let changes = self.changes(table, &["add", "set"], sources);
        steps.extend((!changes.is_empty()).then_some(ScriptStep::Count(changes)));
        let deeds = |key, sources: &mut Sources| self.deeds_meant(table.get(key)?, sources);
        steps.extend(deeds("give_deed", sources).map(ScriptStep::GiveDeed));
        steps.extend(deeds("take_deed", sources).map(ScriptStep::TakeDeed));
        steps.extend(
            multiplier.and_then(|_| expr("rent_times", sources)).map(ScriptStep::RentTimes),
        );
        if let Some(dice) = table.get("use_dice").and_then(|it| written_dice(it, sources)) {
            steps.push(ScriptStep::UseDice(self.scripts.borrow_mut().dice.push_and_get_key(dice)));
        }
        steps.extend((table.flag("throw_again") == Some(true)).then_some(ScriptStep::ThrowAgain));
        steps.extend(expr("add_to_throw", sources).map(ScriptStep::AddToThrow));
        steps.extend(later);
        // A card that is drawn in place of a payment goes on with the roll, so nothing can follow it.
        if let Some(at) = steps
            .iter()
            .position(|it| matches!(it, ScriptStep::Op(Op::PayOr { .. }, _)))
            .filter(|_| plain.offered_deck().is_some())
        {
            steps[at..].rotate_left(1);
        }
        match plain.action {
            EffectAction::Stay => steps.extend(self.ending(table, setting, sources)),
            EffectAction::SwapWith(_) => steps.extend(
                table.get("swap_with").and_then(|it| self.whom(it, sources)).map(ScriptStep::Swap),
            ),
            action => {
                let is_worked_out =
                    matches!(action, EffectAction::MoveBy(_)) && table.text("move_by").is_some();
                let by = is_worked_out.then(|| expr("move_by", sources)).flatten();
                steps.push(ScriptStep::Act { action, by, ends_chain: plain.ends_chain });
            }
        }
        self.scripts.borrow_mut().stand_ins.extend((!plain.is_blank()).then_some(plain));
        steps
    }

    /// Reports the keys that cannot stand together, or not here.
    fn check_keys(&self, table: &Node, setting: Setting, sources: &mut Sources) {
        let is_on = |key: &&str| {
            table
                .get(key)
                .is_some_and(|it| !matches!(it.value, Value::Flag(false) | Value::Rejected))
        };
        let mut refuse = |key: &str, (why, help): (&str, &str)| {
            sources.error(table.place_of(key), format!("`{key}` {why}"), help)
        };
        let moves = MOVES.into_iter().find(is_on);
        let mut endings = ENDINGS.into_iter().filter(is_on).chain(moves);
        if let Some((first, second)) = endings.next().zip(endings.next()) {
            let help =
                "put one within the other, as in `if = \"stars > 0\", then = { move_by = 3 }`";
            refuse(second, (&format!("cannot stand beside `{first}`"), help));
        }
        if let Some((key, ban)) = moves.zip(setting.on_all_moves.or(setting.on_own_moves)) {
            refuse(key, ban);
        }
        if let Some(key) = moves.filter(|_| setting.is_aside || setting.moment.is_some()) {
            self.move_outside_a_roll.set(Some(table.place_of(key)));
        }
        if let Some(ban) = setting.on_choices.filter(|_| is_on(&"choose")) {
            refuse("choose", ban);
        }
        let test = ["if", "chance"].into_iter().find(|key| table.get(key).is_some());
        match (test, ["then", "else"].into_iter().find(|key| table.get(key).is_some())) {
            (Some(test), None) => {
                refuse(test, ("needs `then`", "say what follows, as in `then = { collect = 50 }`"))
            }
            (None, Some(branch)) => {
                refuse(branch, ("needs `if` or `chance`", "add one, as in `if = \"stars >= 3\"`"))
            }
            _ => {}
        }
        if is_on(&"out_of") && table.get("chance").is_none() {
            refuse("out_of", ("needs `chance`", "write it as in `chance = 8, out_of = 10`"));
        }
        if setting.moment == Some(Moment::AfterThrow)
            && is_on(&"use_dice")
            && !is_on(&"throw_again")
            && !setting.is_aside
        {
            refuse(
                "use_dice",
                (
                    "comes too late for this throw",
                    "put it under `before_roll` or `on_rest`, or add `throw_again = true`",
                ),
            );
        }
        for key in ["add_to_throw", "throw_again"].into_iter().filter(is_on) {
            if setting.moment != Some(Moment::AfterThrow) {
                refuse(
                    key,
                    (
                        "needs a throw that has yet to be moved",
                        "put it under `after_throw`, or on a card with `keep = \"after_throw\"`",
                    ),
                );
            }
        }
        for key in ["or_draw", "or_percent"].into_iter().filter(is_on).filter(|_| setting.is_aside)
        {
            refuse(key, ("is only for the player whose roll it is", "use `choose`"));
        }
        if is_on(&"roll_again") && matches!(setting.moment, Some(Moment::Start | Moment::Round)) {
            refuse("roll_again", ("needs a turn", "put it under `on_turn`"));
        }
    }

    /// The steps of the `if`, `chance`, `do` or `choose` of a table.
    fn ending(&self, table: &Node, setting: Setting, sources: &mut Sources) -> Vec<ScriptStep> {
        let branch = |key, sources: &mut Sources| {
            table.get(key).map(|it| self.script(it, setting, sources)).unwrap_or_default()
        };
        if let Some(list) = table.get("do") {
            return self.listed_steps(list, setting, sources);
        }
        if let Some(list) = table.get("choose").filter(|list| self.has_options(list, sources)) {
            let option = |node: &Node| ScriptOption {
                text: node.text("text").unwrap_or_default().to_owned(),
                only_if: node.get("only_if").and_then(|it| self.condition(it, sources)),
                script: self.script(node, setting, sources),
            };
            return vec![ScriptStep::Choose(list.items().iter().map(option).collect())];
        }
        let (then, otherwise) = (branch("then", sources), branch("else", sources));
        let step = if let Some(condition) = table.get("if") {
            self.condition(condition, sources).map(|condition| ScriptStep::If {
                condition,
                then,
                otherwise,
            })
        } else {
            let out_of = table.integer("out_of").unwrap_or(100) as u32;
            let wins = table.get("chance").and_then(|it| self.words.read(it, Scope::Game, sources));
            if wins.as_ref().and_then(Expr::number).is_some_and(|wins| wins > out_of.into()) {
                sources.error(
                    table.place_of("chance"),
                    format!("a chance cannot be above {out_of}"),
                    "lower it, or raise `out_of`",
                );
            }
            wins.map(|wins| ScriptStep::Chance { wins, out_of, then, otherwise })
        };
        step.into_iter().collect()
    }

    /// Reads a condition, and notes it for the check that it can hold.
    pub(super) fn condition(&self, node: &Node, sources: &mut Sources) -> Option<Expr> {
        let condition = self.words.read(node, Scope::Game, sources)?;
        self.conditions.borrow_mut().push((condition.clone(), node.place));
        Some(condition)
    }

    fn changes(&self, table: &Node, keys: &[&str], sources: &mut Sources) -> Vec<Change> {
        let mut changes: Vec<Change> = Vec::new();
        for &key in keys {
            let is_added = key == "add";
            for entry in table.get(key).map_or(&[][..], Node::entries) {
                let counters = &self.words.counters;
                let Some(counter) =
                    counters.iter().position(|&it| it == entry.key).map(CounterId::new)
                else {
                    let help = match counters.is_empty() {
                        true => format!(
                            "add it under [counters], as in `{} = {{ max = 10 }}`",
                            entry.key
                        ),
                        false => suggestion(&entry.key, counters.iter().copied()),
                    };
                    sources.error(
                        entry.key_place,
                        format!("there is no counter {}", quoted(&entry.key)),
                        help,
                    );
                    continue;
                };
                if changes.iter().any(|other| other.counter == counter) {
                    let message = format!("{} is in both `add` and `set`", quoted(&entry.key));
                    sources.error(
                        entry.key_place,
                        message,
                        "keep one, or put them in order under `do`",
                    );
                }
                let amount = self.words.read(&entry.node, Scope::Game, sources);
                changes.extend(amount.map(|amount| Change { counter, amount, is_added }));
            }
        }
        changes
    }

    fn whom(&self, node: &Node, sources: &mut Sources) -> Option<Whom> {
        Some(match (node.as_text(), node.entries()) {
            (Some("others"), _) => Whom::Others,
            (Some("all"), _) => Whom::All,
            (Some("company"), _) => Whom::Company,
            (Some("next"), _) => Whom::Next,
            (Some("leader"), _) => Whom::Leader,
            (Some("last"), _) => Whom::Last,
            (Some("richest"), _) => Whom::Richest,
            (Some("poorest"), _) => Whom::Poorest,
            (Some("chosen"), _) => Whom::Chosen,
            (Some("mover"), _) => Whom::Mover,
            (Some(_), _) => Whom::Owner,
            (None, [only]) => {
                let measure = self.words.read(&only.node, Scope::Game, sources)?;
                if only.key == "most" { Whom::Most(measure) } else { Whom::Least(measure) }
            }
            _ if node.is_rejected() => return None,
            _ => {
                sources.error(
                    node.place,
                    "this needs either `most` or `least`",
                    "write it as in `{ most = \"stars\" }`",
                );
                return None;
            }
        })
    }

    fn deeds_meant(&self, node: &Node, sources: &mut Sources) -> Option<DeedsMeant> {
        let name = node.as_text()?;
        Some(match (self.words.groups.iter().position(|&it| it == name), name) {
            (Some(group), _) => DeedsMeant::Of(group.into()),
            (None, "here") => DeedsMeant::Here,
            (None, "any") => DeedsMeant::Any,
            _ => {
                let help =
                    suggestion(name, self.words.groups.iter().copied().chain(["here", "any"]));
                sources.error(node.place, format!("there is no group {}", quoted(name)), help);
                return None;
            }
        })
    }
}
