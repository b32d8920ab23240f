"""A mixture density network that trains live in a notebook's output.

    import mixture_density as md

    md.figure()
    md.figure(figure="arm", hidden_units=[32, 32])
    md.figure(frame, x="flow", t="speed")
    md.figure(formula="t = uniform(0, 1); x = t^2 + normal(0, 0.05)")
    md.figure(frame, x="flow", t="speed", predict=my_model)

All the training and drawing happen in the browser. This package only puts the figure there.
"""

from ._figure import Figure, figure

__all__ = ["Figure", "figure"]
