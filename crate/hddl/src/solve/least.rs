//! The least that each task can add up to, by Knuth's extension of Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The least of what can never be finished.
pub(super) const NEVER: i64 = i64::MAX;

/// One way to do a task: the task, what the way adds by itself, and its subtasks.
pub(super) type Way<I> = (u32, i64, I);

/// For each task, and for each way. No sum exceeds `most`.
pub(super) fn least<I: Iterator<Item = u32>>(
    tasks: usize,
    ways: impl Iterator<Item = Option<Way<I>>>,
    most: i64,
) -> (Vec<i64>, Vec<i64>) {
    let (mut callers, mut ready) = (vec![Vec::new(); tasks], BinaryHeap::new());
    // The task, the sum so far, and the subtasks that are not in it yet.
    let mut sums: Vec<(u32, i64, usize)> = Vec::new();
    for (id, way) in (0u32..).zip(ways) {
        sums.push(way.map_or((0, NEVER, 0), |(task, own, subtasks)| {
            let waiting = subtasks.map(|it| callers[it as usize].push(id)).count();
            ready.extend((waiting == 0).then_some(Reverse((own, task))));
            (task, own, waiting)
        }));
    }
    let mut least = vec![NEVER; tasks];
    while let Some(Reverse((found, task))) = ready.pop() {
        if least[task as usize] == NEVER {
            least[task as usize] = found;
            for id in &callers[task as usize] {
                let (owner, sum, waiting) = &mut sums[*id as usize];
                (*sum, *waiting) = ((*sum + found).min(most), *waiting - 1);
                ready.extend((*waiting == 0).then_some(Reverse((*sum, *owner))));
            }
        }
    }
    (least, sums.into_iter().map(|it| if it.2 == 0 { it.1 } else { NEVER }).collect())
}
