import { useEffect, useState } from "react";
import { reasonOf } from "../../engine/reason.ts";

/** The result of some work, which starts again when `key` changes. It is empty until then. */
export function useAnswer<T>(
  key: unknown,
  work: (signal: AbortSignal) => Promise<T>,
): { value?: T; trouble?: string } {
  const [answer, setAnswer] = useState<{ key: unknown; value?: T; trouble?: string }>();
  useEffect(() => {
    const pass = new AbortController();
    work(pass.signal)
      .then(
        (value) => ({ value }),
        (error) => ({ trouble: reasonOf(error) }),
      )
      .then((result) => pass.signal.aborted || setAnswer({ key, ...result }));
    return () => pass.abort();
  }, [key]);
  return answer?.key === key && answer ? answer : {};
}
