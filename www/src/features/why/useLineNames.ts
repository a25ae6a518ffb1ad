import { useMemo } from "react";
import { useSelector } from "../../state/context.ts";
import { followLines } from "./lines.ts";
import { useDebugger } from "./state.ts";

/** Words for a line of the text that ran, by which it can be found in the editor. */
export function useLineNames(): (line: number) => string {
  const ran = useDebugger(({ source }) => source);
  const isStock = useSelector(({ view }) => view?.stockBrain === ran);
  // An HDDL problem's answers are cleared as soon as its text changes.
  const shown = useSelector(({ source, isHddl }) => (isHddl ? ran : source));

  return useMemo(() => {
    if (isStock) return (line) => `line ${line} of the stock brain`;
    const follow = followLines(ran, shown);
    return (line) => {
      const now = follow(line);
      return now === undefined ? "a line that has since been edited" : `line ${now}`;
    };
  }, [ran, shown, isStock]);
}
