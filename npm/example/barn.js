// Twenty seconds in a barn, at 60 frames a second. `node.js` and `index.html` both run this.
import { Brains, Domain, init } from "skulk-htn";

const CAT = 1;

/**
 * @param {string | Uint8Array} source The text or the bytes of cat.skulk.
 * @param {(line: string) => void} print
 */
export async function play(source, print) {
  await init();
  const mice = new Set([101, 102, 103]);
  let hunger = 0;

  const brains = new Brains(new Domain(source), {
    pounce({ args, ticks }) {
      if (ticks < 15) return "running";
      const mouse = Number(args[0]);
      mice.delete(mouse);
      brains.forget([mouse]);
      hunger = 0;
      return "success";
    },
  });
  brains.spawn(CAT, "cat");
  brains.recordEvents(true);

  for (let frame = 0; frame < 20 * 60; frame++) {
    hunger += 1 / 60;
    brains.set(CAT, "hunger", hunger);
    brains.setEntities(CAT, "Mouse", mice);
    brains.update(1 / 60, { milliseconds: 1 });
    for (const { tick, kind, steps } of brains.takeEvents()) {
      if (kind !== "plan") print(`${tick} ${kind} ${steps.map((step) => step.text)}`);
    }
  }
  print(`The cat caught ${brains.get(CAT, "caught")} mice.`);
}
