import { lazyPane } from "../../ui/lazyPane.tsx";

export const ChartsPane = lazyPane("Charts", () => import("./Charts.tsx"));
