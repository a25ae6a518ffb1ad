/** A world of one's own on the canvas, judged by its pixels. */

import { expectAccessible, pixelOf, type Tile } from "./support/map.ts";
import { expect, type Skulk, test } from "./support/skulk.ts";

const WORLD = `type Thing = apple | sign | essay
level """
  #######
  #w....#
  #.aSe.#
  #.....#
  #######
"""
legend { "w" = walker  "a" = apple  "S" = sign  "e" = essay }
look walker = "😠"
look apple = "🍎"
look sign = "T"
look essay = "<b>far too long for one tile</b>"
agent walker = htn rest
action rest { do wait(9) }
`;
const APPLE: Tile = [2, 2];
const SIGN: Tile = [3, 2];

async function open(skulk: Skulk, source = WORLD) {
  await skulk.open();
  await skulk.write(source);
  await expect.poll(() => skulk.description()).toContain("apple (🍎) at tile(2, 2)");
}

/** Shares of the pixels in the middle of a tile, and how many pixels a change of tone takes. */
async function survey(skulk: Skulk, [column, row]: Tile) {
  const { x, y } = await pixelOf(skulk, [column, row]);
  const side = 0.9 * ((await pixelOf(skulk, [column + 1, row])).x - x);
  const clip = { x: x - side / 2, y: y - side / 2, width: side, height: side };
  const png = [...(await skulk.page.screenshot({ clip }))];
  return skulk.page.evaluate(async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
    const { width, height } = image;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen?.drawImage(image, 0, 0);
    const data = pen?.getImageData(0, 0, width, height).data ?? [];
    const pixels = Array.from({ length: width * height }, (_, at) => {
      const [red = 0, green = 0, blue = 0] = data.slice(4 * at, 4 * at + 3);
      return {
        isRed: red > 170 && green < 100 && blue < 100,
        isWarm: red > blue + 100,
        tone: (red + green + blue) / 3,
      };
    });
    const share = (count: number) => count / pixels.length;
    const middle = Math.floor(height / 2) * width;
    const tones = pixels.slice(middle, middle + width).map(({ tone }) => tone);
    const [least, most] = [Math.min(...tones), Math.max(...tones)];
    return {
      red: share(pixels.filter(({ isRed }) => isRed).length),
      warm: share(pixels.filter(({ isWarm }) => isWarm).length),
      contrast: most - least,
      blurred: tones.filter((tone) => tone > least + 20 && tone < most - 20).length,
      width,
    };
  }, png);
}

const redOf = async (skulk: Skulk) => (await survey(skulk, APPLE)).red;

for (const deviceScaleFactor of [1, 2]) {
  test.describe(`at a pixel ratio of ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });

    test("an emoji has its colour, and a letter stays sharp when zoomed", async ({ skulk }) => {
      await open(skulk);
      await expect.poll(() => redOf(skulk)).toBeGreaterThan(0.3);
      // Text fonts have this face too, with no colour.
      expect((await survey(skulk, [1, 1])).warm).toBeGreaterThan(0.3);
      const before = await survey(skulk, SIGN);
      for (const _ of [1, 2, 3, 4]) await skulk.button("Zoom in").click();
      const after = await survey(skulk, SIGN);
      expect(after.width).toBeGreaterThan(2 * before.width);
      expect(after.contrast).toBeGreaterThan(150);
      // One pixel on each side of the stem. A stretched picture would have several.
      expect(after.blurred).toBeLessThanOrEqual(2);
      expect(await redOf(skulk)).toBeGreaterThan(0.3);
    });
  });
}

test("a letter stands out in both themes, and a long look keeps to its tile", async ({ skulk }) => {
  await open(skulk);
  for (const colorScheme of ["dark", "light"] as const) {
    await skulk.page.emulateMedia({ colorScheme });
    await expect.poll(async () => (await survey(skulk, SIGN)).contrast).toBeGreaterThan(150);
    expect((await survey(skulk, [4, 2])).contrast).toBeGreaterThan(100);
    expect((await survey(skulk, [5, 2])).contrast).toBeLessThan(40);
  }
  expect(await skulk.description()).toContain("essay (<b>far too long for one tile</b>)");
  await expectAccessible(skulk.page);
});

test("looks come back with a lost WebGL context", async ({ skulk, page }) => {
  await open(skulk);
  await expect.poll(() => redOf(skulk)).toBeGreaterThan(0.3);
  const control = await skulk.world.evaluateHandle((canvas: HTMLCanvasElement) => {
    const extension = canvas.getContext("webgl")?.getExtension("WEBGL_lose_context");
    extension?.loseContext();
    return extension;
  });
  await expect(page.getByText("Waiting for the graphics")).toBeVisible();
  await control.evaluate((extension) => extension?.restoreContext());
  await expect.poll(() => redOf(skulk)).toBeGreaterThan(0.3);
});

test("more texts than the first texture holds are all drawn", async ({ skulk }) => {
  const row = `  ${"r".repeat(20)}\n`;
  const rows = `  w${"r".repeat(19)}\n${row}  ..a${"r".repeat(17)}\n${row.repeat(17)}`;
  // Each rock has a name of its own to print, and the apple comes after them all.
  await open(
    skulk,
    `type Rock\ntype Fruit = apple\nlevel """\n${rows}"""
legend { "w" = walker  "r" = Rock  "a" = apple }
look apple = "🍎"
agent walker = htn rest
action rest { do wait(9) }`,
  );
  // Twenty rows need the room.
  await skulk.button("Show the network").click();
  await expect.poll(() => redOf(skulk)).toBeGreaterThan(0.25);
  const { x, y } = await pixelOf(skulk, APPLE);
  await skulk.page.mouse.move(x, y);
  for (const _ of [1, 2, 3, 4, 5, 6]) {
    await skulk.world.dispatchEvent("wheel", {
      deltaY: -20,
      ctrlKey: true,
      clientX: x,
      clientY: y,
    });
    await expect.poll(() => redOf(skulk)).toBeGreaterThan(0.25);
  }
});
