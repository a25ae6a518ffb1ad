import { lazyPane } from "../../ui/lazy.tsx";

export const ChartsPane = lazyPane("Charts", () => import("./Charts.tsx"));
