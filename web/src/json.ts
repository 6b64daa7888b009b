// The keys of a rules file or a position, as forms handle them.
import type { JsonValue, PathStep } from "../generated/types";

export type Json = JsonValue;
export type Table = { [key: string]: Json | undefined };
export type Path = PathStep[];

/** Gives the key at a path a value, or with null removes it. It fails if that is refused. */
export type Setter = (path: Path, value: Json) => Promise<void>;

export function isTable(value: Json | undefined): value is Record<string, Json> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function tableOf(value: Json | undefined): Table {
  return isTable(value) ? value : {};
}

export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}

export function within(set: Setter, ...path: Path): Setter {
  return (rest, value) => set([...path, ...rest], value);
}
