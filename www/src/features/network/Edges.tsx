import type { Mark } from "./marks.ts";
import type { Picture } from "./state.ts";

/** From the least to the most important, which is drawn on top. */
const TONES = ["plain", "stopped", "chosen", "lit"] as const;

function toneOf({ verdict, isLit }: Mark, isArrow: boolean): (typeof TONES)[number] {
  if (isLit && !isArrow) return "lit";
  if (verdict === "chosen") return "chosen";
  return isArrow && verdict === "rejected" ? "stopped" : "plain";
}

/** The lines between the nodes, and in a machine's diagram the frames around states. */
export function Edges({ picture, marks }: { picture: Picture; marks: Mark[] }) {
  const { layout, isDiagram } = picture;

  const edges = (tone: string) =>
    layout.boxes.flatMap(({ edge }, index) => {
      const mark = marks[index];
      return edge && mark && toneOf(mark, isDiagram) === tone ? [edge] : [];
    });

  return (
    <svg className="network-edges" width={layout.width} height={layout.height} aria-hidden="true">
      {layout.boxes.map(
        ({ frame }, index) =>
          frame && <rect key={index} data-verdict={marks[index]?.verdict} rx={12} {...frame} />,
      )}
      {TONES.map((tone) => (
        <path key={tone} className={tone} d={edges(tone).join("")} />
      ))}
    </svg>
  );
}
