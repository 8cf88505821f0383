import { create } from "zustand";
import type { RunRow } from "../../run/sweep/rows";
import { useDocument } from "../document/store";
import type { Home } from "./home";
import type { Results } from "./results";

/** One run of a sweep is open, in place of the user's model. */
export interface Visit {
  results: Results;
  row: RunRow;
  home: Home;
}

export const useVisit = create<{ visit: Visit | undefined }>(() => ({ visit: undefined }));

useDocument.subscribe(({ id }, before) => id !== before.id && useVisit.setState({ visit: undefined }));
