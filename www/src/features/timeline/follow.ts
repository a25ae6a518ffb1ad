/** Keeps the timeline's state in step with the engine. */

import type { Playground } from "../../state/playground.ts";
import { reuse } from "../../state/reuse.ts";
import { timeline } from "../../state/timeline.ts";
import { paced } from "./paced.ts";
import { followStops } from "./stops.ts";

export function followRun(playground: Playground): () => void {
  const { store, actions } = playground;
  followStops(playground);
  const askMarks = paced(async () => {
    const fresh = await actions.ask("timeline", timeline.getState().spacing);
    if (!fresh) return;
    timeline.setState(({ marks, flip }) => ({
      marks: reuse(marks, fresh.marks),
      flip: reuse(flip, fresh.flip),
      olderSource: fresh.olderSource,
    }));
  });

  const leaveRun = store.subscribe((state, previous) => {
    const [view, before] = [state.view, previous.view];
    if (state.opening !== previous.opening) timeline.setState({ panel: undefined });
    if (view !== before) askMarks();
    const { hit } = timeline.getState();
    const movedOn =
      state.playing || view?.tick !== hit?.tick || view?.revision !== before?.revision;
    if (hit && movedOn) timeline.setState({ hit: undefined });
  });
  const leaveTimeline = timeline.subscribe((state, previous) => {
    if (state.spacing !== previous.spacing) askMarks();
  });
  askMarks();
  return () => {
    leaveRun();
    leaveTimeline();
  };
}
