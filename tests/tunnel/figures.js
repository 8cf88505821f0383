// The figures by which the tunnel's story is judged, from the results of `run --json` alone.

const ACCIDENT = 20;
const SURVIVORS = [2, 5, 6, 9, 10];
/** For each robot: the two motes that it joins, and the island that it brings back. */
const GAPS = [
  { ends: [2, 5], island: [5, 6] },
  { ends: [6, 9], island: [9, 10] },
];
const RELAY = 3;

const placeOf = (mote) => [((mote - 0.5) * 4) / 3, mote % 2 === 1 ? 1 : -1];
const madeAt = (mote, serial) => 0.5 + 0.15 * (mote - 2) + 2 * serial;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const reportsOf = ({ logs }, mote) => logs[`mote1/cpu/report${mote}`];
export const ordersOf = ({ logs }) => logs["mote1/cpu/order"];
export const contactsOf = ({ logs }) => logs["world/contact"] ?? [];
const robotLog = ({ logs }, robot, name) => logs[`robot${robot}/tmote/${name}`];
export const relayTimeOf = (results, robot) =>
  robotLog(results, robot, "status").find(([, status]) => status === RELAY)?.[0];

/** Of those made at least 0.1 s before the end. */
export function deliveredShare(results, mote) {
  const made = Math.floor((results.endTime - 0.1 - madeAt(mote, 0)) / 2) + 1;
  return (
    new Set(
      reportsOf(results, mote)
        .map(([, serial]) => serial)
        .filter((serial) => serial < made),
    ).size / made
  );
}

function positionErrors(results, robot) {
  const poses = results.signals[`pose${robot}`];
  const [[start]] = robotLog(results, robot, "status");
  const ys = robotLog(results, robot, "estimateY");
  return robotLog(results, robot, "estimateX").flatMap(([time, x], row) => {
    if (time < start || time > relayTimeOf(results, robot)) return [];
    const [, trueX, trueY] = poses[Math.round(time / 0.1)];
    return Math.hypot(x - trueX, ys[row][1] - trueY);
  });
}

function robotFigures(results, robot, loss) {
  const { ends, island } = GAPS[robot - 1];
  const arrival = relayTimeOf(results, robot);
  const [, x, y] = results.signals[`pose${robot}`].at(-1);
  const errors = positionErrors(results, robot);
  const answers = robotLog(results, robot, "answers");
  const heardAfter = (mote) => reportsOf(results, mote).find(([time]) => time > ACCIDENT + 1)?.[0];
  const of = `robot ${robot}: `;
  return [
    [`${of}is a relay at (s)`, arrival, ...(robot === 1 ? [65, 100] : [200, 270])],
    // Not below 0: no report gets through before the robot is there.
    [`${of}from then to its island's first report (s)`, Math.min(...island.map(heardAfter)) - arrival, 0, 7],
    [`${of}from then until both are heard (s)`, Math.max(...island.map(heardAfter)) - arrival, 0, 7],
    [`${of}its longer link (m)`, Math.max(...ends.map(placeOf).map(([a, b]) => Math.hypot(x - a, y - b))), 0, 2.7],
    [
      `${of}rms position error (m)`,
      Math.sqrt(errors.reduce((sum, error) => sum + error * error, 0) / errors.length),
      0,
      0.06,
    ],
    [`${of}largest position error (m)`, Math.max(...errors), 0, 0.25],
    [
      `${of}requests with two answers`,
      answers.filter(([, count]) => count >= 2).length / answers.length,
      loss > 0 ? 0.85 : 0.95,
      1,
    ],
  ];
}

/** Each is [name, value, least, most]. */
export function storyFigures(results, loss = 0) {
  const motes = [2, 3, 4, 5, 6, 7, 8, 9, 10];
  const delays = motes.flatMap((mote) =>
    reportsOf(results, mote).flatMap(([time, serial]) => {
      const made = madeAt(mote, serial);
      return made >= 2 && made < ACCIDENT ? time - made : [];
    }),
  );
  const [first = [], second = []] = ordersOf(results);
  const twice = (mote) =>
    reportsOf(results, mote).length - new Set(reportsOf(results, mote).map(([, serial]) => serial)).size;
  return [
    ["median delay before the accident (ms)", 1000 * median(delays), 3, 20],
    ["first order at (s)", first[0], 24, 28],
    ["first order's frontier", first[1], 2, 2],
    ["second order, after robot 1 is a relay (s)", second[0] - relayTimeOf(results, 1), 10, 15],
    ["second order's frontier", second[1], 6, 6],
    ...[1, 2].flatMap((robot) => robotFigures(results, robot, loss)),
    [
      "least share of a survivor's reports delivered",
      Math.min(...SURVIVORS.map((mote) => deliveredShare(results, mote))),
      0.95,
      1,
    ],
    ["reports delivered twice", Math.max(...motes.map(twice)), 0, 0],
    ["contacts", contactsOf(results).length, 0, 0],
  ];
}

/** For a run without an accident. */
export function calmFigures(results) {
  const powerAt = (mote, time) =>
    results.logs[`mote${mote}/cpu/power`].findLast(([changed]) => changed <= time)?.[1] ?? -24;
  const powers = [5, 6, 7, 8, 9, 10].map((mote) =>
    median(Array.from({ length: results.endTime }, (_, time) => powerAt(mote, time))),
  );
  return [
    ["no accident: orders", ordersOf(results).length, 0, 0],
    [
      "no accident: least share delivered",
      Math.min(...[2, 3, 4, 5, 6, 7, 8, 9, 10].map((mote) => deliveredShare(results, mote))),
      0.99,
      1,
    ],
    ["no accident: least median power of motes 5 to 10 (dBm)", Math.min(...powers), -26.35, -26.15],
    ["no accident: largest median power (dBm)", Math.max(...powers), -26.35, -26.15],
  ];
}

export const outOfLimits = (figures) => figures.filter(([, value, least, most]) => !(value >= least && value <= most));
