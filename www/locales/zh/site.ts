import type { site as english } from "../en/site.js";

export const site: typeof english = {
  switches: "页面、语言和主题",
  dark: "深色",
  light: "浅色",
  lab: "实验室",
  copy: "复制",
  copied: "已复制",
  selected: "已选中，请复制",
  slides: { present: "幻灯片", back: "上一页", next: "下一页", leave: "退出幻灯片" },
  handout: {
    print: "讲义",
    progress: "正在准备讲义：第 {number} 幅图，共 {count} 幅",
    cancel: "取消",
    answers: "答案",
  },
  linked: { caption: "这幅图来自你打开的链接。", back: "显示本课原来的图" },
  playground: {
    swap: "交换 x 和 t",
    draw: "改为手绘",
    race: "让各方法比一比",
    formula:
      "公式。可以使用常见的函数，以及 uniform(low, high)、normal(mean, sd) 或 choice(a, b, …)。也可以粘贴用 NumPy、PyTorch 或 R 生成数据的那段代码。",
  },
  numpy: "NumPy 代码",
  roles: { x: "输入 x", t: "目标 t" },
  earlier: "你的公式",
  stale: "图中仍是上一个能读懂的公式。",
  cannotRace: "比赛需要一个输入和一个目标。",
  skipped: "与数据点无关的行：{lines}",
  badLink: "无法使用此链接：{reason}。现显示默认设置。",
  mayBeCutShort: "这个链接似乎被截断了，图形可能与分享时不同。完整的链接以 v=1 结尾。",
  ignored: "这个地址不能这样设置“{name}”，所以它不起作用。",
  linkFaults: {
    tooLong: "长度超过了 2000 个字符",
    cutShort: "链接被截断或已损坏",
    newer: "它来自更新的版本",
    unknown: "没有名为“{name}”的设置",
  },
};
