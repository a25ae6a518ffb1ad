//! Calls of tasks, and their answers.

use super::{ANSWER, Attempt, Job, LAST_CALL, Note, ROOT, Search, joined};
use crate::solve::NONE;
use crate::solve::novelty::Freshness;
use crate::solve::rules::{Known, Rules, Values};
use crate::solve::sorts::is_open;
use crate::solve::tables::{Table, Target};

impl Search {
    /// Starts an item's next subtask, or reports that it has none left.
    pub(super) fn carry_on(&mut self, id: u32, rules: &Rules, known: &mut Known) {
        let item = self.tables.item(id);
        let subtasks = rules.rule(item.rule).subtasks.len();
        if item.position as usize == subtasks {
            return self.finish(id, rules, known);
        }
        let (call, args) = self.tables.call(rules, &item);
        let mut attempt = Attempt { caller: id, target: item.target, cost: item.cost };
        let task = rules.task(call.task);
        if task.is_action {
            return self.try_rule(attempt, 0, 1, rules, known);
        }
        let is_repeated = |(at, term)| is_open(args[at]) && call.args[..at].contains(term);
        let is_last = item.position as usize + 1 == subtasks
            && !call.args.iter().enumerate().any(is_repeated);
        let answer = is_last.then(|| self.tables.answer(rules, &item));
        if let Some(answer) = answer.filter(|answer| !answer.iter().copied().any(is_open)) {
            attempt.target.args = self.tables.args.intern(&answer).0;
            let key = joined(
                &[item.state, LAST_CALL, item.target.table, attempt.target.args, call.task],
                &args,
            );
            if !self.tables.seen.intern(&key).1 {
                return self.note(Note::Repeated { caller: id, has_answers: false });
            }
            if task.is_recursive && self.strategy.staleness > 0 {
                attempt.cost += match self.novelty.of(&key[2..], item.state, &mut self.states) {
                    Freshness::NewCall => 0,
                    Freshness::NewFact => self.strategy.revisit,
                    Freshness::Stale => self.strategy.staleness,
                };
            }
        } else {
            let needs = if item.needs == NONE { NONE } else { self.needs.at(item.needs + 1) };
            let (table, is_new) =
                self.tables.calls.intern(&joined(&[call.task, item.state, needs], &args));
            if is_new {
                self.tables.tables.push(Table {
                    needs,
                    cost: item.cost,
                    callers: NONE,
                    answers: NONE,
                });
            }
            let Table { callers, mut answers, .. } = self.tables.tables[table as usize];
            self.tables.tables[table as usize].callers = self.tables.link(id, callers);
            if !is_new {
                self.note(Note::Repeated { caller: id, has_answers: answers != NONE });
                while let Some((answer, earlier)) = self.tables.follow(answers) {
                    self.deliver(id, answer);
                    answers = earlier;
                }
                return;
            }
            attempt.target = Target { table, args: NONE };
            attempt.cost -= if task.is_recursive { self.strategy.entry } else { 0 };
        }
        let left = self.rules_of(call.task, rules).len() as u32;
        let index = if self.strategy.shuffles { self.random.below(left) } else { 0 };
        self.push(attempt.cost, item.state, Job::Try { attempt, index, left });
    }

    fn finish(&mut self, id: u32, rules: &Rules, known: &Known) {
        let item = self.tables.item(id);
        let table = item.target.table;
        if !self
            .tables
            .seen
            .intern(&joined(&[item.state, ANSWER, table], &self.tables.answer(rules, &item)))
            .1
        {
            return;
        }
        if table == ROOT.table && self.is_local {
            self.found = Some(id);
            return;
        }
        if table == ROOT.table {
            self.furthest = rules.rule(rules.root).subtasks.len() as u32;
            let goal = self.view(rules.goal, item.state, rules, known);
            match goal.objection(&goal.rule.tests[..goal.rule.written], None, &mut Values::new()) {
                Some(_) => self.note(Note::Missed(id)),
                None => self.found = Some(id),
            }
            return;
        }
        let Table { mut callers, answers, .. } = self.tables.tables[table as usize];
        self.tables.tables[table as usize].answers = self.tables.link(id, answers);
        while let Some((caller, earlier)) = self.tables.follow(callers) {
            self.deliver(caller, id);
            callers = earlier;
        }
    }

    pub(super) fn cost_after(&self, caller: u32, answer: u32) -> i64 {
        let answer = self.tables.item(answer);
        let inside = answer.cost - self.tables.tables[answer.target.table as usize].cost;
        self.tables.item(caller).cost.saturating_add(inside).clamp(-1 << 60, 1 << 60)
    }

    fn deliver(&mut self, caller: u32, answer: u32) {
        self.meter.spend(2);
        let state = self.tables.item(answer).state;
        self.push(self.cost_after(caller, answer), state, Job::Resume { caller, answer });
    }
}
