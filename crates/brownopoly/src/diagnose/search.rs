//! Searches combinations of mistakes for the simplest that accounts for the counts.
//!
//! Broad mistakes interact, so they are tried together first. The smaller ones nearly add up: each
//! is solved once under the best broad story, their effects are combined by arithmetic to propose
//! stories, and only the best proposals are solved for real.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use nalgebra::{DMatrix, DVector};
use rustc_hash::FxHashMap;

use super::catalogue::{self, Mistake, RESTS_ON_IMPOSSIBLE, Stage};
use super::model::Model;
use super::noise::{Judgement, Noise};
use super::sample::Sample;
use super::story::{Fit, Story};
use crate::error::Result;
use crate::parallel;

/// Transitions that one sweep through the catalogue may solve. Unlikely mistakes are left out first.
const SWEEP_WORK: usize = 12_000_000;
const MOST_SWEEPS: usize = 3;
const EXPANSIONS: usize = 14;
const MOST_MISTAKES: usize = 9;
/// A score that far behind the best is not worth extending, once the best fits.
const HOPELESS: f64 = 25.0;
/// The score added for counts where a story can have none.
const CONTRADICTION: f64 = 40.0;

pub(super) struct Candidate {
    pub(super) fit: Fit,
    pub(super) judgement: Judgement,
    /// The judgement's score with the story's cost.
    pub(super) score: f64,
    is_expanded: bool,
}

/// A mistake, and what it does to the shares under some base story.
pub(super) type Effect = (Arc<Mistake>, Vec<f64>);

