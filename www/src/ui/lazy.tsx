/** Parts that the first screen does not need. They are fetched when they are first shown. */

import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { Button } from "./Button.tsx";
import { unfetched } from "./format.ts";
import { Pane } from "./Pane.tsx";

type Load<Props> = () => Promise<{ default: ComponentType<Props> }>;

/** One try brings back every part that is missing. */
const retries = new EventTarget();

/**
 * In place of React's `lazy`, which throws when a fetch fails and never fetches again. Until the
 * part has loaded, `frame` is shown: empty, or with a button to try again.
 */
export function lazyPart<Props extends object>(
  load: Load<Props>,
  frame = (content: ReactNode) => content,
): ComponentType<Props> {
  let loaded: Awaited<ReturnType<typeof load>> | undefined;

  return function LazyPart(props) {
    const [part, setPart] = useState(loaded);
    const [hasFailed, setFailed] = useState(false);

    function fetchPart() {
      load().then(
        (module) => {
          loaded = module;
          setPart(module);
        },
        () => setFailed(true),
      );
    }
    useEffect(() => {
      if (part) return;
      fetchPart();
      const listeners = new AbortController();
      addEventListener("online", fetchPart, listeners);
      retries.addEventListener("try", fetchPart, listeners);
      return () => listeners.abort();
    }, [part]);

    if (part) return <part.default {...props} />;
    return frame(
      hasFailed && (
        <div className="unfetched">
          <p role="alert">{unfetched("This part")}</p>
          <Button
            primary
            label="Try again"
            onClick={() => retries.dispatchEvent(new Event("try"))}
          />
        </div>
      ),
    );
  };
}

export function lazyPane<Props extends object>(title: string, load: Load<Props>) {
  return lazyPart(load, (content) => <Pane title={title}>{content}</Pane>);
}
