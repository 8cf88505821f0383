import { useState } from "react";
import type { NetState } from "../../run/net/history";
import { quoteAll } from "../../text/wording";
import type { Edge } from "./edges";
import { valueText } from "./wording";

interface Props {
  state: NetState;
  edges: readonly Edge[];
  most: number;
  chosen: number | undefined;
  onChoose: (id: number) => void;
}

const FEWEST_TO_SEARCH = 9;

/** The chosen object's edges, in words. */
export function ChosenObject({ state: { objects }, edges, chosen }: Pick<Props, "state" | "edges" | "chosen">) {
  const object = objects.get(chosen ?? -1);
  const sentence = (words: string, kind: Edge["kind"], own: "from" | "to") => {
    const others = edges.filter((edge) => edge.kind === kind && edge[own] === chosen);
    const names = others.map((edge) => objects.get(own === "to" ? edge.from : edge.to)?.name ?? "");
    return names.length > 0 ? ` ${words} ${quoteAll(names)}.` : "";
  };
  return (
    object && (
      <p className="note">
        The {object.kind} <strong>{object.name}</strong> is {valueText(object, 12)}.
        {sentence("It reads", "reads", "to")}
        {sentence("It is read by", "reads", "from")}
        {sentence("It has set", "sets", "from")}
        {sentence("It has been set by", "sets", "to")}
      </p>
    )
  );
}

/** Every object with its value, in the order of creation. */
export function NetObjects({ state, most, chosen, onChoose }: Omit<Props, "edges">) {
  const [query, setQuery] = useState("");
  const found = [...state.objects.values()].filter(({ name }) => name.toLowerCase().includes(query.toLowerCase()));
  return (
    <div>
      <h3 className="heading">Objects</h3>
      {(state.objects.size >= FEWEST_TO_SEARCH || query !== "") && (
        <input
          className="input"
          type="search"
          aria-label="Find an object"
          placeholder="Find an object"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
      )}
      <ul className="net-objects" aria-label="Objects">
        {found.slice(0, most).map((object) => (
          <li key={object.id}>
            <button className="row-button" aria-pressed={object.id === chosen} onClick={() => onChoose(object.id)}>
              <span className="mono ellipsis">{object.name}</span> <span className="muted spacer">{object.kind}</span>{" "}
              <span className="mono ellipsis">{valueText(object)}</span>
            </button>
          </li>
        ))}
      </ul>
      {found.length === 0 && <p className="muted">There are none.</p>}
      {found.length > most && (
        <p className="muted">and {(found.length - most).toLocaleString("en")} more to be found</p>
      )}
    </div>
  );
}