pub(super) struct Search<'a> {
    lawful: &'a Model,
    sample: &'a Sample,
    threads: usize,
    pub(super) noise: Noise,
    /// Every story solved so far. The first has no mistakes.
    pub(super) candidates: Vec<Candidate>,
    known: FxHashMap<String, Option<usize>>,
    sweep_size: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(lawful: &'a Model, sample: &'a Sample, threads: usize) -> Result<Self> {
        let noise = Noise::of(lawful, &lawful.rules, sample)?;
        let sweep_size = (SWEEP_WORK / lawful.chain()?.graph.edge_count()).max(60);
        let mut search = Self {
            lawful,
            sample,
            threads,
            noise,
            candidates: Vec::new(),
            known: FxHashMap::default(),
            sweep_size,
        };
        search.solve(vec![Story::default()]);
        Ok(search)
    }

    pub(super) fn best(&self) -> &Candidate {
        self.best_of(|_| true).expect("the story without mistakes is always there")
    }

    pub(super) fn best_of(&self, test: impl Fn(&Candidate) -> bool) -> Option<&Candidate> {
        self.candidates
            .iter()
            .filter(|candidate| test(candidate))
            .min_by(|a, b| a.score.total_cmp(&b.score))
    }

    /// Whether a story leaves no more misfit than chance does.
    pub(super) fn fits(&self, candidate: &Candidate) -> bool {
        !candidate.fit.prediction.is_contradicted
            && self.noise.p_value(candidate.judgement.chi_square) > 2e-4
    }

    pub(super) fn misfit(&self, fit: &Fit) -> DVector<f64> {
        self.noise.parts(&self.sample.shares, &fit.prediction.shares)
    }

    fn candidate(&self, fit: Fit) -> Candidate {
        let judgement = self.noise.judge(&self.misfit(&fit));
        let contradiction = if fit.prediction.is_contradicted { CONTRADICTION } else { 0.0 };
        let score = judgement.score + 2.0 * fit.story.cost(self.sample) + contradiction;
        Candidate { fit, judgement, score, is_expanded: false }
    }

    /// Solves those of the stories that are new.
    pub(super) fn solve(&mut self, mut stories: Vec<Story>) {
        stories.retain(|story| {
            story.0.len() <= MOST_MISTAKES
                && !self.known.contains_key(&story.key())
                && self.known.insert(story.key(), None).is_none()
        });
        let solved = Mutex::new(Vec::new());
        let worker = || {
            |job: u64| {
                let fit =
                    stories[job as usize].clone().fitted(self.lawful, self.sample, &self.noise);
                let candidate = fit.map(|fit| (job, self.candidate(fit)));
                solved.lock().expect("no worker panics").extend(candidate);
                Ok(())
            }
        };
        parallel::run_jobs(0..stories.len() as u64, self.threads, worker, &mut || {
            ControlFlow::Continue(())
        })
        .expect("no job fails");
        let mut solved = solved.into_inner().expect("no worker panics");
        solved.sort_by_key(|&(job, _)| job);
        for (_, candidate) in solved {
            self.known.insert(candidate.fit.story.key(), Some(self.candidates.len()));
            self.candidates.push(candidate);
        }
    }

    pub(super) fn find(&self, story: &Story) -> Option<&Candidate> {
        Some(&self.candidates[(*self.known.get(&story.key())?)?])
    }

    /// Solves `base` with each single mistake, and gives their effects.
    pub(super) fn sweep(&mut self, base: &Story) -> Vec<Effect> {
        let mut mistakes = catalogue::of(&self.lawful.rules);
        // Cards that go wrong on one square depend on where the decks are.
        if !base.0.is_empty() {
            mistakes.retain(|mistake| mistake.stage != Stage::Local);
            mistakes.extend(
                catalogue::of(&base.model(self.lawful).rules)
                    .into_iter()
                    .filter(|mistake| mistake.stage == Stage::Local),
            );
            mistakes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        mistakes.truncate(self.sweep_size);
        self.solve(
            mistakes.iter().map(|mistake| base.with(mistake)).chain([base.clone()]).collect(),
        );
        let Some(before) = self.find(base) else { return Vec::new() };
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
        mistakes.into_iter().filter_map(effect).collect()
    }

    pub(super) fn explain(&mut self) {
        self.try_broad_stories();
        let mut swept: Vec<String> = Vec::new();
        for _ in 0..MOST_SWEEPS {
            self.recentre();
            let best = self.best();
            let up_to = |stage| best.fit.story.keeping(|mistake| mistake.stage <= stage);
            let is_good = self.fits(best) && best.fit.story.0.len() <= 2;
            let bases = [up_to(Stage::Square), up_to(Stage::Broad), Story::default()];
            let Some(base) = bases
                .into_iter()
                .find(|base| !swept.contains(&base.key()))
                .filter(|_| !is_good || swept.is_empty())
            else {
                break;
            };
            swept.push(base.key());
            let effects = self.sweep(&base);
            self.recentre();
            let proposer = Proposer::new(&self.noise, effects);
            self.candidates.iter_mut().for_each(|candidate| candidate.is_expanded = false);
            if let Some(base) = self.find(&base) {
                self.solve(proposer.pairs(self, base));
            }
            for rate in proposer.fitted.iter().take(4) {
                let from = self.find(&base.with(rate));
                self.solve(from.map(|from| proposer.singles(self, from, 6)).unwrap_or_default());
            }
            self.expand(&proposer);
        }
        self.recentre();
    }

    /// Every pair of broad mistakes, and dice with decks again with the decks' rates fitted.
    fn try_broad_stories(&mut self) {
        let all = catalogue::of(&self.lawful.rules);
        let of_stage = |stage| all.iter().filter(move |mistake| mistake.stage == stage);
        let strays = all.iter().find(|mistake| mistake.id == RESTS_ON_IMPOSSIBLE);
        let plain = Story::default();
        let start = strays
            .filter(|_| self.candidates[0].fit.prediction.is_contradicted)
            .map_or(plain.clone(), |strays| plain.with(strays));
        let singles: Vec<Story> = of_stage(Stage::Broad)
            .map(|mistake| start.with(mistake))
            .chain([start.clone()])
            .collect();
        let mut stories = singles.clone();
        for story in singles
            .iter()
            .filter(|story| story.mistakes().all(|m| m.subject == "dice" || m.subject == "strays"))
        {
            let swaps = of_stage(Stage::Broad)
                .filter(|mistake| mistake.subject == "decks")
                .map(|swap| story.with(swap));
            let with_rates = |story: Story| {
                of_stage(Stage::Fitted).take(4).fold(story, |story, rate| story.with(rate))
            };
            stories.extend(swaps.chain([story.clone()]).map(with_rates));
        }
        stories.extend(
            singles
                .iter()
                .flat_map(|story| of_stage(Stage::Broad).map(|mistake| story.with(mistake))),
        );
        stories.truncate(2 * self.sweep_size);
        self.solve(stories);
    }

    /// Takes the noise from the best story, and judges all stories by it.
    fn recentre(&mut self) {
        let model = self.best().fit.story.model(self.lawful);
        if let Ok(noise) = Noise::of(&model, &self.lawful.rules, self.sample) {
            self.noise = noise;
            let fits =
                std::mem::take(&mut self.candidates).into_iter().map(|candidate| candidate.fit);
            self.candidates = fits.map(|fit| self.candidate(fit)).collect();
        }
    }

    /// Adds a mistake to, or drops one from, the best stories in turn.
    fn expand(&mut self, proposer: &Proposer) {
        for _ in 0..EXPANSIONS.min(self.sweep_size / 30) {
            let Some(next) = self.best_of(|candidate| !candidate.is_expanded) else { break };
            if self.fits(self.best()) && next.score > self.best().score + HOPELESS {
                break;
            }
            let story = next.fit.story.clone();
            self.solve(
                story
                    .mistakes()
                    .map(|dropped| story.keeping(|mistake| mistake.subject != dropped.subject))
                    .collect(),
            );
            let without_kind =
                |dropped: &Arc<Mistake>| story.keeping(|mistake| mistake.id != dropped.id);
            let mut proposals: Vec<Story> = story.mistakes().map(without_kind).collect();
            for dropped in story.mistakes().map(Some).chain([None]) {
                let rest = story.keeping(|mistake| {
                    dropped.is_none_or(|dropped| mistake.subject != dropped.subject)
                });
                let count = if dropped.is_some() { 1 } else { 5 };
                proposals.extend(
                    self.find(&rest)
                        .into_iter()
                        .flat_map(|rest| proposer.singles(self, rest, count)),
                );
            }
            proposals.extend(proposer.fitted.iter().map(|rate| story.with(rate)));
            self.solve(proposals);
            let at = self.known[&story.key()].expect("it is a candidate");
            self.candidates[at].is_expanded = true;
        }
    }
}

