import { usePlayground, useSelector } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { debuggerOf, useDebugger } from "../why/state.ts";
import { networkOf, useNetwork } from "./state.ts";

const TREE = {
  path: "M6 2h4v3.5H6zM1.75 10.5h4V14h-4zM10.25 10.5h4V14h-4zM8 5.5V8m-4.25 2.5V8h8.5v2.5",
};

/** Whether a wide page shows the network. A world of crowds needs the room for its charts. */
export function useIsNetworkShown(): boolean {
  const isCrowd = useSelector(({ view }) => !!view?.hasWorldCharts);
  const isDebugging = useDebugger((state) => state.isOpen);
  const isShown = useNetwork((state) => state.isShown);
  return isDebugging || (isShown ?? !isCrowd);
}

export function NetworkButton() {
  const playground = usePlayground();
  const isShown = useIsNetworkShown();
  function toggle() {
    networkOf(playground).setShown(!isShown);
    debuggerOf(playground).setOpen(false);
  }
  return <Button icon={TREE} label="Show the network" aria-pressed={isShown} onClick={toggle} />;
}
