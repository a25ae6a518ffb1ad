/** Where any set of panes goes, in any size of frame.  */

import { createContext, type ReactNode, useContext, useLayoutEffect, useState } from "react";
import { ChartsPane } from "../features/charts/ChartsPane.tsx";
import { DomainPane } from "../features/editor/DomainPane.tsx";
import { HandInButton, StatementPane, useStatement } from "../features/exercise/parts.tsx";
import { FactsPane } from "../features/facts/FactsPane.tsx";
import { TrainingPane } from "../features/learn/panes.tsx";
import { NetworkPane } from "../features/network/NetworkPane.tsx";
import { WhyStack } from "../features/network/WhyStack.tsx";
import { PlanPane } from "../features/plan/PlanPane.tsx";
import { RulesPane } from "../features/rules/RulesPane.tsx";
import { TestsPane } from "../features/tests/TestsPane.tsx";
import { AnswersPane } from "../features/why/panes.tsx";
import { useDebugger } from "../features/why/state.ts";
import { WorldPane } from "../features/world/WorldPane.tsx";
import { useSelector } from "../state/context.ts";
import { useMedia } from "../ui/media.ts";
import { Split } from "../ui/Split.tsx";
import { type Tab, Tabs } from "../ui/Tabs.tsx";
import { MEDIUM, type PaneName, WIDE } from "./panes.ts";

type Box = Exclude<PaneName, "timeline"> | "statement";

const TABS: Record<Box, Tab> = {
  editor: { name: "Domain", content: <DomainPane /> },
  world: { name: "World", content: <WorldPane hasTransport={false} /> },
  plan: { name: "Plan", content: <PlanPane /> },
  facts: { name: "Facts", content: <FactsPane /> },
  statement: { name: "Statement", content: <StatementPane tools={<HandIn />} /> },
  tests: { name: "Tests", content: <Tests /> },
  charts: { name: "Charts", content: <ChartsPane /> },
  rules: { name: "Rules", content: <RulesPane /> },
  training: { name: "Training", content: <TrainingPane /> },
  network: { name: "Network", content: <NetworkPane /> },
  why: { name: "Why", content: <Why /> },
};

/** The panes that the author chose. */
const Chosen = createContext<PaneName[]>([]);

/** The answers bring their picture, if the embed has none. It edits only beside an editor. */
function Why() {
  const panes = useContext(Chosen);
  return panes.includes("network") ? (
    <AnswersPane />
  ) : (
    <WhyStack isReadOnly={!panes.includes("editor")} />
  );
}

/** A mission is handed in to nobody. */
const IsMission = createContext(false);

function HandIn({ isQuiet }: { isQuiet?: boolean }) {
  return !useContext(IsMission) && <HandInButton isQuiet={isQuiet} />;
}

function Tests() {
  return <TestsPane tools={!useStatement() && <HandIn isQuiet />} />;
}

export function Layout({ panes, isMission = false }: { panes: PaneName[]; isMission?: boolean }) {
  return (
    <Chosen value={panes}>
      <IsMission value={isMission}>
        <Boxes panes={panes} />
      </IsMission>
    </Chosen>
  );
}

function Boxes({ panes }: { panes: PaneName[] }) {
  const isNarrow = useMedia(`(width < ${MEDIUM}px)`);
  const isWide = useMedia(`(width >= ${WIDE}px) or (height < 480px)`);
  const isDebugging = useDebugger((state) => state.isOpen);
  // The editor and the world come first, and the others keep the author's order.
  const leaders = (["editor", "world"] as const).filter((pane) => panes.includes(pane));
  const hasStatement = !!useStatement() && panes.includes("editor");
  const wanted = new Set<Box | PaneName>([
    ...leaders,
    ...(hasStatement ? ["statement" as const] : []),
    ...panes,
    ...(isDebugging ? ["why" as const] : []),
  ]);
  const boxes = [...wanted].filter((pane) => pane !== "timeline");
  const [first, second, ...rest] = boxes;
  if (!first) return null;
  if (!second) return TABS[first].content;

  if (isNarrow) {
    // The point of an edit is to see what it does, so the world stays in sight.
    const top = boxes.includes("world") ? "world" : first;
    const others = boxes.filter((pane) => pane !== top);
    return split(top, "vertical", top === "editor" ? 56 : 48, <Stack panes={others} />);
  }
  const [top, ...others] = boxes.filter((pane) => pane !== "network" && pane !== "editor");
  // A network is wide, so it has a row to itself, unless that would squeeze an exercise's tests.
  if (
    top &&
    boxes.includes("network") &&
    !boxes.includes("tests") &&
    (isWide || first !== "editor")
  ) {
    const rows = (
      <Split label="Resize the network" orientation="vertical" share={45} least={[70, 70]}>
        {others.length > 0
          ? split(top, "horizontal", 62, <Stack panes={others} />)
          : TABS[top].content}
        {TABS.network.content}
      </Split>
    );
    return first === "editor" ? split(first, "horizontal", 38, rows) : rows;
  }
  if (rest.length === 0) {
    return split(first, "horizontal", first === "world" ? 62 : 54, TABS[second].content);
  }
  const isWorld = second === "world";
  const last = <Stack panes={rest} />;
  if (first === "editor" && isWorld && !isWide) {
    // An article's column is too narrow for code beside a map.
    return split(first, "vertical", 45, split(second, "horizontal", 58, last));
  }
  const share = first === "world" ? 62 : isWorld ? 46 : 54;
  return split(first, "horizontal", share, split(second, "vertical", isWorld ? 64 : 50, last));
}

function split(pane: Box, orientation: "horizontal" | "vertical", share: number, rest: ReactNode) {
  const least = orientation === "horizontal" ? 180 : 70;
  return (
    <Split
      key={`${pane} ${orientation} ${share}`}
      label={`Resize the ${pane === "why" ? "debugger" : pane}`}
      orientation={orientation}
      share={share}
      least={[least, least]}
    >
      {TABS[pane].content}
      {rest}
    </Split>
  );
}

/** One pane, or several as tabs. */
function Stack({ panes }: { panes: Box[] }) {
  const tabs = panes.map((pane) => TABS[pane]);
  const isDebugging = useDebugger((state) => state.isOpen);
  const reveal = useSelector((state) => state.reveal);
  const [chosen, choose] = useState<string>();
  const [wasDebugging] = useState(isDebugging);
  useLayoutEffect(() => {
    if (reveal && panes.includes("editor")) choose(TABS.editor.name);
  }, [reveal]);
  useLayoutEffect(() => {
    if (isDebugging && !wasDebugging) choose(TABS.why.name);
  }, [isDebugging, wasDebugging]);

  const current = tabs.find(({ name }) => name === chosen) ?? tabs[0];
  if (!current || tabs.length === 1) return current?.content;
  return <Tabs label="Panes" tabs={tabs} current={current.name} onChange={choose} />;
}
