import type { ModelDocument } from "../../model/document";

// Posting a model of 100,000 blocks in one message would hold the page up for half a second. So its lists go ahead in parcels.

type Lists = Pick<ModelDocument, "blocks" | "wires">;
type Parcel = { kind: "parcel" } & Required<Lists>;

const ITEMS = 5000;

const hasModel = (command: unknown): command is { model: ModelDocument } => Object.hasOwn(command as object, "model");

/** The messages that make up a command. */
export function* packed(command: unknown): Generator<unknown, void, void> {
  const { blocks = [], wires = [] } = hasModel(command) ? command.model : {};
  const longest = Math.max(blocks.length, wires.length);
  if (!hasModel(command) || longest <= ITEMS) return yield command;
  for (let from = 0; from < longest; from += ITEMS) {
    const to = from + ITEMS;
    yield { kind: "parcel", blocks: blocks.slice(from, to), wires: wires.slice(from, to) } satisfies Parcel;
  }
  yield { ...command, model: { ...command.model, blocks: [], wires: [] } };
}

/** Takes those messages, and passes on the commands. */
export function unpacking<Command extends { kind: string }>(
  obey: (command: Command) => void,
): (message: Command | Parcel) => void {
  let parcels: Parcel[] = [];
  return (message) => {
    if (message.kind === "parcel") return void parcels.push(message as Parcel);
    if (parcels.length > 0 && hasModel(message)) {
      message.model.blocks = parcels.flatMap(({ blocks }) => blocks);
      message.model.wires = parcels.flatMap(({ wires }) => wires);
      parcels = [];
    }
    obey(message as Command);
  };
}
