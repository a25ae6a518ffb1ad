/** Times keystrokes inside the page, so that the test driver's own delays do not count. */

import type { Skulk } from "../e2e/support/skulk.ts";

/** Milliseconds from a key's press until the frame that shows its result has been rendered. */
export interface Timing {
  editor: number;
  plan: number;
}

/**
 * Types `digit` over the character before the cursor, and times how long `mark(digit` takes
 * to show in the editor and, unless no plan is expected, in the plan.
 */
export async function timeKey(skulk: Skulk, digit: number, expectsPlan: boolean): Promise<Timing> {
  const { page } = skulk;
  await page.keyboard.press("Shift+ArrowLeft");
  const pending = await page.evaluateHandle(
    ({ text, expectsPlan }) => {
      let pressed = 0;
      const onKey = ({ timeStamp }: KeyboardEvent) => {
        pressed = timeStamp;
      };
      addEventListener("keydown", onKey, { once: true, capture: true });

      // A message posted from an animation frame arrives just after that frame is rendered.
      const rendered = () =>
        new Promise((resolve) => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = resolve;
          requestAnimationFrame(() => port2.postMessage(null));
        });

      const shown = (label: string) =>
        new Promise<number>((resolve) => {
          const element = document.querySelector(`[aria-label="${label}"]`) ?? document;
          const observer = new MutationObserver(async () => {
            if (!element.textContent?.includes(text)) return;
            observer.disconnect();
            await rendered();
            resolve(performance.now() - pressed);
          });
          observer.observe(element, { subtree: true, childList: true, characterData: true });
        });

      return { both: Promise.all([shown("Domain"), expectsPlan ? shown("Plan") : Number.NaN]) };
    },
    { text: `mark(${digit}`, expectsPlan },
  );
  await page.keyboard.press(`${digit}`);
  const [editor, plan] = await pending.evaluate(({ both }) => both);
  return { editor, plan };
}

/** Milliseconds from a key until the network's focused node is rendered in another place. */
export async function timeMove({ page }: Skulk, key: string): Promise<number> {
  const pending = await page.evaluateHandle(() => {
    let pressed = 0;
    const onKey = ({ timeStamp }: KeyboardEvent) => {
      pressed = timeStamp;
    };
    addEventListener("keydown", onKey, { capture: true });
    const place = () => document.querySelector(".network [tabindex='0']")?.ariaPosInSet;
    async function wait(before = place()) {
      while (place() === before) await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      removeEventListener("keydown", onKey, { capture: true });
      return performance.now() - pressed;
    }
    return { time: wait() };
  });
  await page.keyboard.press(key);
  return pending.evaluate(({ time }) => time);
}

export function quantile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.round(share * (sorted.length - 1))] ?? Number.NaN;
}
