import { host } from "./host";

/** Ends the run successfully, once the present instant is over. The code after the call still runs. */
export function stop(reason?: string): void {
  host().stop(reason);
}
