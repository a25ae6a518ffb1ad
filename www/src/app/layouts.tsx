/** Where the panes go. No pane knows which layout it is in. */

import { type ReactNode, useLayoutEffect, useState } from "react";
import { ChartsPane } from "../features/charts/ChartsPane.tsx";
import { DomainPane } from "../features/editor/DomainPane.tsx";
import {
  AuthorButton,
  HandInButton,
  StatementAbove,
  StatementPane,
  useStatement,
} from "../features/exercise/parts.tsx";
import { FactsPane } from "../features/facts/FactsPane.tsx";
import { TrainingPane } from "../features/learn/panes.tsx";
import { NetworkButton, useIsNetworkShown } from "../features/network/NetworkButton.tsx";
import { NetworkPane } from "../features/network/NetworkPane.tsx";
import { WhyStack } from "../features/network/WhyStack.tsx";
import { PlanPane } from "../features/plan/PlanPane.tsx";
import { RulesPane } from "../features/rules/RulesPane.tsx";
import { useResults } from "../features/tests/results.ts";
import { TestsButton } from "../features/tests/TestsButton.tsx";
import { TestsPane } from "../features/tests/TestsPane.tsx";
import { OpenPanel, PANEL_NAMES } from "../features/timeline/OpenPanel.tsx";
import { AnswersPane } from "../features/why/panes.tsx";
import { useDebugger } from "../features/why/state.ts";
import { WorldPane } from "../features/world/WorldPane.tsx";
import { useSelector } from "../state/context.ts";
import { useTimeline } from "../state/timeline.ts";
import { lazyPart } from "../ui/lazy.tsx";
import { useMedia } from "../ui/media.ts";
import { Split } from "../ui/Split.tsx";
import { type Tab, Tabs } from "../ui/Tabs.tsx";

export const AuthorDialog = lazyPart(() => import("./AuthorDialog.tsx"));

export function WideLayout() {
  const isDebugging = useDebugger((state) => state.isOpen);
  const hasCharts = useSelector(({ view }) => view?.hasCharts);
  const hasWorldCharts = useSelector(({ view }) => view?.hasWorldCharts);
  const hasLearners = useSelector(({ view }) => !!view?.learners.length);
  const hasDrawer = useTimeline((state) => state.panel !== undefined);
  const hasNetwork = useIsNetworkShown();
  // The answers go under the editor, which leaves the network whole, unless the tests are there.
  const areAnswersBeside = useResults((results) => results.isShown) && isDebugging;
  const world = <WorldPane isCharted={!isDebugging} drawer={<OpenPanel />} />;
  if (hasNetwork) {
    return (
      <Split
        key="network"
        label="Resize the editor"
        orientation="horizontal"
        share={35}
        least={[280, 530]}
      >
        <DomainAndTests />
        <Split
          label="Resize the network"
          orientation="vertical"
          share={hasDrawer ? 66 : 54}
          least={[hasDrawer ? 330 : 200, 130]}
        >
          <Split label="Resize the world" orientation="horizontal" share={68} least={[300, 220]}>
            {world}
            <Split label="Resize the plan" orientation="vertical" share={52} least={[100, 90]}>
              <PlanPane />
              <FactsAndRules />
            </Split>
          </Split>
          <Split
            label={areAnswersBeside ? "Resize the answers" : "Resize the charts"}
            orientation="horizontal"
            share={68}
            least={[240, 200]}
          >
            <StatementAndNetwork />
            {areAnswersBeside ? <AnswersPane /> : hasCharts && !isDebugging && <ChartsPane />}
          </Split>
        </Split>
      </Split>
    );
  }
  return (
    <Split
      label="Resize the editor"
      orientation="horizontal"
      share={hasWorldCharts ? 36 : 45}
      least={[280, 530]}
    >
      <DomainAndTests />
      {hasLearners ? (
        <Split
          key="learn"
          label="Resize the training"
          orientation="vertical"
          share={66}
          least={[200, 90]}
        >
          <Split label="Resize the world" orientation="horizontal" share={62} least={[300, 220]}>
            {world}
            <Inspector first={{ name: "Brain", content: <PlanPane /> }} />
          </Split>
          <TrainingPane />
        </Split>
      ) : hasWorldCharts ? (
        <Split
          key="charts"
          label="Resize the world"
          orientation="horizontal"
          share={63}
          least={[300, 220]}
        >
          {world}
          <Split label="Resize the plan" orientation="vertical" share={18} least={[120, 120]}>
            <PlanPane />
            <Inspector />
          </Split>
        </Split>
      ) : (
        <Split label="Resize the world" orientation="vertical" share={68} least={[200, 90]}>
          <Split label="Resize the charts" orientation="horizontal" share={73} least={[300, 170]}>
            {world}
            {hasCharts && <ChartsPane />}
          </Split>
          <Split label="Resize the plan" orientation="horizontal" share={60} least={[220, 160]}>
            <PlanPane />
            <FactsAndRules />
          </Split>
        </Split>
      )}
    </Split>
  );
}

