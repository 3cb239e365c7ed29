interface Props {
  label: string;
  value: number;
  min: number;
  max: number;
  isWhole?: boolean;
  change(value: number): void;
}

/** Takes a number on Enter or on leaving it. One that is out of range is explained, and not taken. */
export function NumberField({ label, value, min, max, isWhole, change }: Props) {
  const take = (field: HTMLInputElement) => {
    if (field.checkValidity() && field.valueAsNumber !== value) change(field.valueAsNumber);
  };
  return (
    <label className="pl-number">
      {label}
      <input
        ref={(field) => {
          if (field && field !== document.activeElement) field.valueAsNumber = value;
        }}
        type="number"
        required
        min={min}
        max={max}
        step={isWhole ? 1 : "any"}
        onKeyDown={({ key, currentTarget: field }) => {
          if (key === "Enter" && field.reportValidity()) take(field);
        }}
        onBlur={({ target: field }) => {
          if (field.checkValidity()) take(field);
          else field.valueAsNumber = value;
        }}
      />
    </label>
  );
}
