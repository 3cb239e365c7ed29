import { useState } from "react";
import { dig } from "../schema/match";
import type { Spec } from "../schema/spec";
import { Prose } from "../shell/problems";
import type { Address } from "../workspace";
import { useForm } from "./context";
import { bandGraph, brief, type Graph, scoreGraph } from "./scoring";

const [LEFT, RIGHT, TOP, BOTTOM] = [30, 256, 8, 62];
const SAMPLES = 113;

function Drawing({ graph }: { graph: Graph }) {
  const { from, to, top, marks, caption } = graph;
  const [pointed, setPointed] = useState<number>();
  const across = (x: number) => LEFT + ((x - from) / (to - from)) * (RIGHT - LEFT);
  const down = (x: number) => BOTTOM - (graph.at(x) / top) * (BOTTOM - TOP);
  const hair = (to - from) * 1e-6;
  const line = Array.from({ length: SAMPLES + 1 }, (_, at) => from + ((to - from) * at) / SAMPLES)
    .concat(marks.flatMap(([x]) => [x - hair, x, x + hair]))
    .sort((one, other) => one - other)
    .map((x) => `${across(x).toFixed(1)},${down(x).toFixed(1)}`)
    .join(" ");
  const isCrowded = (x: number, at: number) =>
    marks.slice(0, at).some(([other]) => Math.abs(across(x) - across(other)) < 16);
  const isMeasured = marks[0]?.[1] !== "lowest";
  return (
    <svg
      className="ed-plot"
      viewBox="0 0 280 80"
      role="img"
      aria-label={caption}
      onPointerLeave={() => setPointed(undefined)}
      onPointerMove={({ currentTarget, clientX }) => {
        const box = currentTarget.getBoundingClientRect();
        const share = (((clientX - box.left) / box.width) * 280 - LEFT) / (RIGHT - LEFT);
        setPointed(from + Math.min(1, Math.max(0, share)) * (to - from));
      }}
    >
      <path
        d={`M${LEFT} ${TOP}H${RIGHT}M${LEFT} ${BOTTOM}H${RIGHT}${marks.map(([x]) => `M${across(x)} ${TOP}V${BOTTOM}`).join("")}`}
      />
      <polygon points={`${LEFT},${BOTTOM} ${line} ${RIGHT},${BOTTOM}`} />
      <polyline points={line} />
      <text x={LEFT - 5} y={TOP + 4} textAnchor="end">
        {brief(top)}
      </text>
      <text x={LEFT - 5} y={BOTTOM + 2} textAnchor="end">
        0
      </text>
      {pointed === undefined ? (
        marks.map(
          ([x, label], at) =>
            !isCrowded(x, at) && (
              <text key={at} x={across(x)} y={BOTTOM + 13} textAnchor="middle">
                {label}
              </text>
            ),
        )
      ) : (
        <>
          <circle cx={across(pointed)} cy={down(pointed)} r={3} />
          <text x={(LEFT + RIGHT) / 2} y={BOTTOM + 13} textAnchor="middle">
            {isMeasured ? brief(pointed) : `${Math.round(pointed * 100)} %`} scores{" "}
            {graph.at(pointed).toFixed(2)}
          </text>
        </>
      )}
    </svg>
  );
}

interface Props {
  address: Address;
  /** The scorer's name, if the value is a scorer's parameters. */
  name: string;
  spec: Spec;
  value: unknown;
}

/** Draws a query test's score or a scorer's band. For any other value it is nothing. */
export function Plot({ address, name, spec, value }: Props) {
  const scope = useForm();
  const isScore =
    scope.document.kind === "query" && address.at(-1) === "score" && address.at(-3) === "tests";
  const isBand = spec.forms.some((form) => form.type === "map" && form.fields.has("optimal_min"));
  const graph = isScore
    ? scoreGraph(value, dig(scope.value, "parameters"))
    : isBand && bandGraph(name, value);
  if (typeof graph !== "string") return graph ? <Drawing graph={graph} /> : null;
  return (
    <p className="ed-fault muted">
      <Prose text={graph} />
    </p>
  );
}
