//! The squares of a route on which no rival can meet a token, and the ways to stand on them.
//!
//! Nothing that the rival does depends on those tokens. So all positions that differ only there
//! lie side by side, and the rival's moves are worked out once for all of them.

use crate::rules::{EffectAction, Meeting, Route, Routes, Rules, Step};
use crate::turn::Team;

/// With more ways than this, the last squares of a route are not counted as private.
pub(super) const MAX_RANKS: usize = 1024;
const MAX_CODES: usize = 1 << 20;

pub(super) struct PrivateSquares {
    /// What a token on each step adds to a code. That is 0 unless the step is private.
    weights: Vec<u32>,
    rank_of_code: Vec<u16>,
    /// The steps of each way to stand there, with the fewest tokens first.
    by_rank: Vec<Vec<Step>>,
    /// How many of those ways take at most so many tokens.
    ranks_within: Vec<u16>,
}

impl PrivateSquares {
    /// With `rival`, the only other route in the game. Without one, no square counts as private.
    pub(super) fn of(rules: &Rules, routes: &Routes, own: &Route, rival: Option<&Route>) -> Self {
        let swaps = rules.has_meeting(Meeting::Swap);
        let is_private = |step: Step, rival: &Route| {
            let square = own.square(step);
            let is_shared = routes.is_open[square] || rules.meeting_on(square) == Meeting::Share;
            // A square that sends tokens on would add positions that never occur.
            let keeps_tokens = rules.effects[square].action == EffectAction::Stay;
            keeps_tokens && (rival.step_of(square).is_none() || (is_shared && !swaps))
        };
        let mut weights = vec![0; own.squares.len()];
        let (mut ways, mut codes) = (vec![Vec::new()], 1);
        // The last step stays apart, since the tokens on it divide the positions into stages.
        for step in (1..own.last()).filter(|&step| rival.is_some_and(|it| is_private(step, it))) {
            let room = if routes.shares_own || routes.is_open[own.square(step)] {
                routes.tokens
            } else {
                1
            };
            let with = |count| {
                let fitting =
                    ways.iter().filter(move |way: &&Vec<Step>| way.len() + count <= routes.tokens);
                fitting.map(move |way| [way, &vec![step; count][..]].concat())
            };
            let more: Vec<Vec<Step>> = (0..=room).flat_map(with).collect();
            if more.len() > MAX_RANKS || codes * (room + 1) > MAX_CODES {
                break;
            }
            weights[usize::from(step)] = codes as u32;
            (ways, codes) = (more, codes * (room + 1));
        }
        ways.sort_by_key(|way| (way.len(), way.iter().map(|&step| u32::from(step)).sum::<u32>()));
        let mut rank_of_code = vec![0; codes];
        for (rank, way) in (0..).zip(&ways) {
            let code: u32 = way.iter().map(|&step| weights[usize::from(step)]).sum();
            rank_of_code[code as usize] = rank;
        }
        let within = |tokens| ways.partition_point(|way| way.len() <= tokens) as u16;
        let ranks_within = (0..=routes.tokens).map(within).collect();
        Self { weights, rank_of_code, by_rank: ways, ranks_within }
    }

    pub(super) fn has(&self, step: Step) -> bool {
        self.weights[usize::from(step)] > 0
    }

    /// Sends a team's private tokens to the first step, and gives the rank of where they stood.
    #[inline(always)]
    pub(super) fn take(&self, team: &mut Team) -> u16 {
        let code: u32 = team.steps().map(|step| self.weights[usize::from(step)]).sum();
        team.send_to_start(|step| self.has(step));
        self.rank_of_code[code as usize]
    }

    /// Undoes [`take`](Self::take).
    pub(super) fn put(&self, team: &mut Team, rank: u16) {
        self.by_rank[usize::from(rank)].iter().for_each(|&step| team.shift(0, step));
    }

    /// The ranks that a team without private tokens can be given.
    pub(super) fn ranks(&self, team: &Team) -> u16 {
        self.ranks_within[usize::from(team.count(0))]
    }
}
