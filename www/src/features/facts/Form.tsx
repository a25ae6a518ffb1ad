import { useEffect, useId, useRef, useState } from "react";
import type { FactForm, Parameter } from "../../../pkg/engine.js";
import { useActions, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Select } from "../../ui/Select.tsx";

interface Props {
  name: string;
  /** Those of one entry, or none. */
  args: string[];
  /** The name with those arguments. */
  label: string;
  /** As the fact's row shows it. */
  value: string;
  /** Resolves to whether the engine took it. */
  change(args: string[], to: string): Promise<boolean>;
  close(): void;
}

type Parts = Props & { form: FactForm };

const TRUTHS: Parameter = { kind: "bool", options: ["true", "false"] };

/** The control that the engine asks for, for one fact. */
export function Form(props: Props) {
  const { ask } = useActions();
  const [form, setForm] = useState<FactForm>();
  const box = useRef<HTMLDivElement>(null);
  const revision = useSelector(({ view }) => view?.revision);
  const isRelation = form?.control === "relation";
  const isReady = form !== undefined;
  // A relation's list follows the run. A field does not, or nobody could type in it.
  const news = isRelation && `${revision} ${props.value}`;

  useEffect(() => {
    void ask("factForm", props.name, props.args).then(setForm);
  }, [ask, props.name, props.args, news]);

  useEffect(() => {
    if (!isReady) return;
    const first = box.current?.querySelector<HTMLElement>("input, select");
    first?.focus({ preventScroll: true });
    if (first instanceof HTMLInputElement) first.select();
    if (box.current) bringIntoSight(box.current);
  }, [isReady]);

  const Control = !isRelation ? Single : form.parameters.length === 1 ? Members : Tuples;
  return <div ref={box}>{form && <Control {...props} form={form} />}</div>;
}

function Single({ args, label, form, change, close }: Parts) {
  const [draft, setDraft] = useState(form.value);
  const [picked, choices] = useArguments(form.arguments);
  const [choice] = form.control === "switch" ? [TRUTHS] : form.parameters;
  const isPlace = form.control === "place";
  const listId = useId();
  return (
    <form
      onSubmit={async (event) => {
        event.preventDefault();
        if (await change([...args, ...picked], draft)) close();
      }}
    >
      {choices}
      {args.length > 1 && <span>{label}</span>}
      {choice && !isPlace ? (
        <Choice label={`New ${label}`} parameter={choice} value={draft} onChange={setDraft} />
      ) : (
        <span className="field">
          <input
            aria-label={`New ${label}`}
            value={draft}
            list={isPlace ? listId : undefined}
            placeholder={isPlace ? "a thing, or (x, y)" : undefined}
            autoCapitalize="off"
            autoComplete="off"
            spellCheck={false}
            onChange={(event) => setDraft(event.currentTarget.value)}
          />
          {isPlace && (
            <datalist id={listId}>
              {choice?.options.map((option) => (
                <option key={option} value={option} />
              ))}
            </datalist>
          )}
        </span>
      )}
      <Button primary type="submit" label="Set" />
    </form>
  );
}

/** A relation of one place: a box to tick for each object. */
function Members({ name, form: { parameters, tuples }, change }: Parts) {
  const options = parameters[0]?.options ?? [];
  if (options.length === 0) return <p>This agent knows no {parameters[0]?.kind} yet.</p>;
  return (
    <ul aria-label={name}>
      {options.map((option) => {
        const holds = tuples.some(([only]) => only === option);
        return (
          <li key={option}>
            <label>
              <input
                type="checkbox"
                checked={holds}
                // The box shows the engine's value, so it changes only if the engine accepts the
                // click.
                onClick={(event) => {
                  event.preventDefault();
                  void change([option], String(!holds));
                }}
                readOnly
              />
              {option}
            </label>
          </li>
        );
      })}
    </ul>
  );
}

function Tuples({ name, form: { parameters, tuples }, change }: Parts) {
  const [args, choices] = useArguments(parameters);
  const adder = useRef<HTMLFormElement>(null);
  return (
    <>
      <ul aria-label={name}>
        {tuples.map((tuple) => (
          <li key={tuple.join()}>
            <button
              type="button"
              aria-label={`Remove (${tuple.join(", ")})`}
              // The button goes with its tuple, and the focus must not.
              onClick={async () =>
                (await change(tuple, "false")) && adder.current?.querySelector("button")?.focus()
              }
            >
              ({tuple.join(", ")})
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
      <form
        ref={adder}
        onSubmit={(event) => {
          event.preventDefault();
          void change(args, "true");
        }}
      >
        {choices}
        <Button primary type="submit" label="Add" disabled={args.includes("")} />
      </form>
    </>
  );
}

/** An object for each parameter, and the lists in which they are picked. */
function useArguments(parameters: Parameter[]) {
  const [picked, setPicked] = useState<Record<number, string>>({});
  const args = parameters.map(({ options }, place) => picked[place] ?? options[0] ?? "");
  const choices = parameters.map((parameter, place) => (
    <Choice
      key={place}
      label={`${parameter.kind} ${place + 1}`}
      parameter={parameter}
      value={args[place] ?? ""}
      onChange={(option) => setPicked({ ...picked, [place]: option })}
    />
  ));
  return [args, choices] as const;
}

interface ChoiceProps {
  label: string;
  parameter: Parameter;
  value: string;
  onChange(value: string): void;
}

function Choice({ parameter, ...rest }: ChoiceProps) {
  return (
    <Select {...rest}>
      {parameter.options.map((option) => (
        <option key={option}>{option}</option>
      ))}
    </Select>
  );
}

/** Unlike `scrollIntoView`, this never moves a page that the playground is embedded in. */
function bringIntoSight(form: HTMLElement) {
  const scroller = form.closest(".scroller");
  if (!scroller) return;
  const [inner, outer] = [form.getBoundingClientRect(), scroller.getBoundingClientRect()];
  scroller.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
}