/// Ranks additions to a story as if the effects of mistakes added up.
struct Proposer {
    mistakes: Vec<Arc<Mistake>>,
    fitted: Vec<Arc<Mistake>>,
    /// For plain and for ordered decks: the strength, and each mistake's effect as a column.
    views: Vec<(f64, DMatrix<f64>)>,
}

impl Proposer {
    fn new(noise: &Noise, effects: Vec<Effect>) -> Self {
        let (fitted, effects): (Vec<_>, Vec<_>) =
            effects.into_iter().partition(|(mistake, _)| mistake.stage == Stage::Fitted);
        let parts: Vec<_> = effects
            .iter()
            .map(|(_, effect)| noise.parts(effect, &vec![0.0; effect.len()]))
            .collect();
        let view = |strength| {
            (
                strength,
                DMatrix::from_columns(
                    &parts.iter().map(|part| noise.discounted(part, strength)).collect::<Vec<_>>(),
                ),
            )
        };
        Self {
            views: if parts.is_empty() { Vec::new() } else { [0.0, 1.0].map(view).to_vec() },
            mistakes: effects.into_iter().map(|(mistake, _)| mistake).collect(),
            fitted: fitted.into_iter().map(|(mistake, _)| mistake).collect(),
        }
    }

    /// The misfit and the effects in one view, without what the story's fitted numbers can absorb.
    fn unabsorbed(
        search: &Search<'_>,
        from: &Candidate,
        (strength, effects): &(f64, DMatrix<f64>),
    ) -> (DVector<f64>, DMatrix<f64>) {
        let noise = &search.noise;
        let (mut misfit, mut effects) =
            (noise.discounted(&search.misfit(&from.fit), *strength), effects.clone());
        let mut directions: Vec<DVector<f64>> = Vec::new();
        for slope in &from.fit.slopes {
            let whole = noise.discounted(&noise.parts(slope, &vec![0.0; slope.len()]), *strength);
            let Some(direction) = directions
                .iter()
                .fold(whole, |rest, old| &rest - old * old.dot(&rest))
                .try_normalize(1e-9)
            else {
                continue;
            };
            misfit -= &direction * direction.dot(&misfit);
            effects -= &direction * direction.tr_mul(&effects);
            directions.push(direction);
        }
        (misfit, effects)
    }

