import { memo, useEffect, useRef } from "react";
import type { PlanView } from "../../engine/protocol.ts";
import { usePlayground, useSelector } from "../../state/context.ts";
import { sentence } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import "./plan.css";

const REMARKS: Record<Exclude<PlanView["status"], "found">, [string, string]> = {
  no_plan: [
    "No plan",
    "Every way through the network meets a condition that is false now. The agent tries again when something changes.",
  ],
  unfinished: ["Search unfinished", "There may or may not be a plan."],
  idle: ["Nothing to do", "The plan is empty, or this agent’s run is over."],
  played: ["You are playing it", "Its brain rests until you give it back."],
};

/** Where another kind of brain needs other words. */
const OWN_REMARKS: Record<string, Partial<typeof REMARKS>> = {
  tree: {
    no_plan: ["No branch can run", "The root fails. It is tried again when something changes."],
    idle: ["Nothing to do", "No action is running."],
  },
  fsm: {
    idle: ["Nothing to do", "No action is running. The machine waits for a transition."],
  },
  goap: {
    no_plan: [
      "No plan",
      "No goal is both relevant and reachable. The agent tries again when something changes.",
    ],
    idle: ["Nothing to do", "Every goal is met."],
  },
  lookahead: {
    idle: ["Nothing to do", "No sequence within the depth raises the score."],
  },
};

export function Plan() {
  const plan = useSelector((state) => state.earlyPlan ?? state.view?.plan);
  const scroller = useRef<HTMLDivElement>(null);
  const { steps = [], current = 0, skipped = 0, total = 0 } = plan ?? {};
  const unlisted = total - skipped - steps.length;
  const remark =
    plan &&
    plan.status !== "found" &&
    (OWN_REMARKS[plan.brainKind]?.[plan.status] ?? REMARKS[plan.status]);
  const isAtOnce = plan?.brainKind === "tree" || plan?.brainKind === "fsm";

  useEffect(() => {
    if (plan && scroller.current) keepRunningStepInView(scroller.current);
  }, [plan]);

  return (
    <>
      <div role="status">
        {remark && (
          <p className="remark plan-remark" data-status={plan.status}>
            <strong>{remark[0]}</strong> {remark[1]}
          </p>
        )}
      </div>
      <Scroller ref={scroller}>
        <div role="status">
          {plan?.failing && (
            <p className="remark plan-remark" data-status="no_plan">
              <strong>Keeps failing</strong> <Prose text={`${plan.failing}.`} />
            </p>
          )}
          {plan?.skippedBranches.map((why) => (
            <p key={why} className="remark plan-remark" data-status="unfinished">
              <strong>Skipped</strong> <Prose text={sentence(why)} />
            </p>
          ))}
        </div>
        {plan?.states.length ? (
          <p className="plan-states">
            In state <code>{plan.states.join(" › ")}</code>
          </p>
        ) : null}
        <ol
          className="plan"
          aria-label="Plan"
          data-at-once={isAtOnce || undefined}
          start={skipped + 1}
        >
          {steps.map((step, index) => {
            const state =
              isAtOnce || index === plan?.current ? "running" : index < current ? "done" : "ahead";
            return <Step key={index} step={step} number={skipped + index + 1} state={state} />;
          })}
        </ol>
        {unlisted > 0 && <p className="remark">And {unlisted.toLocaleString("en")} more steps.</p>}
        {plan?.paused && (
          <p className="plan-rest">
            <Icon name="clock" /> Paused here: the rest is planned once these steps are done.
          </p>
        )}
      </Scroller>
    </>
  );
}

interface StepProps {
  step: PlanView["steps"][number];
  number: number;
  state: "done" | "running" | "ahead";
}

const Step = memo(function Step({ step: { text, path, from, to }, number, state }: StepProps) {
  const { store, actions } = usePlayground();
  const isInSource = from !== undefined && to !== undefined;
  const content = (
    <>
      <span className="step-number" data-number={number} aria-hidden="true">
        {state === "done" && <Icon name="check" />}
      </span>
      <code>{text}</code> <span className="step-path">{path.join(" › ")}</span>
    </>
  );

  return (
    <li data-state={state} aria-current={state === "running" ? "step" : undefined}>
      {isInSource ? (
        <button
          type="button"
          className="step"
          title="Show in the source"
          onClick={() => actions.reveal({ source: store.getState().runningSource ?? "", from, to })}
        >
          {content}
        </button>
      ) : (
        <div className="step">{content}</div>
      )}
    </li>
  );
});

/** Unlike `scrollIntoView`, this never moves the page around the list. */
function keepRunningStepInView(scroller: HTMLElement) {
  const step = scroller.querySelector<HTMLElement>("[aria-current]");
  if (!step) return;
  const top = step.offsetTop - scroller.scrollTop;
  if (top < 0 || top + 2 * step.offsetHeight > scroller.clientHeight) {
    scroller.scrollTop = step.offsetTop - step.offsetHeight;
  }
}
