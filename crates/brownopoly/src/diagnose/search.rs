//! Searches combinations of mistakes for the simplest that accounts for the counts.
//!
//! Broad mistakes interact, so they are tried together first. The smaller ones nearly add up: each
//! is solved once under the best broad hypothesis, their effects are combined by arithmetic to propose
//! hypotheses, and only the best proposals are solved for real.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use nalgebra::DVector;
use rustc_hash::FxHashMap;

use super::candidate::{Candidate, Effect};
use super::catalogue::{self, Mistake, MistakeKey, RESTS_ON_IMPOSSIBLE, Stage, Subject};
use super::hypothesis::{Fit, Hypothesis};
use super::model::Model;
use super::noise::Noise;
use super::proposer::Proposer;
use super::sample::Sample;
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
const WORK_PER_HYPOTHESIS: usize = 200_000;
/// A score that far behind the best is not worth extending, once the best fits.
const PRUNE_MARGIN: f64 = 25.0;
/// The score added for counts where a hypothesis can have none.
const CONTRADICTION: f64 = 40.0;

pub(super) struct Search<'a> {
    baseline: &'a Model,
    sample: &'a Sample,
    threads: usize,
    monitor: Monitor<'a>,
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
            noise,
            candidates: Vec::new(),
            known: FxHashMap::default(),
            sweep_size,
        };
        search.solve(vec![Hypothesis::default()])?;
        Ok(search)
    }

    pub(super) fn best(&self) -> &Candidate {
        self.best_of(|_| true).expect("the hypothesis without mistakes is always there")
    }

    pub(super) fn best_of(&self, test: impl Fn(&Candidate) -> bool) -> Option<&Candidate> {
        self.candidates
            .iter()
            .filter(|candidate| test(candidate))
            .min_by(|a, b| a.score.total_cmp(&b.score))
    }

    /// The mistake that accepts counts where the rules allow none, if the sample has any.
    pub(super) fn impossible_counts(&self) -> Option<Arc<Mistake>> {
        let all = self.candidates[0]
            .fit
            .prediction
            .is_contradicted
            .then(|| catalogue::of(&self.baseline.rules))?;
        all.into_iter().find(|mistake| mistake.id == RESTS_ON_IMPOSSIBLE)
    }

    /// Whether a hypothesis leaves no more misfit than chance does.
    pub(super) fn fits(&self, candidate: &Candidate) -> bool {
        !candidate.fit.prediction.is_contradicted
            && self.noise.p_value(candidate.judgement.chi_square) > MIN_P_VALUE
    }

    pub(super) fn misfit(&self, fit: &Fit) -> DVector<f64> {
        self.noise.parts(&self.sample.shares, &fit.prediction.shares)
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
                let candidate = fit.map(|fit| (job, scored(fit, sample, noise)));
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
        let mut mistakes = catalogue::of(&self.baseline.rules);
        // Cards that go wrong on one square depend on where the decks are.
        if !base.0.is_empty()
            && let Ok(model) = base.model(self.baseline)
        {
            mistakes.retain(|mistake| mistake.stage != Stage::Local);
            mistakes.extend(
                catalogue::of(&model.rules)
                    .into_iter()
                    .filter(|mistake| mistake.stage == Stage::Local),
            );
            mistakes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        mistakes.truncate(self.sweep_size);
        self.solve(
            mistakes.iter().map(|mistake| base.with(mistake)).chain([base.clone()]).collect(),
        )?;
        let Some(before) = self.find(base) else { return Ok(Vec::new()) };
        let effect = |mistake: Arc<Mistake>| {
            let after = &self.find(&base.with(&mistake))?.fit.prediction.shares;
            Some((
                mistake,
                after
                    .iter()
                    .zip(&before.fit.prediction.shares)
                    .map(|(new, old)| new - old)
                    .collect(),
            ))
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
            let up_to = |stage| {
                best.fit
                    .hypothesis
                    .keeping(|it| it.stage <= stage && it.subject != Subject::DeckSizes)
            };
            let is_good = self.fits(best) && best.fit.hypothesis.0.len() <= FEW_MISTAKES;
            let bases = [up_to(Stage::Square), up_to(Stage::Broad), Hypothesis::default()];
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
                self.solve(proposer.pairs(&self.noise, self.sample, base))?;
            }
            for rate in proposer.fitted.iter().take(MAX_FITTED_RATES) {
                let from = self.find(&base.with(rate));
                self.solve(
                    from.map(|from| {
                        proposer.singles(&self.noise, self.sample, from, ADDITIONS_TO_A_RATE)
                    })
                    .unwrap_or_default(),
                )?;
            }
            self.expand(&proposer)?;
        }
        self.recentre();
        Ok(())
    }

    /// Every pair of broad mistakes, and dice with decks again with the decks' rates fitted.
    fn try_broad_hypotheses(&mut self) -> Result<()> {
        let all = catalogue::of(&self.baseline.rules);
        let of_stage = |stage| all.iter().filter(move |mistake| mistake.stage == stage);
        let start = self
            .impossible_counts()
            .iter()
            .fold(Hypothesis::default(), |plain, mistake| plain.with(mistake));
        let singles: Vec<Hypothesis> = of_stage(Stage::Broad)
            .map(|mistake| start.with(mistake))
            .chain([start.clone()])
            .collect();
        let mut hypotheses = singles.clone();
        for hypothesis in singles.iter().filter(|hypothesis| {
            hypothesis
                .mistakes()
                .all(|m| m.subject == Subject::Dice || m.subject == Subject::ImpossibleCounts)
        }) {
            let swaps = of_stage(Stage::Broad)
                .filter(|mistake| mistake.subject == Subject::Decks)
                .map(|swap| hypothesis.with(swap));
            let with_rates = |hypothesis: Hypothesis| {
                of_stage(Stage::Fitted)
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
        hypotheses.extend(
            singles.iter().flat_map(|hypothesis| {
                of_stage(Stage::Broad).map(|mistake| hypothesis.with(mistake))
            }),
        );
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
            self.candidates = fits.map(|fit| scored(fit, self.sample, &self.noise)).collect();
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
            self.solve(
                hypothesis
                    .mistakes()
                    .map(|dropped| hypothesis.keeping(|mistake| mistake.subject != dropped.subject))
                    .collect(),
            )?;
            let without_kind =
                |dropped: &Arc<Mistake>| hypothesis.keeping(|mistake| mistake.id != dropped.id);
            let mut proposals: Vec<Hypothesis> = hypothesis.mistakes().map(without_kind).collect();
            for dropped in hypothesis.mistakes().map(Some).chain([None]) {
                let rest = hypothesis.keeping(|mistake| {
                    dropped.is_none_or(|dropped| mistake.subject != dropped.subject)
                });
                let count = if dropped.is_some() { 1 } else { ADDITIONS };
                proposals.extend(
                    self.find(&rest)
                        .into_iter()
                        .flat_map(|rest| proposer.singles(&self.noise, self.sample, rest, count)),
                );
            }
            proposals.extend(proposer.fitted.iter().map(|rate| hypothesis.with(rate)));
            self.solve(proposals)?;
            let at = self.known[&hypothesis.key()].expect("it is a candidate");
            self.candidates[at].is_expanded = true;
        }
        Ok(())
    }
}

fn scored(fit: Fit, sample: &Sample, noise: &Noise) -> Candidate {
    let judgement = noise.judge(&noise.parts(&sample.shares, &fit.prediction.shares));
    let contradiction = if fit.prediction.is_contradicted { CONTRADICTION } else { 0.0 };
    let score = judgement.score + 2.0 * fit.hypothesis.cost(sample) + contradiction;
    Candidate { fit, judgement, score, is_expanded: false }
}
