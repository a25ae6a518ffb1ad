import { type ComponentType, lazy, Suspense } from "react";
import { Pane } from "./Pane.tsx";

/** A pane that the first screen does without, and that is fetched when it is first shown. */
export function lazyPane(title: string, load: () => Promise<{ default: ComponentType }>) {
  const Missing = () => (
    <Pane title={title}>
      <p className="remark">This pane could not be loaded. Reload the page: your work is saved.</p>
    </Pane>
  );
  const Loaded = lazy(() => load().catch(() => ({ default: Missing })));
  return () => (
    <Suspense fallback={<Pane title={title}>{null}</Pane>}>
      <Loaded />
    </Suspense>
  );
}
