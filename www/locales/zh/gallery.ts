import type { gallery as english } from "../en/gallery.js";

export const gallery: typeof english = {
  groups: {
    own: "你的数据和文字",
    ideas: "网络的原理",
    dimensions: "更多的输入和目标",
    limits: "对手与局限",
  },
  entries: {
    density: {
      title: "主图",
      caption:
        "数据是 x = t + 0.3 sin 2πt 加上噪声，网络学习由 x 推测 t。图中有它的密度、混合系数，以及 x = 0.2、0.5 和 0.8 处的切片。",
    },
    table: {
      title: "你自己的表格",
      caption: "给出 CSV 文件、输入列和目标列。在这份模拟的交通数据里，同一个车流量可以对应两种车速。",
    },
    formula: {
      title: "你自己的公式",
      caption:
        "写出 x 如何由 t 得到，或粘贴一段 NumPy、PyTorch 或 R 代码。网络学习它的逆，切片把结果与模拟的真实分布相比较。",
    },
    sketch: { title: "手绘", caption: "读者画出数据，网络来拟合。" },
    note: { title: "图上的注释", caption: "选择要显示的图层，再把你的文字标在某个点上。" },
    link: {
      title: "指向图的短语",
      caption: "指向图下的第一个短语，会突出一个分量。按下第二个短语，会移动切片。",
    },
    follows: {
      title: "单独的面板",
      caption: "跟随另一幅图的图显示同一次训练，所以你的文字可以放在主图和损失曲线之间。",
    },
    throw: { title: "投球", caption: "两个角度都能把球投到同一个目标，而它们的平均值却投不中。" },
    swap: {
      title: "交换坐标轴",
      caption: "最小二乘能拟合正向的曲线。交换 x 和 t 之后，它就从没有数据的地方穿过。",
    },
    "by-hand": { title: "手调混合分布", caption: "拖动各个高斯分布，直到它们与一个切片的直方图吻合。" },
    network: { title: "网络", caption: "一个输入经过隐藏单元，变成混合分布的 α、μ 和 σ。" },
    responsibility: { title: "责任度", caption: "拖动一个点，查看它的损失和每个分量所占的份额。" },
    gradient: { title: "梯度", caption: "箭头表示各点如何拉动每个高斯分布。" },
    unzip: { title: "拉链", caption: "σ 很大时，两个高斯分布都落在最小二乘的曲线上。σ 变小，它们就分开。" },
    sample: { title: "采样", caption: "从一个切片中采样，并把样本与它的均值和众数相比较。" },
    answers: { title: "选一个答案", caption: "把混合分布变成一个数的五种方法，以及各自的偏差。" },
    components: { title: "要用几个分量？", caption: "六个网络并排训练，分量数从 1 到 6。" },
    arm: { title: "机械臂", caption: "拖动目标。混合分布能找到两种到达目标的姿态，最小二乘一种也找不到。" },
    clusters: { title: "三维空间中的簇", caption: "两个输入、一个目标，数据与网络的样本并排显示。" },
    joint: { title: "同时预测两个目标", caption: "同一份数据分别用各向同性、对角和完整协方差来拟合。" },
    corner: { title: "角图", caption: "对两到六个目标，显示每个边缘分布和每一对目标的等高线。" },
    fork: { title: "岔路", caption: "行走者模仿从障碍物两侧绕过的路径。沿平均路径走的会撞上障碍物。" },
    pen: { title: "笔", caption: "网络学习一行手写字，再用同样的笔迹写下去。" },
    race: { title: "竞赛", caption: "混合分布与分箱、分位数和流匹配在同一份数据上并排训练。" },
    faults: { title: "三种故障", caption: "用三种方式把拟合弄坏，再分别打开补救措施。" },
    seeds: { title: "数据之外", caption: "五个种子不同的网络在有数据的地方一致，在数据之外则各不相同。" },
  },
};

/** By the `data-text` attributes of gallery.html. */
export const prose = {
  title: "图库",
  subtitle: "下面的每一幅图都由它旁边的标签生成，并在你的浏览器里训练。",
  other: "教程",
  start:
    '要使用这些图，请把<a href="mixture-density.js" download>脚本</a>保存到你的网页旁边，用这一行加载一次，再复制任意一个标签。',
  credit:
    '<a href="../index.html" data-page>教程</a>讲解了这些图的含义。按图上的“保存”按钮，可以得到带有你所选设置的标签。',
};
