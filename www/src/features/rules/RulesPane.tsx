import { lazyPane } from "../../ui/lazy.tsx";

export const RulesPane = lazyPane("Rules", () => import("./Rules.tsx"));