    fn singles(&self, search: &Search<'_>, from: &Candidate, count: usize) -> Vec<Story> {
        let mut stories = Vec::new();
        for view in &self.views {
            let (misfit, effects) = Self::unabsorbed(search, from, view);
            // A fitted rate scales what each card of its deck does.
            let (least, most) = if from.fit.slopes.is_empty() { (1.0, 1.0) } else { (0.3, 2.0) };
            let left = effects.column_iter().map(|effect| {
                let scale =
                    (misfit.dot(&effect) / effect.norm_squared().max(1e-9)).clamp(least, most);
                (&misfit - effect * scale).norm_squared()
            });
            let mut ranked: Vec<(f64, &Arc<Mistake>)> =
                left.zip(&self.mistakes).map(|(left, m)| (rank(search, left, m.cost), m)).collect();
            ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
            stories
                .extend(ranked.iter().take(count).map(|(_, mistake)| from.fit.story.with(mistake)));
        }
        stories
    }

    fn pairs(&self, search: &Search<'_>, from: &Candidate) -> Vec<Story> {
        let mut stories = Vec::new();
        for view in &self.views {
            let (misfit, effects) = Self::unabsorbed(search, from, view);
            let effects = effects.columns(0, effects.ncols().min(1500));
            let (overlaps, gains, whole) =
                (effects.transpose() * effects, effects.tr_mul(&misfit), misfit.norm_squared());
            // Each mistake's best partner.
            let partners = (1..gains.len()).filter_map(|a| {
                let left = |b: usize| {
                    whole - 2.0 * (gains[a] + gains[b] - overlaps[(b, a)])
                        + overlaps[(a, a)]
                        + overlaps[(b, b)]
                };
                let others =
                    (0..a).filter(|&b| self.mistakes[a].subject != self.mistakes[b].subject);
                let b = others
                    .map(|b| (left(b) + 2.0 * self.mistakes[b].cost, b))
                    .min_by(|x, y| x.0.total_cmp(&y.0))?
                    .1;
                Some((rank(search, left(b), self.mistakes[a].cost + self.mistakes[b].cost), a, b))
            });
            let mut ranked: Vec<_> = partners.collect();
            ranked.sort_by(|x, y| x.0.total_cmp(&y.0));
            stories.extend(
                ranked.iter().take(25).map(|&(_, a, b)| {
                    from.fit.story.with(&self.mistakes[a]).with(&self.mistakes[b])
                }),
            );
        }
        stories
    }
}

/// Like a score, and forgiving of the error in adding effects up.
fn rank(search: &Search<'_>, chi_square: f64, cost: f64) -> f64 {
    let freedom = search.noise.freedom as f64;
    2.0 * freedom * (chi_square.max(0.0) / freedom).ln_1p() + 2.0 * cost
}
