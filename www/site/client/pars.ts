/** What a mission's tests mean. A par is a test with a name such as "par for time: 8 seconds". */

export const PARS = ["time", "damage", "size"] as const;
export type Par = (typeof PARS)[number];

export function parOf(test: string): Par | undefined {
  return PARS.find((par) => test.startsWith(`par for ${par}: `));
}

/** What the browser remembers a mission that is done as. */
export function missionId(name: string): string {
  return `mission/${name}`;
}

export function parId(mission: string, par: Par): string {
  return `${mission}/${par}`;
}

/** A par counts only for a brain that also wins on the level and on every variation. */
export function judgeMission(tests: { name: string; passed: boolean }[], wasDone = false) {
  const [goal, ...variations] = tests.filter(({ name }) => !parOf(name));
  const lost = variations.filter(({ passed }) => !passed).length;
  const isDone = !!goal?.passed && variations.length > 0 && lost === 0;
  const met = PARS.filter(
    (par) => isDone && tests.some((it) => it.passed && parOf(it.name) === par),
  );
  const missed = PARS.filter((par) => !met.includes(par));
  const state = wasDone ? "Done before, and you keep your stars." : "Not done yet.";
  let words = `${state} The variations run once the first test passes.`;
  if (lost > 0) words = `${state} This brain fails ${lost} of the ${variations.length} variations.`;
  if (isDone) words = "Mission done, and every par is met.";
  if (isDone && missed.length > 0) {
    words = `Mission done. This brain is over par for ${new Intl.ListFormat("en-GB").format(missed)}.`;
  }
  return { isDone, met, words };
}
