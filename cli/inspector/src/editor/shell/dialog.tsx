import { type ReactNode, useEffect, useRef } from "react";
import { causeOf } from "../protocol";

interface Props {
  title: string;
  /** The button that confirms. */
  verb: string;
  /** Why it cannot be confirmed. */
  fault: string | undefined;
  isDisabled?: boolean;
  confirm: () => void;
  close: () => void;
  children: ReactNode;
}

export function Dialog({ title, verb, fault, isDisabled, confirm, close, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLInputElement>("input[type=text]")?.select();
  }, []);
  return (
    <dialog ref={dialog} className="ed-dialog" aria-label={title} onClose={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          confirm();
        }}
      >
        <h2>{title}</h2>
        {children}
        <div className="ed-buttons">
          <p role="alert" data-level="error">
            {fault}
          </p>
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button className="ed-main" disabled={isDisabled || fault !== undefined}>
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}

export function TextBox({
  label,
  value,
  set,
}: {
  label: string;
  value: string;
  set: (value: string) => void;
}) {
  return (
    <label className="ed-labelled">
      {label}
      <input
        type="text"
        spellCheck={false}
        value={value}
        onChange={({ target }) => set(target.value)}
      />
    </label>
  );
}

/** What some work gives, or why it is refused. */
export function attempt<Value>(work: () => Value): { value?: Value; fault?: string } {
  try {
    return { value: work() };
  } catch (error) {
    return { fault: causeOf(error) };
  }
}
