import { describe, expect, test } from "vitest";
import { line, runNetwork, wire, WIRES } from "../../support/network";
import { block } from "../../support/simulate";

describe("the life of a message", () => {
  test("delays run side by side, and a short message is padded", () => {
    const { got, states } = runNetwork({ protocol: "can", rate: 80_000, minFrameSize: 80 }, [
      `set("predelay", 0.001); send(0, 2, 40); send(0, 2, 160);`,
      `set("postdelay", 0.0005);`,
    ]);
    expect(got).toEqual([
      [2500, 2, 40],
      [4500, 2, 160],
    ]);
    expect(states(1)).toEqual([
      [1000, "sending"],
      [4000, "idle"],
    ]);
  });

  test("the predelay is that at sending, and the postdelay that at the frame's end", () => {
    const { got } = runNetwork(wire("can"), [
      `set("predelay", 500e-6); send(0, 2, 100, "slow"); at(1, () => set("predelay", 0)); send(2, 2, 100, "quick");`,
      `at(50, () => set("postdelay", 10e-6)); at(105, () => set("postdelay", 20e-6));`,
    ]);
    expect(got).toEqual([
      [112, 2, "quick"],
      [620, 2, "slow"],
    ]);
  });

  test("a message sent in init leaves at time 0, stamped 0 whatever the clock's offset", () => {
    const { messages } = runNetwork(wire("can"), [`tt.sendMsg(2, "a", 100.9);`, ""], {
      kernels: { 1: { clockOffset: 5 } },
    });
    expect(messages).toEqual([{ time: 100, node: 2, data: "a", sender: 1, timestamp: 0, signalPower: 0 }]);
  });

  test("the data is copied at sending, and again for each receiver", () => {
    const spoil = `reply = ({ data }) => data.list.push("spoilt");`;
    const { got } = runNetwork(wire("can"), [
      `const data = { list: [1] }; tt.sendMsg(0, data, 100); data.list.push(2);`,
      spoil,
      spoil,
    ]);
    expect(got).toEqual([
      [100, 2, { list: [1] }],
      [100, 3, { list: [1] }],
    ]);
  });

  test("a task that polls at the very time of a delivery does not see it", () => {
    const { notes } = runNetwork(wire("can"), [`send(0, 2, 100);`, `at(100, () => note(tt.getMsg() ?? "none"));`]);
    expect(notes).toEqual(["none"]);
  });

  test("a kernel without energy handles its messages when it has some again", () => {
    const { got } = runNetwork(wire("can"), [`send(0, 2, 100, "a"); send(0, 2, 100, "b");`, ""], {
      blocks: [block("mains", "step", { time: 0.001 })],
      wires: ["mains.out > n2.energy"],
    });
    expect(got).toEqual([
      [1000, 2, "a"],
      [1000, 2, "b"],
    ]);
  });
});

describe("Ethernet", () => {
  const fatesAfter = (offset) =>
    runNetwork(wire("ethernet"), [`send(0, 3, 100);`, `send(${offset}, 3, 100);`, ""])
      .transmissions.slice(0, 2)
      .map(({ outcomes }) => outcomes[0].fate);

  test("a frame is heard once it is 1 µs old", () => {
    expect(fatesAfter(0.999)).toEqual(["collision", "collision"]);
    expect(fatesAfter(1)).toEqual(["delivered", "delivered"]);
  });

  test("a zero-time reply collides with a frame that has waited", () => {
    const { transmissions } = runNetwork(wire("ethernet"), [
      `send(0, 2, 100);`,
      `reply = () => tt.sendMsg(1, 0, 100);`,
      `send(50, 1, 100);`,
    ]);
    expect(transmissions.slice(1, 3).map(({ sender, start, stop }) => [sender, start, stop])).toEqual([
      [3, 100, 100],
      [2, 100, 100],
    ]);
  });

  test("the first back-off is 2 µs or one slot, and K starts afresh after a frame", () => {
    const sends = `for (let k = 0; k < 40; k++) send(k * 20000, 3, 100);`;
    const { transmissions } = runNetwork(wire("ethernet"), [sends, sends, ""]);
    // A node that waits a slot may find the other's frame on the wire, which then lasts from 2 to 102 µs.
    const seconds = transmissions.filter(({ attempt }) => attempt === 2).map(({ start }) => start % 20000);
    expect(new Set(seconds)).toEqual(new Set([2, 100, 102]));
  });
});

