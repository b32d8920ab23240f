import "mixture-density";

export const render = () => "<mixture-density>Loading the figure…</mixture-density>";
