/** Keeps the timeline's state in step with the engine. */

import type { Playground } from "../../state/playground.ts";
import { reuse } from "../../state/reuse.ts";
import { plain, timeline } from "../../state/timeline.ts";

/** How long a question waits, in ms, so that it is neither asked each frame nor ahead of a plan. */
const DELAY = 100;

/** Runs `work` soon after the last call, one run at a time. */
function paced(work: () => Promise<void>): () => void {
  let state: "idle" | "waiting" | "working" | "outdated" = "idle";
  async function run() {
    state = "working";
    await work();
    const again = state !== "working";
    state = "idle";
    if (again) request();
  }
  function request() {
    if (state === "working") state = "outdated";
    if (state !== "idle") return;
    state = "waiting";
    setTimeout(run, DELAY);
  }
  return request;
}

export function followRun({ store, actions }: Playground): () => void {
  const askMarks = paced(async () => {
    const fresh = await actions.ask("timeline", timeline.getState().spacing);
    if (!fresh) return;
    timeline.setState(({ marks, flip }) => ({
      marks: reuse(marks, fresh.marks),
      flip: reuse(flip, fresh.flip),
      olderSource: fresh.olderSource,
    }));
  });

  const askStatuses = paced(async () => {
    const { stops } = timeline.getState();
    if (stops.length === 0) return;
    const statuses = await actions.ask("checkBreakpoints", stops.map(plain));
    if (!statuses || stops !== timeline.getState().stops) return;
    const checked = stops.map((stop, index) => ({ ...stop, status: statuses[index] }));
    timeline.setState({ stops: reuse(stops, checked) });
  });

  const leaveRun = store.subscribe((state, previous) => {
    const [view, before] = [state.view, previous.view];
    if (state.opening !== previous.opening) timeline.setState({ stops: [], panel: undefined });
    if (view !== before) askMarks();
    if (state.analysis !== previous.analysis || view?.selected !== before?.selected) askStatuses();
    const { hit } = timeline.getState();
    const movedOn =
      state.playing || view?.tick !== hit?.tick || view?.revision !== before?.revision;
    if (hit && movedOn) timeline.setState({ hit: undefined });
  });
  const leaveTimeline = timeline.subscribe((state, previous) => {
    if (state.spacing !== previous.spacing) askMarks();
    if (state.stops !== previous.stops) askStatuses();
  });
  askMarks();
  return () => {
    leaveRun();
    leaveTimeline();
  };
}
