import { useActions, usePlayground, useSelector } from "../../state/context.ts";
import { LINK, LINK_TITLE, openDraft } from "../../state/drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { Select } from "../../ui/Select.tsx";
import { FileDrop } from "../files/FileDrop.tsx";

/** Tells a draft's option from an example's, whose value is its bare name. */
const DRAFT = "draft:";
const LINKED = "link:";

export function Gallery() {
  const actions = useActions();
  const examples = useSelector((state) => state.examples);
  const drafts = useSelector((state) => state.drafts);
  const open = useSelector((state) => state.open);
  const hasLink = useSelector((state) => state.linked !== undefined);
  const prefix = { draft: DRAFT, link: LINKED, example: "" };

  function onChange(value: string) {
    if (value === LINKED) return void actions.open(LINK);
    const isDraft = value.startsWith(DRAFT);
    actions.open(
      isDraft ? { kind: "draft", id: value.slice(DRAFT.length) } : { kind: "example", id: value },
    );
  }

  return (
    <>
      <FileDrop />
      <Select
        label="Example"
        showLabel
        className="gallery"
        value={open ? prefix[open.kind] + open.id : ""}
        onChange={onChange}
        disabled={examples.length + drafts.length === 0}
      >
        {hasLink && <option value={LINKED}>{LINK_TITLE}</option>}
        <optgroup label="Examples">
          {examples.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </optgroup>
        {drafts.length > 0 && (
          <optgroup label="Your drafts">
            {drafts.map(({ id, title }) => (
              <option key={id} value={DRAFT + id}>
                {title}
              </option>
            ))}
          </optgroup>
        )}
      </Select>
    </>
  );
}

export function DeleteDraft() {
  const { deleteDraft } = useActions();
  const { store } = usePlayground();
  const isDraft = useSelector((state) => state.open?.kind === "draft");
  function onClick() {
    const draft = openDraft(store.getState());
    if (draft) deleteDraft(draft);
  }
  return isDraft && <Button icon="bin" label="Delete this draft" onClick={onClick} />;
}
