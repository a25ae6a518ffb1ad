import { useEffect, useState } from "react";
import { reasonOf } from "../../engine/reason.ts";
import { usePlayground } from "../../state/context.ts";
import type { Painter } from "../paint/painter.ts";

type Parts = typeof import("../paint/Painting.tsx");

/** Opens and closes the painter. The run waits while it is open, and playing closes it. */
export function usePainting() {
  const playground = usePlayground();
  const { store, actions } = playground;
  const [painting, setPainting] = useState<Parts & { painter: Painter; wasPlaying: boolean }>();

  useEffect(() => {
    if (!painting) return;
    const detach = painting.painter.attach();
    const stop = store.subscribe(({ playing, opening }, previous) => {
      if (playing || opening !== previous.opening) setPainting(undefined);
    });
    return () => {
      detach();
      stop();
    };
  }, [painting, store]);

  async function open() {
    actions.upgrade(); // alongside the painter's own code
    try {
      const parts = await import("../paint/Painting.tsx");
      const wasPlaying = store.getState().playing;
      if (wasPlaying) actions.togglePlaying();
      setPainting({ ...parts, painter: parts.makePainter(playground), wasPlaying });
    } catch (error) {
      const text = `The painter could not be loaded (${reasonOf(error)}). The level's text can still be edited.`;
      store.setState({ notice: { text, action: { label: "Try again", run: open } } });
    }
  }

  function close() {
    setPainting(undefined);
    if (painting?.wasPlaying) actions.togglePlaying();
  }

  return { painting, open, close };
}
