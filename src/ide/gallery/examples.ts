import { useEffect, useState } from "react";
import { type Example, fetchExamples } from "../document/fetch-model";

export function useExamples(): Example[] {
  const [examples, setExamples] = useState<Example[]>([]);
  useEffect(() => void fetchExamples().then(setExamples), []);
  return examples;
}
