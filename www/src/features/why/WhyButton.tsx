import { usePlayground } from "../../state/context.ts";
import { Button } from "../../ui/Button.tsx";
import { debuggerOf, useDebugger } from "./state.ts";

const BRANCHES = {
  path: "M1.75 2.5h4v3h-4zM10.25 2.5h4v3h-4zM10.25 10.5h4v3h-4zM5.75 4h4.5M8 4v8h2.25",
};

export function WhyButton() {
  const debuggerStore = debuggerOf(usePlayground());
  const isOpen = useDebugger((state) => state.isOpen);
  return (
    <Button
      worded
      icon={BRANCHES}
      label="Why?"
      title="Ask why each branch was taken or not"
      className="why-button"
      aria-pressed={isOpen}
      onClick={() => debuggerStore.setOpen(!isOpen)}
    />
  );
}
