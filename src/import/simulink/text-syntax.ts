import {
  damaged,
  DEEPEST_SECTION,
  nestedTooDeeply,
  newSection,
  type Place,
  type Section,
  type Source,
} from "./section";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", '"': '"', "\\": "\\" };

class TextReader {
  offset = 0;

  constructor(readonly source: Source) {}

  get next(): string | undefined {
    return this.source.text[this.offset];
  }

  get place(): Place {
    return { source: this.source, offset: this.offset };
  }

  /** The pattern is sticky. */
  take(pattern: RegExp): string {
    pattern.lastIndex = this.offset;
    const taken = pattern.exec(this.source.text)?.[0] ?? "";
    this.offset += taken.length;
    return taken;
  }

  skipGap(): void {
    do this.take(/\s*/y);
    while (this.take(/#[^\n]*/y));
  }

  /** It goes on through every following line that starts with a quote. */
  private quoted(): string {
    let text = "";
    while (this.take(/\s*"/y)) {
      text += this.take(/[^"\\\n]*/y);
      for (let escape; (escape = this.take(/\\[^\n]/y));)
        text += (ESCAPES[escape[1]] ?? escape) + this.take(/[^"\\\n]*/y);
      if (!this.take(/"/y)) throw damaged(this.place, "A text has no closing quote.");
    }
    return text;
  }

  value(): string {
    if (this.next === '"') return this.quoted();
    if (this.next !== "[") return this.take(/[^\n}]*/y).trimEnd();
    const { place } = this;
    const list = this.take(/\[[^\]{}"]*\]/y);
    if (!list) throw damaged(place, 'A list has no closing "]".');
    return list.replace(/\s+/g, " ");
  }
}

/** The sections of a `.mdl` file, as the children of one without a kind. */
export function parseText(source: Source): Section {
  const reader = new TextReader(source);
  const open = [newSection("", reader.place)];
  for (reader.skipGap(); reader.next !== undefined; reader.skipGap()) {
    const { place } = reader;
    const within = open[open.length - 1];
    if (reader.take(/\}/y)) {
      if (open.length === 1) throw damaged(place, 'This "}" closes nothing.');
      open.pop();
      continue;
    }
    const key = reader.take(/[^\s{}"[]+/y).replace(/^\$/, "");
    if (!key) throw damaged(place, "A parameter's name is missing.");
    if (reader.take(/\s*\{/y)) {
      if (open.length > DEEPEST_SECTION) throw nestedTooDeeply(place);
      const section = newSection(key, place);
      within.children.push(section);
      open.push(section);
      continue;
    }
    reader.take(/[^\S\n]*/y);
    const value = reader.value();
    // The one key that repeats. In XML it is an element.
    if (key === "Cell") within.children.push(newSection(key, place, value));
    else if (!within.values.has(key)) within.values.set(key, value);
  }
  if (open.length > 1)
    throw damaged(reader.place, `The file is cut off: it ends inside "${open[open.length - 1].kind} {".`);
  return open[0];
}
