// A board's picture as PNG, which the browser draws with this device's fonts.

const PNG_WIDTH = 2000;
const SAMPLE_SIZE = 24;
/** No font has this, so it is drawn as the box that stands for every missing letter. */
const NO_LETTER = "\u{10FFFF}";

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_WIDTH, (PNG_WIDTH * image.height) / image.width);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** The letters and emoji of a picture that no font of this device has. */
export function undrawable(svg: string): string[] {
  const font = /font-family="([^"]*)"/.exec(svg)?.[1] ?? "sans-serif";
  const size = 2 * SAMPLE_SIZE;
  const pen = new OffscreenCanvas(size, size).getContext("2d", { willReadFrequently: true });
  if (!pen) return [];
  pen.font = `${SAMPLE_SIZE}px ${font}`;
  const drawn = (letter: string) => {
    pen.clearRect(0, 0, size, size);
    pen.fillText(letter, SAMPLE_SIZE / 2, 1.5 * SAMPLE_SIZE);
    return pen.getImageData(0, 0, size, size).data;
  };
  const box = drawn(NO_LETTER);
  const letters = new Set(svg.match(/[^\p{ASCII}\s\p{Default_Ignorable_Code_Point}]/gu));
  return [...letters].filter((letter) => {
    const pixels = drawn(letter);
    return pixels.every((it, at) => it === box[at]) || pixels.every((it) => it === 0);
  });
}
