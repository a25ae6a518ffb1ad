/** The picture itself: a tree of nodes that can be selected, walked, folded, panned and zoomed. */

import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type RefObject,
  useLayoutEffect,
  useMemo,
  useRef,
} from "react";
import { usePlayground, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { NARROW, useMedia } from "../../ui/media.ts";
import { useDebugger } from "../why/state.ts";
import { isLocked } from "./access.ts";
import { showSource } from "./caret.ts";
import { type CommandName, commandFor, runCommand, startDrag } from "./commands.ts";
import { Edges } from "./Edges.tsx";
import type { Drawn } from "./folding.ts";
import { marksOf } from "./marks.ts";
import { Node } from "./Node.tsx";
import { networkOf, type Picture, useNetwork } from "./state.ts";
import { MARGIN, useViewport, ZOOM_STEP } from "./viewport.ts";

const ICONS = {
  out: { path: "M3.5 8h9" },
  fit: { path: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10" },
  unfold: { path: "m5 5.5 3-3 3 3m-6 5 3 3 3-3" },
  fold: { path: "m5 3 3 3 3-3M5 13l3-3 3 3" },
};
/** With more nodes than this, the browser skips those that are out of sight. */
const LARGE = 100;
const NOWHERE: number[] = [];

interface Props {
  picture: Picture;
  frame: RefObject<HTMLDivElement | null>;
  /** Whether this pane offers editing at all. A gesture may still be refused. */
  isEditor: boolean;
  canDrag: boolean;
  locked?: string[];
  hinted?: string;
  /** The largest scale that it takes by itself. */
  mostScale: number;
}

export function Sheet({ picture, frame, isEditor, canDrag, locked, hinted, mostScale }: Props) {
  const playground = usePlayground();
  const store = networkOf(playground);
  const { drawn, layout, network, isDiagram, stepped } = picture;
  const selected = useNetwork((state) => state.selected);
  const move = useDebugger((state) => state.move);
  const isBesideEditor = !useMedia(NARROW);
  const runningAt = useSelector(({ view, runningSource }) =>
    view && !picture.explanation && runningSource === network?.source
      ? view.plan.runningAt
      : NOWHERE,
  );
  const marks = useMemo(() => marksOf(picture, move, runningAt), [picture, move, runningAt]);
  const viewport = useViewport(frame, layout, mostScale);
  const { scale, zoom, fit } = viewport;
  const isDrawn = (index: number) => (layout.boxes[index]?.width ?? 0) > 0;
  const chosen = drawn.findIndex(({ key }) => key === selected);
  const current = isDrawn(chosen) ? chosen : drawn.findIndex((_, index) => isDrawn(index));

  /** Until a person takes over, the view follows the running step. */
  const isLed = useRef(false);
  const followed = chosen >= 0 || isLed.current ? chosen : marks.findLastIndex((it) => it.isLit);
  const watched = stepped === undefined ? followed : drawn.findIndex(({ key }) => key === stepped);
  const last = useRef<{ layout: unknown; key?: string; at?: [number, number] }>(undefined);
  const hadFocus = frame.current?.contains(document.activeElement);

  // Before the nodes move, note where the selected one is, so that it can be held still.
  const before =
    last.current && last.current.layout !== layout && nodeAt(frame, "[aria-selected=true]");
  const heldAt = before ? cornerIn(frame.current, before) : undefined;
  useLayoutEffect(() => {
    const [box, root] = [layout.boxes[watched], layout.boxes[0]];
    const key = drawn[watched]?.key;
    if (!isLed.current && !heldAt && root && !isDiagram && chosen < 0) {
      viewport.hold([root.x + root.width / 2, 0], [viewport.room.width / 2, MARGIN.top]);
    }
    if (box && heldAt && key === last.current?.key) viewport.hold([box.x, box.y], heldAt);
    if (box) viewport.bringIntoView(box);
    last.current = { layout, key };
  }, [layout, drawn[watched]?.key, viewport.room]);

  // A node that moves or is replaced loses the focus, which then goes to the selected one.
  useLayoutEffect(() => {
    if (hadFocus) nodeAt(frame, "[tabindex='0']")?.focus({ preventScroll: true });
  });

  function itemOf({ target }: { target: EventTarget }): Drawn | undefined {
    const node = target instanceof Element && target.closest<HTMLElement>("[data-index]");
    return node ? drawn[Number(node.dataset.index)] : undefined;
  }

  function run(name: CommandName) {
    if (isEditor && frame.current) void runCommand(playground, frame.current, name);
  }

  function pick(item: Drawn | undefined) {
    store.select(item);
    if (item && isBesideEditor) showSource(playground, picture, item, false);
  }

  function onPointerDown(event: PointerEvent) {
    isLed.current = true;
    const isHandle = event.target instanceof Element && event.target.closest("[data-draggable]");
    if (isHandle && event.button === 0 && event.isPrimary && frame.current) {
      void startDrag(playground, frame.current, event.nativeEvent);
    }
  }

  function onClick(event: MouseEvent) {
    const item = itemOf(event);
    pick(item);
    if (item && isPart(event, ".network-fold")) store.fold(item, !!item.isOpen);
  }

  function onDoubleClick(event: MouseEvent) {
    const item = itemOf(event);
    if (!item || isPart(event, ".network-fold")) return;
    const isGuard = ["goto", "condition"].includes(item.kind) || isPart(event, "small");
    run(isGuard && item.kind !== "state" ? "guard" : "rename");
  }

  function onContextMenu(event: MouseEvent) {
    const item = itemOf(event);
    if (!item || !isEditor) return;
    event.preventDefault();
    pick(item);
    run("menu");
  }

  function onKeyDown(event: KeyboardEvent) {
    const item = itemOf(event) ?? drawn[current];
    if (!item) return;
    isLed.current = true;
    const order = drawn.filter((_, index) => isDrawn(index));
    const at = order.indexOf(item);
    const go = (to: Drawn | undefined) => to && pick(to);
    const canFold = item.isOpen !== undefined && !isDiagram;
    const fold = (isFolded: boolean) => {
      store.select(item);
      store.fold(item, isFolded);
    };
    const command = isEditor ? commandFor(event) : undefined;
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    const walk = {
      ArrowDown: () => go(order[at + 1]),
      ArrowUp: () => go(order[at - 1]),
      ArrowRight: () => (item.isOpen ? go(order[at + 1]) : canFold && fold(false)),
      ArrowLeft: () => (item.isOpen && canFold ? fold(true) : go(drawn[item.above ?? -1])),
      Home: () => go(order[0]),
      End: () => go(order.at(-1)),
      Enter: () => showSource(playground, picture, item, true),
      " ": () => go(item),
      "*": () => store.foldAll(false),
      "+": () => zoom(ZOOM_STEP),
      "-": () => zoom(1 / ZOOM_STEP),
      "0": fit,
    }[event.key];
    if (command) {
      // The node with the focus is the one that is meant, even if nothing has selected it.
      if (chosen < 0) store.select(item);
      // A key that is held would go on to delete the neighbours.
      if (command !== "delete" || !event.repeat) run(command);
    } else if (walk && isPlain) walk();
    else return;
    event.preventDefault();
  }

  function onFocus(event: { target: EventTarget }) {
    const item = itemOf(event);
    if (item && item !== drawn[current]) store.select(item);
  }

  const hasFolds = drawn.some(({ isOpen }) => isOpen === false);
  const canFoldAll = !isDiagram && (hasFolds || drawn.length > 24);
  return (
    <>
      <div
        ref={frame}
        className="network"
        role="tree"
        aria-label="Network"
        data-large={drawn.length > LARGE || undefined}
        data-diagram={isDiagram || undefined}
        tabIndex={-1}
        onPointerDown={onPointerDown}
        onWheel={() => (isLed.current = true)}
        onClick={onClick}
        onDoubleClick={onDoubleClick}
        onContextMenu={onContextMenu}
        onKeyDown={onKeyDown}
        onFocus={onFocus}
      >
        <div
          className="network-extent"
          style={{ width: viewport.width * scale, height: viewport.height * scale }}
        >
          <div
            className="network-sheet"
            style={{ scale: String(scale), left: MARGIN.x * scale, top: MARGIN.top * scale }}
          >
            <Edges picture={picture} marks={marks} />
            {drawn.map((item, index) => {
              const { key, kind, label, caption, level, position, setSize, isOpen, written } = item;
              const [box, mark] = [layout.boxes[index], marks[index]];
              const isFixed = !!written && !!network && isLocked(written, network, locked);
              const isLoose = isDiagram
                ? kind !== "goto"
                : written?.parent !== undefined && level > 1;
              return (
                box &&
                mark &&
                isDrawn(index) && (
                  <Node
                    key={key}
                    {...{ index, box, kind, label, caption, level, position, setSize, isOpen }}
                    {...mark}
                    canFold={!isDiagram && level > 1}
                    isSelected={index === chosen}
                    isCurrent={index === current}
                    isLocked={isFixed}
                    isDraggable={canDrag && isLoose && !isFixed}
                    isStepped={key === stepped}
                    isHinted={key === hinted}
                  />
                )
              );
            })}
          </div>
        </div>
      </div>
      <div className="network-zoom">
        {canFoldAll && (
          <Button
            icon={hasFolds ? ICONS.unfold : ICONS.fold}
            label={hasFolds ? "Unfold the network" : "Fold the network"}
            onClick={() => store.foldAll(!hasFolds)}
          />
        )}
        <Button icon={ICONS.out} label="Zoom the network out" onClick={() => zoom(1 / ZOOM_STEP)} />
        <Button icon="insert" label="Zoom the network in" onClick={() => zoom(ZOOM_STEP)} />
        <Button icon={ICONS.fit} label="Fit the network" onClick={fit} />
      </div>
    </>
  );
}

function nodeAt(frame: RefObject<HTMLElement | null>, selector: string) {
  return frame.current?.querySelector<HTMLElement>(`.network-node${selector}`);
}

function cornerIn(frame: HTMLElement | null, node: HTMLElement): [number, number] | undefined {
  const [outer, inner] = [frame?.getBoundingClientRect(), node.getBoundingClientRect()];
  return outer && [inner.left - outer.left, inner.top - outer.top];
}

function isPart({ target }: MouseEvent, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}
