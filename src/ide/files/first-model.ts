import { findStored, listStored } from "../document/storage";
import { run } from "../run/store";
import { openExample, openHosted, openLink, openNew, openStored } from "../shell/opening";
import { holdsModel } from "./link";
import { rememberedKey, showSource, wasReloaded } from "./tab";

const FIRST_EXAMPLE = "three-servos";

function openNamedByAddress(): Promise<boolean> | undefined {
  const query = new URLSearchParams(location.search);
  const [example, hosted] = [query.get("example"), query.get("model")];
  if (holdsModel(location.hash)) return openLink(location.hash);
  if (hosted !== null) return openHosted(hosted);
  if (example !== null) return openExample(example);
  return query.has("new") ? openNew() : undefined;
}

/** What the address names, or this tab's model, or the user's latest, or on a first visit an example, running. */
export async function openFirstModel(): Promise<void> {
  addEventListener("hashchange", () => holdsModel(location.hash) && void openLink(location.hash));
  const remembered = rememberedKey();
  const own = remembered !== null && (await findStored(remembered)) ? remembered : undefined;
  // An edit that a reload itself commits comes too late to change the address.
  const named = own !== undefined && wasReloaded() ? undefined : openNamedByAddress();
  if (named) return void (await named);
  const key = own ?? (await listStored()).at(0)?.[0];
  if (key !== undefined) await openStored(key);
  else if (await openExample(FIRST_EXAMPLE)) {
    showSource();
    run();
  }
}
