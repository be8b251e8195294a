import type { Reason } from "../../engine/protocol";
import { named } from "../../squares";
import type { Text } from "../en";
import { number } from "../numbers";
import { translated } from "./reader";
import { groups } from "./reasoning";
import { LINES, watch } from "./watch";

const TRANSFORMS = [
  "原样",
  "顺时针旋转 90°",
  "旋转 180°",
  "逆时针旋转 90°",
  "左右翻转",
  "上下翻转",
  "沿主对角线翻转",
  "沿副对角线翻转",
];
const DIFFICULTIES = { any: "任意难度", easy: "简单", medium: "中等", hard: "困难" };
const RULES = "每行、每列、每个区域各放一个皇后，任意两个都不能相邻，斜着相邻也不行。";
const badSize = (limit: number): string => `棋盘大小必须是 1 到 ${limit} 之间的整数。`;

function reason(reason: Reason): string {
  switch (reason.kind) {
    case "attack":
      return "有两个皇后互相攻击。";
    case "blocked":
      return "有皇后站在障碍格上。";
    case "row":
    case "column":
    case "region":
      return `${groups([[reason.kind, reason.index]])}已无格可放。`;
    case "exhausted":
      return "无论怎样继续，都会走进死路。";
  }
}

export const zh: Text = {
  locale: "zh-Hans",
  language: "中文",
  number,
  views: {
    watch: {
      name: "演示",
      title: "观看搜索过程",
      lead: "在 n × n 的棋盘上放 n 个皇后，使任意两个都不同行、不同列、不在同一条对角线上。",
    },
    play: {
      name: "试玩",
      title: "自己动手摆皇后",
      lead: "点击格子放皇后：每行一个，彼此互不攻击。",
    },
    solutions: {
      name: "全部解",
      title: "所有的解",
      lead: "一个解旋转或翻转后仍是解，所以它们可以分类，每类至多八个。",
    },
    build: { name: "构造", title: "用小棋盘拼出大棋盘", lead: "只要选对拼块，求一个解根本不需要搜索。" },
  },
  theme: "切换浅色与深色",
  share: "复制当前链接",
  copied: "链接已复制。",
  notCopied: "请从地址栏复制链接。",
  close: "关闭",
  cancel: "取消",
  counting: "正在计数…",
  save: "保存 SVG",
  size: "大小",
  less: (what) => `${what}：减一`,
  more: (what) => `${what}：加一`,
  badSize,
  badNumber: (least, most, whole) => `请输入 ${least} 到 ${most} 之间的${whole ? "整数" : "数"}。`,
  badLink: "链接中的以下部分无法使用，已忽略：",
  boardName: (size, queens) => `${size} 乘 ${size} 的棋盘，有 ${queens} 个皇后。`,

  failure(failure) {
    switch (failure.kind) {
      case "size":
        return badSize(failure.limit);
      case "tooLong":
        return `文本太长。本页面最多读取 ${number(failure.limit / 1e6)} MB；命令行的 check 没有这个限制。`;
      case "noSolution":
        return `大小为 ${failure.size} 的棋盘无解。`;
      case "noSuchPuzzle":
        return `大小为 ${failure.size} 时，没有找到这种类型和难度的题目。请试试更大的棋盘。`;
      case "regionsSize":
        return `新的区域棋盘，大小必须在 ${failure.least} 到 ${failure.most} 之间。`;
      case "otherRules":
        return "本页面只支持正方形的经典棋盘和区域棋盘；其他形状和规则请使用命令行。";
      case "notOneBoard":
        return "这里只能填一个棋盘。";
      case "notOneQueenARow":
        return "参与乘积的棋盘必须每行恰有一个皇后。";
      case "productTooLarge":
        return `乘积的大小是 ${number(failure.size)}，本页面最大只能画到 ${failure.limit}。`;
      case "unreadable":
        return `第 ${failure.line} 行无法识别：${translated(failure.message)}。`;
      case "other":
        return `未能完成：${failure.cause}`;
      case "engine":
        return `求解器无法在此浏览器中运行：${failure.cause}`;
    }
  },

  verdict: {
    valid: (size) => `这是 ${number(size)} 皇后问题的一个解。`,
    invalid: "这不是解。",
    symmetry: (members) =>
      ({
        1: "旋转和翻转都不会改变它。",
        2: "它旋转 90° 后不变，所以这一类只有 2 个解。",
        4: "它旋转 180° 后不变，所以这一类只有 4 个解。",
      })[members] ?? "经过旋转和翻转，它共给出 8 个不同的解。",
    toroidal: "它是环面解：即使对角线越过边界绕回，也没有冲突。",
    partial: (queens, size) =>
      queens === 0
        ? "还没有放皇后。"
        : `已放 ${number(queens)} 个皇后（共需 ${number(size)} 个），没有冲突。`,
    pairs: (pairs) => `这不是解：有 ${number(pairs)} 对皇后互相攻击。`,
    attack: ({ queens: [first, second], line }) =>
      `${named(first)} 与 ${named(second)} ${line === "touch" ? "斜着相邻" : `在同一${line === "region" ? "区域" : LINES[line]}`}`,
    morePairs: (pairs) => `另有 ${number(pairs)} 对`,
    forbidden: (queen) => `${named(queen)} 是障碍格`,
    emptyRows: (rows, count) =>
      `第 ${rows.map((row) => row + 1).join("、")} 行${count > rows.length ? `等 ${number(count)} 行` : ""}没有皇后。`,
  },

  watch,

  play: {
    board: "棋盘",
    tool: "放置什么",
    queen: "皇后",
    block: "障碍",
    undo: "撤销",
    redo: "重做",
    clear: "清空",
    newPuzzle: "出一道题",
    recipe: "新题目",
    kind: "题目类型",
    classic: "给定皇后",
    regions: "区域",
    difficulty: "难度",
    difficulties: DIFFICULTIES,
    rules: `${RULES}更远的对角线不算攻击。`,
    hint: "提示",
    next: "继续",
    solve: "求解",
    unlock: "修改题目",
    contents: { open: "可放", attacked: "受攻击", block: "障碍", queen: "皇后", given: "给定的皇后" },
    square: ([row, column], content, uses, region) =>
      `第 ${row + 1} 行第 ${column + 1} 列：${content}${region ? `，区域 ${region}` : ""}${uses === undefined ? "" : `，${number(uses)} 种补全`}`,
    completions: "剩余的补全方法",
    ways: () => "种方法可以补全这个棋盘",
    complete: "棋盘已经完成。",
    tooMany: (rows) => `只剩 ${rows} 行时会给出准确数目。`,
    reason,
    showAttacked: "标出受攻击的格子",
    showUses: "在每格显示补全数",
    usesLater: (limit) => `补全方法不超过 ${number(limit)} 种时，才会在格子上显示数字。`,
    advise(advice) {
      switch (advice.kind) {
        case "thinking":
          return "正在思考…";
        case "newPuzzle":
          return `${DIFFICULTIES[advice.difficulty]}。${advice.regions ? RULES : "白色皇后是给定的，其余皇后恰好只有一种放法。"}`;
        case "fixed":
          return "这一格是题目给定的。";
        case "afresh":
          return "你的走法无法得到解，这是题目本身的解。";
        case "solved":
          return "已经完成了。";
        case "impossible":
          return `无解。${reason(advice.reason)}`;
        case "place": {
          const { steps, told = 0 } = advice;
          return `${steps.length > 1 ? `${told + 1}/${steps.length}：` : ""}${steps[told]?.chinese}`;
        }
        case "unblock":
          return advice.enough
            ? `${named(advice.square)} 的障碍挡住了去路。去掉它，棋盘就能补全。`
            : `你放的障碍使棋盘无解。先去掉 ${named(advice.square)} 的障碍，之后还要再去。`;
        case "remove":
          return advice.enough
            ? `撤回 ${named(advice.square)} 的皇后，棋盘就能补全。`
            : `最早出错的是 ${named(advice.square)} 的皇后。先撤回它，之后还要再撤。`;
      }
    },
    keys: "在棋盘上：方向键移动，回车放置，Q 放皇后，B 或右键放障碍，Delete 清除一格，Ctrl+Z 撤销。",
  },

  paste: {
    title: "检查棋盘",
    placeholder: "粘贴列号（如 2 4 1 3）、字符棋盘、矩阵、坐标、国际象棋记法、题目文件或区域棋盘",
    held: (length) => `粘贴的文本有 ${number(length)} 个字符，太长，不在这里显示。`,
    check: "检查",
    many: (boards, valid) =>
      `共 ${number(boards)} 个棋盘：${number(valid)} 个正确，${number(boards - valid)} 个错误。`,
    note: (note) => `注意：${translated(note)}。`,
    which: "显示棋盘",
    badIndex: (boards) => `请选择 1 到 ${number(boards)} 之间的序号。`,
    tooLarge: (size, limit) =>
      `这个棋盘的大小是 ${number(size)}。这里可以检查它，但只有不超过 ${limit} 的棋盘才能试玩。`,
  },

  solutions: {
    total: () => "个解",
    unique: "个本质不同",
    sum: ({ solutions, classes }) =>
      `${number(solutions)} = ${classes.map(([members, count]) => `${number(count)} 类 × ${members} 个`).join(" + ")}`,
    none: "棋盘太小，皇后无法互相避开。",
    cancelled: "计数已取消。",
    again: "计数",
    layout: "排列方式",
    layouts: { all: "全部", grouped: "按对称分组", unique: "本质不同" },
    explain: {
      all: "按回溯法找到的顺序排列。选择“按对称分组”即可把它们归类。",
      grouped: "每一行是一个解，以及它的三种旋转和四种翻转。重复的图形不再画出。",
      unique: "每一类取一个解，并注明它代表几个解。",
    },
    class: "类",
    transforms: TRANSFORMS,
    repeat: (transform) => `与“${transform}”相同`,
    page: "页码",
    badPage: (pages) =>
      pages
        ? `页码必须是 1 到 ${number(pages)} 之间的整数。`
        : "页码必须是 1 到最后一页之间的整数；总页数要计数后才知道。",
    listing: "正在查找这一页…",
    resume: "查找这一页",
    place: (isClass, place, image) =>
      `第 ${number(place)} ${isClass ? "类" : "个解"}${isClass || image > 0 ? `：${TRANSFORMS[image]}` : ""}。`,
    map: "热力图",
    mapping: "正在计算热力图…",
    mapHelp: (inPercent, isExact) =>
      `在每一格放有皇后的解${inPercent ? "所占的百分比" : "的个数"}${isExact ? "" : "（估计值）"}。`,
    uses: (square, share, uses) =>
      uses === undefined
        ? `约 ${share}% 的解在 ${named(square)} 放有皇后。`
        : `有 ${number(uses)} 个解在 ${named(square)} 放有皇后，占 ${share}%。`,
    estimate: "估计值，不是准确计数",
    estimating: "正在估计…",
    estimateAgain: "估计",
    errorBar: "± 后面是一个标准误差：解的真实数目约有 95% 的把握落在两个标准误差之内。",
    whyEstimate: (limit) => `大小超过 ${limit} 时，在网页上计数太慢。这个数字来自大量随机的部分棋盘，方法同`,
    built: "其中一个解，直接构造而得，无需搜索。",
    open: "在“试玩”中打开",
  },

  build: {
    method: "方法",
    methods: { divide: "分治法", product: "乘积" },
    examples: "试试",
    outer: "外层棋盘",
    inner: "内层棋盘",
    factorHelp: "输入大小，或者一个棋盘，如 2 4 1 3。",
    factor: ({ valid, toroidal }) => (!valid ? "不是解" : toroidal ? "是环面解" : "不是环面解"),
    tiled: (size, tile) => `${size} = 4 × ${tile}：四个大小为 ${tile} 的拼块正好填满棋盘。`,
    cornered: (size, tile, corner) =>
      `${size} = 4 × ${tile} + ${corner}：四个大小为 ${tile} 的拼块，加上角上大小为 ${corner} 的虚线拼块。`,
    onePiece: (size) => `大小为 ${size} 时不必分块：按马步就能一次摆完。`,
    fails: (size, tile, corner) =>
      `分治法对 ${size} 不适用：它需要四个大小与 6 互质的拼块和一个不比拼块大的角，但这样的拼块最大为 ${tile}，留下的角大小为 ${corner}。这个棋盘由公式直接给出。`,
    flaws: {
      outerIsWrong: "外层棋盘不是解，所以整块整块地互相攻击。",
      innerIsWrong: "内层棋盘不是解，每个拼块都重复了它的错误。",
      innerIsNotToroidal:
        "内层棋盘不是环面解：从一个拼块伸出的对角线会碰到另一块里的皇后。同样大小的另一些解是可以的。",
      sizeIsNeverToroidal:
        "内层棋盘不是环面解：从一个拼块伸出的对角线会碰到另一块里的皇后。大小能被 2 或 3 整除时不存在环面解，内层请试试 5 或 7。",
    },
    how: "原理",
    steps: {
      divide: [
        "如果大小不能被 2 或 3 整除，就让每个皇后与上一个相隔一个马步，出界则绕回。",
        "去掉这个棋盘角上的皇后及其所在的行和列，就得到小一号棋盘的解。",
        "剩下 6k + 2 和 6k + 3 两种大小：把四个相同的马步棋盘按四皇后的解排开，再在角上放一个较小的。",
        "除 2、3、8、9、14、15、26、27、38、39 以外都适用。此方法源自 Abramson 与 Yung（1989）。",
      ],
      product: [
        "把外层棋盘的每个皇后换成一份内层棋盘。",
        "行和列总是不会冲突，但对角线可能从一份伸进另一份。",
        "当且仅当内层棋盘是环面解（对角线越过边界绕回后仍是解）时，这些对角线才都不冲突。",
        "所以 4 × 5 是解，而 5 × 4 和广为流传的 4 × 4 都不是。",
      ],
    },
  },
};
