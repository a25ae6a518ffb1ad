import { useEffect, useMemo, useRef } from "react";
import { usePlayground, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { Pane } from "../../ui/Pane.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { useIsLecture } from "../lecture/state.ts";
import { useResults } from "../tests/results.ts";
import { Stepper } from "../why/panes.tsx";
import { useDebugger } from "../why/state.ts";
import { VERDICTS } from "../why/statuses.ts";
import { wordingOf } from "../why/wording.ts";
import { whyReadOnly } from "./access.ts";
import { type CommandName, runCommand } from "./commands.ts";
import { hintOf } from "./hint.ts";
import { Sheet } from "./Sheet.tsx";
import { networkOf, type Picture, useNetwork } from "./state.ts";
import "../why/verdicts.css";
import "./network.css";

const ICONS = {
  earlier: { path: "M12.5 8h-9m3.5-3.5L3.5 8 7 11.5" },
  later: { path: "M3.5 8h9M9 4.5 12.5 8 9 11.5" },
  menu: { path: "m3 13 .6-2.9 7.2-7.2 2.3 2.3-7.2 7.2z" },
  undo: { path: "M5.5 3.5 2.75 6.25 5.5 9M3 6.25h6.5a3.4 3.4 0 0 1 0 6.8H7" },
  redo: { path: "m10.5 3.5 2.75 2.75L10.5 9M13 6.25H6.5a3.4 3.4 0 0 0 0 6.8H9" },
};

/**
 * The selected agent's brain as a picture, which follows the run and edits the text. `isReadOnly` is
 * for a pane that only explains.
 */
export function NetworkPane({ isReadOnly }: { isReadOnly?: boolean }) {
  const isLecture = useIsLecture();
  const playground = usePlayground();
  const store = networkOf(playground);
  const [area, frame] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  useEffect(
    () => store.attach(() => [area.current?.clientWidth ?? 0, area.current?.clientHeight ?? 0]),
    [store],
  );
  const picture = useNetwork((state) => state.picture);
  const message = useNetwork((state) => state.message);
  const isOutline = useNetwork((state) => !!state.isOutline);
  const hasSelection = useNetwork((state) => state.selected !== undefined);
  const network = picture?.network;
  const why = useDebugger((state) => state);
  const obstacle = useSelector((state) => whyReadOnly(state, network, why));
  const openCount = useSelector((state) => state.openCount);
  const isAsked = why.isOpen || (!!picture && !network);
  const { explanation } = why;
  const locked = useResults((state) => state.locked);
  const isLearner = network?.brainKind === "ppo";
  const isEditor = !isReadOnly && !!network && !isLearner;
  const canEdit = isEditor && !obstacle;
  const hint = useMemo(
    () => (canEdit && picture ? hintOf(network.source, picture.drawn) : undefined),
    [canEdit, picture],
  );

  const command = (name: CommandName, isReady = true) => ({
    disabled: !isReady,
    onClick: () => frame.current && runCommand(playground, frame.current, name),
  });
  const canMove = canEdit && hasSelection;
  const tools = (
    <div className="network-tools">
      {network?.brainKind === "fsm" && (picture?.isDiagram || isOutline) && (
        <Button
          label="Outline"
          title="Show each state’s steps, as a tree"
          aria-pressed={isOutline}
          onClick={() => store.setOutline(!isOutline)}
        />
      )}
      {isEditor && (
        <>
          <Button
            icon="insert"
            label="Add"
            aria-label="Add a node"
            worded
            title="Add a node (A)"
            {...command("add", canEdit)}
          />
          <Button
            icon={ICONS.menu}
            label="Edit"
            aria-label="Edit the node"
            worded
            title="Edit the selected node"
            aria-haspopup="dialog"
            {...command("menu", canEdit)}
          />
          <Button icon={ICONS.earlier} label="Move earlier" {...command("earlier", canMove)} />
          <Button icon={ICONS.later} label="Move later" {...command("later", canMove)} />
          <Button icon={ICONS.undo} label="Undo the last edit" {...command("undo")} />
          <Button icon={ICONS.redo} label="Redo the last edit" {...command("redo")} />
        </>
      )}
    </div>
  );
  const note = isAsked ? <Legend picture={picture} /> : canEdit && <Advice picture={picture} />;

  return (
    <Pane title="Network" isRegion note={note} tools={tools}>
      <p role="status" className="network-banner" data-tone={obstacle ? "obstacle" : "hint"}>
        <Prose text={obstacle ?? hint?.text ?? ""} />
      </p>
      <div
        ref={area}
        className="network-area"
        data-stale={obstacle && !network?.isStock ? "" : undefined}
      >
        {isLearner && (
          <p className="remark">This agent runs a neural network, which has no tasks to draw.</p>
        )}
        {picture && !isLearner && (
          <Sheet
            key={`${openCount} ${network?.agent} ${picture.isDiagram}`}
            {...{ picture, frame, isEditor, locked }}
            canDrag={canEdit}
            hinted={hint?.key}
            mostScale={isLecture ? 2.4 : 1.15}
          />
        )}
        <p role="status" className="network-message" data-kind={message?.kind}>
          {message && <Prose text={message.text} />}
        </p>
      </div>
      {explanation && isAsked && !isLecture && <Stepper explanation={explanation} />}
    </Pane>
  );
}

function Legend({ picture }: { picture?: Picture }) {
  return wordingOf(picture?.explanation?.method ?? "").legend.map((verdict) => (
    <span key={verdict} className="network-legend" data-verdict={verdict}>
      <span className="verdict">{VERDICTS[verdict].sign}</span> {VERDICTS[verdict].word}
    </span>
  ));
}

function Advice({ picture }: { picture?: Picture }) {
  if (picture?.isDiagram) return "drag from one state to another to add a transition";
  return picture?.network?.brainKind === "lookahead"
    ? "the actions that it may choose from"
    : "left goes first: drag a node to move it";
}
