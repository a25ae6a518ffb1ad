import { useCallback, useSyncExternalStore } from "react";

/** Where the page has room for only two panes at a time. */
export const NARROW = "(width < 860px) or ((width < 1100px) and (height < 560px))";

export function useMedia(query: string): boolean {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const list = matchMedia(query);
      list.addEventListener("change", onChange);
      return () => list.removeEventListener("change", onChange);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}
