import { lazyPane } from "../../ui/lazyPane.tsx";

export const TestsPane = lazyPane("Tests", () => import("./Tests.tsx"));
