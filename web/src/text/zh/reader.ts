// What the reader says, in Chinese, by its kind. `{name}` stands for a field, and `'{text}'` for the user's own words.
// tests/messages.spec.js keeps this in step with the library's read/cause.rs.

import type { Message } from "../../engine/protocol";

export const MESSAGES: Record<string, string> = {
  // Text
  notText: "这不是文本文件：其中含有编码为 {code} 的控制字符",
  otherEncoding: "这一行有其他编码的字节，请另存为 UTF-8",
  runsOn: "'{text}' 连续超过一百万个字符",
  picture: "这是图片：只有 PNG、JPEG 或 WebP 图片里的区域题目才能读取",
  unclosed: "这里的括号没有闭合",
  unopened: "'{text}' 没有对应的左括号",
  tooDeep: "括号嵌套超过 {limit} 层",
  cutShort: "文件不完整",
  badLiteral: "这既不是 JSON，也不是 JavaScript 或 Python 的字面量（{detail}）",

  // No board
  empty: "没有找到棋盘：输入是空的",
  onlyBlank: "没有找到棋盘：输入里只有空行或分隔符",
  noBoard: "没有找到棋盘：'{text}' 不是棋盘",
  saysNone: "没有找到棋盘：文本说的是无解",
  emptyAnswer: "这里标明是答案，其中却没有棋盘",
  emptyHeading: "这个标题带有下一个棋盘的编号，其下却没有读到棋盘",
  twoAnswers: "上面已有一个棋盘被称为答案，这里又是另一个：请在真正的答案前写上“最终答案：”",
  puzzleFile: "'{text}' 属于题目文件，题目应单独给出",

  // Doubts
  couldBeBoard: "'{text}' 可能是棋盘或棋盘的一部分，但无法读取：请写成普通的列表或字符棋盘，或者删去",
  boardInComment: "注释里的 '{text}' 可能是一个棋盘：请把它移出注释，或者删去",
  boardOrFigures: "'{text}' 可能是棋盘，也可能是别的数字：请让棋盘单独占一行，并删去别的数字",
  rowNumbers: "这些数字可能是行号，也可能是棋盘：请把列号写在下一行，或者删去",
  strayQueens: "这里似乎在摆放皇后，但它们不构成完整的棋盘：请写出整个棋盘",
  spacesForSquares: "这可能是用空格表示空格子的棋盘：请改用 .",
  oneBoardOrMany: "这些可能是一个棋盘，也可能各是一个棋盘：请改用字符棋盘",
  strictDigits: "这一行含有数字但不是棋盘",
  wrongTotal: "声明的总数是 {stated}，而文件里有 {found} 个棋盘",

  // Numbers and lists
  notNumber: "这里应是数字，却是 '{text}'",
  missingNumber: "'{text}' 前面缺少一个数字",
  negative: "'{text}' 是负数",
  notWhole: "'{text}' 不是整数",
  tooLarge: "'{text}' 太大",
  columnOffBoard: "列号 {column} 在棋盘之外：{count} 个数字构成的棋盘，列号是 {first} 到 {last}",
  loneNumber: "列号 {number} 在棋盘之外：单独一个数字表示只有一格的棋盘",
  neitherSizeNorTotal: "{number} 既不是下面棋盘的大小（{size}），也不是棋盘的个数",
  offBoard: "{number} 在 {height} × {width} 的棋盘之外",
  squareTwice: "从这里开始的皇后中，有一格出现了两次",
  notSatBoard:
    "有 {count} 个变量的 SAT 模型不是棋盘：每一格应恰好对应一个变量，或者它应来自所检查问题的导出文件",
  columnOrSize: "第一个数字可能是列号，也可能是大小：请让大小单独占一行",
  columnOrOpenRow: "这里的 0 可能是第一列，也可能表示空行：请用 Q 和 . 画出棋盘",
  sizeOrSquare: "这两个数字可能是大小和皇后个数，也可能是一个格子：请删去它们，或写成 n = ...",
  otherSize: "声明的大小是 {stated}，而棋盘是 {height} × {width}",
  sizeBelow: "声明的大小是 {stated}，与上面的棋盘不符",
  otherProblem: "声明的大小是 {stated}，而题目的大小是 {size}",

  // Grids
  ragged: "这一行有 {width} 格，而上一行有 {above} 格",
  notSquare: "从这里开始的棋盘不是正方形：它有 {height} 行，每行 {width} 格",
  emptyCells:
    "从这里开始的棋盘不是正方形，其中的空单元格可能是格子，也可能只是留白：请在空格子里写 .，或标出行号和列号",
  tooWide: "字符棋盘最多有 {limit} 列",
  notSquareSymbol: "'{text}' 不是棋盘上的符号：请在棋盘上方说明它的含义，如 'K = queen, + = empty'",
  starUnknown: "'*' 在有些题目里是皇后，在另一些里是障碍：请改用 Q 或 #",
  notMatrix:
    "矩阵里只能有 0 和 1：若这些数字是区域，请写上 'rules: regions'，否则请加上图例，如 '2 = blocked'",
  regionCount: "这个棋盘有 {found} 个区域，而 {size} × {size} 的棋盘需要 {size} 个",
  strayLabel:
    "这个棋盘有 {found} 个区域，而 {size} × {size} 的棋盘需要 {size} 个：第 {row} 行的 '{text}' 可能写错了",
  notRegion: "'{text}' 不是区域的标记：请写上它所在区域的字母，不属于任何区域的格子请写 #",
  labelsOrRegions: "边上的数字可能是行列标号，也可能是区域：请删去标号，或用字母表示区域",

  // Puzzles
  couldBeConstraint: "这句说明可能是一个约束：请把它写进题目，或者删去",
  otherPieces: "这道题有皇后以外的棋子，Queenly 不支持这样的规则",
  starsUnknown: "这是 Star Battle，却没有给出星数：请在棋盘上方写 'stars: K'",
  starsInDoubt: "这里的 {stars} 颗星可能是评级或总数：请在棋盘上方写 'stars: K'",
  twoStarCounts: "星数给出了两次：{first} 和 {second}",
  wallsUnknown: "文本提到了墙，却没有画出：请画出它们并加上图例，如 'W = wall'，或删去这句说明",
  wallsInAnswer: "这个棋盘上有墙，而墙属于题目：请单独给出题目",
  unappliedRules: "文本提到了其他规则：请在棋盘上方写 '{option}: {value}'，或删去这句说明",
  unappliedQueens: "文本提到了 {queens} 个皇后：请在棋盘上方写 'place: {queens}'，或删去这句说明",
  rulesForSome: "有些题目声明了规则，这一道却没有：请为每道题声明规则",
  secondBoard: "这里开始了第二个棋盘，而题目文件只能有一个",
  listsAsSet: "这里开始了第二个棋盘：一组题目须是字符棋盘；若这些数字是区域，请写上 'rules: regions'",
  mixedSet: "这里开始了另一种棋盘：一组题目要么都是区域，要么都是皇后和障碍",
  answerInSet: "这个棋盘每行都有皇后，所以它是混在题目里的答案",
  noSize: "文件没有给出大小：应有 n 或 num 事实",
  twoSizes: "文件给出了两个大小：{first} 和 {second}",
  givenTwice: "'{text}' 给出了两次",
  unknownList: "'{text}' 可能是一个约束：题目里的列表只有 queens（或 init）、blocks、walls、diags 和 regions",
  notPair: "这里应是一对整数，却是 '{text}'",
  notFact: "这里应是名为 num、board、block、queen 或 diag 的事实，却是 '{text}'",
  gapInFacts: "num 事实必须从 1 起连续，而 num({first}) 不连续",
  squareOffBoard: "格子 [{row},{column}] 在棋盘之外：棋盘有 {height} 行 {width} 列，从 {base} 开始编号",
  diagonalCount: "numdiags 是 {stated}，但 diags 列出了 {found} 条",
  diagonalDirection: "对角线 [{number},{direction}] 的方向必须是 0 或 1",
  diagonalsOfRectangle: "只有正方形棋盘的对角线才有编号：请改为封锁那些格子",
  tooManyAnswers: "这是第 {number} 个答案，而题目只有 {puzzles} 道",
  noSuchPuzzle: "这个答案的编号是 {number}，而没有这个编号的题目",
  answeredTwice: "这是第 {number} 题的第二个答案",
  noTag: "没有找到写在答案标签里的答案",
  invalid: "它描述的不是合法的棋盘或题目（{detail}）",

  // Pictures, pages and codes
  pictureFormat: "这是 {format} 图片：请另存为 PNG、JPEG 或 WebP",
  damagedPicture: "图片已损坏或不完整（{detail}）",
  noGrid: "没有找到棋盘：图片里没有端正的、至少 4 × 4 的方格",
  severalGrids: "图片里有多个棋盘：请裁剪到只剩一个",
  gridShape: "方格有 {height} × {width} 格，而区域棋盘是正方形，最大 64 × 64：是否有一部分被裁掉或遮住了？",
  gridCutOff: "棋盘似乎有一部分被裁掉或遮住了：请重新截图，四周都留出空白",
  gridRegions: "颜色和边界分出了 {found} 个区域，而 {size} × {size} 的棋盘需要 {size} 个",
  unclearSquare: "看不清第 {row} 行第 {column} 列属于哪个区域：那里可能被遮住了",
  unclearColours: "从颜色和边界都看不出清楚的区域",
  sudoku: "这像是数独或表格，而不是区域棋盘",
  noBoardInPage:
    "没有找到棋盘：网页里没有带颜色的格子。游戏开始后才会画出格子，请从浏览器的检查器里复制棋盘元素",
  pageSquares: "网页里有 {count} 个带颜色的格子，它们不能恰好构成一个正方形棋盘",
  pagePlaces: "无法确定网页里各个格子的位置：请给棋盘截图",
  addressShape: "这个网址里的棋盘是 {width} × {height}，而区域棋盘是正方形",
  damagedCode: "'{text}' 是题目的编码，但它不完整，或多出了内容",
  otherGame: "这是 '{text}' 题目的网址，而这里只能读取 'starbattle'",

  // Notes
  marks: "已略去 {squares} 个格子里的标记：玩家放的皇后和叉不属于题目",
  scattered: "第 {row} 行第 {column} 列所在的区域分成了同色的几块",
  oneStar: "图片没有给出星数，因此每行、每列、每个区域各放一个",
  passedOver: "已略过第 {lines} 行{more}，其中含有数字但不是棋盘",
  rectangle: "棋盘不是正方形，按 {height} × {width} 读取",
  openRows: "这里把 0 当作待填的行，列号从 1 算起",
};

export function translated(message: Message): string {
  const field = (name: string): string => {
    const value = message[name];
    if (name === "more") return value ? `及另外 ${String(value)} 行` : "";
    return Array.isArray(value) ? value.join("、") : String(value);
  };
  return MESSAGES[message.kind]?.replace(/\{(\w+)\}/g, (_, name: string) => field(name)) ?? message.english;
}