describe("CAN", () => {
  const race = (offset, first, second) =>
    runNetwork(wire("can"), [`send(0, 3, 1000, 1, ${first});`, `send(${offset}, 3, 1000, 2, ${second});`, ""]).got.map(
      ([time, , data]) => [time, data],
    );

  test("a more urgent frame takes the bus only in its first microsecond", () => {
    expect(race(0.5, 5, 3)).toEqual([
      [1000.5, 2],
      [2000.5, 1],
    ]);
    expect(race(1, 5, 3)).toEqual([
      [1000, 1],
      [2000, 2],
    ]);
    expect(race(0.5, 3, 5)).toEqual([
      [1000, 1],
      [2000, 2],
    ]);
  });

  test("among equals the highest node wins, and starts again if it had begun", () => {
    expect(race(0, 4, 4)).toEqual([
      [1000, 2],
      [2000, 1],
    ]);
    const { got } = runNetwork(wire("can"), [`send(0.5, 3, 1000, 1, 4);`, `send(0, 3, 1000, 2, 4);`, ""]);
    expect(got).toEqual([
      [1000.5, 3, 2],
      [2000.5, 3, 1],
    ]);
  });

  test("a new arbitration does not extend the microsecond", () => {
    const { got } = runNetwork(wire("can"), [
      `send(0, 4, 100, 1, 5);`,
      `send(0.6, 4, 100, 2, 4);`,
      `send(1.2, 4, 100, 3, 3);`,
      "",
    ]);
    expect(got).toEqual([
      [100.6, 4, 2],
      [200.6, 4, 3],
      [300.6, 4, 1],
    ]);
  });

  test("a zero-time reply still contends with a frame that has just started", () => {
    const { got } = runNetwork(wire("can"), [
      `send(0, 2, 100, "ask");`,
      `reply = () => tt.sendMsg(1, "reply", 100);`,
      `send(50, 1, 100, "waiting");`,
    ]);
    expect(got).toEqual([
      [100, 2, "ask"],
      [200, 1, "reply"],
      [300, 1, "waiting"],
    ]);
  });

  test("an urgent message waits behind its node's earlier ones, unless the queue is by priority", () => {
    const bodies = [`send(0, 2, 100, "a", 9); send(10, 2, 100, "b", 5); send(20, 2, 100, "c", 1);`, ""];
    const order = (queueOrder) =>
      runNetwork(wire("can", { queueOrder }), bodies)
        .got.map(([, , data]) => data)
        .join("");
    expect([order("fifo"), order("priority")]).toEqual(["abc", "acb"]);
  });
});

describe("round robin", () => {
  const ring = wire("roundRobin", { minFrameSize: 1000 });

  test("the visit at time 0 is empty", () => {
    const { sending } = runNetwork(ring, [`tt.sendMsg(2, 0, 2000);`, "", `send(0, 2, 2000);`]);
    expect([sending(3), sending(1)]).toEqual([[[2000, 4000]], [[5000, 7000]]]);
  });

  test("the token keeps its pace through a long silence, past empty nodes", () => {
    const { sending } = runNetwork(ring, [null, `send(900500, 1, 1000);`, null]);
    expect(sending(2)).toEqual([[901000, 902000]]);
  });
});

describe("FDMA", () => {
  test("each node has its share, and no more", () => {
    const { got } = runNetwork(WIRES.fdma, [`send(0, 3, 100); send(0, 3, 200);`, `send(0, 3, 125);`, ""]);
    expect(got).toEqual([
      [200, 3, 100],
      [500, 3, 125],
      [600, 3, 200],
    ]);
  });
});

describe("TDMA", () => {
  const slots = (schedule) => wire("tdma", { slotSize: 1000, schedule });

  test("a frame pauses between its node's slots", () => {
    const { states } = runNetwork(slots([1, 2]), [`send(250, 2, 1500);`, ""]);
    expect(states(1)).toEqual([
      [250, "sending"],
      [1000, "waiting"],
      [2000, "sending"],
      [2750, "idle"],
    ]);
  });

  test("a frame that ends on the boundary is complete, also when bits are no whole picoseconds", () => {
    const { got } = runNetwork({ ...slots([1, 2]), rate: 3e6, slotSize: 600, minFrameSize: 1 }, [
      `for (const k of [1, 2, 3]) send(0, 2, 200, k);`,
      "",
    ]);
    expect(got.at(-1)).toEqual([200, 2, 3]);
  });

  test("a frame goes on through adjacent slots, also across the end of the schedule", () => {
    const { sending } = runNetwork(slots([1, 0, 1]), [`send(1000, 2, 2500);`, ""]);
    expect(sending(1)).toEqual([
      [2000, 4000],
      [5000, 5500],
    ]);
  });
});

