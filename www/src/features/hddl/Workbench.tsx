/** The page while the source is HDDL: no world, but two texts and their plan. */

import { useLayoutEffect, useState } from "react";
import { useActions, useSelector } from "../../state/context.ts";
import { PARTS } from "../../state/hddl.ts";
import { useMedia } from "../../ui/media.ts";
import { Pane } from "../../ui/Pane.tsx";
import { Split } from "../../ui/Split.tsx";
import { type Tab, Tabs } from "../../ui/Tabs.tsx";
import { NetworkPane } from "../network/NetworkPane.tsx";
import { Answers } from "../why/Answers.tsx";
import { useDebugger } from "../why/state.ts";
import { NAMES } from "./editors.ts";
import { SearchStatus, SolutionPane } from "./SolutionPane.tsx";
import { useSolving } from "./solving.ts";
import { TextPane } from "./TextPane.tsx";

import "./hddl.css";

export default function Workbench() {
  const isNarrow = useMedia("(width < 600px)");
  const isWide = useMedia("(width >= 1000px) and (height >= 560px)");
  const plan = { name: "Plan", content: <SolutionPane /> };
  if (isNarrow) {
    return (
      <div className="hddl hddl-narrow">
        <SearchStatus />
        <TextTabs more={[plan, { name: "Why", content: <Why view="both" /> }]} />
      </div>
    );
  }
  return (
    <div className="hddl">
      <Split
        label="Resize the editor"
        orientation="horizontal"
        share={isWide ? 42 : 56}
        least={[260, 220]}
      >
        <TextTabs more={[]} />
        {isWide ? (
          <Split label="Resize the network" orientation="vertical" share={42} least={[120, 160]}>
            <Split label="Resize the plan" orientation="horizontal" share={46} least={[200, 200]}>
              <SolutionPane />
              <Why view="answers" />
            </Split>
            <Why view="network" />
          </Split>
        ) : (
          <ResultTabs plan={plan} />
        )}
      </Split>
    </div>
  );
}

function TextTabs({ more }: { more: Tab[] }) {
  const { showHddlPart } = useActions();
  const part = useSelector((state) => state.hddlPart);
  const reveal = useSelector((state) => state.reveal);
  const [other, setOther] = useState<string>();
  useLayoutEffect(() => setOther(undefined), [reveal]);
  const current = more.some(({ name }) => name === other) && other ? other : NAMES[part];
  const texts = PARTS.map((part) => ({ name: NAMES[part], content: <TextPane part={part} /> }));

  function onChange(name: string) {
    setOther(name);
    showHddlPart(PARTS.find((part) => NAMES[part] === name) ?? part);
  }
  const tabs = [...texts, ...more].map((tab) =>
    tab.name === current ? tab : { ...tab, content: null },
  );
  return <Tabs label="Texts" tabs={tabs} current={current} onChange={onChange} />;
}

function ResultTabs({ plan }: { plan: Tab }) {
  const [current, setCurrent] = useState(plan.name);
  const why = { name: "Why", content: current === "Why" && <Why view="both" /> };
  return <Tabs label="Results" tabs={[plan, why]} current={current} onChange={setCurrent} />;
}

function Why({ view }: { view: "answers" | "network" | "both" }) {
  const explanation = useDebugger((state) => state.explanation);
  const isFaulty = useSolving(({ status }) => status === "faulty");
  if (explanation?.method !== "hddl") {
    return (
      <Pane title={view === "network" ? "Network" : "Why"}>
        <p className="remark">
          This shows once {isFaulty ? "the errors are fixed" : "a search has ended"}.
        </p>
      </Pane>
    );
  }
  const [answers, network] = [
    <Answers key="answers" explanation={explanation} />,
    <NetworkPane key="network" />,
  ];
  if (view !== "both") return view === "answers" ? answers : network;
  return <div className="debugger-stack">{[answers, network]}</div>;
}
