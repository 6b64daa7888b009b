// Labelled inputs.
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

import { grouped, messageOf } from "../format";
import { wholeNumber } from "../numbers";
import { attempt, dropDraft, noteDraft, takeDraft } from "../store";

interface Labelled {
  label: string;
  hint?: string;
  /** For a control whose purpose shows from its place, as in a table. */
  hidesLabel?: boolean;
}

interface FieldProps extends Labelled {
  /** Why what the field shows has not been taken. */
  problem?: string | null;
  render: (attributes: {
    id: string;
    "aria-describedby"?: string;
    "aria-invalid"?: boolean;
  }) => JSX.Element;
}

function Field({ label, hint, hidesLabel, problem, render }: FieldProps): JSX.Element {
  const id = useId();
  const notes = [problem && `${id}-problem`, hint && `${id}-hint`].filter(Boolean).join(" ");
  return (
    <div class="field">
      <label for={id} class={hidesLabel ? "unseen" : undefined}>
        {label}
      </label>
      {render({
        id,
        "aria-describedby": notes || undefined,
        "aria-invalid": problem ? true : undefined,
      })}
      {problem && (
        <small id={`${id}-problem`} class="problem" role="alert">
          {problem}
        </small>
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

/**
 * For an input that shows this text. If all of it is selected, as after Tab, it stays so when the
 * text changes by itself. Otherwise what is typed next would be added to it.
 */
function useKeptSelection(text: string, isTyped: boolean): RefObject<HTMLInputElement | null> {
  const ref = useRef<HTMLInputElement>(null);
  const input = ref.current;
  const isSelected =
    input === document.activeElement &&
    input?.selectionStart === 0 &&
    input.selectionEnd === input.value.length;
  useLayoutEffect(() => {
    if (isSelected && !isTyped) input.select();
  }, [text]);
  return ref;
}

interface TextProps extends Labelled {
  value: string;
  placeholder?: string;
  suggestions?: string[];
  isNumeric?: boolean;
  /** Called on Enter, and when the field is left. If it fails, the field is marked with the reason. */
  onCommit: (text: string) => unknown;
}

export function TextInput(props: TextProps): JSX.Element {
  const { value, placeholder, suggestions, isNumeric, onCommit } = props;
  // What was typed stays on screen until it has been taken.
  const [draft, setDraft] = useState<{ text: string; problem?: string } | null>(null);
  const isTyping = useRef(false);
  // A browser sees no change in a text that has been put back after a reload.
  const isPutBack = useRef(false);
  const ref = useKeptSelection(draft?.text ?? value, isTyping.current);
  useLayoutEffect(() => setDraft((now) => (now?.problem ? null : now)), [value]);
  useLayoutEffect(() => {
    const input = ref.current;
    const text = input && takeDraft(input);
    if (text === null) return;
    isTyping.current = isPutBack.current = true;
    setDraft({ text });
    input?.closest("details")?.setAttribute("open", "");
    input?.focus();
  }, []);
  // A field that is left with a refused text is given up.
  useLayoutEffect(() => {
    const input = ref.current;
    return () => dropDraft(input?.value ?? "");
  }, []);
  const commit = async (text: string) => {
    const sent = { text };
    isTyping.current = isPutBack.current = false;
    setDraft(sent);
    try {
      await onCommit(text);
      dropDraft(text);
      setDraft((now) => (now === sent ? null : now));
    } catch (error) {
      setDraft((now) => (now === sent ? { text, problem: messageOf(error) } : now));
    }
  };
  const render: FieldProps["render"] = (attributes) => (
    <>
      <input
        {...attributes}
        ref={ref}
        type="text"
        inputMode={isNumeric ? "numeric" : undefined}
        autocomplete="off"
        list={suggestions ? `${attributes.id}-list` : undefined}
        placeholder={placeholder}
        value={draft?.text ?? value}
        onInput={({ currentTarget: input }) => {
          isTyping.current = true;
          isPutBack.current = false;
          setDraft({ text: input.value });
          noteDraft(input);
        }}
        onChange={({ currentTarget: input }) => void commit(input.value)}
        onKeyDown={({ key, currentTarget: input }) =>
          key === "Enter" && isPutBack.current && void commit(input.value)
        }
        // A browser sees no change in a text that is typed back to what it was.
        onBlur={({ currentTarget: input }) => isTyping.current && void commit(input.value)}
      />
      {suggestions && (
        <datalist id={`${attributes.id}-list`}>
          {suggestions.map((text) => (
            <option key={text} value={text} />
          ))}
        </datalist>
      )}
    </>
  );
  return <Field {...props} problem={draft?.problem} render={render} />;
}

interface NumberProps extends Labelled {
  value: number | null;
  min?: number;
  max?: number;
  placeholder?: string;
  isRequired?: boolean;
  onChange: (value: number | null) => void;
}

function problemWith(text: string, { min = 0, max, isRequired }: NumberProps): string | null {
  if (text.trim() === "" && !isRequired) return null;
  const number = wholeNumber(text);
  if (number !== null && number >= min && number <= (max ?? number)) return null;
  const range = max === undefined ? "up" : `to ${grouped(max)}`;
  return `Type a whole number from ${grouped(min)} ${range}.`;
}

/** A whole number, which is handed on as it is typed. See `whenValid` for one that is faulty. */
export function NumberInput(props: NumberProps): JSX.Element {
  const { value, placeholder, onChange } = props;
  const [draft, setDraft] = useState<string | null>(null);
  // Half a number, such as “1 5”, is no fault yet.
  const [isTyping, setIsTyping] = useState(false);
  const text = draft ?? String(value ?? "");
  const problem = draft === null ? null : problemWith(draft, props);
  const ref = useKeptSelection(text, isTyping);
  useLayoutEffect(() => ref.current?.setCustomValidity(problem ?? ""), [problem]);
  useLayoutEffect(() => {
    if (!isTyping) setDraft(null);
  }, [value]);
  const type = (next: string) => {
    setDraft(next);
    setIsTyping(true);
    if (!problemWith(next, props)) onChange(wholeNumber(next));
  };
  const step = (event: KeyboardEvent) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const next = String((value ?? 0) + (way ?? 0));
    if (!way || problemWith(next, props)) return;
    event.preventDefault();
    type(next);
  };
  const render: FieldProps["render"] = (attributes) => (
    <input
      {...attributes}
      ref={ref}
      type="text"
      inputMode="numeric"
      autocomplete="off"
      placeholder={placeholder}
      value={text}
      onInput={(event) => type(event.currentTarget.value)}
      onKeyDown={step}
      onInvalid={() => setIsTyping(false)}
      onBlur={({ currentTarget: input }) => {
        setIsTyping(false);
        if (!problemWith(input.value, props)) setDraft(null);
      }}
    />
  );
  return <Field {...props} problem={isTyping ? null : problem} render={render} />;
}

/** Does some work, unless a number on screen is faulty. Then the user is taken to that. */
export function whenValid(work: () => unknown): void {
  const screen = document.querySelector("dialog[open]") ?? document;
  const faulty = screen.querySelector<HTMLInputElement>("input:invalid");
  if (!faulty) return void attempt(work);
  faulty.closest("details")?.setAttribute("open", "");
  faulty.checkValidity();
  faulty.focus();
}

interface SliderProps extends Labelled {
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

export function Slider(props: SliderProps): JSX.Element {
  const { value, min, max, onChange } = props;
  const render: FieldProps["render"] = (attributes) => (
    <input
      {...attributes}
      type="range"
      {...{ min, max, value }}
      onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
    />
  );
  return <Field {...props} render={render} />;
}

interface SelectProps<Value> extends Labelled {
  value: Value;
  options: readonly (readonly [Value, string])[];
  onChange: (value: Value) => unknown;
}

export function Select<Value>(props: SelectProps<Value>): JSX.Element {
  const { value, options, onChange } = props;
  const chosen = options.findIndex(([own]) => own === value);
  const render: FieldProps["render"] = (attributes) => (
    <select
      {...attributes}
      value={String(chosen)}
      onChange={({ currentTarget }) => {
        const option = options[Number(currentTarget.value)];
        // It shows the new value only once that has been taken.
        currentTarget.value = String(chosen);
        if (option) void attempt(() => onChange(option[0]));
      }}
    >
      {chosen < 0 && <option value="-1">{JSON.stringify(value)}</option>}
      {options.map(([, text], at) => (
        <option key={at} value={String(at)}>
          {text}
        </option>
      ))}
    </select>
  );
  return <Field {...props} render={render} />;
}

interface CheckProps extends Labelled {
  checked: boolean;
  onChange: (checked: boolean) => unknown;
}

export function Checkbox({ label, hint, hidesLabel, checked, onChange }: CheckProps): JSX.Element {
  // The tick shows at once, and is taken away again if the change is refused.
  const [wanted, setWanted] = useState<{ checked: boolean } | null>(null);
  const change = async (next: { checked: boolean }) => {
    setWanted(next);
    await attempt(() => onChange(next.checked));
    setWanted((now) => (now === next ? null : now));
  };
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={wanted?.checked ?? checked}
        onChange={(event) => void change({ checked: event.currentTarget.checked })}
      />
      <span class={hidesLabel ? "unseen" : undefined}>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

interface FileProps {
  label: string;
  /** The kinds of file that are offered first. */
  accept?: string;
  onFiles: (files: File[]) => void;
}

export function FileButton({ label, accept, onFiles }: FileProps): JSX.Element {
  return (
    <label class="button file">
      {label}
      <input
        type="file"
        class="unseen"
        accept={accept}
        multiple
        onChange={({ currentTarget: input }) => {
          onFiles([...(input.files ?? [])]);
          input.value = "";
        }}
      />
    </label>
  );
}

interface FormProps {
  onSubmit: () => unknown;
  class?: string;
  children: ComponentChildren;
}

export function Form({ onSubmit, children, class: kind = "row" }: FormProps): JSX.Element {
  return (
    <form
      class={kind}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        whenValid(onSubmit);
      }}
    >
      {children}
    </form>
  );
}

interface TabsProps<Name> {
  label: string;
  names: readonly Name[];
  current: Name;
  onChange: (name: Name) => void;
}

export function Tabs<Name extends string>(props: TabsProps<Name>): JSX.Element {
  return (
    <nav class="tabs" aria-label={props.label}>
      {props.names.map((name) => (
        <button
          key={name}
          aria-current={name === props.current ? "page" : undefined}
          onClick={() => props.onChange(name)}
        >
          {name}
        </button>
      ))}
    </nav>
  );
}
