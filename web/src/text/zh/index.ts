import type { Rule } from "../../engine/protocol";
import { starsOf } from "../../puzzle";
import { named } from "../../squares";
import type { Text } from "../en";
import { number } from "../numbers";
import { correct, paste, play } from "./play";
import { translated } from "./reader";
import { groupName, LINES, piece, rules } from "./rules";
import { watch } from "./watch";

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
const badSize = (limit: number): string => `棋盘大小必须是 1 到 ${limit} 之间的整数。`;

const broken = (rule: Rule): string =>
  rule === "touch" ? "相邻" : rule === "knight's move" ? "相隔一个马步" : `在同一${LINES[rule]}`;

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
      lead: "点击格子做标记，拖动可连续打叉。皇后之间不能互相攻击。",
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
  boardName: (size, width, queens) => `${size} 乘 ${width} 的棋盘，有 ${queens} 个皇后。`,

  failure(failure) {
    switch (failure.kind) {
      case "size":
        return badSize(failure.limit);
      case "tooLong":
        return `文本太长。本页面最多读取 ${number(failure.limit / 1e6)} MB；命令行的 check 没有这个限制。`;
      case "noSolution":
        return `大小为 ${failure.size} 的棋盘无解。`;
      case "noSuchPuzzle":
        return `大小为 ${failure.size} 时，没有找到这种类型和等级的题目。请试试别的等级或更大的棋盘。`;
      case "regionsSize":
        return `新的区域棋盘，大小必须在 ${failure.least} 到 ${failure.most} 之间。`;
      case "otherRules":
        return "本页面不能要求对称，也不能不限定皇后的个数；命令行程序可以。";
      case "impossible":
        return "这个棋盘无解。";
      case "unreached":
        return "没有一个随机棋盘走到解。可能无解，也可能解太稀少。";
      case "notPicture":
        return "此浏览器打不开这张图片。请另存为 PNG 或 JPEG，或者对它截图。";
      case "noClipboard":
        return "浏览器没有给出剪贴板的内容。请直接粘贴到输入框，或者打开文件。";
      case "notOneBoard":
        return "这里只能填一个棋盘。";
      case "notOneQueenARow":
        return "参与乘积的棋盘必须每行恰有一个皇后。";
      case "productTooLarge":
        return `乘积的大小是 ${number(failure.size)}，本页面最大只能画到 ${failure.limit}。`;
      case "unreadable":
        return `${failure.line ? `第 ${failure.line} 行` : "图片"}无法识别：${translated(failure.message)}。`;
      case "other":
        return `未能完成：${failure.cause}`;
      case "engine":
        return `求解器无法在此浏览器中运行：${failure.cause}`;
    }
  },

  verdict: {
    valid: (queens, stars) =>
      stars > 1 ? `这是一个解，共 ${number(queens)} 颗星。` : `这是 ${number(queens)} 皇后问题的一个解。`,
    invalid: "这不是解。",
    symmetry: (members) =>
      ({
        1: "旋转和翻转都不会改变它。",
        2: "它旋转 90° 后不变，所以这一类只有 2 个解。",
        4: "它旋转 180° 后不变，所以这一类只有 4 个解。",
      })[members] ?? "经过旋转和翻转，它共给出 8 个不同的解。",
    toroidal: "它是环面解：即使对角线越过边界绕回，也没有冲突。",
    partial: (queens, wanted, stars) =>
      queens === 0
        ? `还没有放${piece(stars)}。`
        : `已放 ${number(queens)} 个${piece(stars)}（共需 ${number(wanted)} 个），没有冲突。`,
    tooMany: (queens, wanted, stars) =>
      `已放 ${number(queens)} 个${piece(stars)}，而规则只要 ${number(wanted)} 个`,
    pairs: (pairs) => `这不是解：有 ${number(pairs)} 对互相攻击。`,
    attack: ({ queens: [first, second], line, also }) =>
      `${named(first)} 与 ${named(second)} ${broken(line)}${also ? `，而且${broken(also)}` : ""}`,
    crowded: (group, setup) => `${groupName(group, setup)}的星星超过 ${starsOf(setup)} 颗`,
    morePairs: (pairs) => `另有 ${number(pairs)} 对`,
    forbidden: (queen) => `${named(queen)} 是障碍格`,
    emptyRows: (rows, count) =>
      `第 ${rows.map((row) => row + 1).join("、")} 行${count > rows.length ? `等 ${number(count)} 行` : ""}没有皇后。`,
  },

  rules,
  watch,
  play,
  paste,
  correct,

  solutions: {
    total: () => "个解",
    unique: "个本质不同",
    sum: ({ solutions, classes }) =>
      `${number(solutions)} = ${classes.map(([members, count]) => `${number(count)} 类 × ${members} 个`).join(" + ")}`,
    none: "棋盘太小，皇后无法互相避开。",
    impossible: "没有一种放法能满足所有这些规则。",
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
    first: "第一页",
    last: "最后一页",
    badPick: (pick, boards) => `这一页只有 ${boards} 个棋盘，没有第 ${pick} 个，所以显示第一个。`,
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
