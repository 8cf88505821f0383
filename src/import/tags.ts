import type { Attempt } from "./attempt";
import { type Level, type Part, tagOf, ZERO } from "./parts";

const visibilityOf = ({ block }: Part) => block.parameters.get("TagVisibility") ?? "local";

/** The nearest system around that declares a scoped tag. */
function scopeOf(part: Part): Level | undefined {
  let level: Level | undefined = part.level;
  const declares = ({ system }: Level) =>
    system.blocks.some((block) => block.type === "GotoTagVisibility" && tagOf({ block }) === tagOf(part));
  while (level && !declares(level)) level = level.owner?.level;
  return level;
}

function retag(part: Part, tag: string): void {
  if (part.conversion) part.conversion = { ...part.conversion, params: { tag } };
}

/**
 * Finds each From's Goto by Simulink's rules. Tickloom takes the nearest of a tag, so one that is seen from afar gets a
 * tag of its own if others have the same.
 */
export function joinTags(parts: readonly Part[], attempt: Attempt): [goto: Part, from: Part][] {
  const gotos = new Map<string, Part[]>();
  for (const part of parts.filter(({ conversion }) => conversion?.type === "goto"))
    gotos.set(tagOf(part), [...(gotos.get(tagOf(part)) ?? []), part]);
  const tagFor = (goto: Part) =>
    visibilityOf(goto) === "local" || gotos.get(tagOf(goto))?.length === 1
      ? tagOf(goto)
      : `${tagOf(goto)} (${goto.level.owner?.path.join("/") ?? "global"})`;
  for (const goto of [...gotos.values()].flat()) retag(goto, tagFor(goto));

  return parts
    .filter(({ conversion }) => conversion?.type === "from")
    .flatMap((from): [Part, Part][] => {
      const rivals = gotos.get(tagOf(from)) ?? [];
      const scope = scopeOf(from);
      const [goto, other] =
        [
          rivals.filter(({ level }) => level === from.level),
          rivals.filter((rival) => visibilityOf(rival) === "scoped" && scope && scopeOf(rival) === scope),
          rivals.filter((rival) => visibilityOf(rival) === "global"),
        ].find((found) => found.length > 0) ?? [];
      if (other)
        attempt.tell("refused", from.path, {
          cause: `Both "${goto.path.join("/")}" and "${other.path.join("/")}" have its tag, "${tagOf(from)}".`,
          cure: "Give each its own.",
        });
      if (goto) {
        retag(from, tagFor(goto));
        return [[goto, from]];
      }
      from.conversion = ZERO;
      attempt.tell("notice", from.path, {
        cause: `It sees no Goto with the tag "${tagOf(from)}", so it is the constant 0.`,
      });
      return [];
    });
}
