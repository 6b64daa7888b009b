// A position from a real table, as the keys of its file. Keys that the form has no field for
// are kept beside those that are declared here.
import type { Document, TableView } from "../../generated/types";
import { HOTEL } from "../components/Board";
import { ask, positionFrom, revised, rulesFrom } from "../engine/ask";
import { listOf, tableOf, type Json, type Table } from "../json";
import { setPosition, store } from "../store";

export interface OwnedDeed {
  square: number;
  houses?: number;
  hotel?: boolean;
  mortgaged?: boolean;
}

export interface PositionPlayer {
  name?: string;
  cash?: number;
  square?: number;
  tokens?: number[];
  in_jail?: boolean;
  missed_throws?: number;
  jail_cards?: number;
  first_lap?: boolean;
  counters?: Record<string, number | undefined>;
  hand?: string[];
  character?: string;
  deeds: OwnedDeed[];
}

export interface Position {
  to_move?: number;
  round?: number;
  debt?: { amount?: number; to?: number | string };
  counters?: Record<string, number | undefined>;
  players: PositionPlayer[];
}

const DEED_KEYS = ["square", "houses", "hotel", "mortgaged"];

function withoutFields(deed: object): Table {
  return Object.fromEntries(Object.entries(deed).filter(([key]) => !DEED_KEYS.includes(key)));
}

/** The form's keys for a deed, with any others that it had `before`. */
export function ownedDeed(
  square: number,
  level: number,
  mortgaged: boolean,
  before: object = {},
): OwnedDeed {
  const built = level === HOTEL ? { hotel: true } : level > 0 ? { houses: level } : {};
  return { square, ...built, ...(mortgaged ? { mortgaged } : {}), ...withoutFields(before) };
}

export async function textOfPosition(keys: object): Promise<string> {
  const value = JSON.parse(JSON.stringify(keys)) as Json;
  return (await revised("", [{ set: { path: [], value } }])).text;
}

export async function tableAt(rules: string, text: string): Promise<TableView> {
  const options = { rules: rulesFrom(rules), position: positionFrom(text) };
  return (await ask<TableView>({ request: { show_table: options } })).data;
}

/** The deeds of a file that have keys which the form has no field for, by the index of their square. */
async function deedsWithMore(
  rules: string,
  players: Table[],
): Promise<Map<number | undefined, Table>> {
  const deeds = players.flatMap((player) => listOf(player.deeds).map(tableOf));
  const indexed = async (deed: Table) => {
    // Only the engine knows which square a name means.
    const alone = players.map((_, seat) => ({ deeds: seat === 0 ? [deed.square] : [] }));
    const table = await tableAt(rules, await textOfPosition({ players: alone }));
    return [table.deeds.find(({ owner }) => owner === 0)?.square, deed] as const;
  };
  const hasMore = (deed: Table) => Object.keys(withoutFields(deed)).length > 0;
  return new Map(await Promise.all(deeds.filter(hasMore).map(indexed)));
}

/** A file may call squares and players by any name, which the engine turns into numbers. */
export async function openPosition(text: string): Promise<void> {
  const rules = store.rulesText ?? "";
  const table = await tableAt(rules, text);
  const keys = tableOf((await ask<Document>({ request: { open: { text } } })).data.keys);
  const given = listOf(keys.players).map(tableOf);
  const more = await deedsWithMore(rules, given);
  const players = table.players.map(({ square, tokens, in_jail }, seat) => ({
    ...given[seat],
    square: tokens ? undefined : square,
    tokens,
    in_jail,
    deeds: table.deeds
      .filter(({ owner }) => owner === seat)
      .map((it) => ownedDeed(it.square, it.level, it.mortgaged, more.get(it.square))),
  }));
  setPosition({ ...keys, to_move: table.mover + 1, players });
}
