import { useId, useState } from "react";
import { usePlayground, useSelector } from "../../state/context.ts";
import { openExample } from "../../state/drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { Pane } from "../../ui/Pane.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import { useTheme } from "../theme/theme.ts";
import { Seed } from "../transport/Seed.tsx";
import { Transport } from "../transport/Transport.tsx";
import { WorldCanvas } from "../world/WorldCanvas.tsx";
import { Curtain } from "./Curtain.tsx";
import { Outcome } from "./Outcome.tsx";
import "./stage.css";

/** The world, with all that is laid over and around it. */
export function StagePane() {
  const { scenes, actions } = usePlayground();
  const theme = useTheme();
  const summary = useSelector((state) => openExample(state)?.summary);
  const [showsText, setShowsText] = useState(false);
  const textId = useId();

  const tools = (
    <>
      <Seed />
      <Button
        icon="text"
        label="Text view"
        aria-pressed={showsText}
        onClick={() => setShowsText(!showsText)}
      />
    </>
  );

  return (
    <Pane title="World" note={<span title={summary}>{summary}</span>} tools={tools}>
      <div className="stage">
        <div className="stage-canvas">
          <WorldCanvas scenes={scenes} theme={theme} onPick={actions.pick} describedBy={textId} />
          <Outcome />
        </div>
        <Scroller className="text-view" id={textId} hidden={!showsText}>
          <Description />
        </Scroller>
        <Curtain />
      </div>
      <Transport />
    </Pane>
  );
}

function Description() {
  const lines = useSelector((state) => state.view?.description);
  return lines?.map((line, index) => <p key={index}>{line}</p>);
}
