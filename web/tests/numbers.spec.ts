// The ways in which people type numbers. These need no browser.
import { expect, test } from "@playwright/test";

import { wholeNumber, wholeNumbers } from "../src/numbers";

test("a number may be typed as in any country", () => {
  const ways = ["1500", " 1500 ", "+1500", "1 500", "1\u00a0500", "1\u202f500", "1,500", "1.500"];
  ways.push("1'500", "1’500", "1_500", "£1,500", "$ 1500", "1 500 €", "1,500.00", "1.500,00");
  ways.push("1500.0", "1.500,-", "１５００", "١٥٠٠", "۱٬۵۰۰", "१५००", "1.5e3", "\u200e1500");
  for (const text of ways) {
    expect(wholeNumber(text), text).toBe(1500);
    expect(wholeNumbers(text), text).toEqual([1500]);
  }
  for (const text of ["1 500 000", "1.500.000", "1,500,000", "15,00,000"])
    expect(wholeNumbers(text), text).toEqual([1_500_000]);
  for (const text of ["-20", "−20", "– 20", "-£20", "£-20"])
    expect(wholeNumber(text), text).toBe(-20);
  expect(wholeNumber("-0")).toBe(0);
});

test("what is no whole number is not made into one", () => {
  const others = [
    "",
    "£",
    "1.5",
    "1,5",
    "15 00",
    "1500.50",
    "0.500",
    "1,500.000",
    "1.500.00",
    "2k",
  ];
  others.push("1 500,5", "12x", "1-2", "--5", "1e-3", "1.500e3", "1$5", "2²", "9007199254740993");
  for (const text of others) expect(wholeNumber(text), text).toBeNull();
});

test("several numbers are told from one", () => {
  for (const [text, numbers] of [
    ["1500 1600", [1500, 1600]],
    ["1500,1600", [1500, 1600]],
    ["1 500, 1 600", [1500, 1600]],
    ["1.500; 1.600;", [1500, 1600]],
    ["1,500 1,600", [1500, 1600]],
    ["£900, £1,000", [900, 1000]],
    ["900 € 1000 €", [900, 1000]],
    ["25 50 100 200", [25, 50, 100, 200]],
    ["25,50,100", [25, 50, 100]],
    ["0,0,4,4", [0, 0, 4, 4]],
    ["-1 0 1", [-1, 0, 1]],
    ["12 500", [12_500]],
    ["150 000", [150_000]],
  ] as const)
    expect(wholeNumbers(text), text).toEqual(numbers);
});

test("what could be one number or several is refused", () => {
  for (const text of ["500 600", "100,200", "50 100", "1 500 1 600", "1500,50", "1.5", "ten"])
    expect(() => wholeNumbers(text), text).toThrow(/Type /);
});
