// What the server's commands take and give, and what a panel and its page say to each other.
import type { Range } from "vscode-languageclient";

export type View = "matrix" | "plan" | "graph";

/** The argument of a command, less the `uri`. */
export interface Question {
  job?: string;
  event?: string;
  ref?: string;
  changed?: string[];
  inputs?: Record<string, string>;
}

export interface MatrixJob {
  id: string;
  range: Range;
  count: number | null;
  columns: string[] | null;
  rows: { name: string; values: string[] }[] | null;
}

export interface Answers {
  matrix: { text: string; jobs: MatrixJob[] | null };
  plan: { text: string };
  graph: {
    nodes: { id: string; label: string; detail?: string; range: Range }[] | null;
    edges: { from: string; to: string }[] | null;
  };
}

export type ToPage<Answer> = { answer: Answer } | { error: string };

export type FromPage = { ask: Question } | { reveal: Range };
