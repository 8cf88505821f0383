import { MOST_CHOICES } from "./choices";
import { Finder } from "./Finder";
import { foundInModel } from "./model-choices";

export function Find() {
  return (
    <Finder
      label="Find"
      placeholder="A name, a value or some code"
      search={(query) => foundInModel(query, MOST_CHOICES)}
    />
  );
}
