//! Deciding on several cores. A decision changes nothing but its own brain, so the order of the threads
//! cannot matter.

use std::iter::Take;
use std::num::NonZeroUsize;
use std::sync::{LazyLock, Mutex};
use std::{thread, vec};

use crate::{Event, Workspace};

/// As much as a main thread has, so that what runs there runs here.
const STACK_BYTES: usize = 8 << 20;

/// The threads that help the caller's. They live for one piece of work, and so never wait or spin.
#[derive(Debug, Default)]
pub struct Crew {
    helpers: usize,
    workspaces: Vec<Workspace>,
}

/// What a thread has decided for some agents, for the caller to count in the agents' order.
pub struct Decisions<D> {
    /// Each with the end of its events.
    list: Vec<(D, usize)>,
    pub events: Vec<Event>,
}

impl<D> Default for Decisions<D> {
    fn default() -> Self {
        Self { list: Vec::new(), events: Vec::new() }
    }
}

impl<D> Decisions<D> {
    /// The events since the last decision are this one's.
    pub fn push(&mut self, decision: D) {
        self.list.push((decision, self.events.len()));
    }

    pub fn for_each(self, mut each: impl FnMut(D, &mut Take<&mut vec::IntoIter<Event>>)) {
        let (mut events, mut start) = (self.events.into_iter(), 0);
        for (decision, end) in self.list {
            let mut own = events.by_ref().take(end - std::mem::replace(&mut start, end));
            each(decision, &mut own);
            own.for_each(drop);
        }
    }
}

impl Crew {
    /// With so many threads in all. By default there is one for each core.
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        // Finding it out reads files.
        static CORES: LazyLock<Option<NonZeroUsize>> =
            LazyLock::new(|| thread::available_parallelism().ok());
        let threads = threads.or_else(|| *CORES);
        Self { helpers: threads.map_or(0, |threads| threads.get() - 1), workspaces: Vec::new() }
    }

    pub fn has_helpers(&self) -> bool {
        self.helpers > 0
    }

    /// Does each job, and gives the results in the jobs' order. It uses at most so many `threads`.
    pub fn share<J: Send, R: Send>(
        &mut self,
        (jobs, threads): (impl Iterator<Item = J> + Send, usize),
        own: &mut Workspace,
        work: impl Fn(J, &mut Workspace) -> R + Sync,
    ) -> Vec<R> {
        let helpers = self.helpers.min(threads.saturating_sub(1));
        self.workspaces.resize_with(self.workspaces.len().max(helpers), Workspace::default);
        let (jobs, limit) = (Mutex::new(jobs.enumerate()), own.limit);
        let toil = |workspace: &mut Workspace| {
            workspace.limit = limit;
            let next = std::iter::from_fn(|| jobs.lock().ok()?.next());
            next.map(|(index, job)| (index, work(job, workspace))).collect::<Vec<_>>()
        };
        let mut results = thread::scope(|scope| {
            // If the system gives no thread, the others do its share.
            let start = |it| {
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || toil(it)).ok()
            };
            let threads: Vec<_> = self.workspaces[..helpers].iter_mut().filter_map(start).collect();
            let mut results = toil(own);
            for thread in threads {
                results
                    .extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            results
        });
        results.sort_unstable_by_key(|result| result.0);
        results.into_iter().map(|result| result.1).collect()
    }
}
