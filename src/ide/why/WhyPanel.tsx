import "./why.css";
import type { Answer } from "../../run/why/answer";
import { formatDuration } from "../../text/quantities";
import { openCode } from "../shell/navigation";
import { followLink } from "./follow";
import { cancelWhy, useWhy } from "./store";

function Delay({ seconds }: { seconds: number }) {
  return (
    <data className="number" value={seconds}>
      {formatDuration(seconds)}
    </data>
  );
}

function LinkRow({ answer, place }: { answer: Answer; place: number }) {
  const isChosen = useWhy(({ chosen }) => chosen === place);
  const { links, latency } = answer;
  const { kind, text, detail, actor, time, seconds, code } = links[place];
  const percent = (part: number) => `${(100 * part) / latency}%`;
  const previous = place > 0 ? links[place - 1] : undefined;
  const isNewActor = previous?.actor !== actor;
  return (
    <li className={kind}>
      {isNewActor && (
        <h3 className="heading ellipsis" title={actor}>
          {actor}
        </h3>
      )}
      <div className="step" aria-current={isChosen}>
        <button className="follow" title="Show it on the timeline" onClick={() => followLink(answer, place)}>
          <span className="spacer">{text}</span>
          {kind !== "event" && <Delay seconds={seconds} />}
        </button>
        {code && kind === "event" && (
          <button
            className="link mono ellipsis"
            onClick={() => {
              followLink(answer, place);
              openCode(code.file, code.line);
            }}
          >
            {code.file}:{code.line}
          </button>
        )}
        {detail && <p className="muted">{detail}</p>}
        {kind !== "event" && (
          <div className="share" aria-hidden>
            <span style={{ left: percent(time - links[0].time), width: percent(seconds) }} />
          </div>
        )}
      </div>
    </li>
  );
}

/** The answer to the last "Why?". */
export function WhyPanel() {
  const result = useWhy((why) => why.result);
  const progress = useWhy((why) => why.progress);
  if (progress !== undefined) {
    return (
      <div className="empty">
        <div className="why-progress">
          <p>Replaying the run to find the causes.</p>
          <progress aria-label="Replay" value={progress} />
          <button className="button outlined" onClick={cancelWhy}>
            Cancel
          </button>
        </div>
      </div>
    );
  }
  if (result?.kind !== "answer") {
    return (
      <p className="empty">
        {result?.reason ?? "Right-click a signal, a job or a frame, and ask why, to see its chain of causes."}
      </p>
    );
  }
  return (
    <section className="why" aria-label="Chain of causes">
      <h2>{result.title}</h2>
      <ol className="scroll">
        {result.isCut && (
          <li className="muted earlier">It has earlier causes. Follow the first link, and ask there.</li>
        )}
        {result.links.map((_, place) => (
          <LinkRow key={place} answer={result} place={place} />
        ))}
      </ol>
      <p className="total">
        <span className="spacer">End to end</span>
        <Delay seconds={result.latency} />
      </p>
    </section>
  );
}