describe("switched Ethernet", () => {
  const small = (params) => wire("switchedEthernet", { switchOverflow: "drop", ...params });

  test("frames that arrive together are admitted by sender, and an exact fit is enough", () => {
    const sends = `send(0, 4, 100, arg);`;
    expect(runNetwork(small({ switchMemory: 200 }), [sends, sends, sends, ""]).got).toEqual([
      [200, 4, 1],
      [300, 4, 2],
    ]);
  });

  test("memory is freed only after the frames of that instant are admitted", () => {
    const bodies = [`send(0, 2, 100, "a"); send(0, 2, 100, "b");`, ""];
    expect(runNetwork(small({ switchMemory: 100 }), bodies).got).toEqual([[200, 2, "a"]]);
    expect(runNetwork(small({ switchMemory: 100, switchOverflow: "retransmit" }), bodies).got).toEqual([
      [200, 2, "a"],
      [400, 2, "b"],
    ]);
  });

  test("a broadcast needs room for the unpadded length of all its copies", () => {
    const copies = (switchMemory, switchBuffer) =>
      runNetwork(small({ switchMemory, switchBuffer }), [`send(0, 0, 40);`, "", ""]).got.length;
    expect([copies(80, "common"), copies(79, "common")]).toEqual([2, 0]);
    expect([copies(120, "symmetric"), copies(119, "symmetric")]).toEqual([2, 0]);
  });
});

const FLEXRAY = wire("flexRay", {
  minFrameSize: 10,
  schedule: [1, 2],
  slotSize: 100,
  dynamicSchedule: [1, 2, 1, 2, 1],
  miniSlotSize: 20,
  idleTime: 50,
});

describe("FlexRay", () => {
  test("a dynamic frame takes whole minislots, whose owners lose their turn", () => {
    const { sending } = runNetwork(FLEXRAY, [`send(210, 2, 20); send(210, 2, 20);`, `send(10, 1, 50);`]);
    expect(sending(2)).toEqual([[220, 280]]);
    expect(sending(1)).toEqual([
      [280, 300],
      [550, 570],
    ]);
  });

  test("a dynamic frame that would overrun the segment waits for the next cycle", () => {
    expect(runNetwork(FLEXRAY, [`send(201, 2, 61);`, ""]).sending(1)).toEqual([[550, 630]]);
  });

  test("a static frame starts in mid-slot if it fits exactly, and is never split", () => {
    const sent = (time, schedule) =>
      runNetwork({ ...FLEXRAY, schedule }, [`set("staticsegment", 1); send(${time}, 2, 60);`, ""]).sending(1);
    expect(sent(40, [1, 2])).toEqual([[40, 100]]);
    expect(sent(41, [1, 2])).toEqual([[350, 410]]);
    expect(sent(41, [1, 1])).toEqual([[100, 160]]);
  });
});

const profinet = (params, nodes = 3) => wire("profinet", { syncLength: 100, nodeGraph: line(nodes), ...params });

