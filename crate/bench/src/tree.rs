//! One guard's reactive tree, in Skulk and in `bonsai-bt`.

use bonsai_bt::{BT, Behavior, Event as Update, Status, UpdateArgs};
use skulk_brains::Event;
use skulk_model::Random;

use skulk_bench::agent::Agent;

const TICKS: u32 = 500_000;

fn source(step_ticks: u32) -> String {
    format!(
        "sense fact hurt = false  sense fact sees_spy = false  sense fact near = false
        sense fact noise = false  fact ammo = 3

        selector guard {{
          flee while hurt
          selector fight while sees_spy {{
            selector while near {{ shoot while ammo > 0  reload }}
            chase
          }}
          investigate while noise
          patrol
        }}

        action flee {{ {wait} }}  action shoot {{ {wait} set ammo -= 1 }}
        action reload {{ {wait} set ammo = 3 }}  action chase {{ {wait} }}
        action investigate {{ {wait} }}  action patrol {{ {wait} }}
        agent npc = tree guard",
        wait = format_args!("do wait({step_ticks} / 30)")
    )
}

#[derive(Clone, Copy, Debug)]
enum Leaf {
    Sense(u32),
    HasAmmo,
    /// By its place among the actions of the source.
    Do(usize),
}

#[derive(Default)]
struct Blackboard {
    senses: u32,
    ammo: u32,
    /// An action, and the ticks that it has had.
    running: Option<(usize, u32)>,
    done: [u32; 6],
}

/// Selectors and sequences with no memory are what makes a `bonsai-bt` tree react.
fn behaviour() -> Behavior<Leaf> {
    let first = |children| Behavior::Select(children).memory(false);
    let given = |test, then| Behavior::Sequence(vec![Behavior::Action(test), then]).memory(false);
    let [flee, shoot, reload, chase, investigate, patrol] =
        [0, 1, 2, 3, 4, 5].map(|action| Behavior::Action(Leaf::Do(action)));
    let attack = given(Leaf::Sense(2), first(vec![given(Leaf::HasAmmo, shoot), reload]));
    first(vec![
        given(Leaf::Sense(0), flee),
        given(Leaf::Sense(1), first(vec![attack, chase])),
        given(Leaf::Sense(3), investigate),
        patrol,
    ])
}

impl Blackboard {
    fn run(&mut self, leaf: Leaf, step_ticks: u32) -> Status {
        let action = match leaf {
            Leaf::Sense(bit) if self.senses >> bit & 1 == 1 => return Status::Success,
            Leaf::HasAmmo if self.ammo > 0 => return Status::Success,
            Leaf::Sense(_) | Leaf::HasAmmo => return Status::Failure,
            Leaf::Do(action) => action,
        };
        let had = self.running.filter(|running| running.0 == action).map_or(0, |running| running.1);
        self.running = Some((action, had + 1)).filter(|running| running.1 < step_ticks);
        if self.running.is_some() {
            return Status::Running;
        }
        self.done[action] += 1;
        self.ammo =
            [self.ammo, self.ammo.wrapping_sub(1), 3].get(action).copied().unwrap_or(self.ammo);
        Status::Success
    }
}

/// Ticks a second, ours and then the peer's. The senses are drawn anew every `calm_ticks`.
pub fn rates(step_ticks: u32, calm_ticks: u32) -> [f64; 2] {
    let mut random = Random::new(1, "senses");
    // The guard is hurt a quarter of the time.
    let mut draw = || random.below(16) & !random.below(2);
    let senses: Vec<u32> = (0..TICKS / calm_ticks).map(|_| draw()).collect();
    let script = || {
        (0..TICKS).map(|t| (t, (t % calm_ticks == 0).then(|| senses[(t / calm_ticks) as usize])))
    };

    let mut ours = || {
        let (mut agent, mut done) = (Agent::new(&source(step_ticks)), [0; 6]);
        for (tick, news) in script() {
            news.into_iter().for_each(|bits| agent.set_flags(4, bits));
            agent.tick(tick);
            for event in agent.events.drain(..) {
                if let Event::Success(act) = event {
                    done[act.action.0 as usize] += 1;
                }
            }
        }
        done
    };
    let mut theirs = || {
        let mut tree = BT::new(behaviour(), Blackboard { ammo: 3, ..Blackboard::default() });
        let update: Update = UpdateArgs { dt: 1.0 / 30.0 }.into();
        for (_, news) in script() {
            news.into_iter().for_each(|bits| tree.blackboard_mut().senses = bits);
            tree.tick(&update, &mut |args, board| (board.run(*args.action, step_ticks), args.dt));
            if tree.is_finished() {
                tree.reset_bt();
            }
        }
        tree.blackboard().done
    };
    assert_eq!(ours(), theirs(), "the two guards did not do the same");
    crate::rates(TICKS, [&mut ours, &mut theirs])
}
