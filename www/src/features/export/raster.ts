/** From SVG to pixels, with the browser's own renderer. */

const PNG_SCALE = 2;
/** The most that a canvas may have in every browser. Safari on a phone sets the area. */
const LONGEST_SIDE = 16_384;
const LARGEST_AREA = 4096 * 4096;

/** Not a `blob:` address, which from a disk or in a sandbox would taint a canvas. */
export function addressOf(svg: string): string {
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
}

export async function imageOf(svg: string): Promise<HTMLImageElement> {
  const image = new Image();
  // Not `decode`, which waits for as long as the tab is hidden.
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error("the browser could not draw the picture"));
    image.src = addressOf(svg);
  });
  return image;
}

export function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("the browser has no room for a canvas");
  return pen;
}

/** Twice the picture's size, or as much as a canvas can have. */
export function pngSize(width: number, height: number): { width: number; height: number } {
  const most = [LONGEST_SIDE / Math.max(width, height), Math.sqrt(LARGEST_AREA / (width * height))];
  const scaled = (side: number) => Math.max(1, Math.floor(side * Math.min(PNG_SCALE, ...most)));
  return { width: scaled(width), height: scaled(height) };
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = await imageOf(svg);
  const size = pngSize(image.naturalWidth, image.naturalHeight);
  const canvas = Object.assign(document.createElement("canvas"), size);
  const pen = penOf(canvas);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, size.width, size.height);
  pen.drawImage(image, 0, 0, size.width, size.height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("the browser has no room for so large a picture");
  return png;
}
