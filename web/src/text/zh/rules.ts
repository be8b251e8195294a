import type { Group, Puzzle, Reason, Rule, Setup } from "../../engine/protocol";
import { isNoTouch, queensWanted, rulesOf, starsOf, widthOf } from "../../puzzle";
import { letterOf } from "../../squares";
import type { Text } from "../en";

export const LINES: Record<Rule, string> = {
  row: "行",
  column: "列",
  region: "区域",
  diagonal: "主对角线",
  "anti-diagonal": "副对角线",
  "wrapped diagonal": "绕回的主对角线",
  "wrapped anti-diagonal": "绕回的副对角线",
  "knight's move": "马步",
  touch: "相邻",
};
const NAMES: Record<string, string> = {
  toroidal: "环面",
  super: "超级皇后",
  semi: "半皇后",
  "no-touch": "互不相邻",
};
const MOVES: Record<string, string> = {
  toroidal: "攻击线越过边界后会绕回。",
  super: "皇后还能走马步。",
  semi: "对角线只算向右上方的那一种。",
};

export const piece = (stars: number): string => (stars > 1 ? "星星" : "皇后");

export const groupName = ([kind, index]: Group, setup: Setup): string =>
  kind === "region" ? `${letterOf(setup, index)} 区` : `第 ${index + 1} ${LINES[kind]}`;

export function reason(reason: Reason, setup: Setup): string {
  switch (reason.kind) {
    case "attack":
      return `棋盘上的${piece(starsOf(setup))}违反了规则。`;
    case "blocked":
      return "有皇后站在障碍格上。";
    case "exhausted":
      return "无论怎样继续，都会走进死路。";
    default:
      return `${groupName([reason.kind, reason.index], setup)}已无格可放。`;
  }
}

const name = (rules?: string): string =>
  rules
    ?.split(",")
    .map((rule) => NAMES[rule])
    .join(" + ") ?? "经典皇后";

function tell(puzzle: Puzzle): string {
  const [stars, wanted] = [starsOf(puzzle), queensWanted(puzzle)];
  const groups = puzzle.regions ? "每行、每列、每个区域" : "每行、每列";
  const each = stars > 1 ? ` ${stars} 颗星` : "一个皇后";
  const isFull = !puzzle.place && widthOf(puzzle) === puzzle.size;
  const goal = `${isFull ? `${groups}各放` : `共放 ${wanted} 个，${groups}至多`}${each}，任意两个都不能相邻，斜着也不行。`;
  return [
    isNoTouch(puzzle) ? goal : `放 ${wanted} 个皇后，彼此互不攻击。`,
    ...rulesOf(puzzle).map((rule) => MOVES[rule]),
    puzzle.walls && "墙会挡住攻击。",
    puzzle.given.length > 0 && `白色的${piece(stars)}是给定的。`,
  ]
    .filter(Boolean)
    .join("");
}

export const rules: Text["rules"] = {
  title: "规则与形状",
  moves: "走法",
  name,
  kind: (setup) => (starsOf(setup) > 1 ? "星之战" : setup.regions ? "区域" : name(setup.rules)),
  tell,
  width: "列数",
  stars: "星数",
  place: "放置个数",
  walls: "墙",
  wall: "墙",
  wallsHelp: "点击格子砌墙。墙上不能放皇后，而且会挡住攻击。",
  fromPlay: "使用“试玩”中的棋盘",
  empty: "空棋盘",
};
