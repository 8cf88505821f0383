import type { Channel, Thing } from "./layout";
import type { Moment } from "./replay";

/** Beyond this, the pairs are too many to find in every frame, or to tell apart. */
const MOST_NODES = 200;

/** The pairs of live nodes that are within reach of each other. Undefined if that is not known. */
export function pairsInReach({ things, reach }: Channel, moment: Moment): [Thing, Thing][] | undefined {
  if (reach === undefined || things.size > MOST_NODES) return undefined;
  const live = [...new Set(things.values())].flatMap((thing) => {
    const at = moment.things.get(thing);
    return at && !at.isDead ? [{ thing, at }] : [];
  });
  return live.flatMap((a, index) =>
    live
      .slice(index + 1)
      .filter((b) => Math.hypot(a.at.x - b.at.x, a.at.y - b.at.y) <= reach)
      .map((b): [Thing, Thing] => [a.thing, b.thing]),
  );
}

/** The groups of live nodes within which a frame could be passed on from any to any. */
export function islandsOf(channel: Channel, moment: Moment): Thing[][] | undefined {
  const pairs = pairsInReach(channel, moment);
  if (!pairs) return undefined;
  const live = [...new Set(channel.things.values())].filter((thing) => moment.things.get(thing)?.isDead === false);
  const leaders = new Map<Thing, Thing>();
  const leaderOf = (thing: Thing): Thing => (leaders.has(thing) ? leaderOf(leaders.get(thing) ?? thing) : thing);
  for (const [a, b] of pairs) if (leaderOf(a) !== leaderOf(b)) leaders.set(leaderOf(b), leaderOf(a));
  return [...new Set(live.map(leaderOf))].map((leader) => live.filter((thing) => leaderOf(thing) === leader));
}
