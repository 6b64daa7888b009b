// What the engine makes of the rules, worked out again after each edit.
import { batch, computed, signal } from "@preact/signals";

import type { BoardLayout, Document, Fault, Odds, Request, Summary } from "../../generated/types";
import { ask, Refused, rulesFrom, type Options } from "../engine/ask";
import { Cancelled, Engine } from "../engine/engine";
import { messageOf } from "../format";
import { isTable, type Table } from "../json";
import { tellFailure } from "./notices";
import { design, noteGood, rulesText } from "./workspace";

/** A solve that takes longer than this is given up when the rules change again. */
const MS_PATIENCE = 300;

/** The last rules without a fault. Every answer is about them. */
export interface GoodRules {
  text: string;
  summary: Summary;
  hasDeeds: boolean;
  isRace: boolean;
  /** Whether players have several tokens or routes, so that questions about a lone token do not apply. */
  hasTeams: boolean;
}

export interface Keys {
  keys: Table;
  /** The index on the board of each square that is listed. */
  squares: number[];
}

export const good = signal<GoodRules | null>(null);
export const layout = signal<BoardLayout | null>(null);
export const headlines = signal<string[]>([]);
/** For the forms. It is null while the text is too faulty to read. */
export const opened = signal<Keys | null>(null);
/** The errors and warnings of the text as it was when they were found. */
export const faults = signal<{ text: string; all: Fault[] }>({ text: "", all: [] });
/** Until the rules have been read, `good` is still those before, which may be another game's. */
export const isReading = computed(() => faults.value.text !== rulesText.value);
/** Why the board on screen is not that of the rules, if the faults do not say. */
export const trouble = signal<string | null>(null);
export const isSolving = signal(false);

const solver = new Engine();

export function describesRace(keys: Table): boolean {
  return (keys.end ?? "loop") !== "loop";
}

let lastRead: { text: string; keys: Keys | null } | undefined;

/** Null if the text is too faulty to read. An edit asks for the same text several times. */
export async function keysOf(text: string): Promise<Keys | null> {
  if (lastRead?.text === text) return lastRead.keys;
  const { keys, squares } = (await ask<Document>({ request: { open: { text } } })).data;
  return (lastRead = { text, keys: isTable(keys) ? { keys, squares } : null }).keys;
}

async function solve(text: string, keys: Keys | null, isCurrent: () => boolean): Promise<void> {
  const rules = rulesFrom(text);
  const summary = (await ask<Summary>({ request: { check: { rules } } }, solver)).data;
  if (!isCurrent()) return;
  const squares = keys?.keys.squares;
  const hasDeeds = Array.isArray(squares) && squares.some((it) => isTable(it) && "price" in it);
  const isRace = describesRace(keys?.keys ?? {});
  const hasTeams = summary.tokens !== undefined;
  batch(() => {
    good.value = { text, summary, hasDeeds, isRace, hasTeams };
    noteGood(text);
    if (text !== rulesText.value) return;
    faults.value = { text, all: summary.faults };
    trouble.value = null;
  });

  const odds = await ask<Odds>({ request: { odds: { rules } }, forms: ["layout", "lead"] }, solver);
  if (!isCurrent()) return;
  layout.value = odds.layout;

  const requests: Options<Request>[] = [];
  if (isRace && !hasTeams) requests.push({ reach: { rules } });
  if (hasDeeds) requests.push({ value: { rules } });
  const leads = [odds.lead];
  headlines.value = [...leads, ...headlines.value.slice(1, 1 + requests.length)];
  for (const request of requests) {
    leads.push((await ask({ request, forms: ["lead"] }, solver)).lead);
    if (!isCurrent()) return;
  }
  headlines.value = leads;
}

/**
 * Shows this game's last rules that worked, or no board at all, but never another game's. Rules
 * that are only too large to solve leave the last board where it is.
 */
async function fallBack(text: string, isCurrent: () => boolean): Promise<void> {
  const earlier = design.value?.lastGood ?? text;
  if (good.value?.text === earlier && earlier !== text) return;
  const isGood = good.value?.text === text;
  if (isGood && earlier !== text && layout.value) return;
  batch(() => {
    if (!isGood) good.value = null;
    layout.value = null;
    headlines.value = [];
  });
  if (earlier === text) return;
  await solve(earlier, await keysOf(earlier), isCurrent).catch((error: unknown) => {
    if (!(error instanceof Refused)) throw error;
  });
}

async function follow(text: string): Promise<void> {
  const isCurrent = () => text === rulesText.value;
  const timer = setTimeout(() => {
    if (isCurrent()) isSolving.value = true;
  }, MS_PATIENCE);
  try {
    const keys = await keysOf(text);
    if (!isCurrent()) return;
    opened.value = keys;
    await solve(text, keys, isCurrent);
  } catch (error) {
    if (error instanceof Cancelled || !isCurrent()) return;
    const found = error instanceof Refused ? error.refusal.faults : [];
    if (good.value?.text === text) headlines.value = [];
    else faults.value = { text, all: found };
    trouble.value = found.length > 0 ? null : messageOf(error);
    await fallBack(text, isCurrent);
  } finally {
    clearTimeout(timer);
    if (isCurrent()) isSolving.value = false;
  }
}

/** Works on one text at a time, and goes on with the latest. */
export function followTheRules(): void {
  let work = Promise.resolve();
  rulesText.subscribe((text) => {
    const impatience = setTimeout(() => solver.stop(), MS_PATIENCE);
    const start = async () => {
      clearTimeout(impatience);
      if (text !== null && text === rulesText.value) await follow(text);
    };
    work = work.then(start).catch(tellFailure);
  });
}
