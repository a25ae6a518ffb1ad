/** A connection to one Worker, which answers its requests in order. */

import type { Catalogue, Command, Job, PlanView, Reply, Request, Update } from "./protocol.ts";

export interface Connection {
  readonly catalogue: Catalogue;
  /** Hears an edit's plan, ahead of its update. */
  onPlan?(plan: PlanView): void;
  /** Rejects if the Worker panics or dies, or if the connection is closed meanwhile. */
  ask(command: Command | Job): Promise<Update>;
  close(reason: Error): void;
}

/** How long a Worker may take to load and compile the wasm, in ms. */
const BOOT_LIMIT = 60_000;

export async function connect(
  worker: Worker,
  wasm: ArrayBuffer,
  seed: number,
): Promise<Connection> {
  const waiting: { resolve(reply: Reply): void; reject(reason: Error): void }[] = [];
  let closed: Error | undefined;

  function close(reason: Error) {
    closed ??= reason;
    worker.terminate();
    for (const { reject } of waiting.splice(0)) reject(closed);
  }

  function request(message: Request): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (closed) return reject(closed);
      waiting.push({ resolve, reject });
      worker.postMessage(message);
    });
  }

  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    if (data.kind === "crash") close(new Error(data.reason));
    else if (data.kind === "plan") connection.onPlan?.(data.plan);
    else waiting.shift()?.resolve(data);
  };
  worker.onmessageerror = () => close(new Error("its answer could not be read"));
  worker.onerror = (event) => {
    event.preventDefault();
    close(new Error(event.message || "its Worker could not be loaded"));
  };

  const timer = setTimeout(() => close(new Error("its Worker did not answer")), BOOT_LIMIT);
  const ready = await request({ kind: "boot", wasm, seed }).finally(() => clearTimeout(timer));
  if (ready.kind !== "ready") throw new Error("its Worker answered out of turn");

  const connection: Connection = {
    catalogue: ready.catalogue,
    close,
    async ask(command) {
      const reply = await request(command);
      if (reply.kind !== "update") throw new Error("its Worker answered out of turn");
      return reply.update;
    },
  };
  return connection;
}
