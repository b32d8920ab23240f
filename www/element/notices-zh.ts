// Notices and errors in Simplified Chinese, by their code.

export const CHINESE_NOTICES: Record<string, string> = {
  diverged:
    "训练在第 {step} 步发散，已停止并保留最后一组正常的权重。请把学习率从 {learningRate} 调低，可先试 0.01。",
  "sigma-floor":
    "在 {percent}% 的点上 σ 已到下限。若是某个分量坍缩到了这些点上，请加入抖动或提高下限（minSigma）；若数据比下限更精确，请降低下限。",
  "unused-component":
    "分量 {components} 几乎不负责任何点。请减少分量；若拟合漏掉了某个分支，请调低学习率或换一个种子。",
  overfitting:
    "网络记住了训练点：训练损失降到 {loss}，而留出损失停在 {heldOutLoss}。请增加数据或抖动，或减少训练轮数。",
  "too-few-points": "只有 {points} 个点，而这样大小的模型至少需要 {wanted} 个。请增加数据，或减少分量和列。",
  "constant-column": "列 {column} 每一行的值都相同，无从学习。请去掉这一列。",
  outliers:
    "列 {column} 有 {count} 个极端值，最远达 {value}，把其余的值挤到了一起。请修正或删除它们，或取对数。",
  "tied-targets":
    "{column} 有 {percent}% 的值恰好等于 {value}，会把 σ 拉到下限。若是取整所致，请把 minSigma 或 t 的抖动设为取整的幅度。",
  "ragged-rows": "有 {count} 行的单元格过多或过少，已丢弃：第 {lines} 行。请检查分隔符和引号。",
  "text-rows": "有 {count} 行是备注或合计（如“{value}”），已丢弃：第 {lines} 行。",
  "comment-rows":
    "有 {count} 行以 # 或 // 开头，已当作注释跳过：第 {lines} 行。若它们是数据，请给第一个单元格加上引号。",
  "joined-rows":
    "有 {count} 行的引号把下面几行也包了进去：第 {lines} 行。若是多余的引号，删去即可找回这些行。",
  "stray-text":
    "列 {column} 有 {count} 个单元格不是数字（如“{value}”）：第 {lines} 行。请修正，否则用到此列的拟合会丢弃这些行。",
  "missing-values": "列 {column} 有 {count} 个缺失值：第 {lines} 行。用到此列的拟合会丢弃这些行。",
  "garbled-name": "列名 {column} 出现乱码，但数字不受影响。把文件另存为 UTF-8 即可解决。",
  "invalid-attribute": "属性 {field} 的值 {value} 无效，应为：{expected}。",
  "invalid-option": "选项 {field} 的值 {value} 无效，应为：{expected}。",
  "invalid-data": "数据 {field} 无效（{value}），应为：{expected}。",
  "invalid-argument": "{field} 无效（{value}），应为：{expected}。",
  "too-large": "超出上限（{what}）：{value}，上限为 {limit}。请减少。",
  "invalid-model": "这不是可用的模型文件（{reason}）。请重新保存模型。",
  "newer-model": "此模型文件的版本为 {version}，而当前版本最高只能读取 {supported}。请升级 mixture-density。",
  "invalid-table": "无法把这段文本读成表格（{reason}）。",
  "binary-table": "这像是工作簿（.xlsx、.xls、.ods）或其他二进制文件。请另存为 CSV，或复制单元格后粘贴。",
  "ambiguous-table": "第 {line} 行有歧义：{value} 可能是 {first}，也可能是 {second}。请指定 {option}。",
  "no-columns": "拟合需要一个输入和一个目标。请用 x 和 t 从这些列中指定：{columns}。",
  "src-failed": "无法加载表格 {src}（{reason}）。",
  "wasm-forbidden": "此页面的内容安全策略禁止 WebAssembly。请在 script-src 中加入 'wasm-unsafe-eval'。",
  "wasm-unsupported": "需要支持 SIMD 的 WebAssembly：Chrome 94、Firefox 113、Safari 16.4 或更高版本。",
};
