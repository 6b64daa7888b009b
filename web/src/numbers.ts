// Whole numbers as people type them. What could mean two things is refused, and never guessed.

/** The zeros of the Arabic, Persian, Devanagari, Bengali and Thai digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

const GROUPED = [
  /^[1-9]\d{0,2}(?<mark>[ ,.'_])\d{3}(\k<mark>\d{3})*$/,
  // As in India: 1,50,000.
  /^[1-9]\d?(?<mark>,)(\d\d,)+\d{3}$/,
];

/** With plain digits, signs and spaces, and without the sign of a currency. */
function plain(text: string): string {
  const digit = (sign: string) => {
    const zero = ZEROS.find((it) => sign.charCodeAt(0) - it >= 0 && sign.charCodeAt(0) - it < 10);
    return zero === undefined ? sign : String(sign.charCodeAt(0) - zero);
  };
  return (
    text
      .replace(/[’‘´`ʼ٬]/g, "'")
      // Only wide forms are made plain, since a raised 2 is no digit.
      .replace(/[！-～￠-￦]/g, (wide) => wide.normalize("NFKC"))
      .replace(/\p{Nd}/gu, digit)
      .replace(/[−–—]/g, "-")
      .replace(/[،、]/g, ",")
      .replace(/\p{Cf}|(?<!\d)\p{Sc}|\p{Sc}(?!\d)/gu, "")
      .replace(/\s+/g, " ")
      .trim()
  );
}

function numberIn(text: string): number | null {
  const [, sign, rest = ""] = /^([+-]?) ?(.*)$/.exec(text) ?? [];
  // A fraction that is nothing, as in 1,500.00 or 1.500,-.
  const [, digits = "", point] = /^(.*?)(?:([.,])(?:00?|--?))?$/.exec(rest) ?? [];
  const mark = GROUPED.map((form) => form.exec(digits)?.groups?.mark).find(Boolean);
  const isPower = /^\d+(\.\d{1,2})?e\+?\d+$/i.test(rest);
  if (!isPower && !/^\d+$/.test(digits) && (!mark || mark === point)) return null;
  const number = Number(isPower ? rest : digits.replace(/\D/g, ""));
  if (!Number.isSafeInteger(number)) return null;
  return sign === "-" ? 0 - number : number;
}

/** Null if the text is no whole number. */
export function wholeNumber(text: string): number | null {
  return numberIn(plain(text));
}

/** Whether parts look like one number's thousands, as those of 1 500 and of 20 000 do. */
function areThousands(parts: string[]): boolean {
  return parts.some((part, at) => {
    const before = parts[at - 1] ?? "";
    const isLeap = /^[1-9]\d?$/.test(before) && Number(part) > 10 * Number(before);
    return /^0\d/.test(part) || (/^\d{3}\b/.test(part) && isLeap);
  });
}

/** For text in which only spaces or bare commas could part numbers. */
function numbersInRun(text: string): number[] {
  const one = numberIn(text);
  const parts = text.split(text.includes(" ") ? " " : ",");
  const numbers = parts.flatMap((part) => numberIn(part) ?? []);
  const areSeveral = parts.length > 1 && numbers.length === parts.length && !areThousands(parts);
  if (one !== null && !areSeveral) return [one];
  const isFraction = /^-?\d+,\d\d?$/.test(text);
  if (areSeveral && (one === null || /,\d\d,/.test(text)) && !isFraction) return numbers;
  const several = areSeveral ? numbers.join(", ") : "1500, 1600";
  throw new Error(
    one === null
      ? `Type whole numbers with a comma and a space between them, as in ${several}.`
      : `This can be read in two ways. Type ${one} for one number, or ${several} for several.`,
  );
}

/** One number or several. It fails with a sentence that says how to type them. */
export function wholeNumbers(text: string): number[] {
  const runs = plain(text).split(/ ?(?:;|, |,$) ?/);
  const isParted = runs.length > 1;
  return runs
    .filter(Boolean)
    .flatMap((run) => (isParted ? numberIn(run) : null) ?? numbersInRun(run));
}
