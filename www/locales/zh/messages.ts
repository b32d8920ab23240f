// Notices and errors.

import { listed } from "../../common/format.js";
import type { Messages } from "../messages.js";

export const messages: Messages = {
  underfit: ({ column }) =>
    `拟合漏掉了沿 ${column} 的某种规律：那里的误差并不随机。请增加分量或隐藏单元，或改用优化器 soap。若该规律是许多快速的波动，请改用 fitTable。`,
  "invalid-formula": ({ line, column, reason }) => `公式第 ${line} 行第 ${column} 列：${reason}。`,
  "dropped-points": ({ count, points }) =>
    `公式的 ${points} 个点中有 ${count} 个不是有限数，已被略去。请检查是否对负数取了对数或平方根，或者除以了 0。`,
  "predict-failed": ({ call, reason }) => `${call} 抛出了错误：${reason}`,
  "unused-noise": () => "属性 noise 对公式不起作用。请把噪声写进公式，例如 + normal(0, 0.1)。",
  "foreign-attribute": ({ field }) =>
    `没有“${field}”这个属性，所以它不起作用。如果它是给你自己的脚本用的，请改名为 data-${field}。`,
  "size-attribute": ({ field }) =>
    `属性 ${field} 不起作用。请用 CSS 设定大小，例如 style="max-${field}: 600px"。`,
  "misplaced-attribute": ({ field, figure, figures }) =>
    `属性 ${field} 对 ${figure} 这种图不起作用。它适用于：${figures}。`,
  "missing-slice": ({ value, count }) => `属性 active-slice 是 ${value}，但最后一个切片是第 ${count} 个。`,
  "other-columns": ({ model, data }) =>
    `模型的列是 ${model}，而数据的列是 ${data}，所以只显示模型，不显示数据。请让两者有同样的列和同样的列名。`,
  "no-network": () => "这幅图没有可保存的网络和数据。请给它数据，去掉 predict，并改正它显示的错误。",
  "unused-attribute": ({ field }) =>
    `属性 ${field} 指定了一列，但并没有表格，所以显示的是示例。请在 src 或 <script type="text/csv"> 子元素中给出表格。要给示例的坐标轴命名，请用 ${field}-names。`,
  "followed-attribute": ({ field }) => `属性 ${field} 对跟随别的图的图不起作用。请设在被跟随的图上。`,
  "unpinned-note": () => '有一条批注没有显示。它需要 slot="note"，并在 data-x 和 data-t 中给出数字。',
  "missing-figure": ({ id }) =>
    `这个链接指向“${id}”，但没有哪个 <mixture-density> 用这个 id。请在链接的 for 属性中填写图的 id。`,
  "no-picture": () => "这幅图还没有画面。请把它放进页面，并改正它显示的错误。",
  "unread-script": ({ kind }) =>
    `内部脚本的类型是“${kind}”，不会被读取，所以显示的是示例。表格需要 type="text/csv"，模型文件需要 data-model 属性。`,
  "model-attribute": () =>
    '属性 model 不起作用。请在脚本中给 model 赋值，或把模型文件放进 <script type="application/json" data-model> 子元素。',
  "broken-bounds": ({ column, count, value }) =>
    `目标 ${column} 有 ${count} 个值超出了它的界限，最远到 ${value}，所以这次拟合没有界限。请改正这些值，或放宽界限。`,
  "unknown-field": ({ field }) =>
    `数据中的字段 ${field} 被忽略了：拟合只读取 x、t、xNames、tNames 和 bounds。行权重请用 fitTable。`,
  "missing-code": ({ column, value, count }) =>
    `列 ${column} 有 ${count} 行是 ${value}，远离其余的值。若它表示缺失，请把 missing 设为 ["${value}"]。`,
  "left-out": ({ column, reason }) => {
    const why = {
      identifier: "几乎每行的值都不同，像是编号",
      "free-text": "它是自由文本",
      constant: "每行的值都相同",
      empty: "它是空的",
    };
    return `未使用列 ${column}：${why[reason]}。`;
  },
  "unreadable-cells": ({ column, count, value }) =>
    `列 ${column} 有 ${count} 个单元格无法读取（如“${value}”），已当作空值。请修正，或把它们列入 missing。`,
  "similar-levels": ({ column, levels }) =>
    `列 ${column} 混有相似的值（${levels.join("、")}），已当作不同的值。若它们相同，请统一成一种。`,
  "missing-targets": ({ column, count }) => `有 ${count} 行缺少 ${column} 的值，未被使用。`,
  "wild-targets": ({ column, count, value, ...more }) =>
    "lines" in more
      ? `有 ${count} 行的 ${column}（如 ${value}）越过了其余各行都遵守的界限，未被使用：第 ${listed(more.lines as number[])} 行。若这类值可能出现，请设置 support。`
      : `目标 ${column} 有 ${count} 个值远离其余所有的值，最远达 ${value}。它们可能预测得很差，也可能拉低得分。请核实。`,
  "sampled-rows": ({ rows, used }) => `拟合使用了从 ${rows} 行中随机抽取的 ${used} 行。`,
  "ordered-rows": ({ correlation }) =>
    `相邻各行的误差很相似（相关系数 ${correlation}），因此区间对新的行可能过窄。若各行按时间排序，请开启 forecast。`,
  "outside-data": ({ column, value, ...more }) =>
    "inputs" in more
      ? `结合其他输入来看，数据中几乎没有 ${column} 与此行（${value}）相近的行。这个预测只是猜测，区间可能过窄。`
      : more.range
        ? `${column} 为 ${value}，超出了数据的范围（${more.range[0]} 到 ${more.range[1]}）。这个预测只是猜测，区间可能过窄。`
        : `${column} 为“${value}”，数据中没有这个值，已当作未知。`,
  "censored-targets": ({ column, count, value, limit }) =>
    `目标 ${column} 有 ${count} 个形如“${value}”的单元格。它们都按${typeof limit === "number" ? ` ${limit} ` : "界限本身"}计算，所以预测出的该值代表界限之外的一切，均值也只是一个界。`,
  "grouped-rows": ({ column, groups }) =>
    `${column} 相同的各行误差相似（共 ${groups} 组），所以范围和得分只适用于表中已有的组。要为新的组预测，请把 group 设为标识它们的列。`,
  "poor-fit": ({ reason, rows, percent }) => {
    const why = {
      "too-few-rows": `计入权重和重复之后，它只依据 ${rows} 个独立的行`,
      "low-coverage": `在没见过的行上，它的 90% 范围只包含了 ${percent}%`,
      "worse-than-baseline": "在没见过的行上，一条直线预测得更好",
    };
    return `不要依赖这次拟合：${why[reason]}。请增加行数，或减少输入。`;
  },
  "drifting-level": () =>
    "水平在漂移：误差逐行延续，所以越往后范围越显得过窄。请预测相对于最近已知值的变化，或把该值加为输入。",
  "title-rows": ({ count, value, lines }) =>
    `已跳过数据上方的 ${count} 行（如“${value}”）：第 ${listed(lines)} 行。若列名在其中，请删去它与数据之间的各行。`,
  "garbled-text": ({ column, value }) =>
    `列 ${column} 出现乱码（如“${value}”），因为文件采用了其他编码。请另存为 UTF-8。`,
  "ignored-unit": ({ column, unit, value }) =>
    `${column} 为“${value}”，但无法确定数据的单位是 ${unit}，已当作未知。请按数据的单位只填写数字。`,
  "plain-fraction": ({ column, value }) =>
    `${column} 为 ${value}，已当作 ${value}%，因为数据是百分数。若它是比例，请乘以 100；若无误，请写成 ${value}%。`,
  "rare-level": ({ column, value }) =>
    `${column} 为“${value}”的行太少，无从学习。这个预测只是对任何罕见值都一样的猜测。`,
  "mixed-units": ({ column, units }) =>
    `列 ${column} 混有不同的单位（${units.map((unit) => unit || "普通数字").join("、")}），数值未经换算。请统一成一种。`,
  "unreadable-cell": ({ column, value }) => `${column} 为“${value}”，无法读取，已当作未知。`,
  diverged: ({ step, learningRate }) =>
    `训练在第 ${step} 步发散，已停止并保留最后一组正常的权重。请把学习率从 ${learningRate} 调低，可先试 0.01。`,
  "sigma-floor": ({ percent }) =>
    `在 ${percent}% 的点上 σ 已到下限。若是某个分量坍缩到了这些点上，请加入抖动或提高下限；若数据比下限更精确，请降低下限。`,
  "unused-component": ({ components }) =>
    `分量 ${components} 几乎不负责任何点，拟合可能漏掉了某个分支。请调低学习率、换一个种子，或改用优化器 soap。`,
  overfitting: ({ loss, heldOutLoss }) =>
    `网络记住了训练点：训练损失降到 ${loss}，而留出损失停在 ${heldOutLoss}。请增加数据或抖动，或减少训练轮数。`,
  "too-few-points": ({ points, wanted }) =>
    `只有 ${points} 个点，而这样大小的模型至少需要 ${wanted} 个。请增加数据，或减少分量和列。`,
  "constant-column": ({ column }) => `列 ${column} 每一行的值都相同，无从学习。请去掉这一列。`,
  outliers: ({ column, count, value }) =>
    `列 ${column} 有 ${count} 个极端值，最远达 ${value}，把其余的值挤到了一起。请修正或删除它们，或取对数。`,
  "tied-targets": ({ column, percent, value }) =>
    `${column} 有 ${percent}% 的值恰好等于 ${value}，密度只能把它表示成一根尖峰。请改用 fitTable 预测这一列，它会让计数和堆在边界上的值拥有自己的概率。`,
  "ragged-rows": ({ count, lines }) =>
    `有 ${count} 行的单元格过多或过少，已丢弃：第 ${listed(lines)} 行。请检查分隔符和引号。`,
  "text-rows": ({ count, value, lines }) =>
    `有 ${count} 行是备注或合计（如“${value}”），已丢弃：第 ${listed(lines)} 行。`,
  "row-names": () => "表头的列名比每行的单元格少一个，所以第一列被当作行名。若缺名的是别的列，请补上。",
  "comment-rows": ({ count, lines }) =>
    `有 ${count} 行以 # 或 // 开头，已当作注释跳过：第 ${listed(lines)} 行。若它们是数据，请给第一个单元格加上引号。`,
  "joined-rows": ({ count, lines }) =>
    `有 ${count} 行的引号把下面几行也包了进去：第 ${listed(lines)} 行。若是多余的引号，删去即可找回这些行。`,
  "stray-text": ({ column, count, value, lines }) =>
    `列 ${column} 有 ${count} 个单元格不是数字（如“${value}”）：第 ${listed(lines)} 行。请修正，否则用到此列的拟合会丢弃这些行。`,
  "missing-values": ({ column, count, lines }) =>
    `列 ${column} 有 ${count} 个缺失值：第 ${listed(lines)} 行。用到此列的拟合会丢弃这些行。`,
  "garbled-name": ({ column }) => `列名 ${column} 出现乱码，但数字不受影响。把文件另存为 UTF-8 即可解决。`,
  "invalid-attribute": ({ field, value, expected }) =>
    `属性 ${field} 的值 ${value} 无效，应为：${expected}。`,
  "unknown-attribute": ({ field, nearest }) =>
    `没有“${field}”这个属性，所以它不起作用。你是想写“${nearest}”吗？`,
  "invalid-option": ({ field, value, expected }) => `选项 ${field} 的值 ${value} 无效，应为：${expected}。`,
  "invalid-data": ({ field, value, expected }) => `数据 ${field} 无效（${value}），应为：${expected}。`,
  "invalid-argument": ({ field, value, expected }) => `${field} 无效（${value}），应为：${expected}。`,
  "too-large": ({ what, value, limit }) => `超出上限（${what}）：${value}，上限为 ${limit}。请减少。`,
  "invalid-model": ({ reason }) => `这不是可用的模型文件（${reason}）。请重新保存模型。`,
  "newer-model": ({ version, supported }) =>
    `此模型文件的版本为 ${version}，而当前版本最高只能读取 ${supported}。请升级 mixture-density。`,
  "invalid-table": ({ reason }) => `无法把这段文本读成表格（${reason}）。`,
  "binary-table": () =>
    `这像是工作簿（.xlsx、.xls、.ods）或其他二进制文件。请另存为 CSV，或复制单元格后粘贴。`,
  "ambiguous-table": ({ line, value, meanings, option }) =>
    `第 ${line} 行有歧义：${value} 可能是 ${meanings[0]}，也可能是 ${meanings[1]}。请指定 ${option}。`,
  "no-columns": ({ columns }) => `拟合需要一个输入和一个目标。请用 x 和 t 从这些列中指定：${columns}。`,
  "src-failed": ({ src, reason }) => `无法加载表格 ${src}（${reason}）。`,
  "wasm-forbidden": () => `此页面的内容安全策略禁止 WebAssembly。请在 script-src 中加入 'wasm-unsafe-eval'。`,
  "wasm-unsupported": () => `需要支持 SIMD 的 WebAssembly：Chrome 111、Firefox 119、Safari 16.4 或更高版本。`,
  "unknown-option": ({ field, expected }) => `没有名为 ${field} 的选项。可用的选项有：${expected}。`,
  "no-entropy": () => `无法获得新的随机种子。请设置 seed。`,
  cancelled: () => `拟合已取消。`,
  "not-initialised": () => `尚未启动。请先等待 init() 完成。`,
  disposed: () => `这个训练器已被释放。请新建一个。`,
  "out-of-memory": () => `WebAssembly 的内存已用尽。请减少数据，或换用更小的网络。`,
  internal: () => `发生了内部错误。请重新载入页面。`,
};
