import { lazyPane } from "../../ui/lazyPane.tsx";

export const RulesPane = lazyPane("Rules", () => import("./Rules.tsx"));
