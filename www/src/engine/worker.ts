/** The Worker's entry point. It fetches nothing: the page hands it the wasm. */

import init from "../../pkg/engine.js";
import { catalogue, Host } from "./host.ts";
import type { Reply, Request } from "./protocol.ts";
import { reasonOf } from "./reason.ts";

let host: Host | undefined;

async function answer(request: Request): Promise<Reply> {
  if (request.kind === "boot") {
    await init({ module_or_path: request.wasm });
    host = new Host(request.seed);
    return { kind: "ready", catalogue: catalogue() };
  }
  if (!host) throw new Error("a command came before the wasm");
  return { kind: "update", update: host.handle(request) };
}

function buffersOf(reply: Reply): Transferable[] {
  if (reply.kind !== "update") return [];
  const { scene, analysis } = reply.update;
  const arrays = [scene?.backdrop, scene?.shapes, analysis?.tokens];
  return arrays.flatMap((array) => (array ? [array.buffer] : []));
}

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  const reply = await answer(data).catch(
    (error: unknown): Reply => ({ kind: "crash", reason: reasonOf(error) }),
  );
  self.postMessage(reply, { transfer: buffersOf(reply) });
};
