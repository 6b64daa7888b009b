// A position from a real table, as the keys of its file.
import type { Document, TableView } from "../../generated/types";
import { HOTEL } from "../components/Board";
import { ask, rulesFrom } from "../engine/ask";
import { listOf, tableOf, type Json } from "../json";
import { revised } from "../state/edits";
import { design, designs, rulesText } from "../state/workspace";
import { positionFrom } from "./game";

export interface OwnedDeed {
  square: number;
  houses?: number;
  hotel?: boolean;
  mortgaged?: boolean;
}

/** Keys of an opened file that the form has no field for are kept beside these. */
export interface PositionPlayer {
  name?: string;
  cash?: number;
  square?: number;
  in_jail?: boolean;
  missed_throws?: number;
  jail_cards?: number;
  first_lap?: boolean;
  deeds: OwnedDeed[];
}

export interface Position {
  to_move?: number;
  round?: number;
  players: PositionPlayer[];
}

/** A position is stored with the game that it belongs to. */
export function setPosition(position: Position | null): void {
  if (design.value) designs.change({ ...design.value, position });
}

export function ownedDeed(square: number, level: number, mortgaged: boolean): OwnedDeed {
  const built = level === HOTEL ? { hotel: true } : level > 0 ? { houses: level } : {};
  return { square, ...built, ...(mortgaged ? { mortgaged } : {}) };
}

export async function textOfPosition(keys: Position): Promise<string> {
  const value = JSON.parse(JSON.stringify(keys)) as Json;
  return (await revised("", [{ set: { path: [], value } }])).text;
}

export async function tableAt(rules: string, text: string): Promise<TableView> {
  const options = { rules: rulesFrom(rules), position: positionFrom(text) };
  return (await ask<TableView>({ request: { show_table: options } })).data;
}

/** A file may call squares and players by any name, which the engine turns into numbers. */
export async function openPosition(text: string): Promise<void> {
  const table = await tableAt(rulesText.value ?? "", text);
  const keys = tableOf((await ask<Document>({ request: { open: { text } } })).data.keys);
  const players = table.players.map(({ square, in_jail }, seat) => ({
    ...tableOf(listOf(keys.players)[seat]),
    square,
    in_jail,
    deeds: table.deeds
      .filter(({ owner }) => owner === seat)
      .map((it) => ownedDeed(it.square, it.level, it.mortgaged)),
  }));
  setPosition({ ...keys, to_move: table.mover + 1, players });
}
