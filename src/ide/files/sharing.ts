import { LIMITS } from "../../model/limits";
import { useDocument } from "../document/store";
import { announce } from "./announcing";
import { downloadModel } from "./downloading";
import { fragmentOf } from "./link";

/** Mail and chat programs often cut off links that are longer. */
const LONG_LINK = 8000;

export async function share(): Promise<void> {
  const link = location.href.replace(/[?#].*/, "") + (await fragmentOf(useDocument.getState().model));
  const length = `${link.length.toLocaleString("en")} characters`;
  const action = { label: "Download the model", perform: downloadModel };
  if (link.length > LIMITS.linkLength)
    return announce({ text: `A link would have ${length}, too many for browsers.`, isWarning: true, action });
  let text = "Link copied. It holds the model as it is now.";
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // A site without HTTPS has no clipboard, and a browser may refuse it.
    text = "Copy this link. It holds the model as it is now.";
  }
  if (["localhost", "127.0.0.1"].includes(location.hostname))
    text += " Whoever opens it needs Tickloom running on their own computer.";
  if (link.length <= LONG_LINK) return announce({ text, copyable: link });
  text += ` It has ${length}, so mail and chat programs may cut it off.`;
  announce({ text, copyable: link, isWarning: true, action });
}
