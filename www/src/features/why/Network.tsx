import { type KeyboardEvent, useEffect, useId, useMemo, useRef, useState } from "react";
import { usePlayground } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { useMedia } from "../../ui/media.ts";
import { Pane } from "../../ui/Pane.tsx";
import { type Explanation, inquiryOf, type Node, useInquiry } from "./inquiry.ts";
import { type Box, edgeTo, layOut, lineage, NODE_HEIGHT, ROW } from "./layout.ts";
import { statusesAt } from "./replay.ts";
import { Stepper } from "./Stepper.tsx";
import { VERDICTS, type Verdict, verdictOf } from "./statuses.ts";
import { useViewport } from "./viewport.ts";

const MARGIN = 12;
const ZOOM_STEP = 1.25;
/** The picture opens no smaller than this, even if it is then wider than its pane. */
const LEAST_LEGIBLE = 0.8;
const ICONS = {
  out: { path: "M3.5 8h9" },
  fit: { path: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10" },
};

export function Network({ explanation }: { explanation: Explanation }) {
  const playground = usePlayground();
  const inquiry = inquiryOf(playground);
  const selected = useInquiry((state) => state.selected);
  const move = useInquiry((state) => state.move);
  const isBesideEditor = useMedia("(width >= 860px)");
  const [folds, setFolds] = useState(new Map<number, boolean>());
  const [hasFitted, setHasFitted] = useState(false);
  const frame = useRef<HTMLDivElement>(null);
  const { scale, zoom } = useViewport(frame);
  const id = useId();
  const { nodes, moves, findings } = explanation;

  const focus =
    move === undefined ? nodes.findIndex((node) => node.key === selected) : moves[move]?.node;
  const boxes = useMemo(() => {
    const aroundFocus = new Set(lineage(nodes, focus).slice(1));
    const toFindings = new Set(findings.flatMap(({ node }) => lineage(nodes, node).slice(1)));
    return layOut(nodes, ({ key, status }, index) => {
      const isOfInterest = move === undefined ? status === "chosen" : status !== "untried";
      const byDefault = !(isOfInterest || index === 0 || toFindings.has(index));
      return !aroundFocus.has(index) && (folds.get(key) ?? byDefault);
    });
  }, [nodes, findings, folds, focus, move]);
  const verdicts = useMemo(
    () => (move === undefined ? nodes.map(verdictOf) : statusesAt(explanation, move)),
    [explanation, nodes, move],
  );
  const current = boxes.find((box) => box.index === focus);
  const watched = current ?? boxes.findLast((box) => box.node.running);
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + 2 * MARGIN;
  const height = (boxes.at(-1)?.y ?? 0) + ROW + 2 * MARGIN;

  useEffect(() => {
    if (watched && frame.current) bringIntoView(frame.current, watched, scale);
  }, [watched?.node.key, hasFitted]);

  useEffect(() => {
    const room = frame.current?.clientWidth ?? width;
    zoom(Math.min(1, Math.max(LEAST_LEGIBLE, room / width)));
    setHasFitted(true);
  }, []);

  function select({ key }: Node) {
    inquiry.setState({ selected: key, move: undefined });
  }

  function showSource({ from }: Node) {
    const { source } = inquiry.getState();
    if (from !== undefined) playground.actions.reveal({ source, from, to: from });
  }

  function fold({ node }: Box, isFolded: boolean) {
    setFolds(new Map(folds).set(node.key, isFolded));
    select(node);
  }

  function fit() {
    const { clientWidth = width, clientHeight = height } = frame.current ?? {};
    zoom(Math.min(1, clientWidth / width, clientHeight / height) / scale);
  }

  function onKeyDown(event: KeyboardEvent) {
    const box = current ?? boxes[0];
    if (!box || event.ctrlKey || event.metaKey || event.altKey) return;
    const go = (to: Box | undefined) => to && select(to.node);
    const at = boxes.indexOf(box);
    const isOpen = box.hasChildren && !box.isFolded;
    const action = {
      ArrowDown: () => go(current ? boxes[at + 1] : box),
      ArrowUp: () => go(boxes[at - 1]),
      ArrowRight: () => (box.isFolded ? fold(box, false) : isOpen && go(boxes[at + 1])),
      ArrowLeft: () => (isOpen ? fold(box, true) : go(box.parent)),
      Home: () => go(boxes[0]),
      End: () => go(boxes.at(-1)),
      Enter: () => showSource(box.node),
      "+": () => zoom(ZOOM_STEP),
      "-": () => zoom(1 / ZOOM_STEP),
      "0": fit,
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  }

  const tools = (
    <>
      <Button icon={ICONS.out} label="Zoom the network out" onClick={() => zoom(1 / ZOOM_STEP)} />
      <Button icon="insert" label="Zoom the network in" onClick={() => zoom(ZOOM_STEP)} />
      <Button icon={ICONS.fit} label="Fit the network" onClick={fit} />
    </>
  );
  const isLit = (box: Box) => ["chosen", "running"].includes(verdicts[box.index] ?? "");

  return (
    <Pane title="Network" note={<Legend />} tools={tools}>
      <div
        ref={frame}
        className="network"
        role="tree"
        aria-label="Network"
        aria-activedescendant={current && `${id}-${current.index}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div className="network-extent" style={{ width: width * scale, height: height * scale }}>
          <div className="network-sheet" style={{ scale: String(scale), margin: MARGIN * scale }}>
            <svg width={1} height={1} aria-hidden="true">
              <path d={boxes.map(edgeTo).join("")} />
              <path className="lit" d={boxes.filter(isLit).map(edgeTo).join("")} />
            </svg>
            {boxes.map((box) => (
              <Item
                key={box.node.key}
                id={`${id}-${box.index}`}
                box={box}
                verdict={verdicts[box.index] ?? "untried"}
                isSelected={box === current}
                onFold={() => fold(box, !box.isFolded)}
                onPick={() => {
                  select(box.node);
                  // On a phone the editor would take the place of the answers.
                  if (isBesideEditor) showSource(box.node);
                }}
              />
            ))}
          </div>
        </div>
      </div>
      <Stepper explanation={explanation} />
    </Pane>
  );
}

interface ItemProps {
  id: string;
  box: Box;
  verdict: Verdict;
  isSelected: boolean;
  onPick(): void;
  onFold(): void;
}

function Item({ id, box, verdict, isSelected, onPick, onFold }: ItemProps) {
  const { label, kind, step, note } = box.node;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree takes the keys for all its items
    // biome-ignore lint/a11y/useFocusableInteractive: and holds the focus, by aria-activedescendant
    <div
      id={id}
      role="treeitem"
      className="network-node"
      data-verdict={verdict}
      data-kind={kind.split(" ").at(-1)}
      aria-label={`${label}, ${kind}, ${VERDICTS[verdict].word}`}
      aria-level={box.level}
      aria-selected={isSelected}
      aria-expanded={box.hasChildren ? !box.isFolded : undefined}
      title={`${label} (${kind})`}
      style={{ left: box.x, top: box.y, width: box.width, height: NODE_HEIGHT }}
      onClick={({ target }) =>
        target instanceof Element && target.closest(".network-fold") ? onFold() : onPick()
      }
    >
      <span className="verdict">{VERDICTS[verdict].sign}</span>
      <code>{label}</code>
      {step !== undefined && <span className="network-step">{step}</span>}
      {note && box.endsRow && verdict === "rejected" && (
        <small className="network-note">{note.replaceAll("`", "")}</small>
      )}
      {box.hasChildren && <span className="network-fold">{box.isFolded ? "+" : "−"}</span>}
    </div>
  );
}

function Legend() {
  return (["chosen", "rejected", "abandoned", "possible"] as const).map((verdict) => (
    <span key={verdict} className="network-legend" data-verdict={verdict}>
      <span className="verdict">{VERDICTS[verdict].sign}</span> {VERDICTS[verdict].word}
    </span>
  ));
}

/** Unlike `scrollIntoView`, this never moves the page around the picture. */
function bringIntoView(frame: HTMLElement, { x, y, width }: Box, scale: number) {
  const nearest = (now: number, start: number, length: number, room: number) =>
    Math.min(start * scale, Math.max(now, (start + length + 2 * MARGIN) * scale - room));
  frame.scrollTo(
    nearest(frame.scrollLeft, x, width, frame.clientWidth),
    nearest(frame.scrollTop, y, ROW, frame.clientHeight),
  );
}
