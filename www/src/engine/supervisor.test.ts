/** The supervisor over the real engine, on connections that can be told to fail. */

import { readFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import * as engine from "../../pkg/engine.js";
import type { Connection } from "./connection.ts";
import { CommandHandler } from "./handler.ts";
import type { Command, View } from "./protocol.ts";
import { Supervisor, TIMEOUTS } from "./supervisor.ts";

engine.initSync({ module: readFileSync(new URL("../../pkg/engine_bg.wasm", import.meta.url)) });

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const domain = (action: string) => `
  fact done = 0
  action ${action} { do wait(1) set done += 1 }
  agent first = htn ${action}
  agent second = htn ${action}`;
const edit = (action: string): Command => ({ kind: "edit", source: domain(action) });
const mentions = (command: Command, word: string) => JSON.stringify(command).includes(word);

type Fault = (command: Command) => "crash" | "hang" | false;

async function running() {
  const rig = {
    fault: (() => false) as Fault,
    canLaunch: true,
    launches: 0,
    asked: [] as Command[],
    view: undefined as View | undefined,
    gaveUp: vi.fn(),
    unavailable: vi.fn(),
    async send(...commands: Command[]) {
      for (const command of commands) supervisor.send(command);
      await vi.advanceTimersByTimeAsync(0);
    },
    start: () => supervisor.start(),
    rest: () => supervisor.rest(),
    step: () => rig.view?.plan.steps[0]?.text,
  };

  async function launch(): Promise<Connection> {
    if (!rig.canLaunch) throw new Error("no Worker");
    rig.launches++;
    const handler = new CommandHandler(engine, 1);
    let hung: ((reason: Error) => void) | undefined;
    return {
      catalogue: handler.catalogue,
      close: (reason) => hung?.(reason),
      async ask(command) {
        if (command.kind === "job") throw new Error("a supervisor sends no jobs");
        rig.asked.push(command);
        const fault = rig.fault(command);
        if (fault === "crash") throw new Error("boom");
        if (!fault) return handler.handle(command);
        return new Promise((_, reject) => {
          hung = reject;
        });
      },
    };
  }

  const supervisor = new Supervisor(launch, {
    ready() {},
    update({ view }) {
      rig.view = view;
    },
    gaveUp: rig.gaveUp,
    unavailable: rig.unavailable,
  });
  supervisor.start();
  await rig.send({ kind: "load", source: domain("walk") });
  await rig.send({ kind: "advance", ticks: 45 });
  rig.asked = [];
  return rig;
}

function once(fault: "crash" | "hang"): Fault {
  const faults = [fault];
  return () => faults.pop() ?? false;
}

test("of the edits that wait only the latest is sent, and no ticks before it", async () => {
  const rig = await running();
  await rig.send(edit("a"), { kind: "advance", ticks: 9 }, edit("b"), edit("c"));
  expect(rig.asked).toEqual([edit("a"), edit("c")]);
});

test("an edit does not displace the load that it follows", async () => {
  const rig = await running();
  await rig.send({ kind: "step" }, { kind: "load", source: domain("a") }, edit("b"));
  expect([rig.step(), rig.view?.tick]).toEqual(["b", 0]);
});

test("loading a file with errors leaves no run, even after a crash", async () => {
  const rig = await running();
  await rig.send({ kind: "load", source: "nonsense" });
  rig.fault = once("crash");
  await rig.send({ kind: "step" });
  expect([rig.launches, rig.view]).toEqual([2, undefined]);
});

test("every step counts, though seeks are merged", async () => {
  const rig = await running();
  const seeks = [30, 20, 10].map((tick): Command => ({ kind: "seek", tick }));
  await rig.send(...seeks, { kind: "step" }, { kind: "step" });
  expect(rig.asked).toHaveLength(4);
  expect(rig.view?.tick).toBe(12);
});

test.each(["crash", "hang"] as const)(
  "after a %s the run is as if nothing happened",
  async (how) => {
    const [sound, hurt] = [await running(), await running()];
    for (const rig of [sound, hurt]) {
      const agent = rig.view?.agents[1]?.id ?? 0;
      await rig.send(edit("run"), { kind: "advance", ticks: 50 }, { kind: "seek", tick: 70 });
      await rig.send({ kind: "select", agent });
    }
    hurt.fault = once(how);
    for (const rig of [sound, hurt]) await rig.send({ kind: "step" });
    await vi.advanceTimersByTimeAsync(TIMEOUTS.first);

    expect(hurt.launches).toBe(2);
    expect(hurt.view).toMatchObject({ tick: 71, lastTick: 95 });
    expect(hurt.view).toEqual(sound.view);
    expect(hurt.gaveUp).not.toHaveBeenCalled();
  },
);

test("a source that kills the engine twice is dropped, and the last good one runs on", async () => {
  const rig = await running();
  rig.fault = (command) => mentions(command, "lethal") && "crash";
  await rig.send(edit("lethal"));
  expect(rig.gaveUp).toHaveBeenCalledExactlyOnceWith(edit("lethal"), "boom");
  expect([rig.launches, rig.step(), rig.view?.tick]).toEqual([3, "walk", 45]);

  await rig.send(edit("cured"));
  expect([rig.step(), rig.view?.tick]).toEqual(["cured", 45]);
});

test("a source that hangs gives way to the next edit", async () => {
  const rig = await running();
  rig.fault = (command) => mentions(command, "endless") && "hang";
  await rig.send(edit("endless"), edit("cured"));
  await vi.advanceTimersByTimeAsync(TIMEOUTS.outdated);
  expect([rig.launches, rig.step(), rig.view?.tick]).toEqual([2, "cured", 45]);
});

test("an engine that dies of everything is not restarted for ever", async () => {
  const rig = await running();
  rig.fault = () => "crash";
  await rig.send({ kind: "step" });
  expect(rig.gaveUp.mock.calls.map(([command]) => command.kind)).toEqual(["restore", "step"]);
  expect(rig.launches).toBe(5);
});

test("while no Worker can start, the run and the edits are kept for one that does", async () => {
  const rig = await running();
  rig.canLaunch = false;
  rig.fault = once("crash");
  await rig.send(edit("a"));
  await rig.send(edit("b"));
  expect(rig.unavailable).toHaveBeenCalledExactlyOnceWith("no Worker");

  rig.canLaunch = true;
  rig.start();
  await rig.send();
  expect([rig.step(), rig.view?.tick]).toEqual(["b", 45]);
});

test("an engine at rest starts no Worker until it is needed, and then carries on", async () => {
  const rig = await running();
  const tick = rig.view?.tick ?? 0;
  rig.rest();
  await rig.send();
  expect(rig.launches).toBe(1);
  await rig.send({ kind: "step" });
  expect([rig.launches, rig.view?.tick]).toEqual([2, tick + 1]);
});

test("an edit is sent at once behind another command, and again if that kills the Worker", async () => {
  const rig = await running();
  rig.asked.length = 0;
  let hasHung = false;
  rig.fault = ({ kind }) => {
    const hangs = kind === "step" && !hasHung;
    hasHung ||= hangs;
    return hangs && "hang";
  };
  await rig.send({ kind: "step" }, edit("ahead"));
  expect(rig.asked.map(({ kind }) => kind)).toEqual(["step", "edit"]);
  await vi.advanceTimersByTimeAsync(TIMEOUTS.first);
  expect(rig.asked.slice(2).map(({ kind }) => kind)).toEqual(["restore", "step", "edit"]);
  expect(rig.step()).toBe("ahead");
});
