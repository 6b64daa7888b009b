//! How the choice of dice changes Project Euler 84, solved and then checked by simulation.

use brownopoly::{Loader, OddsQuery, Simulation};

fn main() -> brownopoly::Result<()> {
    for dice in ["2d4", "2d6", "2d8", "3d6"] {
        let rules = Loader::preset("euler84").set(&format!("dice={dice}")).load()?;
        let jail = rules.find_square("JAIL")?;
        let odds = OddsQuery::new(&rules).solve()?;
        let seen = &Simulation::new(&rules).rolls(10_000_000).seed(1).run()?.squares[jail];
        println!(
            "{dice}: modal {}, jail {:.5}, simulated {:.5} to {:.5}",
            odds.modal, odds.squares[jail].probability, seen.low, seen.high
        );
    }
    Ok(())
}
