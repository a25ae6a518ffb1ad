//! A crowd that decides on several threads.

use skulk_htn::{Budget, Status};

use crate::crowd;

const SOURCE: &str = "
    sense fact alarm = false  fact laps = 0
    operator walk(pace: number)
    action stroll(pace: number) { do walk(pace)  set laps += 1 }
    action sit { do wait(0.1, 0.3) }
    selector live {
      stroll(9) when alarm
      random sequence { stroll(1)  sit  stroll(2) }
    }
    agent npc = htn live";

#[test]
fn any_number_of_threads_gives_the_same_calls_events_and_save() {
    let play = |threads: usize, budget: Budget| {
        let (mut brains, mut game) = crowd(SOURCE, 3_000);
        brains.set_threads(threads);
        brains.record_events(true);
        let mut steps = 0;
        for tick in 0..24 {
            game.endings = Vec::from_iter((tick % 7 == 6).then_some(("walk", Status::Success)));
            (0..3_000).for_each(|id| brains.set(id, "alarm", (tick / 4 + id) % 3 == 0).unwrap());
            steps += brains.tick(budget, &mut game).search_steps;
        }
        (game.log, brains.take_events(), steps, brains.save().unwrap())
    };
    // Under any budget, the agents take their turns one by one.
    let in_turn = play(1, Budget::steps(u64::MAX - 1));
    assert!(in_turn.0.len() > 10_000, "only {} calls", in_turn.0.len());
    for threads in [1, 2, 5] {
        assert!(play(threads, Budget::UNLIMITED) == in_turn, "{threads} threads");
    }
}
