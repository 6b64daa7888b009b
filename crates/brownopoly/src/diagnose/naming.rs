//! Decides which mistakes the counts establish, which are only leads, and how much they explain.
//!
//! Among thousands of mistakes, a few together can mimic one that is not in the catalogue. So a
//! mistake is named only if nothing else that was tried comes near it.

use std::sync::Arc;

use super::candidate::Candidate;
use super::catalogue::{Mistake, ORDERED_DECK, RESTS_ON_IMPOSSIBLE, Subject, Tier};
use super::hypothesis::Hypothesis;
use super::result::{Diagnosis, Finding, Verdict};
use super::search::Search;
use crate::error::Result;

/// Mistakes account for the counts if chance alone leaves as much misfit at least this often.
const MIN_P_VALUE: f64 = 0.005;
/// Hypotheses whose scores are this close cannot be told apart.
const RIVAL_MARGIN: f64 = 6.0;
/// A mistake is named only if every hypothesis without its kind scores this much worse.
const KIND_MARGIN: f64 = 10.0;
/// The margin for a single card is wider, since one of so many fits almost any small misfit.
const CARD_MARGIN: f64 = 13.0;
/// Where misfit is left, every hypothesis without its kind must leave so many times as much.
const MISFIT_RATIO: f64 = 20.0;
/// Mistakes cancel each other if some of them alone leave so many times the misfit of the rules.
const CANCELLING: f64 = 3.0;
/// The least misfit that established mistakes remove. Below it, bugs that are merely alike all fit.
const MIN_EXPLAINED: f64 = 50.0;

/// One mistake is plain beside an unknown one if it leaves only one part in so many of the misfit.
const DOMINANT: f64 = 10.0;
/// A dominant mistake also needs every mistake of another kind to leave so many times as much.
const CLEAR_OF_RIVALS: f64 = 3.0;
/// Leads that leave misfit have to cut it to one part in so many. Those that only dent it are wrong.
const HELPFUL: f64 = 10.0;

const ORDERED_TEXT: &str = "The program seems to draw cards in one fixed order, as from a deck that is shuffled once \
    and then cycled. These rules draw each card from a full deck. That is another choice and not a bug: to compare with \
    them, draw each card at random or average over many shuffles.";

const IMPOSSIBLE_TEXT: &str =
    "The program has counts on a square where, by the rules, no token can rest.";

/// What it takes to establish a mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    /// A better score than all other kinds of mistake. That is enough if no misfit is left.
    BestScore,
    /// Far less misfit than without it, which an unknown bug beside it could not fake.
    LessMisfit,
}

/// The best hypothesis, parted into facts and leads.
#[derive(Default)]
struct Naming {
    facts: Hypothesis,
    is_ordered: bool,
    mistakes: Vec<Finding>,
    leads: Vec<Finding>,
}

pub(super) fn name_mistakes(search: &mut Search<'_>, diagnosis: &mut Diagnosis) -> Result<()> {
    let best = search.best().fit.hypothesis.clone();
    search.solve(
        best.mistakes().flat_map(|it| [best.without(it), best.without_kind(it)]).collect(),
    )?;
    for proof in [Proof::BestScore, Proof::LessMisfit] {
        let mut naming = Naming::of(search, proof);
        search.solve(vec![naming.facts.clone()])?;
        while proof == Proof::LessMisfit && naming.add_dominant(search)? {}
        let Naming { facts, is_ordered, mistakes, mut leads } = naming;
        let established = search.find(&facts);
        let left = established.unwrap_or(search.plain()).misfit;
        if !accounts(search, search.best(), true) && HELPFUL * search.best().misfit > left {
            leads.clear();
        }
        // Mistakes that by themselves hardly help, and fit only beside others that are not
        // established, merely mimic some other bug.
        let are_mimics = diagnosis.misfit.as_ref().is_some_and(|it| 2.0 * left > it.chi_square)
            && established.is_none_or(|facts| !accounts(search, facts, is_ordered))
            && mistakes.iter().all(|it| it.id != RESTS_ON_IMPOSSIBLE);
        let facts = established.filter(|_| !mistakes.is_empty() && !are_mimics);
        diagnosis.verdict = match facts {
            Some(facts) if accounts(search, facts, is_ordered) => Verdict::Explained,
            _ if proof == Proof::BestScore => continue,
            Some(_) => Verdict::PartlyExplained,
            None => Verdict::Unexplained,
        };
        diagnosis.leads = leads;
        let Some((facts, whole)) = facts.zip(diagnosis.misfit.as_mut()) else {
            diagnosis.leads.extend(mistakes);
            break;
        };
        diagnosis.mistakes = mistakes;
        whole.left = if is_ordered { facts.judgement.chi_square } else { facts.misfit };
        break;
    }
    Ok(())
}

