import { type NetState, waitingIn } from "../../run/net/history";
import { obstacleText } from "./wording";

function More({ count }: { count: number }) {
  return count > 0 && <p className="muted">and {count.toLocaleString("en")} more</p>;
}

/** Ready and Waiting, each cut off after `most` processes. */
export function NetQueues({ state, most }: { state: NetState; most: number }) {
  const ran = state.ran.slice(0, most);
  const waiting = waitingIn(state);
  return (
    <>
      <div>
        <h3 className="heading" title="A turn ends only when Ready is empty. These passed through it in that instant.">
          Ready, in the order run
        </h3>
        {ran.length === 0 && <p className="muted">No process ran.</p>}
        <ol className="net-ready" aria-label="Ready" tabIndex={0}>
          {ran.map((name, index) => (
            <li key={index} className="mono ellipsis">
              {name}
            </li>
          ))}
        </ol>
        <More count={state.stretches - ran.length} />
      </div>
      <div>
        <h3 className="heading">Waiting, longest first</h3>
        {waiting.length === 0 && <p className="muted">No process is alive.</p>}
        <ol className="net-waiting" aria-label="Waiting" tabIndex={0}>
          {waiting.slice(0, most).map((process) => (
            <li key={process.id}>
              <span className="mono ellipsis" title={process.name}>
                {process.name}
              </span>{" "}
              <span className="muted">{obstacleText(process)}</span>
            </li>
          ))}
        </ol>
        <More count={waiting.length - most} />
      </div>
    </>
  );
}
