import { type FormEvent, useLayoutEffect, useRef, useState } from "react";
import { useActions, useSelector } from "../../state/context.ts";
import type { Draft } from "../../state/drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { WorkRow } from "../../ui/WorkRow.tsx";

const PEN = { path: "M2.75 13.25 3.4 10l7.4-7.4 2.6 2.6L6 12.6zM9.25 4.25l2.5 2.5" };

export function Drafts({ onOpened }: { onOpened(): void }) {
  const actions = useActions();
  const drafts = useSelector((state) => state.drafts);
  const [renamed, setRenamed] = useState<string>();
  if (drafts.length === 0) return null;

  function open({ id }: Draft) {
    void actions.open({ kind: "draft", id });
    onOpened();
  }

  return (
    <>
      <h3 className="work-heading">Drafts</h3>
      <ul className="work-list" aria-label="Drafts">
        {drafts.toReversed().map((draft) => {
          const { id, title, source, policies } = draft;
          if (id === renamed) return <Renaming key={id} {...draft} onDone={() => setRenamed("")} />;
          const note = policies.length > 0 ? "with its policy" : undefined;
          return (
            <WorkRow key={id} name={title} note={note} source={source}>
              <Button label="Open" aria-label={`Open ${title}`} onClick={() => open(draft)} />
              <Button icon={PEN} label={`Rename ${title}`} onClick={() => setRenamed(id)} />
              <Button
                icon="bin"
                label={`Delete ${title}`}
                onClick={(event) => event.detail < 2 && actions.deleteDraft(draft)}
              />
            </WorkRow>
          );
        })}
      </ul>
    </>
  );
}

function Renaming({ id, title, onDone }: Draft & { onDone(): void }) {
  const { renameDraft } = useActions();
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  function onSubmit(event: FormEvent) {
    event.preventDefault();
    renameDraft(id, field.current?.value.trim() || title);
    onDone();
  }

  return (
    <li className="work-row">
      <form className="work-link field" onSubmit={onSubmit}>
        <input ref={field} aria-label="Title" defaultValue={title} maxLength={100} />
        <Button type="submit" label="Rename" />
      </form>
    </li>
  );
}
