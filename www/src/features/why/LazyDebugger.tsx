import { lazy, Suspense } from "react";
import { Pane } from "../../ui/Pane.tsx";

const Debugger = lazy(() => import("./Debugger.tsx").catch(() => ({ default: DebuggerMissing })));

/** The first screen does without the debugger, so it is fetched when it is first opened. */
export function LazyDebugger({ isStacked }: { isStacked?: boolean }) {
  return (
    <Suspense fallback={<Pane title="Why">{null}</Pane>}>
      <Debugger isStacked={isStacked} />
    </Suspense>
  );
}

function DebuggerMissing(_: { isStacked?: boolean }) {
  return (
    <Pane title="Why">
      <p className="remark">
        The debugger could not be loaded. Reload the page: your work is saved.
      </p>
    </Pane>
  );
}
