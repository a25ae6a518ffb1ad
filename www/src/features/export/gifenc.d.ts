/** The part of gifenc that is used here. It has no types of its own. */
declare module "gifenc" {
  /** Each colour is red, green and blue. */
  export type Palette = number[][];

  interface FrameOptions {
    palette: Palette;
    /** In ms. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
  export function quantize(rgba: Uint8Array, mostColours: number): Palette;
  export function nearestColorIndexWithDistance(palette: Palette, rgb: number[]): [number, number];
}