function StatementAndNetwork() {
  if (!useStatement()) return <NetworkPane />;
  return (
    <Split label="Resize the statement" orientation="horizontal" share={46} least={[120, 120]}>
      <StatementPane />
      <NetworkPane />
    </Split>
  );
}

/** A world with charts has more to look at than facts. */
function Inspector({ first }: { first?: Tab }) {
  const [tab, setTab] = useState(first?.name ?? "Charts");
  const facts = { name: "Facts", content: tab === "Facts" && <FactsPane /> };
  const tabs = [...(first ? [first] : []), chartsTab(tab), rulesTab(tab), facts];
  return <Tabs label="About the world" tabs={tabs} current={tab} onChange={setTab} />;
}

/** A map with no metrics still has rules to tune. */
function FactsAndRules() {
  const [tab, setTab] = useState("Facts");
  const isTunable = useSelector(({ view }) => view?.isTunable);
  if (!isTunable) return <FactsPane />;
  const tabs = [{ name: "Facts", content: <FactsPane /> }, rulesTab(tab)];
  return <Tabs label="About the world" tabs={tabs} current={tab} onChange={setTab} />;
}

/** These two panes query the engine, so each is rendered only while its tab is open. */
function rulesTab(current: string): Tab {
  return { name: "Rules", content: current === "Rules" && <RulesPane /> };
}

function chartsTab(current: string): Tab {
  return { name: "Charts", content: current === "Charts" && <ChartsPane /> };
}

function DomainAndTests() {
  const isShown = useResults((results) => results.isShown);
  const isDebugging = useDebugger((state) => state.isOpen);
  const hasNetwork = useIsNetworkShown();
  const [label, share] = isShown ? ["Resize the tests", 66] : ["Resize the answers", 54];
  return (
    <Split label={label} orientation="vertical" share={share} least={[160, 80]}>
      <DomainPane
        above={!hasNetwork && <StatementAbove />}
        toggle={
          <>
            <NetworkButton />
            <TestsButton />
          </>
        }
      />
      {isShown ? <TestsPane /> : isDebugging && <AnswersPane />}
    </Split>
  );
}

/** The world stays in sight, as the point of an edit is to see what it does. */
export function NarrowLayout() {
  const [tab, setTab] = useState("Domain");
  const reveal = useSelector((state) => state.reveal);
  // Not the orientation alone, which flips on a phone when its keyboard comes up.
  const isSideways = useMedia("(width >= 560px) and (height < 640px)");
  useLayoutEffect(() => {
    if (reveal) setTab("Domain");
  }, [reveal]);
  const isDebugging = useDebugger((state) => state.isOpen);
  useLayoutEffect(() => {
    setTab((current) => (isDebugging ? "Why" : current === "Why" ? "Plan" : current));
  }, [isDebugging]);
  const panel = useTimeline((state) => state.panel && PANEL_NAMES[state.panel]);
  useLayoutEffect(() => {
    if (panel) setTab(panel);
  }, [panel]);

  const hasCharts = useSelector(({ view }) => view?.hasCharts);
  const hasLearners = useSelector(({ view }) => !!view?.learners.length);
  const isTunable = useSelector(({ view }) => view?.isTunable);
  const hasReadings = useSelector(({ view }) => !!view?.readings.length);
  const hasStatement = !!useStatement();
  // The masthead has no room for these.
  const withTools = (pane: ReactNode) => (
    <div className="with-tools">
      {pane}
      <div>
        <HandInButton />
        <AuthorButton Dialog={AuthorDialog} worded />
      </div>
    </div>
  );
  const tabs = [
    ...(hasStatement
      ? [{ name: "Statement", content: tab === "Statement" && withTools(<StatementPane />) }]
      : []),
    { name: "Domain", content: <DomainPane /> },
    { name: "Network", content: tab === "Network" && <NetworkPane /> },
    ...(hasLearners ? [{ name: "Train", content: tab === "Train" && <TrainingPane /> }] : []),
    { name: hasLearners ? "Brain" : "Plan", content: <PlanPane /> },
    { name: "Facts", content: <FactsPane /> },
    ...(hasCharts ? [chartsTab(tab)] : []),
    ...(isTunable ? [rulesTab(tab)] : []),
    { name: "Tests", content: tab === "Tests" && withTools(<TestsPane />) },
    ...(isDebugging ? [{ name: "Why", content: tab === "Why" && <WhyStack /> }] : []),
    ...(panel ? [{ name: panel, content: <OpenPanel /> }] : []),
  ];
  const orientation = isSideways ? "horizontal" : "vertical";
  const least: [number, number] = isSideways ? [280, 240] : [190, 120];
  // A file's own metrics take a line under the map.
  const share = isSideways ? 50 : isDebugging ? 40 : hasReadings ? 60 : 50;
  return (
    <Split label="Resize the world" orientation={orientation} share={share} least={least}>
      <WorldPane />
      <Tabs
        label="Panes"
        tabs={tabs}
        current={tabs.some(({ name }) => name === tab) ? tab : "Domain"}
        onChange={setTab}
      />
    </Split>
  );
}
