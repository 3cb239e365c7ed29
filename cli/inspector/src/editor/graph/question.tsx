/** A dialog that asks for a name, or for one of many things by typing. */

import { useEffect, useId, useRef, useState, type KeyboardEvent } from "react";
import { Icon, iconFor } from "./icons";
import { Modal } from "./modal";

export interface Choice {
  name: string;
  category: string;
  description: string;
  /** `parameters` is what was typed after a colon. It may throw, and the dialog then stays. */
  choose(parameters: string): void;
}

export type Question = { title: string; hint: string } & (
  { choices: Choice[] } | { initial: string; answer(text: string): void }
);

/** A match in the name beats one in the description, and an earlier match beats a later. */
function matching(choices: Choice[], query: string): Choice[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return choices;
  const phrase = words.join("_");
  const rank = (choice: Choice) => {
    const name = choice.name.toLowerCase().replaceAll(" ", "_");
    const holds = (text: string) => words.every((word) => text.toLowerCase().includes(word));
    const tests = [name === phrase, name.startsWith(phrase), holds(name)];
    return [...tests, holds(`${name} ${choice.category} ${choice.description}`)].indexOf(true);
  };
  return choices.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b));
}

export function QuestionDialog({ question, close }: { question: Question; close: () => void }) {
  const [text, setText] = useState("initial" in question ? question.initial : "");
  const [position, setPosition] = useState(0);
  const [error, setError] = useState<string>();
  const list = useRef<HTMLUListElement>(null);
  const id = useId();
  const [, query = "", parameters = ""] = /^([^:]*):?(.*)$/.exec(text) ?? [];
  const choices = "choices" in question ? matching(question.choices, query) : undefined;
  const current = choices?.[position];

  useEffect(() => {
    list.current?.children[position]?.scrollIntoView({ block: "nearest" });
  }, [position, query]);

  function submit(choice: Choice | undefined) {
    try {
      if ("answer" in question) question.answer(text.trim());
      else if (choice) choice.choose(parameters.trim());
      else return;
      close();
    } catch (error) {
      setError((error as Error).message);
    }
  }

  function press(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 }[event.key];
    if (event.key === "Enter" && !event.nativeEvent.isComposing) submit(current);
    else if (step && choices)
      setPosition(Math.max(0, Math.min(choices.length - 1, position + step)));
    else if (event.key === "Tab" && current) {
      setText(`${current.name}: ${parameters.trim()}`);
      setPosition(0);
    } else return;
    event.preventDefault();
  }

  return (
    <Modal className="graph-question" label={question.title} close={close}>
      <h3>{question.title}</h3>
      <input
        value={text}
        spellCheck={false}
        aria-label={question.title}
        role={choices && "combobox"}
        aria-controls={choices && id}
        aria-expanded={choices && true}
        aria-activedescendant={current && `${id}-${position}`}
        onFocus={(event) => event.target.select()}
        onKeyDown={press}
        onChange={(event) => {
          setText(event.target.value);
          if (event.target.value.split(":")[0] !== query) setPosition(0);
          setError(undefined);
        }}
      />
      {choices && (
        <>
          <ul ref={list} id={id} role="listbox">
            {choices.map((choice, at) => (
              <li
                key={at}
                id={`${id}-${at}`}
                role="option"
                aria-selected={at === position}
                className={`graph-${choice.category}`}
                onMouseMove={() => setPosition(at)}
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => submit(choice)}
              >
                <Icon name={iconFor(choice.category, choice.name)} />
                <b>{choice.name}</b>
                <span>{choice.description}</span>
                <i>{choice.category}</i>
              </li>
            ))}
          </ul>
          <p className="graph-about">{current?.description ?? `Nothing matches “${query}”.`}</p>
        </>
      )}
      <footer role={error && "alert"}>{error ?? question.hint}</footer>
    </Modal>
  );
}
