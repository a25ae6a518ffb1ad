import { memo, useEffect, useRef } from "react";
import type { FactView } from "../../engine/protocol.ts";
import { useSelector } from "../../state/context.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Pane } from "../../ui/Pane.tsx";
import { Scroller } from "../../ui/Scroller.tsx";
import "./facts.css";

const FLASH_MS = 900;

export function FactsPane() {
  const facts = useSelector((state) => state.view?.facts);
  const agent = useSelector((state) => state.view?.selected);
  const read = facts?.filter((fact) => fact.read) ?? [];
  const unread = facts?.filter((fact) => !fact.read) ?? [];

  return (
    <Pane title="Facts" note="what this agent knows">
      <Scroller>
        {facts?.length === 0 && <p className="remark">This domain has no facts yet.</p>}
        {/* Keyed, so that another agent's values do not flash as changes. */}
        <table key={agent} className="facts" aria-label="Facts" hidden={!facts?.length}>
          <tbody>
            {read.map((fact) => (
              <Fact key={fact.name} fact={fact} />
            ))}
          </tbody>
          {unread.length > 0 && (
            <tbody>
              <tr>
                <th className="facts-heading" colSpan={2} scope="rowgroup">
                  Not read by the domain
                </th>
              </tr>
              {unread.map((fact) => (
                <Fact key={fact.name} fact={fact} />
              ))}
            </tbody>
          )}
        </table>
      </Scroller>
    </Pane>
  );
}

const Fact = memo(function Fact({ fact: { name, value, sense } }: { fact: FactView }) {
  const row = useRef<HTMLTableRowElement>(null);
  const shown = useRef(value);

  useEffect(() => {
    if (shown.current === value) return;
    shown.current = value;
    const from = { backgroundColor: "var(--accent-wash)", boxShadow: "inset 2px 0 var(--accent)" };
    const flash = row.current?.animate([{ ...from, offset: 0 }], FLASH_MS);
    return () => flash?.cancel();
  }, [value]);

  return (
    <tr ref={row}>
      <th scope="row">
        {name}
        {sense && (
          <span title="A sense: only the world changes it">
            <Icon name="eye" />
            <span className="visually-hidden"> (a sense)</span>
          </span>
        )}
      </th>
      <td data-value={value} title={value}>
        {value}
      </td>
    </tr>
  );
});
