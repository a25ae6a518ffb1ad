import { lazyPane } from "../../ui/lazy.tsx";

export const TestsPane = lazyPane("Tests", () => import("./Tests.tsx"));
