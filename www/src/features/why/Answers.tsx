import { usePlayground, useSelector } from "../../state/context.ts";
import { countErrors } from "../../state/store.ts";
import { Button } from "../../ui/Button.tsx";
import { Pane } from "../../ui/Pane.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import { rewordLines } from "./lines.ts";
import { debuggerOf, type Explanation, type Node, useDebugger } from "./state.ts";
import { isLayer, isTaken, VERDICTS, verdictOf } from "./statuses.ts";
import { useLineNames } from "./useLineNames.ts";
import { wordingOf } from "./wording.ts";
import "./why.css";

/** Why this, why not that, and why the plan was kept or dropped. */
export default function AnswersPane() {
  const explanation = useDebugger((state) => state.explanation);
  const isLearner = useSelector(({ view }) => view?.learner !== undefined);
  if (explanation) return <Answers explanation={explanation} />;
  return (
    <Pane title="Why" tools={<CloseButton />}>
      <p className="remark">
        {isLearner
          ? "A neural network cannot give reasons. The Learner pane shows what it sees, and how likely each move is."
          : "Nothing to explain on this tick: the selected agent’s brain is not running. Pick another agent, or go back on the timeline."}
      </p>
    </Pane>
  );
}

function CloseButton() {
  const { setOpen } = debuggerOf(usePlayground());
  return <Button icon="close" label="Close the debugger" onClick={() => setOpen(false)} />;
}

/** A node, and its binding if it has only one: the picture draws the two as one. */
function withLayers(nodes: Node[], index: number): Node[] {
  const node = nodes[index];
  if (!node) return [];
  const [only, other] = nodes.filter((child) => child.parent === index && isLayer(node, child));
  return only && !other ? [node, ...withLayers(nodes, nodes.indexOf(only))] : [node];
}

export function Answers({ explanation }: { explanation: Explanation }) {
  const playground = usePlayground();
  const debuggerStore = debuggerOf(playground);
  const selected = useDebugger((state) => state.selected);
  const { agent, tick, searchedAt, nodes, summary, findings, kept, dropped } = explanation;
  const wording = wordingOf(explanation.method);
  // An HDDL problem is solved once, outside any run, and its answers are always shown.
  const isTimeless = explanation.method === "hddl";
  const nameLine = useLineNames();
  const reword = (text: string) => rewordLines(text, nameLine);
  const picked = withLayers(
    nodes,
    nodes.findIndex(({ key }) => key === selected),
  );
  const select = (index: number) => debuggerStore.select(nodes[index]?.key);
  return (
    <Pane
      title="Why"
      note={isTimeless ? undefined : `${agent}, on tick ${tick}`}
      tools={!isTimeless && <CloseButton />}
    >
      <Scroller className="answers" role="region" aria-label="Answers">
        {!isTimeless && <SourceNote />}
        {picked.map((node) => (
          <NodeAnswer
            key={node.key}
            node={node}
            isReactive={wording.isReactive}
            nameLine={nameLine}
            onCause={select}
          />
        ))}
        {findings.length > 0 && (
          <ul className="findings" aria-label="Findings">
            {findings.map(({ text, node: index }) => (
              <li key={text}>
                <button type="button" title="Show it in the picture" onClick={() => select(index)}>
                  <Prose text={reword(text)} />
                </button>
              </li>
            ))}
          </ul>
        )}
        <Section
          title={
            isTimeless
              ? "The search"
              : `${wording.isReactive ? "Since" : "The search on"} tick ${searchedAt}`
          }
          lines={summary.map(reword)}
        />
        <Section title={wording.kept} lines={kept.map(reword)} />
        <Section title={wording.dropped} lines={dropped.map(reword)} />
        {searchedAt < tick && (
          <Button
            label={`Go to tick ${searchedAt}`}
            onClick={() => playground.actions.seek(searchedAt)}
          />
        )}
        {picked.length === 0 && (
          <p className="answers-hint">Pick a node, or put the cursor on it, to ask why.</p>
        )}
      </Scroller>
    </Pane>
  );
}

/** Says so if the answers are not about the text in the editor. */
function SourceNote() {
  const other = useDebugger((state) => (state.isOtherSource ? state.source : undefined));
  const isOlder = useSelector(({ view }) => other !== undefined && other !== view?.stockBrain);
  const hasErrors = useSelector(({ analysis }) => countErrors(analysis) > 0);
  if (!isOlder && !hasErrors) return null;
  return (
    <p className="answers-hint">
      This tick ran under {isOlder ? "an older source" : "the last source without errors"}.
    </p>
  );
}

interface NodeAnswerProps {
  node: Node;
  isReactive: boolean;
  nameLine(line: number): string;
  onCause(index: number): void;
}

function NodeAnswer({ node, isReactive, nameLine, onCause }: NodeAnswerProps) {
  const { actions } = usePlayground();
  const source = useDebugger((state) => (state.isOtherSource ? undefined : state.source));
  const { label, why, state, step, cause, from, line } = node;
  const verdict = verdictOf(node);

  return (
    <section className="answer" data-verdict={verdict}>
      <h3>
        {isTaken(verdict) ? "Why" : "Why not"} <code>{label}</code>?{" "}
        <small>
          {VERDICTS[verdict].sign} {VERDICTS[verdict].word}
        </small>
      </h3>
      {node.kind === "goto" && <code>{node.detail}</code>}
      <Lines lines={why.map((text) => rewordLines(text, nameLine))} />
      {!isReactive && step !== undefined && state.length === 0 && (
        <p>Up to this step, the plan changes no fact.</p>
      )}
      {state.length > 0 && (
        <table>
          <caption>Predicted after step {step}</caption>
          <tbody>
            {state.map(({ name, value, fresh }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{value}</td>
                <td>{fresh ? "by this step" : "earlier"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div>
        {cause !== undefined && (
          <Button
            label={isReactive ? "Go to the cause" : "Go to the dead end"}
            onClick={() => onCause(cause)}
          />
        )}
        {from !== undefined && source !== undefined && (
          <Button
            label={`Show ${nameLine(line)}`}
            onClick={() => actions.reveal({ source, from, to: from })}
          />
        )}
      </div>
    </section>
  );
}

function Section({ title, lines }: { title: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      <Lines lines={lines} />
    </section>
  );
}

function Lines({ lines }: { lines: string[] }) {
  return lines.map((text, index) => (
    <p key={index}>
      <Prose text={text} />
    </p>
  ));
}
