import { type FormEvent, useId, useState } from "react";
import type { Named } from "../../../pkg/engine.js";
import { usePlayground } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { askForFiles } from "../../ui/files.ts";
import { Select } from "../../ui/Select.tsx";
import { readFile } from "../files/reading.ts";
import { type Profiles, useEntries } from "./entries.ts";
import { cancel, contestOf, type Entry, type LevelChoice, start, useArena } from "./state.ts";

interface Choices {
  entries: Entry[];
  profiles: Profiles;
  isSettled: boolean;
}

export function Setup() {
  const choices = useEntries();
  const isRunning = useArena((arena) => arena.status === "running");

  function onSubmit(event: FormEvent) {
    event.preventDefault();
    start(contestOf(useArena.getState(), choices.entries));
  }

  return (
    <form className="arena-setup" aria-label="Contest" onSubmit={onSubmit}>
      <div className="arena-fields">
        <Files {...choices} />
        <Levels {...choices} />
        <fieldset className="arena-limits">
          <legend>Runs</legend>
          <Field
            name="seeds"
            label="Seeds"
            hint="A range or a list, such as 1..100 or 3,7,10..12"
          />
          <Field name="seconds" label="Seconds" hint="When a run counts as a timeout" />
          <Field name="rules" label="Rules" hint="For every file: name=value, name=value" />
        </fieldset>
      </div>
      <div className="arena-go">
        {/* One button, so that it keeps the focus. */}
        <Button
          primary={!isRunning}
          worded
          type="submit"
          disabled={!isRunning && !choices.isSettled}
          icon={isRunning ? "close" : "play"}
          label={isRunning ? "Cancel" : "Run"}
          onClick={(event) => {
            // The first click of a double click has changed the button, so ignore the second.
            const isRepeat = event.detail > 1;
            if (isRunning || isRepeat) event.preventDefault();
            if (isRunning && !isRepeat) cancel();
          }}
        />
        <Meter />
      </div>
    </form>
  );
}

function Meter() {
  const { status, done, total } = useArena();
  const [sofar, all] = [done, total].map((count) => count.toLocaleString("en"));
  const runs = total === 1 ? "run" : "runs";
  const ending = {
    idle: "",
    running: "",
    finished: `${all} ${runs} done`,
    stopped: `Stopped at ${sofar} of ${all}`,
  };
  return (
    <div className="arena-meter">
      {status === "running" && (
        <>
          <progress aria-label="Progress" value={done} max={Math.max(1, total)} />
          <span>{total > 0 ? `${sofar} of ${all}` : "Starting…"}</span>
        </>
      )}
      <span role="status">{ending[status]}</span>
    </div>
  );
}

function Field(props: { name: "seeds" | "seconds" | "rules"; label: string; hint: string }) {
  const { name, label, hint } = props;
  const id = useId();
  const value = useArena((arena) => arena[name]);
  return (
    <span className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        title={hint}
        placeholder={name === "rules" ? "name=value, …" : undefined}
        value={value}
        spellCheck={false}
        autoCapitalize="off"
        onChange={({ target }) => useArena.setState({ [name]: target.value })}
      />
    </span>
  );
}

/** Asks for files, and hands over those that can be read. The rest are named in `trouble`. */
function useOpener(take: (files: Named[]) => void) {
  const playground = usePlayground();
  const [reasons, setReasons] = useState<string[]>([]);
  const open = () =>
    askForFiles(async (files) => {
      const [read, refused]: [Named[], string[]] = [[], []];
      for (const file of files) {
        const source = await readFile(playground, file);
        if ("Ok" in source) read.push({ name: file.name, text: source.Ok });
        else refused.push(`Cannot open “${file.name}”: ${source.Err}.`);
      }
      take(read);
      setReasons(refused);
    });
  const trouble = reasons.length > 0 && (
    <p className="arena-trouble" role="alert">
      {reasons.join(" ")}
    </p>
  );
  return { open, trouble };
}

