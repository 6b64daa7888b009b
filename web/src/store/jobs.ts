// The work whose result is still there when the user comes back to its screen.
import type {
  Advice,
  Assessment,
  Balanced,
  BoardLayout,
  Cash,
  Comparison,
  CostlyDecision,
  Course,
  Diagnosis,
  Kit,
  Odds,
  OutputCheck,
  Reach,
  Solved,
  Standings,
  SteppedGame,
  Value,
} from "../../generated/types";
import type { Answer } from "../engine/ask";
import { Job } from "./job";

export type AdviceJob = Job<Answer<Advice>>;

export interface CheckedFile {
  name: string;
  outcome: Answer<Diagnosis | OutputCheck> | Error;
}

interface Stepped extends SteppedGame {
  layout: BoardLayout | null;
  /** What the steps leave out. */
  remarks: string[];
  game: number;
  showGame: (game: number) => void;
}

export const jobs = {
  odds: new Job<Answer<Odds>>(),
  value: new Job<Answer<Value>>(),
  reach: new Job<Answer<Reach>>(),
  solve: new Job<Answer<Solved>>(),
  cash: new Job<Answer<Cash>>(),
  verdict: new Job<Answer<Assessment>>(true),
  search: new Job<Answer<Balanced>>(true),
  tournament: new Job<Answer<Standings>>(true),
  comparison: new Job<Answer<Comparison>>(true),
  gameAdvice: new Job<Answer<Advice>>(),
  course: new Job<Course>(),
  costliest: new Job<CostlyDecision[]>(),
  chances: new Job<Answer<Standings>>(),
  positionAdvice: new Job<Answer<Advice>>(),
  tradeAdvice: new Job<Answer<Advice>>(),
  counts: new Job<CheckedFile[]>(),
  log: new Job<CheckedFile[]>(),
  steps: new Job<Stepped>(),
  kit: new Job<Answer<Kit>>(),
  export: new Job<null>(),
  download: new Job<null>(),
} as const;
