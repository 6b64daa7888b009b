// Gives the user a file.

const MS_TO_START = 60_000;
/** File systems take 255 bytes, and a browser may add to the name. */
const MAX_NAME_BYTES = 160;
/** Letters with their marks, digits and emoji, with the joiners that some of them need. */
const WORD = /(?:[\p{L}\p{M}\p{N}\p{Extended_Pictographic}\p{Emoji_Presentation}]|\p{Join_C})+/gu;

export function fileName(title: string): string {
  const words = title.toLowerCase().normalize("NFC").match(WORD) ?? ["game"];
  let name = "";
  for (const letter of words.join("-")) {
    if (new Blob([name + letter]).size > MAX_NAME_BYTES) break;
    name += letter;
  }
  return name;
}

export function download(title: string, ending: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.download = `${fileName(title)}.${ending}`;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), MS_TO_START);
}

/** Excel reads letters beyond ASCII rightly only after a byte-order mark. */
export function downloadCsv(title: string, text: string): void {
  download(title, "csv", /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text);
}
