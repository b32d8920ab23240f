"""A mixture density network that trains live in a notebook's output.

    import mixture_density as md

    md.figure()
    md.figure(figure="arm", hidden_units=[32, 32])
    md.figure(frame, x="flow", t="speed")
    md.figure(formula="t = uniform(0, 1); x = t^2 + normal(0, 0.05)")
    md.figure(frame, x="flow", t="speed", predict=my_model)
    net = figure.to_torch()  # and back: figure.model = net.to_dict()

The figure trains and draws in the browser. Only the module `mixture_density.mdn` needs PyTorch.
"""

from ._figure import Figure, figure

__all__ = ["Figure", "figure"]
