//! The chain for other tools, if it is the chain of this game.

use std::ops::ControlFlow;

use super::odds::check_is_solvable;
use crate::engines::Engine;
use crate::error::Result;
use crate::exact::Export;
use crate::progress::{Progress, carry_on, monitored};
use crate::rules::Rules;

impl Export {
    /// The chain of these rules as the text of a file.
    ///
    /// ```
    /// use brownopoly::{Export, Rules};
    ///
    /// assert!(Export::Prism.chain(&Rules::preset("euler84")?)?.contains("dtmc"));
    /// # Ok::<(), brownopoly::Error>(())
    /// ```
    pub fn chain(self, rules: &Rules) -> Result<String> {
        self.chain_watched(rules, carry_on)
    }

    /// Writes the chain, with `watch` as for
    /// [`OddsQuery::solve_watched`](crate::OddsQuery::solve_watched).
    pub fn chain_watched(
        self,
        rules: &Rules,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<String> {
        monitored(watch, |monitor| {
            check_is_solvable(Engine::Odds, rules, "the chain of a lone token", monitor)?;
            self.written(rules, monitor)
        })
    }
}
