import { memo } from "react";
import type { Placed } from "../../../pkg/engine.js";
import { Icon } from "../../ui/Icon.tsx";
import { VERDICTS } from "../why/statuses.ts";
import type { Drawn } from "./folding.ts";
import type { Mark } from "./marks.ts";

const LOCK = { path: "M3.5 7.25h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2" };

type Facts = Pick<
  Drawn,
  "kind" | "label" | "caption" | "level" | "position" | "setSize" | "isOpen"
>;

interface Props extends Facts, Mark {
  index: number;
  box: Placed;
  canFold: boolean;
  isSelected: boolean;
  /** Whether Tab stops here. */
  isCurrent: boolean;
  isLocked: boolean;
  isDraggable: boolean;
  isHinted: boolean;
  /** Whether the search is here, as it is stepped through. */
  isStepped: boolean;
}

/** It takes only plain values, so that a large picture redraws just the nodes that have changed. */
export const Node = memo(function Node(props: Props) {
  const { box, kind, label, caption, verdict, step, note, isOpen, isLocked } = props;
  const { word, sign } = verdict ? VERDICTS[verdict] : { word: undefined, sign: "" };
  const about = [kind, word, step && `step ${step}`, isLocked && "locked", caption, note];
  // The label on a diagram's arrow shows only the guard.
  const heading = box.label && (
    <code>
      {box.sign && <b>{box.sign} </b>}
      {box.label}
    </code>
  );
  return (
    <div
      role="treeitem"
      className="network-node"
      tabIndex={props.isCurrent ? 0 : -1}
      aria-label={label}
      aria-description={about.filter(Boolean).join(", ")}
      aria-level={props.level}
      aria-posinset={props.position}
      aria-setsize={props.setSize}
      aria-selected={props.isSelected}
      aria-expanded={isOpen}
      data-index={props.index}
      data-shape={box.shape}
      data-verdict={verdict}
      data-lit={props.isLit || undefined}
      data-draggable={props.isDraggable || undefined}
      data-stepped={props.isStepped || undefined}
      data-hinted={props.isHinted || undefined}
      title={[`${label} (${kind})`, caption, note].filter(Boolean).join("\n")}
      style={{ left: box.x, top: box.y, width: box.width, height: box.height }}
    >
      <svg aria-hidden="true">
        <path d={box.outline} />
      </svg>
      {heading}
      {box.lines.length > 0 && <small className="network-caption">{box.lines.join("\n")}</small>}
      {verdict && verdict !== "untried" && <span className="network-verdict">{sign}</span>}
      {step !== undefined && <span className="network-step">{step}</span>}
      {isLocked && <Icon name={LOCK} />}
      {note && <small className="network-note">{note}</small>}
      {props.canFold && isOpen !== undefined && (
        <span className="network-fold">{isOpen ? "−" : "+"}</span>
      )}
    </div>
  );
});
