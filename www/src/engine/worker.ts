/** What a Worker does. It fetches nothing: the page hands it the wasm. */

import type { Bindings, CommandHandler } from "./handler.ts";
import type { Reply, Request } from "./protocol.ts";
import { reasonOf } from "./reason.ts";

export function serve(engine: Bindings, Handler: typeof CommandHandler): void {
  let handler: CommandHandler | undefined;

  async function answer(request: Request): Promise<Reply> {
    if (request.kind === "boot") {
      await engine.default({ module_or_path: request.wasm });
      handler = new Handler(engine, request.seed);
      handler.onPlan = (plan) => self.postMessage({ kind: "plan", plan } satisfies Reply);
      return { kind: "ready", catalogue: handler.catalogue };
    }
    if (!handler) throw new Error("a command came before the wasm");
    if (request.kind !== "job") return { kind: "update", update: handler.handle(request) };
    const answer = Reflect.apply(Reflect.get(engine, request.name), undefined, request.args);
    return { kind: "update", update: { answer } };
  }

  self.onmessage = async ({ data }: MessageEvent<Request>) => {
    const reply = await answer(data).catch(
      (error: unknown): Reply => ({ kind: "crash", reason: reasonOf(error) }),
    );
    self.postMessage(reply, { transfer: buffersOf(reply) });
  };
}

function buffersOf(reply: Reply): Transferable[] {
  if (reply.kind !== "update") return [];
  const { scene, analysis } = reply.update;
  const arrays = [scene?.backdrop, scene?.shapes, analysis?.tokens];
  return arrays.flatMap((array) => (array ? [array.buffer] : []));
}
