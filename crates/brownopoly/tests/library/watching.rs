//! Long exact work reports its progress, and stops when it is told to.

use std::ops::ControlFlow;

use brownopoly::{
    CashQuery, ErrorKind, Export, OddsQuery, Progress, ReachQuery, Report, Result, ValueQuery,
};

use crate::preset;

type Watch<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

#[track_caller]
fn assert_stops(solve: impl Fn(Watch<'_>) -> Result<()>) {
    let mut reports = 0;
    let stopped = solve(&mut |progress| {
        assert!(progress.total.is_none_or(|total| progress.done <= total), "{progress:?}");
        reports += 1;
        if reports < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((stopped.unwrap_err().kind(), reports), (ErrorKind::Cancelled, 2));
}

#[test]
fn every_exact_answer_can_be_cancelled() {
    let large = preset("classic", &["size=50000"]);
    let classic = preset("classic", &[]);
    let medium = preset("euler84", &["size=200"]);
    assert_stops(|watch| OddsQuery::new(&large).solve_watched(watch).map(drop));
    assert_stops(|watch| OddsQuery::new(&classic).after(100_000).solve_watched(watch).map(drop));
    assert_stops(|watch| OddsQuery::new(&medium).fractions(true).solve_watched(watch).map(drop));
    assert_stops(|watch| ReachQuery::new(&large).to(20_000).solve_watched(watch).map(drop));
    assert_stops(|watch| CashQuery::after_turns(&classic, 200).solve_watched(watch).map(drop));
    assert_stops(|watch| CashQuery::after_rolls(&classic, 200).solve_watched(watch).map(drop));
    assert_stops(|watch| ValueQuery::new(&large).solve_watched(watch).map(drop));
    assert_stops(|watch| Export::Prism.chain_watched(&large, watch).map(drop));
    assert_stops(|watch| Report::new(&large).exact_answers_watched(watch).map(drop));
}
