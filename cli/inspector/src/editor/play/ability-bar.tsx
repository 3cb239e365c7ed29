import type { Hands } from "./hands";

const BUTTONS = ["Click", "Right click"];

/** The vitals and abilities of the player that is taken over. */
export function AbilityBar({ hands, tick }: { hands: Hands; tick: number }) {
  const { actor, abilities, name } = hands;
  const [status, stance] = [actor?.status.at(tick), actor?.stance.at(tick)];
  return (
    <section className="pl-card pl-abilities" aria-label="Player">
      <div className="pl-row">
        <b>{name}</b>
        {!status && <span className="muted">is not in the world yet</span>}
        {status?.is_alive === false && <span className="warm">has fallen. R restarts.</span>}
        {status?.vitals.map(([vital, amount, max]) => (
          <span
            key={vital}
            className="bar"
            role="meter"
            aria-label={vital}
            aria-valuenow={amount}
            aria-valuemax={max}
            ref={(bar) => bar?.style.setProperty("--share", `${(100 * amount) / max}%`)}
          >
            {vital} {Math.ceil(amount)} of {max}
          </span>
        ))}
      </div>
      <div className="pl-row">
        {abilities.map((ability, slot) => (
          <button
            key={ability}
            aria-label={`Use ${ability}`}
            title={BUTTONS[slot]}
            aria-pressed={stance?.ability === ability}
            onClick={() => hands.use(slot)}
          >
            {slot < 9 && <kbd>{slot + 1}</kbd>} {ability}
          </button>
        ))}
      </div>
      <p className="muted">
        <kbd>WASD</kbd> move · <kbd>Shift</kbd> walk · the mouse aims · <kbd>Esc</kbd> give back
      </p>
    </section>
  );
}
