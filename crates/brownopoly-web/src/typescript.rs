//! The TypeScript declarations of the requests and the results.

use std::collections::BTreeMap;

use brownopoly_app as app;
use ts_rs::{Config, TS, TypeVisitor};

use crate::game::{GameStep, ShownGame};
use crate::reply::Reply;

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only derived types have a path, and so a declaration of their own.
        if T::output_path().is_none() {
            return;
        }
        let (name, declaration) = (T::ident(&self.config), T::decl(&self.config));
        match self.by_name.insert(name, declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

pub(crate) fn declarations() -> String {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, by_name: BTreeMap::new() };
    macro_rules! declare {
        ($($name:ty),*) => { $(all.visit::<$name>();)* };
    }
    declare!(Reply, app::Request, GameStep, ShownGame<'static>);
    declare!(app::Document, app::Revised, app::SheetColumns, app::SteppedGame);
    {
        use brownopoly::*;
        declare!(
            Odds,
            Estimate,
            Reach,
            Solved,
            Cash,
            Value,
            Diagnosis,
            OutputCheck,
            Summary,
            Preset
        );
        declare!(Standings, Comparison, Advice, Assessment, Balanced, BoardLayout, Kit);
        declare!(Course, CostlyDecision);
    }
    all.by_name.values().map(|declaration| format!("export {declaration}\n")).collect()
}
