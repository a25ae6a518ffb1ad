import { type ReactNode, StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { PlaygroundContext } from "../state/context.ts";
import type { Playground } from "../state/playground.ts";
import { Boundary } from "./Boundary.tsx";

/** At once, as index.html takes a splash that is still there on load to mean that we never ran. */
export function mount(playground: Playground, page: ReactNode): void {
  const root = createRoot(document.getElementById("root") ?? document.body);
  flushSync(() =>
    root.render(
      <StrictMode>
        <Boundary>
          <PlaygroundContext value={playground}>{page}</PlaygroundContext>
        </Boundary>
      </StrictMode>,
    ),
  );
}
