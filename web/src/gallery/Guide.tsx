// The way from an idea to a game on the table: where the user is on it, and what comes next.
import type { JSX } from "preact";

import { goTo, showTab, store, turnToGame } from "../store";

const STEPS = {
  change: { name: "Change", hint: "Choose a square to change it, or use the tabs for the rest." },
  check: { name: "Check", hint: "Read the rules as the studio has understood them." },
  balance: {
    name: "Balance",
    hint: "Bots play thousands of games to see if it is long or unfair.",
  },
  play: { name: "Play", hint: "Try it yourself, against bots or with others." },
  print: { name: "Print", hint: "Save the kit, print it and cut it out." },
};

type Step = keyof typeof STEPS;

export function goToStep(step: Step): void {
  if (step === "change" || step === "check")
    showTab("design", step === "check" ? "In words" : "Square");
  if (step === "balance") showTab("answers", "Balance");
  if (step === "play") showTab("play", "Play a game");
  // A game with other rules stays stored, and is listed under the new one's players.
  if (step === "play" && store.game && store.game.rules !== store.rulesText) turnToGame(null);
  const areas = { change: "Design", check: "Design", balance: "Answers", play: "Play" } as const;
  goTo(step === "print" ? "Print" : areas[step]);
  scrollTo(0, 0);
}

function currentStep(): Step | null {
  if (store.area === "Design") return store.tabs.design === "In words" ? "check" : "change";
  if (store.area === "Answers") return "balance";
  // A game in progress needs the room, and says what comes next when it is over.
  if (store.area === "Play") return store.game || store.tabs.play !== "Play a game" ? null : "play";
  return store.area === "Print" ? "print" : null;
}

export function Guide(): JSX.Element | null {
  const step = currentStep();
  if (!step) return null;
  const all = Object.keys(STEPS) as Step[];
  const next = all[all.indexOf(step) + 1];
  return (
    <nav class="guide" aria-label="From an idea to the table">
      <ol>
        {all.map((own, at) => (
          <li key={own}>
            <button
              aria-current={own === step ? "step" : undefined}
              aria-label={`Step ${at + 1}: ${STEPS[own].name}`}
              onClick={() => goToStep(own)}
            >
              {at + 1} <span>{STEPS[own].name}</span>
            </button>
          </li>
        ))}
      </ol>
      <p>{STEPS[step].hint}</p>
      {next && (
        <button class="small" onClick={() => goToStep(next)}>
          Next: {STEPS[next].name.toLowerCase()} it
        </button>
      )}
    </nav>
  );
}
