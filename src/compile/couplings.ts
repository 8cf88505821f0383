import { type AtomicModel, type CoupledModel, type Endpoint, type Model, nameOf } from "../sim/devs/model";

export interface AtomicPort extends Endpoint {
  readonly model: AtomicModel;
}

function ancestorsOf(model: Model): CoupledModel[] {
  const ancestors: CoupledModel[] = [];
  for (let { parent } = model; parent; parent = parent.parent) ancestors.push(parent);
  return ancestors;
}

/** The ports that carry one output out of, or into, each coupled model that it has reached. */
type Borders = Map<CoupledModel, Endpoint>;

/** Makes the connections that the diagram does not show as real ports and couplings, through any borders between. */
export class HiddenCouplings {
  private readonly crossed = new Map<AtomicModel, Borders[]>();

  connect(from: AtomicPort, to: AtomicPort): void {
    const borders = this.bordersOf(from);
    const name = `${nameOf(from.model)}.${from.model.outputs[from.port]}`;
    const [up, down] = [ancestorsOf(from.model), ancestorsOf(to.model)];
    while (up.length > 0 && up.at(-1) === down.at(-1)) {
      up.pop();
      down.pop();
    }
    let source: Endpoint = from;
    // A coupled model holds the sender or it does not, so the output crosses its border in one direction only.
    for (const model of [...up, ...down.reverse()]) {
      let border = borders.get(model);
      if (!border) {
        const isLeaving = up.includes(model);
        borders.set(model, (border = { model, port: isLeaving ? model.addOutput(name) : model.addInput(name) }));
        (isLeaving ? model : model.parent)?.couple(source, border);
      }
      source = border;
    }
    to.model.parent?.couple(source, to);
  }

  private bordersOf({ model, port }: AtomicPort): Borders {
    let byPort = this.crossed.get(model);
    if (!byPort) this.crossed.set(model, (byPort = []));
    return (byPort[port] ??= new Map());
  }
}
