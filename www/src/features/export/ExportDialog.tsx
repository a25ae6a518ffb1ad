import { useEffect, useState } from "react";
import type { Explanation } from "../../../pkg/engine.js";
import { usePlayground, useSelector } from "../../state/context.ts";
import { countErrors } from "../../state/store.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { Clip } from "./Clip.tsx";
import { Picture } from "./Picture.tsx";
import { drawDecomposition, drawNetwork, drawSolution, drawWorld } from "./subjects.ts";
import "./export.css";

const PICTURES = { Network: drawNetwork, Decomposition: drawDecomposition, World: drawWorld };

interface Props {
  solved: Explanation | undefined;
  onClose(): void;
}

export function ExportDialog({ solved, onClose }: Props) {
  const playground = usePlayground();
  const isHddl = useSelector((state) => state.isHddl);

  // The run holds still, so that what is saved is what was seen.
  useEffect(() => {
    const { store, actions } = playground;
    actions.preloadEngine();
    if (!store.getState().playing) return;
    actions.setPlaying(false);
    return () => actions.setPlaying(true);
  }, [playground]);

  return (
    <Dialog title="Export" className="export" onClose={onClose}>
      {isHddl ? (
        <Picture name="Decomposition" draw={() => drawSolution(playground, solved)} of={solved} />
      ) : (
        <RunPictures />
      )}
    </Dialog>
  );
}

function RunPictures() {
  const playground = usePlayground();
  const view = useSelector((state) => state.view);
  const hasErrors = useSelector((state) => countErrors(state.analysis) > 0);
  const isPlaying = useSelector((state) => state.playing);
  const [current, setCurrent] = useState("Network");
  if (!view) return <p className="export-empty">There is nothing to draw until the text runs.</p>;

  // A shortcut can set the run going again, and the engine could not draw as fast as it ticks.
  const moment = isPlaying || [view.revision, view.tick, view.selected].join();
  const pictures = Object.entries(PICTURES).map(([name, draw]) => ({
    name,
    content: name === current && <Picture name={name} draw={() => draw(playground)} of={moment} />,
  }));
  // It stays while another tab shows, so that a recording goes on.
  const clip = { name: "Clip", content: <Clip view={view} /> };
  return (
    <>
      {hasErrors && (
        <p className="export-note">
          <Icon name="warning" />
          The text has errors, so the pictures are of the last source that compiled.
        </p>
      )}
      <Tabs
        label="What to take"
        tabs={[...pictures, clip]}
        current={current}
        onChange={setCurrent}
      />
    </>
  );
}
