/**
 * Ten columns of about eight characters each, the last of which depends on the first two.
 * @param {number} rows
 */
export function csv(rows) {
  const line = () => {
    const x = Array.from({ length: 9 }, () => 10 + 89 * Math.random());
    return [...x, Number(x[0]) + (Math.random() < 0.5 ? 0 : Number(x[1])) / 4]
      .map((value) => value.toFixed(4))
      .join();
  };
  return `a,b,c,d,e,f,g,h,i,y\n${Array.from({ length: rows }, line).join("\n")}\n`;
}
