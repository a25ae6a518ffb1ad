import { lazy, Suspense } from "react";
import { Pane } from "../../ui/Pane.tsx";

const Tests = lazy(() => import("./Tests.tsx").catch(() => ({ default: TestsMissing })));

/** The first screen does without tests, so their pane is fetched when it is first shown. */
export function TestsPane() {
  return (
    <Suspense fallback={<Pane title="Tests">{null}</Pane>}>
      <Tests />
    </Suspense>
  );
}

function TestsMissing() {
  return (
    <Pane title="Tests">
      <p className="remark">This pane could not be loaded. Reload the page: your work is saved.</p>
    </Pane>
  );
}
