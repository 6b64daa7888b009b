//! Requests that several instances of the engine share.

use brownopoly::SplitWork;
use brownopoly_app::{Attachments, FileSystem, Host, MemoryFiles};
use serde_json::json;

use super::{ask, ask_host, source};

/// One of the hosts that share a request.
struct Instance {
    files: MemoryFiles,
    split: SplitWork,
}

impl Host for Instance {
    fn files(&self) -> &dyn FileSystem {
        &self.files
    }

    fn split_work(&self) -> Option<&SplitWork> {
        Some(&self.split)
    }
}

#[test]
fn work_that_is_split_gives_the_answer_of_one_instance() {
    let named = |name: &str| json!({ "origin": { "named": name } });
    let tournament = json!({ "rules": named("classic"), "games": 70, "seed": 1, "threads": 1 });
    let position =
        json!({ "text": { "name": "p", "text": "[[players]]\nin_jail = true\n[[players]]" } });
    let traders = json!([{ "named": "trader" }]);
    let requests = [
        json!({ "play": { "tournament": tournament } }),
        json!({ "compare": { "tournament": tournament, "against": named("classic-short") } }),
        json!({ "advise": { "rules": named("classic"), "position": position, "players": traders, "games": 400, "seed": 1, "threads": 1 } }),
        json!({ "balance": { "rules": named("classic-short"), "players": traders, "games": 20, "fair_seats": true, "seed": 1, "threads": 1 } }),
        json!({ "balance": { "rules": named("snakes-and-ladders"), "games": 20, "rounds": 19, "seed": 1, "threads": 1 } }),
    ];
    for request in requests {
        let mut instances = [0, 1, 2]
            .map(|part| Instance { files: MemoryFiles::default(), split: SplitWork::new(part, 3) });
        let run = |it: &Instance| it.split.run(|| ask_host(it, &request, &Attachments::default()));
        let mut batches = 0;
        let answer = loop {
            match instances.each_ref().map(run) {
                [Ok(answer), Ok(_), Ok(_)] => break answer,
                parts => {
                    let parts = parts.map(Result::unwrap_err);
                    instances.iter_mut().for_each(|it| it.split.add_batch(parts.to_vec()));
                    batches += 1;
                }
            }
        };
        assert!(batches > 0);
        assert_eq!(answer.unwrap(), ask(&request).unwrap());
    }
}

#[test]
fn split_work_that_is_stopped_answers_from_its_batches() {
    let race = source("dice = '1d6'\nplayers = 2\nend = 'overshoot'\nsize = 9\nsquares = [{}]");
    let play = |games: u64| json!({ "play": { "tournament": { "rules": race, "games": games, "seed": 1, "threads": 1 } } });
    let mut alone = Instance { files: MemoryFiles::default(), split: SplitWork::new(0, 1) };
    let run = |it: &Instance| it.split.run(|| ask_host(it, &play(20_000), &Attachments::default()));
    let part = run(&alone).unwrap_err();
    alone.split.add_batch(vec![part]);
    alone.split.stop();
    let stopped = run(&alone).unwrap().unwrap();
    let games = stopped["games"].as_u64().unwrap();
    assert!((320..400).contains(&games) && stopped["interrupted"] == true, "{games}");
    assert_eq!(stopped["seats"], ask(&play(games)).unwrap()["seats"]);
}
