import type { BlockDefinition, Ports } from "../blocks/define";
import { isSamePath } from "../model/paths";
import type { ParamValues } from "./read-params";

function areAlike(some: Ports[keyof Ports], others: Ports[keyof Ports]): boolean {
  return (
    some.length === others.length &&
    some.every(({ name, kind, isHidden }, index) => {
      const other = others[index];
      return name === other.name && kind === other.kind && isHidden === other.isHidden;
    })
  );
}

/**
 * Lets a block have the very ports and lists of names of the last block of its type, where they are equal. A large model
 * then takes less memory, and its run finds those names in the cache.
 */
export class Sharing {
  private readonly last = new Map<BlockDefinition, { params: ParamValues; ports: Ports }>();

  /** It also replaces the lists in `params`. */
  portsFor(definition: BlockDefinition, params: Record<string, unknown>): Ports {
    const ports = definition.ports(params);
    const last = this.last.get(definition);
    if (!last || !areAlike(ports.inputs, last.ports.inputs) || !areAlike(ports.outputs, last.ports.outputs)) {
      this.last.set(definition, { params, ports });
      return ports;
    }
    for (const name in definition.params) {
      if (definition.params[name].kind !== "names") continue;
      const [own, shared] = [params[name], last.params[name]] as (string[] | undefined)[];
      if (own && shared && isSamePath(own, shared)) params[name] = shared;
    }
    return last.ports;
  }
}
