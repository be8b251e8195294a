import type { Algorithm, Lane } from "../../engine/protocol";
import { isEmptyClassic } from "../../puzzle";
import { named, namedAt, spelled } from "../../squares";
import type { Text } from "../en";
import { number } from "../numbers";
import { LINES, reason } from "./rules";

const INTRODUCTIONS: Record<Algorithm, string> = {
  backtracking: "搜索自上而下逐行进行，每行从左到右逐格尝试。",
  "forward-checking": "每个皇后都划掉它攻击的格子，所以能提早发现死路。",
  mrv: "与前向检验相同，但总是先填剩余格子最少的行。",
  "min-conflicts": "从随机棋盘开始，把受攻击的皇后移到本行冲突最少的格子。",
  "hill-climbing": "从随机棋盘开始，每一步都在所有走法中选最好的。",
  annealing: "随机走动；温度越低，越少接受变差的走法。",
  genetic: "冲突最少的棋盘成为下一代的父母。",
};

function stuckForGood(isPlateau: boolean, sideways = 0): string {
  if (!isPlateau) return "在局部极小处放弃：每种走法都更差，也不能再重启。增加重启次数会有帮助。";
  const cause = sideways > 0 ? `${number(sideways)} 次侧移都已用完` : "没有更好的走法，又不允许侧移";
  return `在高原上放弃：${cause}。增加侧移或重启次数会有帮助。`;
}

function narrate({ algorithm, event, run, queens, counters }: Lane): string {
  const [size, isRowByRow] = [run.size, isEmptyClassic(run)];
  const goal =
    "to" in event &&
    (event.to_row === undefined ? `第 ${event.to + 1} 列` : ` ${named([event.to_row, event.to])}`);
  switch (event.step) {
    case "ready":
      return `点击“播放”。${INTRODUCTIONS[algorithm]}`;
    case "try":
      return `尝试第 ${event.row + 1} 行第 ${event.column + 1} 列。这里安全吗？`;
    case "reject":
      if (!event.attacker) return `不行：${namedAt(event)} 所在的${LINES[event.line]}已经放满。`;
      if (event.line === "touch" || event.line === "region")
        return `不行：${namedAt(event.attacker)} 的皇后与 ${namedAt(event)} ${event.line === "touch" ? "相邻" : "在同一区域"}。`;
      return `不行：${namedAt(event.attacker)} 的皇后沿${LINES[event.line]}攻击 ${namedAt(event)}。`;
    case "place":
      if (algorithm !== "backtracking") return `在 ${namedAt(event)} 放一个皇后，这是本行下一个可放的格子。`;
      return `安全。在 ${namedAt(event)} 放一个皇后${isRowByRow && queens.length < size ? `，进入第 ${queens.length + 1} 行` : ""}。`;
    case "backtrack":
      if (algorithm !== "backtracking") return `撤回 ${namedAt(event)} 的皇后，恢复它划掉的格子。`;
      if (!isRowByRow) return `${namedAt(event)} 的皇后之后已无可试，撤回它。`;
      return `${event.row + 1 < size ? `第 ${event.row + 2} 行已经试完` : "继续找别的解"}。撤回 ${namedAt(event)} 的皇后。`;
    case "choose":
      if ("queen" in event) return `接着放第 ${event.queen + 1} 个皇后，它还剩 ${event.left} 格。`;
      return `接着填第 ${event.row + 1} 行，它还剩 ${event.left} 格${algorithm === "mrv" ? "，是各行中最少的" : ""}。`;
    case "strike":
      return `${namedAt(event)} 的皇后${event.squares.length > 0 ? `划掉了 ${event.squares.length} 格` : "没有划掉新的格子"}。`;
    case "dead-end":
      return `死路：第 ${"row" in event ? `${event.row + 1} 行` : `${event.queen + 1} 个皇后`}已无格可放。`;
    case "start":
      return `从随机棋盘开始，有 ${event.attacks} 对冲突。`;
    case "restart":
      return `换一个随机棋盘重新开始，有 ${event.attacks} 对冲突。`;
    case "move": {
      const move = `把 ${namedAt(event)} 移到${goal}`;
      if (event.change === 0) return `${move}：仍有 ${event.attacks} 对冲突。`;
      return `${move}：冲突从 ${event.attacks - event.change} 对${event.change < 0 ? "减" : "增"}到 ${event.attacks} 对。`;
    }
    case "refuse":
      return `不把 ${namedAt(event)} 移到${goal}：这会增加 ${event.change} 对冲突，接受概率为 ${(100 * event.chance).toFixed(1)}%。`;
    case "stay":
      return `${namedAt(event)} 的皇后不动：本行每一格都至少受 ${event.conflicts} 个皇后攻击。`;
    case "stuck":
      return event.plateau
        ? `停在高原上，还有 ${event.attacks} 对冲突：没有更好的走法。`
        : `陷入局部极小，还有 ${event.attacks} 对冲突：每种走法都更差。`;
    case "generation":
      return `第 ${number(event.number)} 代：最好的棋盘有 ${event.attacks} 对冲突，平均 ${event.mean.toFixed(1)} 对。`;
    case "give-up":
      if (event.cause === "stuck") return stuckForGood(event.plateau, run.sideways);
      return `放弃：${event.cause === "frozen" ? "温度已经降到最低" : `${number(counters.steps)} 步仍未找到解`}。`;
    case "impossible":
      return `无法开始搜索。${reason(event.reason, run)}`;
    case "solution":
      return `第 ${number(counters.solutions)} 个解：${spelled(queens)}。`;
    case "end":
      return `搜索结束：共尝试 ${number(counters.tried)} 格，找到 ${number(counters.solutions)} 个解。`;
  }
}

