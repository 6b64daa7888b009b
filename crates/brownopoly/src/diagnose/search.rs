//! Searches combinations of mistakes for the simplest that accounts for the counts.
//!
//! Broad mistakes interact, so they are tried together first. The smaller ones nearly add up: each
//! is solved once under the best broad hypothesis, their effects are combined by arithmetic to propose
//! hypotheses, and only the best proposals are solved for real.

use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::candidate::{Candidate, Effect};
use super::catalogue::{self, Mistake, MistakeKey, RESTS_ON_IMPOSSIBLE, Subject, Tier};
use super::hypothesis::Hypothesis;
use super::model::Model;
use super::noise::Noise;
use super::proposer::Proposer;
use super::sample::{Sample, difference};
use crate::error::Result;
use crate::parallel;
use crate::progress::{Monitor, Progress};

/// Transitions that one sweep through the catalogue may solve. Unlikely mistakes are left out first.
const SWEEP_WORK: usize = 12_000_000;
const MAX_SWEEPS: usize = 3;
/// However large the board, a sweep solves at least so many mistakes.
const MIN_SWEEP_SIZE: usize = 60;
/// The hypotheses that are expanded after a sweep: one for so many mistakes of it, up to a limit.
const MISTAKES_PER_EXPANSION: usize = 30;
const MAX_EXPANSIONS: usize = 14;
const MAX_MISTAKES: usize = 9;
/// The decks whose rates are fitted together.
const MAX_FITTED_RATES: usize = 5;
/// The further mistakes that are tried beside a fitted rate, and beside a whole hypothesis.
const ADDITIONS_TO_A_RATE: usize = 6;
const ADDITIONS: usize = 5;
/// A hypothesis that fits with no more mistakes than this ends the search.
const FEW_MISTAKES: usize = 2;
/// A hypothesis fits if chance alone leaves as much misfit at least this often.
const MIN_P_VALUE: f64 = 2e-4;
/// Solving a hypothesis costs about so many arithmetic steps.
pub(super) const WORK_PER_HYPOTHESIS: usize = 200_000;
/// A score that far behind the best is not worth extending, once the best fits.
const PRUNE_MARGIN: f64 = 25.0;

