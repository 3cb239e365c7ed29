import { type ReactNode, useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import type { Suggestion } from "../names/suggest";
import { attempt } from "../shell/dialog";
import { Prose } from "../shell/problems";

const ONE_WORD = /^[$\p{L}\p{N}_.]*$/u;

function matching(options: Suggestion[], typed: string): Suggestion[] {
  const word = typed.toLowerCase().replaceAll(" ", "_");
  const place = ({ label }: Suggestion) =>
    label === typed ? -0.5 : label.toLowerCase().replaceAll(" ", "_").indexOf(word);
  return options
    .filter((one) => place(one) > -1)
    .sort((one, other) => Math.sign(place(one)) - Math.sign(place(other)));
}

interface ListProps {
  id: string;
  anchor: HTMLElement;
  options: Suggestion[];
  active: number;
  pick: (option: Suggestion) => void;
}

function List({ id, anchor, options, active, pick }: ListProps) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.children[active]?.scrollIntoView({ block: "nearest" });
  }, [active]);
  const box = anchor.getBoundingClientRect();
  const width = Math.max(300, Math.min(box.width, 420));
  const side =
    innerHeight - box.bottom > 270
      ? { top: box.bottom + 2 }
      : { bottom: innerHeight - box.top + 2 };
  return createPortal(
    <div
      ref={list}
      id={id}
      role="listbox"
      className="ed-options"
      style={{ ...side, width, left: Math.min(box.left, innerWidth - width - 8) }}
      onMouseDown={(event) => event.preventDefault()}
    >
      {options.map((option, at) => (
        <div
          key={option.label}
          id={`${id}-${at}`}
          role="option"
          aria-label={option.label}
          aria-selected={at === active}
          onClick={() => pick(option)}
        >
          <b>{option.label}</b> <span className="muted">{option.detail}</span>
          {option.description && (
            <p className="muted">
              <Prose text={option.description} />
            </p>
          )}
        </div>
      ))}
    </div>,
    document.body,
  );
}

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  /** `expression` completes the last word, `choice` takes nothing but an option, and `search` is a choice that starts open. */
  mode?: "text" | "expression" | "choice" | "search";
  options?: () => Suggestion[];
  /** What it throws is shown, and the text stays to be mended. */
  enter: (text: string) => void;
  leave?: () => void;
}

/** A text field with suggestions. It hands over its text on Enter, or when it is left. */
export function Combo({ label, value, placeholder, mode = "text", options, enter, leave }: Props) {
  const id = useId();
  const [input, setInput] = useState<HTMLInputElement | null>(null);
  // What is typed is dropped if the value changes under it.
  const [typing, setTyping] = useState<{ over: string; text: string; fault?: string }>();
  const [isOpen, setOpen] = useState(leave !== undefined);
  const [moved, setMoved] = useState<number>();
  const draft = typing?.over === value ? typing : undefined;
  const isChoice = mode === "choice" || mode === "search";
  // A choice replaces a single word, but only the last word of a longer expression.
  const typed = draft?.text ?? (mode === "expression" && !ONE_WORD.test(value) ? value : "");
  const word = mode === "expression" ? (/[$\p{L}\p{N}_.]*$/u.exec(typed)?.[0] ?? "") : typed;
  const listed = isOpen ? matching(options?.() ?? [], word) : [];
  const active = moved ?? (isChoice && (draft || mode === "search") ? 0 : -1);

  const hand = (text: string) => {
    const { fault } = attempt(() => text !== value && enter(text.trim()));
    setTyping(fault === undefined ? undefined : { over: value, text, fault });
    setOpen(false);
    setMoved(undefined);
  };
  const pick = ({ label, text = label }: Suggestion) => {
    const whole = typed.slice(0, typed.length - word.length) + text;
    if (whole === text && !text.endsWith("(")) return hand(whole);
    setTyping({ over: value, text: whole });
    setOpen(false);
    setMoved(undefined);
  };
  const finish = () => {
    if (draft && !isChoice && !leave) hand(draft.text);
    else setTyping(undefined);
    setOpen(false);
    setMoved(undefined);
    leave?.();
  };
  // A press elsewhere may take this field away before it loses the focus.
  useEffect(() => {
    if (!draft && !isOpen) return;
    const press = ({ target }: Event) => {
      if (target !== input && !(target instanceof Element && target.closest(".ed-options")))
        input?.blur();
    };
    addEventListener("pointerdown", press, true);
    return () => removeEventListener("pointerdown", press, true);
  }, [draft, isOpen, input]);

  const keys: Record<string, () => unknown> = {
    ArrowDown: () => (isOpen ? setMoved(Math.min(active + 1, listed.length - 1)) : setOpen(true)),
    ArrowUp: () => setMoved(Math.max(active - 1, 0)),
    Enter: () => (listed[active] ? pick(listed[active]) : draft && !isChoice && hand(draft.text)),
    Escape: () => {
      if (listed.length === 0) setTyping(undefined);
      setOpen(false);
      // The button that opened it has the focus back.
      input?.closest(".ed-picker")?.querySelector("button")?.focus();
    },
  };
  return (
    <span
      className="ed-combo"
      data-mode={mode}
      data-long={mode === "expression" && value.length > 26}
    >
      <input
        ref={setInput}
        className="ed-input"
        role="combobox"
        aria-label={label}
        aria-expanded={listed.length > 0}
        aria-controls={id}
        aria-activedescendant={listed[active] && `${id}-${active}`}
        aria-invalid={draft?.fault !== undefined}
        autoFocus={leave !== undefined}
        autoComplete="off"
        spellCheck={false}
        placeholder={placeholder}
        value={draft?.text ?? value}
        onChange={({ target }) => {
          setTyping({ over: value, text: target.value });
          setMoved(undefined);
          const isAtEnd = target.selectionStart === target.value.length;
          setOpen(mode !== "expression" || (isAtEnd && /(^|[$\p{L}_.])$/u.test(target.value)));
        }}
        onClick={({ currentTarget }) => {
          if (isChoice) currentTarget.select();
          setOpen(mode !== "expression" || ONE_WORD.test(value));
        }}
        onBlur={finish}
        onKeyDown={(event) => {
          // Until it is entered, undo is the field's own.
          if (draft && draft.text !== value && /^[zy]$/i.test(event.key)) event.stopPropagation();
          const act = keys[event.key];
          if (!act) return;
          event.preventDefault();
          act();
        }}
      />
      {draft?.fault && (
        <span role="alert" data-level="error">
          {draft.fault}
        </span>
      )}
      {input && listed.length > 0 && (
        <List id={id} anchor={input} options={listed} active={active} pick={pick} />
      )}
    </span>
  );
}

interface PickerProps {
  label: string;
  options: () => Suggestion[];
  /** Whether a name that is not listed may be typed. */
  isFree?: boolean;
  pick: (name: string) => void;
  children: ReactNode;
}

/** A button that turns into a list to search. */
export function Picker({ label, options, isFree, pick, children }: PickerProps) {
  const [isOpen, setOpen] = useState(false);
  const enter = (name: string) => {
    pick(name);
    setOpen(false);
  };
  return (
    <span className="ed-picker">
      <button type="button" title={label} aria-label={label} onClick={() => setOpen(true)}>
        {children}
      </button>
      {isOpen && (
        <Combo
          label={label}
          value=""
          placeholder={isFree ? "A name, then Enter" : "Type to search"}
          mode={isFree ? "text" : "search"}
          options={options}
          enter={enter}
          leave={() => setOpen(false)}
        />
      )}
    </span>
  );
}
