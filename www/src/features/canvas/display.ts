import { Camera, type Point, type Size } from "./camera.ts";
import { type GestureTarget, watchGestures } from "./gestures.ts";
import { holdContext } from "./graphics.ts";
import { type Scene, type Theme, worldSize } from "./scene.ts";
import type { Tool } from "./tool.ts";
import { type Draw, openViewer } from "./viewer.ts";

/** Device pixels along a side. Any WebGL can hold a texture this large. */
const LARGEST_SIDE = 4096;
const NO_WEBGL =
  "The world cannot be drawn, because WebGL is off or missing in this browser. " +
  "Everything else still works.";

export interface Trouble {
  text: string;
  retry?(): void;
}

export interface DisplayEvents {
  /** Why nothing can be drawn, or nothing once something can. */
  onTrouble(trouble?: Trouble): void;
}

/** Keeps a canvas showing the latest scene, drawing only when something has changed. */
export class Display implements GestureTarget {
  tool: Tool | undefined;
  readonly #canvas: HTMLCanvasElement;
  readonly #events: DisplayEvents;
  readonly #camera: Camera;
  readonly #life = new AbortController();
  #scene: Scene = { backdrop: new Float32Array(), shapes: new Float32Array() };
  #theme: Theme = "light";
  #size: Size = { width: 0, height: 0 };
  /** The whole device pixels that the canvas covers, where the browser tells. */
  #pixels: ResizeObserverSize | undefined;
  #draw: Draw | undefined;
  #frame: number | undefined;
  /** When the scene came, and where the followed agent was shown then. */
  #arrival: { time: number; followed?: Point } = { time: 0 };

  constructor(canvas: HTMLCanvasElement, events: DisplayEvents, camera = new Camera()) {
    this.#canvas = canvas;
    this.#events = events;
    this.#camera = camera;
    watchGestures(canvas, this, this.#life.signal);
    this.#watchSize();
    this.#watchDensity();
    holdContext(canvas, this.#life.signal, {
      gained: (gl) => this.#open(gl),
      released: () => this.#blank(),
      lost: () => this.#blank({ text: "Waiting for the graphics to come back…" }),
      missing: () => this.#blank({ text: NO_WEBGL }),
    });
  }

  show(scene: Scene): void {
    const old = this.#scene;
    const time = performance.now();
    this.#arrival = { time, followed: this.#followed(this.#lag(time)) };
    this.#scene = scene;
    this.#camera.setWorld(worldSize(scene), scene.corner);
    const { followed } = scene;
    const isPicked = followed && old.followed && followed.picks > old.followed.picks;
    if (isPicked) {
      this.#arrival.followed = followed;
      this.moveCamera((camera) => camera.follow(followed));
    }
    // An edit while paused often brings the same picture again.
    if (scene.backdrop !== old.backdrop || !same(scene.shapes, old.shapes)) this.#invalidate();
  }

  setTheme(theme: Theme): void {
    this.#theme = theme;
    this.#invalidate();
  }

  moveCamera(move: (camera: Camera) => void): void {
    move(this.#camera);
    this.#invalidate();
  }

  toTiles(at: Point): Point {
    return this.#camera.toTiles(at);
  }

  close(): void {
    this.#life.abort();
    this.#draw = undefined;
  }

  async #open(gl: WebGLRenderingContext): Promise<void> {
    try {
      this.#draw = await openViewer(
        gl,
        getComputedStyle(this.#canvas).fontFamily,
        this.#life.signal,
      );
      if (this.#draw) this.#events.onTrouble();
      this.#invalidate();
    } catch (error) {
      this.#fail(error, () => this.#open(gl));
    }
  }

  #blank(trouble?: Trouble): void {
    this.#draw = undefined;
    this.#canvas.removeAttribute("data-drawn");
    this.#events.onTrouble(trouble);
  }

  #fail(error: unknown, retry?: () => void): void {
    const cause = error instanceof Error ? error.message : String(error);
    const text = `The world cannot be drawn (${cause}). Everything else still works.`;
    this.#blank({ text, retry });
  }

  #invalidate(): void {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      this.#paint();
    });
  }

  #paint(): void {
    const { width, height } = this.#size;
    if (!this.#draw || width < 1 || height < 1) return;
    const density = Math.min(devicePixelRatio, LARGEST_SIDE / Math.max(width, height));
    // One pixel too many or too few, and the browser would blur the picture to stretch it.
    const side = (length: number, told = 0) =>
      Math.abs(told - length * density) < 1 && told > 0 ? told : Math.ceil(length * density);
    const size = {
      width: side(width, this.#pixels?.inlineSize),
      height: side(height, this.#pixels?.blockSize),
    };
    const lag = this.#lag(performance.now());
    this.#camera.keepUpWith(this.#followed(lag));
    this.#canvas.toggleAttribute("data-fitted", this.#camera.isFitted);
    this.#placeMarks();
    try {
      const frame = { scene: this.#scene, camera: this.#camera, theme: this.#theme, size, density };
      if (this.#draw({ ...frame, lag })) this.#invalidate();
      const { backdrop, shapes } = this.#scene;
      this.#canvas.toggleAttribute("data-drawn", backdrop.length + shapes.length > 0);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** The share of the scene's glide that is left. */
  #lag(now: number): number {
    const { glide } = this.#scene;
    return glide ? Math.max(1 - (now - this.#arrival.time) / glide, 0) : 0;
  }

  /** The camera glides with the agent that it follows, which would otherwise shake. */
  #followed(lag: number): Point | undefined {
    const to = this.#scene.followed;
    if (!to) return;
    const from = this.#arrival.followed ?? to;
    return { x: to.x + (from.x - to.x) * lag, y: to.y + (from.y - to.y) * lag };
  }

  /** Tells the style sheet where the tiles are, for what is laid over them. */
  #placeMarks(): void {
    const { zero, scale } = this.#camera;
    for (const [name, pixels] of Object.entries({ left: zero.x, top: zero.y, tile: scale })) {
      this.#canvas.parentElement?.style.setProperty(`--${name}`, `${pixels}px`);
    }
  }

  #watchSize(): void {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      this.#size = entry.contentRect;
      this.#pixels = entry.devicePixelContentBoxSize?.[0];
      this.#camera.setViewport(this.#size);
      // At once, or the old picture would show stretched for a frame.
      this.#paint();
    });
    observer.observe(this.#canvas);
    this.#life.signal.addEventListener("abort", () => observer.disconnect());
  }

  /** A move to another screen changes the density with no change of size. */
  #watchDensity(): void {
    const onChange = () => {
      this.#invalidate();
      this.#watchDensity();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", onChange, { once: true, signal: this.#life.signal });
  }
}

function same(a: Float32Array, b: Float32Array): boolean {
  return a.length === b.length && a.every((value, index) => value === b[index]);
}