pub(super) struct Search<'a> {
    baseline: &'a Model,
    sample: &'a Sample,
    threads: usize,
    monitor: Monitor<'a>,
    catalogue: OnceCell<Vec<Arc<Mistake>>>,
    pub(super) noise: Noise,
    /// Every hypothesis solved so far. The first has no mistakes.
    pub(super) candidates: Vec<Candidate>,
    /// The place in `candidates` of each hypothesis tried, or `None` if it leaves no game.
    known: FxHashMap<Vec<MistakeKey>, Option<usize>>,
    sweep_size: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        baseline: &'a Model,
        sample: &'a Sample,
        threads: usize,
        monitor: Monitor<'a>,
    ) -> Result<Self> {
        let noise = Noise::of(baseline, &baseline.rules, sample)?;
        let sweep_size = (SWEEP_WORK / baseline.chain()?.graph.edge_count()).max(MIN_SWEEP_SIZE);
        let mut search = Self {
            baseline,
            sample,
            threads,
            monitor,
            catalogue: OnceCell::new(),
            noise,
            candidates: Vec::new(),
            known: FxHashMap::default(),
            sweep_size,
        };
        search.solve(vec![Hypothesis::default()])?;
        Ok(search)
    }

    /// Every mistake that the rules allow for, likeliest first. A right exact table never needs it.
    fn catalogue(&self) -> &[Arc<Mistake>] {
        self.catalogue.get_or_init(|| catalogue::of(&self.baseline.rules))
    }

    /// The hypothesis without mistakes.
    pub(super) fn plain(&self) -> &Candidate {
        &self.candidates[0]
    }

    pub(super) fn best(&self) -> &Candidate {
        self.best_of(|_| true).expect("the hypothesis without mistakes is always there")
    }

    fn best_of(&self, test: impl Fn(&Candidate) -> bool) -> Option<&Candidate> {
        self.candidates.iter().filter(|it| test(it)).min_by(|a, b| a.score.total_cmp(&b.score))
    }

    /// The mistake that accepts counts where the rules allow none, if the sample has any.
    pub(super) fn impossible_counts(&self) -> Option<Arc<Mistake>> {
        let mistake = self.catalogue().iter().find(|mistake| mistake.id == RESTS_ON_IMPOSSIBLE);
        mistake.filter(|_| self.plain().fit.prediction.is_contradicted).cloned()
    }

    /// Whether a hypothesis leaves no more misfit than chance does.
    fn fits(&self, candidate: &Candidate) -> bool {
        !candidate.fit.prediction.is_contradicted
            && self.noise.p_value(candidate.judgement.chi_square) > MIN_P_VALUE
    }

    /// Solves those of the hypotheses that are new.
    pub(super) fn solve(&mut self, mut hypotheses: Vec<Hypothesis>) -> Result<()> {
        hypotheses.retain(|hypothesis| {
            hypothesis.0.len() <= MAX_MISTAKES
                && !self.known.contains_key(&hypothesis.key())
                && self.known.insert(hypothesis.key(), None).is_none()
        });
        let solved = Mutex::new(Vec::new());
        let Self { baseline, sample, ref noise, .. } = *self;
        let worker = || {
            |job: u64| {
                let fit = hypotheses[job as usize].clone().fitted(baseline, sample, noise);
                let candidate = fit.map(|fit| (job, Candidate::new(fit, sample, noise)));
                solved.lock().expect("no worker panics").extend(candidate);
                Ok(())
            }
        };
        let mut reported = Ok(());
        parallel::run_jobs(0..hypotheses.len() as u64, self.threads, worker, &mut || {
            let done = self.candidates.len() + solved.lock().expect("no worker panics").len();
            reported = self
                .monitor
                .report(WORK_PER_HYPOTHESIS, Progress::new("explanations", done as u64, None));
            if reported.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        reported?;
        let mut solved = solved.into_inner().expect("no worker panics");
        solved.sort_by_key(|&(job, _)| job);
        for (_, candidate) in solved {
            self.known.insert(candidate.fit.hypothesis.key(), Some(self.candidates.len()));
            self.candidates.push(candidate);
        }
        Ok(())
    }

    pub(super) fn find(&self, hypothesis: &Hypothesis) -> Option<&Candidate> {
        Some(&self.candidates[(*self.known.get(&hypothesis.key())?)?])
    }

    /// Solves `base` with each single mistake, and gives their effects.
    pub(super) fn sweep(&mut self, base: &Hypothesis) -> Result<Vec<Effect>> {
        let mut mistakes = self.catalogue().to_vec();
        // Cards that go wrong on one square depend on where the decks are.
        if !base.0.is_empty()
            && let Ok(model) = base.model(self.baseline)
        {
            let is_local = |mistake: &Arc<Mistake>| mistake.tier() == Tier::Local;
            mistakes.retain(|mistake| !is_local(mistake));
            mistakes.extend(catalogue::of(&model.rules).into_iter().filter(is_local));
            mistakes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        mistakes.truncate(self.sweep_size);
        self.solve(
            mistakes.iter().map(|mistake| base.with(mistake)).chain([base.clone()]).collect(),
        )?;
        let Some(before) = self.find(base) else { return Ok(Vec::new()) };
        let effect = |mistake: Arc<Mistake>| {
            let after = &self.find(&base.with(&mistake))?.fit.prediction.shares;
            Some((mistake, difference(after, &before.fit.prediction.shares)))
        };
        Ok(mistakes.into_iter().filter_map(effect).collect())
    }

    pub(super) fn explain(&mut self) -> Result<()> {
        self.try_broad_hypotheses()?;
        let mut swept: Vec<Vec<MistakeKey>> = Vec::new();
        for _ in 0..MAX_SWEEPS {
            self.recentre();
            let best = self.best();
            // The size of the decks may only stand in for a card, which a sweep under it would miss.
            let up_to = |tier| {
                best.fit
                    .hypothesis
                    .keeping(|it| it.tier() <= tier && it.subject != Subject::DeckSizes)
            };
            let is_good = self.fits(best) && best.fit.hypothesis.0.len() <= FEW_MISTAKES;
            let bases = [up_to(Tier::Square), up_to(Tier::Broad), Hypothesis::default()];
            let Some(base) = bases
                .into_iter()
                .find(|base| !swept.contains(&base.key()))
                .filter(|_| !is_good || swept.is_empty())
            else {
                break;
            };
            swept.push(base.key());
            let effects = self.sweep(&base)?;
            self.recentre();
            let proposer = Proposer::new(&self.noise, effects);
            self.candidates.iter_mut().for_each(|candidate| candidate.is_expanded = false);
            if let Some(base) = self.find(&base) {
                self.solve(proposer.pairs(&self.noise, base))?;
            }
            for rate in proposer.fitted.iter().take(MAX_FITTED_RATES) {
                if let Some(from) = self.find(&base.with(rate)) {
                    self.solve(proposer.singles(&self.noise, from, ADDITIONS_TO_A_RATE))?;
                }
            }
            self.expand(&proposer)?;
        }
        self.recentre();
        Ok(())
    }

    /// Every pair of broad mistakes, and dice with decks again with the decks' rates fitted.
    fn try_broad_hypotheses(&mut self) -> Result<()> {
        let all = self.catalogue();
        let of_tier = |tier| all.iter().filter(move |mistake| mistake.tier() == tier);
        let plain = Hypothesis::default();
        let start = self.impossible_counts().map_or(plain.clone(), |mistake| plain.with(&mistake));
        let with_each =
            |base: &Hypothesis| Vec::from_iter(of_tier(Tier::Broad).map(|it| base.with(it)));
        let singles = [with_each(&start), vec![start]].concat();
        let mut hypotheses = singles.clone();
        let is_of_dice =
            |it: &Arc<Mistake>| matches!(it.subject, Subject::Dice | Subject::ImpossibleCounts);
        for hypothesis in singles.iter().filter(|it| it.mistakes().all(is_of_dice)) {
            let swaps = of_tier(Tier::Broad)
                .filter(|mistake| mistake.subject == Subject::Decks)
                .map(|swap| hypothesis.with(swap));
            let with_rates = |hypothesis: Hypothesis| {
                of_tier(Tier::Fitted)
                    .filter(|rate| rate.subject != Subject::GameLength)
                    .take(MAX_FITTED_RATES)
                    .fold(hypothesis, |hypothesis, rate| hypothesis.with(rate))
            };
            hypotheses.extend(swaps.chain([hypothesis.clone()]).map(with_rates));
        }
        if let Some(short_games) = all.iter().find(|mistake| mistake.subject == Subject::GameLength)
        {
            hypotheses.extend(singles.iter().map(|hypothesis| hypothesis.with(short_games)));
        }
        hypotheses.extend(singles.iter().flat_map(with_each));
        hypotheses.truncate(2 * self.sweep_size);
        self.solve(hypotheses)
    }

    /// Takes the noise from the best hypothesis, and judges all hypotheses by it.
    fn recentre(&mut self) {
        let model = self.best().fit.hypothesis.model(self.baseline);
        if let Ok(noise) =
            model.and_then(|model| Noise::of(&model, &self.baseline.rules, self.sample))
        {
            self.noise = noise;
            let fits =
                std::mem::take(&mut self.candidates).into_iter().map(|candidate| candidate.fit);
            self.candidates =
                fits.map(|fit| Candidate::new(fit, self.sample, &self.noise)).collect();
        }
    }

    /// Adds a mistake to, or drops one from, the best hypotheses in turn.
    fn expand(&mut self, proposer: &Proposer) -> Result<()> {
        for _ in 0..MAX_EXPANSIONS.min(self.sweep_size / MISTAKES_PER_EXPANSION) {
            let Some(next) = self.best_of(|candidate| !candidate.is_expanded) else { break };
            if self.fits(self.best()) && next.score > self.best().score + PRUNE_MARGIN {
                break;
            }
            let hypothesis = next.fit.hypothesis.clone();
            let rests = Vec::from_iter(hypothesis.mistakes().map(|it| hypothesis.without(it)));
            self.solve(rests.clone())?;
            let mut proposals =
                Vec::from_iter(hypothesis.mistakes().map(|it| hypothesis.without_kind(it)));
            for rest in rests.iter().filter_map(|rest| self.find(rest)) {
                proposals.extend(proposer.singles(&self.noise, rest, 1));
            }
            let at = self.known[&hypothesis.key()].expect("it is a candidate");
            proposals.extend(proposer.singles(&self.noise, &self.candidates[at], ADDITIONS));
            proposals.extend(proposer.fitted.iter().map(|rate| hypothesis.with(rate)));
            self.solve(proposals)?;
            self.candidates[at].is_expanded = true;
        }
        Ok(())
    }
}
