import { expect, test } from "vitest";
import { excerpt, search, wordsOf } from "../../src/ide/help/search";

const section = (title, text, pageTitle = "Page") => ({ place: title, pageTitle, title, text });
const SECTIONS = [
  section("Jobs", "A server, a server and a server hold a job back."),
  section("Observers", "They see a job."),
  section("Servers", "A budget."),
  section("Joining", "Call tt.sendMsg(2, x)", "Networks"),
];
const found = (query) => search(SECTIONS, wordsOf(query)).map(({ title }) => title);

test("a heading comes before any text, and a section must have every word", () => {
  expect(found("SERVER")).toEqual(["Servers", "Jobs", "Observers"]);
  expect(found(" server  budget ")).toEqual(["Servers"]);
  expect(found("network call")).toEqual(["Joining"]);
  expect(found("server call")).toEqual([]);
});

test("a primitive is found by TrueTime's name too, and no character is special", () => {
  expect(["ttSendMsg", "tt.sendMsg(", "tt.", "("].map(found)).toEqual(Array(4).fill(["Joining"]));
  expect(found(".*")).toEqual([]);
});

test("an excerpt has whole words around the one that was found", () => {
  const text = `${"before ".repeat(50)}needle ${"after ".repeat(50)}`;
  expect(excerpt(section("", text), ["needle"])).toMatch(/^…(before ){4,6}needle( after){10,20}…$/);
  expect(excerpt(SECTIONS[2], ["servers"])).toBe("A budget.");
});
