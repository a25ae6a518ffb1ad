import { StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { launch } from "../engine/launch.ts";
import { PlaygroundContext } from "../state/context.ts";
import { startPlayground } from "../state/playground.ts";
import { localShelf } from "../state/storage.ts";
import { App } from "./App.tsx";
import { Boundary } from "./Boundary.tsx";

const playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
const playground = startPlayground({ launch, shelf: localShelf, playing });
const root = createRoot(document.getElementById("root") ?? document.body);

// At once, as index.html takes a splash that is still there on load to mean that we never ran.
flushSync(() =>
  root.render(
    <StrictMode>
      <Boundary>
        <PlaygroundContext value={playground}>
          <App />
        </PlaygroundContext>
      </Boundary>
    </StrictMode>,
  ),
);
