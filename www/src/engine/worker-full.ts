import * as engine from "../../pkg/engine.js";
import { serve } from "./worker.ts";

serve(engine);
