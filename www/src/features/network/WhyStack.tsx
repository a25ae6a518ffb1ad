import { AnswersPane } from "../why/panes.tsx";
import { NetworkPane } from "./NetworkPane.tsx";

/** The answers and their picture in one box, side by side or stacked as its room allows. */
export function WhyStack({ isReadOnly }: { isReadOnly?: boolean }) {
  return (
    <div className="debugger-stack">
      <AnswersPane />
      <NetworkPane isReadOnly={isReadOnly} />
    </div>
  );
}