impl Naming {
    fn of(search: &Search<'_>, proof: Proof) -> Self {
        let best = search.best();
        let fits = accounts(search, best, true);
        let is_telling = is_telling(search, best);
        let mut naming = Self::default();
        for (mistake, number) in &best.fit.hypothesis.0 {
            let mut finding = mistake.finding(*number);
            let rest = search.find(&best.fit.hypothesis.without(mistake));
            finding.squares = match rest {
                _ if mistake.id == RESTS_ON_IMPOSSIBLE => impossible_squares(best),
                Some(rest) => showing(search, best, rest),
                None => Vec::new(),
            };
            finding.rivals = if fits { rivals(search, best, mistake) } else { Vec::new() };
            let others =
                search.candidates.iter().filter(|it| !it.fit.hypothesis.has_id(mistake.id));
            let mut others = others.chain(rest);
            let is_one_card = matches!(mistake.tier(), Tier::Card | Tier::Local);
            let margin = if is_one_card { CARD_MARGIN } else { KIND_MARGIN };
            let is_proven = match proof {
                Proof::BestScore => fits && others.all(|other| other.score - best.score > margin),
                // A fitted number bends towards any bug, and impossible counts have many causes.
                Proof::LessMisfit => {
                    (fits || (mistake.tier() != Tier::Fitted && mistake.id != RESTS_ON_IMPOSSIBLE))
                        && others.all(|other| other.misfit > MISFIT_RATIO * best.misfit)
                }
            };
            if is_telling && is_proven {
                naming.facts = naming.facts.with(mistake);
                naming.mistakes.push(finding);
            } else {
                naming.add_lead(search, mistake, finding);
            }
        }
        if best.judgement.is_ordered && fits {
            naming.is_ordered = is_telling && proves_order(search, best);
            let list = if naming.is_ordered { &mut naming.mistakes } else { &mut naming.leads };
            list.push(Finding::new(ORDERED_DECK, ORDERED_TEXT.to_owned()));
        }
        naming
    }

    /// Adds the one mistake that is nearly all of the misfit which the facts leave, if there is one.
    /// Several wrong ones can together mimic it, but no single one can.
    fn add_dominant(&mut self, search: &mut Search<'_>) -> Result<bool> {
        if search.find(&self.facts).is_none_or(|it| it.misfit < DOMINANT * MIN_EXPLAINED) {
            return Ok(false);
        }
        let singles = search.sweep(&self.facts)?;
        let before = search.find(&self.facts).expect("it has been solved");
        let mut tried: Vec<(f64, &Arc<Mistake>, &Candidate)> = Vec::new();
        for (mistake, _) in &singles {
            let with = search.find(&self.facts.with(mistake)).expect("it has an effect");
            if with.fit.hypothesis.0.len() > self.facts.0.len() {
                tried.push((with.misfit, mistake, with));
            }
        }
        tried.sort_by(|a, b| a.0.total_cmp(&b.0));
        let Some(&(left, mistake, with)) = tried.first() else { return Ok(false) };
        let rival = tried.iter().find(|it| it.1.id != mistake.id).map_or(f64::INFINITY, |it| it.0);
        // A fitted number bends towards any bug, and among thousands of cards one fits by luck.
        if mistake.tier() > Tier::Square
            || DOMINANT * left > before.misfit
            || rival < CLEAR_OF_RIVALS * left
        {
            return Ok(false);
        }
        let finding = mistake.finding(0.0);
        self.mistakes.push(Finding { squares: showing(search, with, before), ..finding });
        self.leads.retain(|lead| lead.id != mistake.id);
        self.facts = self.facts.with(mistake);
        Ok(true)
    }

    fn add_lead(&mut self, search: &Search<'_>, mistake: &Arc<Mistake>, finding: Finding) {
        // Such counts are there for all to see, whatever their cause.
        if let (Subject::ImpossibleCounts, Some(plain)) =
            (mistake.subject, search.impossible_counts())
        {
            self.facts =
                self.facts.with(if mistake.id == RESTS_ON_IMPOSSIBLE { mistake } else { &plain });
            let seen = Finding::new(RESTS_ON_IMPOSSIBLE, IMPOSSIBLE_TEXT.to_owned());
            self.mistakes.push(Finding { squares: impossible_squares(search.plain()), ..seen });
        }
        self.leads.extend(Some(finding).filter(|it| it.id != RESTS_ON_IMPOSSIBLE));
    }
}

