import { type ReactNode, useState } from "react";
import { Icon } from "../shell/icon";
import { Prose } from "../shell/problems";
import type { Address } from "../workspace";
import { isWithin } from "../yaml";
import { useForm } from "./context";

/** The problems at an address. With `isDeep`, also those inside it. */
export function Faults({ address, isDeep }: { address: Address; isDeep?: boolean }) {
  const found = useForm().problems.filter(
    (one) => isWithin(one.address, address) && (isDeep || one.address.length === address.length),
  );
  return found.map(({ problem }, at) => (
    <p key={at} className="ed-fault" data-level={problem.is_error ? "error" : "warning"}>
      <Prose text={[problem.message, problem.help].filter(Boolean).join("; ")} />
    </p>
  ));
}

export interface RowProps {
  label: string;
  /** Stands in place of the label. */
  title?: ReactNode;
  address: Address;
  /** The description, with the default. */
  about?: string;
  /** Whether nothing is written there. */
  isUnset?: boolean;
  control?: ReactNode;
  tools?: ReactNode;
  /** It stays in view when the row is folded. */
  plot?: ReactNode;
  /** The rows inside it. */
  children?: ReactNode;
}

/** Below this many, a list's items start unfolded. */
const MANY = 30;

/** One line of a form, with its problems and anything that folds away under it. */
export function Row({
  label,
  title,
  address,
  about = "",
  isUnset,
  control,
  tools,
  plot,
  children,
}: RowProps) {
  const { selected, select, setHelp } = useForm();
  const [wasFolded, setFolded] = useState(Number(address.at(-1)) >= MANY);
  const holdsSelection = selected !== undefined && isWithin(selected, address);
  const isDeeper = holdsSelection && selected.length > address.length;
  const isOpen = Boolean(children) && (!wasFolded || isDeeper);
  const explain = () => setHelp({ title: label, text: about });
  return (
    <div
      className="ed-field"
      role="group"
      aria-label={label}
      data-address={JSON.stringify(address)}
    >
      <div
        className="ed-row"
        aria-current={holdsSelection && !isUnset && !(isOpen && isDeeper)}
        data-unset={isUnset}
        onPointerEnter={explain}
        onFocus={() => {
          explain();
          if (!isUnset) select(address);
        }}
      >
        <span className="ed-label" title={label}>
          {children && (
            <button
              type="button"
              className="ed-tool"
              aria-expanded={isOpen}
              aria-label={`Fold ${label}`}
              onClick={() => setFolded(isOpen)}
            >
              <Icon name={isOpen ? "down" : "right"} />
            </button>
          )}
          {title ?? <span className="ed-cut">{label}</span>}
        </span>
        {control && <span className="ed-control">{control}</span>}
        <span className="ed-actions">{tools}</span>
        <span className="ed-hint ed-cut">{about.replaceAll("`", "")}</span>
      </div>
      {!isUnset && <Faults address={address} isDeep={!isOpen} />}
      {plot}
      {isOpen && <div className="ed-nest">{children}</div>}
    </div>
  );
}