function Files({ entries, profiles }: Choices) {
  const picked = useArena((arena) => arena.picked);
  const { open, trouble } = useOpener((files) => {
    const [opened, picked] = [[...useArena.getState().opened], useArena.getState().picked];
    const keys = files.map(({ name, text }) => {
      const same = opened.find((entry) => entry.file === name && entry.text === text);
      if (same) return same.key;
      // Many hand-ins have the same name.
      const twins = opened.filter((entry) => entry.file === name).length;
      const key = `file:${opened.length}`;
      const shown = twins > 0 ? `${name} (${twins + 1})` : name;
      opened.push({ key, group: "Your files", name: shown, file: name, text });
      return key;
    });
    useArena.setState({ opened, picked: [...picked, ...keys] });
  });

  function toggle(key: string, isOn: boolean) {
    useArena.setState({
      picked: isOn ? [...picked, key] : picked.filter((other) => other !== key),
    });
  }

  return (
    <fieldset>
      <legend>Brains</legend>
      {entries.map(({ key, name, text, group, isInEditor }, index) => {
        const profile = profiles.get(text);
        const size = profile && `${profile.nodes} ${profile.nodes === 1 ? "node" : "nodes"}`;
        return (
          <div key={key}>
            {group !== entries[index - 1]?.group && <p className="arena-group">{group}</p>}
            <label className="arena-entry">
              <input
                type="checkbox"
                aria-label={name}
                checked={picked.includes(key)}
                onChange={({ target }) => toggle(key, target.checked)}
              />
              <span title={name}>{name}</span>
              {isInEditor && <em>open</em>}
              <small>{size ?? (profiles.has(text) && "has errors")}</small>
            </label>
          </div>
        );
      })}
      <Button worded icon="insert" label="Add files…" onClick={open} />
      {trouble}
    </fieldset>
  );
}

function Levels({ entries, profiles }: Choices) {
  const levels = useArena((arena) => arena.levels);
  const picked = useArena((arena) => arena.picked);
  const add = (...more: LevelChoice[]) =>
    useArena.setState(({ levels }) => ({ levels: [...levels, ...more] }));
  const { open, trouble } = useOpener((files) =>
    add(...files.map((file) => ({ kind: "opened" as const, ...file }))),
  );
  const generatorOf = ({ text }: Entry) => profiles.get(text)?.generator;
  const ticked = entries.filter(({ key }) => picked.includes(key));
  const [generator] = (ticked.length > 0 ? ticked : entries).flatMap((it) => generatorOf(it) ?? []);
  const isBorrowed = (key: string) => levels.some((it) => it.kind === "borrowed" && it.key === key);
  const lenders = entries.filter(
    ({ key, text }) => profiles.get(text)?.has_map && !isBorrowed(key),
  );

  function onAdd(choice: string) {
    if (choice === "file") open();
    else if (choice === "generated") add({ kind: "generated", text: generator ?? "generated" });
    else add({ kind: "borrowed", key: choice });
  }

  function show(level: LevelChoice, index: number) {
    if (level.kind === "opened") return <span>{level.name}</span>;
    if (level.kind === "borrowed") {
      const lender = entries.find(({ key }) => key === level.key);
      return <span>{lender ? `${lender.name}’s level` : "A deleted draft’s level, left out"}</span>;
    }
    const retype = (text: string) =>
      useArena.setState({ levels: levels.map((it) => (it === level ? { ...level, text } : it)) });
    return (
      <span className="field">
        <input
          aria-label={`Level ${index + 1}`}
          value={level.text}
          spellCheck={false}
          autoCapitalize="off"
          onChange={({ target }) => retype(target.value)}
        />
      </span>
    );
  }

  return (
    <fieldset>
      <legend>Levels</legend>
      {levels.length === 0 && <p className="arena-group">Each file keeps its own.</p>}
      {levels.map((level, index) => (
        <div className="arena-level" key={index}>
          {show(level, index)}
          <Button
            icon="close"
            label={`Remove level ${index + 1}`}
            onClick={() => useArena.setState({ levels: levels.filter((it) => it !== level) })}
          />
        </div>
      ))}
      <Select label="Add a level" value="" onChange={onAdd}>
        <option value="" disabled>
          Add a level…
        </option>
        {generator && <option value="generated">Generated, anew for each seed</option>}
        {lenders.map(({ key, name }) => (
          <option key={key} value={key}>
            {name}’s level
          </option>
        ))}
        <option value="file">From a file…</option>
      </Select>
      {trouble}
    </fieldset>
  );
}