const goalOf = (solution?: number) => (solution ? `找到第 ${number(solution)} 个解` : "完成整个搜索");

const lookingAhead = (row: string) => [
  "求解():",
  "  若棋盘已满: 输出一个解; 返回",
  "  若某个空行已无格可放: 返回",
  `  行 = ${row}`,
  "  对该行剩下的每一格:",
  "    在该格放一个皇后",
  "    划掉它攻击的格子",
  "    求解()",
  "    撤回皇后，恢复那些格子",
];

export const watch: Text["watch"] = {
  controls: "播放控制",
  restart: "回到开头",
  back: "上一步",
  play: "播放",
  pause: "暂停",
  forward: "下一步",
  jump: "下一个解",
  speed: "速度",
  perSecond: (steps) => `${number(steps)} 步/秒`,
  stopAtSolution: "找到解时暂停",
  step: (step) => `第 ${number(step)} 步`,
  winding: "正在向前搜索…",
  narrate,
  algorithm: "算法",
  algorithms: {
    backtracking: "回溯法",
    "forward-checking": "前向检验",
    mrv: "最少剩余值 (MRV)",
    "min-conflicts": "最小冲突",
    "hill-climbing": "爬山法",
    annealing: "模拟退火",
    genetic: "遗传算法",
  },
  versus: "第二个算法",
  compare: "对比另一算法…",
  alone: "不对比",
  beside: (algorithm) => `对比：${algorithm}`,
  twice: "这些设置只用于 A，B 使用默认值。",
  race: {
    title: "工作量（检查次数）",
    running: "两边都找到下一个解后，看检查次数就知道谁的工作量更少。",
    waits: (first, other) => `${first} 停在它的解上，等 ${other} 也找到解。`,
    goesOn: (one, ended) => `${ended} 找到第一个解就结束了，${one} 还在继续。`,
    alone: (one, other) => `只有 ${one} 找到了解，${other} 放弃了。`,
    neither: "两边都没有找到解，不分胜负。",
    won: (solution, winner, least, most) =>
      `${goalOf(solution)}，${winner} 的工作量更少：检查 ${number(least)} 次，对方 ${number(most)} 次。`,
    level: (solution, checks) => `${goalOf(solution)}，两边的工作量相同：都检查了 ${number(checks)} 次。`,
  },
  seed: "种子",
  shuffle: "换一个随机开局",
  settings: {
    sideways: "侧移次数",
    restarts: "重启次数",
    temperature: "温度",
    cooling: "降温系数",
    population: "种群大小",
    mutation: "变异概率",
  },
  code: {
    backtracking: [
      "求解(行):",
      "  若 行 > n: 输出一个解; 返回",
      "  对 列 = 1 … n:",
      "    若该格受到攻击: 跳过",
      "    在该格放一个皇后",
      "    求解(行 + 1)",
      "    撤回这个皇后",
    ],
    "forward-checking": lookingAhead("最上面的空行"),
    mrv: lookingAhead("剩余格子最少的空行"),
    "min-conflicts": [
      "从随机棋盘开始",
      "只要还有冲突:",
      "  随机选一个受攻击的皇后",
      "  把它放到本行冲突最少的格子",
      "输出这个解",
    ],
    "hill-climbing": [
      "从随机棋盘开始",
      "只要还有冲突:",
      "  找出使冲突最少的走法",
      "  若更好: 走这一步",
      "  否则若持平且还能侧移: 走这一步",
      "  否则若还能重启: 重启",
      "  否则: 放弃",
      "输出这个解",
    ],
    annealing: [
      "从随机棋盘开始",
      "只要还有冲突:",
      "  若 T < 0.01: 放弃",
      "  随机选一种走法",
      "  若冲突不增加: 走这一步",
      "  否则: 以概率 exp(−增量/T) 走",
      "  T = T × 降温系数",
      "输出这个解",
    ],
    genetic: [
      "从一群随机棋盘开始",
      "只要最好的棋盘还有冲突:",
      "  保留它，其余每个都换成后代:",
      "    选出两个较好的父母",
      "    一个的上半接另一个的下半",
      "    按概率随机移动一个皇后",
      "输出这个解",
    ],
  },
  soFar: "统计",
  counters: {
    tried: "尝试格数",
    rejected: "冲突次数",
    backtracks: "回溯次数",
    restarts: "重启次数",
    checks: "检查次数",
    attacks: "当前冲突",
    solutions: "解的个数",
  },
  steps: {
    backtracking: "放置次数",
    "forward-checking": "放置次数",
    mrv: "放置次数",
    "min-conflicts": "选取次数",
    "hill-climbing": "移动次数",
    annealing: "尝试次数",
    genetic: "代数",
  },
  checksHelp: "判断两格是否在同一条线上的次数：在每种算法里都是同样的工作。",
  tree: "搜索树",
  treeName: (nodes, depth) => `搜索树已有 ${number(nodes)} 个结点，当前深度为 ${depth}。`,
  hidden: (nodes, solutions) =>
    `未显示：较早的 ${number(nodes)} 个结点${solutions > 0 ? `，其中有 ${number(solutions)} 个解` : ""}。`,
  legend: { current: "在棋盘上", left: "已撤回", dead: "死路", solved: "解" },
  treeHelp: (inAnyOrder) => `层 = ${inAnyOrder ? "已放的皇后数" : "行"}，数字 = 列`,
  chart: "每一步的冲突数",
  chartName: (first, least, steps) => `冲突起初有 ${first} 对，在 ${number(steps)} 步中最少为 ${least} 对。`,
  costs: "每种走法之后的冲突数",
  costsHelp: "同一条线上的两个皇后算一对冲突。每格的数字是本行皇后移到那里之后的冲突数，最少的标为绿色。",
  populationHelp: "同一条线上的两个皇后算一对冲突。上面是最好的几个棋盘及其冲突数。",
  keys: "快捷键：空格播放或暂停，← 和 → 单步，Shift+→ 跳到下一个解。",
  command: "同样的步骤：",
};
