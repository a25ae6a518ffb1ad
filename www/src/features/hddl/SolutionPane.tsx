import type { HddlMeasure, HddlProgress } from "../../../pkg/engine.js";
import { usePlayground } from "../../state/context.ts";
import { split } from "../../state/hddl.ts";
import { Button } from "../../ui/Button.tsx";
import { download } from "../../ui/files.ts";
import { counted } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Pane } from "../../ui/Pane.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import { show } from "./editors.ts";
import { type Solving, solverOf, useSolving } from "./solving.ts";

export function SolutionPane() {
  const playground = usePlayground();
  const answer = useSolving((solving) => solving.answer);
  const status = useSolving((solving) => solving.status);
  const isCurrent = status === "done" || status === "improving";
  const { steps = [], plan, source = "" } = answer ?? {};
  const total = plan?.actions ?? 0;
  const save = async () => download("plan.txt", (await solverOf(playground).planText()) ?? "");
  const canSave = isCurrent && answer?.result === "found";

  return (
    <Pane
      title="Plan"
      tools={
        <Button
          label="Save the plan"
          title="In the format of the planning competitions"
          disabled={!canSave}
          onClick={save}
        />
      }
    >
      <SearchStatus />
      <Scroller className={isCurrent ? undefined : "hddl-stale"}>
        <ol className="plan" aria-label="Plan">
          {steps.map(({ text, task, from, to }, index) => (
            <li key={index}>
              <button
                type="button"
                className="step"
                title={task ? `For ${task}. Show its action` : "Show its action"}
                onClick={() => show(playground, "domain", split(source).domain, { from, to })}
              >
                <span className="step-number" data-number={index + 1} aria-hidden="true" />
                <span className="hddl-step">
                  <code>{text}</code> {task && <small>for {task}</small>}
                </span>
              </button>
            </li>
          ))}
        </ol>
        {total > steps.length && (
          <p className="remark">
            And {counted(total - steps.length, "more action")}, in the saved plan.
          </p>
        )}
      </Scroller>
    </Pane>
  );
}

/** The search's status, and the button that stops it or starts it again. */
export function SearchStatus() {
  const solver = solverOf(usePlayground());
  const solving = useSolving((all) => all);
  const { status, progress, seconds, answer } = solving;
  const isBusy = status === "reading" || status === "solving";
  // One button takes every part, so that it keeps the focus.
  const [label, onClick] = actionOf(solving, solver) ?? [];
  const result = status === "done" ? answer?.result : status;
  const icon =
    result === "found"
      ? "check"
      : isBusy || status === "improving"
        ? "clock"
        : result === "no_plan" || result === "faulty"
          ? "error"
          : "warning";
  return (
    <div className="hddl-status" data-result={result}>
      <Icon name={icon} />
      <p>
        <span role="status" aria-label="Search">
          <Prose text={words(solving)} />
        </span>{" "}
        {progress && <small>{figures(progress, seconds)}</small>}
      </p>
      {label && <Button label={label} className="hddl-action" onClick={onClick} />}
    </div>
  );
}

function actionOf(
  { status, answer }: Solving,
  solver: ReturnType<typeof solverOf>,
): [string, () => void] | undefined {
  if (status === "reading" || status === "solving") return ["Cancel", () => solver.cancel()];
  if (status === "improving") return ["Stop", () => solver.settle()];
  if (status === "waiting") return ["Search on", () => solver.goOn()];
  if (status === "cancelled" || status === "failed") return ["Solve", () => solver.solve()];
  if (status !== "done" || !answer?.plan || answer.plan.isBest || answer.reason) return undefined;
  return [`Find the ${wordsFor(answer.plan).best}`, () => solver.improve()];
}

function wordsFor({ hasMetric }: HddlMeasure): { better: string; best: string } {
  return hasMetric
    ? { better: "cheaper", best: "cheapest" }
    : { better: "shorter", best: "shortest" };
}

function words({ status, answer, trouble }: Solving): string {
  if ((status === "done" || status === "improving") && answer?.plan) {
    const { plan, reason } = answer;
    const { better, best } = wordsFor(plan);
    const cost = plan.cost === undefined ? "" : `, costing ${plan.cost}`;
    const size = `A plan of ${counted(plan.actions, "action")}${cost}.`;
    if (plan.isBest) return `${size} Proved the ${best}.`;
    if (status === "improving") return `${size} Looking for a ${better} one…`;
    return `${size} Not proved the ${best}${reason ? `: ${reason}` : ""}.`;
  }
  if (status === "done" && answer?.result === "no_plan")
    return "No plan: every way has been tried.";
  return {
    reading: "Reading…",
    solving: "Searching…",
    improving: "Searching…",
    faulty: "There are errors to fix first.",
    waiting: "No answer yet. A plan may or may not exist.",
    cancelled: "Cancelled. A plan may or may not exist.",
    failed: `The solver failed: ${trouble}. Your work is safe.`,
    done: `Unfinished: ${answer?.reason}. A plan may or may not exist.`,
  }[status];
}

function figures(
  { result, plan, work, tasks, tasksDone, memory }: HddlProgress,
  seconds: number,
): string {
  const spent = `${counted(work, "search step")} in ${seconds.toFixed(seconds < 1 ? 2 : 1)} s`;
  if (result || plan) return spent;
  const furthest = tasks > 1 ? `, at best ${tasksDone} of ${counted(tasks, "task")}` : "";
  return `${spent}, ${Math.round(memory / 1e6)} MB${furthest}`;
}
