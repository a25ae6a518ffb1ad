import { useState } from "react";
import { reasonOf } from "../../engine/reason.ts";
import { usePlayground, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";

const PODIUM = { path: "M5.75 13.25V3.25h4.5v10M5.75 6.75h-4v6.5h12.5v-4h-4" };

/** The first screen does without the arena, so it is fetched when it is first opened. */
export function ArenaButton({ worded }: { worded: boolean }) {
  const { store } = usePlayground();
  const isReady = useSelector((state) => state.engine.status === "ready");
  const [parts, setParts] = useState<typeof import("./Arena.tsx")>();

  async function open() {
    try {
      setParts(await import("./Arena.tsx"));
    } catch (error) {
      const text = `The arena could not be loaded (${reasonOf(error)}). Reload the page: your work is saved.`;
      store.setState({ notice: { text } });
    }
  }

  return (
    <>
      <Button
        icon={PODIUM}
        label="Arena"
        title="Arena: compare brains over many seeds"
        worded={worded}
        aria-haspopup="dialog"
        disabled={!isReady}
        onClick={open}
      />
      {parts && <parts.Arena onClose={() => setParts(undefined)} />}
    </>
  );
}
