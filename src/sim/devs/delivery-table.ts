import { type AtomicModel, CoupledModel, type Endpoint } from "./model";

/** Every coupling, followed through all borders to the atomic inputs where it ends. */
export interface DeliveryTable {
  /** By rank: the index in `firstDelivery` of the model's first output. */
  readonly firstOutput: Int32Array;
  /** By output, with one more at the end: where its deliveries start in `receivers` and `ports`. */
  readonly firstDelivery: Int32Array;
  /** Their ranks. */
  readonly receivers: Int32Array;
  readonly ports: Int32Array;
}

export function tabulateDeliveries(atomics: readonly AtomicModel[]): DeliveryTable {
  const firstOutput = new Int32Array(atomics.length);
  const firstDelivery: number[] = [];
  const receivers: number[] = [];
  const ports: number[] = [];

  function follow(routes: readonly Endpoint[] | undefined, holder: CoupledModel | undefined): void {
    for (const { model, port } of routes ?? []) {
      if (model === holder) follow(model.routes[port], model.parent);
      else if (model instanceof CoupledModel) follow(model.inwardRoutes[port], model);
      else {
        receivers.push(model.rank);
        ports.push(port);
      }
    }
  }

  for (const { rank, outputs, routes, parent } of atomics) {
    firstOutput[rank] = firstDelivery.length;
    for (let port = 0; port < outputs.length; port++) {
      firstDelivery.push(receivers.length);
      follow(routes[port], parent);
    }
  }
  firstDelivery.push(receivers.length);
  return {
    firstOutput,
    firstDelivery: new Int32Array(firstDelivery),
    receivers: new Int32Array(receivers),
    ports: new Int32Array(ports),
  };
}
