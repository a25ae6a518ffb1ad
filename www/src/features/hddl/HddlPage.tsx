import { lazyPane } from "../../ui/lazy.tsx";

export const HddlPage = lazyPane("HDDL", () => import("./Workbench.tsx"));