/// The squares with the most counts among those where no token can rest.
fn impossible_squares(candidate: &Candidate) -> Vec<usize> {
    candidate.fit.prediction.impossible.iter().copied().take(4).collect()
}

/// False if a hypothesis explains too little to be told from an unknown bug, or if its mistakes
/// cancel each other. Real bugs seldom do that, and those that mimic another often do.
fn is_telling(search: &Search<'_>, best: &Candidate) -> bool {
    let whole = search.plain().misfit;
    let parts = best.fit.hypothesis.mistakes().filter(|it| it.subject != Subject::ImpossibleCounts);
    let mut rests = parts.filter_map(|it| search.find(&best.fit.hypothesis.without(it)));
    whole - best.judgement.chi_square >= MIN_EXPLAINED
        && rests.all(|rest| rest.misfit <= CANCELLING * whole)
}

fn proves_order(search: &Search<'_>, best: &Candidate) -> bool {
    let mut unordered = search.candidates.iter().filter(|other| !other.judgement.is_ordered);
    // An order, a fitted number and one more mistake can fit almost any bug about cards.
    (best.fit.slopes.is_empty() || best.fit.hypothesis.0.len() == 1)
        && search.noise.baseline_score(&best.parts) - best.judgement.score > KIND_MARGIN
        && unordered.all(|other| other.score - best.score > KIND_MARGIN)
}

/// Whether a hypothesis leaves no more misfit than chance does, or chance and a deck's order.
fn accounts(search: &Search<'_>, candidate: &Candidate, with_order: bool) -> bool {
    let left = if with_order { candidate.judgement.chi_square } else { candidate.misfit };
    !candidate.fit.prediction.is_contradicted && search.noise.p_value(left) > MIN_P_VALUE
}

/// The squares whose shares differ most between two hypotheses, in standard errors.
fn showing(search: &Search<'_>, with: &Candidate, without: &Candidate) -> Vec<usize> {
    let [with, without] = [with, without].map(|candidate| &candidate.fit.prediction.shares);
    let shift =
        |square: usize| (with[square] - without[square]).abs() / search.noise.errors[square];
    let mut squares: Vec<usize> = (0..with.len()).collect();
    squares.sort_by(|&a, &b| shift(b).total_cmp(&shift(a)));
    let least = shift(squares[0]) / 3.0;
    squares.into_iter().take(4).filter(|&square| shift(square) >= least).collect()
}

/// What stands in for `mistake` in the hypotheses that are nearly as good without it.
fn rivals(search: &Search<'_>, best: &Candidate, mistake: &Mistake) -> Vec<Finding> {
    let tells = |hypothesis: &Hypothesis, mistake: &Mistake| {
        hypothesis.mistakes().any(|own| own.key() == mistake.key())
    };
    let close = |other: &&Candidate| {
        other.score < best.score + RIVAL_MARGIN && !tells(&other.fit.hypothesis, mistake)
    };
    let mut others: Vec<&Candidate> = search.candidates.iter().filter(close).collect();
    others.sort_by(|a, b| a.score.total_cmp(&b.score));
    let mut rivals: Vec<Finding> = Vec::new();
    // Another wording of the same kind of mistake, with the very same effect, is no rival.
    let is_twin = |other: &&Candidate| {
        other.fit.hypothesis.has_id(mistake.id)
            && (other.judgement.score - best.judgement.score).abs() < 1e-6
    };
    for other in others.into_iter().filter(|other| !is_twin(other)) {
        let new =
            other.fit.hypothesis.0.iter().filter(|(own, _)| !tells(&best.fit.hypothesis, own));
        let mut new: Vec<Finding> = new.map(|(own, number)| own.finding(*number)).collect();
        if new.is_empty() && other.judgement.is_ordered && !best.judgement.is_ordered {
            new.push(Finding::new(ORDERED_DECK, ORDERED_TEXT.to_owned()));
        }
        new.retain(|finding| rivals.iter().all(|known| known.text != finding.text));
        rivals.extend(new);
    }
    rivals.truncate(3);
    rivals
}
