import type { Setup } from "../../engine/protocol";
import { starsOf } from "../../puzzle";
import { named } from "../../squares";
import type { Advice } from "../../views/play/useHelp";
import type { Text } from "../en";
import { number } from "../numbers";
import { translated } from "./reader";
import { piece, reason } from "./rules";

function advise(advice: Advice, setup: Setup): string {
  const queen = piece(starsOf(setup));
  switch (advice.kind) {
    case "thinking":
      return "正在思考…";
    case "making":
      return "正在出题…";
    case "fixed":
      return "这一格是题目给定的。";
    case "afresh":
      return "你的走法无法得到解，这是题目本身的解。";
    case "solved":
      return "已经完成了。";
    case "impossible":
      return `无论怎样走，这个棋盘都无解。${reason(advice.reason, setup)}`;
    case "place": {
      const { steps, square, told = 0 } = advice;
      const words =
        steps[told]?.chinese.replaceAll("皇后", queen) ?? `把${queen}放在 ${named(square)} 可以通向解。`;
      return `${steps.length > 1 ? `${told + 1}/${steps.length}：` : ""}${words}`;
    }
    case "unblock":
      return advice.enough
        ? `${named(advice.square)} 的叉打错了。去掉它，棋盘就能补全。`
        : `你打的叉使棋盘无解。先去掉 ${named(advice.square)} 的叉，之后还要再去。`;
    case "remove":
      return advice.enough
        ? `${named(advice.square)} 的${queen}放错了。撤回它，棋盘就能补全。`
        : `最早出错的是 ${named(advice.square)} 的${queen}。先撤回它，之后还要再撤。`;
  }
}

export const play: Text["play"] = {
  board: "棋盘",
  tool: "点击时先放什么",
  queen: piece,
  cross: "打叉",
  undo: "撤销",
  redo: "重做",
  clear: "清空",
  newPuzzle: "出一道题",
  recipe: "新题目",
  kind: "题目类型",
  kinds: (stars) => ["给定皇后", "区域"][stars] ?? `星之战，${stars} 星`,
  symmetric: "对称",
  levelName: "等级",
  level: (level) => (level ? `${level} 级` : "任意等级"),
  grade(grade) {
    if (grade.solutions === "one") return grade.level ? `${grade.level} 级（共 5 级）` : "唯一解";
    return grade.solutions === "none" ? "无解" : "有多个解";
  },
  hint: "提示",
  back: "上一步",
  next: "继续",
  skip: (stars) => `直接看${piece(stars)}的位置`,
  place: (stars) => `放上${piece(stars)}`,
  keep: "保留这些叉",
  solve: "求解",
  unlock: "修改题目",
  empty: "空棋盘",
  share: "复制题目链接",
  shareMoves: "连同我的走法",
  watch: "观看搜索算法补全这个棋盘",
  contents: (stars) => ({
    open: "可放",
    attacked: "受攻击",
    cross: "叉",
    block: "障碍",
    wall: "墙",
    queen: piece(stars),
    given: `给定的${piece(stars)}`,
  }),
  square: ([row, column], content, uses, region) =>
    `第 ${row + 1} 行第 ${column + 1} 列：${content}${region ? `，区域 ${region}` : ""}${uses === undefined ? "" : `，${number(uses)} 种补全`}`,
  completions: "剩余的补全方法",
  reveal: "显示（会泄露答案）",
  ways: () => "种方法可以补全这个棋盘",
  noWay: (why, setup) => `种方法可以从当前局面补全。${reason(why, setup)}`,
  complete: "这个棋盘已经解出，不用再放了。",
  tooMany: (rows) => `只剩 ${rows} 行时会给出准确数目。`,
  crossRuledOut: (stars) => `给${piece(stars)}排除的格子自动打叉`,
  lettered: "每格都标字母",
  showUses: "在每格显示补全数",
  usesLater: (limit) => `补全方法不超过 ${number(limit)} 种时，才会在格子上显示数字。`,
  advise,
  keys: "选择“打叉”时，点一下打叉，再点一下放皇后。长按放另一种标记，拖动可连续打叉。键盘：方向键移动，回车等于点击，Q 放皇后，X 或右键打叉，Delete 清除一格，Ctrl+Z 撤销。",
};

export const paste: Text["paste"] = {
  title: "导入棋盘",
  choose: "打开截图或文件",
  paste: "粘贴",
  drop: "松开即可导入截图或文件中的棋盘",
  placeholder: "粘贴截图、区域棋盘、题目文件、字符棋盘或列号（如 2 4 1 3）",
  held: (length) => `粘贴的文本有 ${number(length)} 个字符，太长，不在这里显示。`,
  check: "检查",
  clear: "清除文本",
  many: (boards, valid) =>
    `共 ${number(boards)} 个棋盘：${number(valid)} 个正确，${number(boards - valid)} 个错误。`,
  note: (note) => `注意：${translated(note)}。`,
  which: "显示棋盘",
  badIndex: (boards) => `请选择 1 到 ${number(boards)} 之间的序号。`,
  tooLarge: (size, limit) =>
    `这个棋盘的大小是 ${number(size)}。这里可以检查它，但只有不超过 ${limit} 的棋盘才能试玩。`,
};

export const correct: Text["correct"] = {
  title: "修正区域",
  brief: "修正",
  read: (isDoubtful) =>
    isDoubtful ? "可能有格子识别错了，或者星数不对：这个棋盘没有唯一解。" : "已从图片识别。有格子不对吗？",
  help: "先在棋盘下方选一个区域，再点击或划过属于它的格子。",
  palette: "要涂的区域",
  region: (letter) => `区域 ${letter}`,
  miscounted: (regions, size) => `这个棋盘有 ${regions} 个区域，应有 ${size} 个。`,
  done: "完成",
  source: "识别所用的图片",
};
