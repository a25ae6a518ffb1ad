import { lazyPane } from "../../ui/lazyPane.tsx";

export const HddlPage = lazyPane("HDDL", () => import("./Workbench.tsx"));
