import * as engine from "../../pkg/lean.js";
import type { Engine } from "./host.ts";
import { serve } from "./worker.ts";

// The host looks for a method before it calls it.
serve(engine as unknown as Engine);
