import { lazyPane } from "../../ui/lazy.tsx";

export const LazyDebugger = lazyPane("Why", () => import("./Debugger.tsx"));