describe("PROFINET", () => {
  const ROW = profinet({ irtSchedule: [[7, 1, 3, 50e-6, 150e-6]], nrtLength: 700 });

  test("a row repeats the latest message with its old timestamp, until another kind follows", () => {
    const { messages } = runNetwork(ROW, [`send(10, 2, 9999, "a", 0, 7); send(2200, 2, 100, "nrt");`, "", ""], {
      stopTime: 0.01,
    });
    expect(messages.map(({ time, node, data, timestamp }) => [time, node, data, timestamp])).toEqual([
      [300, 3, "a", 10e-6],
      [1300, 3, "a", 10e-6],
      [2300, 3, "a", 10e-6],
      [2400, 2, "nrt", 2200e-6],
    ]);
  });

  test("larger priorities go first, and what repeats is the latest sent", () => {
    const { got } = runNetwork(ROW, [`send(0, 3, 1, "low", 1, 7); send(1, 3, 1, "high", 2, 7);`, "", ""], {
      stopTime: 0.0025,
    });
    expect(got).toEqual([
      [300, 3, "high"],
      [1300, 3, "low"],
      [2300, 3, "high"],
    ]);
  });

  test("a message is in time at its row's start, and no later", () => {
    const first = (time) => runNetwork(ROW, [`send(${time}, 3, 1, 0, 0, 7);`, "", ""], { stopTime: 0.002 }).got[0][0];
    expect([first(150), first(150.001)]).toEqual([300, 1300]);
  });

  test("a row repeats again once the node's other rows have emptied its queue", () => {
    const rows = profinet({
      irtSchedule: [
        [1, 1, 2, 0, 100e-6],
        [2, 1, 3, 100e-6, 100e-6],
      ],
      nrtLength: 700,
    });
    const { got } = runNetwork(
      rows,
      [`send(0, 2, 1, "x", 0, 2); send(0, 2, 1, "y", 0, 2); send(0, 2, 1, "z", 0, 1);`, "", ""],
      { stopTime: 0.0025 },
    );
    expect(got).toEqual([
      [200, 2, "z"],
      [300, 3, "x"],
      [1300, 3, "y"],
      [2200, 2, "z"],
    ]);
  });

  test("rows of one id act once a cycle each, in the table's order, even in one instant", () => {
    const rows = profinet({
      irtSchedule: [
        [1, 1, 3, 0, 0],
        [1, 1, 2, 0, 100e-6],
      ],
      nrtLength: 800,
    });
    const { got } = runNetwork(
      rows,
      [`send(0, 2, 1, "a", 0, 1); send(0, 2, 1, "b", 0, 1); send(0, 2, 1, "c", 0, 1);`, "", ""],
      { stopTime: 0.0025 },
    );
    expect(got).toEqual([
      [100, 3, "a"],
      [200, 2, "b"],
      [1100, 3, "c"],
      [1200, 2, "c"],
      [2100, 3, "c"],
      [2200, 2, "c"],
    ]);
  });

  test("an NRT frame that cannot end in this cycle blocks those behind it", () => {
    const { got } = runNetwork(profinet({ nrtLength: 900 }), ["", `send(700, 1, 400); send(700, 3, 100);`, ""]);
    expect(got).toEqual([
      [1200, 3, 100],
      [1500, 1, 400],
    ]);
  });

  test("a switch that has memory in use stores the whole frame", () => {
    const { got } = runNetwork(profinet({ nrtLength: 9900 }), [`send(100, 3, 500);`, `send(100, 1, 300);`, ""]);
    expect(got).toEqual([
      [400, 1, 300],
      [1100, 3, 500],
    ]);
  });

  test("without room a message is dropped, or waits outside", () => {
    const got = (switchOverflow) =>
      runNetwork(profinet({ nrtLength: 9900, switchMemory: 900, switchOverflow }), [
        "",
        `send(100, 1, 500); send(100, 3, 187);`,
        "",
      ]).got;
    expect(got("drop")).toEqual([[600, 1, 500]]);
    expect(got("retransmit")).toEqual([
      [600, 1, 500],
      [787, 3, 187],
    ]);
  });
});

