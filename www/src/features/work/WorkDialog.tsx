import { type FormEvent, useEffect, useState } from "react";
import { usePlayground } from "../../state/context.ts";
import { writeBackup } from "../../storage/backup.ts";
import { askToPersist } from "../../storage/browser.ts";
import type { WorkStorage } from "../../storage/service.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { askForFiles, download } from "../../ui/files.ts";
import { sentence } from "../../ui/format.ts";
import { openFiles } from "../files/files.ts";
import { restore } from "../files/opening.ts";
import { NewButtons } from "../gallery/NewButtons.tsx";
import { Drafts } from "./Drafts.tsx";
import { StoredWork } from "./StoredWork.tsx";
import "./work.css";

export function WorkDialog({ onClose }: { onClose(): void }) {
  const playground = usePlayground();
  const { storage } = playground;

  function chooseFiles() {
    askForFiles((files) => {
      void openFiles(playground, files);
      onClose();
    });
  }

  return (
    <Dialog title="Your work" onClose={onClose}>
      <div className="work-buttons">
        <NewButtons onOpened={onClose} />
        <Button label="Open a file…" onClick={chooseFiles} />
      </div>
      <LinkForm onOpened={onClose} />
      {storage && <Backup storage={storage} />}
      <Drafts onOpened={onClose} />
      {storage && <StoredWork storage={storage} onOpened={onClose} />}
    </Dialog>
  );
}

function LinkForm({ onOpened }: { onOpened(): void }) {
  const { actions } = usePlayground();
  const [text, setText] = useState("");
  const [trouble, setTrouble] = useState<string>();

  async function open(event: FormEvent) {
    event.preventDefault();
    const answer = (await actions.ask("readLink", text)) ?? { Err: "the engine failed on it" };
    if ("Err" in answer) return setTrouble(sentence(answer.Err));
    const { link, warning } = answer.Ok;
    void actions.openLink(link);
    if (warning) actions.notify({ text: sentence(warning) });
    onOpened();
  }

  return (
    <form className="work-link field" onSubmit={open}>
      <input
        aria-label="Link to open"
        placeholder="Paste a link, from any copy of Skulk"
        value={text}
        spellCheck={false}
        autoCapitalize="off"
        onChange={({ target }) => setText(target.value)}
      />
      <Button type="submit" label="Open the link" disabled={text.trim() === ""} />
      {trouble && <p role="alert">{trouble}</p>}
    </form>
  );
}

function Backup({ storage }: { storage: WorkStorage }) {
  const playground = usePlayground();
  const [isPersistent, setPersistent] = useState(false);
  const [outcome, setOutcome] = useState<{ text: string; isBad?: boolean }>();
  useEffect(() => void askToPersist().then(setPersistent), []);

  async function save() {
    const day = new Date().toISOString().slice(0, 10);
    download(`skulk-work-${day}.json`, await writeBackup(storage));
  }

  async function take([file]: File[]) {
    if (!file) return;
    const restored = await restore(playground, file);
    if ("Ok" in restored) setOutcome({ text: restored.Ok });
    else setOutcome({ text: `Cannot restore “${file.name}”: ${restored.Err}.`, isBad: true });
  }

  return (
    <section className="work-backup" aria-label="Keeping it safe">
      <p>
        Your drafts, trainings and lessons are in this browser only.{" "}
        {isPersistent
          ? "It has agreed to keep them, but clearing its data deletes them."
          : "It may clear them: Safari does after a week without a visit."}{" "}
        Keep a copy, which also takes them to another computer.
      </p>
      <div className="work-buttons">
        <Button label="Save all as a file" onClick={save} />
        <Button label="Restore from a file…" onClick={() => askForFiles(take)} />
      </div>
      {outcome && <p role={outcome.isBad ? "alert" : "status"}>{outcome.text}</p>}
    </section>
  );
}
