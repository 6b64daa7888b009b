//! A look back at a game that people have played at one screen.

use brownopoly::Progress;
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::failure::Result;
use crate::response::Response;
use crate::session::Session;

/// A question about a game, as [`Session::save`] has written it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LookBack {
    /// How each player's chance to win went.
    Course(String),
    /// Which decisions cost the people most.
    Costliest(String),
}

impl LookBack {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let (Self::Course(saved) | Self::Costliest(saved)) = self;
        let review = Session::restore(saved)?.review()?;
        let answer = || match self {
            Self::Course(_) => review.course(context.watch()).map(|it| Response::of_data(&it)),
            Self::Costliest(_) => {
                review.costliest(context.watch()).map(|it| Response::of_data(&it))
            }
        };
        context.run(answer, |_| Progress::new("reviews", 1, None))
    }
}