describe("departures from TrueTime", () => {
  test("N1: messages that arrive together each invoke the handler", () => {
    const sends = `send(0, 1, 100, arg);`;
    expect(runNetwork(WIRES.fdma, ["", sends, sends]).got).toEqual([
      [400, 1, 2],
      [400, 1, 3],
    ]);
  });

  test("N2: all due messages are queued together, and none passes a paused frame", () => {
    const { got } = runNetwork(wire("tdma", { queueOrder: "priority", slotSize: 150, schedule: [1, 0] }), [
      `set("predelay", 10e-6); send(0, 2, 100, "last", 9); send(0, 2, 200, "first", 5); send(200, 2, 100, "urgent", 1);`,
      "",
    ]);
    expect(got).toEqual([
      [360, 2, "first"],
      [610, 2, "urgent"],
      [710, 2, "last"],
    ]);
  });

  test.each(Object.keys(WIRES))("N3: %s applies the postdelay after the last frame", (name) => {
    const arrival = (delay) =>
      runNetwork(WIRES[name], [`send(0, 3, 200);`, "", `set("postdelay", ${delay});`]).got[0][0];
    expect(arrival(0.0007) - arrival(0)).toBe(700);
  });

  test("N4: FlexRay keeps its cycle through unowned slots, empty minislots and events in the idle time", () => {
    const { sending } = runNetwork({ ...FLEXRAY, schedule: [0, 2] }, [`send(35320, 2, 20);`, `send(35225, 1, 20);`]);
    expect([sending(2), sending(1)]).toEqual([[[35260, 35280]], [[35550, 35570]]]);
  });

  test("N5: a kernel chooses FlexRay's segment for each message, and has the id 0 unless it gives one", () => {
    const { got, table } = runNetwork(FLEXRAY, [
      `tt.sendMsg(2, "dynamic", 20); set("staticsegment", 1); tt.sendMsg(2, "static", 20);`,
      "",
    ]);
    expect(got).toEqual([
      [20, 2, "static"],
      [220, 2, "dynamic"],
    ]);
    expect(table.message(0).id).toBe(0);
  });

  test("N6: a row takes its message from anywhere in the queue, and one at time 0 works from the next cycle", () => {
    const rows = profinet({ syncLength: 0, irtSchedule: [[1, 1, 2, 0, 100e-6]], nrtLength: 900 });
    const { got } = runNetwork(rows, [`send(0, 2, 1, "no row", 9, 5); send(0, 2, 1, "row", 0, 1);`, "", ""]);
    expect(got).toEqual([[1100, 2, "row"]]);
  });

  test("N7: cut-through takes 114 bits a hop, and the padded frame must fit the cycle", () => {
    const params = profinet({ minFrameSize: 500, nrtLength: 900 }, 4);
    expect(runNetwork(params, [`send(100, 4, 8);`, null, null, ""]).got).toEqual([[100 + 500 + 2 * 114, 4, 8]]);
    expect(runNetwork(params, [`send(501, 2, 8);`, "", null, null]).got).toEqual([[1600, 2, 8]]);
  });

  test.each([
    ["ethernet", 50],
    ["can", 50],
    ["roundRobin", 350],
    ["fdma", 50],
    ["tdma", 50],
    ["tdma", 400],
    ["switchedEthernet", 50],
    ["flexRay", 1250],
  ])("N8: on %s a discard at %d µs spares only the frame that has begun", (name, time) => {
    const { got, notes, states } = runNetwork(WIRES[name], [
      `send(0, 2, 400, "begun"); send(0, 2, 100, "queued"); at(1, () => set("predelay", 0.01)); send(2, 2, 100, "delayed");
       discard(${time}); discard(${time}); send(20000, 2, 100, "later");`,
      "",
      "",
    ]);
    expect(notes).toEqual([2, 0]);
    expect(got.map(([, , data]) => data)).toEqual(["begun", "later"]);
    expect(states(1).at(-1)[1]).toBe("idle");
  });

  test("N8: a discard empties both of FlexRay's queues and PROFINET's, and nothing of it repeats", () => {
    const flexRay = runNetwork(FLEXRAY, [
      "",
      `tt.sendMsg(1, 0, 20); set("staticsegment", 1); tt.sendMsg(1, 0, 20); discard(50);`,
    ]);
    const rows = profinet({ irtSchedule: [[1, 1, 2, 0, 100e-6]], nrtLength: 800 });
    const irt = runNetwork(rows, [`send(0, 2, 100); send(0, 2, 1, 0, 0, 1); discard(50);`, "", ""]);
    expect([flexRay.notes, flexRay.got, irt.notes, irt.got]).toEqual([[2], [], [2], []]);
    expect(irt.states(1)).toEqual([
      [0, "waiting"],
      [50, "idle"],
    ]);
  });

  test.each(Object.keys(WIRES))(
    "N8: on %s a discard takes what the same code has just sent, but not what follows",
    (name) => {
      const { got, notes } = runNetwork(WIRES[name], [
        `at(10, () => { tt.sendMsg(2, "old", 100); note(tt.discardUnsentMessages()); tt.sendMsg(2, "new", 100); });`,
        "",
        "",
      ]);
      expect([notes, got.map(([, , data]) => data)]).toEqual([[1], ["new"]]);
    },
  );

  test("N9: a priority keeps its fraction", () => {
    const { got } = runNetwork(wire("can"), [`send(0, 3, 100, 1, 0.25);`, `send(0, 3, 100, 2, 0.5);`, ""]);
    expect(got).toEqual([
      [100, 3, 1],
      [200, 3, 2],
    ]);
  });

  test("N10: a timer's message is in time for the token or minislot of its instant, and a zero-time reply is not", () => {
    expect(runNetwork(wire("roundRobin"), ["", `send(300, 1, 100);`]).sending(2)).toEqual([[300, 400]]);
    expect(runNetwork(FLEXRAY, ["", `send(220, 1, 20);`]).sending(2)).toEqual([[220, 240]]);
    const answer = `reply = () => tt.sendMsg(1, 0, 20);`;
    expect(runNetwork(FLEXRAY, [`send(0, 2, 20);`, answer]).sending(2)).toEqual([[260, 280]]);
    const ring = runNetwork(wire("roundRobin"), [`send(0, 2, 100);`, `set("postdelay", 100e-6); ${answer}`]);
    expect(ring.sending(2)).toEqual([[600, 700]]);
  });
});
